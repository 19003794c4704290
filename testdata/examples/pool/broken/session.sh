# shellcheck shell=bash

# start_session NAME [FLAG...] COMMAND... runs a command on the pool's tmux server.
start_session() {
	tmux -S "$POOL_DIR/tmux" new-session -d -s "$@"
}
