package rules

import (
	"cmp"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// names returns the keys of some gaps: the project's first, and then each pack's in its own order.
func names(gaps []judge.Gap) (found []string) {
	var packs []*catalog.Pack
	for _, g := range gaps {
		if g.Key.Role != keys.Session {
			found = lists.Union(found, g.Key.Name)
		} else if !slices.Contains(packs, g.Key.Pack) {
			packs = append(packs, g.Key.Pack)
		}
	}
	slices.SortFunc(packs, func(a, b *catalog.Pack) int { return cmp.Compare(a.Name(), b.Name()) })
	for _, pack := range packs {
		for _, key := range slices.Concat(pack.Session, pack.Lesser) {
			if slices.ContainsFunc(gaps, func(g judge.Gap) bool { return g.Key.Name == key.Name }) {
				found = lists.Union(found, key.Name)
			}
		}
	}
	return found
}

// reportGaps reports the finding that describe makes of some gaps, at the level of the worst.
func (p *pass) reportGaps(gaps []judge.Gap, describe func([]judge.Gap) finding.Finding) {
	if len(gaps) == 0 {
		return
	}
	level := worst(gaps).Level
	graded := func(gaps []judge.Gap) finding.Finding {
		f := describe(gaps)
		f.Severity, f.Pedantic = level.Severity(), level == judge.Pedantic
		return f
	}
	f := graded(gaps)
	if major := lists.Filter(gaps, func(g judge.Gap) bool { return !g.Minor }); !f.Pedantic && len(major) < len(gaps) {
		fuller := f
		f = graded(major)
		f.Fuller = &fuller
	}
	p.report(f)
}

// worst returns the first gap of the highest level.
func worst(gaps []judge.Gap) judge.Gap {
	return slices.MaxFunc(gaps, func(a, b judge.Gap) int { return cmp.Compare(a.Level, b.Level) })
}

// harm says what goes wrong, as the end of a sentence, if that is known of any gap.
func harm(gaps []judge.Gap) string {
	if harmful := lists.Filter(gaps, func(g judge.Gap) bool { return g.Harm != "" }); len(harmful) > 0 {
		return ", so " + worst(harmful).Harm
	}
	return ""
}

// launchFinding returns a finding about some gaps, with its trace and the place of its remedy.
func (p *pass) launchFinding(s *judge.Site, gaps []judge.Gap) finding.Finding {
	f := p.newFinding(s.Frame, names(gaps)...)
	f.Trace, f.Remedy = p.launchTrace(s, gaps), remedy(gaps[0].Launch).At
	if l := leakiest(gaps); p.listHelp(l, f.Keys) != "" && p.Name != TmuxForward {
		_, f.Scrub = p.scrubList(l)
	}
	return f
}

// remedy returns the call at which a launch's environment is best changed.
func remedy(l *seen.Launch) seen.Frame {
	if l.Pane != nil && l.Pane.Created != nil {
		return l.Pane.Created.Last()
	}
	return l.Stack[l.Site]
}

// futile explains a scrub that does nothing, if there is one.
func futile(gaps []judge.Gap) string {
	if i := slices.IndexFunc(gaps, func(g judge.Gap) bool { return g.Fate().Futile.Why != "" }); i >= 0 {
		return ": " + gaps[i].Fate().Futile.Why
	}
	return ""
}

// fixFor completes a fix, or returns nil where it would change a helper that also starts other things.
func (p *pass) fixFor(gaps []judge.Gap, fix finding.Fix) *finding.Fix {
	l := gaps[0].Launch
	at := remedy(l).At
	if slices.ContainsFunc(gaps, func(g judge.Gap) bool { return remedy(g.Launch).At != at || g.Launch.InEditor() }) {
		return nil
	}
	// A key that is inferred by use may be a mistake, and code is not changed on the strength of it.
	byUse := func(name string) bool { return p.Table.Lookup(name).Basis == keys.ByUse || p.Role(name) == "" }
	fix.Remove, fix.Forward = slices.DeleteFunc(slices.Clone(fix.Remove), byUse), slices.DeleteFunc(slices.Clone(fix.Forward), byUse)
	_, fix.Beside = p.scrubList(l)
	// A helper that takes out one agent's mark is meant to take out the rest, whatever it starts.
	moreMarks := fix.Beside.File != "" && !slices.ContainsFunc(fix.Remove, func(name string) bool { return p.Role(name) != keys.Session })
	for _, other := range p.byRemedy[at] {
		shared := at != l.Frame().At && other.Kind != seen.Shell && other.Frame().At != l.Frame().At && ProgramName(other) != ProgramName(l)
		if shared && !moreMarks && !p.Duty(other).Worker {
			return nil
		}
		// A value that some path sets on purpose must survive the fix.
		unset := lists.Filter(fix.Remove, func(name string) bool {
			return !other.Env.Keys[name].State.Has(seen.Set | seen.Forwarded | seen.Assigned)
		})
		if len(unset) < len(fix.Remove) {
			fix.Beside = ir.Span{}
		}
		if !fix.Tmux {
			fix.Remove = unset
		}
	}
	if len(fix.Remove)+len(fix.Forward) == 0 {
		return nil
	}
	return &fix
}
