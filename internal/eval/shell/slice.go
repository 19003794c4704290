package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/launcher"
)

// Most functions of a long script have no bearing on a launch. This file decides which calls are made.

// shellHistory is what earlier calls of a shell function did.
type shellHistory struct {
	calls int
	// notable means that it launched a worker or touched a key, and exits that it never returned.
	notable, exits bool
	// decides means that it changed a key, or listed one in an array. Skipping it would lose a scrub.
	decides bool
	// silent means that its output was wanted, and that nothing was printed.
	silent bool
	// bears is what its text and its callees' show, once that has been asked.
	bears, asked bool
}

func (m *Model) historyOf(fn *ir.Func) *shellHistory {
	if m.shellCalls[fn] == nil {
		m.shellCalls[fn] = &shellHistory{}
	}
	return m.shellCalls[fn]
}

// worthCalling reports whether a function is to be run. One that has done nothing of note will not now.
func (m *Model) worthCalling(fn *ir.Func, history *shellHistory, args *value.List) bool {
	size := m.Ask.Summary(fn).Size
	isPrinter := m.shell().output != nil && size < limit.ShellPrinter
	switch {
	case m.Running(fn) || m.Depth >= limit.CallDepth || history.calls > limit.MostShellCalls:
		return false
	case history.decides, history.notable && !m.LowOnBudget(), history.calls == 0 && (size < limit.ShellPrinter || !m.LowOnBudget() && !m.Muted):
		return true
	case m.Muted:
		// The top level only sets the scene for a function that is run alone.
		return history.calls == 0 && size < limit.Scrub && (m.shell().output != nil || m.Notable(fn))
	case m.Spent() > limit.ShellScript:
		// The rest is run alone. That does not do for a scrub, or for what is handed a command.
		isHanded := m.Spent() < 3*limit.ShellScript && m.PlainlyRelevant(args, 1) && m.Ask.Summary(fn).Names("@")
		return history.calls == 0 && size < limit.Scrub && m.Notable(fn) || isHanded
	case m.LowOnBudget() && m.shell().output.isNested() && !isPrinter && !m.printsCommand(fn):
		// It only fills in a detail of what another function prints.
		return false
	case history.calls == 0 && m.bears(fn):
		return true
	case slices.ContainsFunc(args.Items, func(it value.Item) bool { return m.Relevant(it.Value) && !m.IsProse(it.Value) }):
		return !m.LowOnBudget() || isPrinter || m.bears(fn)
	}
	return !m.LowOnBudget() && (history.calls < limit.ShellCalls || isPrinter)
}

// bears reports whether a function, or one that it calls, names a key or an agent, or runs what its text does not show.
func (m *Model) bears(fn *ir.Func) bool {
	history := m.historyOf(fn)
	if !history.asked {
		history.asked = true
		history.bears = m.Notable(fn) || slices.ContainsFunc(m.Ask.Summary(fn).Commands, func(name string) bool {
			if callee := m.functionNamed(name); callee != nil {
				return m.bears(callee)
			}
			isWrapper := launcher.IsWrapper(name) && !m.Catalog.Plain([]string{name})
			return name == "" || isWrapper || path.Ext(name) != "" || name == "exec" || builtins[name] == evaluates || builtins[name] == sources
		})
	}
	return history.bears
}

// functionNamed returns the function that a command calls, or nil. Where not all that was sourced could be seen, that
// is the project's only function of the name.
func (m *Model) functionNamed(name string) *ir.Func {
	s := m.shell()
	if fn := s.functions[name]; fn != nil || !s.partial || !m.isUnseenFunction(name) {
		return fn
	}
	if defined := m.Ask.ShellFunctions(name); len(defined) == 1 {
		return defined[0]
	}
	return nil
}

// printsCommand reports whether a function has the command line of an agent CLI in its text.
func (m *Model) printsCommand(fn *ir.Func) bool {
	return m.Ask.Summary(fn).Any(func(text string) bool {
		program, _, hasArguments := strings.Cut(text, " ")
		return hasArguments && m.Catalog.Agent(program) != nil
	})
}
