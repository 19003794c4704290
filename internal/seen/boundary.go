package seen

import (
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/launcher"
)

// Boundary is a launcher that does not hand its own environment on, such as tmux, ssh or docker.
type Boundary struct {
	// Launcher says how a variable is made to cross.
	Launcher *launcher.Boundary
	// Client is the environment of the launcher's own command.
	Client Env
	// Outer is the boundary that the launcher itself runs behind, if any.
	Outer *Boundary
	// Expands lists the keys that the shell text behind it refers to.
	Expands []string
	// UnknownOptions means that words which could not be worked out may forward any name.
	UnknownOptions bool
	// NewContainer means that nothing runs on the far side yet, not even a tmux server.
	NewContainer bool
}

// Pane is the tmux side of a launch.
type Pane struct {
	*Boundary
	// Command is the tmux command, such as "new-session" or "send-keys".
	Command string
	// WrittenAt is where the code spells that command, if it does so in full.
	WrittenAt ir.Span
	// Window is the name that the command which made the pane gave its window, if that is known.
	Window string
	// Given lists the names of the command's -e options.
	Given []string
	// InOldSession means that the session was not seen to be made.
	InOldSession bool
	// InSharedSession means that the command names its session by a constant, or not at all, whichever worker it is for.
	InSharedSession bool
	// InShell lists the keys that the pane's shell has been told to set, and so has for whatever is typed into it later.
	InShell []string
	// Created is where the pane was made, for a command typed into it. It is empty if that was not seen.
	Created Stack
	// Replaced is where the pane was made that a respawn starts anew, if that was seen.
	Replaced Stack
	// Typed is where the text of a typed command was sent, which may be another call than its Enter.
	Typed Stack
	// Late holds the keys given to the session with set-environment once the pane was running.
	Late map[string]ir.Span
}

// Restarts reports whether there is a pane, and it is restarted in a session that was not seen to be made.
func (p *Pane) Restarts() bool {
	return p != nil && p.InOldSession && strings.HasPrefix(p.Command, "respawn")
}

// Envs returns the child's environment, and that of the launcher at each boundary on the way.
func (l *Launch) Envs() []Env {
	envs := []Env{l.Env}
	for b := l.Boundary; b != nil; b = b.Outer {
		envs = append(envs, b.Client)
	}
	return envs
}
