# `golangci-lint custom` builds ./custom-gcl from this. In another project, give a `version` in place of `path`.
version: v2.15.0
plugins:
  - module: github.com/envlint/envlint
    import: github.com/envlint/envlint/analyzers/golangci
    path: .
