package judge

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

// This file says what the launch of a script answers for, among the launches that the script makes.

// leftByParent reports whether a key is reported at the launch of the script that this launch stands in, or further out.
func (j *Judge) leftByParent(l *seen.Launch, key keys.Key) bool {
	for ; l.Parent != nil && l.Pane == nil; l = l.Parent {
		if slices.Contains(j.Duty(l.Parent).Keys, key.Name) && j.undecided(l.Parent, key, l.Parent.Env.Keys[key.Name].State) {
			return true
		}
	}
	return l.Pane == nil && j.leftByAllLaunches(keyFor{key.Name, l.Stack[0].At.File})
}

type keyFor struct{ key, file string }

// leftByAllLaunches is that for a script which is seen alone, as it is where it is passed an untouched environment.
func (j *Judge) leftByAllLaunches(at keyFor) bool {
	if _, asked := j.leftToScript[at]; !asked && len(j.launchesOf[at.file]) > 0 {
		// Scripts that launch each other find this answer.
		j.leftToScript[at] = false
		j.leftToScript[at] = !slices.ContainsFunc(j.launchesOf[at.file], func(l *seen.Launch) bool { return !j.leftByParent(l, j.Table.Lookup(at.key)) })
	}
	return j.leftToScript[at]
}

// isOnlyRunUnattended reports whether every launch of a shell script that is seen alone leaves its agent CLI without a
// person: it takes the script's output, or has it pass on a flag that says so. A constant argument may choose another of the script's jobs.
func (j *Judge) isOnlyRunUnattended(l *seen.Launch) bool {
	launches := j.launchesOf[l.Stack[0].At.File]
	if len(launches) == 0 || l.Pack == nil || l.Parent != nil || l.Stack[0].Language != ir.Shell || l.Boundary != nil || l.OwnTerminal {
		return false
	}
	return !slices.ContainsFunc(launches, func(outer *seen.Launch) bool {
		isCaptured := outer.Captured && !slices.ContainsFunc(outer.Args, hole.Known)
		return !isCaptured && (!slices.Contains(l.Args, hole.Words) || !l.Pack.IsHeadless(outer.Args))
	})
}

// forwardedByParent reports whether a script passes on a key that was forwarded to its pane wherever there was one.
func (j *Judge) forwardedByParent(l *seen.Launch, key keys.Key) bool {
	for ; l.Parent != nil && l.Pane == nil && !l.Env.Keys[key.Name].Chosen; l = l.Parent {
		if state := l.Parent.Env.Keys[key.Name].State; state.Has(seen.InheritedIfLacking) {
			return !j.undecided(l.Parent, key, state)
		}
	}
	return false
}
