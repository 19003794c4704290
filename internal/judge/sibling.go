package judge

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// Siblings are launches of one program, or of agent CLIs that stand in for each other. What one of them decides, the project has shown to matter to the others.

// Sibling returns the nearest sibling of a launch that gives or denies a key, or nil.
func (j *Judge) Sibling(l *seen.Launch, key string) *seen.Launch { return j.Duty(l).siblings[key] }

// siblingsOf returns, for a launch that is given some keys, the nearest sibling that decides each key.
func (j *Judge) siblingsOf(l *seen.Launch, given []keys.Key) map[string]*seen.Launch {
	if isReload(l) || IsShim(l) && len(given) == 0 {
		return nil
	}
	var others []*decider
	for _, other := range j.deciders {
		// A person's tabs and the processes that run unseen are named in different ways.
		isSameSetting := other.InEditor() == l.InEditor()
		if isSameSetting && j.startsTheSame(l, other) && (!hasAnotherJob(l, other.Launch) || j.asksFromInside(l, other)) {
			others = append(others, other)
		}
	}
	slices.SortStableFunc(others, func(a, b *decider) int { return nearness(l, b.Launch) - nearness(l, a.Launch) })
	siblings, usual := map[string]*seen.Launch{}, usualKeys(others)
	isBareCoordinator := len(given) == 0 && isNamedCoordinator(l)
	for _, other := range others {
		if isBareCoordinator && len(other.given) > 0 && !isNamedCoordinator(other.Launch) {
			// A worker's name says nothing about what the coordinator needs.
			continue
		}
		sameKind := !startsAnotherKind(l, given, other.Launch)
		isNear, isBackend := nearness(l, other.Launch) > 0, areBackends(l, other.Launch)
		isRemote := other.Pane == nil && !isNear && (l.Pane != nil || l.Pack == nil && !isRestart(l))
		for _, key := range other.decided {
			if siblings[key.Name] != nil {
				continue
			}
			isGivenAlone := gives(other.Launch, key.Name) && !other.Env.Keys[key.Name].ProcessWide
			if isBackend && (!isGivenAlone || lexicon.IsNamedFor(key.Name, cliOf(other.Launch))) {
				// What is taken from one CLI, or named for it, is that CLI's business. What a whole process sets may reach both.
				continue
			}
			if isRemote && key.Origin == keys.Inferred && len(j.Readers(key.Name)) == 0 && gives(other.Launch, key.Name) {
				// Nothing shows that a launch misses a key which nobody reads, and which only a distant child process is given.
				continue
			}
			// A key that few distant launches are given belongs to their kind of worker.
			expected := usual[key.Name] || isNear || !gives(other.Launch, key.Name)
			if !key.Weak() || sameKind && expected && j.carriesOver(key, other.Launch, l) {
				siblings[key.Name] = other.Launch
			}
		}
	}
	if len(siblings) == 0 && len(given) == 0 && !isBareCoordinator {
		return j.toldWorkers(l)
	}
	return siblings
}

// isTypedAgain reports whether unknown text that is typed into a pane is what another launch starts as a worker.
func (j *Judge) isTypedAgain(l *seen.Launch) bool {
	return catalog.BaseName(l.Name) == "" && fieldOf(l) != nil && slices.ContainsFunc(j.deciders, func(other *decider) bool {
		return fieldOf(other.Launch) != nil && sameSource(l, other.Launch)
	})
}

// nearness is 2 for launches in one function, 1 for those in one file, through one launching function, in namesakes, in backends
// or in panes from one tmux command, and 0 otherwise.
func nearness(a, b *seen.Launch) int {
	switch from, to := a.Function(), b.Function(); {
	case from == to:
		return 2
	case from.File == to.File, areNamesakes(from, to), areBackends(a, b), isTypedIntoLikePane(a, b), isTypedIntoLikePane(b, a):
		return 1
	case a.Stack.Last().Func.Contains(a.NamedAt) && a.Stack.Last().At == b.Stack.Last().At:
		return 1
	}
	return 0
}

// usualKeys returns the keys that are given at no fewer than half of the places where some launches give any.
func usualKeys(launches []*decider) map[string]bool {
	type giving struct {
		key string
		at  ir.Span
	}
	places, counted, counts := map[ir.Span]bool{}, map[giving]bool{}, map[string]int{}
	for _, l := range launches {
		for _, key := range l.given {
			if g := (giving{key.Name, l.Frame().At}); !counted[g] {
				places[g.at], counted[g] = true, true
				counts[key.Name]++
			}
		}
	}
	usual := map[string]bool{}
	for name, count := range counts {
		usual[name] = 2*count >= len(places)
	}
	return usual
}

// carriesOver reports whether what one launch does with a weak key says anything about another of the same program.
func (j *Judge) carriesOver(key keys.Key, from, to *seen.Launch) bool {
	fate := from.Env.Keys[key.Name]
	switch {
	case fate.State.Has(seen.AnyInherited) && (!givenIfAny(from, key) || nearness(from, to) == 0):
		return false
	case fate.ProcessWide && isAsked(from) && from.Function() != to.Function():
		// A question that comes after an export is not what the export is for.
		return false
	case isHook(to), isToldByOption(to, key) && !isToldByOption(from, key):
		return false
	case to.Pack == nil && nearness(from, to) == 0 && isOneOfManyJobs(from, to):
		return false
	case isRestart(to) && !isWaitedFor(to), startsWorkerByName(to):
		return true
	case to.Pack == nil && subcommand(from) != subcommand(to) && (isWaitedFor(from) || isWaitedFor(to) && !gives(from, key.Name)):
		// What one of a program's commands needs says nothing about another, nor does what its daemon is denied.
		return false
	case to.Pack != nil && nearness(from, to) == 0 && lexicon.ChecksProgram(to.Function().Name):
		return false
	case to.Pack != nil:
		// An agent CLI is asked one-off questions all over a project. That matters where the asking code runs inside a worker.
		isQuestionsOwn := key.Basis == keys.ByUse && isAsked(from) && gives(from, key.Name)
		return (!isOneOff(to) || j.readInFile[keyFor{key.Name, to.Frame().At.File}]) && !isQuestionsOwn || nearness(from, to) > 0
	case isAsked(to) && !isAsked(from) && gives(from, key.Name) && nearness(from, to) == 0:
		// A command that is run for its answer acts for whoever asks, unlike a worker that is left to itself.
		return false
	case !isWaitedFor(to):
		return true
	}
	// A command that is run under a fixed name in one place is a helper in the others.
	signsAs := fate.State.Has(seen.Set) && hole.Known(fate.Value) && subcommand(to) != ""
	return !signsAs && !j.isEverydayCommand(to)
}

// isToldByOption reports whether one of the project's programs has an option that is named as a key is.
func isToldByOption(l *seen.Launch, key keys.Key) bool {
	return l.Pack == nil && slices.ContainsFunc(l.Args, func(arg string) bool { return lexicon.IsOptionFor(arg, key.Name) })
}

// mayHaveSiblings reports whether a launch starts a program of some consequence. Two shells have nothing in common.
func mayHaveSiblings(l *seen.Launch) bool {
	isProgram := slices.Contains([]seen.Kind{seen.Program, seen.Agent, seen.Worker, seen.Self}, l.Kind)
	// An unknown interpreter's program is the code that it is handed.
	isInterpreter := l.Kind == seen.Program && catalog.BaseName(l.Name) == "" && len(l.Args) > 0 && (l.Args[0] == "-" || l.Args[0] == "-c")
	return isProgram && !isMessage(l) && !isOtherShell(l) && !isInterpreter
}
