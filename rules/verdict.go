package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// Status is the verdict on a launch.
type Status string

// The verdicts.
const (
	Decided   Status = "decided"
	Leaking   Status = "leaking"
	NotWorker Status = "not-a-worker"
	Unknown   Status = "unknown"
)

// Verdict is one call that starts a process, and what became of it.
type Verdict struct {
	At     ir.Span
	Status Status
	// Pedantic means that it is leaking, and that only --pedantic reports that.
	Pedantic bool
	// Program names what is started, for people, and Reason says why the launch has its status.
	Program, Reason string
	// Keys are those that leak, or whose fate is unknown.
	Keys []string
	// Launches are the ways in which the call starts a process, the one that the verdict is about first.
	Launches []*seen.Launch
}

func verdict(j *judge.Judge, s *judge.Site, findings []finding.Finding) Verdict {
	ranks := make(map[*seen.Launch]int, len(s.Launches))
	for _, l := range s.Launches {
		ranks[l] = relevance(j, s, l)
	}
	launches := slices.SortedStableFunc(slices.Values(s.Launches), func(a, b *seen.Launch) int { return ranks[b] - ranks[a] })
	first, duty := launches[0], j.Duty(launches[0])
	v := Verdict{At: s.At, Status: NotWorker, Program: ProgramName(first), Reason: duty.Why, Launches: launches}
	leaks := lists.Filter(findings, func(f finding.Finding) bool { return definitionOf(f.Rule).leaks })
	shown := lists.Filter(leaks, func(f finding.Finding) bool { return !f.Pedantic })
	switch {
	case len(shown) > 0:
		v.leak(shown)
	case len(s.Doubts) > 0:
		v.Status, v.Keys, v.Reason = Unknown, names(s.Doubts), duty.Why+", but "+whyInDoubt(j, s.Doubts)
	case slices.ContainsFunc(launches, func(l *seen.Launch) bool { return l.Abandoned }):
		lost := launches[slices.IndexFunc(launches, func(l *seen.Launch) bool { return l.Abandoned })]
		v.Status, v.Reason = Unknown, "its command line "+stopped(j, lost.Stop)
	case len(leaks) > 0:
		v.leak(leaks)
		v.Pedantic = true
	case len(s.Deferred) > 0:
		v.Status, v.Keys = Leaking, names(s.Deferred)
		v.Reason = fmt.Sprintf("it passes on %s, which is reported where this script is started", list(v.Keys))
	case duty.Applies() && !slices.ContainsFunc(launches, func(l *seen.Launch) bool { return len(j.Duty(l).Keys) > 0 || l.Script != nil }):
		v.Status, v.Reason = Decided, duty.Why+", but no key is known that it must decide"
	case duty.Applies():
		v.Status, v.Reason = Decided, duty.Why+", and it leaves no key to inheritance"
	case duty.Unnamed:
		v.Status, v.Reason = Unknown, whyUnnamed(j, first)
	}
	return v
}

func (v *Verdict) leak(findings []finding.Finding) {
	v.Status, v.Reason = Leaking, findings[0].Message
	for _, f := range findings {
		v.Keys = lists.Union(v.Keys, f.Keys...)
	}
}

// relevance ranks the ways in which a call starts a process, for the one that its verdict is about.
func relevance(j *judge.Judge, s *judge.Site, l *seen.Launch) int {
	own := func(g judge.Gap) bool { return g.Launch == l }
	signs := []bool{
		l.Kind != seen.Tool,
		j.Duty(l).Unnamed,
		j.Duty(l).Applies(),
		slices.ContainsFunc(s.Gaps, own),
		slices.ContainsFunc(s.Doubts, own),
		slices.ContainsFunc(s.Gaps, func(g judge.Gap) bool { return own(g) && g.Level > judge.Pedantic }),
	}
	for rank, holds := range slices.Backward(signs) {
		if holds {
			return rank + 1
		}
	}
	return 0
}

func whyInDoubt(j *judge.Judge, doubts []judge.Gap) string {
	// One form of a command casts doubt on the others, and has the reason.
	doubt := doubts[max(0, slices.IndexFunc(doubts, func(g judge.Gap) bool { return g.Fate().State.Has(seen.Unknown) }))]
	stop := doubt.Launch.Env.Stop
	if !doubt.Fate().State.Has(seen.AnyInherited) || doubt.Fate().State.Has(seen.Unknown|seen.Lost) || !doubt.Launch.Env.Extended {
		return "its environment " + stopped(j, stop)
	}
	why := "only an unknown addition to its environment may set " + doubt.Key.Name
	if stop.At.File != "" {
		why += ": one that " + stopped(j, stop)
	}
	return why
}

func whyUnnamed(j *judge.Judge, l *seen.Launch) string {
	why := "its program " + stopped(j, l.Stop)
	if l.Kind == seen.Open {
		why = "a shell runs a command that " + stopped(j, l.Stop)
	}
	// A helper that is handed its command has no one program, but its callers' have.
	if helper := l.Frame().Func.Name; helper != "" && l.Place == 0 && l.Needs&(seen.InputProgram|seen.InputArguments) != 0 && !l.Computed {
		return why + "; the spawners setting can declare " + helper + ", or an envlint:starts comment can name the program"
	}
	return why + "; an envlint:starts comment can name it"
}

// stopped completes a sentence about a program or an environment with where the analysis lost it.
func stopped(j *judge.Judge, stop seen.Stop) string {
	why := cmp.Or(stop.Why, "could not be worked out")
	if stop.At.File == "" {
		return why
	}
	return fmt.Sprintf("%s (%s:%d)", why, stop.At.File, j.LineOf(stop.At))
}
