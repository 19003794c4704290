package eval

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

// process is a running program.
type process struct {
	env *record
	// given is the environment that it was started with.
	given *record
	// epoch lets the calls that were put off see the environment as it was.
	epoch *epoch
	// unmirrored holds changes made with putenv and unsetenv, which Python's os.environ does not show.
	unmirrored []func(*record)
	modules    map[string]*module
	shell      *shell

	// via is the launch that started it. An inline process is shell text, or a script that the launching code wrote.
	via    *launching
	inline bool
	// launch is the launch of the script that it is, or stands inside.
	launch *seen.Launch
}

// epoch is the time between two changes to a process's environment. Once over, it has a copy of that.
type epoch struct{ env *record }

// variable is an environment variable as the outermost process inherits it, or as the tmux server has it.
type variable struct {
	name   string
	server bool
}

func newProcess(env *record) *process {
	return &process{env: env, given: env, epoch: &epoch{}, modules: map[string]*module{}}
}

// inheritedEnv returns an environment about which nothing is known: every tracked key may be in it, and one more
// entry stands for all the others.
func (m *machine) inheritedEnv(server bool) *record {
	r := &record{made: cond.True, entries: make([]*entry, 0, len(m.tracked)+1)}
	for _, name := range m.tracked {
		r.insert(&entry{key: &text{s: name, listed: true}, when: cond.True, v: m.inherited(name, server)})
	}
	other := m.stringOf(m.otherName)
	r.insert(&entry{key: &text{s: other, listed: true}, when: cond.True, v: &unknown{taint: taintOther, variable: &variable{name: other}}})
	return r
}

func (m *machine) inherited(name string, server bool) *unknown {
	v := variable{name, server}
	if m.variables[v] == nil {
		u := &unknown{variable: &v, names: []string{name}}
		if m.identifies(name) {
			u.taint = taintKey
		}
		m.variables[v] = u
	}
	return m.variables[v]
}

// identifies reports whether a name is or may be a key that tells who a process is.
func (m *machine) identifies(name string) bool { return m.tracks(name) && m.roles[name] != keys.Keep }

func isInherited(v value) bool {
	return slices.ContainsFunc(optionsOf(v), func(o option) bool {
		u, ok := o.v.(*unknown)
		return ok && u.variable != nil
	})
}

// readKey notes that v, the value of an environment variable, was asked for by name.
func (m *machine) readKey(name *text, v value) value {
	if !m.identifies(name.s) {
		return v
	}
	m.touch(name.s)
	stack := m.stack()
	if len(stack) == 0 {
		return v
	}
	read := &seen.Read{Key: name.s, Stack: stack, Named: max(0, len(stack)-1-m.framesSince(name.born))}
	return m.each(v, func(option value) value {
		u, ok := option.(*unknown)
		if !ok || u.variable == nil || u.variable.name != name.s {
			return option
		}
		if !m.muted {
			m.outcome.Reads = append(m.outcome.Reads, read)
			if launch := m.process.launch; launch != nil && u.read == nil {
				launch.Script.Reads = append(launch.Script.Reads, read)
				m.noteDecided(launch.Script)
			}
		}
		return &unknown{variable: u.variable, read: read, facts: m.factsOf(u), taint: u.taint, names: []string{name.s}}
	})
}

// getenv returns the value of one of the process's variables, or null.
func (m *machine) getenv(name value) value { return m.lookup(m.process.env, m.resolve(name, follow)) }

// changeProcessEnv prepares for a change to the process's environment, and reports whether it is to be made.
func (m *machine) changeProcessEnv(name *text, removes bool) bool {
	if m.muted && !m.importing {
		return false
	}
	p := m.process
	p.epoch.env, p.epoch = m.clone(p.env), &epoch{}
	if p.given == p.env {
		p.given = m.clone(p.env)
	}
	if m.tracks(name.s) && !m.muted {
		stack := m.stack()
		m.outcome.Writes = append(m.outcome.Writes, &seen.Write{
			Key: name.s, Stack: stack, Named: max(0, len(stack)-1-m.framesSince(name.born)),
			Removes: removes, Always: m.Marks(m.path)&^(taintKey|taintListed) == 0 && m.unconditional(), Concurrent: m.concurrent,
		})
	}
	if removes {
		m.noteAttempt(name.s, "it is removed from this process's environment, but the child gets a copy made before that")
	}
	return true
}

// unconditional reports whether nothing but tests of keys leads here.
func (m *machine) unconditional() bool { return m.GivenMarked(m.path, taintKey, true) == cond.True }

// noteAttempt notes something that looks like a scrub. The reason is shown only if the key leaks all the same.
func (m *machine) noteAttempt(name, why string) {
	if m.tracks(name) {
		m.attempts[name] = seen.Attempt{At: m.sourceSpan(), Why: why}
	}
}

// sourceSpan returns where evaluation stands in the project's source.
func (m *machine) sourceSpan() ir.Span {
	if m.process.inline {
		return m.process.via.stack.Last().At
	}
	return m.frame.at
}

// noteRemoval notes that code takes a key out of some environment.
func (m *machine) noteRemoval(name *text) {
	if !name.listed {
		m.touch(name.s)
		m.namedHit[name.s] = name.at
	}
	if m.identifies(name.s) && !m.muted {
		for f := m.frame; f != nil; f = f.caller {
			m.sceneOf(f).Removed[name.s] = true
		}
	}
}

// copySites returns where the entries of a record were copied from the process's environment.
func (m *machine) copySites(source *record) []ir.Span {
	if source == m.process.env {
		return []ir.Span{m.frame.at}
	}
	return source.copiedAt
}

// environList returns an environment as NAME=value strings.
func (m *machine) environList(env *record) *list {
	return m.entryList(env, func(key, v value) value { return m.concat(key, m.newText("="), v) })
}

// storeAssignment sets the entry that a NAME=value string describes. With keepFirst an earlier one wins.
func (m *machine) storeAssignment(env *record, assignment value, keepFirst bool) {
	m.forEach(m.assignments(assignment, 0), func(option value) {
		t, ok := option.(*text)
		if !ok {
			m.spread(env, m.derive(option))
			return
		}
		name, rest, found := cutAssignment(t.s)
		if !found {
			if m.noteAttempt(name, "a bare name with no = changes nothing"); !hole.Known(name) {
				m.spread(env, m.derive(t))
			}
			return
		}
		m.forEach(m.expand(m.like(t, name), search), func(key value) {
			when := m.since(env.made)
			name := m.keyOf(key)
			if earlier := env.find(name.s); keepFirst && earlier != nil {
				m.noteAttempt(name.s, "this call passes duplicates on, and the child reads the first")
				when = m.And(when, earlier.when.Not())
			}
			if !name.listed {
				m.touch(name.s)
			}
			m.put(env, name, when, m.like(&text{at: t.at, born: t.born}, rest))
		})
	})
}

// assignments works a string out until the name before its = shows, if it has one.
func (m *machine) assignments(v value, depth int) value {
	return m.each(m.resolve(v, follow), func(option value) value {
		if t, ok := option.(*text); ok && depth == 0 {
			if _, _, found := cutAssignment(t.s); !found {
				return m.assignments(m.expand(t, follow), depth+1)
			}
		}
		return option
	})
}
