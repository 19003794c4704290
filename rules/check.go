package rules

import (
	"cmp"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// definition is a rule with its check. A rule that the filters report, such as bad-ignore, has none.
type definition struct {
	Rule
	// replaces lists the rules whose finding at the same launch is about the same fault.
	replaces []string
	// leaks means that a finding makes its launch's status leaking.
	leaks bool
	// graded means that the judge sets the level of its findings, key by key.
	graded bool
	// checkSite looks at one call that starts a process, and checkLog at everything else that the evaluator saw.
	checkSite func(*pass, *judge.Site)
	checkLog  func(*pass)
}

// pass is one run of one rule.
type pass struct {
	*judge.Judge
	*definition
	// byRemedy holds the launches by the call at which their environment is best changed.
	byRemedy map[ir.Span][]*seen.Launch
	findings []finding.Finding
	reported map[ir.Span]int
}

// Check runs the rules on a judged log, and gives a verdict on each launch.
func Check(j *judge.Judge) (findings []finding.Finding, verdicts []Verdict) {
	byRemedy := map[ir.Span][]*seen.Launch{}
	for _, l := range j.Launches {
		byRemedy[remedy(l).At] = append(byRemedy[remedy(l).At], l)
	}
	passes := make([]*pass, len(definitions))
	for i, d := range definitions {
		passes[i] = &pass{Judge: j, definition: d, byRemedy: byRemedy, reported: map[ir.Span]int{}}
	}
	for _, s := range j.Sites {
		var here []finding.Finding
		for _, p := range passes {
			if before := len(p.findings); p.checkSite != nil {
				p.checkSite(p, s)
				here = append(here, p.findings[before:]...)
			}
		}
		here = withoutReplaced(here)
		findings, verdicts = append(findings, here...), append(verdicts, verdict(j, s, here))
	}
	for _, p := range passes {
		if p.checkLog != nil {
			p.checkLog(p)
			findings = append(findings, p.findings...)
		}
	}
	slices.SortStableFunc(findings, func(a, b finding.Finding) int {
		return cmp.Or(judge.CompareSpans(a.At, b.At), cmp.Compare(a.Rule, b.Rule))
	})
	return findings, verdicts
}

// withoutReplaced leaves one finding for each fault of one launch. One that only --pedantic shows replaces others only there.
func withoutReplaced(findings []finding.Finding) (kept []finding.Finding) {
	for _, f := range findings {
		i := slices.IndexFunc(findings, func(other finding.Finding) bool { return slices.Contains(definitionOf(other.Rule).replaces, f.Rule) })
		switch {
		case i < 0:
			kept = append(kept, f)
		case findings[i].Pedantic && !f.Pedantic:
			f.StandsInFor = findings[i].Rule
			kept = append(kept, f)
		}
	}
	return kept
}

// newFinding returns a finding at the rule's default level.
func (p *pass) newFinding(at seen.Frame, keys ...string) finding.Finding {
	return finding.Finding{Rule: p.Name, Severity: p.Severity, At: at.At, Function: at.Func.Name, Keys: keys}
}

// weighKeys adds to a finding's trace why each inferred key counts. One that rests only on keys inferred by use,
// or on a fallback from a weak key, is a warning.
func (p *pass) weighKeys(f *finding.Finding) {
	byUse := 0
	for _, name := range f.Keys {
		key := p.Table.Lookup(name)
		if key.Basis == keys.ByUse || key.Weak() && key.Role == keys.Parent && !lexicon.MeansCoordinator(name) {
			byUse++
		}
		if key.Weak() || key.Origin == keys.Inferred && key.Role == keys.Parent && !lexicon.MeansCoordinator(name) {
			f.Trace = append(f.Trace, finding.Step{At: key.At, Note: name + " counts as a key: " + key.Why})
		}
	}
	if byUse > 0 && byUse == len(f.Keys) && !p.graded {
		f.Severity = finding.Warning
	}
}

// report adds a finding. A second one at its place only adds keys.
func (p *pass) report(f finding.Finding) {
	if i, again := p.reported[f.At]; again {
		p.findings[i].Keys = lists.Union(p.findings[i].Keys, f.Keys...)
		return
	}
	p.weighKeys(&f)
	p.reported[f.At], p.findings = len(p.findings), append(p.findings, f)
}
