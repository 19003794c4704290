package judge

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// A helper is a program that is run on behalf of the launching worker. It is meant to inherit that worker's keys,
// and is often handed one of them, or shielded from some.

// isHelper reports whether what a launch does with a weak key leaves it a helper.
func isHelper(l *seen.Launch, key keys.Key) bool {
	name := catalog.BaseName(l.Name)
	switch {
	case l.Pane == nil && OnlyAsks(l):
		return true
	case looksLikeWorker(l):
		return false
	case isHook(l), isWaitedFor(l) && isDefault(l.Env.Keys[key.Name], key):
		return true
	case !gives(l, key.Name):
		return name != "" && l.Script == nil || isWaitedFor(l) && (key.Basis == keys.ByUse || l.Captured)
	case !isWaitedFor(l):
		return false
	case l.Captured && subcommand(l) != "" && !isForThisCall(l, key.Name):
		return true
	}
	isCommand := name != "" && l.Script == nil && (subcommand(l) != "" || l.Frame().Language == ir.Shell && !isForThisCall(l, key.Name))
	return isCommand || !namesWorker(key) && (name == "" || l.Script != nil)
}

func looksLikeWorker(l *seen.Launch) bool {
	return l.Kind != seen.Program && l.Kind != seen.Self || l.Pane != nil || lexicon.SuggestsWorker(catalog.BaseName(l.Name)+" "+l.Variable)
}

// isHook reports whether a launch runs a user's hook or a function, which is told about a worker and is none.
func isHook(l *seen.Launch) bool {
	inRunner := isUnknownProgram(l) && lexicon.NamesHook(l.Stack.FuncName())
	return l.Kind == seen.Program && l.Pane == nil && (lexicon.NamesHook(l.Source) || lexicon.NamesHook(l.Variable) || inRunner)
}

// isOnlyTold reports whether a launch is a hook or a command that is run for its answer, unlike another. The keys that it
// gets tell it about a worker, and do not show what a worker needs.
func isOnlyTold(l, unlike *seen.Launch) bool {
	return looksLikeWorker(unlike) && !looksLikeWorker(l) && (isHook(l) || isAsked(l) && isWaitedFor(l))
}

// IsErrand reports whether a program that is not known is run as a tool is. It is waited for with a constant
// subcommand, and its output is read or its variable is named for one program.
func IsErrand(l *seen.Launch) bool {
	isNamed := lexicon.ProgramBefore(l.Source) != "" && !lexicon.HoldsAnyProgram(l.Source)
	mayStay := looksLikeWorker(l) || lexicon.SuggestsWorker(l.Source) || slices.ContainsFunc(subcommands(l), lexicon.StartsService)
	return isWaitedFor(l) && subcommand(l) != "" && (l.Captured || isNamed) && !mayStay
}

// IsShim reports whether a launcher only stands in for a program: it hands on its arguments, its output and its place in the foreground.
func IsShim(l *seen.Launch) bool {
	keepsOutput := l.Captured && (l.Parent == nil || !l.Parent.Captured)
	return l.RelaysArguments && !l.Background && !keepsOutput && l.Boundary == nil && !looksLikeWorker(l)
}

// runsForItself reports whether a program that is started as a worker, and reads who it is, runs an agent CLI in its own
// terminal. It is that agent's wrapper, and the two are one worker. One that becomes the CLI is, however it was started.
func (j *Judge) runsForItself(l *seen.Launch, key keys.Key) bool {
	if key.Role != keys.Own || l.Kind != seen.Agent || !isWaitedFor(l) {
		return false
	}
	isRead := func(given keys.Key) bool { return j.ReadsOnTheWay(l.Own(), given.Name) }
	if l.Replaces && isRead(key) && !l.Captured && !isHeadless(l) {
		return true
	}
	return !isOneOff(l) && slices.ContainsFunc(j.givers[key.Name], func(d *decider) bool {
		return j.FilesOf(d.Launch)[l.Frame().At.File] && slices.ContainsFunc(d.given, isRead)
	})
}

func isWaitedFor(l *seen.Launch) bool { return !l.Background && !l.Async && l.Boundary == nil }

// isForThisCall reports whether a key is changed on the command line itself.
func isForThisCall(l *seen.Launch, key string) bool { return l.Frame().At.Contains(l.Env.Keys[key].At) }

// isDaemonFor reports whether a program that is started in the background outlives the worker that a weak key names.
// It does not if it is a worker of another kind, or, for a key inferred by use, if its subcommands name one errand.
func isDaemonFor(l *seen.Launch, key keys.Key, given []keys.Key) bool {
	if l.Kind != seen.Self && len(given) > 0 {
		return false
	}
	words := subcommands(l)
	return key.Basis != keys.ByUse || len(words) == 0 || slices.ContainsFunc(words, lexicon.StartsService)
}
