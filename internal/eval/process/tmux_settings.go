package process

import (
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/seen"
)

// tmuxSetting is a set-environment, or an -e of new-session.
type tmuxSetting struct {
	when    cond.Cond
	global  bool
	session string
	name    value.Value
	// assignment is NAME=value, or nil for a removal. With forget, only the session's earlier settings are dropped.
	assignment value.Value
	forget     bool
}

// updatedName is an entry of the option update-environment: a name or a pattern.
type updatedName struct {
	when cond.Cond
	name string
}

// applySettings applies to a new pane's environment what set-environment and its session's start have set.
func (m *Model) applySettings(env *value.Record, settings []tmuxSetting, command launcher.TmuxCommand) {
	for _, setting := range settings {
		if setting.global {
			m.applySetting(env, setting)
		}
	}
	if command.Name == "new-session" {
		return
	}
	for i, setting := range settings {
		if setting.global || setting.forget || !mayBeSame(setting.session, command.Target) {
			continue
		}
		for _, later := range settings[i+1:] {
			if later.forget && value.Same(later.name, setting.name) && mayBeSame(later.session, setting.session) {
				setting.when = m.And(setting.when, later.when.Not())
			}
		}
		m.applySetting(env, setting)
	}
}

func (m *Model) applySetting(env *value.Record, setting tmuxSetting) {
	m.Under(setting.when, func() {
		if setting.assignment != nil {
			m.storeAssignment(env, setting.assignment, false)
		} else {
			m.Remove(env, setting.name)
		}
	})
}

func (m *Model) changeUpdateList(server *tmuxServer, change launcher.UpdateList) {
	if change.Replaces {
		for i, entry := range server.updated {
			server.updated[i].when = m.And(entry.when, m.Path.Not())
		}
	}
	for _, name := range change.Names {
		server.updated = append(server.updated, updatedName{m.Path, name})
	}
}

// updatesFrom returns what update-environment copies from the client that makes a session. A name that the client
// lacks is removed, and a pattern removes nothing.
func (m *Model) updatesFrom(client *value.Record, server *tmuxServer, session string) (settings []tmuxSetting) {
	for _, entry := range server.updated {
		when := m.And(entry.when, m.Path)
		if !value.IsGlob(entry.name) {
			settings = append(settings, tmuxSetting{when: when, session: session, name: m.ValueOf(entry.name)})
		}
		for _, e := range entriesMatching(client, entry.name) {
			name := m.NewText(e.Key.String)
			assignment := m.Concat(name, m.NewText("="), m.ReadKey(name, e.Value))
			settings = append(settings, tmuxSetting{when: m.And(when, e.When), session: session, name: name, assignment: assignment})
		}
	}
	return settings
}

func (m *Model) setEnvironment(l Launching, command launcher.TmuxCommand) {
	if len(command.Args) == 0 {
		return
	}
	server := m.serverOf(&l, command)
	flag := func(letters string) bool { return strings.ContainsAny(command.Flags, letters) }
	name := m.Expand(m.wordValue(&l, command.Args[0]), value.Deep)
	setting := tmuxSetting{when: m.Path, global: flag("g"), session: command.Target, name: name, forget: flag("u") && !flag("g")}
	if len(command.Args) > 1 && !flag("urh") {
		setting.assignment = m.Concat(name, m.NewText("="), m.wordValue(&l, command.Args[1]))
	}
	server.settings = append(server.settings, setting)
	l.decides(command.Args[0])
	if m.fromParameter(&l, command.Args[0]) {
		l.needs |= seen.InputKeys
	}
	for _, o := range m.Options(name) {
		if key := m.StringOf(o.Value); m.Tracks(key) {
			m.noteLate(server, key, setting, setting.assignment == nil || command.Args[1] == "")
			l.AsksCallers = l.AsksCallers || len(l.Stack) <= limit.EffectDepth
		}
	}
	launch := &seen.Launch{Kind: seen.Tool, Name: "tmux", Args: []string{command.Name}}
	if setting.global && setting.assignment != nil {
		launch.Kind, launch.Pane = seen.Server, noPane(command)
		env := m.NewRecord()
		m.storeAssignment(env, setting.assignment, false)
		l.env = func() (*value.Record, bool) { return env, true }
	}
	m.Emit(l, launch)
}

// noteLate tells the panes that are running already of a setting that comes too late for them.
func (m *Model) noteLate(server *tmuxServer, key string, setting tmuxSetting, removes bool) {
	m.Touch(key)
	stack := m.Stack()
	m.Outcome.Settings = append(m.Outcome.Settings, &seen.Write{Key: key, Stack: stack, Named: len(stack) - 1, Removes: removes})
	if setting.forget {
		m.NoteAttempt(key, "set-environment -u only drops the session's entry, so the server's value shows through")
	}
	for _, p := range server.panes {
		if (setting.global || mayBeSame(p.session, setting.session)) && m.And(p.when, m.Path) != cond.False {
			p.launch.pane.Late[key] = stack[0].At
		}
	}
}
