- id: envlint-staged
  name: envlint (staged changes)
  description: Stop a commit that introduces an identity leak or removes a scrub.
  entry: envlint --staged
  language: golang
  # Deleting a file can open a leak, and pre-commit never counts deleted files as a match.
  always_run: true
  pass_filenames: false
  # A commit that passes may still hide a finding, or add a launch that is unknown.
  verbose: true

- id: envlint-launchers
  name: envlint (shell launchers)
  description: Find identity keys that the staged shell scripts leave to inheritance.
  # pre-commit counts csh, and files such as PKGBUILD, as shell.
  entry: envlint --ignore-unknown
  language: golang
  types: [shell]
  exclude: (^|/)(testdata|vendor|node_modules)/
  require_serial: true

- id: envlint
  name: envlint
  description: Find identity leaks through process environments in the whole project.
  entry: envlint
  language: golang
  always_run: true
  pass_filenames: false
