package judge

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/seen"
)

// Strand is a key that the launching code gave a value only on the near side of a boundary other than tmux.
type Strand struct {
	Gap
	Boundary *seen.Boundary
}

// Given returns what the launcher's own command has for the key.
func (s Strand) Given() seen.Key { return s.Boundary.Client.Keys[s.Key.Name] }

// Strands returns the keys that stop at such a boundary, though what runs behind it is meant to have them.
func (j *Judge) Strands(s *Site) (strands []Strand) {
	for _, l := range s.Launches {
		if l.Boundary == nil {
			continue
		}
		for _, key := range j.identities {
			boundary := stopsAt(l, key.Name)
			if boundary == nil || boundary.Launcher == launcher.TmuxBoundary || !isMeantForChild(boundary.Client.Keys[key.Name], key) {
				continue
			}
			strand := Strand{Gap{Launch: l, Key: key, Grade: Grade{Level: Error}}, boundary}
			if j.needs(l, key.Name) || slices.Contains(boundary.Expands, key.Name) || isForCall(strand) && !reachesAnother(s, strand) {
				strands = append(strands, strand)
			}
		}
	}
	return strands
}

// Forgotten returns the keys that a sibling gives its worker, and that nothing gives to one behind such a boundary.
func (j *Judge) Forgotten(s *Site) (gaps []Gap) {
	for _, l := range s.Launches {
		if l.Boundary == nil || l.Pane != nil || l.Boundary.UnknownOptions || l.Env.Extended {
			continue
		}
		for _, key := range j.identities {
			sibling := j.Sibling(l, key.Name)
			isGiven := func(form *seen.Launch) bool {
				return form.Boundary != nil && form.Env.Keys[key.Name].State != seen.Absent
			}
			isOwed := sibling != nil && alwaysGives([]*seen.Launch{sibling}, key) && hasSameJob(l, sibling)
			if isOwed && !j.keptByContainer(l, key) && !slices.ContainsFunc(s.Launches, isGiven) {
				gaps = append(gaps, Gap{Launch: l, Key: key, Grade: Grade{Level: Warning}})
			}
		}
	}
	return gaps
}

// hasSameJob reports whether a launch starts a worker as another does. A project's command is run remotely for many errands.
func hasSameJob(l, other *seen.Launch) bool {
	if l.Kind.IsKnownWorker() {
		return true
	}
	return !slices.Contains(l.Args, hole.Words) && slices.Equal(subcommands(l), subcommands(other)) && (subcommand(l) != "" || len(l.Args) == len(other.Args))
}

// stopsAt returns the boundary past which a key no longer has the value that the launching code gave it, or nil.
func stopsAt(l *seen.Launch, key string) *seen.Boundary {
	const chosenBehind = seen.Set | seen.Forwarded | seen.Emptied | seen.Removed
	behind := l.Env.Keys[key].State
	for b := l.Boundary; b != nil && !b.UnknownOptions && !behind.Has(chosenBehind|seen.Lost); b = b.Outer {
		if behind = b.Client.Keys[key].State; behind.Has(seen.Set) {
			return b
		}
	}
	return nil
}

// needs reports whether a launch is a worker whatever its environment is, or reads a key.
func (j *Judge) needs(l *seen.Launch, key string) bool {
	switch {
	case l.Kind.IsKnownWorker():
		return true
	case l.Kind == seen.Tool:
		return false
	case l.Script == nil && j.inLauncher(l), j.Sibling(l, key) != nil:
		return true
	}
	return j.isReadBy(l, key) || l.Script != nil && slices.ContainsFunc(l.Script.Launches, func(inner *seen.Launch) bool {
		return !inner.Env.Keys[key].State.Has(seen.Set) && j.needs(inner, key)
	})
}

// isForCall reports whether a key was given its value for this call alone.
func isForCall(s Strand) bool {
	return slices.ContainsFunc(s.Launch.Stack[s.Launch.Place:], func(f seen.Frame) bool {
		// A function often uses one environment for its worker and for the tools around it.
		inOwnEnv := s.Boundary.Client.Passed && s.Launch.Kind != seen.Tool && f.Language != ir.Shell && f.Func.Contains(s.Given().At)
		return inOwnEnv || f.At.Contains(s.Given().At)
	})
}

// reachesAnother reports whether another command behind the same boundary gets the key.
func reachesAnother(site *Site, s Strand) bool {
	return slices.ContainsFunc(site.Launches, func(l *seen.Launch) bool {
		return l.Boundary == s.Boundary && l.Env.Keys[s.Key.Name].State.Has(seen.Set|seen.Forwarded)
	})
}
