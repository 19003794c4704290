package cli

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/envlint/envlint/internal/filter/gate"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/report"
)

const description = `envlint checks how Go, shell, Python and JavaScript code passes environments to processes.
It reports the identity keys that a worker is left to inherit, and the code that trusts them.

A path is a file, a folder or a pattern such as ./...; the default is the working directory.
Exit status: 0 nothing to report, 1 findings, 2 envlint could not do its job.`

const examples = `  envlint ./...
  envlint scripts/launch-worker.sh
  envlint --since origin/main
  envlint --staged
  envlint --fix --dry-run
  envlint explain env-leak`

const textFormat = "text"

var machineFormats = map[string]func(io.Writer, *report.Report) error{
	"json": report.WriteJSON, "sarif": report.WriteSARIF, "github": report.WriteGitHub,
	"gitlab": report.WriteGitLab, "checkstyle": report.WriteCheckstyle,
}

// checker is the main command, with its flags.
type checker struct {
	*app
	format, failOn          *choice
	fix, dryRun, staged     bool
	diff, since             word
	baseline, writeBaseline word
}

func (a *app) checkCommand() *cobra.Command {
	c := &checker{
		app: a, format: newChoice(textFormat, "json", "sarif", "github", "gitlab", "checkstyle"), failOn: newChoice("warning", "error"),
	}
	command := &cobra.Command{
		Use:     "envlint [flags] [path ...]",
		Long:    description,
		Example: examples,
		Args:    cobra.ArbitraryArgs,
		RunE:    func(command *cobra.Command, paths []string) error { return c.run(command.Context(), paths) },
	}
	flags := command.Flags()
	flags.Var(c.format, "format", "output `FORMAT`: "+c.format.alternatives())
	flags.Var(c.failOn, "fail-on", "the lowest `LEVEL` that fails the run: "+c.failOn.alternatives())
	flags.Var((*list)(&a.options.Enable), "enable", "switch on `RULES` that the configuration or --disable=all switches off")
	flags.Var((*list)(&a.options.Disable), "disable", "switch off `RULES`, separated by commas, or all")
	flags.BoolVar(&a.options.Strict, "strict", false, "fail if any file is skipped")
	flags.BoolVar(&a.options.IgnoreUnknown, "ignore-unknown", false, "pass over named files in a language that envlint does not read")
	flags.BoolVar(&c.pedantic, "pedantic", false, "also report what is true but seldom harmful")
	flags.Var(&c.diff, "diff", "report only what the diff in `FILE` introduces (- is standard input)")
	flags.Var(&c.since, "since", "report only what was introduced since `REV`")
	flags.BoolVar(&c.staged, "staged", false, "report only what the staged changes introduce, whatever the work tree holds")
	flags.Var(&c.baseline, "baseline", "leave out the findings that `FILE` accepts")
	flags.Var(&c.writeBaseline, "write-baseline", "accept today's findings by writing them to `FILE`")
	flags.BoolVar(&c.fix, "fix", false, "apply the fixes that are safe, and report what remains")
	flags.BoolVar(&c.dryRun, "dry-run", false, "with --fix, print the fixes as a diff and change nothing")
	complete(command, "format", c.format.allowed)
	complete(command, "fail-on", c.failOn.allowed)
	complete(command, "enable", ruleNames())
	complete(command, "disable", ruleNames())
	return command
}

// outcome is a finished check.
type outcome struct {
	project  *project.Project
	analysis *project.Analysis
	// report holds only the findings that are to be shown.
	report *report.Report
	// unseen says, for the gate's last line, what the change hides or leaves unknown.
	unseen string
}

// keep counts as accepted every finding that is not among fresh.
func (o *outcome) keep(fresh []report.Finding) {
	isFresh := map[string]bool{}
	for _, f := range fresh {
		isFresh[f.Fingerprint] = true
	}
	count := len(o.report.Findings)
	o.report.Findings = slices.DeleteFunc(o.report.Findings, func(f report.Finding) bool { return !isFresh[f.Fingerprint] })
	o.report.Accepted += count - len(o.report.Findings)
}

func (c *checker) run(ctx context.Context, paths []string) error {
	if err := cmp.Or(c.checkGateFlags(), c.checkFixFlags()); err != nil {
		return err
	}
	if c.staged {
		c.options.Version = gate.Index
	}
	result, err := c.watch(ctx, paths)
	if err == nil && c.fix {
		result, err = c.mend(ctx, paths, result)
	}
	if err != nil {
		if ctx.Err() != nil {
			return err
		}
		c.say(err.Error())
		return c.conclude(statusTrouble, "the change could not be checked")
	}
	if err := report.WriteRemarks(c.Err, result.report); err != nil {
		return err
	}
	if c.writeBaseline != "" {
		return c.saveBaseline(result)
	}
	if c.dryRun {
		status, _ := c.judge(result)
		return exitStatus(status)
	}
	if err := c.print(result.report); err != nil {
		return err
	}
	return c.conclude(c.judge(result))
}

// watch checks the paths, with a progress line.
func (c *checker) watch(ctx context.Context, paths []string) (*outcome, error) {
	meter := c.startProgress()
	defer meter.stop()
	return await(ctx, func() (*outcome, error) { return c.check(ctx, paths, meter.update) })
}

func (c *checker) check(ctx context.Context, paths []string, progress func(done, total int)) (*outcome, error) {
	p, err := c.open(ctx, paths)
	if err != nil {
		return nil, err
	}
	accepted, err := c.readBaseline(p)
	if err != nil {
		return nil, err
	}
	if c.gated() {
		return c.checkChange(ctx, p, accepted, progress)
	}
	analysis, err := p.Check(ctx, project.CheckOptions{Progress: progress})
	if err != nil {
		return nil, err
	}
	result := &outcome{project: p, analysis: analysis, report: analysis.Report(c.pedantic)}
	result.applyBaseline(accepted)
	return result, nil
}

func (c *checker) print(located *report.Report) error {
	located.Version = Version()
	if c.format.value == textFormat {
		return report.WriteText(c.Out, located, c.colored())
	}
	return machineFormats[c.format.value](c.Out, located)
}

// judge returns the exit status, and the reason for it that the gate gives.
func (c *checker) judge(result *outcome) (status int, reason string) {
	findings := result.report.Findings
	reason = "the change introduces " + report.Count(len(findings), "finding")
	switch {
	case result.analysis.Failed():
		return statusTrouble, "a file that had to be checked was skipped"
	case len(findings) == 0:
		return statusClean, reason + result.unseen
	case c.failOn.value == string(finding.Warning),
		slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Severity == finding.Error }):
		return statusFindings, reason + result.unseen
	}
	return statusClean, reason + ", below the level of --fail-on" + result.unseen
}

// conclude ends the run with a status, after the gate's PASS or FAIL line.
func (c *checker) conclude(status int, reason string) error {
	if c.gated() && c.format.value == textFormat {
		if err := report.WriteVerdict(c.Out, status == statusClean, reason, c.colored()); err != nil {
			return err
		}
	}
	return exitStatus(status)
}
