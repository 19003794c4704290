package judge

import (
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// This file says when two launches start a worker by different means: with another CLI, or outside tmux.

// areNamesakes reports whether two functions have one name and stand side by side, as the implementations of an interface do.
func areNamesakes(a, b *ir.Func) bool {
	return a != b && a.Name == b.Name && a.Name != "" && a.Name != "main" && inParallelFolders(a.File, b.File)
}

// inParallelFolders reports whether the folders of two files differ in one name at most.
func inParallelFolders(a, b string) bool {
	from, to := a[:max(0, strings.LastIndexByte(a, '/'))], b[:max(0, strings.LastIndexByte(b, '/'))]
	for {
		one, fromRest, fromGoesOn := strings.Cut(from, "/")
		other, toRest, toGoesOn := strings.Cut(to, "/")
		if from, to = fromRest, toRest; one != other || !fromGoesOn || !toGoesOn {
			return from == to
		}
	}
}

// areBackends reports whether two launches start different agent CLIs for one purpose: they are arms of one launch, or
// stand in code that is named alike. One of them may have no pack, if its code is named for it.
func areBackends(a, b *seen.Launch) bool {
	if a.Pack == b.Pack || !inParallelFolders(a.Frame().At.File, b.Frame().At.File) || !isInCodeForCLI(a) || !isInCodeForCLI(b) {
		return false
	}
	haveEachAPack := a.Pack != nil && b.Pack != nil
	return haveEachAPack && (a.Frame().At == b.Frame().At || areNamesakes(a.Function(), b.Function())) || differOnlyByCLI(a, b)
}

// isInCodeForCLI reports whether a launch starts an agent CLI, or another program for which the code around it is named.
func isInCodeForCLI(l *seen.Launch) bool {
	cli := cliOf(l)
	return cli != "" && (l.Pack != nil || l.IsLabelled(func(label string) bool { return strings.Contains(strings.ToLower(label), cli) }))
}

// cliOf returns the word by which code names the outside program that a launch starts, or "".
func cliOf(l *seen.Launch) string {
	switch {
	case l.Guessed || l.Script != nil:
	case l.Kind == seen.Agent:
		return l.Pack.Hint
	case l.Kind == seen.Program:
		word, _, _ := strings.Cut(catalog.BaseName(l.Name), "-")
		return word
	}
	return ""
}

// differOnlyByCLI reports whether the code around two launches is named for their CLIs and otherwise alike, as runClaude and runCodex are.
func differOnlyByCLI(a, b *seen.Launch) bool {
	from, namesOne := lexicon.CutProgram(a.Around.Letters, cliOf(a))
	to, namesOther := lexicon.CutProgram(b.Around.Letters, cliOf(b))
	// An agent CLI may be the default, which goes without saying.
	return from == to && (namesOne || namesOther) && (namesOne || a.Pack != nil) && (namesOther || b.Pack != nil)
}

// standsInFor reports whether a pane runs a command of the user's where, on another path, it gives an agent CLI a key.
func standsInFor(l *seen.Launch, agent *decider) bool {
	return isOneCommand(l, agent.Launch) && l.Pane != nil && isUnknownProgram(l) && agent.Kind == seen.Agent && len(agent.given) > 0
}

// isPaneFor reports whether a method runs in a pane the command that another implementation gives to a shell, with a key.
func isPaneFor(l *seen.Launch, shell *decider) bool {
	return l.Pane != nil && isUnknownProgram(l) && len(shell.given) > 0 && areImplementations(l.Function(), shell.Function(), l.Source)
}
