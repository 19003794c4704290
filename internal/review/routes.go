package review

import (
	"fmt"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/report"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/rules"
)

// route is one chain of calls that starts one program. It has a launch for each form of the command.
type route struct {
	*seen.Launch
	forms []*seen.Launch
	// program is "" if it is not known.
	program string
	rank    rank
	// later holds, for a route before the change, those that it has become.
	later []*route
	// inherited means, for a route after the change, that some earlier one has become it.
	inherited bool
}

// rank tells which of the launches that share a scrub it was written for.
type rank int

const (
	plainTool rank = iota
	otherProgram
	worker
)

// fate returns all that can become of a variable on a route. Its State is 0 if the variable was not followed.
func (r *route) fate(name string) (fate seen.Key) {
	for _, l := range r.forms {
		key := l.Env.Keys[name]
		if fate.State |= key.State; key.Chosen {
			fate.Chosen, fate.At = true, key.At
		}
	}
	return fate
}

func routesOf(a *project.Analysis) (routes []*route) {
	byKey := map[string]*route{}
	for _, verdict := range a.Result.Launches {
		for _, l := range verdict.Launches {
			r := &route{Launch: l, rank: otherProgram}
			if l.Pack != nil || l.Script != nil || catalog.BaseName(l.Name) != "" {
				r.program = rules.ProgramName(l)
			}
			switch {
			case l.Kind == seen.Tool, l.Kind == seen.Server:
				r.rank = plainTool
			case l.Kind == seen.Agent, verdict.Status == rules.Decided, verdict.Status == rules.Leaking:
				r.rank = worker
			}
			key := fmt.Sprint(r.program, r.rank, spans(l.Stack))
			if byKey[key] == nil {
				byKey[key], routes = r, append(routes, r)
			}
			byKey[key].forms = append(byKey[key].forms, l)
		}
	}
	return routes
}

func spans(stack seen.Stack) []ir.Span {
	at := make([]ir.Span, len(stack))
	for i, frame := range stack {
		at[i] = frame.At
	}
	return at
}

// tracker follows launches across a change.
type tracker struct {
	*comparison
	// calls maps the calls in changed files to what they have become.
	calls map[ir.Span]ir.Span
	// through holds the later routes by the calls that they pass through.
	through map[ir.Span][]*route
}

// track returns the routes before the change, each with those that it has become.
func (c *comparison) track() []*route {
	before, after := routesOf(c.before), routesOf(c.after)
	t := tracker{comparison: c, calls: map[ir.Span]ir.Span{}, through: map[ir.Span][]*route{}}
	t.pairCalls(before, after)
	for _, r := range after {
		for _, frame := range r.Stack {
			t.through[frame.At] = append(t.through[frame.At], r)
		}
	}
	for _, old := range before {
		if leaf, ok := t.later(old.Stack.Last().At); ok {
			old.later = samePrograms(old, lists.Filter(t.through[leaf], func(now *route) bool { return t.continues(old, now) }))
		}
		for _, now := range old.later {
			now.inherited = now.inherited || len(now.Stack) <= len(old.Stack)
		}
	}
	for _, old := range before {
		if len(old.later) == 0 {
			old.later = t.rerouted(old)
		}
	}
	return before
}

// pairCalls matches the calls as findings are matched. Those that start the same programs get the first pick.
func (t *tracker) pairCalls(before, after []*route) {
	old, now := t.changedCalls(t.before, before), t.changedCalls(t.after, after)
	for range 2 {
		var oldLeft, nowLeft []report.Finding
		for j, i := range t.change.Match(old, now) {
			if i >= 0 {
				t.calls[old[i].Original.At] = now[j].Original.At
			} else {
				now[j].Keys = nil
				nowLeft = append(nowLeft, now[j])
			}
		}
		oldLeft = slices.DeleteFunc(old, func(f report.Finding) bool { return t.calls[f.Original.At] != ir.Span{} })
		old, now = oldLeft, nowLeft
	}
}

func (t *tracker) changedCalls(a *project.Analysis, routes []*route) []report.Finding {
	var calls []finding.Finding
	places := map[ir.Span]int{}
	for _, r := range routes {
		for _, frame := range r.Stack {
			if _, changed := t.change.Before[frame.At.File]; !changed {
				continue
			}
			if _, known := places[frame.At]; !known {
				places[frame.At], calls = len(calls), append(calls, finding.Finding{At: frame.At, Function: frame.Func.Name})
			}
			calls[places[frame.At]].Keys = lists.Union(calls[places[frame.At]].Keys, r.program)
		}
	}
	return a.Locator().Findings(calls)
}

func (t *tracker) later(call ir.Span) (ir.Span, bool) {
	if _, changed := t.change.Before[call.File]; !changed {
		return call, true
	}
	now, ok := t.calls[call]
	return now, ok
}

// continues reports whether two routes make the same calls, as far out as both were followed.
func (t *tracker) continues(old, now *route) bool {
	i, j := len(old.Stack)-1, len(now.Stack)-1
	for ; i >= 0 && j >= 0; i, j = i-1, j-1 {
		if call, ok := t.later(old.Stack[i].At); !ok || call != now.Stack[j].At {
			return false
		}
	}
	return i < 0 || t.stillCalls(old, i)
}

// stillCalls reports whether a call of a route is still made, though no later route was followed from it.
func (t *tracker) stillCalls(old *route, i int) bool {
	before, after := t.shapes.before, t.shapes.after
	if before.across(old.Stack[i].At).Kept {
		return true
	}
	caller := before.twin(before.Top(old.Stack[i].Func), after)
	return caller != nil && after.Refers(caller, old.Stack[i+1].Func.Name)
}

// rerouted returns the new routes that start where an old one did, and reach its program by other calls.
func (t *tracker) rerouted(old *route) []*route {
	for i, frame := range old.Stack {
		call, ok := t.later(frame.At)
		if !ok {
			continue
		}
		found := lists.Filter(t.through[call], func(now *route) bool {
			return !now.inherited && (i == 0 || now.Stack[0].At == call && t.stillCalls(old, i-1))
		})
		if found = samePrograms(old, found); len(found) > 0 {
			return found
		}
	}
	return nil
}

// samePrograms returns the routes that start an old one's program or, failing those, that may.
func samePrograms(old *route, routes []*route) []*route {
	routes = lists.Filter(routes, func(now *route) bool { return (now.rank == plainTool) == (old.rank == plainTool) })
	if same := lists.Filter(routes, func(now *route) bool { return now.program == old.program }); len(same) > 0 {
		return same
	}
	return lists.Filter(routes, func(now *route) bool {
		return now.program == "" || old.program == "" || now.Script != nil && old.Script != nil
	})
}
