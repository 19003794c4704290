package lib

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/process"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// terminal is a shell at its prompt, in a pty or in VS Code, into which the code types commands.
type terminal struct {
	// inEditor is where an extension opens it, if one does.
	inEditor ir.Span
	call     string
	env      value.Value
	rules    process.EnvRules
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
	env := m.NewRecord()
	m.Under(m.optionIs(options, "strictEnv", cond.False).Not(), func() { m.Spread(env, m.Process.Given) })
	m.Spread(env, m.Resolve(value.OrNull(m.Field(options, "env")), value.Global))
	env.CopiedAt = nil
	t := &terminal{inEditor: c.At, call: name, env: env, setup: m.NewText("")}
	if program != nil {
		argv := m.NewList(program)
		if args != nil {
			argv.Items = m.AppendItems(argv.Items, cond.True, args, value.Deep)
		}
		m.startIn(t, func(l process.Launching) { m.Start(l, argv) })
	}
	keyboard := m.keyboardOf(t, "sendText")
	keyboard.Members = map[string]value.Value{"shellIntegration": m.keyboardOf(t, "executeCommand")}
	return keyboard
}

// waitsAtPrompt reports whether a launch leaves a shell with no command.
func waitsAtPrompt(l *seen.Launch) bool {
	isShell := l.Kind == seen.Open && catalog.BaseName(l.Name) != "" || l.Kind == seen.Program && lexicon.HoldsShell(l.Source)
	return isShell && !slices.ContainsFunc(l.Args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
}

// ptyOf returns a handle on the shells in a pty. A program that is typed there is judged in their place.
func (m *Model) ptyOf(t *terminal, shells []*seen.Launch) *value.Unknown {
	pty := &value.Unknown{Launches: shells}
	m.handles[pty] = &handle{methods: []string{"write", "send", "sendline", "Write", "WriteString"}, restart: func(typing *interp.Call) {
		m.ForEach(m.Resolve(value.OrNull(m.Arg(typing, 0)), value.Deep), func(keys value.Value) {
			// Most of what is written is a person's keystrokes, or an answer to a running program.
			text, isText := keys.(*value.Text)
			if !isText || !m.Relevant(text) || m.IsProse(text) {
				return
			}
			if line := strings.TrimRight(text.String, "\r\n"); line != text.String || typing.Name == "sendline" {
				m.typeInto(t, m.Like(text, line))
			}
		})
		if t.occupied != cond.False {
			m.retract(shells)
		}
	}}
	return pty
}

// ptyOfCommand returns what Go's pty.Start does for a command that it has started.
func (m *Model) ptyOfCommand(v value.Value) value.Value {
	r, ok := m.Narrow(m.Resolve(v, value.Deep)).(*value.Record)
	if !ok || r.Command == nil || !slices.ContainsFunc(commandOf(r).launches, waitsAtPrompt) {
		return &value.Unknown{}
	}
	t := &terminal{env: m.Field(r, "Env"), setup: m.NewText("")}
	return m.NewList(m.ptyOf(t, lists.Filter(commandOf(r).launches, waitsAtPrompt)), &value.Unknown{})
}

// keyboardOf returns an object with a method that types its arguments into a terminal.
func (m *Model) keyboardOf(t *terminal, method string) *value.Unknown {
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

func (m *Model) typeInto(t *terminal, line value.Value) {
	m.Under(t.occupied.Not(), func() {
		text := m.Concat(t.setup, line, m.NewText("\n"))
		if !m.startIn(t, func(l process.Launching) { m.RunText(l, text, m.NewList()) }) {
			t.setup = m.Choose(m.Path, text, t.setup)
		}
	})
}

// startIn starts something in a terminal, and reports whether that stays there to read what is typed next.
func (m *Model) startIn(t *terminal, start func(process.Launching)) bool {
	l := m.NewLaunching(t.env, t.rules)
	l.Call, l.Terminal = t.call, t.inEditor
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
