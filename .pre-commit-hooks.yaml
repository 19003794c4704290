- id: envlint-launchers
  name: envlint (shell launchers)
  description: Find identity keys that the staged shell scripts leave to inheritance.
  entry: envlint
  language: golang
  types: [shell]
  exclude: (^|/)(testdata|vendor|node_modules)/
  require_serial: true

- id: envlint
  name: envlint
  description: Find identity leaks through process environments in the whole project.
  entry: envlint
  language: golang
  # Deleting a file can open a leak, and pre-commit never counts deleted files as a match.
  always_run: true
  pass_filenames: false
