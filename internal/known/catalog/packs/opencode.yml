programs: [opencode, opencode-ai]
hint: opencode
session:
  - name: OPENCODE_SESSION_ID
    evidence: A session's id, which only plugins set.
    level: error
    past:
      harm: plugins will attribute this session's work to its parent
      versions: any, with such a plugin
      source: https://github.com/cfal/garcon/pull/699
lesser:
  - {name: OPENCODE_PID, evidence: "The parent CLI's process id."}
quiet: [auth, mcp, models, upgrade, uninstall, stats, export, import, session, agent, debug, completion, db, providers, plugin]
commands: [run, serve, web, attach, acp]
switches: [--print-logs, --pure]
options: [--log-level]
resumes: [-c, -s, --session]
sdk:
  - {call: "@opencode-ai/sdk.createOpencodeServer"}
  - {call: "@opencode-ai/sdk.createOpencodeTui"}
