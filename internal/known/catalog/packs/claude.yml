programs: [claude, claude-code, "@anthropic-ai/claude-code"]
hint: claude
session:
  - {name: CLAUDECODE, evidence: "Set in every shell that the CLI starts; a CLI that finds it takes itself for a nested session."}
  - {name: CLAUDE_CODE_SESSION_ID, evidence: "The running session's id; hooks and tools of a child attribute their work to it."}
  - {name: CLAUDE_CODE_CHILD_SESSION, evidence: "Marks a process as a child of a session; a CLI that finds it keeps no transcript of its own."}
lesser:
  - {name: CLAUDE_CODE_ENTRYPOINT, evidence: "Says how the parent was started (cli, sdk-py); the child reports the same."}
  - {name: CLAUDE_CODE_SSE_PORT, evidence: "The parent's link to an editor, which the child then connects to."}
  - {name: CLAUDE_CODE_SESSION_ACCESS_TOKEN, evidence: "The parent session's own credential, which the child then acts with."}
keep:
  - {name: CLAUDE_CODE_OAUTH_TOKEN, evidence: "The login; without it the child is logged out."}
  - {name: CLAUDE_CODE_USE_BEDROCK, evidence: "Selects the model provider."}
  - {name: CLAUDE_CODE_USE_VERTEX, evidence: "Selects the model provider."}
  - {name: CLAUDE_CODE_USE_FOUNDRY, evidence: "Selects the model provider."}
  - {name: CLAUDE_CODE_GIT_BASH_PATH, evidence: "Where the CLI finds bash on Windows."}
  - {name: CLAUDE_CONFIG_DIR, evidence: "Where the CLI's settings and credentials are."}
quiet: [--version, -v, -V, --help, -h, help, version, mcp, auth, login, logout, config, doctor, update, upgrade, install, plugin, plugins, setup-token, migrate-installer, agents, attach, stop, logs]
flags: [--dangerously-skip-permissions, --append-system-prompt, --permission-mode, --allowedTools, --disallowedTools, --fork-session, --permission-prompt-tool, --no-session-persistence, --setting-sources]
sdk:
  - {call: "@anthropic-ai/claude-agent-sdk.query", env: options.env}
  - {call: "@anthropic-ai/claude-code.query", env: options.env}
  # The Python SDK lays its env over the process's, and removes the main key itself.
  - {call: claude_agent_sdk.query, env: options.env, merges: true, removes: [CLAUDECODE]}
  - {call: claude_agent_sdk.ClaudeSDKClient, env: options.env, merges: true, removes: [CLAUDECODE]}
  - {call: claude_code_sdk.query, env: options.env, merges: true}
  - {call: claude_code_sdk.ClaudeSDKClient, env: options.env, merges: true}
