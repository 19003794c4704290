// Package shell runs shell code: words, variables, functions, builtins, subshells and redirections.
package shell

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/process"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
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
	subjects   map[subject]value.Value
}

// Attach lets an evaluation run shell code.
func Attach(processes *process.Model) *Model {
	m := &Model{
		Model: processes, shellCalls: map[*ir.Func]*shellHistory{}, listings: map[*value.Unknown]*value.List{},
		subjects: map[subject]value.Value{},
	}
	m.Shell, m.Scripts = m, m
	return m
}

// state is that of a running shell. A subshell saves it by value, and undoes the changes to its variables.
type state struct {
	variables map[string]*shellVariable
	functions map[string]*ir.Func
	// exportedFunctions are those that a child shell gets.
	exportedFunctions []string
	// exportable lists the variables that may be in a child's environment.
	exportable []string
	undo       []shadowed
	// locals has what the running function's local variables hide, or nil outside a function.
	locals *[]shadowed

	zero, folder, pid value.Value
	args              *value.List
	// lastStatus is the success of the last command, which ran on statusPath.
	lastStatus, statusPath cond.Cond
	// output collects standard output where it is wanted.
	output *shellOutput
	input  value.Value
	// silenced means that standard output goes to /dev/null, or for good to a file.
	silenced bool

	exportsAll, background, inSubshell, replacing bool
	// partial means that code which was not seen may have set variables, and extended that it was sourced.
	partial, extended bool
	// extendedBy tells whether callers supply the names of what was exported unseen.
	extendedBy value.Taint
	// generated is the text being run, if that was made at run time.
	generated *generated
}

// StartShell makes the running process a shell, and enters its top level.
func (m *Model) StartShell(fn *ir.Func, args *value.List) {
	m.Push(fn, ir.Shell, nil).Final = true
	m.Process.Shell = &state{
		variables: map[string]*shellVariable{}, functions: map[string]*ir.Func{},
		zero: m.OwnPath(), folder: &value.Unknown{}, args: args, lastStatus: cond.True, statusPath: cond.True,
		pid: &value.Unknown{Taint: value.TaintEvidence | value.TaintFresh},
	}
	if parent := m.Process.Parent; parent != nil && parent.Shell != nil {
		m.shell().inheritFunctions(parent.Shell.(*state))
	}
}

func (s *state) inheritFunctions(from *state) {
	s.exportedFunctions = slices.Clip(from.exportedFunctions)
	for _, name := range s.exportedFunctions {
		if fn := from.functions[name]; fn != nil {
			s.functions[name] = fn
		}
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
	changes := s.undo[len(saved.undo):]
	if idle && m.Touches != touches {
		// Only the last value counts: a local, or an assignment in front of a command, passes through being unset.
		for _, change := range changes {
			if value.IsNull(s.variables[change.name].valueOrNil()) {
				m.NoteAttempt(change.name, "it is unset in a subshell, which changes nothing outside it")
			}
		}
	}
	for _, change := range slices.Backward(changes) {
		s.put(change.name, change.variable)
	}
	saved.exportable = s.exportable
	*s, f.Exits, f.Result = saved, exits, result
	return success
}

// shell returns the state of the running shell.
func (m *Model) shell() *state { return m.Process.Shell.(*state) }
