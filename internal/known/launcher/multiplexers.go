package launcher

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir/hole"
)

// The wrappers in this file run a command in a window of its own. tmux has files of its own.

func screen(args []string) Step {
	var found options
	for len(args) > 0 && isOption(args[0]) {
		switch args[0] {
		case "-ls", "-list", "-wipe", "-version", "--version":
			return Step{}
		case "-Logfile":
			_, args = shift(args[1:])
		default:
			found, args = grammar{valued: "cehpsStT"}.next(found, args)
		}
	}
	session := &Session{Multiplexer: "screen", Name: found.last("-S")}
	// The options that reattach take the session's name as their operand.
	if found.has("-r", "-R", "-x") && session.Name == "" && len(args) > 0 {
		session.Name, args = shift(args)
		more, rest := grammar{valued: "p"}.parse(args)
		found, args = append(found, more...), rest
	}
	onlyDetaches := found.has("-d", "-D") && !found.has("-m", "-R")
	switch {
	case found.has("-X"):
		return screenCommand(session, args)
	case found.has("-Q", "-r", "-x", "-v"), onlyDetaches:
		return Step{}
	}
	session.Opens = true
	return Step{Argv: args, Session: session, Terminal: true, Background: found.has("-d") && found.has("-m")}
}

// screenEnter spells the Enter key in the text of screen's stuff.
var screenEnter = strings.NewReplacer(`\n`, "\n", `\r`, "\n", "^M", "\n", `\015`, "\n", `\012`, "\n", "\r", "\n")

// screenCommand reads a command that is sent to a running session.
func screenCommand(session *Session, args []string) Step {
	step := inWindow(screenBoundary, session)
	switch name, rest := shift(args); {
	case name == "screen":
		_, step.Argv = grammar{valued: "htT"}.parse(rest)
	case name == "stuff" && len(rest) > 0:
		step.Shell = typedCommand(screenEnter.Replace(rest[len(rest)-1]))
	case name == "setenv" && len(rest) == 2:
		return Step{Session: session, Set: []string{rest[0] + "=" + rest[1]}}
	case name == "unsetenv":
		return Step{Session: session, Unset: rest}
	}
	return withCommand(step)
}

func zellij(args []string) Step {
	found, operands := grammar{valued: "clns", long: "config config-dir data-dir layout max-panes new-session-with-layout session"}.parse(args)
	session := &Session{Multiplexer: "zellij", Name: found.last("-s", "--session")}
	name, rest := shift(operands)
	if name == "action" || name == "ac" {
		name, rest = shift(rest)
	}
	step := inWindow(zellijBoundary, session)
	switch name {
	case "":
		session.Opens = true
		return Step{Session: session}
	case "attach", "a":
		if more, names, _ := (grammar{}).parseAnywhere(rest); more.has("-b", "-c", "--create", "--create-background") && len(names) > 0 {
			session.Name, session.Opens = names[0], true
			return Step{Session: session}
		}
	case "run", "r", "new-pane":
		_, step.Argv = grammar{valued: "dnxy", long: "cwd direction height name pinned width x y"}.parse(rest)
	case "write-chars":
		text, _ := shift(rest)
		step.Shell = typedCommand(text)
	}
	return withCommand(step)
}

// kitty reads `kitten @ launch`, in which a bare name after --env removes that variable.
func kitty(args []string) Step {
	if len(args) == 0 || args[0] != "@" {
		return Step{}
	}
	name, rest := grammar{long: "password password-file to"}.subcommand(args[1:])
	if name != "launch" {
		return Step{}
	}
	found, command := grammar{
		valued: "mw", inverted: true,
		long: "allow-remote-control copy-cmdline copy-colors copy-env dont-take-focus hold keep-focus no-response self",
	}.parseAcrossWords(rest)
	step := inWindow(kittyBoundary, nil)
	if step.Argv, step.Unknown = command, found.unknown(); found.has("--copy-env") {
		step.Crosses = nil
	}
	for _, variable := range found.values("--env") {
		if strings.Contains(variable, "=") {
			step.Set = append(step.Set, variable)
		} else {
			step.Unset = append(step.Unset, variable)
		}
	}
	return withCommand(step)
}

// wezterm's client sends its own environment along with a program. That is read from its spawn_command.rs, not measured.
func wezterm(args []string) Step {
	_, operands, command := grammar{long: "cwd domain-name pane-id percent cells window-id workspace"}.parseAnywhere(args)
	if !slices.ContainsFunc(operands, func(word string) bool { return word == "spawn" || word == "split-pane" || word == "start" }) {
		return Step{}
	}
	return withCommand(Step{Argv: command, Background: true, Terminal: true})
}

func inWindow(boundary *Boundary, session *Session) Step {
	return Step{Crosses: boundary, Session: session, Background: true, Terminal: true}
}

// withCommand returns a step only if it runs something.
func withCommand(step Step) Step {
	if len(step.Argv) == 0 && step.Shell == "" {
		return Step{}
	}
	return step
}

// typedCommand returns typed text if it starts with something known. Other text is as likely a message to an agent.
func typedCommand(text string) string {
	if strings.TrimSpace(hole.Head(text)) == "" {
		return ""
	}
	return text
}
