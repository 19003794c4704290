package shell

import (
	"slices"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/table"
)

// flags splits the leading options off a builtin's arguments.
func (m *Model) flags(argv *value.List) (flags string, operands *value.List) {
	items := m.Drop(m.Items(argv, value.Cached), 1)
	for len(items) > 0 {
		t, ok := items[0].Value.(*value.Text)
		if !ok || len(t.String) < 2 || t.String[0] != '-' || strings.Contains(t.String, " ") {
			break
		}
		if items = items[1:]; t.String == "--" {
			break
		}
		flags += t.String[1:]
	}
	return flags, m.ListOf(items)
}

// builtin is a kind of command that the shell runs itself, or a tool whose output is easily known.
type builtin uint8

const (
	noBuiltin builtin = iota
	succeeds
	fails
	waits
	tests
	sources
	evaluates
	traps
	jumps
	indirect
	changesState
	prints
)

var builtins = table.ByName(map[string]builtin{
	": true disown shopt umask ulimit alias unalias popd complete setopt emulate autoload": succeeds,
	"false":                                fails,
	"wait":                                 waits,
	"[ test":                               tests,
	"source .":                             sources,
	"trap":                                 traps,
	"eval":                                 evaluates,
	"exit return break continue":           jumps,
	"exec command builtin type which hash": indirect,
	"unset set shift read mapfile readarray getopts let cd pushd":                 changesState,
	"echo printf cat pwd dirname basename realpath readlink printenv compgen tee": prints,
})

// runBuiltin runs a builtin, and reports whether the name is one.
func (m *Model) runBuiltin(name string, argv *value.List, n *ir.Command) (cond.Cond, bool) {
	switch builtins[name] {
	case succeeds:
		return cond.True, true
	case fails:
		return cond.False, true
	case waits:
		// With no operand, it does not tell how the jobs ended.
		return m.Or(cond.Of(len(argv.Items) == 1), m.Maybe()), true
	case tests:
		return m.runTestCommand(argv), true
	case sources:
		return m.source(argv), true
	case evaluates:
		text := m.JoinItems(m.ListOf(m.Drop(argv.Items, 1)), m.NewText(" "))
		if m.EvalText(text); value.Holds[*value.Unknown](text) {
			m.unsettleDefaults(func(string) bool { return true })
		}
		return m.Maybe(), true
	case traps:
		m.runTrap(argv)
		return cond.True, true
	case jumps:
		m.runJump(name, m.Nth(argv, 1))
		return cond.True, true
	case indirect:
		return m.runIndirect(name, argv, n), true
	case changesState:
		return m.runStateBuiltin(name, argv, n), true
	case prints:
		m.noteCommand(name)
		return m.runOutputBuiltin(name, argv), true
	}
	return cond.False, false
}

// runTrap runs a handler whose own text reads a key, as if the signal came at once. A function is run alone anyway.
func (m *Model) runTrap(argv *value.List) {
	_, operands := m.flags(argv)
	handler, ok := m.Nth(operands, 0).(*value.Text)
	if ok && slices.ContainsFunc(m.Tracked(), func(name string) bool {
		return m.Identifies(name) && (strings.Contains(handler.String, "$"+name) || strings.Contains(handler.String, "${"+name))
	}) {
		m.subshell(func() { m.EvalText(handler) })
	}
}

func (m *Model) runJump(name string, operand value.Value) {
	code, err := strconv.Atoi(m.StringOf(operand))
	switch name {
	case "exit":
		if operand == nil || err == nil && code == 0 {
			m.ExitProcess(nil)
		} else {
			m.ExitProcess(operand)
		}
	case "return":
		success := m.Status()
		if err == nil {
			success = cond.Of(code == 0)
		} else if operand != nil {
			success = m.Maybe()
		}
		m.NoteShellReturn(success, operand != nil)
		m.Frame.Result = m.Choose(m.Since(m.Frame.Entry), success, m.Frame.Result)
		m.Finish()
	default:
		m.Leave("", name == "continue", max(1, code))
	}
}

// runIndirect runs the builtins that find or run another command.
func (m *Model) runIndirect(name string, argv *value.List, n *ir.Command) cond.Cond {
	flags, operands := m.flags(argv)
	if len(operands.Items) == 0 {
		return cond.True
	}
	program := value.OrNull(m.Nth(operands, 0))
	switch {
	case name == "exec":
		if strings.Contains(flags, "a") {
			operands = m.ListOf(m.Drop(operands.Items, 1))
		}
		if strings.Contains(flags, "c") {
			operands.Items = slices.Concat(m.NewList(m.NewText("env"), m.NewText("-i")).Items, operands.Items)
		}
		m.shell().replacing = true
		m.runExternal(operands, n)
		m.shell().replacing = false
		m.End()
		return cond.False
	case name == "builtin" || name == "command" && !strings.ContainsAny(flags, "vV"):
		if success, ok := m.runBuiltin(m.StringOf(program), operands, n); ok {
			return success
		}
		return m.runExternal(operands, n)
	case m.shell().functions[m.StringOf(program)] != nil:
		m.print(&value.Unknown{})
		return cond.True
	}
	installed := m.Relate("installed", program, nil)
	m.Under(installed, func() { m.print(m.Concat(program, m.NewText("\n"))) })
	return installed
}

func (m *Model) runStateBuiltin(name string, argv *value.List, n *ir.Command) cond.Cond {
	s := m.shell()
	flags, operands := m.flags(argv)
	switch name {
	case "unset":
		for _, it := range operands.Items {
			if strings.Contains(flags, "f") {
				m.NoteAttempt(m.StringOf(it.Value), "unset -f removes a function, not a variable")
			} else {
				m.Under(it.When, func() { m.unset(it.Value) })
			}
		}
	case "set":
		m.runSet(argv)
	case "shift":
		count, err := strconv.Atoi(m.StringOf(m.Nth(operands, 0)))
		if err != nil {
			count = 1
		}
		shifted := slices.Clone(m.Drop(s.args.Items, count))
		for i, it := range shifted {
			if it.Spread {
				shifted[i].Value = m.Derive(it.Value)
			}
		}
		when := m.Since(m.Frame.Entry)
		if m.Approximate && len(shifted) == 1 && shifted[0].Spread && len(s.args.Items) == 1 {
			// In a loop, how many unknown arguments are left is unknown on every path.
			when = cond.True
		}
		s.args = m.JoinLists(when, m.ListOf(shifted), s.args)
	case "cd", "pushd":
		s.folder = m.Choose(m.Path, m.MapText(value.OrNull(m.Nth(operands, 0)), value.CleanPath), s.folder)
	default:
		m.runRead(name, flags, argv, n)
		return m.Maybe()
	}
	return cond.True
}

func isIdentifier(s string) bool {
	const characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	return s != "" && strings.Trim(s, characters) == ""
}

func (m *Model) runSet(argv *value.List) {
	s := m.shell()
	items := m.Drop(argv.Items, 1)
	for i := 0; i < len(items); i++ {
		word := m.StringOf(items[i].Value)
		if word == "--" || !strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "+") {
			if word == "--" {
				i++
			}
			s.args = m.JoinLists(m.Since(m.Frame.Entry), m.ListOf(items[i:]), s.args)
			return
		}
		exportsAll := strings.Contains(word, "a")
		if strings.HasSuffix(word, "o") && i+1 < len(items) {
			i++
			exportsAll = exportsAll || m.StringOf(items[i].Value) == "allexport"
		}
		if exportsAll {
			s.exportsAll = word[0] == '-'
		}
	}
}
