// Package eval runs the IR on partly known values, and logs the launches, reads and writes that it meets.
//
// It only joins its parts, each of which builds on the one before: value, interp, process, and then shell and lib.
// A part calls those above it through the interfaces in its hooks.go.
package eval

import (
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/lib"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/process"
	"github.com/envlint/envlint/internal/eval/shell"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

// EffectDepth is how many calls away from a launch, or from a change to a process, the two are still brought together.
const EffectDepth = limit.EffectDepth

// HandedDepth is how many calls away from a launch its callers are still asked for a program that a call returned,
// and how far a scrub of the whole process is shown to them.
const HandedDepth = limit.HandedDepth

// LargeFunction is the size past which a function is likely to be much work.
const LargeFunction = limit.Large

// The places where a field that keeps a key is watched.
const (
	InMethods = interp.InMethods
	Anywhere  = interp.Anywhere
)

// Outcome is what the evaluation of one function saw.
type Outcome = interp.Outcome

// Evaluator evaluates the functions of one project. Run may be called concurrently while no field changes.
type Evaluator struct {
	*interp.Project
	// Memory, if set, saves evaluating again what a change to the project cannot affect.
	Memory *Memory
}

// New returns an evaluator that tracks the table's keys, and the candidates that may become keys.
func New(x *index.Index, settings *config.Config, table *keys.Table, candidates []string) *Evaluator {
	return &Evaluator{Project: interp.NewProject(x, settings, table, candidates)}
}

// Run evaluates a top function with unknown arguments. An error is a fault in envlint.
func (e *Evaluator) Run(root *ir.Func) (outcome *Outcome, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("envlint crashed on it (%v, at %s); please report this", failure, crashSite())
		}
	}()
	if e.Memory != nil {
		if known := e.Memory.recall(e, root); known != nil {
			return known, nil
		}
	}
	m := interp.New(e.Project, root)
	defer m.Release()
	if e.Memory != nil {
		m.Ask.KeepAnswers()
	}
	evaluate(m)
	m.Outcome.OwnSpace()
	m.Outcome.Costly = m.Spent() > limit.CostlyLaunch
	for _, launch := range m.Outcome.Launches {
		launch.Costly = m.Outcome.Costly
	}
	if e.Memory != nil {
		e.Memory.keep(m)
	}
	return m.Outcome, nil
}

func evaluate(m *interp.Machine) {
	processes := process.New(m)
	defer func() {
		if failure := recover(); failure == (value.Overrun{}) {
			processes.Abandon()
		} else if failure != nil {
			panic(failure)
		}
	}()
	shells, libraries := shell.Attach(processes), lib.Attach(processes)
	defer libraries.DropRetracted()
	switch {
	case m.Ask.Language(m.Root.File) == ir.Shell:
		shells.RunRoot()
	case m.Ask.IsMain(m.Root):
		m.RunMain(m.Root.File)
	default:
		m.RunAlone(m.Root, value.TaintParam)
	}
	libraries.LaunchPendingCommands()
	m.Closures.DropSuperseded()
	for _, launch := range m.Outcome.Launches {
		launch.AsksCallers = launch.AsksCallers || m.UsedDefault && launch.Kind != seen.Tool
	}
}

// crashSite returns the line of the evaluator at which the current panic began. Those who passed it on stand above that.
func crashSite() (site string) {
	callers := make([]uintptr, 256)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); frame.Function == "runtime.gopanic" {
			site = ""
		} else if site == "" && strings.Contains(frame.Function, "envlint") {
			site = fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line)
		}
	}
	return site
}

// StartingWords returns words of which a file with a starting point must contain one.
func (e *Evaluator) StartingWords(language ir.Language) []string {
	return slices.Concat(interp.PaneCommands, e.Catalog.LaunchWords(language), lib.SweepWords[language])
}

// IsStartingPoint reports whether a function's own text shows a way to start a process, or to sweep keys out of its own.
func (e *Evaluator) IsStartingPoint(fn *ir.Func) bool {
	return lib.MayLaunch(e.Project, fn) || lib.Sweeps(e.Index, fn)
}
