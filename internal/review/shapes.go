package review

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/filter/gate"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/scrub"
	"github.com/envlint/envlint/internal/util/lists"
)

// shapes compares the decisions that the code spells out before and after a change, without evaluating it.
type shapes struct {
	before, after *version
	// concerned are the earlier functions that the change edits, or that use something which it edits.
	concerned []*ir.Func
	lost      []loss
	// added holds the decisions that functions have gained, and listed the names on the lines that the change wrote.
	added  []scrub.Decision
	listed []scrub.Name
	// watched holds the variables that the earlier code may remove by name.
	watched map[string]bool
}

// loss is a decision that a function no longer makes. Now is nil if the function is gone.
type loss struct {
	scrub.Decision
	old, now *ir.Func
	// partial means that the function still makes it, but no longer at Site.
	partial bool
}

func newShapes(change *gate.Change, before, after *project.Program) *shapes {
	paths := slices.Sorted(maps.Keys(change.Before))
	s := &shapes{before: newVersion(before, paths, change.Later), after: newVersion(after, paths, change.Earlier)}
	edited := s.before.definitions
	var written []*ir.Func
	for _, d := range s.after.definitions {
		if written = lists.Union(written, d.fn); !slices.ContainsFunc(edited, func(e definition) bool { return e.name == d.name }) {
			// Lines that are only added can undo a scrub too.
			if old := s.after.twin(d.fn, s.before); old != nil {
				s.concerned = lists.Union(s.concerned, old)
			}
		}
	}
	s.concern(edited)
	for _, fn := range s.concerned {
		now := s.before.twin(fn, s.after)
		for _, d := range s.before.Summary(fn).Decisions {
			if now == nil || !s.after.Summary(now).Makes(d) {
				s.lost = append(s.lost, loss{Decision: d, old: fn, now: now})
			} else {
				s.lost = append(s.lost, s.partialLosses(d, fn, now)...)
			}
		}
		if now != nil {
			written = lists.Union(written, now)
		}
	}
	if len(s.lost) > 0 {
		s.noteAdded(written)
	}
	return s
}

// spellsName matches code that may name a variable.
var spellsName = regexp.MustCompile(`\b[A-Z][A-Z0-9_]{3,}\b`)

// mayBeInScrub reports whether an edit of a definition may matter to a scrub in the code that uses it.
func (s *shapes) mayBeInScrub(d definition) bool {
	isConstant := d.at != d.fn.Span
	bears := func(line []byte) bool { return aboutEnvironments(line) || isConstant && spellsName.Match(line) }
	isEdited := func(m scrub.Mention) bool { return d.at.Contains(m.At) && !s.before.across(m.At).Kept }
	return slices.ContainsFunc(s.before.edited(d.at), bears) || slices.ContainsFunc(s.before.Summary(d.fn).Listed, isEdited)
}

// concern adds the edited functions, and the users of those lists, predicates and helpers that may be part of a scrub.
func (s *shapes) concern(edited []definition) {
	const hops = 2
	var next []definition
	for _, d := range edited {
		s.concerned = lists.Union(s.concerned, d.fn)
		if s.mayBeInScrub(d) {
			next = append(next, d)
		}
	}
	for range hops {
		used := next
		next = nil
		for _, d := range lists.Filter(used, func(d definition) bool { return d.name != "" }) {
			for _, user := range s.before.users(d) {
				if !slices.Contains(s.concerned, user) {
					s.concerned, next = append(s.concerned, user), append(next, definition{user.Name, user.Span, user})
				}
			}
		}
	}
}

func (s *shapes) noteAdded(written []*ir.Func) {
	for _, fn := range written {
		summary := s.after.Summary(fn)
		earlier := &scrub.Summary{}
		if twin := s.after.twin(fn, s.before); twin != nil {
			earlier = s.before.Summary(twin)
		}
		s.added = append(s.added, lists.Filter(summary.Decisions, func(d scrub.Decision) bool {
			return !slices.ContainsFunc(earlier.Decisions, func(e scrub.Decision) bool {
				// A decision that goes from a command line into an environment, or back, takes another way from there.
				return e.Name == d.Name && e.Gives == d.Gives && e.Depth <= d.Depth && (d.Depth > 0 || e.InCommand == d.InCommand)
			})
		})...)
		for _, mention := range summary.Listed {
			isNew := !slices.ContainsFunc(earlier.Listed, func(m scrub.Mention) bool { return m.Name == mention.Name })
			rewrites := slices.ContainsFunc(s.lost, func(l loss) bool { return l.now == fn && mention.Name.Covers(l.Name) })
			if !s.after.across(mention.At).Kept && (isNew || rewrites) {
				s.listed = append(s.listed, mention.Name)
			}
		}
	}
}

// Every variable that is followed makes each environment longer, so the numbers of them are bounded.
const (
	maxRemovalsWatched = 96
	maxOthersWatched   = 24
)

// watch returns the variables whose fate the change may alter, for the evaluator to follow in both versions.
func (s *shapes) watch() []string {
	var removals, listed, gifts []string
	for _, l := range s.lost {
		if l.Gives {
			gifts = lists.Union(gifts, standIn(l.Name))
		} else {
			removals = lists.Union(removals, standIn(l.Name))
		}
	}
	for _, fn := range s.concerned {
		summary := s.before.Summary(fn)
		for _, name := range summary.Removed {
			removals = lists.Union(removals, standIn(name))
		}
		for _, mention := range summary.Listed {
			if summary.Handles && !s.before.across(mention.At).Kept {
				listed = lists.Union(listed, standIn(mention.Name))
			}
		}
	}
	s.watched = map[string]bool{}
	for _, name := range slices.Concat(removals, listed) {
		s.watched[name] = true
	}
	first := func(count int, names []string) []string { return names[:min(len(names), count)] }
	return slices.Concat(first(maxRemovalsWatched, removals), first(maxOthersWatched, listed), first(maxOthersWatched, gifts))
}

// anySuffix completes a prefix to a name that stands for all the others which start with it.
const anySuffix = "ANYOTHERNAME"

func standIn(name scrub.Name) string {
	if prefix, ok := name.Prefix(); ok {
		return prefix + anySuffix
	}
	return string(name)
}

// nameOf undoes standIn.
func nameOf(variable string) scrub.Name {
	if prefix, ok := strings.CutSuffix(variable, anySuffix); ok {
		return scrub.Name(prefix + "*")
	}
	return scrub.Name(variable)
}

// loses returns a loss of a decision about a variable.
func (s *shapes) loses(name scrub.Name, gives bool) (loss, bool) {
	i := slices.IndexFunc(s.lost, func(l loss) bool { return l.Name.Covers(name) && l.Gives == gives })
	if i < 0 {
		return loss{}, false
	}
	return s.lost[i], true
}

// moves reports whether the change makes a decision about a variable somewhere else, or may in a shape that is not known.
func (s *shapes) moves(name scrub.Name, gives bool) bool {
	return slices.ContainsFunc(s.added, func(d scrub.Decision) bool { return d.Name.Covers(name) && (d.Gives || !gives) }) ||
		slices.ContainsFunc(s.listed, func(listed scrub.Name) bool { return listed.Covers(name) })
}

// narrows reports whether the change replaces a removal by prefix with one of some names under that prefix.
func (s *shapes) narrows(name scrub.Name) bool {
	return slices.ContainsFunc(s.lost, func(l loss) bool {
		_, isPrefix := l.Name.Prefix()
		return isPrefix && l.Name.Covers(name) && l.now != nil && slices.ContainsFunc(s.after.Summary(l.now).Decisions, func(d scrub.Decision) bool {
			return !d.Gives && l.Name.Covers(d.Name)
		})
	})
}

// outlives reports whether a function still builds or passes the environment that it made a decision about.
func (s *shapes) outlives(l loss) bool {
	there := s.before.across(l.Site)
	if l.partial || l.now == nil || l.Whole && there.Start == there.End {
		return l.partial
	}
	was, is := s.before.Summary(l.old), s.after.Summary(l.now)
	if l.InCommand || l.Lasting || l.Gives && !was.Handles {
		// There is no environment to be seen, so the function must be much what it was.
		first, last := s.before.lines(l.old.Span)
		return is.Handles || first == last || 2*len(s.before.edited(l.old.Span)) <= last-first+1
	}
	if !is.Handles {
		// What it starts now gets all of the process's environment.
		return is.Starts || s.stillTakes(l)
	}
	admitted := slices.ContainsFunc(is.Admits, func(name scrub.Name) bool { return name.Covers(l.Name) })
	startsAfresh := was.Copies && !is.Copies || len(was.Admits) == 0 && len(is.Admits) > 0 && !admitted
	return l.Gives || !startsAfresh
}
