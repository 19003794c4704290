package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// EnvOwnership is the name of a rule.
const EnvOwnership = "env-ownership"

var envOwnership = &definition{
	Rule:     Rule{EnvOwnership, finding.Error, "An inherited value is used as proof of ownership."},
	checkLog: checkEnvOwnership,
}

func checkEnvOwnership(p *pass) {
	for _, scene := range p.Scenes {
		if slices.ContainsFunc(scene.Stack, p.isVerifier) {
			continue
		}
		for _, test := range scene.Tests {
			key := test.Read.Key
			if role := p.Role(key); role != keys.Own && role != keys.Claim || scene.Removed[key] || !withoutEvidence(scene, test.When) || isRequired(scene, key) || readAfar(scene, test.Read) {
				continue
			}
			var message string
			switch {
			case p.provesByMatch(scene, test):
				message = fmt.Sprintf("%s is compared with %s as proof of ownership", key, cmp.Or(test.Other, "a stored owner"))
			case (test.Kind == seen.Filled || test.Kind == seen.Exists) && p.trustsPresence(scene, test) && !p.precedesMatch(scene, test):
				message = fmt.Sprintf("having %s is taken as proof of ownership", key)
			default:
				continue
			}
			f := p.newFinding(scene.Frame(test.Read), key)
			f.Message = message + ", but every child process inherits it"
			f.Help = "also check something that a child cannot inherit (its pid, an argument, a held lock), or remove " + key + " from the environment once it is read"
			f.Trace = readTrace(scene.Frame(test.Read), test.Read)
			f.Pedantic = p.merelyUsed(scene, test)
			p.report(f)
		}
	}
}

func (p *pass) isVerifier(frame seen.Frame) bool {
	return slices.ContainsFunc(p.Config.Verifiers, func(name string) bool {
		return name == frame.Func.Name || strings.HasSuffix(name, "."+frame.Func.Name)
	})
}

// withoutEvidence reports whether a condition can hold for a process that has nothing but its environment to show.
func withoutEvidence(scene *seen.Scene, when cond.Cond) bool {
	return scene.Space.GivenMarked(when, seen.Evidence, false) != cond.False
}

// sway tells how an act depends on some atoms: the conditions under which only their truth, or only their
// falsehood, brings it about.
func sway(scene *seen.Scene, act seen.Act, atoms ...cond.Cond) (ifTrue, ifFalse cond.Cond) {
	space, with, without := scene.Space, act.When, act.When
	for _, atom := range atoms {
		if !atom.Constant() {
			with, without = space.Given(with, atom, true), space.Given(without, atom, false)
		}
	}
	return space.And(with, without.Not()), space.And(without, with.Not())
}

// gathersEvidence reports whether an act is a query on the way to a test of evidence.
func gathersEvidence(scene *seen.Scene, i int) bool {
	onEvidence := func(act seen.Act) bool { return scene.Space.Marks(act.When)&seen.Evidence != 0 }
	return scene.Acts[i].Kind == seen.Query && !onEvidence(scene.Acts[i]) && slices.ContainsFunc(scene.Acts[i+1:], onEvidence)
}

// isRequired reports whether the code refuses to run without a key, which makes that configuration.
func isRequired(scene *seen.Scene, key string) bool {
	atoms := scene.Atoms[key]
	return !lexicon.NamesOwnership(scene.Stack.Last().Func.Name) && slices.ContainsFunc(scene.Acts, func(act seen.Act) bool {
		if act.Kind != seen.Fail {
			return false
		}
		ifPresent, ifAbsent := sway(scene, act, atoms.Exists, atoms.Filled)
		return ifAbsent != cond.False && ifPresent == cond.False
	})
}

// readAfar reports whether a key was read by a function too long to be its accessor, which passes it on as data.
func readAfar(scene *seen.Scene, read *seen.Read) bool {
	const longestAccessor = 800
	reader := read.Frame().Func
	return scene.Frame(read).Func != reader && reader.End-reader.Start > longestAccessor
}

func (p *pass) provesByMatch(scene *seen.Scene, test seen.Test) bool {
	if test.Kind != seen.Matches {
		return false
	}
	// An id is compared for many reasons, most often to look a record up.
	if key := p.Table.Lookup(test.Read.Key); key.Weak() && (test.Searches || key.Role == keys.Own) && !speaksOfOwner(scene, test) {
		return false
	}
	return trustsMatch(scene, test)
}

func speaksOfOwner(scene *seen.Scene, test seen.Test) bool {
	function := scene.Stack.Last().Func.Name
	return test.Kind == seen.Matches && test.Other == "" || lexicon.NamesStoredOwner(test.Other) ||
		lexicon.NamesOwnership(function) || lexicon.NamesOwnersAct(function) || slices.ContainsFunc(scene.Acts[test.After:], func(act seen.Act) bool { return lexicon.NamesOwnersAct(act.Name) })
}

// precedesMatch reports whether a test of presence only guards a comparison on the same line, which is reported.
func (p *pass) precedesMatch(scene *seen.Scene, test seen.Test) bool {
	const line = 100
	at := scene.Frame(test.Read).At
	return slices.ContainsFunc(scene.Tests, func(other seen.Test) bool {
		distance := scene.Frame(other.Read).At.Start - at.Start
		return other.Read.Key == test.Read.Key && other.After == test.After && 0 <= distance && distance < line && p.provesByMatch(scene, other)
	})
}

func trustsMatch(scene *seen.Scene, test seen.Test) bool {
	swayed := false
	for i, act := range scene.Acts {
		if i < test.After || gathersEvidence(scene, i) {
			continue
		}
		if scene.Space.Marks(act.When)&cond.Blurred != 0 {
			return false
		}
		ifEqual, ifNot := sway(scene, act, test.Atom)
		if decides := scene.Space.Or(ifEqual, ifNot); decides != cond.False {
			if swayed = true; withoutEvidence(scene, decides) && !lexicon.OnlyReports(act.Name) {
				return true
			}
		}
	}
	return !swayed
}

func (p *pass) trustsPresence(scene *seen.Scene, test seen.Test) (trusts bool) {
	atoms, claim := scene.Atoms[test.Read.Key], p.Role(test.Read.Key) == keys.Claim
	for i, act := range scene.Acts {
		ifPresent, ifAbsent := sway(scene, act, atoms.Exists, atoms.Filled)
		if i < test.After || gathersEvidence(scene, i) || !withoutEvidence(scene, scene.Space.Or(ifPresent, ifAbsent)) || nextTest(scene, test) <= i {
			continue
		}
		function, present := scene.Stack.Last().Func.Name, ifPresent != cond.False
		switch act.Kind {
		case seen.Answer:
			trusts = trusts || claim || lexicon.NamesOwnership(function)
		case seen.Fail:
			trusts = trusts || claim && present
		case seen.Call, seen.Query:
			matters := !lexicon.OnlyLabels(act.Name) && (present || act.Kind == seen.Call)
			trusts = trusts || matters && (claim || present && (lexicon.NamesOwnersAct(act.Name) || lexicon.NamesOwnersAct(function)))
		}
	}
	return trusts
}

// nextTest returns the number of acts before another read of the same key is tested in the same circumstances.
// What happens from there on is that test's doing.
func nextTest(scene *seen.Scene, test seen.Test) int {
	later := scene.Tests[slices.Index(scene.Tests, test)+1:]
	if i := slices.IndexFunc(later, func(other seen.Test) bool {
		return other.Read.Key == test.Read.Key && other.Read != test.Read && other.Kind != seen.Matches && other.When == test.When
	}); i >= 0 {
		return later[i].After
	}
	return len(scene.Acts)
}

// merelyUsed reports whether a key that helpers are meant to inherit, or one with a common name, is tested by code
// whose names do not speak of an owner.
func (p *pass) merelyUsed(scene *seen.Scene, test seen.Test) bool {
	key, function := p.Table.Lookup(test.Read.Key), scene.Stack.Last().Func.Name
	if key.Role == keys.Own {
		return p.Large && !lexicon.NamesOwnership(function) && (!lexicon.NamesOwnership(test.Other) || !lexicon.NamesOwnersAct(function))
	}
	return p.Large && key.Weak() && !speaksOfOwner(scene, test)
}
