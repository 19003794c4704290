package rules

import (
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
	launches := slices.SortedStableFunc(slices.Values(s.Launches), func(a, b *seen.Launch) int { return relevance(j, s, b) - relevance(j, s, a) })
	first, duty := launches[0], j.Duty(launches[0])
	v := Verdict{At: s.At, Status: NotWorker, Program: ProgramName(first), Reason: duty.Why, Launches: launches}
	leaks := lists.Filter(findings, func(f finding.Finding) bool { return definitionOf(f.Rule).leaks })
	shown := lists.Filter(leaks, func(f finding.Finding) bool { return !f.Pedantic })
	switch {
	case len(shown) > 0:
		v.leak(shown)
	case len(s.Doubts) > 0:
		v.Status, v.Keys, v.Reason = Unknown, names(s.Doubts), duty.Why+", but "+whyInDoubt(s.Doubts[0])
	case slices.ContainsFunc(launches, func(l *seen.Launch) bool { return l.Abandoned }):
		v.Status, v.Reason = Unknown, "its command line was too much work to follow"
	case len(leaks) > 0:
		v.leak(leaks)
		v.Pedantic = true
	case len(s.Deferred) > 0:
		v.Status, v.Keys = Leaking, names(s.Deferred)
		v.Reason = fmt.Sprintf("it passes on %s, which is reported where this script is started", list(v.Keys))
	case duty.Applies():
		v.Status, v.Reason = Decided, duty.Why+", and it leaves no key to inheritance"
	case duty.Unnamed:
		v.Status, v.Reason = Unknown, whyUnnamed(first)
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

func whyInDoubt(doubt judge.Gap) string {
	if !doubt.Fate().State.Has(seen.Unknown|seen.Lost) && doubt.Launch.Env.Extended {
		return "only an unknown addition to its environment may set " + doubt.Key.Name
	}
	return "its environment could not be worked out"
}

func whyUnnamed(l *seen.Launch) string {
	why := "its program could not be worked out"
	if l.Kind == seen.Open {
		why = "a shell runs a command from outside"
	}
	return why + "; an envlint:starts comment can name it"
}
