package live

// Origin says where a process got a value.
type Origin string

// The origins, as JSON has them.
const (
	// FromLaunch is a value that was set for this process.
	FromLaunch   Origin = "set"
	FromAncestor Origin = "inherited"
	FromServer   Origin = "tmux-server"
	// FromCaller is the canary that probe gave to its command.
	FromCaller Origin = "caller"
	// FromUnknown is for a process whose parent was not read.
	FromUnknown Origin = "unknown"
)

// origin follows a value up the tree. holder is the topmost process that is seen to have it.
func (s *survey) origin(n *node, key string) (from Origin, holder *node) {
	value := n.Env[key]
	holder = n
	for above := range n.ancestors() {
		if had, ok := above.Env[key]; holder.isPane() || !ok || had != value {
			break
		}
		holder = above
	}
	if canary, ok := s.Canaries[value]; ok && (canary.Key == key || s.isOwn(key)) {
		return canary.From, holder
	}
	// A wrapper that was given a value for the command that it runs is no ancestor worth naming.
	onlyWrapped := true
	for above := n; above != holder; above = above.parent {
		onlyWrapped = onlyWrapped && (above.parent.kind == wrapper || above.parent.isCopy())
	}
	parentIsKnown := s.Probed || holder.parent != nil && holder.parent.Unread == ""
	switch {
	case holder.isPane() && holder.hasFromServer(key):
		return FromServer, holder
	case !onlyWrapped:
		return FromAncestor, holder
	case parentIsKnown || holder.pane != nil:
		return FromLaunch, holder
	case holder != n:
		return FromAncestor, holder
	}
	return FromUnknown, holder
}

// hasFromServer reports whether a pane's value is that of its server's global environment, now or when the server started.
func (n *node) hasFromServer(key string) bool {
	value, server := n.Env[key], n.parent
	switch {
	case server == nil || value == "":
		return false
	case n.pane != nil && n.pane.Session[key] == value:
		return false
	}
	return server.Env[key] == value || server.server != nil && server.server.Global[key] == value
}

// startedServer reports whether a pane's value came with the client that started the server for this very pane.
func (n *node) startedServer(key string) bool {
	if n.parent == nil || n.parent.Env[key] != n.Env[key] {
		return false
	}
	return n.pane != nil && n.pane.First
}
