package judge

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// A key that a process sets or is given for itself reaches all that it starts. This file tells that from a key that is meant for one launch.

// maxAimedAt is the most programs that one change to a process's own environment can be meant for.
const maxAimedAt = 2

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
		// The script was itself given the key, or a library keeps it for itself. What it starts is no agent, and is not seen to read it.
		setter := l.Pane.Client.Keys[key.Name].At.File
		isLibrarys := key.Basis == keys.ByUse && setter != l.Frame().At.File && j.isReadOnlyIn(setter, key)
		return (wasGiven || isLibrarys) && !l.Kind.IsKnownWorker() && !j.isReadBy(l, key.Name)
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

// isAmbient reports whether a launch has an inferred key only because code far from it changed the whole process's.
func isAmbient(l *seen.Launch, key keys.Key) bool {
	isNear := func(frame seen.Frame) bool { return frame.Func.Contains(l.Env.Keys[key.Name].At) }
	return key.Origin == keys.Inferred && !l.Env.Passed && l.Boundary == nil && !isNear(l.Frame()) && !slices.ContainsFunc(l.Stack[max(0, len(l.Stack)-2):], isNear)
}
