package judge

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// Ground is what makes a launch a worker's.
type Ground uint8

// The grounds. A launch may have several.
const (
	// ByProgram is an agent CLI, or a program that matches the workers setting.
	ByProgram Ground = 1 << iota
	// ByLauncher is a file that matches the launchers setting.
	ByLauncher
	// ByKeys is an identity key that is given or denied.
	ByKeys
	// ByDaemon is a program that starts itself, or another of the project's commands, in the background.
	ByDaemon
	// ByPane is a tmux pane, opened by code that knows of keys.
	ByPane
	// BySibling is another launch of the program that gives or denies a key.
	BySibling
	// ByTwin is another environment that is written out like its own, with a key in it.
	ByTwin
)

// RestOnSibling reports whether only a sibling makes a launch a worker's, with or without a twin.
func (g Ground) RestOnSibling() bool { return g&^ByTwin == BySibling }

// Has reports whether any of some grounds holds.
func (g Ground) Has(grounds Ground) bool { return g&grounds != 0 }

// Duty says whether a launch starts a worker, and which keys it must then decide.
type Duty struct {
	// Worker is false for an open launch, which has Keys all the same.
	Worker  bool
	Grounds Ground
	Why     string
	Keys    []string
	// Unnamed means that the program is not known, so that it may be a worker after all.
	Unnamed bool

	// given are the identity keys that it gives a value.
	given []keys.Key
	// siblings has the nearest sibling that gives or denies each key.
	siblings map[string]*seen.Launch
	// twins has where such an environment is given each key that this one lacks.
	twins map[string]twin
	// borrowed are the keys that are due only because a sibling decides them, or a twin gives them.
	borrowed []string
	// unseen means that the program is a script which could not be followed.
	unseen bool
}

// Applies reports whether there is anything to judge: the launch starts a worker, or has keys to decide.
func (d *Duty) Applies() bool { return d.Worker || len(d.Keys) > 0 }

// Duty says what a launch must decide.
func (j *Judge) Duty(l *seen.Launch) *Duty {
	if j.duties[l] == nil {
		// A script that comes back to its own launch finds this placeholder.
		j.duties[l] = &Duty{}
		d := j.ownDuty(l)
		if l.Script != nil && d.Worker {
			j.followScript(l, d)
		}
		d.Unnamed = l.Kind == seen.Open || isUnknownProgram(l)
		j.duties[l] = d
	}
	return j.duties[l]
}

func (j *Judge) ownDuty(l *seen.Launch) *Duty {
	switch {
	case l.Kind == seen.Tool, l.Kind == seen.Server:
		return &Duty{Why: "a plain tool"}
	case l.Kind == seen.Pool:
		return &Duty{Why: "a call of a pool"}
	case l.Kind == seen.Shell && !j.isWorkersPane(l):
		return &Duty{Why: "a pane that only opens a shell"}
	case isMessage(l) && !j.isTypedAgain(l):
		return &Duty{Why: "typed into a pane that may be running anything"}
	}
	d, touched := &Duty{given: j.given(l)}, j.touchedFamilies(l)
	if mayHaveSiblings(l) || isMessage(l) || (l.Kind == seen.Shell || opensTerminal(l)) && len(d.given) == 0 {
		d.siblings = j.siblingsOf(l, d.given)
	}
	if looksLikeWorker(l) && l.Kind != seen.Open || opensTerminal(l) || mayHaveSiblings(l) && !isWaitedFor(l) && !isHook(l) {
		d.twins = j.twinsOf(l)
	}
	for _, ground := range []struct {
		Ground
		holds bool
		why   string
	}{
		{ByProgram, l.Kind == seen.Agent, "an agent CLI"},
		{ByProgram, l.Kind == seen.Worker && j.Table.Catalog.Worker(l.Name), "it matches workers"},
		{ByProgram, l.Kind == seen.Worker, "it is named as a worker"},
		{ByLauncher, j.inLauncher(l), "its file matches launchers"},
		{ByKeys, l.Kind == seen.Shell && len(d.siblings) == 0 || l.Kind != seen.Open && j.decidesKey(l), "it is given or denied an identity key"},
		{ByKeys, j.isNamedInVain(l), "it is given an identity key, to no effect"},
		{ByKeys, j.lacksForgottenKey(l), "it reads a key that its function sets for no launch"},
		{ByDaemon, l.Background && j.startsItself(l), "the program starts itself in the background"},
		{ByDaemon, l.Background && j.startsOwnService(l), "it is one of the project's commands, started in the background"},
		{ByPane, l.Pane != nil && l.Pane.Command != "pipe-pane" && (j.Table.Declares() || len(touched) > 0), "it runs in a tmux pane"},
		{BySibling, len(d.siblings) > 0, "another launch of the program gives or denies an identity key"},
		{ByTwin, slices.ContainsFunc(j.identities, func(key keys.Key) bool { return d.twins[key.Name].exact }), "another launch is given the same variables, and an identity key with them"},
	} {
		if ground.holds {
			d.Worker, d.Grounds, d.Why = true, d.Grounds|ground.Ground, cmp.Or(d.Why, ground.why)
		}
	}
	if !d.Worker && l.Kind != seen.Open {
		return &Duty{Why: "nothing marks it as a worker"}
	}
	d.Why = cmp.Or(d.Why, "a shell that runs any command")
	for _, key := range j.Keys {
		switch {
		case j.isDue(l, d, key, touched[key.Family]):
			d.Keys = append(d.Keys, key.Name)
		case d.siblings[key.Name] != nil, d.twins[key.Name].exact, d.Grounds.RestOnSibling() && key.Origin == keys.Declared && key.Role.Identifies():
			d.Keys, d.borrowed = append(d.Keys, key.Name), append(d.borrowed, key.Name)
		}
	}
	return d
}

// isDue reports whether a launch must decide a key, siblings aside. touched says whether its code touches the key's family.
func (j *Judge) isDue(l *seen.Launch, d *Duty, key keys.Key, touched bool) bool {
	switch {
	case key.Role == keys.Session:
		return l.Kind == seen.Agent && key.Pack == l.Pack
	case !key.Role.Identifies(), d.Worker && !d.Grounds.Has(^(BySibling | ByTwin)):
		return false
	case !d.Worker:
		return key.Role == keys.Claim && (key.Origin == keys.Declared || touched || j.concernsProgram(l, key))
	case key.Origin == keys.Declared:
		return true
	}
	return isUndone(l, key) || d.Grounds.Has(ByKeys|ByPane) && touched || d.Grounds.Has(ByDaemon) && (j.concernsProgram(l, key) || isServiceScript(l) && j.isReadBy(l, key.Name))
}

// isWorkersPane reports whether a pane with a shell is given or denied a key, stands in for one that was, or gets that
// shell from a launcher as its command, and no program that is judged in its place is seen to be typed into it or to replace it.
func (j *Judge) isWorkersPane(l *seen.Launch) bool {
	if l.Pane == nil || l.Pane.Restarts() {
		return false
	}
	strands := func(key keys.Key) bool { return isStranded(l, l.Pane.Boundary, key) && !j.isLeftToManyShells(l, key) }
	reopens := func(first *decider) bool { return reopensTerminal(l, first) }
	isMeant := j.decidesKey(l) || slices.ContainsFunc(j.identities, strands) || l.NamesShell && j.inLauncher(l) || slices.ContainsFunc(j.deciders, reopens)
	return isMeant && !slices.ContainsFunc(j.Launches, func(typed *seen.Launch) bool {
		isHere := func(call seen.Frame) bool { return call.At == l.Frame().At }
		into := typed.Pane != nil && (slices.ContainsFunc(typed.Pane.Created, isHere) || slices.ContainsFunc(typed.Pane.Replaced, isHere))
		return into && typed.Kind != seen.Tool && typed.Kind != seen.Shell && !isMessage(typed)
	})
}

// isMessage reports whether text that is typed into a pane is likelier meant for a running program than for a shell.
func isMessage(l *seen.Launch) bool {
	if l.Pane == nil || l.Pane.Command != "send-keys" || l.Kind.IsKnownWorker() || l.Kind == seen.Tool || l.Script != nil {
		return false
	}
	if lexicon.NamesMessage(l.Source) {
		return true
	}
	if l.Pane.Created != nil {
		first, _ := utf8.DecodeRuneInString(l.Name)
		return unicode.IsUpper(first) || strings.ContainsFunc(l.Name, unicode.IsControl)
	}
	return !lexicon.ReadsAsCommand(l.Name)
}

// concernsProgram reports whether an inferred key belongs to the program that a launch stands in, rather than to
// some script beside it.
func (j *Judge) concernsProgram(l *seen.Launch, key keys.Key) bool {
	from := l.Frame()
	isOpen := l.Kind == seen.Open
	if key.At.File == from.At.File || !key.Weak() && (isOpen || from.Language == ir.Shell || from.Language == ir.Go) {
		return true
	}
	isPart := func(file string, language ir.Language) bool {
		mayBeLinked := language == from.Language && language != ir.Shell && (keys.Family(key.Name) != "" || !key.Weak())
		return file == from.At.File || mayBeLinked && (isOpen && language != ir.Go || j.commands.Together(from.At.File, file))
	}
	return slices.ContainsFunc(j.Readers(key.Name), func(read *seen.Read) bool {
		isSourced := from.Language == ir.Shell && read.Stack[0].At.File == l.Own()[0].At.File && len(read.Stack) > 1 && read.Frame().Language == ir.Shell
		return isSourced && !isOpen || isPart(read.Frame().At.File, read.Frame().Language)
	})
}

func (j *Judge) inLauncher(l *seen.Launch) bool {
	return slices.ContainsFunc(l.Stack[l.Place:], func(f seen.Frame) bool {
		return slices.ContainsFunc(j.Config.Launchers, func(glob string) bool { return doublestar.MatchUnvalidated(glob, f.At.File) })
	})
}

// decidesKey reports whether a launch sets, empties or removes one of the project's keys.
func (j *Judge) decidesKey(l *seen.Launch) bool {
	return slices.ContainsFunc(j.identities, func(key keys.Key) bool {
		if key.Weak() {
			return decides(l, key.Name) && !isHelper(l, key) && !j.isScriptsOwn(l, key)
		}
		fate := l.Env.Keys[key.Name]
		return key.Role != keys.Lease && fate.Chosen && fate.State.Has(seen.Set|seen.Emptied|seen.Removed) && !j.isScriptsOwn(l, key)
	})
}

// Touches reports whether the launching script or function reads or sets a key.
func Touches(l *seen.Launch, key string) bool {
	frame := l.Frame()
	if frame.Language == ir.Shell {
		frame = l.Own()[0]
	}
	return frame.Touched[key] || l.Pane != nil && l.Pane.Late[key].File != "" || slices.ContainsFunc(l.Envs(), func(env seen.Env) bool {
		return env.Keys[key].Chosen || l.Pane != nil && env.Keys[key].State.Has(seen.Set)
	})
}

func (j *Judge) touchedFamilies(l *seen.Launch) map[string]bool {
	families := map[string]bool{}
	for _, key := range j.identities {
		if Touches(l, key.Name) {
			families[key.Family] = true
		}
	}
	return families
}
