package eval

import (
	"slices"
	"sync"

	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/ir"
)

// Memory lets the evaluators of two versions of a project share outcomes. They must have the same settings, and the
// same *ir.File for a file only if its text is the same. The zero Memory is ready for concurrent use.
type Memory struct {
	mutex sync.Mutex
	runs  map[*ir.Func][]remembered
}

// remembered is an outcome with all that it rests on.
type remembered struct {
	outcome *Outcome
	tracked []string
	answers []func(*interp.Project) bool
}

// recall returns the outcome that an evaluation would have, or nil.
func (y *Memory) recall(e *Evaluator, root *ir.Func) *Outcome {
	y.mutex.Lock()
	runs := y.runs[root]
	y.mutex.Unlock()
	for _, run := range runs {
		if slices.Equal(run.tracked, e.Tracked()) && !slices.ContainsFunc(run.answers, func(alike func(*interp.Project) bool) bool { return !alike(e.Project) }) {
			return clone(run.outcome)
		}
	}
	return nil
}

func (y *Memory) keep(m *interp.Machine) {
	run := remembered{clone(m.Outcome), m.Tracked(), m.Ask.Answers()}
	y.mutex.Lock()
	defer y.mutex.Unlock()
	if y.runs == nil {
		y.runs = map[*ir.Func][]remembered{}
	}
	y.runs[m.Root] = append(y.runs[m.Root], run)
}

func clone(o *Outcome) *Outcome {
	c := *o
	c.Log = o.Clone()
	return &c
}
