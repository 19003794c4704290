package process

import (
	"os"
	"os/exec"
)

// An importer may still read POOL_SEAT, so the fix must not unset it.
func Start() error {
	os.Unsetenv("POOL_CORE_ID")
	cmd := exec.Command("worker") // want `worker inherits POOL_SEAT`
	return cmd.Run()
}
