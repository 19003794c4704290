programs: [gemini, "@google/gemini-cli"]
hint: gemini
hasNamesake: true
quiet: [mcp, extensions, skills, hooks]
resumes: [-r]
