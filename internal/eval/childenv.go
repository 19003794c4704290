package eval

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// envRules says how a launch API treats the environment that it is given.
type envRules struct {
	// nilIsEmpty means that no environment gives the child none, rather than this process's.
	nilIsEmpty bool
	// firstWins means that duplicates are passed on, and the child reads the first.
	firstWins bool
	// merges is the condition under which the environment is laid over this process's.
	merges cond.Cond
	// undefinedIsText means that an undefined value arrives as a string, not as no entry.
	undefinedIsText bool
}

func cutAssignment(s string) (name, rest string, found bool) { return strings.Cut(s, "=") }

// implicitEnv returns what a child gets when it is passed no environment.
func (m *machine) implicitEnv() *record {
	if m.process.shell != nil {
		return m.exportedEnv()
	}
	env := m.clone(m.process.env)
	env.copiedAt = nil
	for _, change := range m.process.unmirrored {
		change(env)
	}
	return env
}

// childEnv returns the environment that a child gets from the value given for it, and whether any was given.
func (m *machine) childEnv(given value, rules envRules) (env *record, passed bool) {
	env = m.newRecord()
	m.under(rules.merges, func() { m.spread(env, m.implicitEnv()) })
	outer := m.Marks(m.path)
	m.forEach(m.resolve(orNull(given), search), func(option value) {
		if m.here() == cond.False {
			return
		}
		passed = passed || !isNull(option)
		switch source := option.(type) {
		case null:
			// A filter that keeps nothing leaves a nil slice, but some variable that is not tracked will pass.
			if !rules.nilIsEmpty && m.Marks(m.path)&^outer&taintOther == 0 {
				m.spread(env, m.implicitEnv())
			}
		case *list:
			m.storeAssignments(env, source, rules.firstWins)
		case *record:
			m.storeRecord(env, source, rules)
		default:
			m.spread(env, m.someElement(source))
		}
	})
	return env, passed
}

func (m *machine) storeAssignments(env *record, assignments *list, keepFirst bool) {
	for _, it := range m.items(assignments, search) {
		m.under(it.when, func() {
			if it.spread {
				m.spread(env, it.v)
			} else {
				m.storeAssignment(env, it.v, keepFirst)
			}
		})
	}
}

func (m *machine) storeRecord(env, source *record, rules envRules) {
	m.spread(env, source)
	for _, name := range m.tracked {
		e := source.find(name)
		switch {
		case m.Possible(m.path, rules.merges) && m.inherits(source) && (e == nil || m.Possible(m.path, e.when.Not())):
			m.noteAttempt(name, "this library lays the environment over the process's own, so a key that is left out comes back")
		case e != nil && rules.undefinedIsText && isNull(e.v):
			m.noteAttempt(name, `this library passes undefined on as the string "undefined"`)
			m.put(env, e.key, m.since(env.made), m.inherited(name, false))
		}
	}
}

// describeEnv says what becomes of each tracked key on the current path.
func (m *machine) describeEnv(env *record, l *launching) seen.Env {
	d := seen.Env{Keys: make(map[string]seen.Key, len(m.tracked)), Passed: l.passed, FirstWins: l.rules.firstWins, CopiedAt: env.copiedAt}
	here, others, unknowns := m.here(), cond.False, cond.False
	intact, abandoned := !env.scrubbed, false
	var additions []*unknown
	for _, e := range env.entries {
		switch {
		case !m.Possible(here, e.when):
		case e.key.s == m.otherName.hole:
			if others = e.when; e.key.at.File != "" {
				d.CopiedAt = append(slices.Clip(d.CopiedAt), e.key.at)
			}
		case e.spread || !hole.Known(e.key.s) && m.mayBeTracked(e.key.s):
			unknowns, d.Extended = m.Or(unknowns, e.when), true
			additions = append(additions, m.sourceOf(e.key, 2))
			abandoned = abandoned || m.taintOf(e.key, 2)&taintAbandoned != 0
			if (m.taintOf(e.key, 2))&taintParam != 0 {
				l.needs |= seen.InputKeys
			}
		case isNull(e.v) || same(e.v, &text{}):
			intact = false
		case !e.key.listed && !e.assigned && hole.Known(e.key.s):
			d.Added = append(d.Added, e.key.s)
		}
	}
	for _, name := range m.tracked {
		key := m.describeKey(name, env.find(name), l, keyContext{here, others, unknowns, additions})
		if abandoned && key.State.Has(seen.Inherited|seen.InheritedIfLacking) {
			key.State = seen.Lost
		}
		intact = intact && !key.State.Has(seen.Removed|seen.Emptied|seen.Unknown|seen.Lost)
		d.Keys[name] = key
	}
	d.Whole = intact && len(d.CopiedAt) > 0 && m.Implies(here, others)
	return d
}

func (m *machine) mayBeTracked(name string) bool {
	return slices.ContainsFunc(m.tracked, func(key string) bool { return mayEqual(name, key) })
}

// keyContext holds the conditions under which a launch happens, its environment has what was inherited, and it has
// unknown entries.
type keyContext struct {
	here, others, unknowns cond.Cond
	additions              []*unknown
}

func (m *machine) describeKey(name string, e *entry, l *launching, c keyContext) (key seen.Key) {
	present := cond.False
	if e != nil {
		present = m.unlessOverridden(name, e.when, c.additions)
		if marks := m.Marks(present); marks&taintListed != 0 && m.doubtful(present) {
			if marks&taintParam != 0 {
				l.needs |= seen.InputKeys
			}
			return seen.Key{State: seen.Unknown}
		}
		m.describeValue(&key, name, e, l, m.And(c.here, present))
	}
	if missing := m.And(c.here, present.Not()); missing != cond.False {
		key.State |= m.missingState(name, missing, c)
		if key.State.Has(seen.RemovedByPattern) {
			key.At = m.patternHit[name]
		} else if key.At.File == "" && key.State.Has(seen.Removed) {
			key.At = m.namedHit[name]
		}
	}
	if key.State.Has(seen.Inherited) && key.State != seen.Inherited && !m.alwaysInherited(e) && (m.Marks(c.here)|m.Marks(present)|m.guardMarks(e.v))&cond.Blurred != 0 {
		// Which of the fates belongs to this launch's paths can no longer be told.
		return seen.Key{State: seen.Lost}
	}
	if key.State.Has(seen.Inherited) {
		key.Futile = m.attempts[name]
		if mixed := key.State.Has(seen.Removed | seen.Emptied | seen.Set); mixed && e != nil {
			l.asksCallers = l.asksCallers || (m.Marks(present)|m.guardMarks(e.v))&taintParam != 0
		}
	}
	key.Chosen = m.chosen(name, e, l, key.State)
	return key
}

// alwaysInherited reports whether an entry is the inherited one wherever there is one to inherit.
func (m *machine) alwaysInherited(e *entry) bool {
	return !holds[*text](e.v) && isInherited(e.v) && m.GivenMarked(e.when, taintKey, true) == cond.True
}

// doubtful reports whether a condition hangs on a test of a key's name that could not be decided.
func (m *machine) doubtful(c cond.Cond) bool {
	return m.GivenMarked(c, taintListed, true) != m.GivenMarked(c, taintListed, false) || m.GivenMarked(c, taintListed, true) != c
}

func (m *machine) guardMarks(v value) (marks taint) {
	for _, o := range optionsOf(v) {
		marks |= m.Marks(o.when)
	}
	return marks
}

func (m *machine) missingState(name string, missing cond.Cond, c keyContext) (state seen.State) {
	if m.Possible(missing, c.others) {
		state |= seen.Removed
		_, named := m.namedHit[name]
		if _, hit := m.patternHit[name]; hit && !named && !m.onlyAllowed(c) {
			state |= seen.RemovedByPattern
		}
	}
	if fresh := m.And(missing, c.others.Not()); m.Possible(fresh, c.unknowns) && c.others == cond.False || m.Marks(c.others)&taintOther == 0 && m.Possible(fresh, c.unknowns) {
		state |= seen.Unknown
	} else if fresh != cond.False {
		state |= seen.Absent
	}
	return state
}

// onlyAllowed reports whether a variable gets through only by matching something, as under a list of allowed names.
func (m *machine) onlyAllowed(c keyContext) bool {
	return !m.Possible(c.here, m.GivenMarked(c.others, taintOther, false)) && m.Possible(c.here, m.GivenMarked(c.others, taintOther, true))
}

func (m *machine) describeValue(key *seen.Key, name string, e *entry, l *launching, when cond.Cond) {
	for _, o := range optionsOf(m.resolve(e.v, 0)) {
		path := m.And(when, o.when)
		if path == cond.False {
			continue
		}
		u, _ := o.v.(*unknown)
		switch {
		case u != nil && u.variable != nil && u.variable.name == name:
			key.State |= m.inheritedState(u, l, path)
			continue
		case o.v == value(null{}):
			key.State |= seen.Removed
		case same(o.v, &text{}):
			key.State |= seen.Emptied
		case e.assigned:
			key.State |= seen.Assigned
		default:
			key.State |= seen.Set
			key.Value = m.stringOf(o.v)
		}
		key.At = e.key.at
	}
}

func (m *machine) inheritedState(u *unknown, l *launching, path cond.Cond) seen.State {
	switch {
	case u.facts != nil && !m.Possible(path, m.filled(u)):
		return seen.Absent
	case u.variable.server:
		if l.pane != nil && !m.Possible(path, l.pane.launcherHas(u.variable.name)) {
			return seen.InheritedIfLacking
		}
	case u.read != nil:
		return seen.Forwarded
	}
	return seen.Inherited
}

// chosen reports whether the launching process changed a key from what it was given itself.
func (m *machine) chosen(name string, e *entry, l *launching, state seen.State) bool {
	given := l.given.find(name)
	switch {
	case given == nil:
		return state.Has(seen.Set | seen.Emptied)
	case e != nil && e.v == given.v && m.relative(e.when) == m.relative(given.when):
		return false
	case m.relative(given.when) == cond.False:
		return state.Has(seen.Set | seen.Emptied)
	}
	return state.Has(seen.Set | seen.Emptied | seen.Removed | seen.Forwarded)
}

// unusedEnvs returns the environments that the running functions hold in variables.
func (m *machine) unusedEnvs(l *launching) (unused []seen.Unused) {
	depth := len(l.stack)
	for f := l.frame; f != nil && f.language != ir.Shell; f = f.caller {
		depth--
		for _, name := range f.scope.order {
			c := f.scope.cells[name]
			if name[0] == '#' || c.v == nil || !m.Possible(c.made, m.here()) || !m.holdsEnv(name, c.v) {
				continue
			}
			if env, passed := m.childEnv(c.v, envRules{nilIsEmpty: true}); passed {
				unused = append(unused, seen.Unused{Variable: plainName(name), Depth: depth, At: c.at, Env: m.describeEnv(env, &launching{given: l.given})})
			}
		}
	}
	return unused
}

func (m *machine) holdsEnv(name string, v value) bool {
	if lexicon.Any(name, "env", "environ", "environment") && !m.frugal() {
		v = m.resolve(v, follow)
	}
	return slices.ContainsFunc(m.options(m.resolve(v, 0)), func(o option) bool {
		switch v := o.v.(type) {
		case *record:
			return v != m.process.env && (m.inherits(v) || namesEnvironment(name) && slices.ContainsFunc(v.entries, func(e *entry) bool { return m.tracks(e.key.s) }))
		case *list:
			return len(v.items) > 0 && !slices.ContainsFunc(v.items, func(it item) bool {
				t, ok := it.v.(*text)
				return ok && (!strings.Contains(t.s, "=") || strings.Contains(hole.Head(t.s), " "))
			})
		}
		return false
	})
}
