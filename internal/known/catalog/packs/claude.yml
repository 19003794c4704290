programs: [claude, claude-code, "@anthropic-ai/claude-code"]
hint: claude
session:
  - name: CLAUDECODE
    evidence: Set in every shell that the CLI starts.
    level: error
    past:
      harm: an older CLI will refuse to start
      versions: 2.1.39 to 2.1.158 at the latest
      source: https://github.com/rjwalters/loom/issues/2240
  - name: CLAUDE_CODE_SESSION_ID
    evidence: The running session's id.
    level: warning
    today:
      harm: this session can take its parent's session for its own
      level: warning
      interactive: true
      versions: from 2.1.132
      source: https://github.com/fujibee/agmsg/pull/326
  - name: CLAUDE_CODE_CHILD_SESSION
    evidence: Marks a process as a child of a session.
    level: warning
    today:
      harm: this session will keep no transcript
      level: error
      interactive: true
      # From 2.1.178 the CLI ignores a value that is in the tmux server's global environment.
      exceptFromServer: true
      exceptWith: CLAUDE_CODE_FORCE_SESSION_PERSISTENCE
      versions: from 2.1.172
      source: https://code.claude.com/docs/en/env-vars
lesser:
  - {name: CLAUDE_CODE_ENTRYPOINT, evidence: "Says how the parent was started (cli, sdk-py); the child reports the same."}
  - {name: CLAUDE_CODE_SSE_PORT, evidence: "The parent's link to an editor, which the child then connects to."}
  - {name: CLAUDE_CODE_SESSION_ACCESS_TOKEN, evidence: "The parent session's own credential, which the child then acts with."}
keep:
  - {name: CLAUDE_CODE_OAUTH_TOKEN, evidence: "The login; without it the child is logged out."}
  - {name: CLAUDE_CODE_USE_BEDROCK, evidence: "Selects the model provider."}
  - {name: CLAUDE_CODE_USE_VERTEX, evidence: "Selects the model provider."}
  - {name: CLAUDE_CODE_USE_FOUNDRY, evidence: "Selects the model provider."}
  - {name: CLAUDE_CODE_USE_MANTLE, evidence: "Selects the model provider."}
  - {name: CLAUDE_CODE_GIT_BASH_PATH, evidence: "Where the CLI finds bash on Windows."}
  - {name: CLAUDE_CONFIG_DIR, evidence: "Where the CLI's settings and credentials are."}
quiet: [mcp, auth, login, logout, config, doctor, update, upgrade, install, plugin, plugins, setup-token, migrate-installer, agents, attach, stop, logs,
  rm, daemon, project, auto-mode, /login, /logout, /usage, /status]
switches: [--verbose, --dangerously-skip-permissions]
options: [--model, --settings, --setting-sources, --permission-mode]
# The CLI accepts the formats only together with --print.
headless: [-p, --print, --output-format, --input-format]
resumes: [-c, -r]
# https://github.com/anthropics/claude-code/issues/85116 and https://github.com/stablyai/orca/pull/15304
pooled: [--bg]
flags: [--dangerously-skip-permissions, --append-system-prompt, --permission-mode, --allowedTools, --disallowedTools, --fork-session, --permission-prompt-tool, --no-session-persistence, --setting-sources]
sdk:
  - {call: "@anthropic-ai/claude-agent-sdk.query", env: options.env}
  - {call: "@anthropic-ai/claude-agent-sdk.startup", env: options.env}
  - {call: "@anthropic-ai/claude-agent-sdk.prewarm", env: options.env}
  - {call: "@anthropic-ai/claude-agent-sdk/core.query", env: options.env}
  - {call: "@anthropic-ai/claude-agent-sdk/core.startup", env: options.env}
  - {call: "@anthropic-ai/claude-agent-sdk/core.prewarm", env: options.env}
  - {call: "@anthropic-ai/claude-code.query", env: options.env}
  # The Python SDK takes the main key out of the process's environment, and lays its env over the rest.
  - {call: claude_agent_sdk.query, env: options.env, merges: true, removes: [CLAUDECODE]}
  - {call: claude_agent_sdk.ClaudeSDKClient, env: options.env, merges: true, removes: [CLAUDECODE]}
  - {call: claude_code_sdk.query, env: options.env, merges: true}
  - {call: claude_code_sdk.ClaudeSDKClient, env: options.env, merges: true}
