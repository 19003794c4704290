package probe

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/live"
	"github.com/envlint/envlint/internal/live/process"
)

const (
	// quietTime is how long all must be at rest before the probe ends. Keys sent to a pane reach its shell well within it.
	quietTime = 150 * time.Millisecond
	// mostSequels is how often the stubs in panes are ended to see what their shells start next. A restart loop never ends.
	mostSequels = 3
	// longestStay outlasts a launcher's pause before it types a prompt. A command that takes longer waits for its workers.
	longestStay = 10 * time.Second
)

// supervisor runs one probe. Only one goroutine uses it.
type supervisor struct {
	Plan
	workspace
	*watcher
	policy judge.Policy
	// tmux is the real one, or "".
	tmux string
	// shell runs the commands of panes.
	shell    string
	canaries map[string]live.Canary
	// servers maps the socket that a client asked for to the private one in its place.
	servers map[string]string
	// clients has the values that were given to each tmux client that makes a pane.
	clients []map[string]string
	stubs   stubs
	output  *tail
	skipped []live.Skip
}

func supervise(ctx context.Context, plan Plan) (outcome *Outcome, err error) {
	if err := process.AdoptOrphans(); err != nil {
		return nil, fmt.Errorf("cannot keep track of the command's processes: %w", err)
	}
	s := &supervisor{Plan: plan, shell: "/bin/sh", canaries: map[string]live.Canary{}, servers: map[string]string{}}
	s.stubs.staying = map[*watched]io.Closer{}
	s.policy = judge.Policy{Table: keys.NewTable(plan.Config.Keys, catalog.New(&plan.Config)), Config: &plan.Config}
	if s.workspace, err = newWorkspace(); err != nil {
		return nil, err
	}
	s.watcher = newWatcher(slices.Concat(plan.Keys, live.Antidotes(s.policy.Table)))
	defer func() { err = errors.Join(err, s.endAll(), os.RemoveAll(string(s.workspace))) }()
	if err := s.prepare(ctx); err != nil {
		return nil, err
	}
	listener, err := net.Listen("unix", s.socket())
	if err != nil {
		return nil, err
	}
	defer func() { _ = listener.Close() }()

	if s.command, err = s.start(); err != nil {
		return nil, err
	}
	outcome = &Outcome{Failure: s.follow(ctx, accept(listener))}
	outcome.Snapshot = live.Snapshot{Sightings: s.conclude(), Skipped: s.skipped, Probed: true, Canaries: s.canaries}
	if outcome.Failure == "" {
		outcome.Snapshot.Servers = s.describeServers(ctx)
	}
	outcome.Output = s.output.lines(s.Keys)
	return outcome, nil
}

// prepare fills the workspace, and starts the server that even a tmux which is not on the PATH would use.
func (s *supervisor) prepare(ctx context.Context) error {
	programs := expandStubs(s.Stubs)
	if shell, ok := findProgram("bash", os.Getenv("PATH"), s.Dir); ok {
		s.shell = shell
	}
	var hasTmux bool
	if s.tmux, hasTmux = findProgram("tmux", os.Getenv("PATH"), s.Dir); !hasTmux {
		return s.furnish(programs)
	}
	if err := s.furnish(append(programs, "tmux")); err != nil {
		return err
	}
	return s.ensureServer(ctx, s.tmuxSocket(defaultLabel))
}

// environment returns the user's environment with a canary in every key, and with the ways to the real programs closed.
func (s *supervisor) environment(holder live.Origin) []string {
	dropped := append(live.Antidotes(s.policy.Table), "TMUX", "TMUX_PANE")
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(dropped, name)
	})
	// os/exec keeps the last entry for a name.
	env = append(env, "PATH="+s.searchPath(), "TMUX_TMPDIR="+string(s.workspace), "BASH_ENV="+s.startupFile())
	for i, key := range s.Keys {
		value := fmt.Sprintf("canary-%s-%d", strings.TrimPrefix(string(holder), "tmux-"), i+1)
		s.canaries[value] = live.Canary{Key: key, From: holder}
		env = append(env, key+"="+value)
	}
	return env
}

func (s *supervisor) searchPath() string { return s.bin() + ":" + os.Getenv("PATH") }

// start starts the command, and returns its process id. The watcher collects it, with all the orphans.
func (s *supervisor) start() (int, error) {
	name := s.Command[0]
	program, ok := findProgram(name, s.searchPath(), s.Dir)
	if !ok {
		if strings.HasPrefix(name, programName(name)+"=") {
			return 0, fmt.Errorf("%s=… is no program; put env before it", programName(name))
		}
		return 0, fmt.Errorf("cannot run %s: there is no such program, or it is not executable", programName(name))
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return 0, err
	}
	defer func() { _ = writer.Close() }()
	s.output = newTail(reader)
	command := &exec.Cmd{
		Path: program, Args: s.Command, Env: s.environment(live.FromCaller), Stdout: writer, Stderr: writer, SysProcAttr: process.OwnSession(),
	}
	if err := command.Start(); err != nil {
		return 0, fmt.Errorf("cannot run %s: %w", name, errors.Unwrap(err))
	}
	return command.Process.Pid, nil
}

// follow watches and answers until the command has ended and what it started has settled. It returns why it failed, or "".
func (s *supervisor) follow(ctx context.Context, requests <-chan request) (failure string) {
	deadline, finished, sequels := time.Now().Add(s.Timeout), false, 0
	for {
		began := time.Now()
		s.scan()
		if status, ended := process.Reap()[s.command]; ended && !finished {
			if failure := describeFailure(status); failure != "" {
				return failure
			}
			deadline, finished = time.Now().Add(s.Settle), true
			s.stir()
		}
		late, settled := time.Now().After(deadline), finished && s.restedFor(quietTime)
		switch {
		case late && !finished:
			return fmt.Sprintf("the command was still running after %s (see --timeout)", s.Timeout)
		case settled && s.stubs.holdUpShell && sequels < mostSequels:
			sequels++
			s.stubs.release()
			s.stir()
		case late || settled:
			return ""
		case !finished && s.stubs.unusedFor(min(longestStay, s.Timeout/2)):
			s.stubs.dismiss()
		}
		select {
		case <-ctx.Done():
			return "the probe was interrupted"
		case r := <-requests:
			s.serve(ctx, r)
		// Watching a large tree takes at most half of one processor.
		case <-time.After(max(s.pause(), time.Since(began))):
		}
	}
}

func describeFailure(status syscall.WaitStatus) string {
	switch {
	case status.Signaled():
		return "the command was ended by a signal: " + status.Signal().String()
	case status.ExitStatus() != 0:
		return fmt.Sprintf("the command failed with status %d", status.ExitStatus())
	}
	return ""
}
