package fix

import (
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/lint"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/rules"
)

// use is one key in one file. A fix moves the places in a file, so they are counted rather than compared.
type use struct{ file, key string }

type places map[use]map[ir.Span]bool

func (p places) add(key string, at ir.Span) {
	each := use{at.File, key}
	if p[each] == nil {
		p[each] = map[ir.Span]bool{}
	}
	p[each][at] = true
}

func (p places) exceeds(other places) bool {
	for each, spans := range p {
		if len(spans) > len(other[each]) {
			return true
		}
	}
	return false
}

// overreaches reports whether a change takes a key from code that is no worker, as a longer scrub list can.
func overreaches(before, after *lint.Result) bool {
	return receivers(before).exceeds(receivers(after)) || ownWrites(after, before).exceeds(ownWrites(before, before))
}

// receivers returns the reads that get an inherited key in the launching process, and the other programs that inherit one.
func receivers(result *lint.Result) places {
	found, inChild := places{}, map[*seen.Read]bool{}
	for _, launch := range result.Log.Launches {
		if launch.Script != nil {
			for _, read := range launch.Script.Reads {
				inChild[read] = true
			}
		}
	}
	for _, read := range result.Log.Reads {
		if !inChild[read] {
			found.add(read.Key, read.Frame().At)
		}
	}
	for _, verdict := range result.Launches {
		launch := verdict.Launches[0]
		isPlain := launch.Kind == seen.Program || launch.Kind == seen.Tool
		if verdict.Status == rules.NotWorker && isPlain && launch.Parent == nil {
			for name, key := range launch.Env.Keys {
				// An agent's mark matters only to that agent.
				if key.State.Has(seen.Inherited) && result.Keys.Lookup(name).Role != keys.Session {
					found.add(name, verdict.At)
				}
			}
		}
	}
	return found
}

// ownWrites returns the writes to a process's own environment, of the keys that the original project reads in that language.
func ownWrites(result, original *lint.Result) places {
	type reader struct {
		key      string
		language ir.Language
	}
	found, isRead := places{}, map[reader]bool{}
	for _, read := range original.Log.Reads {
		isRead[reader{read.Key, read.Frame().Language}] = true
	}
	for _, write := range result.Log.Writes {
		if isRead[reader{write.Key, write.Frame().Language}] {
			found.add(write.Key, write.Frame().At)
		}
	}
	return found
}

// given is one thing that a launch gives its child, in terms that no fix changes: a command line, or a variable's name.
type given struct{ file, commandLine, variable string }

func givens(result *lint.Result) map[given]bool {
	found := map[given]bool{}
	for _, launch := range result.Log.Launches {
		line := hole.Fill(strings.Join(append([]string{launch.Name}, launch.Args...), "\x00"), func(rune) string { return "" })
		if launch.Kind == seen.Tool || launch.Kind == seen.Server {
			continue
		}
		for _, variable := range append([]string{""}, launch.Env.Added...) {
			found[given{launch.Frame().At.File, line, variable}] = true
		}
	}
	return found
}

// alters reports whether some child no longer gets its command line, or a variable that it was given.
func alters(before, after *lint.Result) bool {
	still := givens(after)
	for each := range givens(before) {
		if !still[each] {
			return true
		}
	}
	return false
}
