package base

import "os/exec"

const Key = "POOL_" + "ID"

type Starter interface{ Start() error }

type Process[T any] struct {
	*exec.Cmd
	Tag T
}

func (p *Process[T]) Add(entry string) { p.Env = append(p.Env, entry) }
