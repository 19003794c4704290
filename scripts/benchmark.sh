#!/usr/bin/env bash
# Prints the table of docs/performance.md.
#
#   scripts/benchmark.sh CLONES EARLIER [KIND=ARGUMENT ...]
#
# CLONES holds one checkout for each repository, under its name. EARLIER is the program of the release to compare with.
# gosec, shellcheck, ruff and python3 must be on PATH.
set -euo pipefail

if (($# < 2)); then
	echo "usage: $0 CLONES EARLIER [KIND=ARGUMENT ...]" >&2
	exit 2
fi
clones=$(cd "$1" && pwd)
earlier=$2
shift 2
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
go build -C "$(dirname "$0")/.." -o "$stage/" ./cmd/envlint ./internal/testing/bench

work=()
for clone in "$clones"/*/; do
	clone=${clone%/}
	case ${clone##*/} in
	gascity | gastown) work+=("go=$clone") ;;
	aidevops | babysitter) work+=("faster=$clone") ;;
	*) work+=("earlier=$clone") ;;
	esac
done
gastown=$clones/gastown
"$stage/bench" -envlint "$stage/envlint" -earlier "$earlier" "${work[@]}" \
	"python=$(python3 -c 'import os; print(os.path.dirname(os.__file__))')" "shell=$clones/cekernel" \
	"gate=$gastown/internal/cmd/peek.go:70" "gate=$gastown/internal/tmux/tmux.go:232" "copies=$gastown" "$@"
