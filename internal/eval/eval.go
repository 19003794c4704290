// Package eval runs the IR on partly known values and notes the launches, reads and writes that it meets.
//
// There is one state, not one for each path. Code runs under a condition, the path, and every change holds under
// that condition only; a value that differs between paths is a choice among guarded options. Calls that cannot start
// a process are put off until their result is needed, which most never are.
package eval

import (
	"fmt"
	"path"
	"runtime"
	"strings"
	"sync"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

// Evaluator holds what all evaluations of a project share. Run may be called concurrently while no field changes.
type Evaluator struct {
	Index    *index.Index
	Settings *config.Config
	Catalog  *catalog.Catalog
	// Followed holds the functions that are run whenever they are called, and FollowedNames their names and those
	// of the fields and variables that carry them.
	Followed      map[*ir.Func]bool
	FollowedNames map[string]bool
	// Settled holds the calls about whose launches the callers of their function can add nothing.
	Settled map[ir.Span]bool
	// Memory, if set, saves evaluating again what a change to the project cannot affect.
	Memory *Memory

	layouts sync.Map
	tracked []string
	// roles has an entry for each tracked key. That of a candidate for inference is "".
	roles map[string]keys.Role
}

// New returns an evaluator that tracks the table's keys, and the candidates that may become keys.
func New(x *index.Index, settings *config.Config, table *keys.Table, candidates []string) *Evaluator {
	e := &Evaluator{
		Index: x, Settings: settings, Catalog: table.Catalog,
		Followed: map[*ir.Func]bool{}, FollowedNames: map[string]bool{}, Settled: map[ir.Span]bool{}, roles: map[string]keys.Role{},
	}
	for _, key := range table.All() {
		e.tracked = append(e.tracked, key.Name)
		e.roles[key.Name] = key.Role
	}
	for _, name := range candidates {
		if !e.tracks(name) {
			e.tracked = append(e.tracked, name)
			e.roles[name] = ""
		}
	}
	return e
}

// Tracked returns the names of the keys that are followed through environments.
func (e *Evaluator) Tracked() []string { return e.tracked }

func (e *Evaluator) tracks(name string) bool {
	_, ok := e.roles[name]
	return ok
}

// Outcome is what the evaluation of one function saw.
type Outcome struct {
	seen.Log
	// Carriers are the fields and variables in which a function that launches was stored.
	Carriers []index.Target
	// Entered holds the shell functions that ran, and Sourced the files that the script sourced.
	Entered map[*ir.Func]bool
	Sourced []string
	// Unset holds the keys that the script's top level always unsets, and where it names them.
	Unset map[string]ir.Span
	// Reached holds every function that was run, or whose call was put off.
	Reached map[*ir.Func]bool
	// PutOff holds the functions whose calls were not made, and PutOffNames the names of calls whose target was not sought.
	PutOff      map[*ir.Func]bool
	PutOffNames map[string]bool
	// ReturnsKey means that the function is an accessor: its result is made from a key.
	ReturnsKey bool
	// Costly means that the evaluation was much work.
	Costly bool
}

// Run evaluates a top function with unknown arguments.
func (e *Evaluator) Run(root *ir.Func) (outcome *Outcome, err error) {
	defer func() {
		if failure := recover(); failure == (overrun{}) {
			err = ErrBudget
		} else if failure != nil {
			err = fmt.Errorf("envlint crashed on it (%v, at %s); please report this", failure, crashSite())
		}
	}()
	var asked map[question]bool
	if e.Memory != nil {
		if known := e.Memory.recall(e, root); known != nil {
			return known, nil
		}
		asked = map[question]bool{}
	}
	m := newMachine(e, root)
	defer m.Release()
	m.ask.asked = asked
	m.runRoot()
	m.outcome.CloneSpaces()
	m.outcome.Costly = m.spent() > costlyLaunch
	if e.Memory != nil {
		e.Memory.keep(m)
	}
	return m.outcome, nil
}

// crashSite returns the line of the evaluator at which the current panic began.
func crashSite() string {
	const pastRecovery = 3
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(pastRecovery, callers)])
	for {
		frame, more := frames.Next()
		if !more || strings.Contains(frame.Function, "envlint") && !strings.Contains(frame.Function, "bounded") {
			return fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line)
		}
	}
}
