#!/usr/bin/env bash
# Starts a worker on one task, in a tmux session of its own.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source-path=SCRIPTDIR
source "$here/session.sh"

pane_env=(-e "POOL_DIR=$POOL_DIR")
start_session "$POOL_WORKER_ID" "${pane_env[@]}" python3 "$here/worker.py" "$1"
