package eval

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
)

// taint says what an unknown was made from. The atoms of its tests carry the same bits as marks.
type taint = cond.Mark

const (
	taintEvidence = seen.Evidence
	// taintParam is a parameter of the root, and taintOuterParam one of a function that is surveyed for its stores.
	taintParam taint = 1 << iota
	taintOuterParam
	// taintListed is the name of a tracked key in a loop over an environment. A test of it that cannot be decided
	// leaves the key's fate in doubt.
	taintListed
	// taintOther is the name that stands for all the keys that are not tracked.
	taintOther
	// taintKey is the value of a key that was read by name.
	taintKey
	// taintKept is taken from an object or a global that was there before the call.
	taintKept
	// taintPoolEnv is the environment that a pool was asked for. markPoolMatch is its comparison with something kept.
	taintPoolEnv
	markPoolMatch
	// taintSelf is the path of the running program.
	taintSelf
	// taintAbandoned is what the project's code works out, and was too much work to follow. It may be any scrub.
	taintAbandoned
	// taintComputed is the result of a call.
	taintComputed

	// contagious are the taints that pass from the arguments of a call to its result.
	contagious = taintEvidence | taintParam | taintOuterParam | taintListed | taintOther | taintPoolEnv | taintAbandoned
)

// effort is how much work a value is worth.
type effort uint8

const (
	// glance runs small functions, to decide a test.
	glance effort = iota + 1
	// follow runs any function.
	follow
	// search also looks through the project for what is stored in a field.
	search
)

// unknown is a value that is not known, or not yet.
type unknown struct {
	// names are the variables and fields that have held it, the latest last.
	names []string
	typ   ir.Type
	taint taint
	// compute works the value out, or returns nil if it cannot with this effort.
	compute func(effort) value
	tried   effort
	value   value

	// variable is set for the inherited value of an environment variable, and read where it was asked for by name.
	variable *variable
	read     *seen.Read
	// source is the unknown that this one is a part of, or was made from.
	source *unknown
	// lengthOf is set for the length of something.
	lengthOf value
	// launches are those of a process handle.
	launches []*seen.Launch

	members map[string]value
	facts   *facts
	hole    string
	// searched is the last search that came by.
	searched int
}

func (u *unknown) name() string {
	if len(u.names) == 0 {
		return ""
	}
	return u.names[len(u.names)-1]
}

// label notes that a variable or field of this name holds v.
func label(v value, name string) {
	const maxNames = 6
	for _, o := range optionsOf(v) {
		if u, ok := o.v.(*unknown); ok && name != "" && name[0] != '#' && len(u.names) < maxNames && !slices.Contains(u.names, name) {
			u.names = append(u.names, name)
		}
	}
}

// derive returns an unknown made from the given values.
func (m *machine) derive(parts ...value) *unknown {
	u := &unknown{}
	for _, part := range parts {
		if u.taint |= m.taintOf(part, 2) & contagious; u.source == nil {
			u.source = m.sourceOf(part, 1)
		}
	}
	return u
}

func (m *machine) taintOf(v value, depth int) (t taint) {
	if depth < 0 {
		return 0
	}
	const sample = 32
	switch v := v.(type) {
	case *unknown:
		if v.value != nil {
			return m.taintOf(v.value, depth-1)
		}
		return v.taint
	case cond.Cond:
		return m.Marks(v) & (taintPoolEnv | markPoolMatch)
	case *text:
		if v.listed && hole.Index(v.s) != 0 {
			t = taintListed
		}
		m.eachHole(v.s, func(inner value) { t |= m.taintOf(inner, depth-1) })
	case *choice:
		for _, o := range v.options {
			t |= m.taintOf(o.v, depth-1)
		}
	case *list:
		for _, it := range v.items[:min(len(v.items), sample)] {
			t |= m.taintOf(it.v, depth-1) &^ taintListed
		}
	case *record:
		for _, e := range v.entries[max(0, len(v.entries)-sample):] {
			t |= m.taintOf(e.v, depth-1)
		}
	}
	return t
}

// resolve works out as much of v as the effort allows.
func (m *machine) resolve(v value, e effort) value {
	switch v := v.(type) {
	case *unknown:
		if v.value == nil && v.compute != nil && v.tried < e && (e > glance || !m.frugal()) {
			// Setting tried first also ends a cycle.
			v.tried = e
			m.settle(v, v.compute(e))
		}
		if v.value != nil {
			return m.resolve(v.value, e)
		}
	case *choice:
		if slices.ContainsFunc(v.options, func(o option) bool { return resolvable(o.v, e) }) {
			m.step(len(v.options))
			return m.each(v, func(option value) value { return m.resolve(option, e) })
		}
		return m.narrow(v)
	}
	return v
}

func resolvable(v value, e effort) bool {
	u, ok := v.(*unknown)
	return ok && (u.value != nil || u.compute != nil && u.tried < e)
}

func (m *machine) settle(u *unknown, v value) {
	if v == nil || leadsTo(v, u, 16) {
		return
	}
	for _, name := range u.names {
		label(v, name)
	}
	u.value, u.compute = m.reconcile(u, v), nil
}

func leadsTo(v value, target *unknown, depth int) bool {
	return slices.ContainsFunc(optionsOf(v), func(o option) bool {
		u, ok := o.v.(*unknown)
		return ok && (u == target || u.value != nil && (depth == 0 || leadsTo(u.value, target, depth-1)))
	})
}

// reconcile makes a value that was worked out late agree with an earlier test of whether it is there.
func (m *machine) reconcile(u *unknown, v value) value {
	c, ok := v.(*choice)
	if !ok || u.facts == nil {
		return v
	}
	var missing, present value
	for _, o := range c.options {
		if t, isText := o.v.(*text); isNull(o.v) || isText && t.s == "" {
			missing = o.v
		} else {
			present = m.choose(o.when, o.v, present)
		}
	}
	if missing == nil {
		return v
	}
	return m.choose(u.facts.exists, present, missing)
}

// later returns an unknown that compute works out when it is needed, in the state of now.
func (m *machine) later(u *unknown, compute func(effort) value) *unknown {
	then, at, epoch := m.control, m.frame.at, m.process.epoch
	u.compute = func(e effort) (result value) {
		if m.depth >= maxCallDepth || m.overdue() {
			u.taint |= taintAbandoned
			return nil
		}
		env, now, asker := then.process.env, then.frame.at, m.control
		defer func() { then.process.env, then.frame.at = env, now }()
		m.aside(func() {
			m.control = then
			m.depth, m.limit, m.deadline = asker.depth+1, asker.limit, asker.deadline
			m.muted, m.importing, m.catching, m.survey = true, false, false, nil
			// The result does not depend on how the call was reached, and conditions stay small without that.
			m.frame.at, m.path, m.alive = at, cond.True, cond.True
			if epoch.env != nil {
				then.process.env = epoch.env
			}
			if m.deadline != 0 {
				result = compute(e)
			} else {
				result = m.rationed(u, e, 2*valueShares[max(e, glance)], func() value { return compute(e) })
			}
		})
		return result
	}
	return u
}

// lift applies f to each option of v. For an unknown it does so once that is worked out, if ever.
func (m *machine) lift(v value, f func(value) value) value {
	return m.each(m.resolve(v, 0), func(option value) value {
		u, ok := option.(*unknown)
		if !ok {
			return f(option)
		}
		result := &unknown{names: slices.Clone(u.names), taint: u.taint &^ taintKey, source: m.sourceOf(u, 0)}
		if u.compute == nil {
			return result
		}
		return m.later(result, func(e effort) value {
			if resolved := m.resolve(u, e); resolved != value(u) {
				return m.lift(resolved, f)
			}
			result.taint |= u.taint & taintAbandoned
			return nil
		})
	})
}
