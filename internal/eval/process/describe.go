package process

import (
	"cmp"
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
)

// keyContext holds the conditions under which a launch happens, its environment has what was inherited, and it has
// unknown entries.
type keyContext struct {
	here, others, unknowns cond.Cond
	additions              []*value.Unknown
}

// describeEnv says what becomes of each tracked key on the current path.
func (m *Model) describeEnv(env *value.Record, l *Launching) seen.Env {
	d := seen.Env{Passed: l.passed, FirstWins: l.rules.FirstWins, CopiedAt: env.CopiedAt, ClearedAt: l.clearedAt}
	here, others, unknowns := m.Here(), cond.False, cond.False
	intact, abandoned := !env.Scrubbed, false
	var additions []*value.Unknown
	for _, e := range env.Entries {
		switch {
		case !m.Possible(here, e.When):
		case e.Key.String == m.OtherName.Hole:
			if others = e.When; e.Key.At.File != "" {
				d.CopiedAt = append(slices.Clip(d.CopiedAt), e.Key.At)
			}
		case e.Spread || !hole.Known(e.Key.String) && slices.ContainsFunc(m.Tracked(), func(key string) bool { return value.MayEqual(e.Key.String, key) }):
			unknowns, d.Extended = m.Or(unknowns, e.When), true
			additions = append(additions, m.SourceOf(e.Key, 2))
			abandoned = abandoned || m.TaintOf(e.Key, 2)&value.TaintAbandoned != 0
			if (m.TaintOf(e.Key, 2))&value.TaintParam != 0 {
				l.needs |= seen.InputKeys
			}
		case value.IsNull(e.Value) || value.Same(e.Value, &value.Text{}):
			intact = false
		case e.Key.String != "" && !e.Key.Listed && !e.Assigned && hole.Known(e.Key.String) && (m.Tracks(e.Key.String) || !isOnlySpared(e)):
			d.Added, d.AddedAt = append(d.Added, e.Key.String), append(d.AddedAt, e.Key.At)
			if l.Frame == nil {
				m.describeAdded(&d, e)
			}
		}
	}
	fates := make([]seen.Key, 0, usualKeys)
	for _, name := range m.Tracked() {
		key := m.describeKey(name, env.Find(name), l, keyContext{here, others, unknowns, additions})
		if abandoned && key.State.Has(seen.AnyInherited) && m.mayBeLost(name, l) {
			key.State = seen.Lost
		}
		if key.ProcessWide && key.State.Has(seen.Set) && !slices.Contains(d.Added, name) {
			d.Added, d.AddedAt = append(d.Added, name), append(d.AddedAt, key.At)
		}
		intact = intact && !key.State.Has(seen.Removed|seen.Emptied|seen.Unknown|seen.Lost)
		fates = append(fates, key)
	}
	for i, name := range d.Added {
		if isAmbient(name, d.AddedAt[i], l) {
			d.Ambient = append(d.Ambient, name)
		}
	}
	d.Keys = m.shared(fates)
	d.Whole = intact && len(d.CopiedAt) > 0 && m.Implies(here, others)
	return d
}

// isAmbient reports whether a variable that is set at some place was set for the launching process, and not for this launch.
func isAmbient(name string, at ir.Span, l *Launching) bool {
	isSetIn := func(env *value.Record) bool {
		return env != nil && env.Find(name) != nil && env.Find(name).Key.At == at
	}
	isOnTheWay := slices.ContainsFunc(l.Stack, func(f seen.Frame) bool { return f.Func.Contains(at) })
	return l.Frame != nil && (isSetIn(l.given) || l.Frame.Language != ir.Shell && !isOnTheWay && isSetIn(l.own))
}

// mayBeLost reports whether code that was too much work may have changed a key. An addition can do that only by its name.
func (m *Model) mayBeLost(name string, l *Launching) bool {
	return m.Identifies(name) && (l.abandoned || m.Ask.SpellsStartOf(name))
}

// isOnlySpared reports whether an entry is just the inherited one, as for a variable that is removed on other paths.
func isOnlySpared(e *value.Entry) bool {
	u, ok := e.Value.(*value.Unknown)
	return ok && u.Variable != nil && u.Variable.Name == e.Key.String && u.Read == nil
}

// usualKeys is room, on the stack, for the fates of most projects' keys.
const usualKeys = 128

// shared returns the fates of the tracked keys by name. One launch after another has the same, and gets the same map.
func (m *Model) shared(fates []seen.Key) map[string]seen.Key {
	if m.lastKeys == nil || !slices.Equal(fates, m.lastFates) {
		m.lastFates = append(m.lastFates[:0], fates...)
		if m.lastKeys = m.Untouched; slices.ContainsFunc(fates, func(key seen.Key) bool { return key != seen.Key{State: seen.Inherited} }) {
			m.lastKeys = make(map[string]seen.Key, len(fates))
			for i, name := range m.Tracked() {
				m.lastKeys[name] = fates[i]
			}
		}
	}
	return m.lastKeys
}

// describeAdded notes the value of an entry, whether its name is tracked or not.
func (m *Model) describeAdded(d *seen.Env, e *value.Entry) {
	if d.Values == nil {
		d.Values = map[string]seen.Value{}
	}
	v := m.Resolve(e.Value, value.Cached)
	d.Values[e.Key.String] = seen.Value{At: e.Key.At, Text: m.StringOf(v), Varies: m.variesByLaunch(v)}
}

func (m *Model) variesByLaunch(v value.Value) bool {
	return m.TaintOf(v, 3)&(value.TaintParam|value.TaintOuterParam|value.TaintKept|value.TaintFresh|value.TaintVaries) != 0
}

func (m *Model) describeKey(name string, e *value.Entry, l *Launching, c keyContext) (key seen.Key) {
	present := cond.False
	if e != nil {
		present = m.unlessOverridden(name, e.When, c.additions)
		if marks := m.Marks(present); marks&value.TaintListed != 0 && m.doubtful(present, c.here) {
			if marks&value.TaintParam != 0 {
				l.needs |= seen.InputKeys
			}
			return seen.Key{State: seen.Unknown}
		}
		m.describeValue(&key, name, e, l, m.And(c.here, present))
	}
	if missing := m.And(c.here, present.Not()); missing != cond.False {
		if m.lacksOnlyIfUnset(name, e, missing) {
			key.State |= seen.Absent
		} else {
			key.State |= m.missingState(name, missing, c)
		}
		if key.State.Has(seen.RemovedByPattern) {
			key.At = m.patternHit[name]
		} else if key.At.File == "" && key.State.Has(seen.Removed) {
			key.At = m.namedHit[name]
		}
	}
	mixed := key.State.Has(seen.Inherited) && key.State != seen.Inherited && !m.alwaysInherited(e)
	if mixed && m.Identifies(name) && (m.Marks(c.here)|m.Marks(present)|m.guardMarks(e.Value))&cond.Blurred != 0 {
		// Which of the fates belongs to this launch's paths can no longer be told.
		return seen.Key{State: seen.Lost}
	}
	if key.State.Has(seen.Inherited) {
		key.Futile = m.futileAttempt(name, l)
		if key.State.Has(seen.Removed|seen.Emptied|seen.Set) && e != nil && (m.Marks(present)|m.guardMarks(e.Value))&value.TaintParam != 0 {
			l.AsksCallers = true
			if key.State.Has(seen.Removed) {
				// The caller switches the scrub on or off.
				l.needs |= seen.InputKeys
			}
		}
	}
	key.Chosen = m.chosen(name, e, l, key.State)
	key.ProcessWide = key.Chosen && l.own != nil && l.Frame.Language != ir.Shell && isOwnChange(name, key, l)
	return key
}

// isOwnChange reports whether the launching process has made the same change to its own environment.
func isOwnChange(name string, key seen.Key, l *Launching) bool {
	own, given := l.own.Find(name), l.given.Find(name)
	if key.State.Has(seen.Set | seen.Emptied) {
		return own != nil && own.Key.At == key.At
	}
	return given != nil && (own == nil || own.When != given.When)
}

// lacksOnlyIfUnset reports whether a copy leaves out an inherited key only where that has no value.
func (m *Model) lacksOnlyIfUnset(name string, e *value.Entry, missing cond.Cond) bool {
	// What is put back by name after a pattern took it is such a copy too.
	if e == nil || !e.Key.Listed && m.patternHit[name].File == "" {
		return false
	}
	u, ok := m.Narrow(e.Value).(*value.Unknown)
	return ok && u.Variable != nil && u.Variable.Name == name && u.Facts != nil && m.Possible(m.Here(), e.When) && !m.Possible(missing, m.Filled(u))
}

// alwaysInherited reports whether an entry is the inherited one wherever there is one to inherit.
func (m *Model) alwaysInherited(e *value.Entry) bool {
	return !value.Holds[*value.Text](e.Value) && value.IsInherited(e.Value) && m.GivenMarked(e.When, value.TaintKey, true) == cond.True
}

// doubtful reports whether a condition hangs, on some paths, on a test of a key's name that could not be decided.
func (m *Model) doubtful(c, paths cond.Cond) bool {
	return slices.ContainsFunc([]bool{true, false}, func(verdict bool) bool {
		settled := m.GivenMarked(c, value.TaintListed, verdict)
		return settled != c && (m.Marks(paths)&(value.TaintListed|cond.Blurred) != 0 || m.Possible(paths, m.If(c, settled.Not(), settled)))
	})
}

func (m *Model) guardMarks(v value.Value) (marks value.Taint) {
	for _, o := range value.OptionsOf(v) {
		marks |= m.Marks(o.When)
	}
	return marks
}

func (m *Model) missingState(name string, missing cond.Cond, c keyContext) (state seen.State) {
	if m.Possible(missing, c.others) {
		state |= seen.Removed
		_, named := m.namedHit[name]
		if _, hit := m.patternHit[name]; hit && !named && !m.onlyAllowed(c) {
			state |= seen.RemovedByPattern
		}
	}
	fresh := m.And(missing, c.others.Not())
	unfiltered := m.Marks(c.others)&value.TaintOther == 0
	if unfiltered && m.Possible(fresh, c.unknowns) {
		state |= seen.Unknown
	} else if fresh != cond.False {
		state |= seen.Absent
	}
	return state
}

// onlyAllowed reports whether a variable gets through only by matching something, as under a list of allowed names.
func (m *Model) onlyAllowed(c keyContext) bool {
	return !m.Possible(c.here, m.GivenMarked(c.others, value.TaintOther, false)) && m.Possible(c.here, m.GivenMarked(c.others, value.TaintOther, true))
}

func (m *Model) describeValue(key *seen.Key, name string, e *value.Entry, l *Launching, when cond.Cond) {
	for _, o := range value.OptionsOf(m.Resolve(e.Value, value.Cached)) {
		path := m.And(when, o.When)
		if path == cond.False {
			continue
		}
		u, _ := o.Value.(*value.Unknown)
		own := m.copiedFrom(e, o.Value)
		switch {
		case u != nil && u.Variable != nil && u.Variable.Name == name:
			state := m.inheritedState(u, l, path)
			key.State |= state
			key.Copied = key.Copied || state == seen.Inherited && l.pane != nil && !u.Variable.Server
			continue
		case o.Value == value.Value(value.Null{}):
			key.State |= seen.Removed
		case value.Same(o.Value, &value.Text{}):
			key.State |= seen.Emptied
		case e.Assigned:
			key.State |= seen.Assigned
		case u != nil && own == nil && m.isRewritten(e, l):
			key.State |= seen.Unknown
		default:
			key.State |= seen.Set
			key.Value = m.StringOf(o.Value)
			// However the entry was spelled, the child takes this value for that key.
			m.NoteUse(name, name, e.Value, func() value.Value { return e.Value })
		}
		key.At = cmp.Or(own, e).Key.At
	}
}

// copiedFrom returns the entry that this process gave itself, if a loop over its environment has copied a value from that.
func (m *Model) copiedFrom(e *value.Entry, v value.Value) *value.Entry {
	own := m.Process.Env.Find(e.Key.String)
	isCopy := func(o value.Option) bool { return value.Same(o.Value, v) }
	if !e.Key.Listed || own == nil || own.Key.Listed || !slices.ContainsFunc(value.OptionsOf(m.Resolve(own.Value, value.Cached)), isCopy) {
		return nil
	}
	return own
}

// isRewritten reports whether an inherited entry got its value in a loop over all of them, from code that never names it.
func (m *Model) isRewritten(e *value.Entry, l *Launching) bool {
	_, isNamed := m.namedHit[e.Key.String]
	given := l.given.Find(e.Key.String)
	return e.Key.Listed && m.Process.Shell == nil && !isNamed && given != nil && value.IsInherited(given.Value)
}

func (m *Model) inheritedState(u *value.Unknown, l *Launching, path cond.Cond) seen.State {
	switch {
	case u.Facts != nil && !m.Possible(path, m.Filled(u)):
		return seen.Absent
	case u.Variable.Server:
		if l.pane != nil && !m.Possible(path, l.pane.launcherHas(u.Variable.Name)) {
			return seen.InheritedIfLacking
		}
	case u.Read != nil:
		return seen.Forwarded
	}
	return seen.Inherited
}

// chosen reports whether the launching process changed a key from what it was given itself.
func (m *Model) chosen(name string, e *value.Entry, l *Launching, state seen.State) bool {
	given := l.given.Find(name)
	switch {
	case given == nil:
		return state.Has(seen.Set | seen.Emptied)
	case e != nil && e.Value == given.Value && m.Relative(e.When) == m.Relative(given.When):
		return false
	case m.Relative(given.When) == cond.False:
		return state.Has(seen.Set | seen.Emptied)
	}
	return state.Has(seen.Set | seen.Emptied | seen.Removed | seen.Forwarded)
}
