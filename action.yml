name: envlint
description: Find identity leaks through process environments in Go, shell, Python and JavaScript.
branding:
  icon: shield
  color: green

inputs:
  paths:
    description: Files and folders to check, separated by white space.
    default: .
  since:
    description: Report only what is new since this revision. The checkout needs its history (fetch-depth 0).
    default: ""
  format:
    description: One of github, text, json, sarif, gitlab and checkstyle.
    default: github
  output:
    description: A file to write the report to, instead of the log.
    default: ""
  args:
    description: More flags, separated by white space.
    default: ""

runs:
  using: composite
  steps:
    # The runner's Go fetches a newer toolchain if it must, and the job's own Go version stays as it is.
    - name: Build envlint
      shell: bash
      # The job's settings are for its own build. Without cgo, envlint would skip Python and JavaScript.
      env:
        CGO_ENABLED: "1"
        GOFLAGS: -trimpath -buildvcs=false
        GOTOOLCHAIN: auto
        GOWORK: "off"
      run: |
        unset GOOS GOARCH CC CGO_CFLAGS CGO_LDFLAGS
        go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/envlint" ./cmd/envlint
    # Inputs arrive as variables, so that none of them is read as shell code.
    - name: Run envlint
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        set -f
        if [ -n "$INPUT_OUTPUT" ]; then exec >"$INPUT_OUTPUT"; fi
        "$RUNNER_TEMP/envlint" --format="$INPUT_FORMAT" ${INPUT_SINCE:+"--since=$INPUT_SINCE"} $INPUT_ARGS -- $INPUT_PATHS
