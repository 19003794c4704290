package judge

import (
	"slices"

	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

// Code that tries to give a launch a key, and fails, has shown that the launch needs it.

// isUndone reports whether the launching function tries to decide a key, to no effect.
func isUndone(l *seen.Launch, key keys.Key) bool {
	return l.Frame().Func.Contains(l.Env.Keys[key.Name].Futile.At)
}

// isDeniedToClient reports whether an inferred key is taken out of the tmux client's environment, which keeps it from no pane.
func isDeniedToClient(l *seen.Launch, key keys.Key) bool {
	if l.Pane == nil || key.Origin != keys.Inferred {
		return false
	}
	fate := l.Pane.Client.Keys[key.Name]
	return fate.Chosen && fate.State.Has(seen.Removed|seen.Emptied) && !fate.State.Has(seen.Set)
}

// isNamedInVain reports whether a program that is left running is passed an environment in which its own key was undone,
// as by a later copy of the launcher's.
func (j *Judge) isNamedInVain(l *seen.Launch) bool {
	return l.Kind != seen.Open && l.Env.Passed && l.Boundary == nil && !isWaitedFor(l) && !isHook(l) &&
		slices.ContainsFunc(j.identities, func(key keys.Key) bool { return key.Role == keys.Own && isUndone(l, key) })
}

// lacksForgottenKey reports whether a program reads a key that was forgotten on the way to it.
func (j *Judge) lacksForgottenKey(l *seen.Launch) bool {
	return len(l.Unused) > 0 && slices.ContainsFunc(j.identities, func(key keys.Key) bool {
		return j.isForgotten(l, key.Name) && j.leadsToRead(l, key.Name, true, map[*seen.Script]bool{})
	})
}

// isForgotten reports whether the launching function puts a key in an environment which no launch gets.
func (j *Judge) isForgotten(l *seen.Launch, key string) bool {
	return slices.ContainsFunc(l.Unused, func(unused seen.Unused) bool {
		fate := unused.Env.Keys[key]
		gets := func(other *seen.Launch) bool {
			return slices.ContainsFunc(other.Envs(), func(env seen.Env) bool { return env.Keys[key].At == fate.At })
		}
		return unused.Depth >= l.Place && fate.Chosen && fate.State.Has(seen.Set) && !slices.ContainsFunc(j.Launches, gets)
	})
}
