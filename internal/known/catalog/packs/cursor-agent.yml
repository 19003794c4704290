programs: [cursor-agent]
hint: cursoragent
quiet: [login, logout, status, whoami, about, models, mcp, update, upgrade, ls, create-chat]
commands: [agent, resume]
flags: [--approve-mcps]
