package process

import (
	"slices"

	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// handlerOf returns the function of a program's file that is named for the subcommand which its arguments begin with, or nil.
func handlerOf(ask *interp.Inquiry, file string, args []string) *ir.Func {
	if len(args) == 0 || !lexicon.ReadsAsSubcommand(args[0]) || ask.Language(file) == ir.Shell {
		return nil
	}
	handlers := lists.Filter(ask.Tops(file), func(fn *ir.Func) bool { return fn.Receiver == "" && lexicon.IsSubcommand(fn.Name, args[0]) })
	if len(handlers) != 1 {
		return nil
	}
	return handlers[0]
}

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
