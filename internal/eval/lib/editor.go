package lib

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/process"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
)

// editorTerminal is a terminal that an extension opens in VS Code.
type editorTerminal struct {
	openedAt ir.Span
	call     string
	env      *value.Record
	// setup is what was typed before and left the shell waiting, and occupied the condition that a program took its place.
	setup    value.Value
	occupied cond.Cond
}

// openTerminal returns a handle on a terminal. Its shell, or the program in its place, gets the editor's environment with the given one on top.
func (m *Model) openTerminal(name string, c *interp.Call) value.Value {
	if m.Muted {
		return &value.Unknown{}
	}
	options := m.Resolve(value.OrNull(m.Arg(c, 0)), value.Deep)
	program, args := m.Arg(c, 1), m.Arg(c, 2)
	if !value.Holds[*value.Record](options) {
		options = m.NewRecord()
	} else if program, args = m.Field(options, "shellPath"), m.Field(options, "shellArgs"); m.Field(options, "pty") != nil {
		// The extension itself answers in such a terminal.
		return &value.Unknown{}
	}
	t := &editorTerminal{openedAt: c.At, call: name, env: m.NewRecord(), setup: m.NewText(""), occupied: cond.False}
	m.Under(m.optionIs(options, "strictEnv", cond.False).Not(), func() { m.Spread(t.env, m.Process.Given) })
	m.Spread(t.env, m.Resolve(value.OrNull(m.Field(options, "env")), value.Global))
	t.env.CopiedAt = nil
	if program != nil {
		argv := m.NewList(program)
		if args != nil {
			argv.Items = m.AppendItems(argv.Items, cond.True, args, value.Deep)
		}
		m.startIn(t, func(l process.Launching) { m.Start(l, argv) })
	}
	terminal := m.keyboardOf(t, "sendText")
	terminal.Members = map[string]value.Value{"shellIntegration": m.keyboardOf(t, "executeCommand")}
	return terminal
}

// keyboardOf returns an object with a method that types its arguments into a terminal.
func (m *Model) keyboardOf(t *editorTerminal, method string) *value.Unknown {
	keyboard := m.provisional(nil, []string{method}, func(typing *interp.Call) {
		words := m.ListOf(typing.Args.Items[:min(1, len(typing.Args.Items))])
		if args, ok := m.Arg(typing, 1).(*value.List); ok {
			words = m.ListOf(slices.Concat(words.Items, args.Items))
		}
		m.typeInto(t, m.JoinItems(words, m.NewText(" ")))
	})
	m.handles[keyboard].takesCommands = true
	return keyboard
}

func (m *Model) typeInto(t *editorTerminal, line value.Value) {
	m.Under(t.occupied.Not(), func() {
		text := m.Concat(t.setup, line, m.NewText("\n"))
		if !m.startIn(t, func(l process.Launching) { m.RunText(l, text, m.NewList()) }) {
			t.setup = m.Choose(m.Path, text, t.setup)
		}
	})
}

// startIn starts something in a terminal, and reports whether that stays there to read what is typed next.
func (m *Model) startIn(t *editorTerminal, start func(process.Launching)) bool {
	l := m.NewLaunching(t.env, process.EnvRules{})
	l.Call, l.Terminal = t.call, t.openedAt
	start(l)
	stays := slices.ContainsFunc(*l.Started, func(started *seen.Launch) bool { return started.Kind != seen.Tool && started.Script == nil })
	if stays {
		t.occupied = m.Or(t.occupied, m.Path)
	}
	return stays
}

// TakesCommands reports whether whoever holds a value can start processes with it.
func (m *Model) TakesCommands(u *value.Unknown) bool {
	h := m.handles[u]
	return h != nil && h.takesCommands
}
