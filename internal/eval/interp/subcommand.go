package interp

import (
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/util/lists"
)

// HandlerOf returns the function of a file that is named for the subcommand which some arguments begin with, or nil.
func HandlerOf(ask *Inquiry, file string, args []string) *ir.Func {
	if len(args) == 0 || !lexicon.ReadsAsSubcommand(args[0]) {
		return nil
	}
	handlers := lists.Filter(ask.Tops(file), func(fn *ir.Func) bool { return fn.Receiver == "" && lexicon.IsSubcommand(fn.Name, args[0]) })
	if len(handlers) != 1 {
		return nil
	}
	return handlers[0]
}

// servesAnotherSubcommand reports whether a function is the handler of a subcommand that this process was not started
// with. A parser of arguments hides which one was chosen, so that every handler seems to be called.
func servesAnotherSubcommand(m *Machine, fn *ir.Func) bool {
	started := m.Process.Launch
	if started == nil || fn.Receiver != "" || !lexicon.SaysCommand(fn.Name) {
		return false
	}
	handler := HandlerOf(&m.Ask, fn.File, started.Args)
	return handler != nil && handler != fn && lexicon.AreFellowCommands(handler.Name, fn.Name) && !m.Running(handler)
}
