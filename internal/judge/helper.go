package judge

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// A helper is a program that is run on behalf of the launching worker. It is meant to inherit that worker's keys,
// and is often handed one of them, or shielded from some.

// maxAimedAt is the most programs that one change to a process's own environment can be meant for.
const maxAimedAt = 2

// isHelper reports whether what a launch does with a weak key leaves it a helper.
func isHelper(l *seen.Launch, key keys.Key) bool {
	name := catalog.BaseName(l.Name)
	switch {
	case l.Pane == nil && len(l.Args) == 1 && lexicon.OnlyAsks(l.Args[0]):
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
	isUnnamed := l.Script == nil && catalog.BaseName(l.Name) == ""
	inRunner := isUnnamed && lexicon.NamesHook(l.Stack.Last().Func.Name)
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
	if l.Replaces && isRead(key) && !l.Captured && !l.Pack.IsHeadless(l.Args) {
		return true
	}
	return !isOneOff(l) && slices.ContainsFunc(j.givers[key.Name], func(d *decider) bool {
		return j.FilesOf(d.Launch)[l.Frame().At.File] && slices.ContainsFunc(d.given, isRead)
	})
}

// isPassedDown reports whether a key that names a piece of work can reach a script that reads it only through its
// launcher, to which the project gives it.
func (j *Judge) isPassedDown(l *seen.Launch, key keys.Key) bool {
	startsScript := func(file string) bool {
		return slices.ContainsFunc(j.givers[key.Name], func(d *decider) bool {
			isInner := d.Parent != nil && d.Parent.Env.Keys[key.Name].At == d.Env.Keys[key.Name].At
			return d.Script != nil && d.Script.File == file && !isInner
		})
	}
	return !namesWorker(key) && l.Script != nil && startsScript(l.Own()[0].At.File) && !startsScript(l.Script.File)
}

func isWaitedFor(l *seen.Launch) bool { return !l.Background && !l.Async && l.Boundary == nil }

// isForThisCall reports whether a key is changed on the command line itself.
func isForThisCall(l *seen.Launch, key string) bool { return l.Frame().At.Contains(l.Env.Keys[key].At) }

// isLeftToManyShells reports whether a script exports a weak key once and then opens many panes with no command. It
// lays out a session, whose panes get their keys later or not at all.
func (j *Judge) isLeftToManyShells(l *seen.Launch, key keys.Key) bool {
	if !key.Weak() {
		return false
	}
	var places []ir.Span
	for _, other := range j.Launches {
		if other.Kind == seen.Shell && other.Pane != nil && other.Pane.Client.Keys[key.Name].At == l.Pane.Client.Keys[key.Name].At {
			places = lists.Union(places, other.Frame().At)
		}
	}
	return len(places) > maxAimedAt
}

// isScriptsOwn reports whether a script changes an inferred key for itself, and so for the many programs that it runs.
func (j *Judge) isScriptsOwn(l *seen.Launch, key keys.Key) bool {
	if key.Origin != keys.Inferred || l.Stack.Last().Language != ir.Shell || looksLikeWorker(l) || isForThisCall(l, key.Name) {
		return false
	}
	if j.reachedBy == nil {
		j.reachedBy = map[ir.Span][]string{}
		for _, other := range j.Launches {
			for _, changed := range j.identities {
				if fate := other.Env.Keys[changed.Name]; fate.Chosen && len(j.reachedBy[fate.At]) <= maxAimedAt {
					j.reachedBy[fate.At] = lists.Union(j.reachedBy[fate.At], programOf(other)+" "+subcommand(other))
				}
			}
		}
	}
	return len(j.reachedBy[l.Env.Keys[key.Name].At]) > maxAimedAt
}

// isForScriptAlone reports whether a weak key that a script has is of no use in the pane that it opens.
func (j *Judge) isForScriptAlone(l *seen.Launch, key keys.Key) bool {
	if !key.Weak() || l.Pane == nil {
		return false
	}
	wasGiven := key.Basis == keys.ByUse && l.Parent != nil && l.Pane.Client.Keys[key.Name].At == l.Parent.Env.Keys[key.Name].At
	isInput := l.Parent != nil && gives(l.Parent, key.Name) && len(j.Readers(key.Name)) > 0 && j.isReadOnlyIn(l.Parent.Script.File, key)
	switch {
	case launchesSinceSet(l, key) > maxRelays:
		return true
	case isInput && hasArgument(l, l.Parent.Env.Keys[key.Name].Value):
		// It is the script's input, which the pane gets on its command line.
		return true
	case l.Frame().Language != ir.Shell:
		// The key names the launched program's own job: no code but its first file reads it.
		return wasGiven && j.isReadOnlyIn(l.Parent.Script.File, key)
	case l.Kind != seen.Self:
		// The script was itself given the key, and what it starts is no agent and is not seen to read it.
		return wasGiven && l.Kind != seen.Agent && l.Kind != seen.Worker && !j.isReadBy(l, key.Name)
	}
	// The pane runs this script again, which works the key out anew unless it reads an inherited value.
	script := l.Own()[0].At.File
	return !slices.ContainsFunc(j.Readers(key.Name), func(read *seen.Read) bool { return read.Stack[0].At.File == script && !read.MayBeOwn })
}

// maxRelays is the most launches through which a weak key is still taken to be on its way to a pane.
const maxRelays = 2

// launchesSinceSet counts the launches that have handed a pane's client the value of a key, but for those that only relay a command.
func launchesSinceSet(l *seen.Launch, key keys.Key) (count int) {
	at := l.Pane.Client.Keys[key.Name].At
	for outer := l.Parent; outer != nil && at.File != "" && outer.Env.Keys[key.Name].At == at; outer = outer.Parent {
		if !outer.RelaysArguments && !outer.Replaces {
			count++
		}
	}
	return count
}

// isDaemonFor reports whether a program that is started in the background outlives the worker that a weak key names.
// It does not if it is a worker of another kind, or, for a key inferred by use, if its subcommands name one errand.
func isDaemonFor(l *seen.Launch, key keys.Key, given []keys.Key) bool {
	if l.Kind != seen.Self && len(given) > 0 {
		return false
	}
	words := subcommands(l)
	return key.Basis != keys.ByUse || len(words) == 0 || slices.ContainsFunc(words, lexicon.StartsService)
}

// isAmbient reports whether a launch has an inferred key only because code far from it changed the whole process's.
func isAmbient(l *seen.Launch, key keys.Key) bool {
	isNear := func(frame seen.Frame) bool { return frame.Func.Contains(l.Env.Keys[key.Name].At) }
	return key.Origin == keys.Inferred && !l.Env.Passed && l.Boundary == nil && !isNear(l.Frame()) && !slices.ContainsFunc(l.Stack[max(0, len(l.Stack)-2):], isNear)
}
