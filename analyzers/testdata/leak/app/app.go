package app

import (
	"os/exec"

	"example.com/leak/pool"
)

func Scrubbed(id string) error {
	cmd := exec.Command("worker")
	cmd.Env = pool.Env(id, "POOL_CORE_ID", "POOL_WORKER_SEAT")
	return cmd.Start()
}

func HalfScrubbed(id string) error {
	cmd := exec.Command("worker") // want `^error\[env-leak\]: .*POOL_WORKER_SEAT.*help: `
	cmd.Env = pool.Env(id, "POOL_CORE_ID")
	return cmd.Start()
}

func Excused() error {
	return exec.Command("worker").Run() // envlint:ignore env-leak it only prints its version
}

func FromImporter(program string, env []string) error {
	cmd := exec.Command(program)
	cmd.Env = env
	return cmd.Start()
}

func Script() error {
	return exec.Command("./start.sh").Run() // envlint:ignore env-leak only the command can see what this is for
}
