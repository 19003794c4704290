// Package review judges a change. It checks the project before and after it, and keeps what the change is to blame for.
package review

import (
	"context"
	"slices"

	"github.com/envlint/envlint/internal/filter/gate"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/report"
)

// Options adjusts a review.
type Options struct {
	Pedantic bool
	Progress func(done, total int)
}

// Result is what a change does to a project.
type Result struct {
	// Analysis is the check of the project after the change. Its findings include those of scrub-removed.
	Analysis *project.Analysis
	// Introduced holds those of its findings that are new.
	Introduced []report.Finding
	Hidden     []Hidden
	// Unknown has an entry for each launch that is newly unknown, with the reason as its message.
	Unknown []report.Finding
}

// Hidden is a finding that a change introduces, and that is not shown.
type Hidden struct {
	report.Finding
	// By names what hides it.
	By string
}

// Run reviews a commit to be, given its change to each of its parents. A merge is not to blame for what one parent has.
func Run(ctx context.Context, p *project.Project, changes []*gate.Change, options Options) (*Result, error) {
	var all *Result
	for _, change := range changes {
		result, err := compare(ctx, p, change, options)
		if err != nil {
			return nil, err
		}
		if err := result.uncover(ctx, p, change, options); err != nil {
			return nil, err
		}
		if all == nil {
			all = result
			continue
		}
		itself := func(f report.Finding) report.Finding { return f }
		all.Introduced = common(all.Introduced, result.Introduced, itself)
		all.Unknown = common(all.Unknown, result.Unknown, itself)
		all.Hidden = common(all.Hidden, result.Hidden, func(h Hidden) report.Finding { return h.Finding })
	}
	return all, nil
}

func common[T any](a, b []T, findingOf func(T) report.Finding) []T {
	return slices.DeleteFunc(a, func(x T) bool {
		return !slices.ContainsFunc(b, func(y T) bool { return findingOf(x).Fingerprint == findingOf(y).Fingerprint })
	})
}
