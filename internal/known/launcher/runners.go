package launcher

import (
	"slices"
	"strings"
)

// The wrappers in this file run a command from a package or a project's environment. They pass the caller's on.

// runner reads a program that is a wrapper under some subcommands, which spaces separate, and a plain tool otherwise.
func runner(g grammar, subcommands string, read reader) reader {
	return func(args []string) Step {
		name, rest := g.subcommand(args)
		if !slices.Contains(strings.Fields(subcommands), name) {
			return Step{}
		}
		return read(rest)
	}
}

var packageGrammar = grammar{valued: "CFw", long: "cache cwd dir filter loglevel prefix registry userconfig workspace"}

func npx(args []string) Step {
	found, command := grammar{valued: "cpw", long: "call package " + packageGrammar.long}.parse(args)
	if text := found.last("-c", "--call"); text != "" {
		return Step{Shell: text}
	}
	return Step{Argv: withoutVersion(command)}
}

// withoutVersion turns a first word such as @scope/name@1.2 into the package's name.
func withoutVersion(command []string) []string {
	if len(command) == 0 {
		return nil
	}
	name := command[0]
	if i := strings.LastIndexByte(name, '@'); i > 0 && !strings.Contains(name[i:], "/") {
		name = name[:i]
	}
	return append([]string{name}, command[1:]...)
}

// shellOrExec reads pnpm's and yarn's exec and dlx, where -c takes no value and makes the command shell text.
func shellOrExec(args []string) Step {
	found, command := grammar{valued: "CFp", long: "package " + packageGrammar.long}.parse(args)
	if found.has("-c", "--shell-mode") {
		return Step{Shell: strings.Join(command, " ")}
	}
	return Step{Argv: withoutVersion(command)}
}

var uvGrammar = grammar{
	valued: "bCcfiPpw",
	long: "allow-insecure-host build-constraints cache-dir color config-file config-setting config-settings-package constraints " +
		"default-index directory env-file exclude-newer exclude-newer-package extra extra-index-url find-links fork-strategy from " +
		"group index index-strategy index-url keyring-provider link-mode no-binary-package no-build-isolation-package " +
		"no-build-package no-editable-package no-extra no-group no-sources-package only-group overrides package prerelease prerelease-package project " +
		"python python-platform python-preference refresh-package reinstall-package resolution torch-backend upgrade-group " +
		"upgrade-package with with-editable with-requirements",
}

func uv(args []string) Step {
	name, rest := uvGrammar.subcommand(args)
	if name == "tool" {
		return runner(uvGrammar, "run", uvx)(rest)
	}
	if name != "run" {
		return Step{}
	}
	found, command := uvGrammar.parse(rest)
	switch first, args := shift(command); {
	case found.has("-m", "--module"):
		return withEnvFile(found, Step{Module: first, Args: args})
	case found.has("-s", "--script"):
		return withEnvFile(found, Step{Script: first, Args: args})
	}
	return withEnvFile(found, Step{Argv: command})
}

func uvx(args []string) Step {
	found, command := uvGrammar.parse(args)
	return withEnvFile(found, Step{Argv: withoutVersion(command)})
}

// extending reads a wrapper that adds unknown variables, from a file or a store of secrets.
func extending(read reader) reader {
	return func(args []string) Step {
		step := read(args)
		step.Set = append(step.Set, unknownAddition)
		return withCommand(step)
	}
}

// afterDashes reads a wrapper whose command follows --, or is the text after -c.
func afterDashes(args []string) Step {
	i := slices.IndexFunc(args, func(word string) bool { return word == "--" || word == "-c" || word == "--command" })
	switch {
	case i < 0:
		return Step{}
	case args[i] == "--":
		return Step{Argv: args[i+1:]}
	}
	text, _ := shift(args[i+1:])
	return Step{Shell: text}
}

// nix reads `nix develop` and `nix shell`, whose -c takes the rest of the line.
func nix(args []string) Step {
	i := slices.IndexFunc(args, func(word string) bool { return word == "-c" || word == "--command" })
	if i < 0 {
		return Step{}
	}
	found, _, _ := grammar{valued: "ku", long: "keep unset"}.parseAnywhere(args[:i])
	return Step{
		Argv: args[i+1:], Unset: found.values("-u", "--unset"),
		Clear: found.has("-i", "--ignore-environment"), Keep: found.values("-k", "--keep"),
	}
}

// pm2 starts a process with the caller's environment, by its documentation.
func pm2(args []string) Step {
	_, operands, rest := grammar{valued: "eilnop", long: "cwd env error instances interpreter log name output"}.parseAnywhere(args)
	if len(operands) == 0 {
		return Step{}
	}
	return Step{Argv: append(operands[:1], rest...), Background: true}
}
