package shell

import (
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
)

type shellOutput struct {
	text value.Value
	made cond.Cond
	// printed is the condition that there is any output, and last that of the latest piece.
	printed, last cond.Cond
	// in is the function that collects it, and outer what that function prints to itself.
	in    *interp.Frame
	outer *shellOutput
}

// isNested reports whether the output is collected by a function whose own output is collected.
func (o *shellOutput) isNested() bool {
	return o != nil && o.outer != nil && (o.outer.in != o.in || o.outer.isNested())
}

// capture runs code and returns what it prints.
func (m *Model) capture(run func()) value.Value {
	s := m.shell()
	before, output := s.output, &shellOutput{text: m.NewText(""), made: m.Path, in: m.Frame, outer: s.output}
	s.output = output
	run()
	s.output = before
	return output.text
}

func (m *Model) print(text value.Value) {
	switch out := m.shell().output; {
	case out == nil:
	case out.printed != cond.False && m.PlainlyRelevant(text, 0):
		m.Carefully(func() { m.printTo(out, text) })
	default:
		m.printTo(out, text)
	}
}

func (m *Model) printTo(out *shellOutput, text value.Value) {
	m.pieces++
	when := m.Since(out.made)
	// Where conditions are blurred, what is not seen to follow other output is likelier another arm of a case.
	follows := m.Possible(when, out.printed) && ((m.Marks(when)|m.Marks(out.printed))&cond.Blurred == 0 || m.Implies(when, out.last))
	if follows {
		text = m.Concat(out.text, text)
	}
	out.text, out.printed, out.last = m.Choose(when, m.Concat(text), out.text), m.Or(out.printed, when), when
}

// substitute is $(…).
func (m *Model) substitute(body []ir.Stmt) value.Value {
	at := m.Frame.At
	var success cond.Cond
	printed := m.capture(func() { success = m.subshell(func() { m.RunAll(body) }) })
	m.Frame.At = at
	m.SetStatus(success)
	if t, ok := printed.(*value.Text); ok && hole.Tail(t.String) != "" {
		return m.Like(t, strings.TrimRight(t.String, "\n"))
	}
	return m.MapText(m.Expand(printed, value.Cached), func(s string) string { return strings.TrimRight(s, "\n") })
}

func (m *Model) runPipe(n *ir.Pipe) (success cond.Cond) {
	input := m.shell().input
	for i, stage := range n.Stages {
		run := func() {
			success = m.subshell(func() {
				m.shell().input = input
				m.Run(stage)
			})
		}
		if i == len(n.Stages)-1 {
			run()
		} else {
			input = m.capture(run)
		}
	}
	return success
}

func (m *Model) runRedirect(n *ir.Redirect) cond.Cond {
	s := m.shell()
	before := s.input
	switch {
	case n.Input != nil:
		s.input = m.joined(*n.Input)
	case n.InputFile == nil:
	case len(n.InputFile.Parts) == 1 && n.InputFile.Parts[0].IsFile:
		s.input = m.capture(func() { m.subshell(func() { m.RunAll(n.InputFile.Parts[0].Output) }) })
	default:
		s.input = m.ReadWritten(m.StringOf(m.joined(*n.InputFile)))
	}
	switch {
	case n.InputFile != nil && isEmptyCommand(n.Body):
		m.runCat("cat", "", m.NewList())
	case n.Output == nil:
		m.Run(n.Body)
	case isBareExec(n.Body):
		s.silenced = m.StringOf(m.joined(*n.Output)) != "/dev/tty"
	default:
		file := m.joined(*n.Output)
		if strings.HasPrefix(m.StringOf(file), "/dev/") {
			output, silenced := s.output, s.silenced
			s.output, s.silenced = nil, m.StringOf(file) == "/dev/null"
			m.Run(n.Body)
			s.output, s.silenced = output, silenced
		} else {
			m.WriteFile(file, m.capture(func() { m.Run(n.Body) }), n.Append)
		}
	}
	s.input = before
	return m.Status()
}

// isBareExec reports whether a command is there only to keep its redirections for the rest of the shell.
func isBareExec(stmt ir.Stmt) bool {
	command, ok := stmt.(*ir.Command)
	return ok && len(command.Words) == 1 && command.Words[0].Text() == "exec"
}

func isEmptyCommand(stmt ir.Stmt) bool {
	command, ok := stmt.(*ir.Command)
	return ok && len(command.Words)+len(command.Assigns) == 0
}
