package judge

import (
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

// A small project that starts some unnamed program, or has a SESSION_ID, usually means a worker by it. A large one has
// many programs and many ids, and such guesses are mostly wrong there. This file has what a large project needs more
// evidence for. What lacks it is left to --pedantic.

// largeProject is the number of source files from which a project is large.
const largeProject = 25

// lacksEvidence reports whether a key that a launch leaves undecided is a guess in a large project.
func (j *Judge) lacksEvidence(l *seen.Launch, key keys.Key) bool {
	return j.farFetched(l, key) || j.givenWhereKnown(l, key) || j.givenToSessions(l, key.Name) || j.standsIn(l)
}

// farFetched reports whether nothing at a launch shows that a key with a common name is meant for it.
func (j *Judge) farFetched(l *seen.Launch, key keys.Key) bool {
	if !j.Large || !key.Weak() {
		return false
	}
	return l.Pane == nil || !l.Pane.Client.Keys[key.Name].State.Has(seen.Set) && l.Pane.Late[key.Name].File == ""
}

// forOtherWorkers reports whether an own key names another kind of worker than a pane's: the pane gets a different
// one, or is an agent CLI started by code that knows of no key.
func (j *Judge) forOtherWorkers(l *seen.Launch, key keys.Key) bool {
	if !j.Large || l.Pane.Late[key.Name].File != "" || l.Env.Keys[key.Name].State.Has(seen.Set) {
		return false
	}
	return l.Kind == seen.Agent && !j.inLauncher(l) && len(j.touchedFamilies(l)) == 0 || slices.ContainsFunc(j.Keys, func(other keys.Key) bool {
		return other.Role == keys.Own && l.Env.Keys[other.Name].State.Has(seen.Set|seen.Lost)
	})
}

// givenWhereKnown reports whether one command gives a pane an own key on some paths. In a large project that is mostly
// a helper which leaves out empty values.
func (j *Judge) givenWhereKnown(l *seen.Launch, key keys.Key) bool {
	return j.Large && l.Pane != nil && key.Role == keys.Own && l.Env.Keys[key.Name].State.Has(seen.Set) && !j.inLauncher(l)
}

// standsIn reports whether a script is a command that people run in place of an agent CLI: it is named after the
// CLI, and hands it the arguments and the environment as they came.
func (j *Judge) standsIn(l *seen.Launch) bool {
	if !j.Large || l.Kind != seen.Agent || len(l.Stack) > 1 || l.Pane != nil || !slices.Equal(l.Args, []string{hole.Words}) || j.inLauncher(l) {
		return false
	}
	untouched := !slices.ContainsFunc(j.Keys, func(key keys.Key) bool { return l.Env.Keys[key.Name].Chosen })
	return untouched && strings.HasSuffix(path.Base(l.Frame().At.File), catalog.BaseName(l.Name))
}

// scrubsItself reports whether a program that starts itself again has code that takes a key out of its own environment.
func (j *Judge) scrubsItself(l *seen.Launch, key string) bool {
	return j.Large && l.Kind == seen.Self && slices.ContainsFunc(j.Writes, func(write *seen.Write) bool {
		return write.Key == key && write.Removes && write.Frame().Language == l.Frame().Language
	})
}

// givenToSessions reports whether a pane is restarted, in a session that the project may have given the key with -e.
func (j *Judge) givenToSessions(l *seen.Launch, key string) bool {
	return j.Large && l.Pane.Restarts() && !j.inLauncher(l) && slices.ContainsFunc(j.Launches, func(other *seen.Launch) bool {
		return other.Pane != nil && other.Pane.Command == "new-session" && slices.Contains(other.Pane.Given, key)
	})
}

// Shelved reports whether a file lies in a folder of code that is kept for the record.
func (j *Judge) Shelved(file string) bool {
	return j.Large && slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
		return slices.Contains([]string{"archive", "archived", "attic", "prototype", "prototypes", "spikes"}, strings.Trim(folder, "_."))
	})
}
