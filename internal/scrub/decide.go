package scrub

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/lists"
)

// set notes that an entry of a container gets a value.
func (w *walker) set(container, key, value ir.Node, site ir.Span) {
	switch {
	case marksMember(value):
	case !isEmpty(value):
		for _, name := range w.spell(key).names {
			w.add(Decision{Mention: name.Mention, Gives: true, Site: site, Doubtful: !w.isEnvironment(container)})
		}
	case w.isEnvironment(container):
		w.remove(w.selected(key), site, isProcessEnvironment(container))
	}
}

// selected returns the names that a key stands for. If it runs over a whole environment, the guards pick them.
func (w *walker) selected(key ir.Node) *spelling {
	if names := w.spell(key); len(names.names) > 0 || names.fromCaller {
		return names
	}
	chosen := w.selects(w.guards)
	w.admit(&chosen.spared, &chosen.taken)
	return &chosen.taken
}

// admit notes the names that a filter keeps, if it names none to take out.
func (w *walker) admit(kept, removed *spelling) {
	if len(removed.names) == 0 {
		for _, name := range kept.names {
			w.Admits = lists.Union(w.Admits, name.Name)
		}
	}
}

func (w *walker) give(names *spelling, site ir.Span) {
	for _, name := range names.names {
		w.add(Decision{Mention: name.Mention, Gives: true, Site: site})
	}
}

// remove notes a removal.
func (w *walker) remove(names *spelling, site ir.Span, lasting bool) {
	if w.shell() && len(names.names) == 0 && !names.fromCaller {
		names = &w.selects(w.guards).taken
	}
	w.removesArguments = w.removesArguments || names.fromCaller
	for _, name := range names.names {
		if !lasting || !w.cleansUp(name.Name, site) {
			w.add(Decision{Mention: name.Mention, Site: site, Lasting: lasting})
		}
	}
}

// cleansUp reports whether a removal only takes back a value that the code has given itself.
func (w *walker) cleansUp(name Name, site ir.Span) bool {
	if w.shell() && (name[0] == '_' || 'a' <= name[0] && !isProxy(name)) {
		return true
	}
	return w.shell() && slices.ContainsFunc(w.bindings[string(name)], func(b binding) bool { return b.at.Start < site.Start && !w.opposes(b.guards) }) ||
		!w.shell() && slices.ContainsFunc(w.Decisions, func(d Decision) bool { return d.Name == name && d.Gives && d.Depth == 0 })
}

// isProxy reports whether a name is one of the few in lower case that programs read.
func isProxy(name Name) bool {
	return slices.Contains([]Name{"http_proxy", "https_proxy", "all_proxy", "no_proxy"}, name)
}

// opposes reports whether some guards lead into the other arm of a branch that the current node is in.
func (w *walker) opposes(guards []guard) bool {
	return slices.ContainsFunc(guards, func(g guard) bool {
		return g.cond != nil && slices.Contains(w.guards, guard{cond: g.cond, holds: !g.holds})
	})
}

func (w *walker) add(d Decision) {
	if !d.Gives {
		w.Removed = lists.Union(w.Removed, d.Name)
	}
	if i := slices.IndexFunc(w.Decisions, func(other Decision) bool { return other.Mention == d.Mention && other.Gives == d.Gives }); i < 0 {
		w.Decisions = append(w.Decisions, d)
	} else if known := &w.Decisions[i]; known.Site != d.Site {
		known.Again = lists.Union(known.Again, d.Site)
	}
}

// follow takes over the decisions of a helper, and reports whether the helper is known to remove what it is told to.
func (w *walker) follow(fn *ir.Func, site ir.Span, args []ir.Node) bool {
	helper := w.scopeOf(fn)
	if helper == w.scope || w.depth == maxDepth {
		return false
	}
	inner := w.summary(visit{helper.fn, w.depth + 1})
	for _, d := range inner.Decisions {
		if !inner.Starts || d.Lasting {
			d.Site, d.Again, d.Depth = site, nil, d.Depth+1
			w.add(d)
		}
	}
	w.Starts, w.Removed = w.Starts || inner.Starts, lists.Union(w.Removed, inner.Removed...)
	if !inner.Starts {
		w.Copies, w.Admits = w.Copies || inner.Copies, lists.Union(w.Admits, inner.Admits...)
	}
	if inner.removesArguments {
		for _, arg := range args {
			w.remove(w.spell(arg), site, false)
		}
	}
	return inner.removesArguments
}

// list notes the names that a constant spells.
func (w *walker) list(constant ir.Node) {
	for _, name := range w.spell(constant).names {
		w.Listed = append(w.Listed, name.Mention)
	}
}
