package process

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// Launching is a process about to start. Each wrapper passes on a changed copy.
type Launching struct {
	Stack seen.Stack
	Frame *interp.Frame
	// Call is the qualified name of the library function that starts it, if any.
	Call string
	// Terminal is where the editor's terminal that it runs in is opened, if it does.
	Terminal ir.Span
	// env makes the environment, which most launches never need.
	env func() (*value.Record, bool)
	// given is what the launching process started with, and own what it has now.
	given, own *value.Record
	passed     bool
	rules      EnvRules
	// clearedAt is where the wrapper is written that last emptied the environment.
	clearedAt ir.Span
	Stdin     value.Value
	pane      *paneLaunch
	// boundary is the last one that the launch has crossed.
	boundary *seen.Boundary

	// origins has the strings that the words came from, and rest the unknowns behind hole.Words.
	origins map[string]*value.Text
	rest    []value.Value
	// guards has the conditions of the words that set or remove a variable.
	guards map[string]cond.Cond
	// typed is the unknown text that it types into a pane, if that starts nothing as far as can be seen.
	typed *value.Unknown
	// born is the clock when the earliest word that names the program or a key was made.
	born int32
	// spelled is the same for tmux's subcommand.
	spelled int32

	needs       seen.Input
	AsksCallers bool
	Background  bool
	// Captured means that the output goes to a pipe, a file or a buffer.
	Captured bool
	// ownTerminal means that a wrapper gives it a terminal, wherever the launcher's output goes.
	ownTerminal bool
	// Replaces means that a shell runs it with exec.
	Replaces bool
	// Open means that an unknown program here is a command string from outside.
	Open bool
	// Literal means that a shell command spells its program out.
	Literal bool
	// uncertain means that the program is one of several.
	uncertain bool
	// several means that more than one of them is known.
	several bool
	// named means that one of them is known, so that flags need not tell what the others are.
	named bool
	// abandoned means that its command line was too much work.
	abandoned bool
	// wrappers and processes count how deep the launch is.
	wrappers, processes int
	Started             *[]*seen.Launch
}

// NewLaunching returns a launch at the current call, which passes this value as the environment.
func (m *Model) NewLaunching(env value.Value, rules EnvRules) Launching {
	l := Launching{
		Stack: m.Stack(), Frame: m.Frame, given: m.Process.Given, own: m.Process.Env, rules: rules, born: m.Clock, spelled: m.Clock,
		origins: map[string]*value.Text{}, guards: map[string]cond.Cond{}, Started: new([]*seen.Launch),
	}
	if via := m.via[m.Process]; via != nil {
		if l.processes, l.Captured = via.processes+1, via.Captured; m.Process.Inline {
			l = *via
			l.processes, l.Stdin, l.rest, l.guards = via.processes+1, nil, nil, map[string]cond.Cond{}
		}
	}
	var made *value.Record
	var passed bool
	path := m.Path
	l.env = func() (*value.Record, bool) {
		if made == nil {
			m.Aside(func() {
				m.Path = path
				made, passed = m.childEnv(env, rules)
			})
		}
		return made, passed
	}
	return l
}

// OwnEnv gives the launch an environment that a wrapper may change.
func (m *Model) OwnEnv(l *Launching) *value.Record {
	shared, passed := l.env()
	own := m.CloneRecord(shared)
	l.env = func() (*value.Record, bool) { return own, passed }
	return own
}

// decides notes that a word names the program or a key.
func (l *Launching) decides(words ...string) {
	for _, word := range words {
		for _, form := range []string{word, "-e" + word} {
			if origin := l.origins[form]; origin != nil {
				l.born = min(l.born, origin.Born)
			}
		}
	}
}

// depthAt returns the index in the stack of the innermost call that was running when the clock showed this time.
func (l *Launching) depthAt(clock int32) int {
	depth := len(l.Stack) - 1
	for f := l.Frame; f.Caller != nil && f.Clock > clock && !f.Dispatched && depth > 0; f = f.Caller {
		depth--
	}
	return depth
}

// Start launches a command line in each of its forms.
func (m *Model) Start(l Launching, argv *value.List) {
	if l.wrappers++; m.Muted || len(argv.Items) == 0 {
		return
	}
	if l.wrappers > limit.Wrappers {
		m.omitted++
		return
	}
	if name, ok := m.Nth(argv, 0).(*value.Text); ok && m.Catalog.Plain([]string{name.String}) && !launcher.IsWrapper(name.String) {
		m.Emit(l, &seen.Launch{Kind: seen.Tool, Name: name.String})
		return
	}
	m.tryLaunch(l, func() {
		var worlds []World
		m.Carefully(func() { worlds = m.commandWorlds(&l, argv) })
		l.uncertain = l.uncertain || len(programsOf(worlds)) > 1
		l.several = l.several || len(lists.Filter(programsOf(worlds), hole.Known)) > 1
		l.named = slices.ContainsFunc(worlds, func(w World) bool { return catalog.BaseName(w.program()) != "" })
		for _, w := range withoutStrays(&l, worlds) {
			m.inWorld(w.When, func() { m.execute(l, w.Words) })
		}
	})
}

// withoutStrays drops the programs that a field holds in other objects, where the launching code has a default
// for it: that tells which program the field is for here.
func withoutStrays(l *Launching, worlds []World) []World {
	isDefault := func(w World) bool {
		origin := l.origins[w.program()]
		return origin != nil && catalog.BaseName(origin.String) != "" && slices.ContainsFunc(l.Stack, func(f seen.Frame) bool {
			return f.Func.Contains(origin.At) && f.Func.Name != ""
		})
	}
	if !slices.ContainsFunc(worlds, isDefault) {
		return worlds
	}
	return slices.DeleteFunc(worlds, func(w World) bool {
		origin := l.origins[w.program()]
		return origin != nil && origin.Surveyed && !isDefault(w)
	})
}

// tryLaunch works a launch out. If that is too much work, it logs one about which nothing is known, beside the forms
// that it got to.
func (m *Model) tryLaunch(l Launching, run func()) {
	if l.wrappers > 1 || m.Process.Inline {
		run()
		return
	}
	started, logged, spent := len(*l.Started), len(m.Outcome.Launches), m.Spent()
	share := m.Share(limit.LaunchShare)
	if logged == 0 {
		// However long the way to it, a function's first launch gets a full share.
		share = min(limit.LaunchShare, (m.Limit-spent)/2)
	}
	passedOver, omitted := m.passedOver, m.omitted
	if !m.Bounded(share, run) || m.omitted > omitted || m.passedOver > passedOver && !slices.ContainsFunc((*l.Started)[started:], runsProgram) {
		l.abandoned = true
		l.env = func() (*value.Record, bool) {
			return m.Merged(m.Process.Env, &value.Unknown{Taint: value.TaintAbandoned}), true
		}
		m.Emit(l, &seen.Launch{Name: hole.Any, Abandoned: true, Stop: seen.Stop{At: l.Stack.Last().At, Why: "was too much work to follow"}})
	}
}

// runsProgram reports whether a form of a launch is more than a plain tool or an empty pane.
func runsProgram(l *seen.Launch) bool {
	return l.Kind != seen.Tool && l.Kind != seen.Shell && l.Kind != seen.Server
}

// inWorld runs code where c holds. Whatever ends there ends in another process.
func (m *Model) inWorld(c cond.Cond, run func()) {
	m.Aside(func() { m.Under(c, run) })
}
