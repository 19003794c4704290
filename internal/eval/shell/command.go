package shell

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/process"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

func (m *Model) runCommand(n *ir.Command) cond.Cond {
	if len(n.Words) == 0 {
		m.SetStatus(cond.True)
		for i := range n.Assigns {
			m.assignShell(&n.Assigns[i], declaration{})
		}
		return m.Status()
	}
	argv := m.ListOf(m.fieldsOfAll(n.Words))
	m.Frame.At = n.Span
	return m.Truth(m.Each(m.commandNames(argv), func(name value.Value) value.Value {
		if value.IsNull(name) {
			return cond.True
		}
		return m.dispatchCommand(m.StringOf(name), argv, n)
	}))
}

// commandNames returns the first word of a command. If that may be many programs they are one option, since a launch
// goes through them itself.
func (m *Model) commandNames(argv *value.List) value.Value {
	first := value.OrNull(m.Nth(argv, 0))
	if len(value.OptionsOf(first)) <= limit.IrrelevantOptions/2 {
		return first
	}
	program := &value.Unknown{}
	return m.Each(first, func(option value.Value) value.Value {
		name := m.StringOf(option)
		isPattern := !hole.Known(name) && isIdentifier(hole.Head(name))
		if name == "" || isPattern || m.functionNamed(name) != nil || builtins[name] != noBuiltin {
			return option
		}
		return program
	})
}

func (m *Model) dispatchCommand(name string, argv *value.List, n *ir.Command) cond.Cond {
	if m.IsVerifier(name) {
		return m.Marked(value.TaintEvidence)
	}
	if fn := m.functionNamed(name); fn != nil {
		m.noteCommand(name)
		return m.callShellFunction(fn, m.ListOf(m.Drop(argv.Items, 1)), n.Assigns)
	}
	m.noteMisplaced(name, n)
	if m.runListing(name, argv) {
		return cond.True
	}
	if success, ok := m.runBuiltin(name, argv, n); ok {
		return success
	}
	if !hole.Known(name) && hole.Head(name) != "" && m.callComputed(name, argv, n) {
		return m.Maybe()
	}
	return m.runExternal(argv, n)
}

// noteMisplaced notes the keys that are assigned in front of a command with no use for them. They are meant for the
// command after it, which does not get them.
func (m *Model) noteMisplaced(name string, n *ir.Command) {
	if name == "cd" || name == "cat" || name == "echo" || name == "printf" || name == "mkdir" {
		for _, assign := range n.Assigns {
			m.NoteAttempt(assign.Name, "an assignment in front of "+name+" holds for that command alone")
		}
	}
}

func (m *Model) noteCommand(name string) {
	if m.shell().output != nil {
		m.NoteAct(seen.Query, name, cond.True)
	} else {
		m.NoteAct(seen.Call, name, cond.True)
	}
}

// callComputed calls each function that a partly known name may mean, and reports whether there is one.
func (m *Model) callComputed(name string, argv *value.List, n *ir.Command) bool {
	var names []string
	for candidate := range m.shell().functions {
		if value.MayEqual(name, candidate) {
			names = append(names, candidate)
		}
	}
	slices.Sort(names)
	open := cond.True
	for _, candidate := range names {
		chosen := m.And(open, m.Maybe())
		m.Branch(chosen, func() { m.dispatchCommand(candidate, argv, n) }, func() {})
		open = m.And(open, chosen.Not())
	}
	return len(names) > 0
}

// mayBeCommandLine reports whether the first word of generated text may stand for more than a program: it is no
// variable, is not quoted, and has no subcommand after it.
func mayBeCommandLine(words []ir.Word) bool {
	hasSubcommand := len(words) > 1 && lexicon.ReadsAsSubcommand(words[1].Literal())
	return len(words[0].Parts) > 0 && words[0].Parts[0].Param == nil && !words[0].Parts[0].Quoted && !hasSubcommand
}

func (m *Model) runExternal(argv *value.List, n *ir.Command) cond.Cond {
	s := m.shell()
	name := m.StringOf(m.Nth(argv, 0))
	m.noteCommand(name)
	m.NoteChoices(name, argv)
	if !m.Muted && !m.isUnseenFunction(name) {
		m.withAssignments(n.Assigns, func() {
			m.Frame.At = n.Span
			l := m.NewLaunching(nil, process.EnvRules{})
			l.Background, l.Stdin = l.Background || s.background, s.input
			l.Replaces = s.replacing && !s.inSubshell
			l.Captured = l.Captured || s.output != nil || s.silenced
			l.Open = m.Process.Inline && hole.Tail(name) == "" && mayBeCommandLine(n.Words)
			l.Literal = n.Words[0].Literal() == name
			m.Start(l, argv)
		})
	}
	if translated := m.translated(name, argv); translated != nil {
		m.print(translated)
	} else if s.output != nil && !lexicon.IsLogCall(name) {
		m.print(m.Concat(m.outputOf(name, argv), m.NewText("\n")))
	}
	switch name {
	case "flock":
		return m.Marked(value.TaintEvidence)
	case "mv", "cp", "install":
		if last := len(argv.Items) - 1; last > 1 {
			m.CopyFile(argv.Items[last-1].Value, argv.Items[last].Value)
		}
	case "grep", "egrep":
		return m.grepFinds(name, argv)
	}
	return m.verdictOn(argv, s.input)
}

// verdictOn returns the outcome of a test that cannot be worked out. If it is of a key's name, the key's fate is in doubt.
func (m *Model) verdictOn(tested ...value.Value) cond.Cond {
	return m.NewAtom(m.keyTaint(tested...))
}

// keyTaint says whether a command is given a name from a loop over the environment.
func (m *Model) keyTaint(given ...value.Value) (t value.Taint) {
	for _, v := range given {
		t |= m.TaintOf(v, 2)
	}
	return t & (value.TaintListed | value.TaintOther)
}

// isUnseenFunction reports whether a command is a function from a file that was not seen to be sourced.
func (m *Model) isUnseenFunction(name string) bool {
	isProgram := m.Catalog.Worker(name) || m.Catalog.Agent(name) != nil || m.Catalog.Plain([]string{name})
	if _, wraps := launcher.Unwrap([]string{name}); !hole.Known(name) || isProgram || wraps || name == "tmux" {
		return false
	}
	// A library is evaluated alone too, without the functions of the scripts that source it.
	return lexicon.IsShellFunction(name) || !m.Process.Inline && len(m.Ask.ShellFunctions(name)) > 0
}
