package judge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// This file says when two launches start the same thing.

// programOf returns a name for what a launch starts, which is the same for siblings.
func programOf(l *seen.Launch) string {
	switch {
	case l.Script != nil:
		return l.Script.File
	case l.Pack != nil:
		return l.Pack.Name()
	case l.Kind == seen.Self:
		return "$0"
	}
	return cmp.Or(catalog.BaseName(l.Name), "$"+l.Source)
}

func isUnknownProgram(l *seen.Launch) bool {
	return l.Kind == seen.Program && l.Script == nil && catalog.BaseName(l.Name) == ""
}

func (j *Judge) startsTheSame(l *seen.Launch, other *decider) bool {
	isApart := other.Frame().At != l.Frame().At || isRetry(l, other.Launch) || isFinishedApart(l, other)
	switch {
	case isApart && reopensTerminal(l, other), len(other.given) > 0 && isTypedIntoLikePane(l, other.Launch):
		return true
	case opensTerminal(l), opensTerminal(other.Launch):
		return false
	case other.Kind == seen.Open:
		return isPaneFor(l, other)
	}
	return isApart && j.sameProgram(l, other.Launch) || isTwinForm(l, other) || areBackends(l, other.Launch) || standsInFor(l, other)
}

func (j *Judge) sameProgram(a, b *seen.Launch) bool {
	switch {
	case (b.Script != nil || b.Kind == seen.Self) && j.isOwnCommand(a), (a.Script != nil || a.Kind == seen.Self) && j.isOwnCommand(b):
		// One of the project's commands is started by its name in one place, and by its path in another.
		return j.EntryOf(a) != "" && j.EntryOf(a) == j.EntryOf(b)
	case a.Script != nil || b.Script != nil:
		return a.Script != nil && b.Script != nil && a.Script.File == b.Script.File
	case launcher.HostsOperand(catalog.BaseName(a.Name)):
		return catalog.BaseName(a.Name) == catalog.BaseName(b.Name) && scriptName(a) != "" && scriptName(a) == scriptName(b)
	case a.Frame().Language != b.Frame().Language:
		// A script may restart a worker that a program started and named. An agent CLI's name alone says too little.
		if a.Pack != nil {
			return a.Pack == b.Pack && startsWorkerByName(a) && !isOneOff(a) && !isOneOff(b) && len(j.given(b)) > 0
		}
		return a.Kind == seen.Program && b.Kind == seen.Program && !isWaitedFor(a) && !isWaitedFor(b) && len(j.given(b)) > 0 &&
			catalog.BaseName(a.Name) != "" && catalog.BaseName(a.Name) == catalog.BaseName(b.Name) && subcommand(a) == subcommand(b)
	case a.Pack != nil || b.Pack != nil:
		return a.Pack == b.Pack
	case a.Kind == seen.Self || b.Kind == seen.Self:
		return a.Kind == b.Kind && (a.Frame().Language == ir.Go || a.Frame().At.File == b.Frame().At.File)
	case catalog.BaseName(a.Name) != "" || catalog.BaseName(b.Name) != "":
		return catalog.BaseName(a.Name) == catalog.BaseName(b.Name)
	}
	return sameSource(a, b)
}

// scriptName returns the base name of a program's first operand, or "" if that is not known.
func scriptName(l *seen.Launch) string {
	if i := slices.IndexFunc(l.Args, func(word string) bool { return !strings.HasPrefix(word, "-") }); i >= 0 {
		return catalog.BaseName(l.Args[i])
	}
	return ""
}

// isOneCommand reports whether two launches are reached by the same calls.
func isOneCommand(a, b *seen.Launch) bool {
	return len(a.Stack) == len(b.Stack) && a.Stack.StartsWith(b.Stack)
}

// reopensTerminal reports whether a pane or a terminal with only a shell is made again, as another is made for a worker that it names.
func reopensTerminal(l *seen.Launch, first *decider) bool {
	isAlike := l.Kind == seen.Shell && first.Kind == seen.Shell && l.Pane.Command == first.Pane.Command || opensTerminal(l) && opensTerminal(first.Launch)
	return isAlike && len(first.given) > 0 && nearness(l, first.Launch) > 0 && isRestart(l)
}

// isTypedIntoLikePane reports whether an agent CLI is typed into a pane that comes from the same tmux command as another.
func isTypedIntoLikePane(l, pane *seen.Launch) bool {
	return l.Kind == seen.Agent && l.Pane != nil && pane.Kind == seen.Shell &&
		slices.ContainsFunc(l.Pane.Created, func(call seen.Frame) bool { return call.At == pane.Stack[pane.Site].At })
}

// opensTerminal reports whether a launch leaves a shell at its prompt, outside tmux.
func opensTerminal(l *seen.Launch) bool {
	isOperand := func(arg string) bool { return !strings.HasPrefix(arg, "-") }
	isLeftOpen := l.Pane == nil && l.Async && !l.Captured && !slices.ContainsFunc(l.Args, isOperand)
	return isLeftOpen && (isOtherShell(l) || l.Kind == seen.Open && catalog.BaseName(l.Name) != "")
}

// isOtherShell reports whether a program is a shell whose commands are not followed, such as the user's.
func isOtherShell(l *seen.Launch) bool {
	return launcher.IsOtherShell(catalog.BaseName(l.Name)) || l.Kind == seen.Program && l.Script == nil && lexicon.HoldsShell(l.Source)
}

// isFinishedApart reports whether two callers have one helper make a worker's command, and the other then decides its keys.
func isFinishedApart(l *seen.Launch, other *decider) bool {
	if l.Place == 0 || other.Place == 0 || isWaitedFor(l) && l.Pack == nil {
		return false
	}
	call, own := other.Stack[other.Place-1], l.Stack[l.Place-1]
	decidesIn := func(code ir.Span) bool {
		return !slices.ContainsFunc(other.decided, func(key keys.Key) bool { return !code.Contains(other.Env.Keys[key.Name].At) })
	}
	if call.Language == ir.Shell {
		// A script does so in front of the function's name, or in a function of its own.
		return call.At != own.At && decidesIn(call.At) || call.Func != own.Func && call.Func.Name != "" && decidesIn(call.Func.Span)
	}
	// Or two neighbours leave it running, and one hands it a value that the other lacks.
	isHanded := call.At.File == own.At.File && !isWaitedFor(l) && !isWaitedFor(other.Launch) && len(other.given) > 0
	return call.Func != own.Func && (isHanded || call.Language == ir.Go && (decidesIn(call.Func.Span) || other.Env.Passed && !l.Env.Passed))
}

// isRetry reports whether two launches of an agent CLI are commands in the text of one pane, as in `a --resume || a`.
func isRetry(a, b *seen.Launch) bool {
	return a.Pack != nil && a.Pane != nil && a.Pane == b.Pane && !slices.Equal(a.Args, b.Args)
}
