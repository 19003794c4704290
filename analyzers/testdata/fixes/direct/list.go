package direct

import (
	"os"
	"os/exec"
)

func scrubbed() []string { return append(os.Environ(), "POOL_CORE_ID=") }

func First() error {
	cmd := exec.Command("worker", "first") // want `worker inherits POOL_SEAT`
	cmd.Env = scrubbed()
	return cmd.Run()
}

func Second() error {
	cmd := exec.Command("worker", "second") // want `worker inherits POOL_SEAT`
	cmd.Env = scrubbed()
	return cmd.Run()
}
