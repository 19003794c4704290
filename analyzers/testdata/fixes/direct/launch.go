package direct

import (
	"os"
	"os/exec"
)

func Inherit() error {
	return exec.Command("worker").Run() // want `worker inherits POOL_CORE_ID and POOL_SEAT`
}

func Copy() error {
	cmd := exec.Command("worker") // want `worker inherits POOL_CORE_ID and POOL_SEAT`
	cmd.Env = append(os.Environ(), "POOL_MODE=fast")
	return cmd.Run()
}
