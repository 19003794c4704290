package live

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/live/process"
	"github.com/envlint/envlint/internal/live/tmux"
)

// serverVariable is tmux's own variable in a pane: the socket, the server's process id and a session, between commas.
const serverVariable = "TMUX"

// ReadProcesses reads the named variables of some processes and of their descendants.
func ReadProcesses(ctx context.Context, pids []int, names []string) (*Snapshot, error) {
	for _, pid := range pids {
		if !process.Exists(pid) {
			return nil, fmt.Errorf("there is no process %d", pid)
		}
	}
	s := &Snapshot{Named: pids}
	s.read(process.Descendants(pids...), names)
	// A server among them knows more than its process shows. If it does not answer, the process is all there is.
	asked := map[int]bool{}
	for _, pane := range s.Sightings {
		socket, server := serverOf(pane.Env)
		if server != pane.Parent || asked[server] || !s.has(server) {
			continue
		}
		asked[server] = true
		described, err := tmux.Client{Program: "tmux", Options: []string{"-S", socket}}.Describe(ctx, names)
		if err == nil && described.PID == server {
			s.Servers = append(s.Servers, described)
		}
	}
	return s, ctx.Err()
}

// ReadServer reads the named variables of the tmux server that some options of tmux choose, its panes and their descendants.
func ReadServer(ctx context.Context, options, names []string) (*Snapshot, error) {
	program, err := exec.LookPath("tmux")
	if err != nil {
		return nil, errors.New("--tmux needs tmux, which is not on the PATH")
	}
	server, err := tmux.Client{Program: program, Options: options}.Describe(ctx, names)
	if err != nil {
		return nil, err
	}
	// A socket shared with a container gives process ids that mean other processes here.
	if status, err := process.Stat(server.PID); err != nil || !strings.HasPrefix(status.Name, "tmux") {
		return nil, fmt.Errorf("the tmux server's process %d cannot be seen from here", server.PID)
	}
	var panes []int
	for _, pane := range server.Panes {
		if status, err := process.Stat(pane.PID); err == nil && status.Parent == server.PID {
			panes = append(panes, pane.PID)
		}
	}
	s := &Snapshot{Servers: []tmux.Server{server}, Named: []int{server.PID}}
	s.read(append([]int{server.PID}, process.Descendants(panes...)...), names)
	return s, nil
}

func (s *Snapshot) read(pids []int, names []string) {
	names = append(slices.Clip(names), serverVariable)
	for _, pid := range pids {
		if pid == os.Getpid() {
			continue
		}
		switch p, err := process.Read(pid, names); {
		case err == nil:
			s.Sightings = append(s.Sightings, Sighting{Process: p})
		case !errors.Is(err, process.ErrGone):
			s.Sightings = append(s.Sightings, Sighting{Process: process.Process{Status: process.Status{PID: pid}, Unread: err.Error()}})
		case slices.Contains(s.Named, pid):
			s.Skipped = append(s.Skipped, Skip{PID: pid, Reason: "it has ended"})
		}
	}
}

func (s *Snapshot) has(pid int) bool {
	return slices.ContainsFunc(s.Sightings, func(seen Sighting) bool { return seen.PID == pid })
}

// serverOf returns the tmux server that an environment names, or -1 for its process id.
func serverOf(env map[string]string) (socket string, pid int) {
	fields := strings.Split(env[serverVariable], ",")
	if at := len(fields) - 2; at > 0 {
		if pid, err := strconv.Atoi(fields[at]); err == nil {
			return strings.Join(fields[:at], ","), pid
		}
	}
	return "", -1
}
