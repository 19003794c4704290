package judge

import (
	"fmt"
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// decider is a launch that gives or denies identity keys. It stands for all at its place that do the same.
type decider struct {
	*seen.Launch
	// decided are those keys, and given the ones that get a value.
	decided, given []keys.Key
}

func (j *Judge) findDeciders() (found []*decider) {
	type sameness struct {
		at            ir.Span
		program, fate string
	}
	listed := map[sameness]bool{}
	counts := func(l *seen.Launch) bool {
		return mayHaveSiblings(l) || l.Kind == seen.Shell || opensTerminal(l) || l.Kind == seen.Open && !isWaitedFor(l)
	}
	for _, l := range withWrappedAgents(lists.Filter(j.Launches, counts)) {
		isDecided := func(key keys.Key) bool { return decides(l, key.Name) && !j.isScriptsOwn(l, key) && !isAmbient(l, key) }
		d := &decider{l, lists.Filter(j.identities, isDecided), j.given(l)}
		if len(d.decided) == 0 {
			continue
		}
		same := sameness{at: l.Frame().At, program: fmt.Sprint(programOf(l), subcommand(l), isHeadless(l))}
		for _, key := range d.decided {
			same.fate += fmt.Sprint(key.Name, l.Env.Keys[key.Name].State, hole.Show(l.Env.Keys[key.Name].Value))
		}
		if !listed[same] {
			listed[same], found = true, append(found, d)
		}
	}
	return found
}

func byGivenKey(deciders []*decider) map[string][]*decider {
	givers := map[string][]*decider{}
	for _, d := range deciders {
		for _, key := range d.given {
			givers[key.Name] = append(givers[key.Name], d)
		}
	}
	return givers
}

// withWrappedAgents adds, for each launch of a script that runs an agent CLI in its own place, the same launch of that CLI.
func withWrappedAgents(launches []*seen.Launch) []*seen.Launch {
	for _, l := range launches {
		if l.Script == nil || l.Script.Pristine {
			continue
		}
		for _, inner := range l.Script.Launches {
			if inner.Kind == seen.Agent && inner.Pane == nil && !inner.Guessed && !inner.Background && !isOneOff(inner) {
				direct := *l
				direct.Script, direct.Kind, direct.Pack, direct.Name, direct.Args = nil, inner.Kind, inner.Pack, inner.Name, inner.Args
				launches = append(launches, &direct)
			}
		}
	}
	return launches
}

// given returns the identity keys that the launching code gives a value.
func (j *Judge) given(l *seen.Launch) []keys.Key {
	var found []keys.Key
	for _, key := range j.identities {
		if gives(l, key.Name) {
			found = append(found, key)
		}
	}
	return found
}

// gives reports whether the launching code gives a key a value by name, on some path. A pane may be given its own.
func gives(l *seen.Launch, key string) bool {
	fate := l.Env.Keys[key]
	isValue := fate.State.Has(seen.Set) || l.Pane != nil && fate.State.Has(seen.Forwarded)
	return fate.Chosen && isValue && slices.Contains(l.Env.Added, key)
}

// decides reports whether the launching code sets, empties or removes a key on purpose, and not as one of all that a filter drops.
func decides(l *seen.Launch, key string) bool {
	fate := l.Env.Keys[key]
	return gives(l, key) || fate.Chosen && fate.IsDeniedByName()
}

// startsAnotherKind reports whether a launch, which is given some keys, names its worker in a way that another
// does not: with another key of its own, or another constant, such as a role.
func startsAnotherKind(l *seen.Launch, given []keys.Key, than *seen.Launch) bool {
	return slices.ContainsFunc(given, func(key keys.Key) bool {
		value, other := l.Env.Keys[key.Name].Value, than.Env.Keys[key.Name].Value
		return key.Role == keys.Own && (!gives(than, key.Name) || hole.Known(value) && value != other)
	})
}
