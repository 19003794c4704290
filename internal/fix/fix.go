// Package fix mends findings. It takes the patches that the fixer of each language proposes, and keeps those that a
// check of the patched project bears out.
package fix

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/fix/edit"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/report"
)

// Plan is the changes that mend a project. Nothing has been written yet.
type Plan struct {
	// Files are sorted by path.
	Files []*File
	// Fixed counts the findings that go, and Partly those that stay with fewer keys.
	Fixed, Partly int
	// Notices say why files were left alone.
	Notices []string
}

// Options selects the findings to mend.
type Options struct {
	// Pedantic takes in the findings, and the keys of findings, that only --pedantic shows.
	Pedantic bool
	// Accepted holds the fingerprints of findings to leave alone.
	Accepted map[string]bool
	// Progress is handed to each check of a patch.
	Progress func(done, total int)
}

// attempt is one way to mend one finding.
type attempt struct {
	finding report.Finding
	patch   edit.Patch
}

// id stays the same when other fixes move the code.
func (a attempt) id() string {
	id := a.finding.Fingerprint
	for _, e := range a.patch {
		id += "\x00" + e.Text
	}
	return id
}

// mender works in rounds. Each tries one patch for every finding that is left, on the text that the last one gave.
type mender struct {
	*workspace
	Options
	rejected map[string]bool
	// also widens each check to the whole project, where a fix may bring a finding.
	also []string

	// before is the check that the round started from, and after the one with the attempts that it has accepted.
	before, after *project.Analysis
	accepted      []attempt
}

// Prepare works out the fixes for the findings that the options select. It changes only files that the analysis covers.
func Prepare(ctx context.Context, p *project.Project, analysis *project.Analysis, options Options) (*Plan, error) {
	m := &mender{workspace: newWorkspace(p, analysis), Options: options, rejected: map[string]bool{}, after: analysis}
	attempts := m.propose()
	if len(attempts) > 0 {
		for _, language := range ir.Languages {
			m.also = append(m.also, slices.DeleteFunc(slices.Clone(p.Tree.Paths(language)), analysis.Covers)...)
		}
	}
	if len(m.also) > 0 {
		var err error
		if m.after, err = m.check(ctx, nil); err != nil {
			return nil, err
		}
	}
	fixable, shown := len(m.remaining()), m.shown()
	for ; len(attempts) > 0; attempts = m.propose() {
		m.before, m.accepted = m.after, nil
		if err := m.settle(ctx, attempts); err != nil {
			return nil, err
		}
		m.apply(merge(m.accepted))
	}
	changed := fixable - len(m.remaining())
	gone := max(0, min(changed, shown-m.shown()))
	plan := &Plan{Fixed: gone, Partly: changed - gone, Notices: m.notices}
	for _, path := range slices.Sorted(maps.Keys(m.files)) {
		if file := m.files[path]; file != nil && file.fixed != file.original {
			if err := m.finish(file); err != nil {
				return nil, fmt.Errorf("the fixes would break %s (%w); please report this", file.Name, err)
			}
			plan.Files = append(plan.Files, file)
		}
	}
	return plan, nil
}

func (m *mender) shown() int { return len(m.after.Report(m.Pedantic).Findings) }

// remaining returns the findings that are still to be mended.
func (m *mender) remaining() []report.Finding {
	return slices.DeleteFunc(m.after.Report(m.Pedantic).Findings, func(f report.Finding) bool {
		return !edit.Fixable(f.Original) || !m.analysis.Covers(f.Path) || m.Accepted[f.Fingerprint]
	})
}

// propose returns the attempts of the next round. Scrub lists go first, since a longer one may mend other launches too.
func (m *mender) propose() []attempt {
	open := m.remaining()
	if attempts := m.choose(open, func(f finding.Finding) []edit.Patch { return edit.InList(f, m.fixer) }); len(attempts) > 0 {
		return attempts
	}
	originals := make([]finding.Finding, len(open))
	for i, f := range open {
		originals[i] = f.Original
	}
	return m.choose(open, func(f finding.Finding) []edit.Patch { return edit.AtLaunch(f, originals, m.fixer) })
}

// choose returns the best patch not yet rejected for each finding. One that overlaps another waits for a later round.
func (m *mender) choose(findings []report.Finding, ways func(finding.Finding) []edit.Patch) (attempts []attempt) {
	var all edit.Patch
	for _, f := range findings {
		patches := ways(f.Original)
		best := slices.IndexFunc(patches, func(patch edit.Patch) bool { return !m.rejected[attempt{f, patch}.id()] && edit.Compatible(patch, nil) })
		if best >= 0 && edit.Compatible(all, patches[best]) {
			attempts, all = append(attempts, attempt{f, patches[best]}), append(all, patches[best]...)
		}
	}
	return attempts
}

func merge(attempts []attempt) edit.Patch {
	var all edit.Patch
	for _, a := range attempts {
		all = append(all, a.patch...)
	}
	all, _ = edit.Merge(all)
	return all
}

func (m *mender) check(ctx context.Context, patch edit.Patch) (*project.Analysis, error) {
	overlay := m.overlay(patch)
	// Touched files are parsed even if the engine has no use for them.
	return m.project.Check(ctx, project.CheckOptions{
		Overlay: overlay, Plain: m.analysis, Also: m.also, Touched: slices.Collect(maps.Keys(overlay)), Progress: m.Progress,
	})
}

// settle accepts or rejects each attempt. It tries them all at once, and halves them while the blame is not clear.
func (m *mender) settle(ctx context.Context, attempts []attempt) error {
	if len(attempts) == 0 {
		return nil
	}
	together := slices.Concat(m.accepted, attempts)
	trial, err := m.check(ctx, merge(together))
	if err != nil {
		return err
	}
	effect := compare(m.before, trial, m.Pedantic)
	if effect.bearsOut(together) {
		m.accepted, m.after = together, trial
		return nil
	}
	var open []attempt
	for _, a := range attempts {
		if len(attempts) == 1 || effect.refutes(a) {
			m.rejected[a.id()] = true
		} else {
			open = append(open, a)
		}
	}
	half := 0
	if len(open) == len(attempts) {
		half = len(open) / 2
	}
	if err := m.settle(ctx, open[:half]); err != nil {
		return err
	}
	return m.settle(ctx, open[half:])
}
