package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/keys"
	"github.com/envlint/envlint/internal/seen"
)

// A small project that starts some unnamed program, or has a SESSION_ID, usually means a worker by it. A large one has
// many programs and many ids, and such guesses are mostly wrong there. This file has what a large project needs more
// evidence for. What lacks it is left to --pedantic.

// largeProject is the number of source files from which a project is large.
const largeProject = 25

// farFetched reports whether nothing at a launch shows that a key with a common name is meant for it.
func (c *checker) farFetched(l *seen.Launch, key keys.Key) bool {
	if !c.large || !key.Weak() {
		return false
	}
	return l.Pane == nil || !l.Pane.Client.Keys[key.Name].State.Has(seen.Set) && l.Pane.Late[key.Name].File == ""
}

// givenToSessions reports whether a pane is restarted, in a session that the project may have given the key with -e.
func (c *checker) givenToSessions(l *seen.Launch, key string) bool {
	return c.large && l.Pane.Restarts() && slices.ContainsFunc(c.Launches, func(other *seen.Launch) bool {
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
