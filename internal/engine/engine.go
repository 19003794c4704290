// Package engine decides where evaluation starts, runs it, and hands what it saw to the rules.
package engine

import (
	"context"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
)

// Options adjusts a run.
type Options struct {
	// Focus lists the files whose findings are wanted; nil means all. It saves work and changes none of their findings.
	Focus []string
	// Partial means that the program's importers cannot be seen, so what depends on a caller is not reported.
	Partial bool
	// Progress, if set, is told how many of the starting points found so far are done. It may be called concurrently.
	Progress func(done, total int)
}

// Status is the verdict on a launch.
type Status string

// The verdicts.
const (
	Decided   Status = "decided"
	Leaking   Status = "leaking"
	NotWorker Status = "not-a-worker"
	Unknown   Status = "unknown"
)

// Verdict is one launch and what became of it.
type Verdict struct {
	At     ir.Span
	Status Status
}

// Result is what a run found. Findings have their default levels, and include the pedantic ones.
type Result struct {
	Findings []finding.Finding
	Launches []Verdict
	// Skipped lists the files whose evaluation ran out of budget or failed.
	Skipped []finding.Skip
	// Crashed means that a file was skipped because of a fault in envlint.
	Crashed bool
}

// Run checks a program. It fails only when ctx ends.
func Run(ctx context.Context, program ir.Program, settings *config.Config, options Options) (*Result, error) {
	return &Result{}, ctx.Err()
}
