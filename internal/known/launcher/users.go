package launcher

import (
	"slices"

	"github.com/envlint/envlint/internal/ir/hole"
)

// The wrappers in this file run a command as another user.

var sudoGrammar = grammar{
	valued:   "aCcDghpRrTtUu",
	long:     "auth-type chdir chroot close-from command-timeout group host login-class other-user prompt role type user",
	switches: "askpass background bell edit list login non-interactive preserve-env preserve-groups set-home shell stdin validate version",
}

func sudo(args []string) Step {
	found, operands := sudoGrammar.parse(args)
	if found.has("-e", "-l", "-v", "-V", "-K", "--edit", "--list", "--validate", "--version") {
		return Step{}
	}
	step := Step{Background: found.has("-b", "--background")}
	if !found.has("-E") && !slices.Contains(found.values("--preserve-env"), "") {
		step.Crosses, step.Keep = sudoBoundary, found.names("--preserve-env")
	}
	step.Unknown = found.unknown() || len(operands) > 1 && operands[0] == hole.Words
	step.Set, step.Argv = assignments(operands)
	step.ReadsInput = len(step.Argv) == 0 && found.has("-i", "-s", "--login", "--shell")
	return step
}

func doas(args []string) Step {
	found, command := grammar{valued: "aCu"}.parse(args)
	if found.has("-C", "-L") {
		return Step{}
	}
	return Step{Crosses: doasBoundary, Argv: command, ReadsInput: len(command) == 0 && found.has("-s")}
}

var suGrammar = grammar{
	valued:   "cgGsuw",
	long:     "command session-command group supp-group shell user whitelist-environment",
	switches: "fast login preserve-environment pty",
}

// switchUser reads su and runuser, which change the environment only for a login.
func switchUser(login *Boundary) reader {
	return func(args []string) Step {
		if found, command := suGrammar.parse(args); found.has("-u", "--user") {
			return Step{Argv: command}
		}
		found, operands, rest := suGrammar.parseAnywhere(args)
		more, _ := grammar{valued: "c"}.parse(rest)
		step := Step{
			Unknown: found.unknown() || slices.Contains(operands, hole.Words),
			Shell:   append(found, more...).last("-c", "--command", "--session-command"),
		}
		if found.has("-l", "--login") || slices.Contains(operands, "-") {
			step.Crosses, step.Keep = login, found.names("-w", "--whitelist-environment")
		}
		return step
	}
}

func setpriv(args []string) Step {
	found, command := grammar{
		long:     "ambient-caps apparmor-profile bounding-set egid euid groups inh-caps pdeathsig regid reuid rgid ruid securebits selinux-label",
		switches: "clear-groups dump init-groups keep-groups no-new-privs reset-env",
	}.parse(args)
	if found.has("--reset-env") {
		return Step{Crosses: setprivBoundary, Argv: command}
	}
	return Step{Argv: command}
}
