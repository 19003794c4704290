package judge

import (
	"slices"

	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

// This file says what a tmux session, a pane's shell or a container may still have from an earlier launch.

func (j *Judge) notePane(l *seen.Launch) {
	if l.Pane.Command == "new-session" || l.Pane.Created != nil {
		for _, name := range l.Pane.Given {
			j.givenToSession[name] = true
		}
	}
	for _, name := range l.Pane.InShell {
		j.givenToShell[name] = j.givenToShell[name] || gives(l, name)
	}
}

// keptBySession reports whether a pane is started in a session that the project may have given the key before.
// A session keeps such a key for its later panes.
func (j *Judge) keptBySession(l *seen.Launch, key keys.Key) bool {
	isInferred := key.Origin == keys.Inferred
	switch {
	case l.Pane == nil || j.inLauncher(l):
		return false
	case isInferred && l.Pane.Command == "send-keys" && l.Pane.Created == nil:
		// A shell that is running has only what its session was made with, and what it has been told since.
		return j.givenToSession[key.Name] || j.givenToShell[key.Name]
	case !l.Pane.Restarts() && (!isInferred || !l.Pane.InOldSession):
		return false
	}
	// A session for all workers was made with the name of its first, which is not that of a new pane's.
	isOwnSession := l.Pane.Restarts() || !l.Pane.InSharedSession
	return j.givenToSession[key.Name] && isOwnSession || isInferred && slices.ContainsFunc(j.Settings, func(setting *seen.Write) bool {
		return setting.Key == key.Name && !setting.Removes && setting.Frame().At != l.Pane.Late[key.Name]
	})
}

// keptByContainer reports whether a launch enters a container, and the project makes one with the key.
func (j *Judge) keptByContainer(l *seen.Launch, key keys.Key) bool {
	return !l.Boundary.NewContainer && slices.ContainsFunc(j.givers[key.Name], func(d *decider) bool {
		return d.Boundary != nil && d.Boundary.NewContainer && d.Boundary.Launcher == l.Boundary.Launcher
	})
}
