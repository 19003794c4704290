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

// What is true but not shown to matter is left to --pedantic. This file weighs what the code at a launch shows.

// gap grades a key in case a launch leaves it undecided.
func (j *Judge) gap(l *seen.Launch, key keys.Key, forms []*seen.Launch) Gap {
	g := Gap{Launch: l, Key: key, Grade: j.Grade(key, processOf(l))}
	switch {
	case g.Stranded():
		g.Level = Error
	case key.Lesser, refusesNesting(l, key), j.keptBySession(l, key):
		g.Grade, g.Minor = Grade{Level: Pedantic}, true
	case key.Weak():
		g.Level = min(g.Level, j.shownToMatter(l, key, forms))
		g.Minor = g.Level == Pedantic
	}
	if slices.Contains(j.Duty(l).borrowed, key.Name) && !g.Stranded() {
		g.Level = min(g.Level, Warning)
	}
	return g
}

// shownToMatter returns the highest level that the evidence bears for a weak key. A project has several kinds of
// worker, and such a key may be meant for another kind.
func (j *Judge) shownToMatter(l *seen.Launch, key keys.Key, forms []*seen.Launch) Level {
	duty := j.Duty(l)
	given := duty.givenInFamily(key)
	giving := slices.IndexFunc(forms, func(form *seen.Launch) bool { return gives(form, key.Name) })
	switch {
	case !duty.Worker && (j.isProof(key) || Touches(l, key.Name)):
		return Error
	case !duty.Worker:
		return Warning
	case giving >= 0 && isOptional(key, forms[giving], given, forms):
		return Pedantic
	case l.Pane != nil && l.Pane.Late[key.Name].File != "" && len(j.Readers(key.Name)) > 0:
		return Error
	case giving >= 0, j.Sibling(l, key.Name) != nil, duty.Grounds.Has(ByDaemon), j.givenTogether(l, key, given):
		return j.levelByReader(l, key)
	case key.Basis == keys.ByCommonName && slices.ContainsFunc(given, namesWorker) && (key.Role != keys.Own || j.mayBeReadBy(l, key.Name)):
		return j.levelByReader(l, key)
	case slices.ContainsFunc(given, func(other keys.Key) bool { return !other.Weak() }) && j.isReadBy(l, key.Name):
		return Warning
	case len(given) == 0 && j.handlesKeyOf(l, key) && (key.Basis == keys.ByCommonName || l.Pane != nil) && j.isLikelyWorker(l, key):
		return j.levelByReader(l, key)
	}
	return Pedantic
}

// levelByReader makes an error of a weak key only where the program itself is seen to read it, or to be the coordinator's heir.
func (j *Judge) levelByReader(l *seen.Launch, key keys.Key) Level {
	if key.Role == keys.Parent && key.Basis == keys.ByCommonName || !j.Duty(l).Grounds.Has(ByDaemon) && j.isReadBy(l, key.Name) {
		return Error
	}
	return Warning
}

// isOptional reports whether a launch that gives a key on some paths has a reason to leave it out on the others: it
// has no value for it, or the worker has another name on every path.
func isOptional(key keys.Key, giving *seen.Launch, others []keys.Key, forms []*seen.Launch) bool {
	at := giving.Env.Keys[key.Name].At
	return slices.ContainsFunc(key.Optional, func(choice ir.Span) bool { return choice.Contains(at) }) ||
		key.Role == keys.Own && slices.ContainsFunc(others, func(other keys.Key) bool { return alwaysGives(forms, other) })
}

// isLikelyWorker reports whether more than its surroundings suggests that a program has a use for a key.
func (j *Judge) isLikelyWorker(l *seen.Launch, key keys.Key) bool {
	name := catalog.BaseName(l.Name)
	if l.Kind != seen.Program || lexicon.SuggestsWorker(name+" "+l.Variable) || j.isReadBy(l, key.Name) {
		return true
	}
	// In a script, any line may have touched the key.
	isTyped := l.Pane != nil && l.Pane.Command == "send-keys"
	return j.FilesOf(l) == nil && (name != "" || !isTyped) && (key.Basis == keys.ByCommonName || l.Frame().Language != ir.Shell)
}

// mayBeReadBy reports whether a launch's program reads a key, or is not the project's, which reads it somewhere.
func (j *Judge) mayBeReadBy(l *seen.Launch, key string) bool {
	return j.isReadBy(l, key) || j.FilesOf(l) == nil && len(j.Readers(key)) > 0
}

func alwaysGives(forms []*seen.Launch, key keys.Key) bool {
	return key.Role == keys.Own && !slices.ContainsFunc(forms, func(l *seen.Launch) bool { return l.Env.Keys[key.Name].State != seen.Set })
}

// givenInFamily returns the other identity keys of a key's family that a launch gives a value.
func (d *Duty) givenInFamily(key keys.Key) []keys.Key {
	return lists.Filter(d.given, func(other keys.Key) bool { return other.Name != key.Name && other.Family == key.Family })
}

// namesWorker reports whether a key's own name says that whoever gets it is a worker.
func namesWorker(key keys.Key) bool { return key.Basis != keys.ByUse || lexicon.NamesActor(key.Name) }

// handlesKeyOf reports whether the launching code touches a key, or a relative whose name leaves no doubt.
func (j *Judge) handlesKeyOf(l *seen.Launch, key keys.Key) bool {
	return slices.ContainsFunc(j.identities, func(other keys.Key) bool {
		telling := other.Name == key.Name || other.Basis == keys.ByName && other.Family == key.Family
		return telling && Touches(l, other.Name)
	})
}

// givenTogether reports whether every other launch that gives all of some keys to the same kind of worker gives one more.
func (j *Judge) givenTogether(l *seen.Launch, key keys.Key, given []keys.Key) (together bool) {
	for _, other := range j.deciders {
		lacks := func(companion keys.Key) bool { return !gives(other.Launch, companion.Name) }
		if len(given) == 0 || other.Frame().At == l.Frame().At || slices.ContainsFunc(given, lacks) || startsAnotherKind(l, given, other.Launch) {
			continue
		}
		if together = alwaysGives([]*seen.Launch{other.Launch}, key); !together {
			break
		}
	}
	return together
}

// isReadBy reports whether the program that a launch starts reads a key, as far as it is the project's.
func (j *Judge) isReadBy(l *seen.Launch, key string) bool {
	return slices.ContainsFunc(j.Readers(key), func(read *seen.Read) bool { return j.Runs(l, read) })
}

// refusesNesting reports whether a launch is made only where its CLI's main key tested absent. The CLI sets its other
// keys along with that one.
func refusesNesting(l *seen.Launch, key keys.Key) bool {
	return key.Role == keys.Session && l.Pane == nil && !l.Env.Passed && l.Env.Keys[key.Pack.Session[0].Name].State == seen.Absent
}

// keptBySession reports whether a pane is restarted in a session that the project may have given the key with -e.
// A session keeps such a key for its later panes.
func (j *Judge) keptBySession(l *seen.Launch, key keys.Key) bool {
	return l.Pane.Restarts() && !j.inLauncher(l) && slices.ContainsFunc(j.Launches, func(other *seen.Launch) bool {
		return other.Pane != nil && other.Pane.Command == "new-session" && slices.Contains(other.Pane.Given, key.Name)
	})
}

// scrubsItself reports whether a program that starts itself again has code that takes a key out of its own environment.
func (j *Judge) scrubsItself(l *seen.Launch, key string) bool {
	return l.Kind == seen.Self && slices.ContainsFunc(j.Writes, func(write *seen.Write) bool {
		inLauncher := slices.ContainsFunc(l.Stack, func(f seen.Frame) bool { return f.Func == write.Frame().Func })
		return write.Key == key && write.Removes && !inLauncher && write.Frame().Language == l.Frame().Language
	})
}
