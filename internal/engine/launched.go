package engine

import (
	"slices"

	"github.com/envlint/envlint/internal/eval"
	"github.com/envlint/envlint/internal/flow"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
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
	return l.Pane != nil || l.Script != nil || l.Kind == seen.Agent || l.Kind == seen.Worker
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
	if programs[to.File] {
		return []*ir.Func{to}
	}
	if calls == 0 || c.Index.IsMain(to) {
		return nil
	}
	// Going by names is cheap, and a wrong guess only has a call made that would be put off.
	for _, user := range c.Index.Users(index.TargetOf(to)) {
		if before := c.waysFrom(programs, user, calls-1); before != nil {
			way = lists.Union(way, append(before, to)...)
		}
	}
	return way
}

// comesOnlyFrom reports whether every way that is seen to lead to a function starts, within so many calls, at one of some others.
func (c *climber) comesOnlyFrom(isStart func(*ir.Func) bool, fn *ir.Func, calls int) bool {
	if isStart(fn) {
		return true
	}
	if calls == 0 {
		return false
	}
	uses := c.usesOf(fn)
	return len(uses) > 0 && !slices.ContainsFunc(uses, func(use flow.Call) bool { return !c.comesOnlyFrom(isStart, use.Top, calls-1) })
}

// usesOf leaves out a top level that only names a function to export or import it.
func (c *climber) usesOf(fn *ir.Func) []flow.Call {
	if c.Index.IsMain(fn) {
		return nil
	}
	return lists.Filter(c.Flow.Uses(fn), func(use flow.Call) bool {
		onlyNames := use.At.File == "" && c.Index.IsMain(use.Top) && (use.Top.File == fn.File || onlyImports(use.Top, fn.Name))
		return use.Top != fn && !onlyNames
	})
}

func onlyImports(top *ir.Func, name string) bool {
	usesName := false
	ir.Inspect(&ir.Do{Body: top.Body}, func(node ir.Node) bool {
		switch n := node.(type) {
		case *ir.Assign:
			_, isImport := n.Value.(*ir.Import)
			return !isImport
		case *ir.Import:
			usesName = usesName || n.Name == name
		case *ir.Var:
			usesName = usesName || n.Name == name
		}
		return ir.FuncOf(node) == nil
	})
	return !usesName
}
