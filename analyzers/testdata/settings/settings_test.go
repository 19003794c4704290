package settings

import "os/exec"

func inTest() error { return exec.Command("worker").Run() } // want `^warning\[env-leak\]: .*CREW_LEAD`
