package interp

import (
	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
)

// Control is the state that an excursion, such as a lazy call or a child process, puts back.
type Control struct {
	value.PathState
	CallState
}

// CallState says in which function and process the current code runs.
type CallState struct {
	Frame   *Frame
	Process *Process
	// thrown collects the paths that throw, inside a try.
	thrown                          cond.Cond
	catching, Importing, Concurrent bool
	survey                          *survey
}

// Save returns the current control state.
func (m *Machine) Save() Control { return Control{m.PathState, m.CallState} }

// Resume puts a control state back.
func (m *Machine) Resume(c Control) { m.PathState, m.CallState = c.PathState, c.CallState }

// Aside runs code and then puts the control state back, whatever the code did to it.
func (m *Machine) Aside(run func()) {
	saved, jumps := m.Save(), m.Jumps
	m.catching = false
	run()
	m.Resume(saved)
	m.Jumps = jumps
}
