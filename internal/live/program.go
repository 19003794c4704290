package live

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/seen"
)

// kind is what a process's program says about its being a worker.
type kind int

const (
	// ordinary is any program or script that is none of the others.
	ordinary kind = iota
	// named is an agent CLI, a program that matches workers, or a stub.
	named
	plainTool
	// wrapper only runs other programs: env, timeout, sh -c, a shell with a prompt.
	wrapper
	shellScript
	tmuxItself
)

// program is what a process runs. An interpreter's program is its script.
type program struct {
	name   string
	kind   kind
	judged judge.Process
	// prompts marks a shell that was given no command.
	prompts bool
}

// loginRecorder is what a tmux server runs for itself whenever a pane opens or closes.
const loginRecorder = "utempter"

var (
	shells = []string{"sh", "bash", "dash", "zsh", "ksh"}
	// otherInterpreters run languages that envlint does not read, so package launcher does not know them.
	otherInterpreters = []string{"perl", "ruby", "php", "fish"}
	scriptEndings     = []string{".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".pl", ".rb", ".php", ".fish"}
)

func identify(s Sighting, policy judge.Policy) program {
	argv := commandLine(s)
	interpreter := path.Base(argv[0])
	step, unwraps := launcher.Unwrap(argv)
	if slices.Contains(otherInterpreters, interpreter) && len(argv) > 1 && !strings.HasPrefix(argv[1], "-") {
		step = launcher.Step{Script: argv[1], Args: argv[2:]}
	}
	script := append([]string{cmp.Or(step.Script, step.Module)}, step.Args...)
	isShell := slices.Contains(shells, interpreter)
	// An option that is not known here can pass its value off as the script, and no argument may be printed.
	runsScript := step.Module != "" || step.Script != "" && (isShell || looksLikeScript(script, s.Name, policy))
	if runsScript {
		argv = script
	}

	p := program{name: path.Base(argv[0]), judged: policy.Classify(argv), prompts: step.ReadsInput}
	p.judged.Captured = !s.Terminal && !s.SharesOutput
	switch {
	case p.judged.Kind == seen.Agent || p.judged.Kind == seen.Worker:
		p.kind = named
	case s.Stub && p.judged.Pack == nil && !isDeclaredTool(argv, policy):
		p.kind = named
	case p.name == "tmux" || strings.HasPrefix(s.Name, "tmux: "):
		p.name, p.kind = "tmux", tmuxItself
	case p.name == loginRecorder:
		p.kind = tmuxItself
	case runsScript && isShell && p.judged.Kind != seen.Tool:
		p.kind = shellScript
	case !runsScript && (isShell || interpreter == "fish" || unwraps && (len(step.Argv) > 0 || step.Shell != "")):
		p.kind = wrapper
	case p.judged.Kind == seen.Tool:
		p.kind = plainTool
	}
	return p
}

// commandLine returns a process's arguments, with a first one that holds nothing but the program.
func commandLine(s Sighting) []string {
	if len(s.Argv) == 0 {
		return []string{cmp.Or(s.Name, "?")}
	}
	// A login shell starts with a dash.
	first := strings.TrimPrefix(s.Argv[0], "-")
	// A process that sets its title may put arguments into it.
	isTitle := strings.ContainsAny(first, " \t") && path.Base(first) != s.Name
	if words := strings.Fields(first); isTitle && len(words) > 0 {
		return append(words, s.Argv[1:]...)
	}
	return append([]string{cmp.Or(first, s.Name)}, s.Argv[1:]...)
}

// looksLikeScript reports whether a word that an interpreter was given is surely what it runs.
func looksLikeScript(argv []string, kernelName string, policy judge.Policy) bool {
	file := path.Base(argv[0])
	// The kernel names a process after the script that was run by its first line, cut short.
	const nameLength = 15
	runByFirstLine := file[:min(len(file), nameLength)] == kernelName
	known := policy.Table.Catalog
	return runByFirstLine || slices.Contains(scriptEndings, path.Ext(file)) || known.Agent(argv[0]) != nil || known.Worker(argv[0])
}

// isDeclaredTool reports whether the configuration makes a plain tool of a program's subcommand.
func isDeclaredTool(argv []string, policy judge.Policy) bool {
	known := policy.Table.Catalog
	return known.Plain(argv) && !known.Plain(argv[:1])
}
