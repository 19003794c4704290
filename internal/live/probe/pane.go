package probe

import (
	"cmp"
	"context"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/live"
	"github.com/envlint/envlint/internal/live/process"
)

// recordedPane returns the words of a command that makes a pane, with the pane script before the pane's own command.
func (s *supervisor) recordedPane(words []string, command launcher.TmuxCommand, given map[string]string) []string {
	flags := slices.Clone(words[:len(words)-len(command.Args)])
	if command.Name == "new-session" {
		flags = slices.Insert(flags, 1, "-d")
	}
	// These start nothing new: a pane's old command, a session that shares another's windows, an empty pane.
	repeats := len(command.Args) == 0 && strings.HasPrefix(command.Name, "respawn-")
	joins := command.Name == "new-session" && command.Target != ""
	if repeats || joins || slices.Equal(command.Args, []string{""}) || strings.Contains(command.Flags, "I") {
		return append(flags, command.Args...)
	}
	s.clients = append(s.clients, given)
	return slices.Concat(flags, []string{s.paneScript(), strconv.Itoa(len(s.clients) - 1)}, command.Args)
}

// plainWords matches shell text that is one program with its arguments, and needs no shell.
var plainWords = regexp.MustCompile(`^[\w./+@-]+( +[\w./+@:,=-]+)* *$`)

// servePane records a pane's command, and has it run as tmux would have. The first argument numbers the pane's client.
func (s *supervisor) servePane(ctx context.Context, c call) answer {
	env := process.Pick(c.Env, []string{"PATH", "SHELL", "TMUX", "TMUX_PANE"})
	argv := c.Args[min(1, len(c.Args)):]
	if len(c.Args) > 0 {
		if client, err := strconv.Atoi(c.Args[0]); err == nil && client >= 0 && client < len(s.clients) {
			s.give(c.PID, s.clients[client])
		}
	}
	if len(argv) == 0 {
		socket, _, _ := strings.Cut(env["TMUX"], ",")
		// A pane whose server has just gone gets the usual shell.
		text, _ := s.client(socket).Format(ctx, env["TMUX_PANE"], "#{default-command}")
		argv = []string{cmp.Or(text, strings.Join(s.promptShell(), " "))}
	}
	find := func(name string) (string, bool) {
		return findProgram(name, cmp.Or(env["PATH"], "/bin:/usr/bin"), c.Dir)
	}
	if len(argv) == 1 {
		text := argv[0]
		argv = []string{cmp.Or(env["SHELL"], s.shell), "-c", text}
		if words := strings.Fields(text); plainWords.MatchString(text) {
			if _, found := find(words[0]); found {
				argv = words
			}
		}
	}
	program, found := find(argv[0])
	if !found {
		s.skipped = append(s.skipped, live.Skip{PID: c.PID, Program: filepath.Base(programName(argv[0])), Reason: "its pane could not start it: there is no such program"})
		return answer{Error: "no such program"}
	}
	s.note(c, live.Sighting{}, argv)
	return answer{Program: program, Argv: argv}
}
