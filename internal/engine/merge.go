package engine

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/envlint/envlint/internal/eval"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/seen"
)

// One launch is seen from several starting points: its own function, and that function's callers. This file keeps
// the view that knows most.

// tail is the end of a chain of calls, from some call down to a launch.
type tail struct {
	outer map[ir.Span]*tail
	// alone holds the launches seen when evaluation started at the tail's first function.
	alone []*seen.Launch
	needs seen.Input
	asks  bool
	// called means that a caller in the same process was seen, and keysVary that one changed what becomes of a key.
	called, keysVary bool
	// objectsVary means that some caller's object gives a key, and not every object does.
	objectsVary bool
	// named means that a caller's view knows the program, or gave up before it could.
	named bool
	// scripts are those in which it was seen when their launch was followed.
	scripts []string
}

// tails returns the ends of a stack, by the index at which they start.
func (t *tail) tails(stack seen.Stack) []*tail {
	found := make([]*tail, len(stack))
	for i, frame := range slices.Backward(stack) {
		if t.outer[frame.At] == nil {
			if t.outer == nil {
				t.outer = map[ir.Span]*tail{}
			}
			t.outer[frame.At] = &tail{}
		}
		t = t.outer[frame.At]
		found[i] = t
	}
	return found
}

// log returns what all the evaluations saw. With Partial, launches that an unseen importer would decide are left out.
func (c *climber) log(options Options) seen.Log {
	var log seen.Log
	// The order in which the starting points were found depends on the focus.
	slices.SortFunc(c.roots, inOrder)
	c.eachOutcome(log.Add)
	unreached := c.unreached(log.Launches)
	log.Launches = c.bestViews(slices.DeleteFunc(log.Launches, repeatsItsParent))
	if options.Partial {
		log.Launches = slices.DeleteFunc(log.Launches, importable)
	}
	log.Launches = withoutOthersAgents(c.namePrograms(log.Launches))
	gatherCallers(log.Launches)
	log.Launches = append(log.Launches, unreached...)
	c.noteSurroundings(log.Launches)
	log.Scenes = calledScenes(log.Scenes)
	linkPristineScripts(&log)
	log.Reads = append(log.Reads, options.LibraryReads...)
	c.linkModuleReads(&log)
	c.doubtHandlers(&log)
	c.applyStartUp(&log)
	c.applyConstructors(&log)
	applyOwnPanes(&log)
	c.applySourcers(&log)
	return log
}

func inOrder(a, b *ir.Func) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End))
}

// repeatsItsParent reports whether a program that started itself was followed until its copy came to the same launch.
func repeatsItsParent(l *seen.Launch) bool {
	return l.Kind == seen.Self && l.Parent != nil && l.Parent.Stack.Last().At == l.Stack.Last().At
}

// importable reports whether an importer may name the program or the keys of a launch. An open launch stays one.
func importable(l *seen.Launch) bool {
	return token.IsExported(l.Stack[0].Func.Name) && (l.Needs&seen.InputProgram != 0 && l.Kind != seen.Open || l.Needs&seen.InputArguments != 0)
}

func (c *climber) bestViews(launches []*seen.Launch) []*seen.Launch {
	tails := make(map[*seen.Launch][]*tail, len(launches))
	var all tail
	for _, l := range launches {
		tails[l] = all.tails(l.Stack)
		if whole := tails[l][0]; l.Parent == nil {
			whole.alone, whole.needs, whole.asks = append(whole.alone, l), whole.needs|l.Needs, whole.asks || c.asksCallers(l)
		}
	}
	identities := c.keyNames(c.keys)
	for _, l := range launches {
		for _, t := range tails[l][1:] {
			t.notice(l, identities)
		}
	}
	// A script that some launch gives an untouched environment is also judged alone, and may launch others so.
	pristine := map[string]bool{}
	superseded := func(l *seen.Launch) bool {
		outermost := l
		for outermost.Parent != nil {
			outermost = outermost.Parent
		}
		scripts := tails[outermost][0].scripts
		isSeenInScript := len(scripts) > 0 && !slices.ContainsFunc(scripts, func(file string) bool { return pristine[file] })
		root := outermost.Stack[0]
		inScript := func(fn *ir.Func) bool { return slices.Contains(scripts, fn.File) }
		isSeenInScript = isSeenInScript && (root.Language == ir.Shell || c.comesOnlyFrom(inScript, root.Func, eval.EffectDepth))
		return isSeenInScript || redundant(outermost, tails[outermost])
	}
	for count := -1; count != len(pristine); {
		count = len(pristine)
		for _, l := range launches {
			if l.Script != nil && l.Script.Pristine && !superseded(l) {
				pristine[l.Script.File] = true
			}
		}
	}
	for _, l := range launches {
		c.place(l, tails[l])
	}
	// The view from a script's launch may itself give way to one that did not follow the script.
	stillSeen := map[ir.Span]bool{}
	for _, l := range launches {
		stillSeen[l.Stack.Last().At] = stillSeen[l.Stack.Last().At] || !superseded(l)
	}
	launches = slices.DeleteFunc(launches, func(l *seen.Launch) bool {
		if l.Parent == nil && !stillSeen[l.Stack.Last().At] {
			return redundant(l, tails[l])
		}
		return superseded(l)
	})
	gather(launches, tails)
	gatherForms(launches, tails)
	return c.distinct(launches, tails)
}

// notice tells a tail of a launch that was seen from further out.
func (t *tail) notice(l *seen.Launch, keyNames []string) {
	if len(t.alone) == 0 || t.knowsBetter(l) {
		return
	}
	if l.Parent == nil {
		t.called, t.named = true, t.named || l.Abandoned || l.Kind != seen.Program || catalog.BaseName(l.Name) != ""
	} else if !slices.Contains(t.scripts, l.Parent.Script.File) {
		t.scripts = append(t.scripts, l.Parent.Script.File)
	}
	if t.needs&seen.InputReceiver != 0 && !t.objectsVary {
		t.objectsVary = slices.ContainsFunc(t.alone, func(own *seen.Launch) bool {
			return givesMore(own.Env, l.Env, keyNames) || givesMore(l.Env, own.Env, keyNames)
		})
	}
	if t.needs&seen.InputKeys != 0 && !t.keysVary {
		t.keysVary = !slices.ContainsFunc(t.alone, func(own *seen.Launch) bool { return sameFate(own.Env, l.Env, keyNames) })
	}
}

// knowsBetter reports whether a tail's own view is worth more than one from further out. That of an unfinished command never is.
func (t *tail) knowsBetter(l *seen.Launch) bool {
	return partlyLost(l) && !slices.ContainsFunc(t.alone, func(own *seen.Launch) bool { return own.Pending })
}

// partlyLost reports whether some of a launch was too much work to follow.
func partlyLost(l *seen.Launch) bool {
	for _, key := range l.Env.Keys {
		if key.State == seen.Lost {
			return true
		}
	}
	return l.Abandoned
}

// sameFate reports whether none of some keys is seen to fare otherwise in two environments, by what is handed to the launch.
func sameFate(a, b seen.Env, keyNames []string) bool {
	return !slices.ContainsFunc(keyNames, func(name string) bool {
		one, other := a.Keys[name], b.Keys[name]
		return one.State != other.State && one.State != seen.Lost && other.State != seen.Lost && !one.ProcessWide && !other.ProcessWide
	})
}

// givesMore reports whether an environment always has a value for a key that another may inherit.
func givesMore(env, than seen.Env, keyNames []string) bool {
	return slices.ContainsFunc(keyNames, func(name string) bool {
		return env.Keys[name].State == seen.Set && than.Keys[name].State.Has(seen.Inherited)
	})
}

// redundant reports whether a launch with these tails is better seen from another function of its process.
func redundant(l *seen.Launch, tails []*tail) bool {
	whole := tails[0]
	if whole.asks && whole.called && (whole.named || l.Kind != seen.Agent) {
		return true
	}
	if isPresumed := len(tails) > 1 && l.Stack[0].At == l.Stack[1].Func.Span; isPresumed && len(tails[1].outer) > 1 {
		// A closure that was run in case something calls it has been seen to be called.
		return true
	}
	return slices.ContainsFunc(tails[1:], func(t *tail) bool {
		return len(t.alone) > 0 && (!t.asks || t.needs&(seen.InputProgram|seen.InputArguments) == 0 && t.knowsBetter(l))
	})
}

// calledScenes drops what a function does alone where it was also seen as its callers run it.
func calledScenes(scenes []*seen.Scene) []*seen.Scene {
	called := map[*ir.Func]bool{}
	for _, scene := range scenes {
		if len(scene.Stack) > 1 && scene.Stack[0].Language == scene.Stack.Last().Language && scene.Stack.Last().Func.Name != "" {
			called[scene.Stack.Last().Func] = true
		}
	}
	return slices.DeleteFunc(scenes, func(scene *seen.Scene) bool {
		return len(scene.Stack) == 0 || len(scene.Stack) == 1 && called[scene.Stack[0].Func]
	})
}
