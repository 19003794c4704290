package process

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// unwraps reports whether a plain tool's command line must be read all the same.
func (m *Model) unwraps(Launching, string) bool { return false }

func (m *Model) execute(l Launching, argv []string) {
	if len(argv) == 0 || argv[0] == "" {
		return
	}
	// To the shell's parser, an assignment to an unknown name looks like a program.
	if name, _, assigns := value.CutAssignment(argv[0]); assigns && m.Process.Inline && !strings.Contains(name, "/") {
		argv = slices.Concat([]string{"env"}, argv)
	}
	variables := m.variablesOf(&l, argv[0])
	if slices.ContainsFunc(variables, lexicon.IsTmuxProgram) && argv[0] != hole.Words {
		argv = slices.Concat([]string{"tmux"}, argv[1:])
	}
	if commands, ok := launcher.ParseTmux(argv); ok {
		m.runTmux(l, argv, commands)
		return
	}
	if slices.ContainsFunc(variables, lexicon.IsShellProgram) && len(argv) > 2 && strings.HasPrefix(argv[1], "-") {
		argv = slices.Concat([]string{"sh"}, argv[1:])
	}
	if step, ok := launcher.Unwrap(argv); ok && !m.Catalog.Worker(argv[0]) {
		m.runWrapper(l, argv, step)
		return
	}
	m.runProgram(l, argv, false)
}

func (m *Model) runWrapper(l Launching, argv []string, step launcher.Step) {
	l.Background = l.Background || step.Background
	if step.Clear || step.Unknown || len(step.Unset)+len(step.Set) > 0 {
		m.applyStep(&l, step)
	}
	switch {
	case len(step.Argv) > 0:
		m.Start(l, m.wordList(&l, step.Argv))
	case step.Shell != "":
		l.decides(step.Shell)
		m.RunText(l, m.wordValue(&l, step.Shell), m.wordList(&l, step.Args))
	case step.Script != "":
		m.ForEach(m.programValue(m.wordValue(&l, step.Script)), func(script value.Value) {
			m.runProgram(l, slices.Concat([]string{m.word(&l, script, false)}, step.Args), true)
		})
	case step.Module != "":
		m.runPythonModule(l, step)
	case step.ReadsInput && l.Stdin != nil:
		m.RunText(l, l.Stdin, m.NewList())
	case step.ReadsInput && l.pane != nil:
		m.openPane(l)
	case step.ReadsInput:
		m.Emit(l, &seen.Launch{Kind: seen.Open, Name: argv[0]})
	case slices.Contains(argv, hole.Words):
		m.runProgram(l, []string{hole.Words}, false)
	default:
		m.Emit(l, &seen.Launch{Kind: seen.Tool, Name: argv[0]})
	}
}

func (m *Model) applyStep(l *Launching, step launcher.Step) {
	env := m.OwnEnv(l)
	l.decides(step.Unset...)
	l.decides(step.Set...)
	if step.Clear {
		kept := slices.DeleteFunc(env.Entries, func(e *value.Entry) bool { return !slices.Contains(step.Keep, e.Key.String) })
		*env = value.Record{Made: env.Made, Entries: kept}
	}
	if step.Unknown {
		m.Remove(env, m.restOf(l))
	}
	for _, name := range step.Unset {
		m.Remove(env, m.wordValue(l, name))
	}
	for _, assignment := range step.Set {
		m.storeAssignment(env, m.wordValue(l, assignment), false)
	}
}
