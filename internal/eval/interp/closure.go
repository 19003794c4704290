package interp

import (
	"slices"

	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// Closures decides when closures run. One may change the variables around it, so its calls are made at once, and one
// that nothing is seen to call is run all the same.
type Closures struct {
	machine *Machine
	history map[*ir.Func]closureHistory
	// superseded has the closure of each launch that was presumed before that closure was called.
	superseded map[*seen.Launch]*ir.Func
}

func newClosures(m *Machine) *Closures {
	return &Closures{machine: m, history: map[*ir.Func]closureHistory{}, superseded: map[*seen.Launch]*ir.Func{}}
}

// closureHistory is what the calls of a closure have done so far.
type closureHistory struct {
	work int
	// notable means that it launched more than a plain tool, or touched a key.
	notable bool
}

// run runs the closure whose frame was just pushed.
func (c *Closures) run() value.Value {
	m := c.machine
	f, spent, launches := m.Frame, m.Spent(), len(m.Outcome.Launches)
	result := m.runBody()
	history := c.history[f.Func]
	history.work += m.Spent() - spent
	history.notable = history.notable || len(f.Touched) > 0 || slices.ContainsFunc(m.Outcome.Launches[launches:], isNoTool)
	c.history[f.Func] = history
	return result
}

// isSpent reports whether a closure has had its share of the work, to no end. In a factory function that holds a
// whole program, the ways through its closures grow exponentially.
func (c *Closures) isSpent(f *Function, call *Call) bool {
	m, history := c.machine, c.history[f.Code]
	return history.work > limit.ClosureShare && !history.notable && m.LowOnBudget() &&
		!slices.ContainsFunc(call.Given(), func(v value.Value) bool { return m.PlainlyRelevant(v, 1) })
}

func isNoTool(l *seen.Launch) bool { return l.Kind != seen.Tool }

// runIdle runs the closures that nothing was seen to call, since something will.
func (c *Closures) runIdle(f *Frame) {
	m := c.machine
	if m.Muted && m.survey == nil {
		return
	}
	if isHelper := !f.Final && !m.Ask.Followed(f.Func); isHelper && f.Scope.parent.module != nil {
		return
	}
	for i := 0; i < len(f.closures); i++ {
		if idle := f.closures[i]; !idle.ran && !ranElsewhere(f, idle) {
			f.At = idle.Code.Span
			before := len(m.Outcome.Launches)
			m.CallBack(idle, idle.Code.Name, nil)
			idle.presumed = slices.Clone(m.Outcome.Launches[before:])
			if f.Final && idle.Code.Name != "" && len(idle.Code.Params) > 0 && slices.ContainsFunc(idle.presumed, isOpenEnded) {
				m.Outcome.Methods = append(m.Outcome.Methods, idle.Code)
			}
		}
	}
}

// isOpenEnded reports whether a launch may be a worker's, and gets variables whose names are not known.
func isOpenEnded(l *seen.Launch) bool {
	return l.Kind != seen.Tool && (l.Env.Extended || l.Boundary != nil && l.Boundary.UnknownOptions)
}

// noteCalled notes a call of a function, which may have been run before in case nothing calls it.
func (c *Closures) noteCalled(f *Function) {
	for _, l := range f.presumed {
		c.superseded[l] = f.Code
	}
	f.ran, f.presumed = true, nil
}

// DropSuperseded forgets what a closure launched when it was run in case nothing calls it, if a call led there after all.
func (c *Closures) DropSuperseded() {
	m := c.machine
	called := lists.Filter(m.Outcome.Launches, func(l *seen.Launch) bool { return c.superseded[l] == nil })
	m.Outcome.Launches = slices.DeleteFunc(m.Outcome.Launches, func(l *seen.Launch) bool {
		from := slices.IndexFunc(l.Stack, func(frame seen.Frame) bool { return frame.Func == c.superseded[l] })
		return from >= 0 && slices.ContainsFunc(called, func(other *seen.Launch) bool {
			return slices.ContainsFunc(other.Stack, func(frame seen.Frame) bool { return frame.At == l.Stack[from].At })
		})
	})
}

// capturesEnvOrCommand reports whether a value is a closure that may edit an environment or a command of the function around it.
func capturesEnvOrCommand(m *Machine, v value.Value) bool {
	f, ok := v.(*Function)
	if !ok || !f.Local {
		return false
	}
	summary := m.Ask.Summary(f.Code)
	return slices.ContainsFunc(f.scope.Order, func(name string) bool {
		held := f.scope.Cells[name].Value
		return summary.Names(name) && m.HoldsEnvOrCommand(held, 0) || summary.Reassigns(name) && m.PlainlyRelevant(held, 1)
	})
}

func ranElsewhere(f *Frame, closure *Function) bool {
	return slices.ContainsFunc(f.closures, func(other *Function) bool { return other.Code == closure.Code && other.ran })
}
