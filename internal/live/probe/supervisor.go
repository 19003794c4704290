package probe

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/envlint/envlint/internal/live"
	"github.com/envlint/envlint/internal/live/process"
)

// quietTime is how long all must be at rest before the probe ends. Keys sent to a pane reach its shell well within it.
const quietTime = 150 * time.Millisecond

// supervisor runs one probe. Only one goroutine uses it.
type supervisor struct {
	Plan
	workspace
	*watcher
	// tmux is the real one, or "".
	tmux string
	// shell runs the commands of panes.
	shell    string
	canaries map[string]live.Canary
	// servers maps the socket that a client asked for to the private one in its place.
	servers map[string]string
	// clients has the values that were given to each tmux client that makes a pane.
	clients []map[string]string
	// staying are the connections of the stubs that are still running.
	staying []io.Closer
	// awaited means that the command waits for panes to signal, so that no stub may stay.
	awaited bool
	output  *tail
	skipped []live.Skip
}

// request is a call with the connection for its answer.
type request struct {
	call
	connection net.Conn
}

func supervise(ctx context.Context, plan Plan) (outcome *Outcome, err error) {
	if err := process.AdoptOrphans(); err != nil {
		return nil, fmt.Errorf("cannot keep track of the command's processes: %w", err)
	}
	s := &supervisor{Plan: plan, shell: "/bin/sh", canaries: map[string]live.Canary{}, servers: map[string]string{}}
	if s.workspace, err = newWorkspace(); err != nil {
		return nil, err
	}
	s.watcher = newWatcher(plan.Keys)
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
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "TMUX=") || strings.HasPrefix(entry, "TMUX_PANE=")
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
		// The word may be an assignment, with a value that is not for printing.
		if key, _, isAssignment := strings.Cut(name, "="); isAssignment {
			return 0, fmt.Errorf("%s=… is no program; put env before it", key)
		}
		return 0, fmt.Errorf("cannot run %s: there is no such program, or it is not executable", strings.SplitN(name, " ", 2)[0])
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

// accept delivers the calls of the workspace's scripts, until the listener is closed.
func accept(listener net.Listener) <-chan request {
	requests := make(chan request)
	go func() {
		for {
			connection, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				r := request{connection: connection}
				if gob.NewDecoder(connection).Decode(&r.call) == nil {
					requests <- r
				}
			}()
		}
	}()
	return requests
}

// follow watches and answers until the command has ended and what it started has settled. It returns why it failed, or "".
func (s *supervisor) follow(ctx context.Context, requests <-chan request) (failure string) {
	deadline, finished := time.Now().Add(s.Timeout), false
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
		switch late := time.Now().After(deadline); {
		case finished && (late || s.restedFor(quietTime)):
			return ""
		case late:
			return fmt.Sprintf("the command was still running after %s (see --timeout)", s.Timeout)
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

// serve answers one call. The caller and its ancestors wait meanwhile, so none of them is missed.
func (s *supervisor) serve(ctx context.Context, r request) {
	s.scan()
	s.stir()
	var reply answer
	switch name := filepath.Base(r.Script); {
	case r.Script == s.paneScript():
		reply = s.servePane(ctx, r.call)
	case name == "tmux":
		reply = s.serveTmux(ctx, r.call)
	default:
		s.note(r.call, live.Sighting{Stub: true}, append([]string{name}, r.Args...))
		// In a pane a worker runs on, and launchers count on that. Elsewhere it is waited for.
		reply.Stay = r.Terminal && !s.awaited && !slices.ContainsFunc(r.Args, endsAtOnce)
	}
	// A caller that has gone needs no answer.
	_ = gob.NewEncoder(r.connection).Encode(reply)
	if reply.Stay {
		s.staying = append(s.staying, r.connection)
		s.idle(r.PID)
	} else {
		_ = r.connection.Close()
	}
}

func endsAtOnce(arg string) bool {
	return slices.Contains([]string{"-p", "--print", "--version", "--help"}, arg)
}

// note records that a caller runs, or is about to run, a command line.
func (s *supervisor) note(c call, sighting live.Sighting, argv []string) {
	status, err := process.Stat(c.PID)
	if err != nil {
		status = process.Status{PID: c.PID}
	}
	status.Name = filepath.Base(argv[0])
	sighting.Process = process.Process{Status: status, Argv: argv, Env: process.Pick(c.Env, s.Keys), Terminal: c.Terminal}
	sighting.SharesOutput = c.Output == s.output.inode
	s.record(sighting)
}

// releaseStubs ends the stubs that have stayed, and lets none stay from now on.
func (s *supervisor) releaseStubs() {
	for _, connection := range s.staying {
		_ = connection.Close()
	}
	s.staying, s.awaited = nil, true
}
