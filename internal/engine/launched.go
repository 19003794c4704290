package engine

import (
	"maps"
	"slices"

	"github.com/envlint/envlint/internal/eval"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/parallel"
)

// A launch may run one of the project's Python or JavaScript programs with a changed environment. The launcher is no
// caller of that program's functions, so this file finds the ways from its first file to the launches in its others.

// launchers marks those ways, and returns the starting points that are to be evaluated again along them.
func (c *climber) launchers() (again []*ir.Func) {
	programs, languages := map[string]bool{}, map[ir.Language]bool{}
	for _, root := range c.roots {
		for _, file := range c.programsRunBy(root) {
			programs[file], languages[c.Index.Language(file)], again = true, true, append(again, root)
		}
	}
	launching := lists.Filter(c.roots, func(root *ir.Func) bool {
		outcome := c.runs[root].outcome
		return languages[c.Index.Language(root.File)] && outcome != nil && slices.ContainsFunc(outcome.Launches, mayStartWorker)
	})
	for _, way := range parallel.Map(launching, func(root *ir.Func) []*ir.Func { return c.waysFrom(programs, root, eval.EffectDepth) }) {
		for _, fn := range way {
			c.OnTheWay[fn] = true
		}
	}
	return again
}

func mayStartWorker(l *seen.Launch) bool {
	return l.Pane != nil || l.Script != nil || l.Kind.IsKnownWorker()
}

// programsRunBy returns the scripts, other than shell, that an evaluation went on into.
func (c *climber) programsRunBy(root *ir.Func) (files []string) {
	if outcome := c.runs[root].outcome; outcome != nil {
		for _, l := range outcome.Launches {
			if l.Script != nil && l.Script.Followed && c.Index.Language(l.Script.File) != ir.Shell {
				files = lists.Union(files, l.Script.File)
			}
		}
	}
	return files
}

// waysFrom returns the functions through which some programs may come to a function in so many calls, itself included.
func (c *climber) waysFrom(programs map[string]bool, to *ir.Func, calls int) (way []*ir.Func) {
	known := map[step]bool{}
	var isReached func(step) bool
	isReached = func(at step) bool {
		if _, done := known[at]; done {
			return known[at]
		}
		if known[at] = programs[at.File]; !known[at] && at.calls > 0 && !c.Index.IsMain(at.Func) {
			// Going by names is cheap, and a wrong guess only has a call made that would be put off.
			for _, user := range c.Index.Users(index.TargetOf(at.Func)) {
				known[at] = isReached(step{user, at.calls - 1}) || known[at]
			}
		}
		if known[at] {
			way = append(way, at.Func)
		}
		return known[at]
	}
	isReached(step{to, calls})
	return way
}

// doubtHandlers doubts the keys that every launch of a program decides, at the launches that only this program leads
// to. Those in its callbacks and request handlers were not seen from there.
func (c *climber) doubtHandlers(log *seen.Log) {
	starts := map[string][]*seen.Launch{}
	for _, l := range log.Launches {
		if l.Script != nil && c.Index.Language(l.Script.File) != ir.Shell {
			starts[l.Script.File] = append(starts[l.Script.File], l)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(starts)) {
		decided, first := decidedByAll(starts[file]), starts[file][0]
		if len(decided) == 0 || c.holdsLauncher(file, first) {
			continue
		}
		for _, l := range c.launchesOnlyOf(file, log) {
			for _, name := range lists.Filter(decided, func(name string) bool { return l.Env.Keys[name].State.Has(seen.Inherited) }) {
				l.Env.Doubt(name, seen.Stop{At: first.Frame().At, Why: "may be decided where its program is started"})
			}
		}
	}
}

// holdsLauncher reports whether a launch stands in the program that it starts, which people then start too.
func (c *climber) holdsLauncher(program string, l *seen.Launch) bool {
	tops := c.Index.Tops(program)
	return len(tops) > 0 && c.programOf(seen.Frame{At: ir.Span{File: program}, Func: tops[0]})(l.Stack.Last().At.File)
}

// decidedByAll returns the keys that none of some launches leaves to inheritance, if each was followed into
// the whole of its program. A subcommand is only a part.
func decidedByAll(launches []*seen.Launch) []string {
	return lists.Filter(chosenKeys(launches[0]), func(name string) bool {
		return !slices.ContainsFunc(launches, func(l *seen.Launch) bool {
			isPart := len(l.Args) > 0 && lexicon.ReadsAsSubcommand(l.Args[0])
			return !l.Script.Followed || isPart || l.Env.Keys[name].State.Has(seen.AnyInherited|seen.Forwarded)
		})
	})
}

// launchesOnlyOf returns the launches that were seen alone, though every way to them starts in one file.
func (c *climber) launchesOnlyOf(file string, log *seen.Log) []*seen.Launch {
	inFile := func(fn *ir.Func) bool { return fn.File == file }
	return parallel.Filter(log.Launches, func(l *seen.Launch) bool {
		from := l.Stack[0]
		isAlone := l.Parent == nil && l.Boundary == nil && l.Kind != seen.Tool && from.Language == c.Index.Language(file)
		return isAlone && c.comesOnlyFrom(inFile, from.Func, eval.EffectDepth)
	})
}
