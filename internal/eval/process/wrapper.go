package process

import (
	"slices"

	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/seen"
)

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
