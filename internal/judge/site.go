package judge

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

// Site is a call on which findings about launches stand, with every way in which it starts a process.
type Site struct {
	seen.Frame
	Launches []*seen.Launch
	// Gaps are the keys left undecided, and Doubts those whose fate cannot be told.
	Gaps, Doubts []Gap
	// Deferred are the keys left undecided that are reported at the launch of the script that this one stands in.
	Deferred []Gap
}

// Gap is a key that a launch leaves undecided.
type Gap struct {
	Launch *seen.Launch
	Key    keys.Key
	Grade
	// Minor means that a finding lists the key only under --pedantic, whatever its other keys are.
	Minor bool
	// Twin is where the project sets the key in an environment that it writes out like this launch's, if it does.
	Twin ir.Span
}

// doubt notes that a key's fate cannot be told, unless the key is not shown to matter there.
func (s *Site) doubt(gap Gap) {
	if !gap.Minor {
		s.Doubts = append(s.Doubts, gap)
	}
}

// Fate returns what becomes of the key.
func (g Gap) Fate() seen.Key { return g.Launch.Env.Keys[g.Key.Name] }

func (j *Judge) sites() []*Site {
	byPlace := map[ir.Span]*Site{}
	for _, l := range j.Launches {
		if isMessage(l) && catalog.BaseName(l.Name) != "" {
			continue
		}
		frame := l.Frame()
		if byPlace[frame.At] == nil {
			byPlace[frame.At] = &Site{Frame: frame}
		}
		byPlace[frame.At].Launches = append(byPlace[frame.At].Launches, l)
	}
	sites := slices.SortedFunc(maps.Values(byPlace), func(a, b *Site) int { return CompareSpans(a.At, b.At) })
	for _, s := range sites {
		for _, forms := range byStack(s.Launches) {
			j.findGaps(s, forms)
		}
		s.Gaps = append(s.Gaps, j.strandedVariables(s)...)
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

// doubt is what is unknown of some form of a command: the fate of keys, or an addition to the environment.
type doubt struct {
	unknown  map[string]bool
	extended bool
	// states has all that the forms do with each key.
	states map[string]seen.State
}

// variantOf tells apart the forms of a command that cast no doubt on each other: those of other programs, or on other machines.
func variantOf(l *seen.Launch) string {
	if l.Boundary == nil {
		return programOf(l)
	}
	return programOf(l) + " " + l.Boundary.Launcher.Name
}

func (j *Judge) findGaps(s *Site, forms []*seen.Launch) {
	if !slices.ContainsFunc(forms, func(l *seen.Launch) bool { return len(j.Duty(l).Keys) > 0 }) {
		return
	}
	overall, doubts := map[string]seen.State{}, map[string]*doubt{}
	for _, l := range forms {
		if doubts[variantOf(l)] == nil {
			doubts[variantOf(l)] = &doubt{unknown: map[string]bool{}, states: map[string]seen.State{}}
		}
		d := doubts[variantOf(l)]
		d.extended = d.extended || l.Env.Extended
		for name, key := range l.Env.Keys {
			overall[name] |= key.State
			d.states[name] |= key.State
			if key.State.Has(seen.Unknown) || j.Duty(l).unseen && key.State.Has(seen.AnyInherited) {
				d.unknown[name] = true
			}
		}
	}
	for _, l := range forms {
		d := doubts[variantOf(l)]
		for _, name := range j.Duty(l).Keys {
			gap := j.gap(l, j.Table.Lookup(name), forms)
			// Agents share the code that prefixes their commands, though not every pairing is listed as a form.
			givenAlike := d.states[name].Has(seen.Set) || l.Kind == seen.Agent && overall[name].Has(seen.Set)
			switch {
			case d.unknown[name] || isLost(gap, d.states[name]) || isForwardedWithOthers(gap) || isOptionalOnBothSides(gap, overall[name]):
				s.doubt(gap)
			case j.scrubsItself(l, gap.Key), !j.undecided(l, gap.Key, overall[name]), j.forwardedByParent(l, gap.Key), j.decidesForItsWorkers(l, gap.Key):
			case d.extended && j.mayBeAdded(gap) && (!gap.Late() || gap.Key.Weak() && givenAlike), j.replacesSparedScript(gap, forms):
				s.doubt(gap)
			case j.leftByParent(l, gap.Key):
				s.Deferred = append(s.Deferred, gap)
			default:
				s.Gaps = append(s.Gaps, gap)
			}
		}
	}
}

// isLost reports whether the paths to a launch were too many to tell what becomes of a key. Once that has happened
// to one key or one form of the command, a weak one that is set on some of them is in doubt too.
func isLost(g Gap, overall seen.State) bool {
	state := g.Fate().State
	switch {
	case state == seen.Lost:
		return true
	case !g.Key.Weak() || state == seen.Set:
		return false
	case !g.Stranded() && overall.Has(seen.Set) && overall.Has(seen.Lost):
		return true
	}
	isOtherLost := func(other seen.Key) bool { return other.State == seen.Lost }
	return state.Has(seen.Set) && slices.ContainsFunc(slices.Collect(maps.Values(g.Launch.Env.Keys)), isOtherLost)
}

// isForwardedWithOthers reports whether the very entry that the tmux client has is passed to the pane, on paths that
// cannot be told from the others.
func isForwardedWithOthers(g Gap) bool {
	if g.Launch.Pane == nil || !g.Fate().State.Has(seen.Set) || !g.Fate().State.Has(seen.Inherited) {
		return false
	}
	client := g.Launch.Pane.Client.Keys[g.Key.Name]
	isSameEntry := client.At == g.Fate().At || client.Value == g.Fate().Value && client.Value != hole.Any
	return client.State == seen.Set && isSameEntry && g.Launch.Stack.Last().Language != ir.Shell
}

// isOptionalOnBothSides reports whether a weak key is given to the tmux client on some paths, and to the pane on some.
// They are likely the same paths.
func isOptionalOnBothSides(g Gap, overall seen.State) bool {
	return g.Key.Weak() && g.Stranded() && overall.Has(seen.Set) && g.Launch.Pane.Client.Keys[g.Key.Name].State != seen.Set
}

// mayBeAdded reports whether an unknown addition may be what gives a key its value.
func (j *Judge) mayBeAdded(g Gap) bool {
	return j.expectsValue(g) && !j.isSetOnlyElsewhere(g.Launch, g.Key) && !g.Stranded() && (g.Twin.File == "" || g.Level == Pedantic)
}

// expectsValue reports whether a worker is meant to be given a key, rather than be kept from it.
func (j *Judge) expectsValue(g Gap) bool {
	return g.Key.Role == keys.Own || g.Key.Weak() && g.Key.Role == keys.Claim && j.Duty(g.Launch).Worker && !j.deniedBySibling(g)
}

// deniedBySibling reports whether an inferred key is due only because a sibling removes or empties it.
func (j *Judge) deniedBySibling(g Gap) bool {
	sibling := j.Sibling(g.Launch, g.Key.Name)
	return g.Key.Origin == keys.Inferred && sibling != nil && !gives(sibling, g.Key.Name)
}

// undecided reports whether a launch leaves a key to inheritance, given what all forms of the command do with it.
func (j *Judge) undecided(l *seen.Launch, key keys.Key, overall seen.State) bool {
	state := l.Env.Keys[key.Name].State
	needsValue := l.Pane != nil && key.Origin == keys.Declared && !j.startsCoordinator(l)
	switch {
	case key.Role != keys.Own:
		return state.Has(seen.AnyInherited)
	case needsValue && state != 0 && !overall.Has(seen.Set|seen.Forwarded|seen.Assigned):
		// A worker needs its own name. Only the coordinator can do with an empty one.
		return true
	case overall == seen.Assigned && l.Boundary == nil && key.Origin == keys.Inferred:
		// Nothing is inherited, but the worker gets nothing either, unless someone else exported the key.
		sibling := j.Sibling(l, key.Name)
		return sibling != nil && gives(sibling, key.Name)
	case l.Pane != nil:
		return state.Has(seen.Inherited) || state.Has(seen.InheritedIfLacking) && !overall.Has(seen.Set|seen.Forwarded)
	}
	// A value that only stands in for a missing one lets the launcher's own through.
	return state.Has(seen.Inherited) || state.Has(seen.Forwarded) && state.Has(seen.Set)
}

// MeantForPane reports whether a pane should get a value for a key, rather than be kept from the server's.
func (j *Judge) MeantForPane(g Gap) bool {
	if g.Stranded() {
		return true
	}
	isOnlyDenied := isDeniedToClient(g.Launch, g.Key) && j.Sibling(g.Launch, g.Key.Name) == nil && !gives(g.Launch, g.Key.Name)
	return g.Key.Role == keys.Own && !j.startsCoordinator(g.Launch) && !j.deniedBySibling(g) && !isOnlyDenied
}

func (j *Judge) startsCoordinator(l *seen.Launch) bool {
	return slices.ContainsFunc(j.Keys, func(key keys.Key) bool {
		return key.Role == keys.Parent && l.Env.Keys[key.Name].State.Has(seen.Set|seen.Forwarded)
	})
}

// CompareSpans orders places by file and position.
func CompareSpans(a, b ir.Span) int {
	return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
}
