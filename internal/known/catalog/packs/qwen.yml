programs: [qwen, "@qwen-code/qwen-code"]
hint: qwen
quiet: [mcp, extensions, auth]
