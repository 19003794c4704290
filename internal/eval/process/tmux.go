package process

import (
	"cmp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/seen"
)

// pane is a pane that runs a shell, into which commands can be typed.
type pane struct {
	when, busy cond.Cond
	// used is the condition that some program was typed into it, which unknown text is then meant for.
	used            cond.Cond
	session, window string
	// madeBy is the handler of the subcommand that made it, if any. No other subcommand finds it.
	madeBy  *ir.Func
	launch  Launching
	process *interp.Process
	// typed is the line that has not been entered yet, and typedAt where its text is written, and typedBy the calls that sent it.
	typed   value.Value
	typedAt ir.Span
	typedBy seen.Stack
}

// paneLaunch is the tmux side of a launch.
type paneLaunch struct {
	*seen.Pane
	// launcherHas returns the condition that the launching code has a value for a key.
	launcherHas func(name string) cond.Cond
	pane        *pane
	server      *tmuxServer
}

func (m *Model) fromParameter(l *Launching, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return m.TaintOf(m.wordValue(l, word), 2)&value.TaintParam != 0 })
}

func (m *Model) runTmux(l Launching, argv []string, commands []launcher.TmuxCommand) {
	session := ""
	for _, command := range commands {
		// After new-session, the rest of a chain goes to that session.
		command.Target = cmp.Or(command.Target, session)
		session = cmp.Or(command.Session, session)
		l := l
		l.decides(command.Name)
		l.spelled = l.born
		if command.Name == "" && m.fromParameter(&l, argv[1:]...) {
			l.needs |= seen.InputArguments
		}
		m.runTmuxCommand(l, command)
	}
}

func (m *Model) runTmuxCommand(l Launching, command launcher.TmuxCommand) {
	switch {
	case command.StartsPane():
		m.startPane(l, command)
	case command.Name == "if-shell":
		m.runTmuxBranches(l, command)
	case command.RunsShell():
		m.runOnServer(l, command)
	case command.Name == "send-keys":
		m.sendKeys(l, command)
	case command.Name == "paste-buffer":
		m.pasteBuffer(l, command)
	case command.Name == "set-environment":
		m.setEnvironment(l, command)
	case command.Name == "start-server":
		m.noteClient(m.serverOf(&l, command), &l)
		m.Emit(l, &seen.Launch{Kind: seen.Server, Name: "tmux", Pane: noPane(command)})
	default:
		if change, ok := command.UpdateList(); ok {
			m.changeUpdateList(m.serverOf(&l, command), change)
		}
		if command.Name == "set-buffer" || command.Name == "load-buffer" {
			m.fillBuffer(&l, command)
		}
		doubtShellSetup(m, &l, command)
		m.emitTmuxCall(l, command)
	}
}

// emitTmuxCall logs a tmux command that starts nothing.
func (m *Model) emitTmuxCall(l Launching, command launcher.TmuxCommand) {
	launch := &seen.Launch{Kind: seen.Tool, Name: "tmux", Args: []string{command.Name}}
	if l.typed != nil {
		launch.Origin = l.typed.Origin
	}
	m.Emit(l, launch)
}

// noPane is the tmux side of a command that changes the server.
func noPane(command launcher.TmuxCommand) *seen.Pane {
	return &seen.Pane{Boundary: &seen.Boundary{Launcher: launcher.TmuxBoundary}, Command: command.Name}
}

// runOnServer runs shell text with the environment that a new pane would get, but in none.
func (m *Model) runOnServer(l Launching, command launcher.TmuxCommand) {
	m.enterPane(&l, command)
	l.Captured, l.Background = true, strings.Contains(command.Flags, "b")
	l.decides(command.Args[0])
	m.RunText(l, m.wordValue(&l, command.Args[0]), m.NewList())
}

func (m *Model) runTmuxBranches(l Launching, command launcher.TmuxCommand) {
	if command.RunsShell() {
		m.runOnServer(l, command)
	}
	taken := m.Maybe()
	for _, branch := range command.Branches() {
		m.inWorld(taken, func() { m.runTmux(l, command.Args, branch) })
		taken = taken.Not()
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

// enterPane changes a launch of the tmux client into one of what runs in a pane. It returns the pane's environment,
// before the command's own -e.
func (m *Model) enterPane(l *Launching, command launcher.TmuxCommand) *value.Record {
	server := m.serverOf(l, command)
	if command.Name == "new-session" {
		m.noteClient(server, l)
	}
	client, _ := l.env()
	env := m.globalEnv(server, client)
	// A pane that the code did not make was running before any setting that it made.
	if command.StartsPane() || command.RunsShell() {
		m.applySettings(env, server.settings, command)
	}
	if command.Name == "new-session" && !strings.Contains(command.Flags, "E") {
		for _, setting := range m.updatesFrom(client, server, command.Session) {
			m.applySetting(env, setting)
			server.settings = append(server.settings, setting)
		}
	}
	m.cross(l, launcher.TmuxBoundary, env)
	l.boundary.UnknownOptions = command.Unknown
	for name, key := range l.boundary.Client.Keys {
		if key.Chosen && key.State.Has(seen.Removed|seen.Emptied) {
			m.NoteAttempt(name, "it is taken from the tmux client's environment, which a running server does not look at")
		}
		if key.State.Has(seen.Set) && command.Name == "new-session" && m.Ask.InTmuxConfig(name) {
			// The file may list it under update-environment.
			m.DoubtKeys([]string{name})
		}
	}
	caller := m.Process
	l.pane = &paneLaunch{
		Pane:        &seen.Pane{Boundary: l.boundary, Command: command.Name, Window: m.usualText(command.Window), Late: map[string]ir.Span{}},
		launcherHas: func(name string) cond.Cond { return m.hasValue(caller, name) },
		server:      server,
	}
	if origin := l.origins[command.Name]; origin != nil {
		l.pane.WrittenAt = origin.At
	}
	l.given = m.inheritedEnv(true)
	m.setByTmux(env, l.given)
	l.Background, l.Captured, l.Stdin = false, false, nil
	return env
}

// usualText returns a word that is wholly known, or its default, or "".
func (m *Model) usualText(word string) string {
	for _, o := range value.OptionsOf(m.ValueOf(word)) {
		if t, ok := o.Value.(*value.Text); ok && hole.Known(t.String) {
			return t.String
		}
	}
	return ""
}

// setByTmux gives a pane the variables that tmux writes afresh. They count as given, so as no choice of the launching code.
func (m *Model) setByTmux(env, given *value.Record) {
	for _, name := range []string{"TMUX", "TMUX_PANE"} {
		if m.Tracks(name) {
			key, fresh := &value.Text{String: name, Listed: true}, &value.Unknown{}
			m.Put(env, key, cond.True, fresh)
			m.Put(given, key, cond.True, fresh)
		}
	}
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

func (m *Model) startPane(l Launching, command launcher.TmuxCommand) {
	env := m.enterPane(&l, command)
	server := l.pane.server
	l.decides(command.Env...)
	for _, word := range command.Env {
		assignment := m.wordValue(&l, word)
		m.Under(l.guardOf(word), func() { m.storeAssignment(env, assignment, false) })
		name, _, _ := value.CutAssignment(word)
		if l.pane.Given = append(l.pane.Given, name); command.Name == "new-session" {
			setting := tmuxSetting{when: m.And(m.Path, l.guardOf(word)), session: command.Session, name: m.ValueOf(name), assignment: assignment}
			server.settings = append(server.settings, setting)
		}
	}
	if command.Unknown {
		takeUnknownOptions(m, &l, env)
	}
	m.noteMisplaced(&l, command)
	l.pane.InOldSession = command.Name != "new-session" && !slices.ContainsFunc(m.panesFor(server, command.Target), func(o value.Option) bool {
		earlier := o.Value.(*pane).launch
		if strings.HasPrefix(command.Name, "respawn") {
			l.pane.Replaced = earlier.Stack
		}
		return earlier.Stack != nil && !earlier.pane.InOldSession
	})
	l.pane.InSharedSession = hole.Known(sessionOf(command.Target))
	made := &pane{when: m.Path, session: command.Session, window: command.Window, busy: cond.True, madeBy: m.Subcommand}
	if command.Name != "new-session" {
		made.session = command.Target
	}
	l.pane.pane = made
	made.launch = l
	// Nothing can be typed into a popup.
	if command.Name != "display-popup" {
		server.panes = append(server.panes, made)
	}
	switch {
	case len(command.Args) == 0 && command.Unknown:
		m.runProgram(l, []string{hole.Words}, false)
	case len(command.Args) == 0 && strings.HasPrefix(command.Name, "respawn"):
		m.Emit(l, &seen.Launch{Kind: seen.Shell, Name: "tmux"})
	case len(command.Args) == 0:
		m.openPane(l, false)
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
