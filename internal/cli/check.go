package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/report"
)

// checker is the main command, with its flags.
type checker struct {
	*app
	format, failOn *choice
	pedantic       bool
}

func (a *app) checkCommand() *cobra.Command {
	c := &checker{app: a, format: newChoice("text", "json"), failOn: newChoice("warning", "error")}
	command := &cobra.Command{
		Use:  "envlint [flags] [path ...]",
		Args: cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, paths []string) error { return c.run(command.Context(), paths) },
	}
	flags := command.Flags()
	flags.Var(c.format, "format", "output `FORMAT`: "+c.format.alternatives())
	flags.Var(c.failOn, "fail-on", "the lowest `LEVEL` that fails the run: "+c.failOn.alternatives())
	flags.Var((*list)(&a.options.Enable), "enable", "switch on `RULES` that the configuration or --disable=all switches off")
	flags.Var((*list)(&a.options.Disable), "disable", "switch off `RULES`, separated by commas, or all")
	flags.BoolVar(&a.options.Strict, "strict", false, "fail if any file is skipped")
	flags.BoolVar(&c.pedantic, "pedantic", false, "also report what is true but seldom harmful")
	complete(command, "format", c.format.allowed)
	complete(command, "fail-on", c.failOn.allowed)
	complete(command, "enable", ruleNames())
	complete(command, "disable", ruleNames())
	return command
}

func (c *checker) run(ctx context.Context, paths []string) error {
	p, err := c.open(ctx, paths)
	if err != nil {
		return err
	}
	meter := c.startProgress()
	analysis, err := await(ctx, func() (*project.Analysis, error) { return p.Check(ctx, project.CheckOptions{Progress: meter.update}) })
	meter.stop()
	if err != nil {
		return err
	}
	located := analysis.Report(c.pedantic)
	if err := report.WriteRemarks(c.Err, located); err != nil {
		return err
	}
	if c.format.value == "json" {
		err = report.WriteJSON(c.Out, located)
	} else {
		err = report.WriteText(c.Out, located, c.colored())
	}
	switch {
	case err != nil:
		return err
	case analysis.Failed():
		return exitStatus(statusTrouble)
	case slices.ContainsFunc(located.Findings, c.fails):
		return exitStatus(statusFindings)
	}
	return nil
}

func (c *checker) fails(f report.Finding) bool {
	return f.Severity == finding.Error || c.failOn.value == string(finding.Warning)
}
