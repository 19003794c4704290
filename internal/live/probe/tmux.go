package probe

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/live"
	"github.com/envlint/envlint/internal/live/process"
	"github.com/envlint/envlint/internal/live/tmux"
)

const (
	defaultLabel = "default"
	// firstSession is on every private server, as a server that is already running has some session.
	firstSession = "envlint-probe"
)

func (s *supervisor) client(socket string) tmux.Client {
	return tmux.Client{Program: s.tmux, Options: []string{"-S", socket}}
}

// promptShell is the shell of a pane with no command. It reads no profile, which could put a real agent before its stub.
func (s *supervisor) promptShell() []string {
	if filepath.Base(s.shell) == "bash" {
		return []string{s.shell, "--noprofile", "--norc"}
	}
	return []string{s.shell}
}

// ensureServer starts a server with the servers' canaries, unless one is listening on the socket.
func (s *supervisor) ensureServer(ctx context.Context, socket string) error {
	if connection, err := net.Dial("unix", socket); err == nil {
		return connection.Close()
	}
	// The server stays although its sessions end, and its shells keep no history in the user's home.
	start := exec.CommandContext(ctx, s.tmux, "-S", socket, "-f", "/dev/null",
		"set-option", "-s", "exit-empty", "off", ";", "set-option", "-g", "default-shell", s.shell, ";",
		"set-option", "-g", "default-command", strings.Join(s.promptShell(), " "), ";",
		"new-session", "-d", "-s", firstSession, "-P", "-F", "#{pid}")
	start.Env = append(s.environment(live.FromServer), "HISTFILE=/dev/null")
	printed, err := start.CombinedOutput()
	pid, unnumbered := strconv.Atoi(strings.TrimSpace(string(printed)))
	if err != nil || unnumbered != nil {
		return fmt.Errorf("cannot start a private tmux server: %s", cmp.Or(strings.TrimSpace(string(printed)), fmt.Sprint(err)))
	}
	s.servers[socket] = socket
	s.track(pid)
	return nil
}

// privateSocket returns the socket in the place of the one that a client would use.
func (s *supervisor) privateSocket(line launcher.TmuxLine, c call) string {
	env := process.Pick(c.Env, []string{"TMUX", "TMUX_TMPDIR"})
	inside, _, _ := strings.Cut(env["TMUX"], ",")
	wanted := line.Socket
	if wanted == "" && line.Label == "" {
		wanted = inside
	}
	if wanted == "" {
		// A client that has lost TMUX_TMPDIR must still find the servers of those that have it.
		folder := workspace(cmp.Or(env["TMUX_TMPDIR"], string(s.workspace)))
		wanted = folder.tmuxSocket(cmp.Or(line.Label, defaultLabel))
	}
	if !filepath.IsAbs(wanted) {
		wanted = filepath.Join(c.Dir, wanted)
	}
	wanted = filepath.Clean(wanted)
	if s.servers[wanted] == "" {
		s.servers[wanted] = s.tmuxSocket(fmt.Sprint("private-", len(s.servers)))
	}
	return s.servers[wanted]
}

// serveTmux sends a tmux client to a private server, and has its panes recorded.
func (s *supervisor) serveTmux(ctx context.Context, c call) answer {
	line := launcher.SplitTmuxLine(c.Args)
	socket := s.privateSocket(line, c)
	if err := s.ensureServer(ctx, socket); err != nil {
		return answer{Error: err.Error()}
	}
	given := process.Pick(c.Env, s.Keys)
	maps.DeleteFunc(given, func(_, value string) bool { return value == "" || s.canaries[value].Key != "" })
	var sighting live.Sighting
	for i, words := range line.Commands {
		command := launcher.ReadTmuxCommand(words)
		switch {
		case command.Name == "send-keys", command.Name == "paste-buffer":
			s.stubs.used = time.Now()
			// A target that is not there yet is made by this very client.
			if pane, err := s.client(socket).Format(ctx, command.Target, "#{pane_pid}"); err == nil {
				pid, _ := strconv.Atoi(pane)
				s.give(pid, given)
			}
		case command.Name == "wait-for" && command.Flags == "":
			s.stubs.dismiss()
		case command.Name == "attach-session", s.wouldAttach(ctx, socket, command):
			// There is no terminal to attach, so only the session's being there is tested.
			line.Commands[i] = []string{"has-session", "-t", cmp.Or(command.Session, command.Target)}
		case command.StartsPane():
			sighting.OpensPane = true
			line.Commands[i] = s.recordedPane(words, command, given)
		}
	}
	s.note(c, sighting, []string{"tmux"})
	return answer{Program: s.tmux, Argv: append([]string{"tmux"}, line.Args(socket)...)}
}

// wouldAttach reports whether a command is `new-session -A` for a session that exists.
func (s *supervisor) wouldAttach(ctx context.Context, socket string, command launcher.TmuxCommand) bool {
	if command.Name != "new-session" || !strings.Contains(command.Flags, "A") {
		return false
	}
	target := ""
	if command.Session != "" {
		target = "=" + command.Session
	}
	_, err := s.client(socket).Run(ctx, "has-session", "-t", target)
	return err == nil
}

// describeServers returns the private servers that are still running.
func (s *supervisor) describeServers(ctx context.Context) (servers []tmux.Server) {
	for _, socket := range slices.Compact(slices.Sorted(maps.Values(s.servers))) {
		if server, err := s.client(socket).Describe(ctx, s.Keys); err == nil {
			servers = append(servers, server)
		}
	}
	return servers
}
