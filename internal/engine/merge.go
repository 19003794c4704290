package engine

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
)

// One launch is seen from several starting points: its own function, and that function's callers. This file keeps
// the view that knows most, and works out which call a finding stands on.

// tail is the end of a chain of calls, from some call down to a launch.
type tail struct {
	outer map[ir.Span]*tail
	// alone holds the launches seen when evaluation started at the tail's first function.
	alone []*seen.Launch
	needs seen.Input
	asks  bool
	// called means that a caller in the same process was seen, and keysVary that one changed what becomes of a key.
	called, keysVary bool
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

// log returns what all the evaluations saw. With partial, launches that an unseen importer would decide are left out.
func (c *climber) log(partial bool) seen.Log {
	var log seen.Log
	// The order in which the starting points were found depends on the focus.
	slices.SortFunc(c.roots, func(a, b *ir.Func) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End))
	})
	c.eachOutcome(log.Add)
	log.Launches = c.bestViews(log.Launches)
	if partial {
		log.Launches = slices.DeleteFunc(log.Launches, func(l *seen.Launch) bool { return l.Needs != 0 && importable(l) })
	}
	log.Scenes = calledScenes(log.Scenes)
	linkPristineScripts(&log)
	c.applyStartUp(&log)
	return log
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
	for _, l := range launches {
		for _, t := range tails[l][1:] {
			t.notice(l)
		}
	}
	// A script that some launch gives an untouched environment is also judged alone, and may launch others so.
	pristine := map[string]bool{}
	superseded := func(l *seen.Launch) bool {
		outermost := l
		for outermost.Parent != nil {
			outermost = outermost.Parent
		}
		return redundant(tails[outermost], pristine)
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
		if l.Stack.Last().Language != ir.Shell {
			l.Place = place(l, tails[l])
		}
		// A callback that is written in a call is no helper of that call.
		for l.Place < len(l.Stack)-1 && l.Stack[l.Place].At.Contains(l.Stack[l.Place+1].Func.Span) {
			l.Place++
		}
		l.Site = max(l.Site, l.Place)
	}
	return slices.DeleteFunc(launches, superseded)
}

// notice tells a tail of a launch that was seen from further out.
func (t *tail) notice(l *seen.Launch) {
	if len(t.alone) == 0 {
		return
	}
	if l.Parent == nil {
		t.called = true
	} else if !slices.Contains(t.scripts, l.Parent.Script.File) {
		t.scripts = append(t.scripts, l.Parent.Script.File)
	}
	if t.needs&seen.InputKeys != 0 && !t.keysVary {
		t.keysVary = !slices.ContainsFunc(t.alone, func(own *seen.Launch) bool { return sameFate(own.Env, l.Env) })
	}
}

func sameFate(a, b seen.Env) bool {
	for name, key := range a.Keys {
		if b.Keys[name].State != key.State {
			return false
		}
	}
	return true
}

// redundant reports whether a launch with these tails is better seen from another starting point.
func redundant(tails []*tail, pristine map[string]bool) bool {
	whole := tails[0]
	if whole.asks && whole.called || len(whole.scripts) > 0 && !slices.ContainsFunc(whole.scripts, func(file string) bool { return pristine[file] }) {
		return true
	}
	return slices.ContainsFunc(tails[1:], func(t *tail) bool { return len(t.alone) > 0 && !t.asks })
}

// place returns the index of the innermost call whose function needs nothing that its callers supplied.
func place(l *seen.Launch, tails []*tail) int {
	at := len(tails) - 1
	for i := at; i > len(l.Stack)-len(l.Own()); i-- {
		supplied := tails[i].needs &^ tails[0].needs
		if !tails[i].keysVary {
			supplied &^= seen.InputKeys
		}
		if l.Kind == seen.Agent && !l.Guessed && (l.Stack[i].Func.Contains(l.NamedAt) && l.NamedAt != l.Stack.Last().At || slices.ContainsFunc(tails[i].alone, func(own *seen.Launch) bool { return own.Pack == l.Pack })) {
			supplied &= seen.InputKeys
		}
		switch alone := len(tails[i].alone) > 0; {
		case alone && supplied == 0:
			return at
		case alone || l.Place < i:
			at = i - 1
		}
	}
	return at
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

// linkPristineScripts gives each script that was not run again for its launch what it did when run alone.
func linkPristineScripts(log *seen.Log) {
	launches, reads := map[string][]*seen.Launch{}, map[string][]*seen.Read{}
	for _, l := range log.Launches {
		if file := l.Stack[0].At.File; l.Parent == nil && l.Kind != seen.Tool {
			launches[file] = append(launches[file], l)
		}
	}
	for _, read := range log.Reads {
		file := read.Stack[0].At.File
		reads[file] = append(reads[file], read)
	}
	for _, l := range log.Launches {
		if script := l.Script; script != nil && script.Pristine {
			script.Launches, script.Reads = launches[script.File], reads[script.File]
		}
	}
}
