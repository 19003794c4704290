package launcher

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir/hole"
)

// The wrappers in this file run a command as another user, on another host or in a container.

func sudo(args []string) Step {
	found, operands := grammar{
		valued: "aCcDghpRrTtUu",
		long:   "auth-type chdir chroot close-from command-timeout group host login-class other-user prompt role type user",
	}.parse(args)
	if found.has("-e", "-l", "-v", "-V", "-K", "--edit", "--list", "--validate", "--version") {
		return Step{}
	}
	step := Step{Clear: !found.has("-E"), Background: found.has("-b", "--background"), Unknown: found.unknown()}
	for _, names := range found.values("--preserve-env") {
		if names == "" {
			step.Clear = false
		} else {
			step.Keep = append(step.Keep, strings.Split(names, ",")...)
		}
	}
	step.Unknown = step.Unknown || len(operands) > 1 && operands[0] == hole.Words
	step.Set, step.Argv = assignments(operands)
	step.ReadsInput = len(step.Argv) == 0 && found.has("-i", "-s", "--login", "--shell")
	return step
}

func doas(args []string) Step {
	found, command := grammar{valued: "aCu"}.parse(args)
	if found.has("-C", "-L") {
		return Step{}
	}
	return Step{Clear: true, Argv: command, ReadsInput: len(command) == 0 && found.has("-s")}
}

// su takes options anywhere on its command line.
func su(args []string) Step {
	g := grammar{valued: "cgGsw", long: "command session-command group supp-group shell whitelist-environment"}
	var (
		found    options
		operands []string
	)
	for len(args) > 0 {
		if isOption(args[0]) {
			found, args = g.next(found, args)
		} else {
			operands, args = append(operands, args[0]), args[1:]
		}
	}
	step := Step{
		Clear:   found.has("-l", "--login") || slices.Contains(operands, "-"),
		Unknown: found.unknown() || slices.Contains(operands, hole.Words),
		Shell:   found.last("-c", "--command", "--session-command"),
	}
	for _, names := range found.values("-w", "--whitelist-environment") {
		step.Keep = append(step.Keep, strings.Split(names, ",")...)
	}
	return step
}

func ssh(args []string) Step {
	g := grammar{valued: "BbcDEeFIiJLlmOoPpQRSWw"}
	found, operands := g.parseAcrossWords(args)
	if len(operands) == 0 || found.has("-N", "-O", "-G", "-V", "-Q", "-W", "-s") {
		return Step{}
	}
	_, operands = shift(operands)
	more, command := g.parse(operands)
	found = append(found, more...)
	step := Step{
		Clear: true, Unknown: found.unknown(), Background: found.has("-f"),
		Shell: strings.Join(command, " "), ReadsInput: len(command) == 0,
	}
	for _, setting := range found.values("-o") {
		if i := strings.IndexAny(setting, "= "); i >= 0 {
			switch values := strings.Fields(setting[i+1:]); strings.ToLower(setting[:i]) {
			case "sendenv":
				step.Keep = append(step.Keep, values...)
			case "setenv":
				step.Set = append(step.Set, values...)
			}
		}
	}
	return step
}

// containerGrammar lists the options with no value, which are the few.
var containerGrammar = grammar{
	valued: "acehlmpuvw", inverted: true,
	long: "build detach disable-content-trust env-host help http-proxy init interactive latest no-deps no-healthcheck no-hosts " +
		"no-TTY no-tty oom-kill-disable privileged publish-all quiet quiet-pull read-only read-only-tmpfs remove-orphans " +
		"replace rm rmi rootfs service-ports sig-proxy tls-verify tty unsetenv-all use-aliases use-api-socket",
}

func container(args []string) Step {
	_, args = grammar{valued: "cHl", long: "config connection context host log-level root runtime url"}.parse(args)
	if len(args) > 0 && (args[0] == "container" || args[0] == "compose") {
		_, args = grammar{valued: "fp", long: "env-file file profile project-directory project-name"}.parse(args[1:])
	}
	if len(args) == 0 || (args[0] != "run" && args[0] != "exec") {
		return Step{}
	}
	found, operands := containerGrammar.parseAcrossWords(args[1:])
	step := Step{Clear: !found.has("--env-host"), Unknown: found.unknown(), Background: found.has("-d", "--detach")}
	if found.has("--env-file") {
		step.Set = []string{unknownAddition}
	}
	step.setOrKeep(found.values("-e", "--env"))
	_, step.Argv = shift(operands)
	if program := found.last("--entrypoint"); program != "" {
		step.Argv = append([]string{program}, step.Argv...)
	}
	return step
}

func systemdRun(args []string) Step {
	found, command := grammar{
		valued: "EHMpu",
		long: "description gid host machine nice on-active on-boot on-calendar on-startup on-unit-active on-unit-inactive " +
			"path-property property service-type setenv slice socket-property timer-property uid unit working-directory",
	}.parseAcrossWords(args)
	step := Step{
		Clear: !found.has("--scope"), Unknown: found.unknown(), Argv: command,
		Background: !found.has("--scope", "--wait", "--pty", "--pipe", "-t", "-P"),
	}
	step.setOrKeep(found.values("-E", "--setenv"))
	return step
}

// setOrKeep reads the values of an option under which a bare name forwards the caller's value.
func (s *Step) setOrKeep(values []string) {
	for _, value := range values {
		switch {
		case strings.Contains(value, "="):
			s.Set = append(s.Set, value)
		case hole.Known(value):
			s.Keep = append(s.Keep, value)
		default:
			s.Set = append(s.Set, unknownAddition)
		}
	}
}
