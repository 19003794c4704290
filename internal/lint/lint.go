// Package lint runs the steps of one check: evaluation, judgement and the rules.
package lint

import (
	"context"
	"slices"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/engine"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/mention"
	"github.com/envlint/envlint/rules"
)

// Result is what a check found. Findings have their default levels, and include the pedantic ones.
type Result struct {
	engine.Result
	// Keys has the declared, built-in and inferred keys.
	Keys *keys.Table
	// Weaker are the variables that came close to being inferred.
	Weaker   []*mention.Variable
	Judge    *judge.Judge
	Findings []finding.Finding
	Launches []rules.Verdict
}

// Run checks a program. It fails only when ctx ends.
func Run(ctx context.Context, program ir.Program, settings *config.Config, options engine.Options) (*Result, error) {
	table := keys.NewTable(settings.Keys, catalog.New(settings))
	inference := judge.NewInference(program, table)
	options.Watch = slices.Concat(options.Watch, inference.Candidates())
	options.Uses, options.LibraryReads = inference.HiddenUses(), inference.LibraryReads()
	evaluated, err := engine.Run(ctx, program, settings, table, options)
	if err != nil {
		return nil, err
	}
	result := &Result{Result: *evaluated, Keys: table, Weaker: inference.Weaker}
	result.Bears = func(fn *ir.Func) bool { return evaluated.Bears(fn) || mention.Within(program, fn, inference.MayBeKey) }
	inference.Conclude(&result.Log)
	result.Judge = judge.New(judge.Policy{Table: table, Config: settings}, program, &result.Log)
	result.Findings, result.Launches = rules.Check(result.Judge)
	return result, nil
}
