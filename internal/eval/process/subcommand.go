package process

import (
	"slices"

	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
)

// runWithHandler runs a program, and then its subcommand's handler if the call of that lies in a library such as argparse or click.
func runWithHandler(m *interp.Machine, file string, handler *ir.Func) {
	if handler == nil {
		m.RunMain(file)
		return
	}
	logged := len(m.Outcome.Launches)
	m.Aside(func() { m.RunMain(file) })
	if !slices.ContainsFunc(m.Outcome.Launches[logged:], func(l *seen.Launch) bool {
		return slices.ContainsFunc(l.Stack, func(f seen.Frame) bool { return f.Func == handler })
	}) {
		m.Aside(func() { m.RunAlone(handler, value.TaintVaries) })
	}
}
