#!/usr/bin/env bash
# Runs the broken or the fixed pool on a private tmux server, and prints how its two workers signed their tasks.
set -euo pipefail
case ${1-} in
broken | fixed) pool=$(dirname "$0")/$1 ;;
*)
	echo "usage: $0 broken|fixed" >&2
	exit 2
	;;
esac

POOL_DIR=$(mktemp -d)
export POOL_DIR POOL_CORE_ID=core
unset POOL_WORKER_ID
trap 'tmux -S "$POOL_DIR/tmux" kill-server; rm -rf "$POOL_DIR"' EXIT

# The coordinator is first on the socket, so the server keeps its environment.
tmux -S "$POOL_DIR/tmux" -f /dev/null new-session -d -s core sleep 600
python3 "$pool/spawn.py" build review

for task in build review; do
	until [ -e "$POOL_DIR/$task.json" ] || [ "$SECONDS" -gt 60 ]; do sleep 0.05; done
	cat "$POOL_DIR/$task.json"
done
