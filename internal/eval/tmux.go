package eval

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/known/lexicon"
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
	name    value
	// assignment is NAME=value, or nil for a removal. With forget, only the session's earlier settings are dropped.
	assignment value
	forget     bool
}

// pane is a pane that runs a shell, into which commands can be typed.
type pane struct {
	when, busy      cond.Cond
	session, window string
	launch          launching
	process         *process
	typed           string
}

// paneLaunch is the tmux side of a launch.
type paneLaunch struct {
	*seen.Pane
	// launcherHas returns the condition that the launching code has a value for a key.
	launcherHas func(name string) cond.Cond
	pane        *pane
}

// paneCommands are the tmux commands that give tmux away, whatever runs them.
var paneCommands = []string{"new-session", "new-window", "split-window", "respawn-pane", "respawn-window", "send-keys", "set-environment", "start-server"}

func startsPane(word string) bool { return slices.Contains(paneCommands, word) }

func namesTmux(variable string) bool {
	parts := lexicon.Split(variable)
	return slices.Contains(parts, "tmux") && !lexicon.Any(variable, "args", "cmd", "command", "argv")
}

func namesShell(variable string) bool { return lexicon.Any(variable, "shell", "bash", "sh") }

// running notes that a pane's shell has started a program, to which whatever is typed next goes.
func (p *paneLaunch) running(m *machine, launch *seen.Launch) {
	if p.pane != nil && launch.Kind != seen.Tool && launch.Kind != seen.Shell && !launch.Background && (launch.Kind != seen.Program || !hole.Known(launch.Name)) {
		p.pane.busy = m.Or(p.pane.busy, m.path)
	}
}

func (m *machine) fromParameter(l *launching, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return m.taintOf(m.wordValue(l, word), 2)&taintParam != 0 })
}

func (m *machine) runTmux(l launching, argv []string, commands []launcher.TmuxCommand) {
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
			m.emit(l, &seen.Launch{Kind: seen.Server, Name: "tmux", Pane: &seen.Pane{Command: command.Name}})
		default:
			if len(command.Args) == 2 && command.Args[0] == "update-environment" {
				m.tmux.updated = append(m.tmux.updated, strings.Fields(command.Args[1])...)
			}
			if command.Name == "" && m.fromParameter(&l, argv[1:]...) {
				l.needs |= seen.InputArguments
			}
			m.emit(l, &seen.Launch{Kind: seen.Tool, Name: "tmux", Args: []string{command.Name}})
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
	return a == "" || b == "" || mayEqual(a, b)
}

// enterPane changes a launch of the tmux client into one of what runs in a pane.
func (m *machine) enterPane(l *launching, command launcher.TmuxCommand) *record {
	client, _ := l.env()
	described := m.describeEnv(client, &launching{given: l.given})
	for name, key := range described.Keys {
		if key.Chosen && key.State.Has(seen.Removed|seen.Emptied) {
			m.noteAttempt(name, "it is taken from the tmux client's environment, which a running server does not look at")
		}
	}
	launcher := m.process
	l.pane = &paneLaunch{
		Pane:        &seen.Pane{Command: command.Name, Client: described, Late: map[string]ir.Span{}},
		launcherHas: func(name string) cond.Cond { return m.hasValue(launcher, name) },
	}
	env := m.serverEnv(command, client)
	l.given = m.inheritedEnv(true)
	l.env = func() (*record, bool) { return env, true }
	l.background, l.stdin = false, nil
	return env
}

// hasValue returns the condition that a process has a value for a key, without noting a test of it.
func (m *machine) hasValue(p *process, name string) (has cond.Cond) {
	m.aside(func() {
		m.muted = true
		if p.shell != nil && p.shell.variables[name] != nil {
			has = m.nonEmpty(p.shell.variables[name].v)
		} else if e := p.env.find(name); e != nil {
			has = m.And(e.when, m.nonEmpty(e.v))
		}
	})
	return has
}

// serverEnv returns the environment that the server gives a new pane, before that command's own -e.
func (m *machine) serverEnv(command launcher.TmuxCommand, client *record) *record {
	env := m.inheritedEnv(true)
	env.made = m.path
	apply := func(setting tmuxSetting) {
		m.under(setting.when, func() {
			if setting.assignment != nil {
				m.storeAssignment(env, setting.assignment, false)
			} else {
				m.remove(env, setting.name)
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
			if later.forget && same(later.name, setting.name) && mayBeSame(later.session, setting.session) {
				setting.when = m.And(setting.when, later.when.Not())
			}
		}
		apply(setting)
	}
	return env
}

func (m *machine) updateEnvironment(env, client *record) {
	for _, name := range m.tmux.updated {
		key := m.newText(name)
		m.remove(env, key)
		if e := client.find(name); e != nil {
			m.put(env, key, e.when, m.readKey(key, e.v))
		}
	}
}

func (m *machine) startPane(l launching, command launcher.TmuxCommand) {
	env := m.enterPane(&l, command)
	l.decides(command.Env...)
	for _, word := range command.Env {
		assignment := m.wordValue(&l, word)
		m.storeAssignment(env, assignment, false)
		name, _, _ := cutAssignment(word)
		if l.pane.Given = append(l.pane.Given, name); command.Name == "new-session" {
			m.tmux.settings = append(m.tmux.settings, tmuxSetting{when: m.path, session: command.Session, name: m.valueOf(name), assignment: assignment})
		}
	}
	if command.Unknown {
		m.remove(env, m.restOf(&l))
	}
	m.noteMisplaced(&l, command)
	l.pane.InOldSession = command.Name != "new-session" && len(m.panesFor(command.Target)) == 0
	made := &pane{when: m.path, session: command.Session, window: command.Window, busy: cond.True}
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
		m.emit(l, &seen.Launch{Kind: seen.Shell, Name: "tmux"})
	case len(command.Args) == 0:
		m.openPane(l)
	case len(command.Args) == 1 && command.Args[0] != hole.Words:
		l.decides(command.Args[0])
		m.runText(l, m.wordValue(&l, command.Args[0]), m.newList())
	default:
		m.start(l, m.wordList(&l, command.Args))
	}
}

// noteMisplaced notes the mentions of keys on a tmux command line that have no effect.
func (m *machine) noteMisplaced(l *launching, command launcher.TmuxCommand) {
	for _, name := range m.tracked {
		if l.origins[name] != nil && !slices.Contains(command.Args, name) && m.attempts[name].Why == "" {
			m.noteAttempt(name, "tmux ignores an -e with no =")
		}
		if i := slices.Index(command.Args, name+"="); i > 0 && command.Args[i-1] == "-e" {
			m.noteAttempt(name, "an -e after the command belongs to the command, not to tmux")
		}
	}
}

// openPane leaves a pane at its shell's prompt.
func (m *machine) openPane(l launching) {
	p := l.pane.pane
	if p == nil {
		return
	}
	p.busy, p.launch, p.process = m.And(p.busy, m.path.Not()), l, nil
	l.asksCallers = l.asksCallers || len(l.stack) <= maxEffectDepth
	m.emit(l, &seen.Launch{Kind: seen.Shell, Name: "tmux"})
}

// maxEffectDepth is how many calls away a change to the tmux server is still looked for by those who launch.
const maxEffectDepth = 3

func (m *machine) setEnvironment(l launching, command launcher.TmuxCommand) {
	if len(command.Args) == 0 {
		return
	}
	flag := func(letters string) bool { return strings.ContainsAny(command.Flags, letters) }
	name := m.expand(m.wordValue(&l, command.Args[0]), follow)
	setting := tmuxSetting{when: m.path, global: flag("g"), session: command.Target, name: name, forget: flag("u") && !flag("g")}
	if len(command.Args) > 1 && !flag("urh") {
		setting.assignment = m.concat(name, m.newText("="), m.wordValue(&l, command.Args[1]))
	}
	m.tmux.settings = append(m.tmux.settings, setting)
	l.decides(command.Args[0])
	if m.fromParameter(&l, command.Args[0]) {
		l.needs |= seen.InputKeys
	}
	for _, o := range m.options(name) {
		if key := m.stringOf(o.v); m.tracks(key) {
			m.noteLate(key, setting, setting.assignment == nil || command.Args[1] == "")
			l.asksCallers = l.asksCallers || len(l.stack) <= maxEffectDepth
		}
	}
	launch := &seen.Launch{Kind: seen.Tool, Name: "tmux", Args: []string{command.Name}}
	if setting.global && setting.assignment != nil {
		launch.Kind, launch.Pane = seen.Server, &seen.Pane{Command: command.Name}
		env := m.newRecord()
		m.storeAssignment(env, setting.assignment, false)
		l.env = func() (*record, bool) { return env, true }
	}
	m.emit(l, launch)
}

// noteLate tells the panes that are running already of a setting that comes too late for them.
func (m *machine) noteLate(key string, setting tmuxSetting, removes bool) {
	m.touch(key)
	stack := m.stack()
	m.outcome.Settings = append(m.outcome.Settings, &seen.Write{Key: key, Stack: stack, Named: len(stack) - 1, Removes: removes})
	if setting.forget {
		m.noteAttempt(key, "set-environment -u only drops the session's entry, so the server's value shows through")
	}
	for _, p := range m.tmux.panes {
		if setting.global || mayBeSame(p.session, setting.session) {
			p.launch.pane.Late[key] = stack[0].At
		}
	}
}

func (m *machine) sendKeys(l launching, command launcher.TmuxCommand) {
	l.decides(command.Args...)
	typed := command.Typed()
	if command.Unknown {
		typed = m.stringOf(m.restOf(&l))
	}
	typed = strings.ReplaceAll(typed, hole.Words, m.stringOf(m.restOf(&l)))
	panes := m.panesFor(command.Target)
	if len(panes) == 0 {
		unseen := &pane{when: cond.True, session: command.Target, launch: l}
		// The pane was running before any setting that the code in sight made.
		settings := m.tmux.settings
		m.tmux.settings = nil
		m.enterPane(&unseen.launch, command)
		m.tmux.settings = settings
		unseen.launch.pane.pane, unseen.launch.stack = unseen, nil
		m.tmux.panes = append(m.tmux.panes, unseen)
		panes = []option{{cond.True, unseen}}
	}
	before := len(*l.started)
	for _, o := range panes {
		p := o.v.(*pane)
		l.asksCallers = l.asksCallers || p.launch.stack == nil && m.fromParameter(&l, command.Target) && m.notable(m.valueOf(typed))
		line, entered := strings.CutSuffix(p.typed+typed, "\n")
		if p.typed = ""; !entered {
			p.typed = line
		} else if strings.TrimSpace(line) != "" {
			m.inWorld(m.And(o.when, p.busy.Not()), func() { m.typeInto(p, l, line) })
		}
	}
	if len(*l.started) == before {
		if m.fromParameter(&l, command.Args...) {
			l.needs |= seen.InputProgram
		}
		l.asksCallers = l.asksCallers || len(l.stack) <= maxEffectDepth && (m.notable(m.valueOf(typed)) || typed == "\n")
		m.emit(l, &seen.Launch{Kind: seen.Tool, Name: "tmux", Args: []string{command.Name}})
	}
}

// panesFor returns the panes that a target may mean, each with the condition under which it does.
func (m *machine) panesFor(target string) (found []option) {
	named := func(p *pane) bool {
		_, window, _ := strings.Cut(target, ":")
		window, _, _ = strings.Cut(window, ".")
		return p.window != "" && (p.window == window || p.window == target) || window == "" && p.session != "" && sessionOf(p.session) == sessionOf(target)
	}
	exact := slices.ContainsFunc(m.tmux.panes, named)
	open := m.here()
	for _, p := range slices.Backward(m.tmux.panes) {
		if exact && !named(p) || !exact && (!mayBeSame(p.session, target) || p.busy == cond.True && p.process == nil && len(m.tmux.panes) > 1) {
			continue
		}
		if when := m.And(open, p.when); when != cond.False {
			found = append(found, option{when, p})
			open = m.And(open, p.when.Not())
		}
	}
	return found
}

// typeInto runs a line in a pane's shell, which remembers what was typed before.
func (m *machine) typeInto(p *pane, sender launching, line string) {
	l := p.launch
	side := *l.pane.Pane
	side.Command, side.Created = "send-keys", p.launch.stack
	l.pane = &paneLaunch{Pane: &side, launcherHas: l.pane.launcherHas, pane: p}
	l.stack, l.frame, l.origins, l.born, l.started = sender.stack, sender.frame, sender.origins, sender.born, sender.started
	l.spelled = sender.spelled
	l.needs, l.asksCallers = l.needs|sender.needs, sender.asksCallers
	m.inChild(&l, true, func() {
		m.startShell(&ir.Func{Span: l.stack.Last().At}, m.newList())
		if p.process != nil {
			m.process.shell = p.process.shell
		}
		p.process = m.process
		m.evalText(m.wordValue(&l, line))
		m.pop()
	})
}
