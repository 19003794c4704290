package app

import "os/exec"

func inTest() error { return exec.Command("worker").Run() }
