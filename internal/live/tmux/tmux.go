// Package tmux asks a running tmux server about its environments and panes.
package tmux

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// patience is how long a server may take to answer. One that is stopped or stuck never does.
const patience = 5 * time.Second

// Client reaches one server.
type Client struct {
	// Program is the tmux to run.
	Program string
	// Options choose the server: -S or -L with its value, or none for the default one.
	Options []string
}

// Server is what a server holds.
type Server struct {
	PID    int
	Socket string
	// Global has the variables of its global environment that were asked for.
	Global map[string]string
	Panes  []Pane
}

// Pane is a pane whose process is running.
type Pane struct {
	PID int
	// Target names it for tmux's -t: session:window.pane.
	Target string
	// First marks the pane that the server made first.
	First bool
	// Session has the variables of its session's environment that were asked for.
	Session map[string]string
}

// Run runs tmux commands and returns what they print.
func (c Client) Run(ctx context.Context, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	// Without -u, tmux prints an underscore for each character that the locale lacks.
	command := exec.CommandContext(ctx, c.Program, slices.Concat([]string{"-u"}, c.Options, args)...)
	// A client hands its output to the server, so a stuck server keeps the pipe open.
	command.WaitDelay = time.Second
	var complaint bytes.Buffer
	command.Stderr = &complaint
	output, err := command.Output()
	switch {
	case err == nil:
		return strings.TrimSuffix(string(output), "\n"), nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return "", fmt.Errorf("the tmux server did not answer within %s", patience)
	}
	return "", fmt.Errorf("tmux: %s", cmp.Or(strings.TrimSpace(complaint.String()), err.Error()))
}

// Format expands a format, for the pane that target names or for the server.
func (c Client) Format(ctx context.Context, target, format string) (string, error) {
	if target == "" {
		return c.Run(ctx, "display-message", "-p", format)
	}
	return c.Run(ctx, "display-message", "-p", "-t", target, format)
}

// Describe returns the server with the named variables of its environments. It changes nothing, and starts no server.
func (c Client) Describe(ctx context.Context, names []string) (Server, error) {
	answer, err := c.Format(ctx, "", "#{pid} #{socket_path}")
	if err != nil {
		return Server{}, err
	}
	var server Server
	pid, socket, _ := strings.Cut(answer, " ")
	if server.PID, err = strconv.Atoi(pid); err != nil {
		return Server{}, errors.New("tmux did not tell its server's process id")
	}
	server.Socket = socket
	if server.Global, err = c.environment(ctx, names, "-g"); err != nil {
		return Server{}, err
	}
	server.Panes, err = c.panes(ctx, names)
	return server, err
}

func (c Client) panes(ctx context.Context, names []string) ([]Pane, error) {
	// list-panes fails on a server that has no session.
	if sessions, err := c.Run(ctx, "list-sessions", "-F", "#{session_id}"); err != nil || sessions == "" {
		return nil, err
	}
	list, err := c.Run(ctx, "list-panes", "-a", "-F",
		"#{pane_dead} #{pane_pid} #{pane_id} #{session_id} #{session_name}:#{window_index}.#{pane_index}")
	if err != nil {
		return nil, err
	}
	var panes []Pane
	sessions := map[string]map[string]string{}
	for line := range strings.SplitSeq(list, "\n") {
		const dead, pid, id, session, target = 0, 1, 2, 3, 4
		fields := strings.SplitN(line, " ", target+1)
		if len(fields) <= target || fields[dead] == "1" {
			continue
		}
		if _, known := sessions[fields[session]]; !known {
			// A session that has just ended has no environment, and no panes to read either.
			sessions[fields[session]], _ = c.environment(ctx, names, "-t", fields[session])
		}
		pane := Pane{Target: fields[target], First: fields[id] == "%0", Session: sessions[fields[session]]}
		if pane.PID, err = strconv.Atoi(fields[pid]); err == nil && pane.PID > 0 {
			panes = append(panes, pane)
		}
	}
	return panes, nil
}

// environment asks for the quoted form, since in the plain one a value with a line end can pass for another variable.
func (c Client) environment(ctx context.Context, names []string, scope ...string) (map[string]string, error) {
	text, err := c.Run(ctx, append([]string{"show-environment", "-s"}, scope...)...)
	return parseEnvironment(text, names), err
}

var (
	assignment = regexp.MustCompile(`(?ms)^([^=\n]*)="((?:[^"\\]|\\.)*)"; export `)
	escape     = regexp.MustCompile("\\\\([$`\"\\\\])")
)

func parseEnvironment(text string, names []string) map[string]string {
	env := map[string]string{}
	for _, match := range assignment.FindAllStringSubmatch(text, -1) {
		if slices.Contains(names, match[1]) {
			env[match[1]] = escape.ReplaceAllString(match[2], "$1")
		}
	}
	return env
}
