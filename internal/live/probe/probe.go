// Package probe runs a command among canaries, stubs and private tmux servers, and records what its processes get.
//
// Run starts envlint again as the supervisor, which is the ancestor of all that the command starts, and ends it all even
// if its own caller is killed. The stubs and the tmux on the PATH are envlint too: they report to the supervisor over a
// socket, and do as it answers.
package probe

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/live"
	"github.com/envlint/envlint/internal/live/process"
)

// HelperCommand is the hidden command with which envlint plays a part in a probe. It must call Help.
const HelperCommand = "__probe"

// Plan says what to probe.
type Plan struct {
	Command []string
	// Dir is the command's working directory.
	Dir string
	// Keys get canaries.
	Keys []string
	// Config says which calls of a stub are no workers.
	Config config.Config
	// Stubs are the programs to replace: names, or globs for the names on the PATH.
	Stubs []string
	// Timeout limits the command, and Settle the wait for what it leaves running.
	Timeout, Settle time.Duration
}

// Outcome is what came of a probe.
type Outcome struct {
	Snapshot live.Snapshot
	// Failure says why the probe does not count, or is empty.
	Failure string
	// Output holds the last lines that the command printed.
	Output []string
}

// Run carries out a plan. When it returns, also because ctx has ended, all that it started and made is gone.
func Run(ctx context.Context, plan Plan) (*Outcome, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("cannot find envlint's own program: %w", err)
	}
	supervisor := exec.CommandContext(ctx, self, HelperCommand)
	var answer, complaint bytes.Buffer
	supervisor.Dir, supervisor.Stdout, supervisor.Stderr = plan.Dir, &answer, &complaint
	supervisor.SysProcAttr = process.OwnSession()
	// The supervisor cleans up when its input closes, for whatever reason.
	input, err := supervisor.StdinPipe()
	if err != nil {
		return nil, err
	}
	supervisor.Cancel = input.Close
	if err := supervisor.Start(); err != nil {
		return nil, err
	}
	err = errors.Join(gob.NewEncoder(input).Encode(plan), supervisor.Wait())
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && complaint.Len() > 0:
		return nil, errors.New(strings.TrimPrefix(strings.TrimSpace(complaint.String()), "envlint: "))
	case err != nil:
		return nil, fmt.Errorf("the probe's supervisor failed: %w", err)
	}
	var outcome Outcome
	return &outcome, gob.NewDecoder(&answer).Decode(&outcome)
}

// Help plays the part that the arguments after HelperCommand name: none for the supervisor, or else the path of one of
// the workspace's scripts, with that script's arguments.
func Help(ctx context.Context, args []string) error {
	if len(args) > 0 {
		return standIn(ctx, args[0], args[1:])
	}
	var plan Plan
	if err := gob.NewDecoder(os.Stdin).Decode(&plan); err != nil {
		return fmt.Errorf("%s is for envlint probe's own use", HelperCommand)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		_, _ = os.Stdin.Read(make([]byte, 1))
		stop()
	}()
	outcome, err := supervise(ctx, plan)
	if err != nil {
		return err
	}
	return gob.NewEncoder(os.Stdout).Encode(outcome)
}
