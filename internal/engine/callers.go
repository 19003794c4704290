package engine

import (
	"maps"
	"slices"

	"github.com/envlint/envlint/internal/flow"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/lists"
)

// This file says which functions lead to another.

// calledFrom reports whether one of some functions leads to another within so many calls.
func (c *climber) calledFrom(fn *ir.Func, callers map[*ir.Func]bool, calls int) bool {
	for away := 1; away <= calls; away++ {
		if slices.ContainsFunc(c.usersAt(step{fn, away}), func(user *ir.Func) bool { return callers[user] }) {
			return true
		}
	}
	return false
}

// step is a function that is so many calls from the end of a search.
type step struct {
	*ir.Func
	calls int
}

// usersAt returns the functions that lead to another in exactly so many calls.
func (c *climber) usersAt(to step) []*ir.Func {
	if to.calls == 0 {
		return []*ir.Func{to.Func}
	}
	return c.distantUsers.Get(to, func() []*ir.Func {
		users, _ := c.usersOf(c.usersAt(step{to.Func, to.calls - 1}))
		return users
	})
}

// comesOnlyFrom reports whether every way that is seen to lead to a function starts, within so many calls, at one of some others.
func (c *climber) comesOnlyFrom(isStart func(*ir.Func) bool, fn *ir.Func, calls int) bool {
	level, allUsed := slices.DeleteFunc([]*ir.Func{fn}, isStart), true
	for ; len(level) > 0 && calls > 0 && allUsed; calls-- {
		level, allUsed = c.usersOf(level)
		level = slices.DeleteFunc(level, isStart)
	}
	return allUsed && len(level) == 0
}

// usersOf returns the functions that use some others, and whether each of those has a user.
func (c *climber) usersOf(functions []*ir.Func) (users []*ir.Func, allUsed bool) {
	found, allUsed := map[*ir.Func]bool{}, true
	for _, fn := range functions {
		uses := c.usesOf(fn)
		allUsed = allUsed && len(uses) > 0
		for _, use := range uses {
			found[use.Top] = true
		}
	}
	return slices.Collect(maps.Keys(found)), allUsed
}

// usesOf leaves out a top level that only names a function to export or import it.
func (c *climber) usesOf(fn *ir.Func) []flow.Call {
	if c.Index.IsMain(fn) {
		return nil
	}
	return c.uses.Get(fn, func() []flow.Call {
		return lists.Filter(c.Flow.Uses(fn), func(use flow.Call) bool {
			onlyNames := use.At.File == "" && c.Index.IsMain(use.Top) && (use.Top.File == fn.File || onlyImports(use.Top, fn.Name))
			return use.Top != fn && !onlyNames
		})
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
