package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/envlint/envlint/internal/eval"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/flow"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/mention"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/parallel"
)

// climber evaluates starting points, and then the callers of those that leave something open, in rounds.
// Nothing shared changes during a round, so the outcome does not depend on the number of cores.
type climber struct {
	*eval.Evaluator
	roots []*ir.Func
	runs  map[*ir.Func]*run
	// changers holds, by key, the functions that change it for a whole process, and maskers those that change it in tmux.
	changers, maskers changes
	carriers          map[index.Target]bool
	keys              *keys.Table
	programs          *mention.Programs
	comments          parallel.Memo[string, []starts]
	uses              parallel.Memo[*ir.Func, []flow.Call]
	distantUsers      parallel.Memo[step, []*ir.Func]
	// reached holds the functions that some evaluation came to.
	reached map[index.Target]bool

	progress    func(done, total int)
	done, total atomic.Int64
}

// run is the latest evaluation of a starting point.
type run struct {
	outcome *eval.Outcome
	err     error
	// told is the size of the outcome that the function's callers were last evaluated for.
	told int
}

type changes map[string]map[*ir.Func]bool

func (c changes) add(fn *ir.Func, writes []*seen.Write) {
	for _, write := range writes {
		if c[write.Key] == nil {
			c[write.Key] = map[*ir.Func]bool{}
		}
		c[write.Key][fn] = true
	}
}

func newClimber(e *eval.Evaluator, progress func(done, total int)) *climber {
	return &climber{
		Evaluator: e, runs: map[*ir.Func]*run{}, progress: progress, programs: mention.NewPrograms(e.Index.Program),
		changers: changes{}, maskers: changes{}, carriers: map[index.Target]bool{}, reached: map[index.Target]bool{},
	}
}

func (c *climber) climb(ctx context.Context, next []*ir.Func) error {
	c.climbFrom(ctx, next)
	c.climbFrom(ctx, c.due(c.launchers()))
	for idle := c.idleShellFunctions(); len(idle) > 0 && ctx.Err() == nil; idle = c.idleShellFunctions() {
		c.evaluate(ctx, c.outermost(idle))
	}
	return ctx.Err()
}

func (c *climber) climbFrom(ctx context.Context, next []*ir.Func) {
	for len(next) > 0 && ctx.Err() == nil {
		now, waiting := c.schedule(next)
		c.evaluate(ctx, now)
		next = c.due(append(waiting, c.callers()...))
	}
}

// schedule splits the functions that are due. One that may be costly waits for the cheap ones and for its own callees,
// since they may make it due once more.
func (c *climber) schedule(due []*ir.Func) (now, waiting []*ir.Func) {
	split := func(waits func(*ir.Func) bool) bool {
		now, waiting = nil, nil
		for i, isLater := range parallel.Map(due, waits) {
			if isLater {
				waiting = append(waiting, due[i])
			} else {
				now = append(now, due[i])
			}
		}
		return len(now) > 0
	}
	callsAnother := func(fn *ir.Func) bool {
		return slices.ContainsFunc(due, func(other *ir.Func) bool { return other.Name != fn.Name && c.Index.Summary(fn).Names(other.Name) })
	}
	if split(c.mayBeCostly) || split(callsAnother) {
		return now, waiting
	}
	return due, nil
}

func (c *climber) mayBeCostly(fn *ir.Func) bool {
	if r := c.runs[fn]; r != nil && r.outcome != nil && r.outcome.Costly {
		return true
	}
	return c.Index.Language(fn.File) != ir.Shell && c.Index.Summary(fn).Size > eval.LargeFunction
}

func (c *climber) evaluate(ctx context.Context, roots []*ir.Func) {
	c.total.Add(int64(len(roots)))
	for i, r := range parallel.Map(roots, func(root *ir.Func) (r run) {
		if ctx.Err() == nil {
			r.outcome, r.err = c.Run(root)
		}
		if c.progress != nil {
			c.progress(int(c.done.Add(1)), int(c.total.Load()))
		}
		return r
	}) {
		if earlier := c.runs[roots[i]]; earlier != nil {
			r.told = earlier.told
		} else {
			c.roots = append(c.roots, roots[i])
		}
		if c.runs[roots[i]] = &r; r.outcome == nil {
			continue
		}
		for fn := range r.outcome.Reached {
			c.reached[index.TargetOf(fn)] = true
		}
		r.outcome.Reached = nil
		c.changers.add(roots[i], r.outcome.Writes)
		c.maskers.add(roots[i], r.outcome.Settings)
	}
}

// callers marks the functions whose callers may know more as followed, and returns those callers.
func (c *climber) callers() []*ir.Func {
	var targets []index.Target
	var followed, methods []*ir.Func
	roots := lists.Filter(c.roots, func(root *ir.Func) bool {
		return c.runs[root].outcome != nil && c.Index.Language(root.File) != ir.Shell
	})
	for i, open := range parallel.Map(roots, func(root *ir.Func) openness { return c.review(c.runs[root].outcome) }) {
		root, r := roots[i], c.runs[roots[i]]
		for at, isOpen := range open.calls {
			c.Settled[at] = !isOpen
		}
		for _, carrier := range r.outcome.Carriers {
			if !c.carriers[carrier] {
				c.carriers[carrier], c.Carriers[carrier.Name] = true, true
				targets = append(targets, carrier)
			}
		}
		for _, method := range r.outcome.Methods {
			if !c.Followed[method] {
				c.Followed[method], methods = true, append(methods, method)
			}
		}
		if open.events > r.told && !c.Index.IsMain(root) {
			r.told, c.Followed[root] = open.events, true
			followed = append(followed, root)
		}
	}
	callers := slices.Concat(parallel.Map(targets, c.Index.Users)...)
	for _, calls := range slices.Concat(parallel.Map(followed, c.Flow.Uses), parallel.Map(methods, c.Flow.Callers)) {
		for _, call := range calls {
			c.FollowedCalls[call.At], callers = true, append(callers, call.Top)
		}
	}
	return callers
}

// due returns, once each, those of some functions that are not up to date.
func (c *climber) due(functions []*ir.Func) []*ir.Func {
	listed := map[*ir.Func]bool{}
	return slices.DeleteFunc(functions, func(fn *ir.Func) bool {
		again := listed[fn]
		listed[fn] = true
		return again || c.upToDate(fn)
	})
}

// upToDate reports whether a function has been evaluated, and put off no call that would be made now.
func (c *climber) upToDate(fn *ir.Func) bool {
	r := c.runs[fn]
	if r == nil || r.outcome == nil {
		return r != nil
	}
	for callee := range r.outcome.PutOff {
		if c.Followed[callee] || c.OnTheWay[callee] && len(c.programsRunBy(fn)) > 0 {
			return false
		}
	}
	for at, name := range r.outcome.PutOffCalls {
		if c.FollowedCalls[at] || c.Carriers[name] {
			return false
		}
	}
	return true
}

// failures lists the files with a starting point on which envlint crashed.
func (c *climber) failures() (skipped []finding.Skip) {
	for _, root := range c.roots {
		if err := c.runs[root].err; err != nil {
			skipped = append(skipped, finding.Skip{File: root.File, Reason: fmt.Sprintf("%s: %v", cmp.Or(root.Name, "the top level"), err)})
		}
	}
	return skipped
}
