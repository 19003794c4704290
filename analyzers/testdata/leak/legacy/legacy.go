package legacy

import "os/exec"

func Start() error { return exec.Command("worker").Run() }
