package eval

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
)

// shell is the state of a running shell. A subshell saves it by value, and undoes the changes to its variables.
type shell struct {
	variables map[string]*shellVariable
	functions map[string]*ir.Func
	// exportable lists the variables that may be in a child's environment.
	exportable []string
	undo       []shadowed
	// locals has what the running function's local variables hide, or nil outside a function.
	locals *[]shadowed

	zero, folder value
	args         *list
	// lastStatus is the success of the last command, which ran on statusPath.
	lastStatus, statusPath cond.Cond
	// output collects standard output where it is wanted.
	output *shellOutput
	input  value

	exportsAll, background, inSubshell bool
	// partial means that code which was not seen may have set variables, and extended that it was sourced.
	partial, extended bool
	// generated is the text being run, if that was made at run time.
	generated *text
}

type shellOutput struct {
	text value
	made cond.Cond
}

func (m *machine) startShell(fn *ir.Func, args *list) {
	m.push(fn, ir.Shell, nil).final = true
	m.process.shell = &shell{
		variables: map[string]*shellVariable{}, functions: map[string]*ir.Func{},
		zero: m.ownPath(), folder: &unknown{}, args: args, lastStatus: cond.True, statusPath: cond.True,
	}
}

func (m *machine) unknownArguments() *list {
	return m.listOf([]item{{when: cond.True, v: &unknown{taint: taintParam}, spread: true}})
}

func (m *machine) runShellScript(path string, args *list) {
	if file := m.ask.File(path); file != nil {
		m.startShell(file.Main, args)
		m.runAll(file.Main.Body)
		m.pop()
	}
}

// runShellRoot runs a script, or a function that no script was seen to call after its file's top level.
func (m *machine) runShellRoot() {
	if m.ask.IsMain(m.root) {
		m.runShellScript(m.root.File, m.unknownArguments())
		return
	}
	m.aside(func() {
		m.muted = true
		m.runShellScript(m.root.File, m.unknownArguments())
	})
	m.process.shell.partial = true
	clear(m.shellCalls)
	m.callShellFunction(m.root, m.unknownArguments(), nil)
}

func (m *machine) status() cond.Cond {
	if s := m.process.shell; s.statusPath == m.path || m.Implies(m.path, s.statusPath) {
		return s.lastStatus
	}
	return m.maybe()
}

func (m *machine) setStatus(success cond.Cond) {
	if m.path != cond.False {
		m.process.shell.lastStatus, m.process.shell.statusPath = success, m.path
	}
}

func (m *machine) succeed() {
	if m.language() == ir.Shell {
		m.setStatus(cond.True)
	}
}

func (m *machine) evalShell(node ir.Node) value {
	if m.process.shell == nil {
		return &unknown{}
	}
	m.frame.at = node.At()
	switch n := node.(type) {
	case *ir.Command:
		return m.runCommand(n)
	case *ir.Declare:
		return m.runDeclare(n)
	case *ir.Words:
		return m.listOf(m.expandGlobs(m.fieldsOfAll(n.Words)))
	case *ir.Test:
		return m.runTest(n)
	case *ir.Subshell:
		return m.subshell(func() {
			m.process.shell.background = m.process.shell.background || n.Background
			m.runAll(n.Body)
		})
	case *ir.Pipe:
		return m.runPipe(n)
	case *ir.Redirect:
		return m.runRedirect(n)
	case *ir.ShellFunc:
		m.process.shell.functions[n.Func.Name] = n.Func
	}
	return cond.True
}

// subshell runs code in a copy of the shell, and returns its success.
func (m *machine) subshell(run func()) (success cond.Cond) {
	s, f := m.process.shell, m.frame
	saved, exits, result, touches, launches := *s, f.exits, f.result, m.touches, len(m.outcome.Launches)
	s.inSubshell, s.locals = true, nil
	f.exits = nil
	m.aside(func() {
		before := m.control
		run()
		if success = m.maybe(); m.path == before.path && m.alive == before.alive {
			success = m.status()
		}
	})
	// A subshell that starts a program itself has its reason to unset.
	idle := !slices.ContainsFunc(m.outcome.Launches[launches:], func(l *seen.Launch) bool { return l.Kind != seen.Tool })
	for _, change := range slices.Backward(s.undo[len(saved.undo):]) {
		if idle && m.touches != touches && isNull(s.variables[change.name].valueOrNil()) {
			m.noteAttempt(change.name, "it is unset in a subshell, which changes nothing outside it")
		}
		s.put(change.name, change.variable)
	}
	saved.exportable = s.exportable
	*s, f.exits, f.result = saved, exits, result
	return success
}

// capture runs code and returns what it prints.
func (m *machine) capture(run func()) value {
	s := m.process.shell
	before, output := s.output, &shellOutput{text: m.newText(""), made: m.path}
	s.output = output
	run()
	s.output = before
	return output.text
}

func (m *machine) print(text value) {
	if out := m.process.shell.output; out != nil {
		out.text = m.choose(m.since(out.made), m.concat(out.text, text), out.text)
	}
}

// substitute is $(…).
func (m *machine) substitute(body []ir.Stmt) value {
	at := m.frame.at
	var success cond.Cond
	printed := m.capture(func() { success = m.subshell(func() { m.runAll(body) }) })
	m.frame.at = at
	m.setStatus(success)
	if t, ok := printed.(*text); ok && hole.Tail(t.s) != "" {
		return m.like(t, strings.TrimRight(t.s, "\n"))
	}
	return m.mapText(m.expand(printed, 0), func(s string) string { return strings.TrimRight(s, "\n") })
}

func (m *machine) runPipe(n *ir.Pipe) (success cond.Cond) {
	if prefix := listedPrefix(n); prefix != "" {
		return m.printNames(prefix)
	}
	input := m.process.shell.input
	for i, stage := range n.Stages {
		run := func() {
			success = m.subshell(func() {
				m.process.shell.input = input
				m.run(stage)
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

func (m *machine) runRedirect(n *ir.Redirect) cond.Cond {
	s := m.process.shell
	before := s.input
	if n.Input != nil {
		s.input = m.joined(*n.Input)
	} else if n.InputFile != nil {
		s.input = m.readWritten(m.stringOf(m.joined(*n.InputFile)))
	}
	switch {
	case n.InputFile != nil && isEmptyCommand(n.Body):
		m.runCat("cat", "", m.newList())
	case n.Output == nil:
		m.run(n.Body)
	default:
		file := m.joined(*n.Output)
		if strings.HasPrefix(m.stringOf(file), "/dev/") {
			output := s.output
			s.output = nil
			m.run(n.Body)
			s.output = output
		} else {
			m.writeFile(file, m.capture(func() { m.run(n.Body) }), n.Append)
		}
	}
	s.input = before
	return m.status()
}

func isEmptyCommand(stmt ir.Stmt) bool {
	command, ok := stmt.(*ir.Command)
	return ok && len(command.Words)+len(command.Assigns) == 0
}

func (m *machine) runCommand(n *ir.Command) cond.Cond {
	if len(n.Words) == 0 {
		m.setStatus(cond.True)
		for i := range n.Assigns {
			m.assignShell(&n.Assigns[i], declaration{})
		}
		return m.status()
	}
	argv := m.listOf(m.fieldsOfAll(n.Words))
	m.frame.at = n.Span
	return m.truth(m.each(orNull(m.nth(argv, 0)), func(name value) value {
		if isNull(name) {
			return cond.True
		}
		return m.dispatchCommand(m.stringOf(name), argv, n)
	}))
}

func (m *machine) dispatchCommand(name string, argv *list, n *ir.Command) cond.Cond {
	s := m.process.shell
	if m.isVerifier(name) {
		return m.marked(taintEvidence)
	}
	if fn := s.functions[name]; fn != nil {
		m.noteCommand(name)
		return m.callShellFunction(fn, m.listOf(m.drop(argv.items, 1)), n.Assigns)
	}
	if success, ok := m.runBuiltin(name, argv, n); ok {
		return success
	}
	if !hole.Known(name) && hole.Head(name) != "" && m.callComputed(name, argv, n) {
		return m.maybe()
	}
	return m.runExternal(argv, n)
}

func (m *machine) noteCommand(name string) {
	if m.process.shell.output != nil {
		m.noteAct(seen.Query, name, cond.True)
	} else {
		m.noteAct(seen.Call, name, cond.True)
	}
}

// callComputed calls each function that a partly known name may mean, and reports whether there is one.
func (m *machine) callComputed(name string, argv *list, n *ir.Command) bool {
	var names []string
	for candidate := range m.process.shell.functions {
		if mayEqual(name, candidate) {
			names = append(names, candidate)
		}
	}
	slices.Sort(names)
	open := cond.True
	for _, candidate := range names {
		chosen := m.And(open, m.maybe())
		m.branch(chosen, func() { m.dispatchCommand(candidate, argv, n) }, func() {})
		open = m.And(open, chosen.Not())
	}
	return len(names) > 0
}

func (m *machine) runExternal(argv *list, n *ir.Command) cond.Cond {
	s := m.process.shell
	name := m.stringOf(m.nth(argv, 0))
	m.noteCommand(name)
	// A name with underscores and no path is a function from a file that was not seen.
	function := hole.Known(name) && (strings.Contains(name, "_") || strings.Contains(name, "::")) && !strings.ContainsAny(name, "/.") && !m.Catalog.Worker(name)
	if !m.muted && !function {
		m.withAssignments(n.Assigns, func() {
			m.frame.at = n.Span
			l := m.newLaunching(nil, envRules{})
			l.background, l.stdin = l.background || s.background, s.input
			l.open = m.process.inline && len(n.Words[0].Parts) > 0 && n.Words[0].Parts[0].Param == nil && hole.Tail(name) == ""
			m.start(l, argv)
		})
	}
	if s.output != nil {
		m.print(m.concat(&unknown{}, m.newText("\n")))
	}
	if name == "flock" {
		return m.marked(taintEvidence)
	}
	return m.atom(m.taintOf(argv, 2) & (taintListed | taintOther))
}
