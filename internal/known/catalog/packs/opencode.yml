programs: [opencode, opencode-ai]
hint: opencode
session:
  - {name: OPENCODE_SESSION_ID, evidence: "The running session's id; plugins and tools of a child attribute their work to it."}
lesser:
  - {name: OPENCODE_PID, evidence: "The parent CLI's process id."}
  - {name: OPENCODE_RUN_ID, evidence: "Ties log lines to the parent's run."}
  - {name: OPENCODE_PROCESS_ROLE, evidence: "Says which of the parent's processes this is."}
quiet: [--version, -v, --help, -h, help, version, auth, mcp, models, upgrade, uninstall, stats, export, import, session, agent, debug, completion, db]
commands: [run, serve, web, attach, acp]
