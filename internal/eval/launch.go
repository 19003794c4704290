package eval

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/seen"
)

// launching is a process about to start. Each wrapper passes on a changed copy.
type launching struct {
	stack seen.Stack
	frame *frame
	// env makes the environment, which most launches never need. given is what the launching process started with.
	env    func() (*record, bool)
	given  *record
	passed bool
	rules  envRules
	stdin  value
	pane   *paneLaunch

	// origins has the strings that the words came from, and rest the unknowns behind hole.Words.
	origins map[string]*text
	rest    []value
	// born is the clock when the earliest word that names the program or a key was made.
	born int32
	// spelled is the same for tmux's subcommand.
	spelled int32

	needs       seen.Input
	asksCallers bool
	background  bool
	// open means that an unknown program here is a command string from outside.
	open bool
	// uncertain means that the program is one of several.
	uncertain bool
	// named means that one of them is known, so that flags need not tell what the others are.
	named bool
	// wrappers and processes count how deep the launch is.
	wrappers, processes int
	started             *[]*seen.Launch
}

// newLaunching returns a launch at the current call, which passes this value as the environment.
func (m *machine) newLaunching(env value, rules envRules) launching {
	l := launching{
		stack: m.stack(), frame: m.frame, given: m.process.given, rules: rules, born: m.clock, spelled: m.clock,
		origins: map[string]*text{}, started: new([]*seen.Launch),
	}
	if via := m.process.via; via != nil {
		if l.processes = via.processes + 1; m.process.inline {
			l = *via
			l.processes, l.stdin, l.rest = via.processes+1, nil, nil
		}
	}
	var made *record
	var passed bool
	path := m.path
	l.env = func() (*record, bool) {
		if made == nil {
			m.aside(func() {
				m.path = path
				made, passed = m.childEnv(env, rules)
			})
		}
		return made, passed
	}
	return l
}

// ownEnv gives the launch an environment that a wrapper may change.
func (m *machine) ownEnv(l *launching) *record {
	shared, passed := l.env()
	own := m.clone(shared)
	l.env = func() (*record, bool) { return own, passed }
	return own
}

// decides notes that a word names the program or a key.
func (l *launching) decides(words ...string) {
	for _, word := range words {
		for _, form := range []string{word, "-e" + word} {
			if origin := l.origins[form]; origin != nil {
				l.born = min(l.born, origin.born)
			}
		}
	}
}

// depthAt returns the index in the stack of the innermost call that was running when the clock showed this time.
func (l *launching) depthAt(clock int32) int {
	depth := len(l.stack) - 1
	for f := l.frame; f.caller != nil && f.clock > clock && !f.dispatched && depth > 0; f = f.caller {
		depth--
	}
	return depth
}

const maxWrappers = 16

// start launches a command line in each of its forms.
func (m *machine) start(l launching, argv *list) {
	if l.wrappers++; m.muted || l.wrappers > maxWrappers || len(argv.items) == 0 {
		return
	}
	if name, ok := m.nth(argv, 0).(*text); ok && m.Catalog.Plain([]string{name.s}) {
		m.emit(l, &seen.Launch{Kind: seen.Tool, Name: name.s})
		return
	}
	m.tryLaunch(l, func() {
		worlds := m.commandWorlds(&l, argv)
		l.uncertain = l.uncertain || slices.ContainsFunc(worlds, func(w world) bool { return w.program() != worlds[0].program() })
		l.named = slices.ContainsFunc(worlds, func(w world) bool { return catalog.BaseName(w.program()) != "" })
		for _, w := range withoutStrays(&l, worlds) {
			m.inWorld(w.when, func() { m.execute(l, w.words) })
		}
	})
}

// withoutStrays drops the programs that a field holds in other objects, where the launching code has a default
// for it: that tells which program the field is for here.
func withoutStrays(l *launching, worlds []world) []world {
	isDefault := func(w world) bool {
		origin := l.origins[w.program()]
		return origin != nil && catalog.BaseName(origin.s) != "" && slices.ContainsFunc(l.stack, func(f seen.Frame) bool {
			return f.Func.Contains(origin.at) && f.Func.Name != ""
		})
	}
	if !slices.ContainsFunc(worlds, isDefault) {
		return worlds
	}
	return slices.DeleteFunc(worlds, func(w world) bool {
		origin := l.origins[w.program()]
		return origin != nil && origin.surveyed && !isDefault(w)
	})
}

// tryLaunch works a launch out. If that is too much work, it logs one about which nothing is known.
func (m *machine) tryLaunch(l launching, run func()) {
	if l.wrappers > 1 || m.process.inline {
		run()
		return
	}
	started, logged, spent := len(*l.started), len(m.outcome.Launches), m.spent()
	share := m.share(launchShare)
	if logged == 0 {
		// However long the way to it, a function's first launch gets a full share.
		share = min(launchShare, (m.limit-spent)/2)
	}
	if !m.bounded(share, run) && len(*l.started) == started {
		l.env = func() (*record, bool) { return m.merged(m.process.env, &unknown{taint: taintAbandoned}), true }
		m.emit(l, &seen.Launch{Name: hole.Any, Abandoned: true})
	}
	for _, launch := range m.outcome.Launches[logged:] {
		launch.Costly = m.spent()-spent > costlyLaunch
	}
}

// inWorld runs code where c holds. Whatever ends there ends in another process.
func (m *machine) inWorld(c cond.Cond, run func()) {
	m.aside(func() { m.under(c, run) })
}

func (m *machine) execute(l launching, argv []string) {
	if len(argv) == 0 || argv[0] == "" {
		return
	}
	// To the shell's parser, an assignment to an unknown name looks like a program.
	if name, _, assigns := cutAssignment(argv[0]); assigns && m.process.inline && !strings.Contains(name, "/") {
		argv = slices.Concat([]string{"env"}, argv)
	}
	variables := m.variablesOf(&l, argv[0])
	if slices.ContainsFunc(variables, namesTmux) && argv[0] != hole.Words {
		argv = slices.Concat([]string{"tmux"}, argv[1:])
	}
	if commands, ok := launcher.ParseTmux(argv); ok {
		m.runTmux(l, argv, commands)
		return
	}
	if slices.ContainsFunc(variables, namesShell) && len(argv) > 2 && strings.HasPrefix(argv[1], "-") {
		argv = slices.Concat([]string{"sh"}, argv[1:])
	}
	if step, ok := launcher.Unwrap(argv); ok && !m.Catalog.Worker(argv[0]) {
		m.runWrapper(l, argv, step)
		return
	}
	m.runProgram(l, argv, false)
}

// variablesOf returns the names that an unknown program has gone by, the latest first.
func (m *machine) variablesOf(l *launching, program string) (names []string) {
	if catalog.BaseName(program) != "" {
		return nil
	}
	collect := func(v value) {
		if u, ok := v.(*unknown); ok {
			names = slices.Clone(u.names)
		}
	}
	if program == hole.Words && len(l.rest) > 0 {
		collect(l.rest[0])
	} else if hole.Tail(program) == "" {
		m.eachHole(program, collect)
	}
	slices.Reverse(names)
	return names
}

func (m *machine) runWrapper(l launching, argv []string, step launcher.Step) {
	l.background = l.background || step.Background
	if step.Clear || step.Unknown || len(step.Unset)+len(step.Set) > 0 {
		m.applyStep(&l, step)
	}
	switch {
	case len(step.Argv) > 0:
		m.start(l, m.wordList(&l, step.Argv))
	case step.Shell != "":
		l.decides(step.Shell)
		m.runText(l, m.wordValue(&l, step.Shell), m.wordList(&l, step.Args))
	case step.Script != "":
		m.forEach(m.programValue(m.wordValue(&l, step.Script)), func(script value) {
			m.runProgram(l, slices.Concat([]string{m.word(&l, script, false)}, step.Args), true)
		})
	case step.Module != "":
		m.runPythonModule(l, step)
	case step.ReadsInput && l.stdin != nil:
		m.runText(l, l.stdin, m.newList())
	case step.ReadsInput && l.pane != nil:
		m.openPane(l)
	case step.ReadsInput:
		m.emit(l, &seen.Launch{Kind: seen.Open, Name: argv[0]})
	case slices.Contains(argv, hole.Words):
		m.runProgram(l, []string{hole.Words}, false)
	default:
		m.emit(l, &seen.Launch{Kind: seen.Tool, Name: argv[0]})
	}
}

func (m *machine) applyStep(l *launching, step launcher.Step) {
	env := m.ownEnv(l)
	l.decides(step.Unset...)
	l.decides(step.Set...)
	if step.Clear {
		kept := slices.DeleteFunc(env.entries, func(e *entry) bool { return !slices.Contains(step.Keep, e.key.s) })
		*env = record{made: env.made, entries: kept}
	}
	if step.Unknown {
		m.remove(env, m.restOf(l))
	}
	for _, name := range step.Unset {
		m.remove(env, m.wordValue(l, name))
	}
	for _, assignment := range step.Set {
		m.storeAssignment(env, m.wordValue(l, assignment), false)
	}
}

// runProgram launches something that is no wrapper. With interpreted, it is a file given to an interpreter.
func (m *machine) runProgram(l launching, argv []string, interpreted bool) {
	name, args := argv[0], argv[1:]
	l.decides(name)
	launch := &seen.Launch{Name: name, Args: args}
	if origin := l.origins[name]; origin != nil {
		launch.NamedAt, l.uncertain = origin.at, l.uncertain || origin.surveyed
	}
	program := m.taintOf(m.wordValue(&l, name), 2)
	switch launch.Pack = m.Catalog.Agent(name); {
	case launch.Pack != nil:
		launch.Kind = seen.Agent
	case m.Catalog.Plain(argv), len(args) == 1 && slices.Contains([]string{"--version", "--help", "version", "-V"}, args[0]):
		launch.Kind = seen.Tool
	case program&taintSelf != 0:
		launch.Kind = seen.Self
	case m.runWritten(l, argv):
		return
	default:
		if m.Catalog.Worker(name) {
			launch.Kind = seen.Worker
		}
		if script := m.scriptOf(&l, name, interpreted); script != "" {
			m.runScript(l, launch, script)
			return
		}
		if catalog.BaseName(name) == "" {
			m.guessProgram(&l, launch)
			launch.Computed = program&taintComputed != 0
			if program&taintParam != 0 {
				l.needs |= seen.InputProgram
			}
		}
	}
	if launch.Kind == seen.Agent {
		if !launch.Pack.StartsSession(args) || (l.uncertain || launch.Guessed) && launch.Pack.Lacks(args) {
			launch.Kind = seen.Tool
		}
		l.asksCallers = l.asksCallers || len(args) > 0 && !hole.Known(args[0]) && m.taintOf(m.wordValue(&l, args[0]), 2)&taintParam != 0
	}
	m.emit(l, launch)
}

// guessProgram goes by the names of the variables that hold an unknown program, and by its flags.
func (m *machine) guessProgram(l *launching, launch *seen.Launch) {
	variables := m.variablesOf(l, launch.Name)
	if len(variables) > 0 {
		launch.Variable = variables[0]
	}
	if l.open && l.pane == nil {
		launch.Kind = seen.Open
	}
	// An unknown prefix before a known program may be anything, a scrub too.
	if tail := hole.Tail(launch.Name); m.Catalog.Agent(tail) != nil || slices.ContainsFunc(launch.Args[:min(3, len(launch.Args))], func(arg string) bool {
		return m.Catalog.Agent(arg) != nil && !strings.HasPrefix(launch.Args[0], "-") && (l.open || l.frame.language == ir.Shell)
	}) {
		m.remove(m.ownEnv(l), &unknown{})
		return
	}
	for _, variable := range variables {
		kind := seen.Agent
		switch launch.Pack = m.Catalog.AgentByName(variable); {
		case launch.Pack != nil:
		case m.Catalog.WorkerByName(variable):
			kind = seen.Worker
		case m.Catalog.ToolByName(variable):
			kind = seen.Tool
		default:
			continue
		}
		launch.Kind, launch.Guessed, launch.Variable = kind, true, variable
		return
	}
	if pack := m.Catalog.AgentByFlags(launch.Args); pack != nil && !l.named {
		launch.Kind, launch.Pack, launch.Guessed = seen.Agent, pack, true
	}
}

// emit completes a launch and logs it.
func (m *machine) emit(l launching, launch *seen.Launch) {
	if m.here() == cond.False {
		return
	}
	const stepsToKeep = 8
	if m.step(stepsToKeep); launch.Kind != seen.Tool {
		m.step(len(m.tracked) * 2)
		env, passed := l.env()
		l.passed = l.passed || passed
		launch.Env = m.describeEnv(env, &l)
		if !l.passed && l.pane == nil && m.mayBeWorker(launch) {
			launch.Unused = m.unusedEnvs(&l)
		}
	}
	launch.Stack, launch.Place, launch.Site, launch.Parent = l.stack, l.depthAt(l.born), l.depthAt(l.spelled), m.process.launch
	if l.frame.language != ir.Shell && launch.Parent == nil {
		launch.Needs = l.needs
	}
	launch.AsksCallers = l.asksCallers || launch.Needs != 0 || l.stack[0].Language == ir.Shell
	launch.Background = l.background
	if l.pane != nil && launch.Pane == nil {
		launch.Pane = l.pane.Pane
		l.pane.running(m, launch)
	}
	if launch.Parent != nil {
		launch.Parent.Script.Launches = append(launch.Parent.Script.Launches, launch)
	}
	*l.started = append(*l.started, launch)
	m.outcome.Launches = append(m.outcome.Launches, launch)
}

// mayBeWorker reports whether a launch could be a worker's although it is passed no environment.
func (m *machine) mayBeWorker(launch *seen.Launch) bool {
	return launch.Kind != seen.Program || len(m.Settings.Launchers) > 0
}
