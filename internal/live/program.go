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
	runsScript := step.Module != "" || step.Script != "" && (isShell || looksLikeScript(step.Script, s.Name, policy))
	if runsScript {
		argv = script
	}

	p := program{name: path.Base(argv[0]), judged: policy.Classify(argv), prompts: step.ReadsInput}
	p.judged.Captured = !s.Terminal && !s.SharesOutput
	for name, value := range s.Env {
		if value != "" {
			p.judged.Given = append(p.judged.Given, name)
		}
	}
	wraps := unwraps && (len(step.Argv) > 0 || step.Shell != "")
	switch {
	case p.judged.Kind.IsKnownWorker():
		p.kind = named
	case s.Stub && p.judged.Pack == nil && !isDeclaredTool(argv, policy):
		p.kind = named
	case p.name == "tmux" || strings.HasPrefix(s.Name, "tmux: "):
		p.name, p.kind = "tmux", tmuxItself
	case p.name == loginRecorder:
		p.kind = tmuxItself
	case runsScript && isShell && p.judged.Kind != seen.Tool:
		p.kind = shellScript
	case !runsScript && (isShell || interpreter == "fish" || wraps):
		p.kind = wrapper
	case p.judged.Kind == seen.Tool:
		p.kind = plainTool
	}
	return p
}

// commandLine returns a process's arguments, with a first one that holds nothing but the program.
func commandLine(s Sighting) []string {
	first, args := s.Name, []string(nil)
	if len(s.Argv) > 0 {
		// A login shell starts with a dash.
		first, args = strings.TrimPrefix(s.Argv[0], "-"), s.Argv[1:]
	}
	// A first word with spaces is a title, which may hold arguments, unless the spaces are in the name of a folder.
	if file := path.Base(first); !strings.Contains(file, " ") && isKernelName(file, s.Name) {
		return append([]string{first}, args...)
	}
	words := strings.Fields(first)
	if len(words) == 0 {
		words = []string{"?"}
	}
	return append(words, args...)
}

// isKernelName reports whether the kernel's name for a process is that of a file, which it may have cut short.
func isKernelName(file, kernelName string) bool {
	const shortestCut = 15
	return file == kernelName || len(kernelName) >= shortestCut && strings.HasPrefix(file, kernelName)
}

// looksLikeScript reports whether a word that an interpreter was given is surely what it runs.
func looksLikeScript(word, kernelName string, policy judge.Policy) bool {
	// The kernel names a process after a script that is run by its first line.
	runByFirstLine := isKernelName(path.Base(word), kernelName)
	known := policy.Table.Catalog
	return runByFirstLine || slices.Contains(scriptEndings, path.Ext(word)) || known.Agent(word) != nil || known.Worker(word)
}

// isDeclaredTool reports whether the configuration makes a plain tool of a program's subcommand.
func isDeclaredTool(argv []string, policy judge.Policy) bool {
	known := policy.Table.Catalog
	return known.Plain(argv) && !known.Plain(argv[:1])
}
