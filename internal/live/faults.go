package live

import (
	"slices"

	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/rules"
)

// fault is one key that is wrong in one process.
type fault struct {
	key  keys.Key
	rule string
	judge.Grade
	// source completes "it has the key …".
	source string
}

// faultIn returns what is wrong with a key in a worker, if anything is.
func (s *survey) faultIn(w *node, key keys.Key) (fault, bool) {
	from, holder := s.origin(w, key.Name)
	worker := w.judged
	worker.FromServer = from == FromServer
	f := fault{key: key, rule: rules.EnvLeak, Grade: s.Grade(key, worker)}
	if s.isStranded(w, key) {
		return fault{key: key, rule: rules.TmuxForward, Grade: judge.Grade{Level: judge.Error}}, true
	}
	if w.Env[key.Name] == "" || f.Level == judge.Harmless {
		return f, false
	}
	_, isCanary := s.Canaries[w.Env[key.Name]]
	switch from {
	case FromServer:
		f.rule, f.source = rules.TmuxClear, "from the tmux server's environment"
	case FromCaller:
		f.source = "from the command's caller"
	case FromAncestor:
		f.source = "from " + holder.label()
	}
	if isCanary && (from == FromServer || from == FromCaller) {
		return f, true
	}
	earlier := s.earlierHolder(w, key)
	switch {
	case key.Role == keys.Own || key.Role == keys.Claim:
		if from == FromServer && !s.Probed {
			return f, earlier != nil || !holder.startedServer(key.Name)
		}
		// A key that is only inferred by use may be a role, which workers are given alike on purpose.
		if earlier == nil || from == FromLaunch && f.Level < judge.Error {
			return f, false
		}
		f.source = "with the value of " + earlier.label()
		return f, true
	case s.Probed || key.Role == keys.Lease:
		// Under probe, every value but a canary was given on purpose.
		return f, false
	case key.Role == keys.Parent:
		return f, earlier != nil || !s.isCoordinator(w)
	}
	return f, from != FromLaunch
}

// isStranded reports whether an own key that was given to a tmux client did not reach the worker in its pane.
func (s *survey) isStranded(w *node, key keys.Key) bool {
	wasGiven := key.Role == keys.Own && w.Client[key.Name] != ""
	isNested := w.nearest(func(a *node) bool { return a.isWorker() && a.Client != nil }) != nil
	if !wasGiven || isNested {
		return false
	}
	_, isCanary := s.Canaries[w.Env[key.Name]]
	return isCanary || w.Env[key.Name] == "" && !s.isCoordinator(w)
}

// isCoordinator reports whether a process was given a parent key on purpose, and nothing else makes it a worker.
func (s *survey) isCoordinator(n *node) bool {
	given := func(key string) bool {
		from, holder := s.origin(n, key)
		byOwnLauncher := from == FromAncestor && holder.kind == shellScript && holder.parent != nil && !holder.isWorker()
		return n.Env[key] != "" && (from == FromLaunch || byOwnLauncher)
	}
	if s.Probed {
		return slices.ContainsFunc(s.parents, given)
	}
	hasID := slices.ContainsFunc(s.own, func(key string) bool { return n.Env[key] != "" })
	isDeclaredWorker := n.kind == named && n.judged.Pack == nil
	return slices.ContainsFunc(s.parents, given) && !hasID && !isDeclaredWorker
}

// earlierHolder returns the worker that had a key's value before w did, or nil.
func (s *survey) earlierHolder(w *node, key keys.Key) *node {
	for _, other := range s.workers {
		if other == w || other.Env[key.Name] != w.Env[key.Name] {
			continue
		}
		// One command may well start a worker twice, one run after the other.
		if s.Probed && w.isBelow(other) && other.reason == byName {
			return other
		}
		if !s.Probed && (w.isBelow(other) || byAge(other, w) < 0 && !other.isBelow(w)) {
			return other
		}
	}
	return nil
}

// serverFaults returns the identity keys in a server's global environment, other than probe's own canaries.
func (s *survey) serverFaults(server *node) (faults []fault) {
	for _, key := range s.keys {
		value := server.server.Global[key.Name]
		if key.Role.Identifies() && value != "" && s.Canaries[value].From != FromServer {
			faults = append(faults, fault{key: key, rule: rules.TmuxServer, Grade: judge.Grade{Level: judge.Warning}})
		}
	}
	return faults
}

func (n *node) label() string { return label(n.name, n.PID) }
