package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

func (c *checker) envOwnership() {
	for _, scene := range c.Scenes {
		if slices.ContainsFunc(scene.Stack, c.isVerifier) {
			continue
		}
		for _, test := range scene.Tests {
			key := test.Read.Key
			if role := c.role(key); role != keys.Own && role != keys.Claim || scene.Removed[key] || !withoutEvidence(scene, test.When) || isRequired(scene, key) || readAfar(scene, test.Read) {
				continue
			}
			var message string
			switch {
			case c.provesByMatch(scene, test):
				message = fmt.Sprintf("%s is compared with %s as proof of ownership", key, cmp.Or(test.Other, "a stored owner"))
			case (test.Kind == seen.Filled || test.Kind == seen.Exists) && c.trustsPresence(scene, test) && !c.precedesMatch(scene, test):
				message = fmt.Sprintf("having %s is taken as proof of ownership", key)
			default:
				continue
			}
			f := newFinding(EnvOwnership, scene.Frame(test.Read), key)
			f.Message = message + ", but every child process inherits it"
			f.Help = "also check something that a child cannot inherit (its pid, an argument, a held lock), or remove " + key + " from the environment once it is read"
			f.Trace = readTrace(scene.Frame(test.Read), test.Read)
			f.Pedantic = c.merelyUsed(scene, test)
			c.report(f)
		}
	}
}

func (c *checker) isVerifier(frame seen.Frame) bool {
	return slices.ContainsFunc(c.settings.Verifiers, func(name string) bool {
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
	return !namesOwnership(scene.Stack.Last().Func.Name) && slices.ContainsFunc(scene.Acts, func(act seen.Act) bool {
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

func (c *checker) provesByMatch(scene *seen.Scene, test seen.Test) bool {
	if test.Kind != seen.Matches {
		return false
	}
	// An id is compared for many reasons, most often to look a record up.
	if key := c.table.Lookup(test.Read.Key); key.Weak() && (test.Searches || key.Role == keys.Own) && !speaksOfOwner(scene, test) {
		return false
	}
	return trustsMatch(scene, test)
}

func speaksOfOwner(scene *seen.Scene, test seen.Test) bool {
	function := scene.Stack.Last().Func.Name
	return test.Kind == seen.Matches && test.Other == "" || lexicon.Any(test.Other, "lock", "lease", "claim", "assignee", "assigned", "by") || namesOwnership(test.Other) ||
		namesOwnership(function) || namesOwnersAct(function) || slices.ContainsFunc(scene.Acts[test.After:], func(act seen.Act) bool { return namesOwnersAct(act.Name) })
}

// precedesMatch reports whether a test of presence only guards a comparison on the same line, which is reported.
func (c *checker) precedesMatch(scene *seen.Scene, test seen.Test) bool {
	const line = 100
	at := scene.Frame(test.Read).At
	return slices.ContainsFunc(scene.Tests, func(other seen.Test) bool {
		distance := scene.Frame(other.Read).At.Start - at.Start
		return other.Read.Key == test.Read.Key && other.After == test.After && 0 <= distance && distance < line && c.provesByMatch(scene, other)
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
			if swayed = true; withoutEvidence(scene, decides) && !onlyLogs(act.Name) {
				return true
			}
		}
	}
	return !swayed
}

func (c *checker) trustsPresence(scene *seen.Scene, test seen.Test) (trusts bool) {
	atoms, claim := scene.Atoms[test.Read.Key], c.role(test.Read.Key) == keys.Claim
	for i, act := range scene.Acts {
		ifPresent, ifAbsent := sway(scene, act, atoms.Exists, atoms.Filled)
		if i < test.After || gathersEvidence(scene, i) || !withoutEvidence(scene, scene.Space.Or(ifPresent, ifAbsent)) || nextTest(scene, test) <= i {
			continue
		}
		function, present := scene.Stack.Last().Func.Name, ifPresent != cond.False
		switch act.Kind {
		case seen.Answer:
			trusts = trusts || claim || namesOwnership(function)
		case seen.Fail:
			trusts = trusts || claim && present
		case seen.Call, seen.Query:
			matters := !onlyLabels(act.Name) && (present || act.Kind == seen.Call)
			trusts = trusts || matters && (claim || present && (namesOwnersAct(act.Name) || namesOwnersAct(function)))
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

func namesOwnership(function string) bool {
	return lexicon.Any(function, "owner", "owns", "owned", "ownership", "holder", "holds", "mine", "claimed", "claimant") ||
		lexicon.Any(function, "may", "can", "should", "is") && (namesOwnersAct(function) || lexicon.Any(function, "own"))
}

func namesOwnersAct(name string) bool {
	return lexicon.Any(name, "release", "finalize", "finalise", "complete", "heartbeat", "unlock")
}

func onlyLogs(call string) bool {
	return lexicon.Any(call, "log", "logger", "logging", "slog", "console", "print", "printf", "println", "fprintf", "fprintln", "echo", "debug", "info", "warn", "warning", "trace")
}

// onlyLabels reports whether a call logs, or builds a string, a list or a map.
func onlyLabels(call string) bool {
	parts := lexicon.Split(call)
	return len(parts) > 0 && (onlyLogs(call) || lexicon.Any(call, "label", "labels", "tag", "tags", "prefix", "strings", "strconv", "filepath", "path", "environ", "errors") || slices.Contains([]string{
		"sprintf", "sprint", "errorf", "format", "join", "append", "push", "extend", "update", "set", "add", "setdefault", "get", "getenv", "len", "str", "string", "int",
		"bool", "boolean", "number", "trim", "strip", "lower", "upper", "split", "replace", "quote", "cat", "basename", "dirname", "date", "error", "with", "attribute",
	}, parts[len(parts)-1]))
}
