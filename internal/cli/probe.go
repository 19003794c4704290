package cli

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/envlint/envlint/internal/live"
	"github.com/envlint/envlint/internal/live/probe"
	"github.com/envlint/envlint/internal/report"
)

// longestLine is where a line of the command's output is cut.
const longestLine = 300

func (a *app) probeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "probe [flags] -- COMMAND [ARGUMENT ...]",
		Short: "Run a launcher among canaries and stubs, and report what reaches its workers",
		Long: `probe runs COMMAND with a canary value in every key, and with private tmux servers that hold other canaries.
Agent CLIs and the project's workers are replaced on the PATH by a stub. All that COMMAND starts is ended afterwards.`,
		Example: "  envlint probe -- python3 spawn.py\n  envlint probe --stub pool-hand -- env POOL_WORKER_ID=w1 ./launch.sh",
	}
	r := a.newLiveRun(command)
	var plan probe.Plan
	flags := command.Flags()
	flags.StringArrayVar(&plan.Stubs, "stub", nil, "replace the program `NAME` by a stub too, and take it for a worker")
	flags.DurationVar(&plan.Timeout, "timeout", time.Minute, "give up on the command after this `TIME`")
	flags.DurationVar(&plan.Settle, "settle", 3*time.Second, "the longest `TIME` to wait for what the command leaves running")
	command.RunE = func(command *cobra.Command, args []string) error {
		if command.ArgsLenAtDash() != 0 || len(args) == 0 {
			return errors.New("probe takes a command after --, as in `envlint probe -- ./launch.sh`")
		}
		plan.Command = args
		return r.probe(command.Context(), plan)
	}
	return command
}

func checkPlan(plan probe.Plan) error {
	for _, name := range plan.Stubs {
		switch {
		case name == "tmux":
			return errors.New("--stub cannot replace tmux, which probe already leads to private servers")
		case strings.Trim(name, ".") == "" || strings.Contains(name, "/"):
			return fmt.Errorf("--stub takes the name by which a program is found on the PATH, not %q", name)
		}
	}
	switch {
	case plan.Timeout <= 0:
		return errors.New("--timeout must be more than 0")
	case plan.Settle < 0:
		return errors.New("--settle must not be negative")
	}
	return nil
}

func (r *liveRun) probe(ctx context.Context, plan probe.Plan) error {
	if err := checkPlan(plan); err != nil {
		return err
	}
	if err := r.learnKeys(ctx); err != nil {
		return err
	}
	plan.Dir, plan.Keys, plan.Stubs = r.options.Dir, live.Watched(r.Table), slices.Concat(plan.Stubs, r.workerNames())
	plan.Config = *r.Config
	outcome, err := probe.Run(ctx, plan)
	if err != nil {
		return err
	}
	judged := live.Judge(&outcome.Snapshot, r.Options)
	if outcome.Failure == "" && len(judged.Workers) == 0 {
		outcome.Failure = "the command started no worker; name one with --stub, or under workers in the configuration"
	}
	if outcome.Failure == "" {
		return r.conclude(ctx, judged)
	}
	r.remark(judged)
	r.say(outcome.Failure)
	if len(outcome.Output) > 0 {
		r.say("its last output was:")
	}
	for _, line := range outcome.Output {
		_, _ = fmt.Fprintf(r.Err, "  %.*s\n", longestLine, report.Sanitize(strings.TrimSuffix(line, "\r")))
	}
	return exitStatus(statusTrouble)
}

// workerNames returns the names and globs by which the agent CLIs and the project's workers may be found on the PATH.
func (r *liveRun) workerNames() (names []string) {
	for _, pack := range r.Table.Catalog.Packs {
		names = append(names, pack.Programs...)
	}
	for _, pattern := range r.Config.Workers {
		// A glob below a folder, such as workers/*, says nothing of the programs elsewhere.
		if name := path.Base(pattern); name == pattern || !probe.IsGlob(name) {
			names = append(names, name)
		}
	}
	return names
}
