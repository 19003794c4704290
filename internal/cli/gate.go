package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/envlint/envlint/internal/filter/gate"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/report"
	"github.com/envlint/envlint/internal/review"
)

func (c *checker) gated() bool { return c.diff != "" || c.since != "" || c.staged }

func (c *checker) checkGateFlags() error {
	switch {
	case c.diff != "" && c.since != "", c.staged && c.diff+c.since != "":
		return errors.New("--diff, --since and --staged each name the change; give one")
	case c.writeBaseline != "" && (c.gated() || c.baseline != ""):
		return errors.New("--write-baseline records every finding, so it cannot go with --baseline, --diff, --since or --staged")
	case c.fix && c.staged:
		return errors.New("--fix edits the work tree, which --staged does not look at; use --since HEAD")
	}
	return nil
}

// checkChange keeps the findings that the change introduces, and tells what it hides or leaves unknown.
func (c *checker) checkChange(ctx context.Context, p *project.Project, accepted acceptedFindings, progress func(done, total int)) (*outcome, error) {
	changes, err := c.readChanges(ctx, p)
	if err != nil {
		return nil, err
	}
	otherVersions.Store(1)
	reviewed, err := review.Run(ctx, p, changes, review.Options{Pedantic: c.pedantic, Progress: progress})
	if err != nil {
		return nil, err
	}
	result := &outcome{project: p, analysis: reviewed.Analysis, report: reviewed.Analysis.Report(c.pedantic)}
	result.keep(reviewed.Introduced)
	result.applyBaseline(accepted)
	for _, f := range reviewed.Introduced {
		if !slices.ContainsFunc(result.report.Findings, func(shown report.Finding) bool { return shown.Fingerprint == f.Fingerprint }) {
			reviewed.Hidden = append(reviewed.Hidden, review.Hidden{Finding: f, By: "the baseline " + accepted.name})
		}
	}
	result.tellUnseen(reviewed, changes[0].Absent)
	return result, nil
}

// tellUnseen names the parts of a change that the gate lets pass without finding them right.
func (o *outcome) tellUnseen(reviewed *review.Result, absent []string) {
	notice := func(format string, args ...any) {
		o.report.Notices = append(o.report.Notices, fmt.Sprintf(format, args...))
	}
	for _, f := range reviewed.Hidden {
		notice("%s:%d: hidden by %s: %s[%s]: %s", f.File, f.Line, f.By, f.Severity, f.Rule, f.Message)
	}
	for _, launch := range reviewed.Unknown {
		notice("%s:%d: with the change, this launch is unknown: %s", launch.File, launch.Line, launch.Message)
	}
	for _, path := range absent {
		notice("%s: the change to it was not checked, as it is not checked out", o.project.Display(path))
	}
	if count := len(reviewed.Hidden); count > 0 {
		o.unseen += "; it hides " + report.Count(count, "finding")
	}
	if count := len(reviewed.Unknown); count > 0 {
		o.unseen += "; it adds " + report.Count(count, "unknown launch")
	}
}

func (c *checker) readChanges(ctx context.Context, p *project.Project) ([]*gate.Change, error) {
	if c.staged {
		return gate.Staged(ctx, p.Tree, p.Root, p.Overlay)
	}
	change, err := c.readChange(ctx, p)
	return []*gate.Change{change}, err
}

func (c *checker) readChange(ctx context.Context, p *project.Project) (*gate.Change, error) {
	if c.since != "" {
		return gate.Since(ctx, p.Tree, p.Root, string(c.since))
	}
	diff, err := c.readDiff()
	if err != nil {
		return nil, fmt.Errorf("cannot read the diff: %w", err)
	}
	return gate.Read(ctx, diff, p.Tree, p.Root, p.Dir)
}

func (c *checker) readDiff() ([]byte, error) {
	switch {
	case c.diff != "-":
		return os.ReadFile(c.path(c.diff))
	case isTerminal(c.In):
		return nil, errors.New("standard input is a terminal; pipe `git diff` into envlint, or use --since")
	}
	return io.ReadAll(c.In)
}
