package review

import (
	"cmp"
	"maps"
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/scrub"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/rules"
)

// What can become of a variable, in the groups that matter to a decision.
const (
	scrubbed = seen.Removed | seen.Emptied
	given    = seen.Set | seen.Forwarded
	unknown  = seen.Unknown | seen.Lost
)

// undoing is a decision that the change undoes.
type undoing struct {
	rules.Undone
	// was is where the decision was written, in the earlier code.
	was ir.Span
	// launch is the route that it was for, as it is now. Without one, in is the function that made it.
	launch *route
	in     loss
}

// undoneAtLaunches compares what each launch gets before and after the change.
func (c *comparison) undoneAtLaunches(routes []*route) (found []undoing) {
	type decision struct {
		name string
		at   ir.Span
	}
	meant, told := map[decision]rank{}, map[decision]bool{}
	each := func(visit func(old *route, was seen.Key, d decision)) {
		for _, old := range routes {
			for _, name := range slices.Sorted(maps.Keys(old.Env.Keys)) {
				if was := old.fate(name); was.Chosen && c.defended(name, was.State) {
					visit(old, was, decision{name, cmp.Or(was.At, ir.Span{File: old.Stack[0].At.File})})
				}
			}
		}
	}
	each(func(old *route, _ seen.Key, d decision) { meant[d] = max(meant[d], old.rank) })
	each(func(old *route, was seen.Key, d decision) {
		// What a script unsets is gone for every command after it, though it was meant for one.
		incidental := !old.Env.Passed && !old.Stack.Last().At.Contains(d.at)
		if old.rank < meant[d] && (incidental || c.role(d.name) != "") || incidental && old.rank < worker && told[d] {
			return
		}
		if undone := c.compareFates(old, d.name, was); len(undone) > 0 {
			found, told[d] = append(found, undone...), true
		}
	})
	return found
}

// defended reports whether a variable's fate at a launch was a decision that the gate keeps.
func (c *comparison) defended(name string, was seen.State) bool {
	role := c.role(name)
	switch {
	case slices.Contains(c.ignored, name):
		return false
	case was.Has(given):
		return role.Identifies()
	case was.Has(seen.RemovedByPattern):
		return role != keys.Keep && (role != "" || c.shapes.watched[name]) && !c.shapes.narrows(nameOf(name))
	}
	return was.Has(scrubbed) && (role != "" || c.shapes.watched[name])
}

func (c *comparison) role(name string) keys.Role {
	table := c.before.Result.Keys
	// Inference does not meet a key that only code without a launch sets or removes.
	if guess, named := keys.GuessRole(name); named && table.Free(name) {
		if gift, set := c.shapes.loses(scrub.Name(name), true); guess.OnMention || set && !gift.Doubtful {
			return guess.Role
		}
	}
	return cmp.Or(table.Lookup(name).Role, c.after.Result.Keys.Lookup(name).Role)
}

func (c *comparison) compareFates(old *route, name string, was seen.Key) (found []undoing) {
	var all seen.State
	for _, now := range old.later {
		all |= now.fate(name).State
	}
	gave := was.State.Has(given)
	lost, spelled := c.shapes.loses(nameOf(name), gave)
	if gave && !spelled && all.Has(given) && !c.editsWay(old, was.At) {
		return nil
	}
	for _, now := range old.later {
		outcome := c.outcome(old, now, name, was.State, all)
		if outcome == rules.NowUnknown && !c.explainsDoubt(old, now, name, gave) || outcome == 0 || c.retired(name) || !c.mayUndo(old, now, name, was) {
			continue
		}
		u := undoing{Undone: c.undone(nameOf(name), was.State, outcome), was: was.At, launch: now}
		if spelled && (was.At.File == "" || c.shapes.before.across(was.At).Kept && !c.shapes.before.across(lost.At).Kept) {
			u.was = lost.At
		}
		found = append(found, u)
	}
	return found
}

// editsWay reports whether the change edits a file on the way to a launch, or the one that gives it a key. If not, a
// key that seems lost on some paths shows only that the analysis went another way.
func (c *comparison) editsWay(old *route, given ir.Span) bool {
	return slices.ContainsFunc(c.shapes.before.changed, func(file string) bool {
		return file == given.File || slices.ContainsFunc(old.Stack, func(frame seen.Frame) bool { return frame.At.File == file })
	})
}

// outcome tells what a launch gets now, or returns 0 if the variable is no less decided than it was.
// All is what becomes of it on every route that the old one has become.
func (c *comparison) outcome(old, now *route, name string, was, all seen.State) rules.Outcome {
	is, decided := now.fate(name).State, scrubbed|given|seen.Assigned
	// A function that is no longer followed from its callers shows the paths of all of them.
	wasAlways := !was.Has(seen.AnyInherited|unknown) && len(now.Stack) >= len(old.Stack)
	worse := !all.Has(decided) || wasAlways
	switch {
	case c.scriptDecides(now, name):
		return 0
	case !wasAlways && c.shapes.moves(nameOf(name), was.Has(given)):
		// A decision that held on some paths is now made in another way, whose paths may be harder to follow.
		return 0
	case was.Has(given) && !all.Has(given|seen.Assigned) && now.Env.Extended:
		return rules.NowUnknown
	case is.Has(seen.Inherited) && worse, is.Has(seen.InheritedIfLacking) && !all.Has(decided):
		return rules.NowInherited
	case is.Has(unknown) && worse:
		return rules.NowUnknown
	case was.Has(given) && !all.Has(given|seen.Assigned) && (is == seen.Absent || is.Has(scrubbed) && c.role(name) == keys.Own):
		return rules.NowLacking
	}
	return 0
}

// scriptDecides reports whether a scrub has moved from the launch of a script into that script.
func (c *comparison) scriptDecides(now *route, name string) bool {
	return now.Script != nil && slices.ContainsFunc(c.shapes.added, func(d scrub.Decision) bool {
		return d.Site.File == now.Script.File && d.Name.Covers(nameOf(name)) && !d.Gives
	})
}

// explainsDoubt reports whether a launch is unknown through the change's own fault, rather than envlint's: the
// change drops the decision, or edits the way to the launch and does not just make the decision elsewhere.
func (c *comparison) explainsDoubt(old, now *route, name string, gave bool) bool {
	if _, lost := c.shapes.loses(nameOf(name), gave); lost {
		return !c.shapes.moves(nameOf(name), gave)
	}
	is, written := now.fate(name).State, c.shapes.after.environmentEdits(now.Stack)
	if !is.Has(seen.Unknown) || is.Has(seen.Lost) || len(now.Stack) < len(old.Stack) || len(written) == 0 {
		return false
	}
	// Lines that are only added take nothing away, unless the doubt arises in them or in what they call.
	return len(c.shapes.before.environmentEdits(old.Stack)) > 0 || c.shapes.after.leadTo(written, now.Env.Stop.At)
}

func (c *comparison) undone(name scrub.Name, was seen.State, now rules.Outcome) rules.Undone {
	return rules.Undone{Key: string(name), Identity: c.role(string(name)).Identifies(), Was: was, Now: now}
}

// retired reports whether the project gave a variable values and read them, and has stopped using it altogether.
func (c *comparison) retired(name string) bool {
	gift, set := c.shapes.loses(scrub.Name(name), true)
	readElsewhere := func(r *seen.Read) bool { return r.Key == name && !gift.old.Contains(r.Frame().At) }
	stillMentioned := func(language ir.Language) bool { return len(c.shapes.after.mentioning(language, name)) > 0 }
	wasUsed := set && slices.ContainsFunc(c.before.Result.Log.Reads, readElsewhere)
	return wasUsed && c.role(name) != keys.Session && !slices.ContainsFunc(ir.Languages, stillMentioned)
}

// undoneInFunctions finds the decisions that are gone from functions, where no launch can tell what that does.
func (c *comparison) undoneInFunctions(routes []*route, atLaunches []undoing) (found []undoing) {
	standing := lists.Filter(c.shapes.lost, c.shapes.outlives)
	for _, l := range standing {
		name, was := string(l.Name), seen.Removed
		if l.Gives {
			was = seen.Set
		}
		inHelper := slices.ContainsFunc(standing, func(other loss) bool { return other.Mention == l.Mention && other.Depth < l.Depth })
		if inHelper || !c.defended(standIn(l.Name), was) || c.shapes.moves(l.Name, l.Gives) || c.shapes.narrows(l.Name) {
			continue
		}
		told := l.partial && slices.ContainsFunc(atLaunches, func(u undoing) bool { return u.Key == name })
		if !told && !c.retired(name) && !c.judgedAtLaunches(l, routes) {
			found = append(found, undoing{Undone: c.undone(l.Name, was, rules.NowUndecided), was: l.At, in: l})
		}
	}
	return found
}

// judgedAtLaunches reports whether a decision reached some launches, and each has been compared or is deleted.
func (c *comparison) judgedAtLaunches(l loss, routes []*route) bool {
	name, state := standIn(l.Name), scrubbed
	if l.Gives {
		state = given
	}
	makes := func(frame seen.Frame) bool {
		return slices.ContainsFunc(c.shapes.before.Summary(frame.Func).Decisions, func(d scrub.Decision) bool { return d.Mention == l.Mention })
	}
	passesThrough := func(frame seen.Frame) bool { return l.old.Contains(frame.At) || l.Depth == 0 && makes(frame) }
	reached := lists.Filter(routes, func(old *route) bool {
		was := old.fate(name)
		decidedThere := l.Site.Contains(was.At) || l.Depth == 0 && l.At == was.At
		return was.State.Has(state) && (decidedThere || slices.ContainsFunc(old.Stack, passesThrough))
	})
	if len(reached) == 0 {
		return c.deletedWithTool(l, routes)
	}
	// A launch that inherited the variable on one path looks no worse when it does on two.
	tells := func(now *route) bool {
		is := now.fate(name).State
		return is != 0 && (!l.partial || !is.Has(seen.AnyInherited|unknown))
	}
	return !slices.ContainsFunc(reached, func(old *route) bool {
		stands := !slices.ContainsFunc(old.Stack, func(frame seen.Frame) bool { return !c.shapes.before.across(frame.At).Kept })
		return stands && !slices.ContainsFunc(old.later, tells)
	})
}

// deletedWithTool reports whether a decision went with the launch of a plain tool, whose environment is not worked out.
func (c *comparison) deletedWithTool(l loss, routes []*route) bool {
	before := c.shapes.before
	tools := lists.Filter(routes, func(old *route) bool {
		// A tmux command may be the scrub itself.
		return old.rank == plainTool && old.program != "tmux" && old.Stack.Last().Func.Span == l.old.Span
	})
	deleted := lists.Filter(tools, func(old *route) bool { return len(old.later) == 0 && !before.across(old.Stack.Last().At).Kept })
	return slices.ContainsFunc(deleted, func(old *route) bool {
		return len(deleted) == len(tools) || before.across(old.Stack.Last().At) == before.across(l.Site)
	})
}
