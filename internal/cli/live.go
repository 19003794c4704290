package cli

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/envlint/envlint/internal/filter/ignore"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/live"
	"github.com/envlint/envlint/internal/live/probe"
	"github.com/envlint/envlint/internal/live/process"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/report"
)

// addLiveCommands adds ps and probe, unless the command line is a check of a folder that has one of those names.
func (a *app) addLiveCommands(root *cobra.Command, args []string) {
	ps, probing := a.psCommand(), a.probeCommand()
	root.AddCommand(ps, probing, &cobra.Command{
		Use: probe.HelperCommand, Hidden: true, DisableFlagParsing: true,
		RunE: func(command *cobra.Command, args []string) error { return probe.Help(command.Context(), args) },
	})
	chosen, rest, err := root.Find(args)
	if err != nil || chosen != ps && chosen != probing {
		return
	}
	// Another app takes the flags' values, as they are parsed again when the command runs.
	check := (&app{color: newChoice(a.color.allowed...), marks: newChoice(a.marks.allowed...)}).rootCommand()
	if _, err := os.Stat(a.path(word(chosen.Name()))); err != nil || check.ParseFlags(rest) != nil {
		return
	}
	words := check.Flags().Args()
	namesProcess := chosen == ps && slices.ContainsFunc(words, isNumber)
	namesCommand := chosen == probing && check.ArgsLenAtDash() == 0 && len(words) > 0
	if !namesProcess && !namesCommand {
		root.RemoveCommand(chosen)
	}
}

// liveRun is what ps and probe share: their flags, and the project whose keys they judge by.
type liveRun struct {
	*app
	format, failOn *choice

	project *project.Project
	live.Options
	// analysis is the static check, which runs only if its keys or its findings are needed.
	analysis *project.Analysis
}

func (a *app) newLiveRun(command *cobra.Command) *liveRun {
	r := &liveRun{app: a, format: newChoice(textFormat, "json"), failOn: newChoice("warning", "error")}
	flags := withFormat(r.format, command).Flags()
	flags.Var(r.failOn, "fail-on", "the lowest `LEVEL` that fails the run: "+r.failOn.alternatives())
	flags.Var((*list)(&a.options.Enable), "enable", "switch on `RULES` that the configuration switches off")
	flags.Var((*list)(&a.options.Disable), "disable", "switch off `RULES`, separated by commas")
	flags.BoolVar(&a.options.Strict, "strict", false, "fail if any process is skipped")
	flags.BoolVar(&r.Pedantic, "pedantic", false, "also report the marks that are seldom harmful")
	complete(command, "fail-on", r.failOn.allowed)
	return r
}

// learnKeys opens the project, and infers its keys if it declares none.
func (r *liveRun) learnKeys(ctx context.Context) (err error) {
	if err := process.Supported(); err != nil {
		return err
	}
	if r.project, err = r.open(ctx, nil); err != nil {
		return err
	}
	settings := r.project.Config
	if r.Levels, err = ignore.NewLevels(settings, r.options.Enable, r.options.Disable); err != nil {
		return err
	}
	r.Policy = judge.Policy{Table: keys.NewTable(settings.Keys, catalog.New(settings)), Config: settings}
	if r.Table.Declares() {
		return nil
	}
	if err := r.analyze(ctx); err != nil {
		return err
	}
	r.Table = r.analysis.Result.Keys
	if !slices.ContainsFunc(r.Table.All(), func(key keys.Key) bool { return key.Role.Identifies() }) {
		r.say("notice: this project neither declares nor shows a key of its own, so only the agent CLIs' marks are looked at")
	}
	return nil
}

func (r *liveRun) analyze(ctx context.Context) (err error) {
	if r.analysis == nil {
		meter := r.startProgress()
		defer meter.stop()
		r.analysis, err = await(ctx, func() (*project.Analysis, error) {
			return r.project.Check(ctx, project.CheckOptions{Progress: meter.update})
		})
	}
	return err
}

func (r *liveRun) remark(judged *live.Report) {
	for _, notice := range judged.Notices {
		r.say("notice: " + notice)
	}
	for _, skip := range judged.Skipped {
		r.say(fmt.Sprintf("skipped %s: %s", skip.Label(), skip.Reason))
	}
}

// conclude prints a report, and ends the run with its status.
func (r *liveRun) conclude(ctx context.Context, judged *live.Report) (err error) {
	if len(judged.Findings) > 0 {
		if err := r.analyze(ctx); err != nil {
			return err
		}
		judged.PointToSource(r.analysis.Report(r.Pedantic).Findings)
	}
	r.remark(judged)
	if r.format.value == textFormat {
		err = judged.WriteText(r.Out, r.colored())
	} else {
		err = report.EncodeJSON(r.Out, judged)
	}
	fails := func(f live.Finding) bool {
		return f.Severity == finding.Error || r.failOn.value == string(finding.Warning)
	}
	switch {
	case err != nil:
		return err
	case judged.Failed || r.options.Strict && len(judged.Skipped) > 0:
		return exitStatus(statusTrouble)
	case slices.ContainsFunc(judged.Findings, fails):
		return exitStatus(statusFindings)
	}
	return nil
}
