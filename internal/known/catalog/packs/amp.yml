programs: [amp, "@sourcegraph/amp"]
hint: amp
hasNamesake: true
quiet: [login, logout, mcp, tools, permissions, update, usage, threads list, threads new, threads share]
commands: [threads]
flags: [--dangerously-allow-all]
