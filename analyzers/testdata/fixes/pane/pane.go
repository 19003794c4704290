package pane

import "os/exec"

func Start() error {
	return exec.Command("tmux", "new-window", "-d", "worker").Run() // want `from the tmux server's environment`
}
