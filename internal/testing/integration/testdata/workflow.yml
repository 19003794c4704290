name: envlint
on: pull_request
jobs:
  envlint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: ./
        with:
          paths: .
          since: origin/${{ github.base_ref }}
          format: sarif
          output: envlint.sarif
          args: --strict
