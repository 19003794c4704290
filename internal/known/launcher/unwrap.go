package launcher

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
)

// unknownAddition stands in Step.Set for any number of assignments to names that are not known.
const unknownAddition = hole.Any + "=" + hole.Any

var wrappers = map[string]func(args []string) Step{
	"env":        env,
	"genv":       env,
	"nohup":      detached,
	"setsid":     detached,
	"timeout":    timeout,
	"gtimeout":   timeout,
	"nice":       transparent(grammar{valued: "n", long: "adjustment"}),
	"ionice":     transparent(grammar{valued: "cn", long: "class classdata"}, "-p", "-P", "-u", "--pid", "--pgid", "--uid"),
	"stdbuf":     transparent(grammar{valued: "ioe", long: "input output error"}),
	"time":       transparent(grammar{valued: "fo", long: "format output"}),
	"caffeinate": transparent(grammar{valued: "tw"}),
	"unbuffer":   transparent(grammar{}),
	"xargs":      xargs,
	"flock":      flock,
	"script":     script,
	"screen":     screen,
	"cmd":        windowsCmd,

	"sudo":        sudo,
	"doas":        doas,
	"su":          su,
	"ssh":         ssh,
	"docker":      container,
	"podman":      container,
	"systemd-run": systemdRun,

	"sh":      shell,
	"bash":    shell,
	"dash":    shell,
	"zsh":     shell,
	"ksh":     shell,
	"python":  python,
	"node":    node,
	"nodejs":  node,
	"tsx":     tsx,
	"ts-node": tsNode,
	"bun":     bun,
	"deno":    deno,

	"npx":    npx,
	"bunx":   npx,
	"uvx":    uvx,
	"direnv": direnv,
}

// subcommands holds the programs that are wrappers under one subcommand and something else under the others.
var subcommands = map[[2]string]func(args []string) Step{
	{"pnpm", "dlx"}:   npx,
	{"pnpm", "exec"}:  npx,
	{"npm", "exec"}:   npx,
	{"uv", "run"}:     uvRun,
	{"poetry", "run"}: transparent(grammar{}),
	{"mise", "exec"}:  mise,
	{"mise", "x"}:     mise,
}

var versionedPython = regexp.MustCompile(`^python[23](\.\d+t?)?$`)

// Unwrap says what the wrapper or interpreter argv[0] does with the rest of argv. It is false for other programs.
// An assignment in Step.Set whose name is a hole may set any names, and removes none.
func Unwrap(argv []string) (Step, bool) {
	if len(argv) == 0 {
		return Step{}, false
	}
	name, args := catalog.BaseName(argv[0]), argv[1:]
	if versionedPython.MatchString(name) {
		name = "python"
	}
	read, ok := wrappers[name]
	if !ok && len(args) > 0 {
		read, ok = subcommands[[2]string{name, args[0]}]
		args = args[1:]
	}
	if !ok {
		return Step{}, false
	}
	step := read(args)
	// Callers test for nil, and append to what they get.
	step.Argv, step.Args = append([]string(nil), step.Argv...), append([]string(nil), step.Args...)
	return step, true
}

// transparent reads a wrapper that runs its operands in an unchanged environment, unless one of idle is given.
func transparent(g grammar, idle ...string) func([]string) Step {
	return func(args []string) Step {
		found, command := g.parse(args)
		if found.has(idle...) {
			return Step{}
		}
		return Step{Argv: command}
	}
}

func detached(args []string) Step {
	found, command := grammar{}.parse(args)
	return Step{Argv: command, Background: !found.has("-w", "--wait")}
}

func timeout(args []string) Step {
	_, operands := grammar{valued: "ks", long: "kill-after signal"}.parse(args)
	_, command := shift(operands)
	return Step{Argv: command}
}

func xargs(args []string) Step {
	found, command := grammar{
		valued: "adEIJLnPRsS", attached: "eil",
		long: "arg-file delimiter max-args max-procs max-chars process-slot-var",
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
	_, operands := grammar{valued: "wE", long: "wait timeout conflict-exit-code"}.parse(args)
	_, command := shift(operands)
	if len(command) > 0 && (command[0] == "-c" || command[0] == "--command") {
		text, _ := shift(command[1:])
		return Step{Shell: text}
	}
	return Step{Argv: command}
}

// script reads util-linux's `script -c text [file]` and BSD's `script file command…`.
func script(args []string) Step {
	g := grammar{valued: "BcEImoOT", attached: "t", long: "command echo log-in log-out log-io log-timing logging-format output-limit"}
	found, operands := g.parse(args)
	if len(found) > 0 && found[len(found)-1] == (option{name: "-t"}) && len(operands) > 1 && strings.Trim(operands[0], "0123456789") == "" {
		// BSD's -t takes a number of seconds.
		_, operands = g.parse(operands[1:])
	}
	_, command := shift(operands)
	more, command := g.parse(command)
	if text := append(found, more...).last("-c", "--command"); text != "" {
		return Step{Shell: text}
	}
	return Step{Argv: command}
}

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
	switch {
	case found.has("-X") && len(args) > 0 && args[0] == "screen":
		// The window gets the environment of a session that was started elsewhere.
		_, command := grammar{valued: "htT"}.parse(args[1:])
		return Step{Argv: command, Unknown: true, Background: true}
	case found.has("-X", "-Q", "-r", "-R", "-x", "-v"), found.has("-d", "-D") && !found.has("-m"):
		return Step{}
	}
	return Step{Argv: args, Background: found.has("-d")}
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
