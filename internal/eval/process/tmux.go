package process

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/seen"
)

// tmuxServer is what the evaluated code did to a tmux server, which may have been running already.
type tmuxServer struct {
	settings []tmuxSetting
	// updated lists the names added to update-environment.
	updated []string
	panes   []*pane
}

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

// pane is a pane that runs a shell, into which commands can be typed.
type pane struct {
	when, busy      cond.Cond
	session, window string
	launch          Launching
	process         *interp.Process
	typed           string
}

// paneLaunch is the tmux side of a launch.
type paneLaunch struct {
	*seen.Pane
	// launcherHas returns the condition that the launching code has a value for a key.
	launcherHas func(name string) cond.Cond
	pane        *pane
}

func (m *Model) fromParameter(l *Launching, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return m.TaintOf(m.wordValue(l, word), 2)&value.TaintParam != 0 })
}

func (m *Model) runTmux(l Launching, argv []string, commands []launcher.TmuxCommand) {
	session := ""
	for _, command := range commands {
		if command.Target == "" {
			command.Target = session
		}
		l := l
		l.decides(command.Name)
		l.spelled = l.born
		switch {
		case command.StartsPane():
			m.startPane(l, command)
			if command.Session != "" {
				session = command.Session
			}
		case command.Name == "send-keys":
			m.sendKeys(l, command)
		case command.Name == "set-environment":
			m.setEnvironment(l, command)
		case command.Name == "start-server":
			m.Emit(l, &seen.Launch{Kind: seen.Server, Name: "tmux", Pane: &seen.Pane{Boundary: &seen.Boundary{}, Command: command.Name}})
		default:
			if len(command.Args) == 2 && command.Args[0] == "update-environment" {
				m.tmux.updated = append(m.tmux.updated, strings.Fields(command.Args[1])...)
			}
			if command.Name == "" && m.fromParameter(&l, argv[1:]...) {
				l.needs |= seen.InputArguments
			}
			m.Emit(l, &seen.Launch{Kind: seen.Tool, Name: "tmux", Args: []string{command.Name}})
		}
	}
}

func sessionOf(target string) string {
	session, _, _ := strings.Cut(strings.TrimPrefix(target, "="), ":")
	return session
}

// mayBeSame reports whether two targets may lie in one session.
func mayBeSame(a, b string) bool {
	a, b = sessionOf(a), sessionOf(b)
	return a == "" || b == "" || value.MayEqual(a, b)
}

// enterPane changes a launch of the tmux client into one of what runs in a pane.
func (m *Model) enterPane(l *Launching, command launcher.TmuxCommand) *value.Record {
	client, _ := l.env()
	described := m.describeEnv(client, &Launching{given: l.given})
	for name, key := range described.Keys {
		if key.Chosen && key.State.Has(seen.Removed|seen.Emptied) {
			m.NoteAttempt(name, "it is taken from the tmux client's environment, which a running server does not look at")
		}
	}
	l.boundary = &seen.Boundary{Launcher: &launcher.Boundary{Name: "tmux"}, Client: described, Outer: l.boundary}
	caller := m.Process
	l.pane = &paneLaunch{
		Pane:        &seen.Pane{Boundary: l.boundary, Command: command.Name, Late: map[string]ir.Span{}},
		launcherHas: func(name string) cond.Cond { return m.hasValue(caller, name) },
	}
	env := m.serverEnv(command, client)
	l.given = m.inheritedEnv(true)
	l.env = func() (*value.Record, bool) { return env, true }
	l.Background, l.Captured, l.Stdin = false, false, nil
	return env
}

// hasValue returns the condition that a process has a value for a key, without noting a test of it.
func (m *Model) hasValue(p *interp.Process, name string) (has cond.Cond) {
	m.Aside(func() {
		m.Muted = true
		if v := m.Scripts.VariableOf(p, name); v != nil {
			has = m.NonEmpty(v)
		} else if e := p.Env.Find(name); e != nil {
			has = m.And(e.When, m.NonEmpty(e.Value))
		}
	})
	return has
}

// serverEnv returns the environment that the server gives a new pane, before that command's own -e.
func (m *Model) serverEnv(command launcher.TmuxCommand, client *value.Record) *value.Record {
	env := m.inheritedEnv(true)
	env.Made = m.Path
	apply := func(setting tmuxSetting) {
		m.Under(setting.when, func() {
			if setting.assignment != nil {
				m.storeAssignment(env, setting.assignment, false)
			} else {
				m.Remove(env, setting.name)
			}
		})
	}
	for _, setting := range m.tmux.settings {
		if setting.global {
			apply(setting)
		}
	}
	if command.Name == "new-session" {
		if !strings.Contains(command.Flags, "E") {
			m.updateEnvironment(env, client)
		}
		return env
	}
	for i, setting := range m.tmux.settings {
		if setting.global || setting.forget || !mayBeSame(setting.session, command.Target) {
			continue
		}
		for _, later := range m.tmux.settings[i+1:] {
			if later.forget && value.Same(later.name, setting.name) && mayBeSame(later.session, setting.session) {
				setting.when = m.And(setting.when, later.when.Not())
			}
		}
		apply(setting)
	}
	return env
}

func (m *Model) updateEnvironment(env, client *value.Record) {
	for _, name := range m.tmux.updated {
		key := m.NewText(name)
		m.Remove(env, key)
		if e := client.Find(name); e != nil {
			m.Put(env, key, e.When, m.ReadKey(key, e.Value))
		}
	}
}

func (m *Model) startPane(l Launching, command launcher.TmuxCommand) {
	env := m.enterPane(&l, command)
	l.decides(command.Env...)
	for _, word := range command.Env {
		assignment := m.wordValue(&l, word)
		m.storeAssignment(env, assignment, false)
		name, _, _ := value.CutAssignment(word)
		if l.pane.Given = append(l.pane.Given, name); command.Name == "new-session" {
			m.tmux.settings = append(m.tmux.settings, tmuxSetting{when: m.Path, session: command.Session, name: m.ValueOf(name), assignment: assignment})
		}
	}
	if command.Unknown {
		m.Remove(env, m.restOf(&l))
	}
	m.noteMisplaced(&l, command)
	l.pane.InOldSession = command.Name != "new-session" && len(m.panesFor(command.Target)) == 0
	made := &pane{when: m.Path, session: command.Session, window: command.Window, busy: cond.True}
	if command.Name != "new-session" {
		made.session = command.Target
	}
	l.pane.pane = made
	made.launch = l
	m.tmux.panes = append(m.tmux.panes, made)
	switch {
	case len(command.Args) == 0 && command.Unknown:
		m.runProgram(l, []string{hole.Words}, false)
	case len(command.Args) == 0 && strings.HasPrefix(command.Name, "respawn"):
		m.Emit(l, &seen.Launch{Kind: seen.Shell, Name: "tmux"})
	case len(command.Args) == 0:
		m.openPane(l)
	case len(command.Args) == 1 && command.Args[0] != hole.Words:
		l.decides(command.Args[0])
		m.RunText(l, m.wordValue(&l, command.Args[0]), m.NewList())
	default:
		m.Start(l, m.wordList(&l, command.Args))
	}
}

// noteMisplaced notes the mentions of keys on a tmux command line that have no effect.
func (m *Model) noteMisplaced(l *Launching, command launcher.TmuxCommand) {
	for _, name := range m.Tracked() {
		if l.origins[name] != nil && !slices.Contains(command.Args, name) && m.attempts[name].Why == "" {
			m.NoteAttempt(name, "tmux ignores an -e with no =")
		}
		if i := slices.Index(command.Args, name+"="); i > 0 && command.Args[i-1] == "-e" {
			m.NoteAttempt(name, "an -e after the command belongs to the command, not to tmux")
		}
	}
}

func (m *Model) setEnvironment(l Launching, command launcher.TmuxCommand) {
	if len(command.Args) == 0 {
		return
	}
	flag := func(letters string) bool { return strings.ContainsAny(command.Flags, letters) }
	name := m.Expand(m.wordValue(&l, command.Args[0]), value.Deep)
	setting := tmuxSetting{when: m.Path, global: flag("g"), session: command.Target, name: name, forget: flag("u") && !flag("g")}
	if len(command.Args) > 1 && !flag("urh") {
		setting.assignment = m.Concat(name, m.NewText("="), m.wordValue(&l, command.Args[1]))
	}
	m.tmux.settings = append(m.tmux.settings, setting)
	l.decides(command.Args[0])
	if m.fromParameter(&l, command.Args[0]) {
		l.needs |= seen.InputKeys
	}
	for _, o := range m.Options(name) {
		if key := m.StringOf(o.Value); m.Tracks(key) {
			m.noteLate(key, setting, setting.assignment == nil || command.Args[1] == "")
			l.AsksCallers = l.AsksCallers || len(l.Stack) <= limit.EffectDepth
		}
	}
	launch := &seen.Launch{Kind: seen.Tool, Name: "tmux", Args: []string{command.Name}}
	if setting.global && setting.assignment != nil {
		launch.Kind, launch.Pane = seen.Server, &seen.Pane{Boundary: &seen.Boundary{}, Command: command.Name}
		env := m.NewRecord()
		m.storeAssignment(env, setting.assignment, false)
		l.env = func() (*value.Record, bool) { return env, true }
	}
	m.Emit(l, launch)
}

// noteLate tells the panes that are running already of a setting that comes too late for them.
func (m *Model) noteLate(key string, setting tmuxSetting, removes bool) {
	m.Touch(key)
	stack := m.Stack()
	m.Outcome.Settings = append(m.Outcome.Settings, &seen.Write{Key: key, Stack: stack, Named: len(stack) - 1, Removes: removes})
	if setting.forget {
		m.NoteAttempt(key, "set-environment -u only drops the session's entry, so the server's value shows through")
	}
	for _, p := range m.tmux.panes {
		if setting.global || mayBeSame(p.session, setting.session) {
			p.launch.pane.Late[key] = stack[0].At
		}
	}
}
