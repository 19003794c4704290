package live

import (
	"maps"
	"slices"
)

// reason is why a process is a worker. A later one is the stronger.
type reason int

const (
	noWorker reason = iota
	// byValue is for a process that gets a new value for an own key.
	byValue
	// byPane is for a pane's command that is not a plain tool.
	byPane
	byName
)

// findWorkers gives each worker its reason, and returns the workers, the oldest first.
// Of the processes that make up one worker, such as a shell, its script and their helpers, only one counts.
func (s *survey) findWorkers() []*node {
	var candidates []*node
	for _, n := range s.nodes {
		if n.reason = s.reasonFor(n); n.reason != noWorker {
			candidates = append(candidates, n)
		}
	}
	for _, stepsBack := range []func(*node) bool{(*node).isPassingTool, s.isLauncher, s.isHelper} {
		var dropped []*node
		for _, n := range candidates {
			if n.reason != byName && stepsBack(n) {
				dropped = append(dropped, n)
			}
		}
		for _, n := range dropped {
			n.reason = noWorker
		}
		candidates = slices.DeleteFunc(candidates, func(n *node) bool { return !n.isWorker() })
	}
	return candidates
}

func (n *node) isWorker() bool { return n.reason != noWorker }

func (s *survey) reasonFor(n *node) reason {
	switch {
	case n.Unread != "" || n.isCopy() || n.kind == tmuxItself || n.continuesParent():
		return noWorker
	case n.kind == named:
		return byName
	case (n.kind == ordinary || n.kind == shellScript) && n.isPaneCommand():
		return byPane
	case s.getsNewValue(n):
		return byValue
	}
	return noWorker
}

// continuesParent reports whether a program has started itself again as it was, as one does that is packaged for npm.
func (n *node) continuesParent() bool {
	above := n.nearest(func(a *node) bool { return !a.isCopy() })
	if above == nil || above.name != n.name || n.kind != named || n.Stub {
		return false
	}
	return slices.Equal(above.judged.Args, n.judged.Args) && maps.Equal(above.Env, n.Env)
}

// isPaneCommand reports whether only wrappers stand between a process and its pane, or scripts that change its keys for it.
func (n *node) isPaneCommand() bool {
	if n.isPane() {
		return true
	}
	for above := range n.ancestors() {
		switch {
		case above.kind == shellScript && !above.isCopy():
			return !maps.Equal(above.Env, n.Env) && above.isPaneCommand()
		case above.kind != wrapper && !above.isCopy():
			return false
		case above.isPane():
			return true
		}
	}
	return false
}

// getsNewValue reports whether a process is the first to have its value of some own key, wrappers aside.
func (s *survey) getsNewValue(n *node) bool {
	return slices.ContainsFunc(s.own, func(key string) bool {
		from, holder := s.origin(n, key)
		if n.Env[key] == "" || from == FromServer || from == FromCaller {
			return false
		}
		above := n.nearest(func(a *node) bool { return a.kind != wrapper && !a.isCopy() })
		onlyWrapped := above == nil || holder.isBelow(above)
		return holder == n || onlyWrapped && !n.isTool()
	})
}

// isPassingTool reports whether probe has caught, by chance, one of the tools that a launcher runs after it exports an id.
func (n *node) isPassingTool() bool {
	return n.Brief && n.isTool()
}

func (n *node) isTool() bool { return n.kind == plainTool || n.kind == wrapper }

// isLauncher reports whether a process is only there to start another one that is the worker.
func (s *survey) isLauncher(n *node) bool {
	switch {
	case n.kind == wrapper:
		return n.hasBelow((*node).isWorker)
	case s.Probed && n.reason == byValue, s.Probed && n.kind == shellScript && !s.getsNewValue(n):
		return n.OpensPane || n.hasBelow(func(below *node) bool { return below.isWorker() || below.OpensPane })
	case n.kind == shellScript:
		// A script with an id of its own stays a worker if those below it have other ids.
		return n.hasBelow(func(below *node) bool {
			hasOtherID := s.getsNewValue(n) && s.getsNewValue(below) && !s.shareID(n.Env, below.Env)
			return below.isWorker() && !hasOtherID
		})
	}
	return false
}

// isHelper reports whether a process was started beside a likelier worker with the same id, as a logger in its pipeline is.
func (s *survey) isHelper(n *node) bool {
	// What probe runs is a launch as a whole, whichever pane its worker ends up in.
	wholeLaunch := s.Probed && n.reason == byValue
	return slices.ContainsFunc(s.nodes, func(other *node) bool {
		if wholeLaunch && n.paneProcess() == nil && s.shareID(n.Env, other.Client) {
			return true
		}
		if !other.isWorker() || !s.shareID(n.Env, other.Env) {
			return false
		}
		isBeside := !other.isBelow(n) && (wholeLaunch || other.launch() == n.launch())
		return isBeside && other.name != n.name && other.outranks(n)
	})
}

func (n *node) outranks(other *node) bool {
	switch {
	case n.reason != other.reason:
		return n.reason > other.reason
	case n.isTool() != other.isTool():
		return other.isTool()
	}
	return byAge(n, other) < 0
}

// shareID reports whether two environments have the same value, and no canary, for some own key.
func (s *survey) shareID(a, b map[string]string) bool {
	return slices.ContainsFunc(s.own, func(key string) bool {
		_, isCanary := s.Canaries[a[key]]
		return a[key] != "" && a[key] == b[key] && !isCanary
	})
}
