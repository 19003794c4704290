package review

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/envlint/envlint/internal/filter/gate"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/report"
	"github.com/envlint/envlint/rules"
)

const byComment = "an ignore comment"

// comparison is a project before and after a change.
type comparison struct {
	change        *gate.Change
	before, after *project.Analysis
	shapes        *shapes
	pedantic      bool
	// ignored are the variables that the configuration says are no keys.
	ignored []string
}

// compare gives both versions today's configuration, so that declaring a key does not make its old leaks new.
func compare(ctx context.Context, p *project.Project, change *gate.Change, options Options) (_ *Result, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("envlint crashed on the change (%v); please report this", failure)
		}
	}()
	now, then := p.Lower(change.Before)
	shapes := newShapes(change, then, now)
	watch := shapes.watch()
	after, err := p.Check(ctx, project.CheckOptions{Program: now, Touched: change.Touched, Watch: watch, Remember: true, Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	if len(change.Before) == 0 || len(shapes.lost) == 0 && after.Unaffected(change.Before, then) {
		return &Result{Analysis: after}, nil
	}
	before, err := p.Check(ctx, project.CheckOptions{
		Overlay: change.Before, Program: then, Plain: after, Watch: watch, Progress: options.Progress,
		// A file may have been renamed into the named paths from outside them.
		Also: slices.Collect(maps.Keys(change.Before)),
	})
	if err != nil {
		return nil, err
	}
	if before.Result.Crashed && !after.Result.Crashed {
		return nil, errors.New("envlint crashed on the code as it was before the change; please report this")
	}
	c := comparison{change: change, before: before, after: after, shapes: shapes, pedantic: options.Pedantic, ignored: p.Config.Keys.Ignore}
	result := &Result{Analysis: after, Unknown: c.introduced(unknownLaunches)}
	unfiltered := c.introduced(c.unfiltered)
	for _, f := range unfiltered {
		if _, shown := after.Filter(f.Original); !shown {
			result.Hidden = append(result.Hidden, Hidden{f, byComment})
		}
	}
	if after.Enabled(rules.ScrubRemoved) {
		result.Hidden = append(result.Hidden, c.reportUndone(unfiltered)...)
	}
	result.Introduced = c.introduced(func(a *project.Analysis) []report.Finding { return a.Report(c.pedantic).Findings })
	return result, nil
}

// introduced returns what a list has after the change, and did not have before.
func (c *comparison) introduced(list func(*project.Analysis) []report.Finding) []report.Finding {
	return c.change.Introduced(list(c.before), list(c.after))
}

// unfiltered returns the findings that would be shown if there were no ignore comments.
func (c *comparison) unfiltered(a *project.Analysis) []report.Finding {
	return a.Locator().Findings(slices.DeleteFunc(slices.Clone(a.Result.Findings), func(f finding.Finding) bool {
		return f.Pedantic && !c.pedantic || !a.Enabled(f.Rule)
	}))
}

func unknownLaunches(a *project.Analysis) []report.Finding {
	var launches []finding.Finding
	for _, v := range a.Result.Launches {
		if v.Status == rules.Unknown {
			launches = append(launches, finding.Finding{At: v.At, Function: v.Launches[0].Frame().Func.Name, Message: v.Reason})
		}
	}
	return a.Locator().Findings(launches)
}
