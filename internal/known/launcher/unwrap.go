package launcher

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/util/table"
)

// unknownAddition stands in Step.Set for any number of assignments to names that are not known.
const unknownAddition = hole.Any + "=" + hole.Any

// reader says what a wrapper does with its arguments.
type reader func(args []string) Step

var wrappers = table.ByName(map[string]reader{
	"env genv cross-env": env,
	"nohup":              nohup,
	"setsid":             detached,
	"timeout gtimeout":   afterOperand(grammar{valued: "ks", long: "kill-after signal", switches: "foreground preserve-status verbose"}),
	"nice":               transparent(grammar{valued: "n", long: "adjustment", switches: "help"}),
	"ionice":             transparent(grammar{valued: "cn", long: "class classdata", switches: "ignore"}, "-p", "-P", "-u", "--pid", "--pgid", "--uid"),
	"stdbuf":             transparent(grammar{valued: "ioe", long: "input output error", switches: "help"}),
	"time":               transparent(grammar{valued: "fo", long: "format output", switches: "append portability quiet verbose"}),
	"caffeinate":         transparent(grammar{valued: "tw"}),
	"strace":             transparent(grammar{valued: "abeEIoOpPsSuX"}, "-p"),
	"unshare":            transparent(grammar{valued: "GRSw", long: "propagation root setgid setgroups setuid wd"}),
	"sandbox-exec":       transparent(grammar{valued: "Dfnp"}),
	"bwrap":              bubblewrap,
	"tini dumb-init":     transparent(grammar{valued: "epr"}),
	"chroot":             afterOperand(grammar{long: "groups userspec", switches: "skip-chdir"}),
	"taskset chrt":       afterOperand(grammar{valued: "DPT"}, "-p", "--pid"),
	"gosu su-exec":       afterOperand(grammar{}),
	"unbuffer":           unbuffer,
	"xargs":              xargs,
	"find":               find,
	"flock":              flock,
	"script":             script,
	"cmd":                windowsCmd,

	"sudo":    sudo,
	"doas":    doas,
	"su":      switchUser(suBoundary),
	"runuser": switchUser(runuserBoundary),
	"setpriv": setpriv,

	"ssh":            ssh,
	"wsl":            wsl,
	"docker":         container(dockerBoundary),
	"docker-compose": compose(dockerBoundary),
	"podman":         container(podmanBoundary),
	"podman-compose": compose(podmanBoundary),
	"kubectl":        kubectl,
	"systemd-run":    systemdRun,

	"tmux":         tmuxAsShell,
	"screen":       screen,
	"zellij":       zellij,
	"kitty kitten": kitty,
	"wezterm":      wezterm,

	"sh bash dash zsh ksh ash mksh": shell,
	"python":                        python,
	"node nodejs":                   node,
	"tsx":                           tsx,
	"ts-node":                       tsNode,
	"bun":                           bun,
	"deno":                          deno,

	"npx bunx pnpx":          npx,
	"npm":                    runner(packageGrammar, "exec x", npx),
	"pnpm yarn":              runner(packageGrammar, "exec dlx", shellOrExec),
	"uv":                     uv,
	"uvx":                    uvx,
	"pipx":                   runner(grammar{}, "run", transparent(grammar{valued: "i", long: "index-url pip-args python spec"})),
	"poetry pdm hatch rye":   runner(grammar{valued: "CeP", long: "directory env project"}, "run", transparent(grammar{valued: "p"})),
	"pipenv":                 runner(grammar{}, "run", extending(transparent(grammar{}))),
	"conda mamba micromamba": runner(grammar{}, "run", transparent(grammar{valued: "np", long: "cwd name prefix"})),
	"pixi":                   runner(grammar{}, "run", transparent(grammar{valued: "e", long: "environment manifest-path"})),
	"bundle":                 runner(grammar{}, "exec", transparent(grammar{})),
	"nix":                    runner(grammar{}, "develop shell", nix),
	"direnv":                 runner(grammar{}, "exec", extending(afterOperand(grammar{}))),
	"mise":                   runner(grammar{valued: "CE"}, "exec x", extending(afterDashes)),
	"op doppler dotenvx":     runner(grammar{}, "run", extending(afterDashes)),
	"pm2":                    runner(grammar{}, "start", pm2),
})

var versionedPython = regexp.MustCompile(`^python[23](\.\d+t?)?$`)

func readerOf(program string) reader {
	name := catalog.BaseName(program)
	if versionedPython.MatchString(name) {
		name = "python"
	}
	return wrappers[name]
}

// IsWrapper reports whether a program may run another, with some arguments.
func IsWrapper(program string) bool { return readerOf(program) != nil }

// Unwrap says what the wrapper or interpreter argv[0] does with the rest of argv. It is false for other programs.
// An assignment in Step.Set whose name is a hole may set any names, and removes none.
func Unwrap(argv []string) (Step, bool) {
	if len(argv) == 0 || !IsWrapper(argv[0]) {
		return Step{}, false
	}
	step := readerOf(argv[0])(argv[1:])
	// Callers test for nil, and append to what they get.
	step.Argv, step.Args = append([]string(nil), step.Argv...), append([]string(nil), step.Args...)
	return step, true
}

// transparent reads a wrapper that runs its operands in an unchanged environment, unless one of idle is given.
func transparent(g grammar, idle ...string) reader {
	return func(args []string) Step {
		found, command := g.parse(args)
		if found.has(idle...) {
			return Step{}
		}
		return Step{Argv: command}
	}
}

// afterOperand is transparent for a wrapper whose first operand is its own.
func afterOperand(g grammar, idle ...string) reader {
	return func(args []string) Step {
		_, command := shift(transparent(g, idle...)(args).Argv)
		return Step{Argv: command}
	}
}

func unbuffer(args []string) Step {
	_, command := grammar{}.parse(args)
	return Step{Argv: command, Terminal: true}
}

// find runs the command of its first -exec for each file.
func find(args []string) Step {
	i := slices.IndexFunc(args, func(word string) bool { return slices.Contains([]string{"-exec", "-execdir", "-ok", "-okdir"}, word) })
	if i < 0 {
		return Step{}
	}
	var step Step
	for _, word := range args[i+1:] {
		if word == ";" || word == "+" {
			break
		}
		step.Argv = append(step.Argv, strings.ReplaceAll(word, "{}", hole.Any))
	}
	return step
}

func detached(args []string) Step {
	found, command := grammar{switches: "ctty fork wait"}.parse(args)
	return Step{Argv: command, Background: !found.has("-w", "--wait")}
}

func nohup(args []string) Step {
	step := detached(args)
	step.NoTerminal = true
	return step
}

func xargs(args []string) Step {
	found, command := grammar{
		valued: "adEIJLnPRsS", attached: "eil",
		long:     "arg-file delimiter max-args max-procs max-chars process-slot-var",
		switches: "eof exit interactive max-lines no-run-if-empty null open-tty replace verbose",
	}.parse(args)
	if len(command) == 0 {
		return Step{}
	}
	var step Step
	if slot := found.last("--process-slot-var"); slot != "" {
		step.Set = []string{slot + "=" + hole.Any}
	}
	replace := []string{"-I", "-J", "-i", "--replace"}
	if !found.has(replace...) {
		step.Argv = append(slices.Clip(command), hole.Words)
		return step
	}
	marker := cmp.Or(found.last(replace...), "{}")
	for _, word := range command {
		step.Argv = append(step.Argv, strings.ReplaceAll(word, marker, hole.Any))
	}
	return step
}

func flock(args []string) Step {
	_, operands := grammar{valued: "wE", long: "wait timeout conflict-exit-code", switches: "close exclusive nonblock no-fork shared unlock verbose"}.parse(args)
	_, command := shift(operands)
	if len(command) > 0 && (command[0] == "-c" || command[0] == "--command") {
		text, _ := shift(command[1:])
		return Step{Shell: text}
	}
	return Step{Argv: command}
}

// script reads util-linux's `script -c text [file]` and BSD's `script file command…`.
func script(args []string) Step {
	g := grammar{
		valued: "BcEImoOT", attached: "t",
		long:     "command echo log-in log-out log-io log-timing logging-format output-limit",
		switches: "append flush force quiet return",
	}
	found, operands := g.parse(args)
	if len(found) > 0 && found[len(found)-1] == (option{name: "-t"}) && len(operands) > 1 && strings.Trim(operands[0], "0123456789") == "" {
		// BSD's -t takes a number of seconds.
		_, operands = g.parse(operands[1:])
	}
	_, command := shift(operands)
	more, command := g.parse(command)
	if text := append(found, more...).last("-c", "--command"); text != "" {
		return Step{Shell: text, Terminal: true}
	}
	return Step{Argv: command, Terminal: true}
}

func windowsCmd(args []string) Step {
	i := slices.IndexFunc(args, func(word string) bool { return strings.EqualFold(word, "/c") || strings.EqualFold(word, "/k") })
	if i < 0 {
		return Step{}
	}
	command := args[i+1:]
	if len(command) != 1 {
		return Step{Argv: command}
	}
	// cmd's own language is not modelled, and `set K=&& …` is its way to remove a name.
	return Step{Argv: strings.Fields(command[0]), Unknown: strings.ContainsAny(command[0], "&|")}
}
