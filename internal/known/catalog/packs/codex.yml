programs: [codex, "@openai/codex"]
hint: codex
session:
  - {name: CODEX_THREAD_ID, evidence: "Set in every shell that the CLI starts; tools of a child take the parent's thread for their own."}
keep:
  - {name: CODEX_HOME, evidence: "Where the CLI's settings and credentials are."}
quiet: [--version, -V, --help, -h, help, login, logout, mcp, completion, features, apply, debug, plugin, update, doctor]
flags: [--dangerously-bypass-approvals-and-sandbox, --skip-git-repo-check, --ask-for-approval, --output-last-message]
sdk:
  - {call: "@openai/codex-sdk.Codex", env: env}
commands: [exec, resume, fork, review, app-server, mcp-server, proto]
