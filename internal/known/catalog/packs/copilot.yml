programs: [copilot, "@github/copilot"]
hint: copilot
hasNamesake: true
quiet: [login, update, plugin, mcp]
flags: [--allow-all-tools, --allow-all-paths, --no-ask-user]
