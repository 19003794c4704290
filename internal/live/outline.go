package live

import "slices"

// branch is a process that the text shows: a worker, a tmux server, or an ancestor that a worker has a value from.
type branch struct {
	pid           int
	program, pane string
	// socket is set for a tmux server of the user's.
	socket             string
	isWorker, isServer bool
	values             map[string]Value
	children           []*branch
}

// outline returns the trees of the processes that are worth showing.
func (s *survey) outline() (roots []*branch) {
	branches := map[*node]*branch{}
	for _, n := range s.nodes {
		if b := s.branchFor(n); b != nil {
			branches[n] = b
		}
	}
	for _, n := range s.nodes {
		above := n.nearest(func(a *node) bool { return branches[a] != nil })
		switch b := branches[n]; {
		case b == nil:
		case above == nil:
			roots = append(roots, b)
		default:
			branches[above].children = append(branches[above].children, b)
		}
	}
	return roots
}

func (s *survey) branchFor(n *node) *branch {
	b := &branch{pid: n.PID, program: n.name, isWorker: n.isWorker()}
	handsDown := func(w Worker) bool {
		for _, value := range w.Keys {
			if value.Ancestor == n.PID {
				return true
			}
		}
		return false
	}
	switch {
	case n.isWorker():
		b.pane, b.values = n.paneTarget(), s.values(n)
	case n.kind == tmuxItself && (n.hasBelow((*node).isWorker) || n.server != nil && !s.Probed):
		b.program, b.isServer, b.values = "tmux server", true, map[string]Value{}
		if n.server == nil {
			break
		}
		for _, f := range s.serverFaults(n) {
			if mayPrint(f.key) {
				b.values[f.key.Name] = Value{Value: n.server.Global[f.key.Name]}
			}
		}
		if !s.Probed {
			b.socket = n.server.Socket
		}
	case !slices.ContainsFunc(s.result.Workers, handsDown):
		return nil
	}
	return b
}
