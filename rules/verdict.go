package rules

import (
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
	// Program names what is started, for people, and Reason says why the launch has its status.
	Program, Reason string
	// Keys are those that leak, or whose fate is unknown.
	Keys []string
	// Launches are the ways in which the call starts a process, the one that the verdict is about first.
	Launches []*seen.Launch
}

func verdict(j *judge.Judge, s *judge.Site, findings []finding.Finding) Verdict {
	weight := func(l *seen.Launch) int {
		switch {
		case slices.ContainsFunc(s.Gaps, func(g judge.Gap) bool { return g.Launch == l }):
			return 3
		case j.Duty(l).Worker || len(j.Duty(l).Keys) > 0:
			return 2
		case l.Kind != seen.Tool:
			return 1
		}
		return 0
	}
	launches := slices.SortedStableFunc(slices.Values(s.Launches), func(a, b *seen.Launch) int { return weight(b) - weight(a) })
	d := j.Duty(launches[0])
	v := Verdict{At: s.At, Status: NotWorker, Program: ProgramName(launches[0]), Reason: d.Why, Launches: launches}
	findings = lists.Filter(findings, func(f finding.Finding) bool { return !f.Pedantic && definitionOf(f.Rule).leaks })
	switch {
	case len(findings) > 0:
		v.Status, v.Reason = Leaking, findings[0].Message
		for _, f := range findings {
			v.Keys = lists.Union(v.Keys, f.Keys...)
		}
	case len(s.Doubts) > 0:
		v.Status, v.Keys, v.Reason = Unknown, s.Doubts, d.Why+", but its environment could not be worked out"
	case slices.ContainsFunc(launches, func(l *seen.Launch) bool { return l.Abandoned }):
		v.Status, v.Reason = Unknown, "its command line was too much work to follow"
	case len(s.Gaps) > 0:
		v.Status, v.Reason = Decided, d.Why+", and it leaves only what --pedantic reports"
	case d.Worker || len(d.Keys) > 0:
		v.Status, v.Reason = Decided, d.Why+", and it leaves no key to inheritance"
	}
	return v
}
