# Needs golangci-lint with the envlint plugin: `golangci-lint custom`, or `go build -C .ci/golangci -o ../../custom-gcl`.
version: "2"
linters:
  default: standard
  enable:
    - envlint
    - errorlint
    - gocritic
    - misspell
    - revive
    - unconvert
    - unparam
  settings:
    custom:
      envlint:
        type: module
        description: Finds identity leaks through process environments.
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
  uniq-by-line: false
