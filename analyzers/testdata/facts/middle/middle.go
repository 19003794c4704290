package middle

import (
	"os/exec"

	"example.com/facts/base"
)

const Entry = base.Key + "=1"

var Default = New("worker")

type Worker struct {
	base.Process[string]
}

func New(program string) *Worker {
	return &Worker{base.Process[string]{Cmd: exec.Command(program)}}
}

func (w *Worker) Starter() base.Starter { return w }
