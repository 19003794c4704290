package live

import (
	"slices"

	"github.com/envlint/envlint/internal/filter/ignore"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/keys"
)

// Options are the project's keys and settings.
type Options struct {
	judge.Policy
	Levels   ignore.Levels
	Pedantic bool
}

// survey is the judging of one snapshot.
type survey struct {
	*Snapshot
	Options
	// keys are the identity keys and marks, and own and parents the names of those with one role.
	keys           []keys.Key
	own, parents   []string
	nodes, workers []*node
	result         *Report
}

// Watched returns the names of the identity keys and the marks.
func Watched(table *keys.Table) (names []string) {
	for _, key := range table.All() {
		if key.Role != keys.Keep {
			names = append(names, key.Name)
		}
	}
	return names
}

// Antidotes returns the names of the variables that make a mark harmless. Judge needs them too, and never shows them.
func Antidotes(table *keys.Table) (names []string) {
	for _, pack := range table.Catalog.Packs {
		for _, mark := range pack.Session {
			if mark.Today.ExceptWith != "" {
				names = append(names, mark.Today.ExceptWith)
			}
		}
	}
	return names
}

// Judge finds the workers of a snapshot, and what is wrong with their keys.
func Judge(snapshot *Snapshot, options Options) *Report {
	s := &survey{Snapshot: snapshot, Options: options, nodes: buildTree(snapshot, options.Policy)}
	s.result = &Report{Version: 1, Workers: []Worker{}, Findings: []Finding{}, Skipped: []Skip{}, probed: s.Probed}
	for _, name := range Watched(s.Table) {
		key := s.Table.Lookup(name)
		s.keys = append(s.keys, key)
		switch key.Role {
		case keys.Own:
			s.own = append(s.own, name)
		case keys.Parent:
			s.parents = append(s.parents, name)
		}
	}
	s.workers = s.findWorkers()
	for _, n := range s.nodes {
		s.result.programs = append(s.result.programs, n.names...)
		switch {
		case n.server != nil:
			s.report(n, s.serverFaults(n))
		case n.isWorker():
			s.judgeWorker(n)
		}
		if reason := s.whySkipped(n); reason != "" {
			s.result.Skipped = append(s.result.Skipped, Skip{PID: n.PID, Program: n.name, Reason: reason})
			s.result.Failed = s.result.Failed || slices.Contains(s.Named, n.PID)
		}
	}
	s.result.Skipped = append(s.result.Skipped, s.Skipped...)
	s.result.processes, s.result.outline = len(s.nodes), s.outline()
	return s.result
}

func (s *survey) isOwn(key string) bool { return slices.Contains(s.own, key) }

func (s *survey) judgeWorker(w *node) {
	worker := Worker{PID: w.PID, Program: w.name, Pane: w.paneTarget(), Keys: s.values(w)}
	if above := w.nearest((*node).isWorker); above != nil {
		worker.Parent = above.PID
	}
	if s.Probed && w.judged.Pack != nil && !w.Stub {
		s.result.Notices = append(s.result.Notices, w.label()+" was not started by the PATH, so the real program ran")
	}
	var faults []fault
	for _, key := range s.keys {
		if f, ok := s.faultIn(w, key); ok {
			faults = append(faults, f)
		}
	}
	before := len(s.result.Findings)
	s.report(w, faults)
	worker.Restart = !s.Probed && len(s.result.Findings) > before
	s.result.Workers = append(s.result.Workers, worker)
}

func (n *node) paneTarget() string {
	if first := n.paneProcess(); first != nil && first.pane != nil {
		return first.pane.Target
	}
	return ""
}

// mayPrint reports whether a key's value may be shown. A lease or a lesser mark can be a credential.
func mayPrint(key keys.Key) bool { return key.Role != keys.Lease && !key.Lesser }

// values returns the keys of a process that are worth showing, and may be shown.
func (s *survey) values(n *node) map[string]Value {
	values := map[string]Value{}
	for _, key := range s.keys {
		text, has := n.Env[key.Name]
		_, isCanary := s.Canaries[text]
		otherCLIsCanary := isCanary && key.Role == keys.Session && key.Pack != n.judged.Pack
		if !has || !mayPrint(key) || otherCLIsCanary {
			continue
		}
		from, holder := s.origin(n, key.Name)
		value := Value{Value: text, From: from}
		if from == FromAncestor {
			value.Ancestor, value.ancestor = holder.PID, holder.label()
		}
		values[key.Name] = value
	}
	return values
}

// whySkipped says why a process may hide a worker, or returns "".
func (s *survey) whySkipped(n *node) string {
	runsNothingSeen := n.kind == wrapper && !n.prompts && !n.hasBelow(func(below *node) bool { return !below.isCopy() })
	stillStarting := func(n *node) bool {
		return n.Outlived && (n.kind == wrapper || n.kind == shellScript) && !n.isWorker() && !n.hasBelow((*node).isWorker)
	}
	switch {
	case n.name == loginRecorder:
		return ""
	case n.Unread != "" || !s.Probed:
		return n.Unread
	case n.isPane() && !n.Outlived && runsNothingSeen:
		return "its pane ended before any program in it was seen; name a worker that ends at once with --stub"
	case stillStarting(n) && n.nearest((*node).isWorker) == nil && slices.ContainsFunc(n.children, isSleeping):
		return "it was still waiting when the probe ended; if it starts a worker later, raise --settle"
	}
	return ""
}

func isSleeping(n *node) bool { return n.Outlived && n.name == "sleep" }
