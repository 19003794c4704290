package launcher

import (
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir/hole"
)

// IsOtherShell reports whether a program is a shell whose language envlint does not read.
func IsOtherShell(program string) bool {
	return slices.Contains([]string{"fish", "csh", "tcsh", "nu", "pwsh", "powershell", "cmd"}, strings.TrimSuffix(program, ".exe"))
}

// hosts are interpreters for other languages, application servers and terminal emulators.
var hosts = strings.Fields(`bb clj clojure elixir expect groovy julia lua php Rscript ruby tclsh
	daphne granian gunicorn hypercorn uvicorn
	alacritty foot ghostty gnome-terminal konsole x-terminal-emulator xfce4-terminal xterm`)

// HostsOperand reports whether a program only runs what its operand names, which envlint does not follow.
func HostsOperand(program string) bool { return slices.Contains(hosts, program) }

func shell(args []string) Step {
	var found options
	for len(args) > 0 {
		word := args[0]
		if word == "--" || word == "-" {
			args = args[1:]
			break
		}
		if word == hole.Words && len(args) > 1 && isOption(args[1]) {
			args = args[1:]
			continue
		}
		if !isOption(word) && !strings.HasPrefix(word, "+") {
			break
		}
		found, args = shellOption(found, word, args[1:])
	}
	switch {
	case found.has("-n", "--version", "--help"):
		return Step{}
	case found.has("-c"):
		text, rest := shift(args)
		return Step{Shell: text, Args: rest}
	case found.has("-s") || len(args) == 0:
		return Step{ReadsInput: true, Args: args, Unknown: found.has("--rcfile", "--init-file")}
	}
	return runScript(args)
}

// shellOption differs from getopt: in `-oc pipefail text` the o takes the next word, and the c still counts.
func shellOption(found options, word string, rest []string) (options, []string) {
	if strings.HasPrefix(word, "--") {
		if word == "--rcfile" || word == "--init-file" {
			_, rest = shift(rest)
		}
		return append(found, option{name: word}), rest
	}
	for _, letter := range word[1:] {
		if letter == 'o' || letter == 'O' {
			_, rest = shift(rest)
		}
		found = append(found, option{name: word[:1] + string(letter)})
	}
	return found, rest
}

func runScript(operands []string) Step {
	if len(operands) == 0 || operands[0] == "-" {
		return Step{}
	}
	file, args := shift(operands)
	return Step{Script: file, Args: args}
}

func python(args []string) Step {
	for len(args) > 0 && isOption(args[0]) {
		if args[0] == "--" {
			return runScript(args[1:])
		}
		var found options
		found, args = grammar{valued: "cmWX", long: "check-hash-based-pycs"}.next(nil, args)
		if found.has("-c", "-V", "-h", "--version", "--help") {
			return Step{}
		}
		if module := found.last("-m"); module != "" {
			return Step{Module: module, Args: args}
		}
	}
	return runScript(args)
}

var nodeGrammar = grammar{
	valued: "Cr",
	long:   "conditions env-file env-file-if-exists experimental-loader import input-type loader require title tsconfig watch-path",
}

func node(args []string) Step {
	found, operands := nodeGrammar.parse(args)
	if found.has("-e", "-p", "-c", "-v", "-h", "--eval", "--print", "--check", "--version", "--help", "--test", "--run") {
		return Step{}
	}
	return withEnvFile(found, runScript(operands))
}

func withEnvFile(found options, step Step) Step {
	step.EnvFiles = found.values("--env-file", "--env-file-if-exists")
	return step
}

func tsx(args []string) Step {
	if len(args) > 0 && args[0] == "watch" {
		args = args[1:]
	}
	return node(args)
}

func tsNode(args []string) Step {
	found, operands := grammar{valued: "CDIOPr", long: "compiler compiler-options cwd dir ignore project require"}.parse(args)
	if found.has("-e", "-p", "-v", "--eval", "--print", "--version") {
		return Step{}
	}
	return runScript(operands)
}

func bun(args []string) Step {
	if len(args) > 0 && args[0] == "x" {
		return npx(args[1:])
	}
	return runtimeWithSubcommands(grammar{valued: "cdeFlpr", long: "config cwd define env-file eval filter preload print"}, args)
}

func deno(args []string) Step {
	return runtimeWithSubcommands(grammar{valued: "cL", long: "cert config import-map location log-level seed"}, args)
}

// runtimeWithSubcommands reads `[run] file`. A word with no extension is a subcommand or a package's script.
func runtimeWithSubcommands(g grammar, args []string) Step {
	found, operands := g.parse(args)
	if len(operands) > 0 && operands[0] == "run" {
		var more options
		more, operands = g.parse(operands[1:])
		found = append(found, more...)
	}
	if len(operands) == 0 || hole.Known(operands[0]) && path.Ext(operands[0]) == "" {
		return Step{}
	}
	return withEnvFile(found, runScript(operands))
}
