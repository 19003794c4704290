package engine

import (
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/parallel"
)

// applyStartUp lets a program's removal of a key at start-up count for the launches that the program contains,
// where the calls between the two, often through a command table, could not be followed. A removal in a framework's hook, or in
// a far caller, may or may not come first, and leaves the key unknown.
func (c *climber) applyStartUp(log *seen.Log) {
	for _, write := range log.Writes {
		entry := write.Stack[0]
		if !write.Removes || entry.Language == ir.Shell {
			continue
		}
		var doubted []*seen.Launch
		switch {
		case write.Always && c.startsProgram(entry):
			for _, l := range c.inProgramOf(entry, stillInheriting(log, write)) {
				l.Env.Put(write.Key, seen.Key{State: l.Env.Keys[write.Key].State&^seen.Inherited | seen.Removed, At: write.Frame().At})
			}
		case slices.ContainsFunc(write.Stack, isStartUpHook):
			doubted = c.inProgramOf(entry, stillInheriting(log, write))
		case write.Always:
			isEntry := func(fn *ir.Func) bool { return fn == entry.Func }
			doubted = parallel.Filter(stillInheriting(log, write), func(l *seen.Launch) bool {
				return l.Kind != seen.Tool && c.comesOnlyFrom(isEntry, l.Stack[0].Func, eval.HandedDepth)
			})
		}
		for _, l := range doubted {
			l.Env.Doubt(write.Key, seen.Stop{At: write.Frame().At, Why: "may have lost the key when the program started"})
		}
	}
}

// stillInheriting returns the launches of other functions that a removal could help.
func stillInheriting(log *seen.Log, removal *seen.Write) []*seen.Launch {
	entry := removal.Stack[0]
	return lists.Filter(log.Launches, func(l *seen.Launch) bool {
		key, from := l.Env.Keys[removal.Key], l.Stack[0]
		// A launch's own evaluation may have come by this removal, and seen that it does not help.
		isFutile := key.Futile.At == removal.Stack.Last().At
		isElsewhere := from.Func != entry.Func || slices.ContainsFunc(removal.Stack[1:], isStartUpHook)
		return key.State.Has(seen.Inherited) && l.Pane == nil && from.Language == entry.Language && isElsewhere && !isFutile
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
		return contains(from.At.File) && (!c.startsProgram(from) || from.At.File != entry.At.File)
	})
}

// applyConstructors lets what a constructor always does to the process's environment count for the methods of its class.
func applyConstructors(log *seen.Log) {
	for _, write := range log.Writes {
		constructor := write.Stack[0].Func
		if !write.Always || !constructor.IsConstructor() {
			continue
		}
		fate := seen.Set
		if write.Removes {
			fate = seen.Removed
		}
		for _, l := range log.Launches {
			key, from := l.Env.Keys[write.Key], l.Stack[0].Func
			isMethod := from.Owner == constructor.Owner && from.Receiver != "" && !from.OfClass && from != constructor
			if isMethod && key.State.Has(seen.Inherited) && l.Boundary == nil && key.Futile.At.File == "" {
				l.Env.Put(write.Key, seen.Key{State: key.State&^seen.Inherited | fate, At: write.Frame().At})
			}
		}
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

// programOf returns a test of whether a file may be part of the program with this entry point.
func (c *climber) programOf(entry seen.Frame) func(file string) bool {
	if entry.Language == ir.Go {
		return func(file string) bool {
			return path.Dir(file) == path.Dir(entry.At.File) || !c.Index.Mentions(file, "package main")
		}
	}
	const maxImports = 200
	files := []string{entry.At.File}
	if c.Index.IsMain(entry.Func) {
		files = append(files, c.loaders(entry.At.File)...)
	}
	for i := 0; i < len(files) && len(files) < maxImports; i++ {
		if file := c.Index.Program.File(files[i]); file != nil {
			for _, imported := range slices.Concat(file.Imports, file.Reexports) {
				if !slices.Contains(files, imported) {
					files = append(files, imported)
				}
			}
		}
	}
	folder, isPackage := strings.CutSuffix(entry.At.File, "__init__.py")
	return func(file string) bool {
		return len(files) >= maxImports || slices.Contains(files, file) || isPackage && c.Index.IsMain(entry.Func) && strings.HasPrefix(file, folder)
	}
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
