package shell

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

func (m *Model) callShellFunction(fn *ir.Func, args *value.List, assigns []ir.ShellAssign) cond.Cond {
	history := m.historyOf(fn)
	if !m.worthCalling(fn, history, args) {
		if history.exits {
			m.ExitProcess(value.Number{Int: 1})
		}
		if !history.silent && !lexicon.IsLogCall(fn.Name) {
			m.print(&value.Unknown{})
		}
		return m.Maybe()
	}
	history.calls++
	launches, touches, decisions := len(m.Outcome.Launches), m.Touches, m.decisions
	s := m.shell()
	entry, pieces := m.Save(), m.pieces
	var success cond.Cond
	m.withAssignments(assigns, func() {
		outerArgs, outerLocals := s.args, s.locals
		s.args, s.locals = args, new([]shadowed)
		locals := s.locals
		// In bash, local takes over a variable that was assigned in front of the call.
		for _, assign := range assigns {
			*locals = append(*locals, shadowed{assign.Name, s.variables[assign.Name]})
		}
		success = m.runShellBody(fn, func() { m.unhide(*locals) })
		s.args, s.locals = outerArgs, outerLocals
	})
	m.Outcome.Entered[fn] = m.Outcome.Entered[fn] || !m.Muted && m.Spent() <= limit.ShellScript && m.Possible(entry.Path, entry.Alive)
	history.silent = s.output != nil && m.pieces == pieces
	history.exits = m.Path == cond.False && (history.exits || history.calls == 1)
	history.decides = history.decides || m.decisions != decisions && m.Ask.Summary(fn).Size < limit.Scrub
	history.notable = history.notable || m.Touches != touches || slices.ContainsFunc(m.Outcome.Launches[launches:], func(l *seen.Launch) bool {
		return l.Kind != seen.Tool && (l.Kind != seen.Program || l.Pane != nil || len(m.Settings.Launchers) > 0)
	})
	if m.Path == cond.False && m.Frame != nil {
		m.Aside(func() {
			m.Resume(entry)
			m.NoteAct(seen.Fail, "", cond.True)
		})
	}
	return success
}

// runShellBody runs a function or a sourced file in a frame of its own, and returns its success.
func (m *Model) runShellBody(fn *ir.Func, cleanUp func()) cond.Cond {
	before, jumps := m.Save(), m.Jumps
	output := m.shell().output
	var printed value.Value
	if output != nil {
		printed = output.text
	}
	f := m.Push(fn, ir.Shell, nil)
	f.Dispatched = fn.Name != "" && (fn.Name == "main" || slices.ContainsFunc(m.shell().args.Items, func(it value.Item) bool {
		return it.Spread && m.TaintOf(it.Value, 0)&value.TaintParam != 0
	}) && m.shell().args.Items[0].Spread)
	m.RunAll(fn.Body)
	ended := m.Path == cond.False && f.Result == nil
	if m.Path != cond.False {
		f.Result = m.Choose(m.Since(f.Entry), m.Status(), f.Result)
		if len(fn.Body) > 0 && isTest(fn.Body[len(fn.Body)-1]) {
			m.NoteAct(seen.Answer, "", m.Status())
		}
	}
	m.Path, m.Jumps = before.Path, jumps
	if output != nil && value.Same(printed, &value.Text{}) && m.Watching() {
		m.NoteResult(m.MapText(m.Expand(output.text, value.Cached), strings.TrimSpace))
	}
	m.Pop()
	cleanUp()
	if ended {
		m.Path = cond.False
		return cond.False
	}
	return m.Truth(f.Result)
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
		return len(n.Words) > 0 && (n.Words[0].Literal() == "[" || n.Words[0].Literal() == "test")
	}
	return false
}

// source runs a file in the current shell.
func (m *Model) source(argv *value.List) cond.Cond {
	s := m.shell()
	m.ForEach(m.Expand(value.OrNull(m.Nth(argv, 1)), value.Cached), func(name value.Value) {
		// A bare name is that of a file in the working directory, which may be any.
		if written := cmp.Or(m.ReadWritten(m.StringOf(name)), m.ReadWritten("./"+m.StringOf(name))); written != nil {
			m.EvalText(written)
			return
		}
		file := m.sourced(m.StringOf(name))
		switch {
		case file == nil:
			m.sourceUnseen(name)
		case !m.Running(file.Main) && m.Depth < limit.CallDepth:
			history := m.historyOf(file.Main)
			// A library's functions and variables outlast it, so one run for each shell is nearly always enough.
			if s.sourced(file) && !history.notable {
				return
			}
			if !m.Muted && !m.Process.Launched {
				m.Outcome.Sourced = append(m.Outcome.Sourced, file.Path)
			}
			touches := m.Touches
			m.runShellBody(file.Main, func() {})
			history.notable = m.Touches != touches
		}
	})
	return cond.True
}

var loadsMore = regexp.MustCompile(`(?m)(^|[\s;&|])(source|\.|eval)[ \t]`)

// sourceUnseen stands for a file that is no script of the project. Users edit its settings files, so their values are
// not known, but one that does not name a key leaves it alone.
func (m *Model) sourceUnseen(name value.Value) {
	s, text := m.shell(), m.Ask.DataText(m.StringOf(name), m.Frame.Func.File)
	s.partial, s.extended = true, s.extended || text == "" || loadsMore.MatchString(text)
	m.unsettleDefaults(func(variable string) bool { return text == "" || strings.Contains(text, variable+"=") })
	m.DoubtKeys(lists.Filter(m.Tracked(), func(key string) bool { return strings.Contains(text, key) }))
	// The file may have been written from the keys.
	m.DoubtKeys(m.SpelledIn(name, value.Cached))
}

// unsettleDefaults lets unseen code set the variables that are empty or hold a switch. Those are there to be set,
// and what stands behind a test of them would look dead.
func (m *Model) unsettleDefaults(maySet func(variable string) bool) {
	var defaults []string
	for name, v := range m.shell().variables {
		if t, ok := v.v.(*value.Text); ok && (t.String == "" || lexicon.IsSwitchValue(t.String)) && !v.onPurpose && !lexicon.IsSourceGuard(name) && maySet(name) {
			defaults = append(defaults, name)
		}
	}
	for _, name := range slices.Sorted(slices.Values(defaults)) {
		m.change(name, func(v *shellVariable, when cond.Cond) {
			v.v = m.Choose(when, &value.Unknown{Names: []string{name}}, v.v)
		})
	}
}

// sourced notes that the shell has run a file, and reports whether it had already.
func (s *state) sourced(file *ir.File) bool {
	mark := "#" + file.Path
	if s.variables[mark] != nil {
		return true
	}
	s.set(mark, &shellVariable{v: value.Null{}})
	return false
}

func (m *Model) sourced(name string) *ir.File {
	path := m.Ask.Script(name, m.Frame.Func.File)
	if inside, ok := strings.CutPrefix(value.CleanPath(name), index.Root+"/"); path == "" && ok && hole.Known(inside) {
		path = inside
	}
	if file := m.Ask.File(path); path != "" && file != nil && file.Language == ir.Shell {
		return file
	}
	return nil
}
