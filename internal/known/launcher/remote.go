package launcher

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir/hole"
)

// The wrappers in this file have a server run the command: on another host or system, in a container or as a service.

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
		Crosses: sshBoundary, Terminal: found.has("-t"), Unknown: found.unknown(), Background: found.has("-f"),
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

func wsl(args []string) Step {
	found, command := grammar{valued: "du", long: "cd distribution distribution-id shell-type user"}.parseAcrossWords(args)
	starting := []string{"-d", "-u", "-e", "--cd", "--distribution", "--distribution-id", "--exec", "--shell-type", "--system", "--user", hole.Words}
	if slices.ContainsFunc(found, func(o option) bool { return !slices.Contains(starting, o.name) }) {
		// The other options manage WSL itself.
		return Step{}
	}
	if len(command) > 0 && command[0] == "~" {
		return wsl(command[1:])
	}
	return Step{Crosses: wslBoundary, Argv: command, ReadsInput: len(command) == 0}
}

// containerGrammar lists the options with no value, which are the few.
var containerGrammar = grammar{
	valued: "acehlmpuvw", inverted: true,
	long: "build detach disable-content-trust env-host help http-proxy init interactive latest no-deps no-healthcheck no-hosts " +
		"no-TTY no-tty oom-kill-disable privileged publish-all quiet quiet-pull read-only read-only-tmpfs remove-orphans " +
		"replace rm rmi rootfs service-ports sig-proxy tls-verify tty unsetenv-all use-aliases use-api-socket",
}

// container reads the command line of docker or podman.
func container(boundary *Boundary) reader {
	return func(args []string) Step {
		name, rest := grammar{valued: "cHl", long: "config connection context host log-level root runtime url"}.subcommand(args)
		switch name {
		case "container":
			name, rest = shift(rest)
		case "compose":
			return compose(boundary)(rest)
		}
		return inContainer(boundary, name, rest)
	}
}

var composeGrammar = grammar{valued: "fp", long: "env-file file profile project-directory project-name"}

func compose(boundary *Boundary) reader {
	return func(args []string) Step {
		name, rest := composeGrammar.subcommand(args)
		step := inContainer(boundary, name, rest)
		step.Composed = step.Crosses != nil
		return step
	}
}

func inContainer(boundary *Boundary, subcommand string, args []string) Step {
	if subcommand != "run" && subcommand != "exec" {
		return Step{}
	}
	found, operands := containerGrammar.parseAcrossWords(args)
	step := Step{
		Unknown: found.unknown(), EnvFiles: found.values("--env-file"), NewContainer: subcommand == "run",
		Background: found.has("-d", "--detach"), Terminal: found.has("-t", "--tty"),
	}
	if !found.has("--env-host") {
		step.Crosses = boundary
	}
	step.setOrKeep(found.values("-e", "--env"))
	image, command := shift(operands)
	switch program := found.last("--entrypoint"); {
	case program != "":
		step.Argv = append([]string{program}, command...)
	case len(command) == 0 || isOption(command[0]):
		step.Image, step.Args = image, command
	default:
		step.Argv = command
	}
	return step
}

var kubectlGrammar = grammar{
	valued: "cfnsv",
	long:   "as as-group cluster container context filename kubeconfig namespace pod-running-timeout request-timeout server token user",
}

func kubectl(args []string) Step {
	found, operands, command := kubectlGrammar.parseAnywhere(args)
	if !slices.Contains(operands, "exec") {
		return Step{}
	}
	// The old form has no -- between the pod and the command.
	if command == nil && operands[0] == "exec" && len(operands) > 2 {
		command = args[slices.Index(args, operands[2]):]
	}
	return Step{Crosses: kubectlBoundary, Argv: command, Terminal: found.has("-t", "--tty")}
}

func systemdRun(args []string) Step {
	found, command := grammar{
		valued: "EHMpu",
		long: "description gid host machine nice on-active on-boot on-calendar on-startup on-unit-active on-unit-inactive " +
			"path-property property service-type setenv slice socket-property timer-property uid unit working-directory",
		switches: "collect no-ask-password no-block pipe pty quiet remain-after-exit same-dir scope send-sighup shell system user wait",
	}.parseAcrossWords(args)
	step := Step{
		Unknown: found.unknown(), Argv: command, Terminal: found.has("-t", "--pty"),
		Background: !found.has("--scope", "--wait", "--pty", "--pipe", "-t", "-P"),
	}
	if !found.has("--scope") {
		step.Crosses = systemdBoundary
	}
	for _, property := range found.values("-p", "--property") {
		switch name, value, _ := strings.Cut(property, "="); name {
		case "Environment":
			step.Set = append(step.Set, splitString(value)...)
		case "EnvironmentFile":
			step.EnvFiles = append(step.EnvFiles, strings.TrimPrefix(value, "-"))
		}
	}
	step.setOrKeep(found.values("-E", "--setenv"))
	return step
}
