// Package interp runs the IR's statements, expressions and calls. What differs between languages is in package semantics.
//
// Calls that cannot start a process are lazy: they are made when their result is needed, which most never are.
package interp

import (
	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/semantics"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
)

// Machine runs the IR for one evaluation.
type Machine struct {
	*value.Domain
	*Project
	CallState
	Observer Observer
	Shell    Shell
	Library  Library
	Closures *Closures

	Ask     Inquiry
	Root    *ir.Func
	Outcome *Outcome
	// Subcommand is the handler that is running, if it is one of several of which a program runs only one.
	Subcommand *ir.Func
	// UsedDefault means that a parameter of the root was taken to have its default, which callers may override.
	UsedDefault bool
	// UsedStores means that a field of an object of the root's class was taken to have all that the project stores there.
	UsedStores bool

	effects  []putOffEffect
	surveys  map[*ir.Func]*survey
	storedIn map[index.Target]value.Value
	// costly holds the functions that were given up.
	costly map[*ir.Func]bool
	// repeats counts how often each call was reached, and overruns how often it used up a large share in vain.
	repeats, overruns map[ir.Span]int
}

// New returns a machine for one evaluation of root. Its Observer, Shell, Library and Process must be set before it runs.
func New(project *Project, root *ir.Func) *Machine {
	m := &Machine{
		Domain: value.NewDomain(), Project: project, Ask: Inquiry{of: project}, Root: root,
		Outcome: &Outcome{
			Entered: map[*ir.Func]bool{}, Reached: map[*ir.Func]bool{}, PutOff: map[*ir.Func]bool{}, PutOffCalls: map[ir.Span]string{},
			Unset: map[string]ir.Span{},
		},
		surveys: map[*ir.Func]*survey{}, storedIn: map[index.Target]value.Value{}, costly: map[*ir.Func]bool{},
		repeats: map[ir.Span]int{}, overruns: map[ir.Span]int{},
	}
	m.Host, m.Closures = m, newClosures(m)
	return m
}

// Frame is a running function.
type Frame struct {
	Func     *ir.Func
	Language ir.Language
	Scope    *Scope
	Caller   *Frame
	// At is the call or statement being evaluated, and calledAt the caller's, which moves on while a call is put off.
	At, calledAt ir.Span
	Clock        int32
	Entry        cond.Cond
	// Final means that a return ends the evaluation, and deferred that the caller put the call off.
	Final, deferred bool
	// floating means that the caller goes on where the function pauses.
	floating bool
	// Dispatched marks a shell function that is handed the script's own arguments, as main is.
	Dispatched bool
	Result     value.Value
	// failed means that a call which was put off has a way to fail, and unchecked is the call whose failure this one passes over.
	failed    bool
	unchecked *ir.Call
	Exits     []*exit
	closures  []*Function
	yield     func(given value.Value)
	AtEnd     []func()
	Touched   map[string]bool
}

// Push enters a function.
func (m *Machine) Push(fn *ir.Func, language ir.Language, parent *Scope) *Frame {
	m.Clock++
	m.Depth++
	m.Outcome.Reached[fn] = true
	m.Frame = &Frame{
		Func: fn, Language: language, Scope: &Scope{parent: parent}, Caller: m.Frame,
		At: fn.Span, Clock: m.Clock, Entry: m.Path, Touched: map[string]bool{},
	}
	if caller := m.Frame.Caller; caller != nil {
		m.Frame.calledAt = caller.At
	}
	return m.Frame
}

// Pop leaves the running function, after its deferred work.
func (m *Machine) Pop() {
	f := m.Frame
	for i := 0; i < len(f.AtEnd); i++ {
		f.AtEnd[i]()
	}
	m.Observer.CloseScene(f)
	m.Frame = f.Caller
	m.Depth--
}

// Running reports whether a function is on the stack.
func (m *Machine) Running(fn *ir.Func) bool {
	for f := m.Frame; f != nil; f = f.Caller {
		if f.Func == fn {
			return true
		}
	}
	return false
}

// Language returns that of the running code.
func (m *Machine) Language() ir.Language { return m.Frame.Language }

// Semantics returns the rules of the running code's language.
func (m *Machine) Semantics() *semantics.Rules { return semantics.Of(m.Frame.Language) }

// Location returns the call or statement being evaluated.
func (m *Machine) Location() ir.Span {
	if m.Frame == nil {
		return ir.Span{}
	}
	return m.Frame.At
}

// FrameClock returns the clock when the running function was entered.
func (m *Machine) FrameClock() int32 {
	if m.Frame == nil {
		return m.Clock
	}
	return m.Frame.Clock
}
