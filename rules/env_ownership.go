package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/mention"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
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
			if proof := p.proofIn(scene, test); proof != "" && !isRequired(scene, test) {
				key := test.Read.Key
				f := p.newFinding(scene.Frame(test.Read), key)
				f.Message = proof + ", but every child process inherits it"
				f.Help = "also check something that a child cannot inherit (its pid, an argument, a held lock), or remove " + key + " from the environment once it is read"
				f.Trace = readTrace(scene.Frame(test.Read), test.Read)
				p.weighOwnership(&f, p.Table.Lookup(key), scene, test)
				p.report(f)
			}
		}
	}
}

// weighOwnership lowers a finding about a weak key. A worker's id is meant to reach its helpers, and is compared for many reasons.
func (p *pass) weighOwnership(f *finding.Finding, key keys.Key, scene *seen.Scene, test seen.Test) {
	switch function := scene.Stack.FuncName(); {
	case !key.Weak(), test.Kind == seen.Matches && (lexicon.NamesOwnership(function) || lexicon.NamesOwnersAct(function)):
	case key.Role == keys.Own:
		f.Severity, f.Pedantic = finding.Warning, !p.speaksOfOwner(scene, test)
	case !p.speaksOfOwner(scene, test) && !endsWork(scene, test):
		f.Severity, f.Pedantic = finding.Warning, isData(scene, test)
	}
}

// proofIn says how a test takes an inherited key for proof of ownership, or returns "".
func (p *pass) proofIn(scene *seen.Scene, test seen.Test) string {
	key := test.Read.Key
	if role := p.Role(key); role != keys.Own && role != keys.Claim {
		return ""
	}
	switch {
	case scene.Removed[key], p.isSettledWhereRead(test.Read), !withoutEvidence(scene, test.When):
		return ""
	case p.provesByMatch(scene, test):
		return fmt.Sprintf("%s is compared with %s as proof of ownership", key, cmp.Or(test.Other, "a stored owner"))
	case test.Kind == seen.Equals && p.isFlag(key, test.Other) && p.trustsAtoms(scene, test, test.Atom):
		return fmt.Sprintf("%s being %q is taken as proof of ownership", key, test.Other)
	case test.Kind != seen.Filled && test.Kind != seen.Exists:
		return ""
	case p.trustsAtoms(scene, test, scene.Atoms[key].Exists, scene.Atoms[key].Filled) && !p.precedesMatch(scene, test):
		return fmt.Sprintf("having %s is taken as proof of ownership", key)
	}
	return ""
}

// isSettledWhereRead reports whether the function that keeps a key in a field, or the top level that keeps it in a
// variable, also removes the key or requires it.
func (p *pass) isSettledWhereRead(read *seen.Read) bool {
	keeper := read.Stack[0].Func
	if isTopLevel := keeper.Name == "" && read.Stack[0].Language != ir.Shell; !read.InField && !isTopLevel {
		return false
	}
	removes := func(write *seen.Write) bool {
		return write.Key == read.Key && write.Removes && write.Stack[0].Func == keeper
	}
	return slices.ContainsFunc(p.Writes, removes) || slices.ContainsFunc(p.Scenes, func(scene *seen.Scene) bool {
		return scene.Stack.Last().Func == keeper && (scene.Removed[read.Key] || slices.ContainsFunc(scene.Tests, func(test seen.Test) bool {
			return test.Read.Key == read.Key && isRequired(scene, test)
		}))
	})
}

// isFlag reports whether comparing a key with a constant is a test of a claim's presence.
func (p *pass) isFlag(name, constant string) bool {
	key := p.Table.Lookup(name)
	if key.Role != keys.Claim || key.Origin == keys.Declared {
		return key.Role == keys.Claim
	}
	setters := lists.Filter(p.Launches, func(l *seen.Launch) bool { return l.Env.Keys[name].State.Has(seen.Set) })
	return len(setters) > 0 && !slices.ContainsFunc(setters, func(l *seen.Launch) bool { return l.Env.Keys[name].Value != constant })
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

// dependence tells how an act depends on some atoms: the conditions under which only their truth, or only their
// falsehood, brings it about.
func dependence(scene *seen.Scene, act seen.Act, atoms ...cond.Cond) (ifTrue, ifFalse cond.Cond) {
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

// isRequired reports whether the code refuses to run without a key, which makes that configuration. After an early
// return for those who have the key, every error is one of those who lack it, and counts only if they all get it.
func isRequired(scene *seen.Scene, test seen.Test) bool {
	if lexicon.NamesOwnership(scene.Stack.FuncName()) {
		return false
	}
	space, atoms, hasReturned := scene.Space, scene.Atoms[test.Read.Key], false
	lacking := space.And(test.When, space.And(atoms.Exists, atoms.Filled).Not())
	if test.Kind == seen.Exists {
		lacking = space.And(test.When, atoms.Exists.Not())
	}
	return slices.ContainsFunc(scene.Acts, func(act seen.Act) bool {
		if act.Kind != seen.Fail && !givesUp(scene, act) && (act.Kind != seen.Return || hasReturned) {
			return false
		}
		ifPresent, ifAbsent := dependence(scene, act, atoms.Exists, atoms.Filled)
		if act.Kind == seen.Return {
			hasReturned = ifPresent != cond.False && ifAbsent == cond.False
			return false
		}
		return ifAbsent != cond.False && ifPresent == cond.False && (!hasReturned || space.Implies(lacking, act.When))
	})
}

// givesUp reports whether a call is named for failing. One that only logs an error must be followed by a return.
func givesUp(scene *seen.Scene, call seen.Act) bool {
	returns := func(act seen.Act) bool { return act.Kind == seen.Return && act.When == call.When }
	return lexicon.ReportsFailure(call.Name) && (!lexicon.OnlyReports(call.Name) || slices.ContainsFunc(scene.Acts, returns))
}

func (p *pass) provesByMatch(scene *seen.Scene, test seen.Test) bool {
	if test.Kind != seen.Matches {
		return false
	}
	// An id is compared for many reasons, most often to look a record up.
	key := p.Table.Lookup(test.Read.Key)
	isLookup := test.Searches && (key.Weak() || !lexicon.SaysWho(test.Other) && !lexicon.NamesTask(test.Other))
	if (isLookup || key.Weak() && key.Role == keys.Own) && !p.speaksOfOwner(scene, test) {
		return false
	}
	return trustsMatch(scene, test)
}

// speaksOfOwner reports whether the names around a test show that it is about ownership.
func (p *pass) speaksOfOwner(scene *seen.Scene, test seen.Test) bool {
	function, compares := scene.Stack.FuncName(), test.Kind == seen.Matches
	if lexicon.NamesOwnership(function) || compares && lexicon.ComparesOwner(function, test.Other) {
		return true
	}
	next := slices.IndexFunc(scene.Acts[test.After:], func(act seen.Act) bool {
		return act.Name != "" && !lexicon.OnlyLabels(act.Name) && !onlyLogged(scene, act)
	})
	return next >= 0 && p.isOwnersAct(scene.Acts[test.After+next])
}

// isOwnersAct reports whether a call does what only an owner may, itself or through one of the project's commands.
func (p *pass) isOwnersAct(act seen.Act) bool {
	return lexicon.NamesOwnersAct(act.Name) || slices.ContainsFunc(p.Errand(act.At), lexicon.IsOwnersSubcommand)
}

// isData reports whether a test of presence only guards the use of a key's value.
func isData(scene *seen.Scene, test seen.Test) bool {
	if test.Kind != seen.Filled && test.Kind != seen.Exists {
		return false
	}
	if passedIn := len(test.Read.Stack) < len(scene.Stack); passedIn {
		return true
	}
	stored := slices.ContainsFunc(scene.Uses, func(use seen.Use) bool {
		return slices.ContainsFunc(use.Sources, func(source seen.Source) bool { return source.Read.Key == test.Read.Key })
	})
	acts := scene.Acts[test.After:]
	passedOn := len(acts) > 0 && acts[0].Name == "tmux"
	return (stored || passedOn) && !slices.ContainsFunc(acts, func(act seen.Act) bool { return act.Kind == seen.Answer })
}

// endsWork reports whether a function may end or change a task: by its name, after a test, or in a callback that it leaves.
func endsWork(scene *seen.Scene, test seen.Test) bool {
	fn := scene.Stack.Last().Func
	isHandedKey := len(test.Read.Stack) < len(scene.Stack)
	return lexicon.EndsWork(scene.Stack.FuncName()) || slices.ContainsFunc(mention.CalledBack(fn), lexicon.EndsWork) ||
		!isHandedKey && slices.ContainsFunc(scene.Acts[test.After:], func(act seen.Act) bool { return lexicon.EndsWork(act.Name) })
}

// precedesMatch reports whether a test of presence only guards a comparison, which is reported.
func (p *pass) precedesMatch(scene *seen.Scene, test seen.Test) bool {
	return slices.ContainsFunc(scene.Tests[slices.Index(scene.Tests, test):], func(other seen.Test) bool {
		return other.Read.Key == test.Read.Key && other.After == test.After && p.provesByMatch(scene, other)
	})
}

func trustsMatch(scene *seen.Scene, test seen.Test) bool {
	depends := false
	for i, act := range scene.Acts {
		if i < test.After || gathersEvidence(scene, i) {
			continue
		}
		if scene.Space.Marks(act.When)&cond.Blurred != 0 {
			return false
		}
		ifEqual, ifNot := dependence(scene, act, test.Atom)
		if decides := scene.Space.Or(ifEqual, ifNot); decides != cond.False {
			if depends = true; withoutEvidence(scene, decides) && !onlyLogged(scene, act) {
				return true
			}
		}
	}
	return !depends
}

// trustsAtoms reports whether what a function does hangs on the atoms that say that a key is present.
func (p *pass) trustsAtoms(scene *seen.Scene, test seen.Test, atoms ...cond.Cond) bool {
	claim, function := p.Role(test.Read.Key) == keys.Claim, scene.Stack.FuncName()
	proves := func(act seen.Act, present bool) bool {
		switch act.Kind {
		case seen.Answer:
			return claim || lexicon.NamesOwnership(function)
		case seen.Fail:
			return claim && present
		case seen.Call, seen.Query:
			owners := claim || present && (p.isOwnersAct(act) || lexicon.NamesOwnersAct(function))
			readsVariable := act.Kind == seen.Query && lexicon.HandlesEnvironment(ir.LastName(act.Name))
			isIdle := readsVariable || lexicon.OnlyLabels(act.Name) || lexicon.IsOwnProcessID(ir.LastName(act.Name))
			return owners && !isIdle && !onlyLogged(scene, act) && (present || act.Kind == seen.Call)
		}
		return false
	}
	for i, end := test.After, nextTest(scene, test); i < end; i++ {
		// Working out what an act depends on takes much memory, so its name is asked first.
		if act := scene.Acts[i]; proves(act, true) && !gathersEvidence(scene, i) {
			ifPresent, ifAbsent := dependence(scene, act, atoms...)
			if withoutEvidence(scene, scene.Space.Or(ifPresent, ifAbsent)) && proves(act, ifPresent != cond.False) {
				return true
			}
		}
	}
	return false
}

// onlyLogged reports whether an act is a call that logs, or makes an argument for one.
func onlyLogged(scene *seen.Scene, act seen.Act) bool {
	return slices.ContainsFunc(scene.Acts, func(call seen.Act) bool { return call.At.Contains(act.At) && lexicon.OnlyReports(call.Name) })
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
