package engine

import (
	"slices"

	"github.com/envlint/envlint/internal/seen"
)

// applyOwnPanes doubts a key of a command that is typed into a pane which was not seen to be made, if each pane that its
// file opens with a shell decides that key. The pane is likely one of those.
func applyOwnPanes(log *seen.Log) {
	shells := map[string][]*seen.Launch{}
	for _, l := range log.Launches {
		if l.Kind == seen.Shell {
			shells[l.Frame().At.File] = append(shells[l.Frame().At.File], l)
		}
	}
	for _, l := range log.Launches {
		made := shells[l.Frame().At.File]
		if l.Pane == nil || l.Pane.Typed == nil || l.Pane.Created != nil || len(made) == 0 {
			continue
		}
		for name, key := range l.Env.Keys {
			leavesOpen := func(shell *seen.Launch) bool {
				return shell.Env.Keys[name].State.Has(seen.AnyInherited)
			}
			if key.State == seen.Inherited && !slices.ContainsFunc(made, leavesOpen) {
				l.Env.Doubt(name, seen.Stop{At: made[0].Frame().At, Why: "is that of a pane which may have been made elsewhere"})
			}
		}
	}
}
