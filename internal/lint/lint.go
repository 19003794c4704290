// Package lint runs the steps of one check: evaluation, judgement and the rules.
package lint

import (
	"context"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/engine"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/rules"
)

// Result is what a check found. Findings have their default levels, and include the pedantic ones.
type Result struct {
	// The engine's table of keys has the inferred ones too.
	engine.Result
	Findings []finding.Finding
	Launches []rules.Verdict
}

// Run checks a program. It fails only when ctx ends.
func Run(ctx context.Context, program ir.Program, settings *config.Config, options engine.Options) (*Result, error) {
	evaluated, err := engine.Run(ctx, program, settings, options)
	if err != nil {
		return nil, err
	}
	result := &Result{Result: *evaluated}
	judge.Infer(result.Keys, result.Candidates, &result.Log)
	result.Findings, result.Launches = rules.Check(judge.New(judge.Policy{Table: result.Keys, Config: settings}, &result.Log, result.Files))
	return result, nil
}
