package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/envlint/envlint/internal/filter/gate"
	"github.com/envlint/envlint/internal/project"
)

func (c *checker) gated() bool { return c.diff != "" || c.since != "" }

// checkChange checks the project as it is and as it was, and keeps what is new.
// Both get today's configuration, so that declaring a key does not make its old leaks new.
func (c *checker) checkChange(ctx context.Context, p *project.Project, progress func(done, total int)) (*outcome, error) {
	change, err := c.readChange(ctx, p)
	if err != nil {
		return nil, err
	}
	after, err := c.checkOnce(ctx, p, project.CheckOptions{Touched: change.Touched, Remember: true, Progress: progress})
	if err != nil {
		return nil, err
	}
	before := after
	if len(change.Before) > 0 && len(after.report.Findings) > 0 && !after.analysis.Unaffected(change.Before) {
		before, err = c.checkOnce(ctx, p, project.CheckOptions{
			Overlay: change.Before, Plain: after.analysis, Only: change.Origins(after.report.Findings), Progress: progress,
			// A file may have been renamed into the named paths from outside them.
			Also: slices.Collect(maps.Keys(change.Before)),
		})
		if err != nil {
			return nil, err
		}
	}
	if before.analysis.Result.Crashed && !after.analysis.Result.Crashed {
		return nil, errors.New("envlint crashed on the code as it was before the change; please report this")
	}
	after.keep(change.Introduced(before.report.Findings, after.report.Findings, before.analysis.Result.Skipped))
	return after, nil
}

func (c *checker) readChange(ctx context.Context, p *project.Project) (*gate.Change, error) {
	if c.since != "" {
		return gate.Since(ctx, p.Tree, p.Root, string(c.since))
	}
	diff, err := c.readDiff()
	if err != nil {
		return nil, fmt.Errorf("cannot read the diff: %w", err)
	}
	return gate.Read(diff, p.Tree, p.Root, p.Dir)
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
