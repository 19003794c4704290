programs: [aider, aider-chat]
hint: aider
flags: [--yes-always, --no-auto-commits]
