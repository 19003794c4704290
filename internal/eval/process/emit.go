package process

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
)

// Emit completes a launch and logs it.
func (m *Model) Emit(l Launching, launch *seen.Launch) {
	if m.Here() == cond.False {
		return
	}
	if m.Step(limit.StepsPerLaunch); launch.Kind != seen.Tool || l.boundary != nil {
		m.Step(len(m.Tracked()) * 2)
		env, passed := l.env()
		l.passed = l.passed || passed
		launch.Env = m.describeEnv(env, &l)
		launch.Env.Stop = m.environmentStop(env, launch.Env)
		m.applyDoubts(&launch.Env)
		doubtRestart(m, &l, launch)
		if !l.passed && l.pane == nil && m.mayBeWorker(&l, launch) {
			launch.Unused = m.unusedEnvs(&l)
		}
	}
	launch.Stack, launch.Place, launch.Site, launch.Parent = l.Stack, l.depthAt(l.born), l.depthAt(l.spelled), m.Process.Launch
	if isPlainCall(launch, &l) && !m.Process.Inline {
		*l.Started = append(*l.Started, m.plainCalls.logOnce(&m.Outcome.Log, launch.Name, l.Stack.Last()))
		return
	}
	if l.Frame.Language != ir.Shell && launch.Parent == nil {
		launch.Needs = l.needs
		if m.UsedStores && variesByObject(&l, launch) {
			launch.Needs |= seen.InputReceiver
		}
	}
	launch.AsksCallers = l.AsksCallers || launch.Needs != 0 || l.Stack[0].Language == ir.Shell
	api, _ := m.Catalog.LaunchAPI(l.Frame.Language, l.Call)
	launch.Call, launch.Async, launch.Terminal = l.Call, api.Async, l.Terminal
	launch.Replaces = l.Replaces || api.Replaces
	if variables := m.variablesOf(&l, launch.Name); len(variables) > 0 {
		launch.Source = variables[len(variables)-1]
	}
	launch.Background, launch.Captured, launch.OwnTerminal, launch.Boundary = l.Background, l.Captured, l.ownTerminal, l.boundary
	launch.RelaysArguments = m.relaysArguments(&l, launch)
	if l.pane != nil && launch.Pane == nil {
		launch.Pane = l.pane.Pane
		m.occupyPane(l.pane, launch)
	}
	if launch.Parent != nil {
		launch.Parent.Script.Launches = append(launch.Parent.Script.Launches, launch)
	}
	*l.Started = append(*l.Started, launch)
	m.Outcome.Launches = append(m.Outcome.Launches, launch)
	if launch.Kind != seen.Tool && m.Marks(m.Path)&cond.Blurred != 0 {
		doubtBlurred(m.blurred, launch)
		m.blurred = append(m.blurred, launch)
	}
}

// mayBeWorker reports whether a launch could be a worker's although it is passed no environment.
func (m *Model) mayBeWorker(l *Launching, launch *seen.Launch) bool {
	return launch.Kind != seen.Program || len(m.Settings.Launchers) > 0 || m.Touches > 0 || l.Frame.Language != ir.Shell && m.Notable(l.Frame.Func)
}

// variesByObject reports whether a worker's program, or the fate of a key, may be another for each object.
func variesByObject(l *Launching, launch *seen.Launch) bool {
	if launch.Kind == seen.Tool || len(l.Stack) > 2 {
		return false
	}
	isWorker := launch.Kind.IsKnownWorker()
	for _, key := range launch.Env.Keys {
		mayBeScrubbed := key.State.Has(seen.Unknown) || key.State.Has(seen.Inherited) && key.State.Has(seen.Removed|seen.Emptied)
		// Another form of the command may be that of an object without the key.
		isSetElsewhere := key.Chosen && !slices.ContainsFunc(l.Stack, func(frame seen.Frame) bool { return frame.Func.Contains(key.At) })
		if isWorker && (mayBeScrubbed || isSetElsewhere && key.IsDeniedByName()) || key.State.Has(seen.Set) && (isSetElsewhere || key.State.Has(seen.Inherited|seen.Unknown)) {
			return true
		}
	}
	return isWorker && l.several || launch.Env.Extended
}
