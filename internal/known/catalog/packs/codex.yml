programs: [codex, "@openai/codex"]
hint: codex
session:
  - name: CODEX_THREAD_ID
    evidence: Set in every shell that the CLI starts.
    level: error
    past:
      harm: an older CLI's commands will take the parent's thread for their own
      versions: before April 2026
      source: https://github.com/openai/codex/issues/15527
keep:
  - {name: CODEX_HOME, evidence: "Where the CLI's settings and credentials are."}
quiet: [login, logout, mcp, completion, features, apply, debug, plugin, update, doctor, execpolicy, app-server generate-ts, app-server generate-json-schema]
commands: [exec, resume, fork, review, app-server, mcp-server, proto]
switches: [--oss, --search, --full-auto]
options: [-c, --config, -m, --model, -p, --profile, -C, --cd, -s, --sandbox, --enable, --disable]
flags: [--dangerously-bypass-approvals-and-sandbox, --skip-git-repo-check, --ask-for-approval, --output-last-message]
sdk:
  - {call: "@openai/codex-sdk.Codex", env: env, starts-at: [run, runStreamed]}
