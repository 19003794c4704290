package process

import (
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// session is one of screen or zellij that the evaluated code opened or changed.
type session struct {
	launcher.Session
	env *value.Record
}

// cross makes a launch one of what runs behind a boundary, with the environment that it finds there.
func (m *Model) cross(l *Launching, through *launcher.Boundary, env *value.Record) {
	client, passed := l.env()
	described := m.describeEnv(client, &Launching{given: l.given, passed: passed})
	l.boundary = &seen.Boundary{Launcher: through, Client: described, Outer: l.boundary}
	l.env = func() (*value.Record, bool) { return env, true }
}

// crossStep crosses a wrapper's boundary, with the variables that its options forward by name.
func (m *Model) crossStep(l *Launching, step launcher.Step) {
	client, _ := l.env()
	env := m.NewRecord()
	if list := client.Find(step.Crosses.List); list != nil && step.Crosses.List != "" {
		m.keepListed(&step, list.Value)
	}
	if step.Composed {
		step.Keep = slices.Concat(step.Keep, lists.Filter(m.Tracked(), m.Ask.InComposeFile))
	}
	step.Unknown = step.Unknown || slices.ContainsFunc(step.Keep, func(name string) bool { return !hole.Known(name) })
	if step.Crosses.Holds {
		env = m.CloneRecord(m.sessionEnv(step.Session))
	} else if step.Unknown {
		m.Spread(env, m.Derive(m.restOf(l)))
	}
	m.cross(l, step.Crosses, env)
	l.boundary.UnknownOptions, l.boundary.NewContainer = step.Unknown, step.NewContainer
	for _, name := range m.Tracked() {
		if strings.Contains(step.Shell, "$"+name) || strings.Contains(step.Shell, "${"+name) {
			l.boundary.Expands = append(l.boundary.Expands, name)
		}
		// Code that forwards a key only if it has a value leaves nothing behind on the other path.
		if key := l.boundary.Client.Keys[name]; key.State == seen.Set && !m.mayBeFilled(client.Find(name).Value) {
			key.State = seen.Emptied
			l.boundary.Client.Put(name, key)
		}
	}
	m.forward(l, env, client, step.Keep)
}

// keepListed has a step forward the variables that a boundary's List names on any path.
func (m *Model) keepListed(step *launcher.Step, list value.Value) {
	for _, option := range m.Options(m.Resolve(list, value.Deep)) {
		for item := range strings.SplitSeq(m.StringOf(option.Value), ":") {
			if name, _, _ := strings.Cut(item, "/"); hole.Known(name) {
				step.Keep = lists.Union(step.Keep, name)
			} else {
				step.Unknown = true
			}
		}
	}
}

func (m *Model) mayBeFilled(v value.Value) (may bool) {
	m.Aside(func() {
		m.Muted = true
		may = m.Possible(m.Here(), m.NonEmpty(v))
	})
	return may
}

// forward copies the variables that these names or patterns stand for.
func (m *Model) forward(l *Launching, to, from *value.Record, names []string) {
	l.decides(names...)
	for _, name := range names {
		for _, e := range entriesMatching(from, name) {
			key := m.KeyOf(m.wordValue(l, e.Key.String))
			m.Put(to, key, e.When, m.ReadKey(key, e.Value))
		}
	}
}

func entriesMatching(env *value.Record, pattern string) []*value.Entry {
	return lists.Filter(env.Entries, func(e *value.Entry) bool {
		matches, _ := path.Match(pattern, e.Key.String)
		return matches && hole.Known(e.Key.String)
	})
}

// sessionEnv returns the environment of a running session. In one that someone else opened, every key is in doubt.
func (m *Model) sessionEnv(wanted *launcher.Session) *value.Record {
	for _, s := range slices.Backward(m.sessions) {
		if wanted != nil && s.Multiplexer == wanted.Multiplexer && s.Name == wanted.Name {
			return s.env
		}
	}
	env := m.inheritedEnv(false)
	m.Remove(env, &value.Unknown{})
	if wanted != nil {
		m.sessions = append(m.sessions, &session{*wanted, env})
	}
	return env
}

// changeSession opens a session with the wrapper's environment, or changes what its later windows get.
func (m *Model) changeSession(l *Launching, step launcher.Step) {
	if !step.Session.Opens {
		m.assign(l, m.sessionEnv(step.Session), step)
	} else if step.Session.Name != "" {
		client, _ := l.env()
		m.sessions = append(m.sessions, &session{*step.Session, m.CloneRecord(client)})
	}
}
