package rules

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
func (c *checker) lacksEvidence(l *seen.Launch, key keys.Key) bool {
	return c.farFetched(l, key) || c.givenWhereKnown(l, key) || c.givenToSessions(l, key.Name) || c.standsIn(l)
}

// farFetched reports whether nothing at a launch shows that a key with a common name is meant for it.
func (c *checker) farFetched(l *seen.Launch, key keys.Key) bool {
	if !c.large || !key.Weak() {
		return false
	}
	return l.Pane == nil || !l.Pane.Client.Keys[key.Name].State.Has(seen.Set) && l.Pane.Late[key.Name].File == ""
}

// forOtherWorkers reports whether an own key names another kind of worker than a pane's: the pane gets a different
// one, or is an agent CLI started by code that knows of no key.
func (c *checker) forOtherWorkers(l *seen.Launch, key keys.Key) bool {
	if !c.large || l.Pane.Late[key.Name].File != "" || l.Env.Keys[key.Name].State.Has(seen.Set) {
		return false
	}
	return l.Kind == seen.Agent && !c.inLauncher(l) && len(c.touchedFamilies(l)) == 0 || slices.ContainsFunc(c.keys, func(other keys.Key) bool {
		return other.Role == keys.Own && l.Env.Keys[other.Name].State.Has(seen.Set|seen.Lost)
	})
}

// givenWhereKnown reports whether one command gives a pane an own key on some paths. In a large project that is mostly
// a helper which leaves out empty values.
func (c *checker) givenWhereKnown(l *seen.Launch, key keys.Key) bool {
	return c.large && l.Pane != nil && key.Role == keys.Own && l.Env.Keys[key.Name].State.Has(seen.Set) && !c.inLauncher(l)
}

// standsIn reports whether a script is a command that people run in place of an agent CLI: it is named after the
// CLI, and hands it the arguments and the environment as they came.
func (c *checker) standsIn(l *seen.Launch) bool {
	if !c.large || l.Kind != seen.Agent || len(l.Stack) > 1 || l.Pane != nil || !slices.Equal(l.Args, []string{hole.Words}) || c.inLauncher(l) {
		return false
	}
	untouched := !slices.ContainsFunc(c.keys, func(key keys.Key) bool { return l.Env.Keys[key.Name].Chosen })
	return untouched && strings.HasSuffix(path.Base(l.Frame().At.File), catalog.BaseName(l.Name))
}

// scrubsItself reports whether a program that starts itself again has code that takes a key out of its own environment.
func (c *checker) scrubsItself(l *seen.Launch, key string) bool {
	return c.large && l.Kind == seen.Self && slices.ContainsFunc(c.Writes, func(write *seen.Write) bool {
		return write.Key == key && write.Removes && write.Frame().Language == l.Frame().Language
	})
}

// merelyUsed reports whether a key that helpers are meant to inherit, or one with a common name, is tested by code
// whose names do not speak of an owner.
func (c *checker) merelyUsed(scene *seen.Scene, test seen.Test) bool {
	key, function := c.table.Lookup(test.Read.Key), scene.Stack.Last().Func.Name
	if key.Role == keys.Own {
		return c.large && !namesOwnership(function) && (!namesOwnership(test.Other) || !namesOwnersAct(function))
	}
	return c.large && key.Weak() && !speaksOfOwner(scene, test)
}

// givenToSessions reports whether a pane is restarted, in a session that the project may have given the key with -e.
func (c *checker) givenToSessions(l *seen.Launch, key string) bool {
	return c.large && l.Pane.Restarts() && !c.inLauncher(l) && slices.ContainsFunc(c.Launches, func(other *seen.Launch) bool {
		return other.Pane != nil && other.Pane.Command == "new-session" && slices.Contains(other.Pane.Given, key)
	})
}

// mayBeChilds reports whether a read is worth showing as that of the launched process.
func (c *checker) mayBeChilds(l *seen.Launch, read *seen.Read) bool {
	return !within(l, read) && (!c.large || l.Script != nil && (read.Stack[0].At.File == l.Script.File || slices.Contains(l.Script.Reads, read)))
}

// shelved reports whether a file lies in a folder of code that is kept for the record.
func (c *checker) shelved(file string) bool {
	return c.large && slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
		return slices.Contains([]string{"archive", "archived", "attic", "prototype", "prototypes", "spikes"}, strings.Trim(folder, "_."))
	})
}
