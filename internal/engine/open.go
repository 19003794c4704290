package engine

import (
	"slices"

	"github.com/envlint/envlint/internal/eval"
	"github.com/envlint/envlint/internal/flow"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
)

// openness counts the events of an outcome that the function's callers bear on, and says which calls have any.
type openness struct {
	events int
	calls  map[ir.Span]bool
}

func (c *climber) review(outcome *eval.Outcome) openness {
	count := 0
	open, costly := map[ir.Span]bool{}, map[ir.Span]bool{}
	for _, launch := range outcome.Launches {
		costly[launch.Stack[0].At] = costly[launch.Stack[0].At] || staysHere(launch)
	}
	note := func(stack seen.Stack, isOpen bool) {
		isOpen = isOpen && !costly[stack[0].At]
		if open[stack[0].At] = open[stack[0].At] || isOpen; isOpen {
			count++
		}
	}
	for _, launch := range outcome.Launches {
		note(launch.Stack, launch.Parent == nil && c.asksCallers(launch))
	}
	for _, launch := range outcome.Launches {
		// Text that callers may see typed must be seen entered too, or it would wait for some later Enter.
		if launch.Pane != nil && launch.Pane.Typed != nil && launch.Pane.Typed[0].At != launch.Stack[0].At {
			open[launch.Stack[0].At] = true
		}
	}
	hasOpenLaunch := count > 0
	for _, write := range outcome.Writes {
		// A scrub that is not seen gives a false finding, so it is shown to callers further away.
		note(write.Stack, len(write.Stack) < eval.EffectDepth || write.Removes && write.Always && len(write.Stack) <= eval.HandedDepth)
		// Callers that see a launch again must see what was done to the process before it, however deep that lies.
		open[write.Stack[0].At] = open[write.Stack[0].At] || hasOpenLaunch
	}
	for _, read := range outcome.Reads {
		if len(read.Stack)-read.Named < eval.EffectDepth && outcome.ReturnsKey {
			note(read.Stack, true)
		}
	}
	for _, scene := range outcome.Scenes {
		if len(scene.Stack) == 1 && len(scene.Acts) > 0 {
			count++
		}
	}
	if outcome.ReturnsLaunch {
		count++
	}
	return openness{count, open}
}

// asksCallers reports whether callers may decide what a launch leaves open.
func (c *climber) asksCallers(launch *seen.Launch) bool {
	depth := len(launch.Stack)
	switch {
	case launch.Stack[0].Language == ir.Shell:
		return true
	case staysHere(launch), depth > eval.HandedDepth && launch.Computed:
		return false
	case launch.Needs&(seen.InputProgram|seen.InputArguments) != 0 && c.mayBeTold(launch):
		return true
	case launch.Kind == seen.Tool && launch.Name != "tmux":
		return launch.AsksCallers && launch.Pack != nil && depth <= eval.EffectDepth
	case launch.Kind == seen.Program && launch.Pane == nil && launch.Script == nil && len(c.Settings.Launchers) == 0 && hole.Known(launch.Name):
		// Only a key can make this a worker, and code that names one is a starting point already. So may be a caller that
		// hands in the environment, beside one that forgets to.
		isHandedKeys := launch.Needs&seen.InputKeys != 0 || launch.Needs&seen.InputReceiver != 0 && depth <= eval.EffectDepth
		return launch.AsksCallers && (depth == 1 || isHandedKeys) && c.hasOwnKeys()
	case mayBeCallersPane(launch):
		return true
	case launch.AsksCallers:
		return launch.Needs&seen.InputKeys != 0 || depth <= eval.EffectDepth+1
	}
	return c.changedByCaller(launch)
}

// mayBeCallersPane reports whether a command is typed into a pane that a caller may have made. Only a known worker is
// worth asking callers that are further away.
func mayBeCallersPane(l *seen.Launch) bool {
	return l.Pane != nil && l.Pane.Typed != nil && l.Pane.Created == nil && (len(l.Stack) == 1 || l.Kind.IsKnownWorker() && len(l.Stack) <= eval.EffectDepth)
}

// hasOwnKeys reports whether any variable is followed that is not built in.
func (c *climber) hasOwnKeys() bool {
	return slices.ContainsFunc(c.Tracked(), func(name string) bool { return c.keys.Lookup(name).Pack == nil })
}

// mayBeTold reports whether the callers may tell what a launch runs. That is sure for a parameter that is passed on
// as it is. What some call makes of one, and text that is typed into a pane, is followed only if a program flows there.
func (c *climber) mayBeTold(launch *seen.Launch) bool {
	typed := launch.Kind == seen.Tool || launch.Pane != nil && launch.Pane.Command == "send-keys" && launch.Pane.Created == nil
	if len(launch.Stack) == 1 || launch.Origin.Expr == nil || !launch.Computed && !typed {
		return true
	}
	return slices.ContainsFunc(c.programsOf(launch).Commands, func(command flow.Command) bool {
		return !typed || c.RelevantText(command.Words[0])
	})
}

// staysHere reports whether a launch is too costly to evaluate again for each caller.
func staysHere(launch *seen.Launch) bool { return launch.Costly && len(launch.Stack) > 1 }

// changedByCaller reports whether a function on some short way to a launch changes, for a whole process or tmux
// server, a key that the launch inherits.
func (c *climber) changedByCaller(launch *seen.Launch) bool {
	changers := c.changers
	if launch.Pane != nil {
		changers = c.maskers
	} else if launch.Kind == seen.Program && len(c.Settings.Launchers) == 0 && !launch.Env.Passed {
		return false
	}
	for name, functions := range changers {
		if launch.Env.Keys[name].State.Has(seen.AnyInherited) &&
			c.calledFrom(launch.Stack[0].Func, functions, eval.HandedDepth+1-len(launch.Stack)) {
			return true
		}
	}
	return false
}
