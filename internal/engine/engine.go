// Package engine decides where evaluation starts, runs it, and returns what it saw.
package engine

import (
	"context"
	"slices"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/eval"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

// Options adjusts a run.
type Options struct {
	// Focus lists the files whose findings are wanted; nil means all. It saves work and changes none of their findings.
	Focus []string
	// Partial means that the program's importers cannot be seen, so what depends on a caller is not reported.
	Partial bool
	// Watch lists more variables to follow through the log. They get no role.
	Watch []string
	// Uses are places that use those, or keys, under a name which no search for words finds, such as a prefix and its rest.
	Uses []ir.Span
	// LibraryReads are the reads that libraries make for the program, which no evaluation sees.
	LibraryReads []*seen.Read
	// Progress, if set, is told how many of the starting points found so far are done. It may be called concurrently.
	Progress func(done, total int)
	// Memory, if set, is shared with a run on another version of the program.
	Memory *eval.Memory
}

// Result is what a run saw.
type Result struct {
	// Log is all that the evaluator saw.
	Log seen.Log
	// Skipped lists the files whose evaluation failed.
	Skipped []finding.Skip
	// Crashed means that a file was skipped because of a fault in envlint.
	Crashed bool
	// Bears reports whether the body of a top function, in this or another version of its file, may bear on the result.
	Bears func(*ir.Func) bool
}

// Run evaluates a program, and follows the table's keys through it. It fails only when ctx ends.
func Run(ctx context.Context, program ir.Program, settings *config.Config, table *keys.Table, options Options) (*Result, error) {
	x := index.New(program)
	// Two versions of a project share evaluations only if they follow the same names in the same order.
	followed := slices.Compact(slices.Sorted(slices.Values(options.Watch)))
	c := newClimber(eval.New(x, settings, table, followed), options.Progress)
	c.keys, c.Memory = table, options.Memory
	if err := c.climbFor(ctx, table, options); err != nil {
		return nil, err
	}
	result := &Result{Log: c.log(options), Skipped: c.failures()}
	result.Crashed = len(result.Skipped) > 0
	result.Bears = func(*ir.Func) bool { return true }
	// A closer answer holds on to all that the evaluator knew, which is worth it only if another version follows.
	if options.Memory != nil && !result.Crashed {
		result.Bears = func(fn *ir.Func) bool { return c.bears(fn, table) }
	}
	return result, nil
}
