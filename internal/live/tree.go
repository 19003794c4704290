package live

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/live/tmux"
)

// node is a process in the tree, with the one of its programs that counts.
type node struct {
	Sighting
	program
	parent   *node
	children []*node
	// server is set for a tmux server that answered, and pane for the first process of one of its panes.
	server *tmux.Server
	pane   *tmux.Pane
	// names are those of all the programs that it was seen to run.
	names []string
	// reason says why it is a worker.
	reason reason
}

// buildTree returns the processes of a snapshot, the oldest first.
func buildTree(snapshot *Snapshot, policy judge.Policy) []*node {
	var nodes []*node
	byPID := map[int]*node{}
	for _, sighting := range snapshot.Sightings {
		next := &node{Sighting: sighting, program: identify(sighting, policy), parent: byPID[sighting.Parent]}
		if n := byPID[next.PID]; n == nil || n.Started != next.Started {
			nodes, byPID[next.PID] = append(nodes, next), next
		} else if n.givesWayTo(next) {
			n.Sighting, n.program = next.Sighting, next.program
		}
		byPID[next.PID].names = append(byPID[next.PID].names, next.name)
	}
	slices.SortStableFunc(nodes, byAge)
	for _, n := range nodes {
		// A parent may have been read after its child, if both were named.
		if parent := byPID[n.Parent]; n.parent == nil && parent != nil && parent.Started <= n.Started {
			n.parent = parent
		}
		if n.parent != nil {
			n.parent.children = append(n.parent.children, n)
		}
	}
	for _, server := range snapshot.Servers {
		if n := byPID[server.PID]; n != nil {
			n.server = &server
		}
		for _, pane := range server.Panes {
			if n := byPID[pane.PID]; n != nil {
				n.pane = &pane
			}
		}
	}
	return nodes
}

func byAge(a, b *node) int { return cmp.Or(cmp.Compare(a.Started, b.Started), a.PID-b.PID) }

// givesWayTo reports whether the program that a process went on to run says more than the one before.
// A version manager's shim, a new title and the plain tool at a script's end do not.
func (n *node) givesWayTo(next *node) bool {
	switch {
	case n.Forked || n.Unread != "" || n.kind == wrapper || next.kind == named:
		return true
	case n.kind == named || n.kind == tmuxItself || next.Unread != "":
		return false
	case n.kind == shellScript && next.kind == ordinary:
		return true
	}
	return next.name == n.name || next.OpensPane || !maps.Equal(n.Env, next.Env)
}

// ancestors yields the processes above n, the nearest first.
func (n *node) ancestors() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for above := n.parent; above != nil; above = above.parent {
			if !yield(above) {
				return
			}
		}
	}
}

func (n *node) isBelow(other *node) bool {
	return n.nearest(func(a *node) bool { return a == other }) != nil
}

// nearest returns the closest ancestor that passes a test, or nil.
func (n *node) nearest(test func(*node) bool) *node {
	for above := range n.ancestors() {
		if test(above) {
			return above
		}
	}
	return nil
}

// hasBelow reports whether some descendant passes a test.
func (n *node) hasBelow(test func(*node) bool) bool {
	return slices.ContainsFunc(n.children, func(child *node) bool { return test(child) || child.hasBelow(test) })
}

// isCopy reports whether the process is a fork of its parent that runs no program of its own, as a subshell is.
func (n *node) isCopy() bool { return n.Forked && n.parent != nil }

// isPane reports whether the process is the first of a pane, also where its server was not read.
func (n *node) isPane() bool {
	if n.parent != nil {
		return n.parent.kind == tmuxItself && n.kind != tmuxItself
	}
	_, server := serverOf(n.Env)
	return server == n.Parent
}

// paneProcess returns the first process of the pane that n runs in, or nil.
func (n *node) paneProcess() *node {
	if n.isPane() {
		return n
	}
	return n.nearest((*node).isPane)
}

// launch returns what processes have in common that were started together: their pane, or else their topmost ancestor.
func (n *node) launch() *node {
	if pane := n.paneProcess(); pane != nil {
		return pane
	}
	return cmp.Or(n.nearest(func(a *node) bool { return a.parent == nil }), n)
}
