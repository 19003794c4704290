package rules

import (
	"maps"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

// site is a call on which findings about launches stand, with every way in which it starts a process.
type site struct {
	seen.Frame
	launches []*seen.Launch
	// gaps are the keys left undecided, and doubts those whose fate cannot be told.
	gaps   []gap
	doubts []string
}

// gap is a key that a launch leaves undecided.
type gap struct {
	launch *seen.Launch
	key    keys.Key
}

func (g gap) fate() seen.Key { return g.launch.Env.Keys[g.key.Name] }

func (c *checker) sites() []*site {
	byPlace := map[ir.Span]*site{}
	for _, l := range c.Launches {
		frame := l.Frame()
		if byPlace[frame.At] == nil {
			byPlace[frame.At] = &site{Frame: frame}
		}
		byPlace[frame.At].launches = append(byPlace[frame.At].launches, l)
	}
	sites := slices.SortedFunc(maps.Values(byPlace), func(a, b *site) int { return compareSpans(a.At, b.At) })
	for _, s := range sites {
		for _, forms := range byStack(s.launches) {
			c.findGaps(s, forms)
		}
	}
	return sites
}

// byStack groups the launches that are forms of one command, reached by the same calls.
func byStack(launches []*seen.Launch) (groups [][]*seen.Launch) {
	type route struct {
		from  int
		frame ir.Span
	}
	routes, places := map[route]int{}, map[int]int{}
	for _, l := range launches {
		id := 0
		for _, frame := range l.Stack {
			step := route{id, frame.At}
			if routes[step] == 0 {
				routes[step] = len(routes) + 1
			}
			id = routes[step]
		}
		if _, known := places[id]; !known {
			places[id], groups = len(groups), append(groups, nil)
		}
		groups[places[id]] = append(groups[places[id]], l)
	}
	return groups
}

func (c *checker) findGaps(s *site, forms []*seen.Launch) {
	overall := map[string]seen.State{}
	extended := slices.ContainsFunc(forms, func(l *seen.Launch) bool { return l.Env.Extended })
	for _, l := range forms {
		for _, name := range c.duty(l).keys {
			if overall[name] |= l.Env.Keys[name].State; c.duty(l).unseen && l.Env.Keys[name].State.Has(seen.Inherited|seen.InheritedIfLacking) {
				overall[name] |= seen.Unknown
			}
		}
	}
	for _, l := range forms {
		for _, name := range c.duty(l).keys {
			key := c.table.Lookup(name)
			switch {
			case overall[name].Has(seen.Unknown) || l.Env.Keys[name].State == seen.Lost:
				s.doubts = union(s.doubts, []string{name})
			case extended && (key.Role == keys.Own || l.Pane != nil && l.Pane.Client.Keys[name].State.Has(seen.Set)):
				// An unknown addition may be what gives the key its value.
			case c.scrubsItself(l, name):
			case c.undecided(l, key, overall[name]) && !c.leftByParent(l, key):
				key.Lesser = key.Lesser || c.lacksEvidence(l, key) || refusesNesting(l, key)
				s.gaps = append(s.gaps, gap{l, key})
			}
		}
	}
}

// undecided reports whether a launch leaves a key to inheritance, given what all forms of the command do with it.
func (c *checker) undecided(l *seen.Launch, key keys.Key, overall seen.State) bool {
	state := l.Env.Keys[key.Name].State
	switch {
	case key.Role != keys.Own:
		return state.Has(seen.Inherited | seen.InheritedIfLacking)
	case l.Env.Extended:
		return false
	case l.Pane != nil && key.Origin == keys.Declared && !c.startsCoordinator(l) && !c.forOtherWorkers(l, key) && state != 0 && !overall.Has(seen.Set|seen.Forwarded|seen.Assigned):
		// A worker needs its own name. Only the coordinator can do with an empty one.
		return true
	case l.Pane != nil:
		return state.Has(seen.Inherited) || state.Has(seen.InheritedIfLacking) && !overall.Has(seen.Set|seen.Forwarded)
	}
	// A value that only stands in for a missing one lets the launcher's own through.
	return state.Has(seen.Inherited) || state.Has(seen.Forwarded) && state.Has(seen.Set)
}

// refusesNesting reports whether a launch is made only where its CLI's main key tested absent. The CLI sets its other
// keys along with that one.
func refusesNesting(l *seen.Launch, key keys.Key) bool {
	return key.Role == keys.Session && l.Pane == nil && !l.Env.Passed && l.Env.Keys[key.Pack.Session[0].Name].State == seen.Absent
}

// leftByParent reports whether a key is reported at the launch of the script that this launch stands in.
func (c *checker) leftByParent(l *seen.Launch, key keys.Key) bool {
	for ; l.Parent != nil && l.Pane == nil; l = l.Parent {
		if slices.Contains(c.duty(l.Parent).keys, key.Name) && c.undecided(l.Parent, key, l.Parent.Env.Keys[key.Name].State) {
			return true
		}
	}
	return false
}

// names returns the keys of some gaps: the project's first, and a pack's in its own order.
func names(gaps []gap) (found []string) {
	var packs []*catalog.Pack
	for _, g := range gaps {
		if g.key.Role != keys.Session {
			found = union(found, []string{g.key.Name})
		} else if !slices.Contains(packs, g.key.Pack) {
			packs = append(packs, g.key.Pack)
		}
	}
	for _, pack := range packs {
		for _, key := range slices.Concat(pack.Session, pack.Lesser) {
			if slices.ContainsFunc(gaps, func(g gap) bool { return g.key.Name == key.Name }) {
				found = union(found, []string{key.Name})
			}
		}
	}
	return found
}

// reportGaps reports the finding that describe makes of some gaps, at the level that their keys deserve.
func (c *checker) reportGaps(gaps []gap, describe func([]gap) finding.Finding) bool {
	if len(gaps) == 0 {
		return false
	}
	graded := func(gaps []gap) finding.Finding {
		f := describe(gaps)
		if !slices.ContainsFunc(gaps, func(g gap) bool { return g.key.Role != keys.Session || g.key.Name == g.key.Pack.Session[0].Name }) {
			f.Severity = finding.Warning
		}
		return f
	}
	fuller := graded(gaps)
	f := fuller
	switch weighty := only(gaps, func(g gap) bool { return !g.key.Lesser }); {
	case len(weighty) == 0:
		f.Pedantic = true
	case len(weighty) < len(gaps):
		f = graded(weighty)
		f.Fuller = &fuller
	}
	c.report(f)
	return true
}
