programs: [droid]
hint: droid
hasNamesake: true
quiet: [mcp, plugin, update]
commands: [exec]
flags: [--skip-permissions-unsafe]
