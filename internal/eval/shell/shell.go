// Package shell runs shell code: words, variables, functions, builtins, subshells and redirections.
package shell

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/process"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
)

// Model runs shell code.
type Model struct {
	*process.Model
	// decisions counts the commands that may decide a key, and pieces those that print.
	decisions, pieces int
	shellCalls        map[*ir.Func]*shellHistory
	// listings has the lines that each listing stands for.
	listings map[*value.Unknown]*value.List
	// evaluating holds the texts that are being run, so that one which runs itself ends.
	evaluating []string
}

// Attach lets an evaluation run shell code.
func Attach(processes *process.Model) *Model {
	m := &Model{Model: processes, shellCalls: map[*ir.Func]*shellHistory{}, listings: map[*value.Unknown]*value.List{}}
	m.Shell, m.Scripts = m, m
	return m
}

// state is that of a running shell. A subshell saves it by value, and undoes the changes to its variables.
type state struct {
	variables map[string]*shellVariable
	functions map[string]*ir.Func
	// exportable lists the variables that may be in a child's environment.
	exportable []string
	undo       []shadowed
	// locals has what the running function's local variables hide, or nil outside a function.
	locals *[]shadowed

	zero, folder value.Value
	args         *value.List
	// lastStatus is the success of the last command, which ran on statusPath.
	lastStatus, statusPath cond.Cond
	// output collects standard output where it is wanted.
	output *shellOutput
	input  value.Value
	// silenced means that standard output goes to /dev/null.
	silenced bool

	exportsAll, background, inSubshell bool
	// partial means that code which was not seen may have set variables, and extended that it was sourced.
	partial, extended bool
	// generated is the text being run, if that was made at run time.
	generated *generated
}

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

// StartShell makes the running process a shell, and enters its top level.
func (m *Model) StartShell(fn *ir.Func, args *value.List) {
	m.Push(fn, ir.Shell, nil).Final = true
	m.Process.Shell = &state{
		variables: map[string]*shellVariable{}, functions: map[string]*ir.Func{},
		zero: m.OwnPath(), folder: &value.Unknown{}, args: args, lastStatus: cond.True, statusPath: cond.True,
	}
}

func (m *Model) unknownArguments() *value.List {
	return m.ListOf([]value.Item{{When: cond.True, Value: &value.Unknown{Taint: value.TaintParam}, Spread: true}})
}

// RunScriptFile runs a script of the project in the running process.
func (m *Model) RunScriptFile(path string, args *value.List) {
	if file := m.Ask.File(path); file != nil {
		m.StartShell(file.Main, args)
		m.RunAll(file.Main.Body)
		m.Pop()
	}
}

// RunRoot runs a script, or a function that no script was seen to call after its file's top level.
func (m *Model) RunRoot() {
	if m.Ask.IsMain(m.Root) {
		m.RunScriptFile(m.Root.File, m.unknownArguments())
		return
	}
	m.Aside(func() {
		m.Muted = true
		m.RunScriptFile(m.Root.File, m.unknownArguments())
	})
	m.shell().partial = true
	clear(m.shellCalls)
	m.callShellFunction(m.Root, m.unknownArguments(), nil)
}

// Status returns the condition that the last command succeeded.
func (m *Model) Status() cond.Cond {
	if s := m.shell(); s.statusPath == m.Path || m.Implies(m.Path, s.statusPath) {
		return s.lastStatus
	}
	return m.Maybe()
}

// SetStatus notes the success of a command.
func (m *Model) SetStatus(success cond.Cond) {
	if m.Path != cond.False {
		m.shell().lastStatus, m.shell().statusPath = success, m.Path
	}
}

// Succeed gives a branch that runs no command its status.
func (m *Model) Succeed() {
	if m.Language() == ir.Shell {
		m.SetStatus(cond.True)
	}
}

// EvalShell runs a node that only shell code has.
func (m *Model) EvalShell(node ir.Node) value.Value {
	if m.Process.Shell == nil {
		return &value.Unknown{}
	}
	m.Frame.At = node.At()
	switch n := node.(type) {
	case *ir.Command:
		return m.runCommand(n)
	case *ir.Declare:
		return m.runDeclare(n)
	case *ir.Words:
		return m.ListOf(m.expandGlobs(m.fieldsOfAll(n.Words)))
	case *ir.Test:
		return m.runTest(n)
	case *ir.Subshell:
		return m.subshell(func() {
			m.shell().background = m.shell().background || n.Background
			m.RunAll(n.Body)
		})
	case *ir.Pipe:
		return m.runPipe(n)
	case *ir.Redirect:
		return m.runRedirect(n)
	case *ir.ShellFunc:
		m.shell().functions[n.Func.Name] = n.Func
	}
	return cond.True
}

// subshell runs code in a copy of the shell, and returns its success.
func (m *Model) subshell(run func()) (success cond.Cond) {
	s, f := m.shell(), m.Frame
	saved, exits, result, touches, launches := *s, f.Exits, f.Result, m.Touches, len(m.Outcome.Launches)
	s.inSubshell, s.locals = true, nil
	f.Exits = nil
	m.Aside(func() {
		before := m.Save()
		run()
		if success = m.Maybe(); m.Path == before.Path && m.Alive == before.Alive {
			success = m.Status()
		}
	})
	// A subshell that starts a program itself has its reason to unset.
	idle := !slices.ContainsFunc(m.Outcome.Launches[launches:], func(l *seen.Launch) bool { return l.Kind != seen.Tool })
	for _, change := range slices.Backward(s.undo[len(saved.undo):]) {
		if idle && m.Touches != touches && value.IsNull(s.variables[change.name].valueOrNil()) {
			m.NoteAttempt(change.name, "it is unset in a subshell, which changes nothing outside it")
		}
		s.put(change.name, change.variable)
	}
	saved.exportable = s.exportable
	*s, f.Exits, f.Result = saved, exits, result
	return success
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

func isEmptyCommand(stmt ir.Stmt) bool {
	command, ok := stmt.(*ir.Command)
	return ok && len(command.Words)+len(command.Assigns) == 0
}

// shell returns the state of the running shell.
func (m *Model) shell() *state { return m.Process.Shell.(*state) }

// EvalText runs shell text in the current shell, in each of its forms.
func (m *Model) EvalText(script value.Value) {
	if slices.Contains(m.evaluating, m.StringOf(script)) || len(m.evaluating) >= limit.Wrappers {
		return
	}
	m.evaluating = append(m.evaluating, m.StringOf(script))
	defer func() { m.evaluating = m.evaluating[:len(m.evaluating)-1] }()
	at := m.SourceSpan()
	jumps := m.Jumps
	var ends []cond.Cond
	for _, w := range m.TextWorlds(script) {
		ends = append(ends, m.Under(w.When, func() {
			m.Step(limit.StepsPerParse + len(w.Words[0])/8)
			stmts, err := m.Ask.LowerShell(w.Words[0], at)
			if err != nil {
				m.unparsed(w.Words[0])
				return
			}
			s := m.shell()
			before := s.generated
			s.generated = &generated{m.OriginOf(script), w.Parts}
			m.RunAll(stmts)
			s.generated = before
		}))
	}
	m.Join(jumps, ends...)
}

// unparsed logs shell text that could not be read as a launch about which nothing is known.
func (m *Model) unparsed(text string) {
	if !m.Muted && m.Process.Inline {
		l := m.NewLaunching(&value.Unknown{}, process.EnvRules{})
		m.Emit(l, &seen.Launch{Name: hole.Any, Args: []string{text}})
	}
}
