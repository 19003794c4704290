package engine

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval"
	"github.com/envlint/envlint/internal/flow"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/parallel"
)

// applyStartUp lets a program's removal of a key at start-up count for the launches that the program contains,
// where the calls between the two, often through a command table, could not be followed.
func (c *climber) applyStartUp(log *seen.Log) {
	var uncertain, certain []*seen.Write
	for _, write := range log.Writes {
		switch entry := write.Stack[0]; {
		case entry.Language == ir.Shell, !write.Removes && !slices.ContainsFunc(write.Stack, isStartUpHook):
		case write.Removes && write.Always && c.startsProgram(entry):
			certain = append(certain, write)
		default:
			uncertain = append(uncertain, write)
		}
	}
	for _, write := range certain {
		alike := lists.Filter(certain, func(other *seen.Write) bool { return other.Key == write.Key })
		for _, l := range c.inProgramOf(write.Stack[0], stillInheriting(log, write)) {
			if l.Kind != seen.Tool && c.isAlsoElsewhere(l, alike) {
				l.Env.Doubt(write.Key, seen.Stop{At: write.Frame().At, Why: "loses the key at the start of only some of the programs that share this code"})
			} else {
				c.settle(write, l)
			}
		}
	}
	for _, write := range uncertain {
		for _, l := range c.mayFollow(log, write) {
			l.Env.Doubt(write.Key, seen.Stop{At: write.Frame().At, Why: "may have had the key changed when the program started"})
		}
	}
}

// settle gives some launches, in place of an inherited key, what a change to their process has made of it.
func (c *climber) settle(write *seen.Write, launches ...*seen.Launch) {
	fate, change := seen.Set, write.Stack[0]
	if write.Removes {
		fate = seen.Removed
	}
	for _, l := range launches {
		kept := lists.Filter(l.Env.CopiedAt, func(at ir.Span) bool { return !c.isOnTheWayTo(l, at) })
		switch {
		case slices.ContainsFunc(kept, func(at ir.Span) bool { return c.runsBefore(at, change) }):
			// The copy still has the key.
		case slices.ContainsFunc(kept, func(at ir.Span) bool { return at.File != change.At.File && c.isAtTopLevel(at) }):
			l.Env.Doubt(write.Key, seen.Stop{At: write.Frame().At, Why: "may be a copy from before the key was changed"})
		default:
			l.Env.Put(write.Key, seen.Key{State: l.Env.Keys[write.Key].State&^seen.Inherited | fate, At: write.Frame().At})
		}
	}
}

// isOnTheWayTo reports whether a place lies in one of the functions that lead to a launch.
func (c *climber) isOnTheWayTo(l *seen.Launch, at ir.Span) bool {
	return slices.ContainsFunc(l.Stack, func(f seen.Frame) bool { return f.Func.Contains(at) && !c.Index.IsMain(f.Func) })
}

// runsBefore reports whether a place is known to run before a step of a program's start.
func (c *climber) runsBefore(at ir.Span, step seen.Frame) bool {
	isAbove := step.Func.Contains(at) && at.Start < step.At.Start
	if c.Index.IsMain(step.Func) {
		return isAbove && c.isAtTopLevel(at)
	}
	return isAbove || c.isAtTopLevel(at)
}

func (c *climber) isAtTopLevel(at ir.Span) bool {
	around := c.functionsAt([]ir.Span{at})
	return len(around) == 0 || c.Index.IsMain(around[0])
}

// mayFollow returns the launches that may or may not come after a change in a framework's hook, or a removal in a callback or a far caller.
func (c *climber) mayFollow(log *seen.Log, write *seen.Write) []*seen.Launch {
	switch entry := write.Stack[0]; {
	case slices.ContainsFunc(write.Stack, isStartUpHook), write.Always && c.isIdleCallback(entry.Func):
		return c.inProgramOf(entry, stillInheriting(log, write))
	case write.Always:
		isEntry := func(fn *ir.Func) bool { return fn == entry.Func }
		return parallel.Filter(stillInheriting(log, write), func(l *seen.Launch) bool {
			return l.Kind != seen.Tool && c.comesOnlyFrom(isEntry, l.Stack[0].Func, eval.HandedDepth)
		})
	}
	return nil
}

// stillInheriting returns the launches of other functions that a change to the process could help.
func stillInheriting(log *seen.Log, write *seen.Write) []*seen.Launch {
	entry := write.Stack[0]
	return lists.Filter(log.Launches, func(l *seen.Launch) bool {
		key, from := l.Env.Keys[write.Key], l.Stack[0]
		// A launch's own evaluation may have come by this change, and seen that it does not help.
		isFutile := key.Futile.At == write.Stack.Last().At
		mayHelp := from.Func != entry.Func && !isFutile || slices.ContainsFunc(write.Stack[1:], isStartUpHook)
		return key.State.Has(seen.Inherited) && l.Pane == nil && from.Language == entry.Language && mayHelp
	})
}

// inProgramOf returns those of some launches that may be part of the program with this entry point.
func (c *climber) inProgramOf(entry seen.Frame, launches []*seen.Launch) []*seen.Launch {
	if len(launches) == 0 {
		return nil
	}
	contains := c.programOf(entry)
	return lists.Filter(launches, func(l *seen.Launch) bool {
		from := l.Stack[0]
		return contains(from.At.File) && (!c.startsProgram(from) || from.At.File != entry.At.File || from.Func == entry.Func)
	})
}

// applyConstructors lets what a constructor always does to the process's environment count for the methods of its class.
func (c *climber) applyConstructors(log *seen.Log) {
	for _, write := range log.Writes {
		constructor := write.Stack[0].Func
		if !write.Always || !constructor.IsConstructor() {
			continue
		}
		c.settle(write, lists.Filter(log.Launches, func(l *seen.Launch) bool {
			key, from := l.Env.Keys[write.Key], l.Stack[0].Func
			isMethod := from.Owner == constructor.Owner && from.Receiver != "" && !from.OfClass && from != constructor
			return isMethod && key.State.Has(seen.Inherited) && l.Boundary == nil && key.Futile.At.File == ""
		})...)
	}
}

// applySourcers does as applyStartUp does for a shell library's function that no script was seen to call: a key is removed if
// every script that sources the library unsets it.
func (c *climber) applySourcers(log *seen.Log) {
	sourcers := map[string][]*ir.Func{}
	for _, root := range c.roots {
		if outcome := c.runs[root].outcome; outcome != nil {
			for _, file := range outcome.Sourced {
				sourcers[file] = append(sourcers[file], root)
			}
		}
	}
	for _, l := range log.Launches {
		from := l.Stack[0].Func
		scripts := slices.DeleteFunc(slices.Clone(sourcers[from.File]), func(script *ir.Func) bool { return sourcers[script.File] != nil })
		if len(scripts) == 0 || from.Name == "" || l.Pane != nil {
			continue
		}
		for name, key := range l.Env.Keys {
			if key.State.Has(seen.Inherited) && !slices.ContainsFunc(scripts, func(script *ir.Func) bool {
				_, unsets := c.runs[script].outcome.Unset[name]
				return !unsets
			}) {
				// With one such script, its unset is the place to take out more.
				key.State, key.At, key.Chosen = key.State&^seen.Inherited|seen.Removed, c.runs[scripts[0]].outcome.Unset[name], len(scripts) == 1
				l.Env.Put(name, key)
			}
		}
	}
}

func (c *climber) startsProgram(f seen.Frame) bool {
	name, _, _ := strings.Cut(f.Func.Name, "#")
	return f.Language != ir.Shell && (name == "main" || name == "init" && f.Language == ir.Go || c.Index.IsMain(f.Func))
}

func isStartUpHook(f seen.Frame) bool { return f.Func.StartUp || lexicon.RunsAtStartUp(f.Func.Name) }

// isIdleCallback reports whether a function that starts nothing is only handed to other code, which may run it at any time.
func (c *climber) isIdleCallback(fn *ir.Func) bool {
	if r := c.runs[fn]; r == nil || r.outcome == nil || len(r.outcome.Launches) > 0 {
		return false
	}
	uses := c.usesOf(fn)
	return fn.Name == "" || len(uses) > 0 && !slices.ContainsFunc(uses, func(use flow.Call) bool { return use.At.File != "" })
}

// programOf returns a test of whether a file may be part of the program with this entry point.
func (c *climber) programOf(entry seen.Frame) func(file string) bool {
	home, isTopLevel := entry.At.File, c.Index.IsMain(entry.Func)
	if entry.Language == ir.Go && entry.Func.Name != "main" {
		// It runs in whatever program has its package.
		return func(file string) bool { return c.programs.Together(home, file) }
	}
	starts := []string{home}
	if isTopLevel {
		starts = append(starts, c.loaders(home)...)
	}
	folder, isPackage := strings.CutSuffix(home, "__init__.py")
	return func(file string) bool {
		return isPackage && isTopLevel && strings.HasPrefix(file, folder) ||
			slices.ContainsFunc(starts, func(start string) bool { return c.programs.Reach(start)[file] })
	}
}

// isAlsoElsewhere reports whether a launch's code is part of another of the project's commands, which has none of some removals.
func (c *climber) isAlsoElsewhere(l *seen.Launch, removals []*seen.Write) bool {
	return !c.startsProgram(l.Stack[0]) && slices.ContainsFunc(c.programs.Containing(l.Stack[0].At.File), func(command string) bool {
		return !slices.ContainsFunc(removals, func(write *seen.Write) bool { return c.programs.Reach(command)[write.Stack[0].At.File] })
	})
}

// loaders returns the files that import one which has no functions, and so is there for what its top level does.
func (c *climber) loaders(module string) []string {
	if len(c.Index.Tops(module)) > 1 {
		return nil
	}
	return lists.Filter(c.Index.Mentioning(c.Index.Language(module), index.Stem(module)), func(other string) bool {
		file := c.Index.Program.File(other)
		return file != nil && slices.Contains(file.Imports, module)
	})
}
