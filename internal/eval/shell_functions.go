package eval

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
)

// shellHistory is what earlier calls of a shell function did.
type shellHistory struct {
	calls int
	// notable means that it launched a worker or touched a key, and exits that it never returned.
	notable, exits bool
	// decides means that it changed a key, or listed one in an array. Skipping it would lose a scrub.
	decides bool
}

func (m *machine) historyOf(fn *ir.Func) *shellHistory {
	if m.shellCalls[fn] == nil {
		m.shellCalls[fn] = &shellHistory{}
	}
	return m.shellCalls[fn]
}

// worthCalling reports whether a function is to be run again. One that has done nothing of note will not now.
func (m *machine) worthCalling(fn *ir.Func, history *shellHistory, args *list) bool {
	const always, small, most = 2, 60, 400
	switch {
	case m.running(fn) || m.depth >= maxCallDepth || history.calls > most:
		return false
	case history.calls == 0, history.decides, history.notable && !m.frugal():
		return true
	case slices.ContainsFunc(args.items, func(it item) bool { return m.notable(it.v) && !m.prose(it.v) }):
		return true
	case m.frugal():
		return false
	}
	return history.calls < always || m.process.shell.output != nil && m.ask.Summary(fn).Size < small
}

// prose reports whether a value reads as a message for people.
func (m *machine) prose(v value) bool {
	t, ok := v.(*text)
	return ok && len(t.s) > 1 && 'A' <= t.s[0] && t.s[0] <= 'Z' && 'a' <= t.s[1] && t.s[1] <= 'z' && strings.Contains(t.s, " ")
}

func (m *machine) callShellFunction(fn *ir.Func, args *list, assigns []ir.ShellAssign) cond.Cond {
	history := m.historyOf(fn)
	if !m.worthCalling(fn, history, args) {
		if history.exits {
			m.exit(number{n: 1})
		}
		m.print(&unknown{})
		return m.maybe()
	}
	history.calls++
	m.outcome.Entered[fn] = m.outcome.Entered[fn] || !m.muted
	launches, touches, decisions := len(m.outcome.Launches), m.touches, m.decisions
	s := m.process.shell
	entry := m.control
	var success cond.Cond
	m.withAssignments(assigns, func() {
		outerArgs, outerLocals := s.args, s.locals
		s.args, s.locals = args, new([]shadowed)
		locals := s.locals
		// In bash, local takes over a variable that was assigned in front of the call.
		for _, assign := range assigns {
			*locals = append(*locals, shadowed{assign.Name, s.variables[assign.Name]})
		}
		success = m.runShellBody(fn, func() { m.restore(*locals) })
		s.args, s.locals = outerArgs, outerLocals
	})
	history.exits = m.path == cond.False && (history.exits || history.calls == 1)
	history.decides = history.decides || m.decisions != decisions && m.ask.Summary(fn).Size < largestScrub
	history.notable = history.notable || m.touches != touches || slices.ContainsFunc(m.outcome.Launches[launches:], func(l *seen.Launch) bool {
		return l.Kind != seen.Tool && (l.Kind != seen.Program || l.Pane != nil || len(m.Settings.Launchers) > 0)
	})
	if m.path == cond.False && m.frame != nil {
		m.aside(func() {
			m.control = entry
			m.noteAct(seen.Fail, "", cond.True)
		})
	}
	return success
}

// runShellBody runs a function or a sourced file in a frame of its own, and returns its success.
func (m *machine) runShellBody(fn *ir.Func, cleanUp func()) cond.Cond {
	before, jumps := m.control, m.jumps
	output := m.process.shell.output
	var printed value
	if output != nil {
		printed = output.text
	}
	f := m.push(fn, ir.Shell, nil)
	f.dispatched = fn.Name != "" && (fn.Name == "main" || slices.ContainsFunc(m.process.shell.args.items, func(it item) bool {
		return it.spread && m.taintOf(it.v, 0)&taintParam != 0
	}) && m.process.shell.args.items[0].spread)
	m.runAll(fn.Body)
	ended := m.path == cond.False && f.result == nil
	if m.path != cond.False {
		f.result = m.choose(m.since(f.entry), m.status(), f.result)
		if len(fn.Body) > 0 && isTest(fn.Body[len(fn.Body)-1]) {
			m.noteAct(seen.Answer, "", m.status())
		}
	}
	m.path, m.jumps = before.path, jumps
	if output != nil && same(printed, &text{}) && m.watching() {
		m.noteResult(m.mapText(m.expand(output.text, 0), strings.TrimSpace))
	}
	m.pop()
	cleanUp()
	if ended {
		m.path = cond.False
		return cond.False
	}
	return m.truth(f.result)
}

func isTest(stmt ir.Stmt) bool {
	switch n := stmt.(type) {
	case *ir.Test:
		return true
	case *ir.Not:
		return isTest(n.X)
	case *ir.Binary:
		return isTest(n.Y)
	case *ir.Do:
		return len(n.Body) > 0 && isTest(n.Body[len(n.Body)-1])
	case *ir.Command:
		return len(n.Words) > 0 && len(n.Words[0].Parts) == 1 && (n.Words[0].Parts[0].Text == "[" || n.Words[0].Parts[0].Text == "test")
	}
	return false
}

// source runs a file in the current shell.
func (m *machine) source(argv *list) cond.Cond {
	s := m.process.shell
	m.forEach(m.expand(orNull(m.nth(argv, 1)), 0), func(name value) {
		if written := m.readWritten(m.stringOf(name)); written != nil {
			m.evalText(written)
			return
		}
		file := m.sourced(m.stringOf(name))
		switch {
		case file == nil:
			s.partial, s.extended = true, true
		case !m.running(file.Main) && m.depth < maxCallDepth:
			history := m.historyOf(file.Main)
			// A library's functions and variables outlast it, so one run for each shell is nearly always enough.
			if s.sourced(file) && !history.notable {
				return
			}
			if !m.muted && m.process.via == nil {
				m.outcome.Sourced = append(m.outcome.Sourced, file.Path)
			}
			touches := m.touches
			m.runShellBody(file.Main, func() {})
			history.notable = m.touches != touches
		}
	})
	return cond.True
}

// sourced notes that the shell has run a file, and reports whether it had already.
func (s *shell) sourced(file *ir.File) bool {
	mark := "#" + file.Path
	if s.variables[mark] != nil {
		return true
	}
	s.set(mark, &shellVariable{v: null{}})
	return false
}

func (m *machine) sourced(name string) *ir.File {
	path := m.ask.Script(name, m.frame.fn.File)
	if inside, ok := strings.CutPrefix(cleanPath(name), index.Root+"/"); path == "" && ok && hole.Known(inside) {
		path = inside
	}
	if file := m.ask.File(path); path != "" && file != nil && file.Language == ir.Shell {
		return file
	}
	return nil
}
