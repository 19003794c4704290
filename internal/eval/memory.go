package eval

import (
	"slices"
	"sync"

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
	answers []func(*Evaluator) bool
}

// recall returns the outcome that an evaluation would have, or nil.
func (y *Memory) recall(e *Evaluator, root *ir.Func) *Outcome {
	y.mutex.Lock()
	runs := y.runs[root]
	y.mutex.Unlock()
	for _, run := range runs {
		if slices.Equal(run.tracked, e.tracked) && !slices.ContainsFunc(run.answers, func(alike func(*Evaluator) bool) bool { return !alike(e) }) {
			return run.outcome.clone()
		}
	}
	return nil
}

func (y *Memory) keep(m *machine) {
	run := remembered{m.outcome.clone(), m.tracked, m.ask.answers}
	y.mutex.Lock()
	defer y.mutex.Unlock()
	if y.runs == nil {
		y.runs = map[*ir.Func][]remembered{}
	}
	y.runs[m.root] = append(y.runs[m.root], run)
}

func (o *Outcome) clone() *Outcome {
	c := *o
	c.Log = o.Clone()
	return &c
}
