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
	process := processOf(l)
	process.Captured = process.Captured || j.isOnlyRunUnattended(l)
	g := Gap{Launch: l, Key: key, Grade: j.Grade(key, process), Twin: j.Duty(l).twins[key.Name].at}
	switch {
	case j.isForScriptAlone(l, key), key.Origin == keys.Inferred && j.Duty(l).Grounds == ByProgram|BySibling && j.runsForItself(l, key):
		g.Grade, g.Minor = Grade{Level: Pedantic}, true
	case g.Stranded():
		g.Level = Error
	case key.Lesser, g.Level == Pedantic && l.InEditor(), refusesNesting(l, key), j.keptBySession(l, key):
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
	isLate := l.Pane != nil && l.Pane.Late[key.Name].File != "" && len(j.Readers(key.Name)) > 0
	isSetOffTheWay := giving >= 0 && !isLate && !isSetOnTheWay(forms[giving], key)
	isInDoubt := func(form *seen.Launch) bool { return form.Env.Keys[key.Name].State.Has(seen.Unknown | seen.Lost) }
	isRelative := key.Basis == keys.ByCommonName && slices.ContainsFunc(given, namesWorker)
	switch {
	case !duty.Worker && giving >= 0 && len(j.Readers(key.Name)) == 0:
		// A user's command is told something that the project itself never asks.
		return Pedantic
	case !duty.Worker && (j.isProof(key) || Touches(l, key.Name)):
		return Error
	case !duty.Worker:
		return Warning
	case giving >= 0 && isOptional(key, forms[giving], given, forms):
		return Pedantic
	case isSetOffTheWay && (key.Basis == keys.ByUse || len(j.Readers(key.Name)) == 0) && !isSetForOneCommand(forms[giving], l, key):
		// The conditions of a function that builds environments for many launches say little about this one.
		return Pedantic
	case isSetOffTheWay && forms[giving].Env.Keys[key.Name].ProcessWide:
		// A wrapper takes the id for itself so that all its children inherit it, and may have done so earlier.
		return Pedantic
	case isLate && (l.Pane.Restarts() || giving >= 0 || slices.ContainsFunc(forms, isInDoubt)):
		// The session may have it from an earlier restart, or the code makes up for it on a path that may be the only one.
		return Warning
	case isLate:
		return Error
	case giving < 0 && (j.runsForItself(l, key) || j.isPassedDown(l, key)):
		return Pedantic
	case giving >= 0, j.Sibling(l, key.Name) != nil, duty.twins[key.Name].exact:
		return Warning
	case isDeniedToClient(l, key) && l.Kind.IsKnownWorker() && namesWorker(key) && len(j.Readers(key.Name)) > 0:
		return Warning
	case isUndone(l, key) && (l.Pane == nil || !l.Pane.Client.Keys[key.Name].State.Has(seen.RemovedByPattern)):
		// A prefix takes the keys of every kind of worker.
		return Warning
	case l.InEditor():
		// An editor is a person's, and has no worker's key to pass on.
		return Pedantic
	case duty.Grounds.Has(ByDaemon) && isDaemonFor(l, key, given), j.givenTogether(l, key, given):
		return Warning
	case key.Role == keys.Claim && len(j.Readers(key.Name)) == 0 && !j.isEverGivenWith(l, key, []keys.Key{key}):
		// No worker gets it and nothing reads it: it is there for users' hooks.
		return Pedantic
	case isRelative && (key.Role != keys.Own || j.isReadBy(l, key.Name) || j.isEverGivenWith(l, key, given)):
		return j.levelByReader(l, key)
	case slices.ContainsFunc(given, func(other keys.Key) bool { return !other.Weak() }) && j.isReadBy(l, key.Name):
		return Warning
	case slices.ContainsFunc(given, namesWorker) && j.isLaunchersOwn(l, key):
		return Warning
	case len(given) == 0 && j.handlesKeyOf(l, key) && j.isLikelyWorker(l, key):
		return j.levelByReader(l, key)
	}
	return Pedantic
}

// isLaunchersOwn reports whether the launching program is given a key by another, and reads it on the way to the launch.
func (j *Judge) isLaunchersOwn(l *seen.Launch, key keys.Key) bool {
	return l.Boundary == nil && j.isSetOnlyElsewhere(l, key) && j.ReadsOnTheWay(l.Own(), key.Name)
}

// isReadOnlyIn reports whether no other file reads a key.
func (j *Judge) isReadOnlyIn(file string, key keys.Key) bool {
	return !slices.ContainsFunc(j.Readers(key.Name), func(read *seen.Read) bool { return read.Frame().At.File != file })
}

// isProof reports whether some code compares a key with a stored owner.
func (j *Judge) isProof(key keys.Key) bool {
	return slices.ContainsFunc(j.Scenes, func(scene *seen.Scene) bool {
		return slices.ContainsFunc(scene.Tests, func(test seen.Test) bool {
			return test.Read.Key == key.Name && test.Kind == seen.Matches && lexicon.ComparesOwner(scene.Stack.FuncName(), test.Other)
		})
	})
}

// levelByReader makes an error of a weak key only if it is the coordinator's, or the program itself is seen to read it.
func (j *Judge) levelByReader(l *seen.Launch, key keys.Key) Level {
	if key.Role == keys.Parent || j.isReadBy(l, key.Name) {
		return Error
	}
	return Warning
}

// isOptional reports whether a launch that gives a key on some paths has a reason to leave it out on the others: it
// has no value for it, or the worker has another name on every path. A worker's only name is never optional.
func isOptional(key keys.Key, giving *seen.Launch, others []keys.Key, forms []*seen.Launch) bool {
	isOnlyName := key.Role == keys.Own && key.Basis == keys.ByCommonName && len(others) == 0 && giving.Pane == nil
	return givenIfAny(giving, key) && !isOnlyName || key.Role == keys.Own && slices.ContainsFunc(others, func(other keys.Key) bool { return alwaysGives(forms, other) })
}

// isSetOnTheWay reports whether a key is set by one of the functions that lead to a launch.
func isSetOnTheWay(l *seen.Launch, key keys.Key) bool {
	return slices.ContainsFunc(l.Stack, func(frame seen.Frame) bool { return frame.Func.Contains(l.Env.Keys[key.Name].At) })
}

// isSetForOneCommand reports whether a key is set where one command is written, and not with that for a restart or another agent CLI.
func isSetForOneCommand(giving, other *seen.Launch, key keys.Key) bool {
	at := giving.Env.Keys[key.Name].At
	if at.File != giving.NamedAt.File {
		return false
	}
	return isRestart(other) && !isRestart(giving) || areBackends(giving, other) && (at == giving.NamedAt || at.File != other.NamedAt.File)
}

// givenIfAny reports whether a launch gives a key wherever it has a value for it.
func givenIfAny(l *seen.Launch, key keys.Key) bool {
	return gives(l, key.Name) && slices.ContainsFunc(key.Optional, func(choice ir.Span) bool { return choice.Contains(l.Env.Keys[key.Name].At) })
}

// isLikelyWorker reports whether a program may have a use for a key that the launching code only touches.
func (j *Judge) isLikelyWorker(l *seen.Launch, key keys.Key) bool {
	name := catalog.BaseName(l.Name)
	switch {
	case key.Basis == keys.ByUse && l.Pane == nil:
		return false
	case key.Basis == keys.ByUse && l.Script == nil && j.FilesOf(l) != nil && !lexicon.SuggestsWorker(subcommand(l)):
		// The project's own command reads every key somewhere, and has many jobs.
		return false
	case j.isReadBy(l, key.Name):
		return true
	case lexicon.ManagesWorkers(subcommand(l)):
		return false
	case key.Basis == keys.ByUse && !j.isEverGivenWith(l, key, []keys.Key{key}):
		// It is set for something that the project does not start, as in another program's configuration.
		return false
	case key.Basis == keys.ByUse && (l.Frame().Language == ir.Shell || l.Script != nil && j.isReadOnlyIn(l.Frame().At.File, key)):
		// A script has variables of its own under such names.
		return false
	case l.Kind != seen.Program || lexicon.SuggestsWorker(name+" "+l.Variable):
		return true
	}
	isTyped := l.Pane != nil && l.Pane.Command == "send-keys"
	return j.FilesOf(l) == nil && (!isTyped || name != "" && l.Pane.Created != nil)
}

// isEverGivenWith reports whether some launch that may be like this one gives a key along with one of some others.
func (j *Judge) isEverGivenWith(l *seen.Launch, key keys.Key, others []keys.Key) bool {
	return slices.ContainsFunc(j.givers[key.Name], func(d *decider) bool {
		return !isOnlyTold(d.Launch, l) && slices.ContainsFunc(others, func(other keys.Key) bool { return gives(d.Launch, other.Name) })
	})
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

// handlesKeyOf reports whether the launching function touches a key, or a relative whose name leaves no doubt.
func (j *Judge) handlesKeyOf(l *seen.Launch, key keys.Key) bool {
	return slices.ContainsFunc(j.identities, func(other keys.Key) bool {
		telling := other.Name == key.Name || other.Basis == keys.ByName && other.Family == key.Family
		return telling && (l.Frame().Touched[other.Name] || !other.Weak() && Touches(l, other.Name) || l.Env.Keys[other.Name].Chosen)
	})
}

// givenTogether reports whether every other launch that gives all of some keys to the same kind of worker gives one more.
func (j *Judge) givenTogether(l *seen.Launch, key keys.Key, given []keys.Key) (together bool) {
	if len(given) == 0 {
		return false
	}
	for _, other := range j.givers[given[0].Name] {
		lacks := func(companion keys.Key) bool { return !gives(other.Launch, companion.Name) }
		if other.Frame().At == l.Frame().At || slices.ContainsFunc(given, lacks) || startsAnotherKind(l, given, other.Launch) || isOnlyTold(other.Launch, l) {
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

// scrubsItself reports whether a program that starts itself again has code that takes a key out of its own environment.
// So does the function of its subcommand that sets the key anew. For a weak key, any of the project's commands counts.
func (j *Judge) scrubsItself(l *seen.Launch, key keys.Key) bool {
	return slices.ContainsFunc(j.Writes, func(write *seen.Write) bool {
		decides := write.Removes || l.Kind == seen.Self && lexicon.ServesSubcommand(write.Frame().Func.Name, subcommand(l))
		if write.Key != key.Name || !decides || slices.ContainsFunc(l.Stack, func(f seen.Frame) bool { return f.Func == write.Frame().Func }) {
			return false
		}
		if l.Kind == seen.Self {
			return write.Frame().Language == l.Frame().Language
		}
		// A command's source cannot be told where it is built into another file.
		isBuilt := j.EntryOf(l) == "" && j.isOwnCommand(l) && write.Frame().Language == ir.JavaScript
		return key.Weak() && l.Script == nil && l.Pane == nil && (isBuilt || j.FilesOf(l)[write.Frame().At.File])
	})
}
