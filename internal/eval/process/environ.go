package process

import (
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
)

// inheritedEnv returns an environment about which nothing is known: every tracked key may be in it, and one more
// entry stands for all the others.
func (m *Model) inheritedEnv(server bool) *value.Record {
	r := &value.Record{Made: cond.True, Entries: make([]*value.Entry, 0, len(m.Tracked())+1)}
	for _, name := range m.Tracked() {
		r.Insert(&value.Entry{Key: &value.Text{String: name, Listed: true}, When: cond.True, Value: m.Inherited(name, server)})
	}
	other := m.StringOf(m.OtherName)
	anyValue := &value.Unknown{Taint: value.TaintOther, Variable: &value.Variable{Name: other}}
	r.Insert(&value.Entry{Key: &value.Text{String: other, Listed: true}, When: cond.True, Value: anyValue})
	return r
}

// ReadKey notes that v, the value of an environment variable, was asked for by name.
func (m *Model) ReadKey(name *value.Text, v value.Value) value.Value {
	if !m.Identifies(name.String) {
		return v
	}
	m.Touch(name.String)
	stack := m.Stack()
	if len(stack) == 0 {
		return v
	}
	read := &seen.Read{Key: name.String, Stack: stack, Named: max(0, len(stack)-1-m.FramesSince(name.Born))}
	read.MayBeOwn = len(value.OptionsOf(v)) > 1 && (m.Marks(m.Path)|m.guardMarks(v))&cond.Blurred != 0
	return m.Each(v, func(option value.Value) value.Value {
		u, ok := option.(*value.Unknown)
		if !ok || u.Variable == nil || u.Variable.Name != name.String {
			return option
		}
		if !m.Muted {
			m.Outcome.Reads = append(m.Outcome.Reads, read)
			if launch := m.Process.Launch; launch != nil && (u.Read == nil || u.Variable.Server) {
				launch.Script.Reads = append(launch.Script.Reads, read)
				m.noteDecided(launch.Script)
			}
		}
		return &value.Unknown{Variable: u.Variable, Read: read, Facts: m.FactsOf(u), Taint: u.Taint, Names: []string{name.String}}
	})
}

// Getenv returns the value of one of the process's variables, or null.
func (m *Model) Getenv(name value.Value) value.Value {
	return m.Lookup(m.Process.Env, m.Resolve(name, value.Deep))
}

// ChangeProcessEnv prepares for a change to the process's environment, and reports whether it is to be made.
func (m *Model) ChangeProcessEnv(name *value.Text, removes bool) bool {
	if m.Muted && !m.Importing {
		return false
	}
	p := m.Process
	p.Epoch.Env, p.Epoch = m.CloneRecord(p.Env), &interp.Epoch{}
	if p.Given == p.Env {
		p.Given = m.CloneRecord(p.Env)
	}
	if m.Tracks(name.String) && !m.Muted {
		stack := m.Stack()
		m.Outcome.Writes = append(m.Outcome.Writes, &seen.Write{
			Key: name.String, Stack: stack, Named: max(0, len(stack)-1-m.FramesSince(name.Born)),
			Removes: removes, Always: m.Marks(m.Path)&^(value.TaintKey|value.TaintListed) == 0 && m.Unconditional(),
			Concurrent: m.Concurrent || runsBesideOthers(stack[min(len(m.Process.LaunchedAt), len(stack)):]),
		})
	}
	if removes && m.Tracks(name.String) {
		const why = "it is removed from this process's environment, but the child gets a copy made before that"
		m.attempts[name.String] = attempt{Attempt: seen.Attempt{At: m.SourceSpan(), Why: why}, processWide: true}
	}
	return true
}

// Unconditional reports whether nothing but tests of keys leads here.
func (m *Model) Unconditional() bool { return m.GivenMarked(m.Path, value.TaintKey, true) == cond.True }

// attempt is something that looks like a scrub. processWide means that it is a removal from the process's own environment.
type attempt struct {
	seen.Attempt
	processWide bool
}

// NoteAttempt notes something that looks like a scrub. The reason is shown only if the key leaks all the same.
func (m *Model) NoteAttempt(name, why string) {
	if m.Tracks(name) {
		m.attempts[name] = attempt{Attempt: seen.Attempt{At: m.SourceSpan(), Why: why}}
	}
}

// futileAttempt returns what looks like a scrub of a key that a launch inherits. A removal that some paths skip is none.
func (m *Model) futileAttempt(name string, l *Launching) seen.Attempt {
	tried := m.attempts[name]
	if tried.processWide && l.own != nil {
		if kept := l.own.Find(name); kept != nil && m.Possible(m.Here(), kept.When) {
			return seen.Attempt{}
		}
	}
	return tried.Attempt
}

// NoteRemoval notes that code takes a key out of some environment.
func (m *Model) NoteRemoval(name *value.Text) {
	if !name.Listed {
		m.Touch(name.String)
		m.namedHit[name.String] = name.At
	}
	if m.Identifies(name.String) && !m.Muted {
		for f := m.Frame; f != nil; f = f.Caller {
			m.sceneOf(f).Removed[name.String] = true
		}
	}
}

// EnvironList returns an environment as NAME=value strings.
func (m *Model) EnvironList(env *value.Record) *value.List {
	return m.EntryList(env, func(key, v value.Value) value.Value { return m.Concat(key, m.NewText("="), v) })
}

// storeAssignment sets the entry that a NAME=value string describes. With keepFirst an earlier one wins.
func (m *Model) storeAssignment(env *value.Record, assignment value.Value, keepFirst bool) {
	m.ForEach(m.assignments(assignment, 0), func(option value.Value) {
		t, ok := option.(*value.Text)
		if !ok {
			m.Spread(env, m.Derive(option))
			return
		}
		name, rest, found := value.CutAssignment(t.String)
		if !found {
			if m.NoteAttempt(name, "a bare name with no = changes nothing"); !hole.Known(name) {
				m.Spread(env, m.Derive(t))
			}
			return
		}
		m.ForEach(m.Expand(m.Like(t, name), value.Global), func(key value.Value) {
			when := m.Since(env.Made)
			name := m.KeyOf(key)
			if !hole.Known(name.String) && !name.Listed {
				m.DoubtKeys(m.SpelledIn(name, value.Cached))
			}
			if earlier := env.Find(name.String); keepFirst && earlier != nil {
				m.NoteAttempt(name.String, "this call passes duplicates on, and the child reads the first")
				when = m.And(when, earlier.When.Not())
			}
			if !name.Listed {
				m.Touch(name.String)
			}
			m.Put(env, name, when, m.Like(&value.Text{At: t.At, Born: t.Born}, rest))
		})
	})
}

// assignments works a string out until the name before its = shows, if it has one.
func (m *Model) assignments(v value.Value, depth int) value.Value {
	return m.Each(m.Resolve(v, value.Deep), func(option value.Value) value.Value {
		if t, ok := option.(*value.Text); ok && depth == 0 {
			if _, _, found := value.CutAssignment(t.String); !found {
				return m.assignments(m.Expand(t, value.Deep), depth+1)
			}
		}
		return option
	})
}

// NoteNamed notes that code spells out the name of a key that it looks for.
func (m *Model) NoteNamed(name string, at ir.Span) { m.namedHit[name] = at }

// CopySites returns where the entries of a record were copied from the process's environment.
func (m *Model) CopySites(source *value.Record) []ir.Span {
	if source == m.ProcessEnv() {
		return []ir.Span{m.Location()}
	}
	return source.CopiedAt
}

// Touch notes that the running code reads or sets a key.
func (m *Model) Touch(name string) {
	if m.Tracks(name) {
		m.Touches++
		for f := m.Frame; f != nil; f = f.Caller {
			f.Touched[name] = true
		}
	}
}

// NoteMatch notes that a listed key matched a pattern, and whether that names it in full.
func (m *Model) NoteMatch(subject *value.Text, pattern string, at ir.Span) {
	if !value.IsListedKey(subject) {
		return
	}
	name, _, _ := strings.Cut(subject.String, "=")
	if strings.Contains(strings.ToUpper(pattern), strings.ToUpper(name)) {
		m.namedHit[strings.ToUpper(name)] = at
		return
	}
	if at.File == "" || !m.Frame.Func.Contains(at) {
		at = m.Frame.At
	}
	m.patternHit[strings.ToUpper(name)] = at
}
