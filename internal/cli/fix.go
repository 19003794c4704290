package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/envlint/envlint/internal/fix"
	"github.com/envlint/envlint/internal/report"
)

func (c *checker) checkFixFlags() error {
	switch {
	case c.dryRun && !c.fix:
		return errors.New("--dry-run shows what --fix would do; give both")
	case c.dryRun && c.format.value != textFormat:
		return errors.New("--dry-run prints a diff, so it cannot go with --format")
	case c.fix && c.diff != "":
		return errors.New("after --fix the diff would no longer match the tree; use --since instead of --diff")
	case c.fix && c.writeBaseline != "":
		return errors.New("--fix and --write-baseline are two steps; run --fix first")
	}
	return nil
}

// mend fixes the findings of a check, and returns a check of what remains. A dry run prints the fixes instead.
func (c *checker) mend(ctx context.Context, paths []string, result *outcome) (*outcome, error) {
	meter := c.startProgress()
	options := fix.Options{Pedantic: c.pedantic, Accepted: c.accepted(result), Progress: meter.update}
	plan, err := await(ctx, func() (*fix.Plan, error) { return fix.Prepare(ctx, result.project, result.analysis, options) })
	if meter.stop(); err != nil {
		return nil, err
	}
	summary := fmt.Sprintf("%d of %s in %s", plan.Fixed, report.Count(len(result.report.Findings), "finding"), report.Count(len(plan.Files), "file"))
	if plan.Partly > 0 {
		summary += fmt.Sprintf(", and some keys of %d more", plan.Partly)
	}
	if c.dryRun {
		summary, err = "would fix "+summary, c.printDiff(plan)
	} else {
		summary, err = "fixed "+summary, writePlan(ctx, plan)
	}
	if err != nil {
		return nil, err
	}
	for _, notice := range plan.Notices {
		c.say(notice)
	}
	if len(result.report.Findings) > 0 {
		c.say(summary)
	}
	if c.dryRun || len(plan.Files) == 0 {
		return result, nil
	}
	return c.watch(ctx, paths)
}

// accepted returns the fingerprints of the findings that a baseline or the gate hides.
func (c *checker) accepted(result *outcome) map[string]bool {
	accepted := map[string]bool{}
	for _, f := range result.analysis.Report(c.pedantic).Findings {
		accepted[f.Fingerprint] = true
	}
	for _, f := range result.report.Findings {
		delete(accepted, f.Fingerprint)
	}
	return accepted
}

// writePlan goes on to the last file once it has begun. It prints nothing, as a closed pipe would end the process.
func writePlan(ctx context.Context, plan *fix.Plan) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return plan.Write()
}

func (c *checker) printDiff(plan *fix.Plan) error {
	for _, file := range plan.Files {
		diff := file.Diff()
		if isTerminal(c.Out) {
			diff = strings.Map(visible, strings.ReplaceAll(diff, "\r\n", "\n"))
		}
		if _, err := io.WriteString(c.Out, diff); err != nil {
			return err
		}
	}
	return nil
}

// visible keeps source text from sending commands to a terminal.
func visible(r rune) rune {
	if unicode.IsControl(r) && r != '\n' && r != '\t' {
		return unicode.ReplacementChar
	}
	return r
}
