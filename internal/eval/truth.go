package eval

import (
	"slices"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// facts are the conditions on one unknown, kept so that the same test has the same outcome each time.
type facts struct {
	exists, filled cond.Cond
	// equals has the constants that it was compared with. It can equal only one of them.
	equals []option
}

// relation is a test of two partly known strings.
type relation struct{ test, a, b string }

func (m *machine) factsOf(u *unknown) *facts {
	if u.facts == nil {
		u.facts = &facts{exists: m.atom(u.taint), filled: m.atom(u.taint)}
	}
	return u.facts
}

// atom returns a new condition on values with these taints.
func (m *machine) atom(t taint) cond.Cond {
	if t&taintKept != 0 && t&taintPoolEnv != 0 {
		t |= markPoolMatch
	}
	if t&taintOther != 0 {
		t &^= taintListed
	}
	return m.marked(t)
}

// marked returns a new condition with exactly these marks.
func (m *machine) marked(t taint) cond.Cond {
	if m.frame == nil {
		return m.Atom(m.clock, t)
	}
	return m.Atom(m.frame.clock, t)
}

func (m *machine) maybe() cond.Cond { return m.marked(0) }

func (m *machine) relate(test string, a, b value) cond.Cond {
	key := relation{test, m.stringOf(a), m.stringOf(b)}
	c, ok := m.relations[key]
	if !ok {
		c = m.atom(m.taintOf(a, 2) | m.taintOf(b, 2))
		m.relations[key] = c
		m.noteMembership(c, a, b)
	}
	return c
}

// filled returns the condition that an unknown is there and not empty, without noting a test of it.
func (m *machine) filled(u *unknown) cond.Cond {
	f := m.factsOf(u)
	return m.And(f.exists, f.filled)
}

// tested works out a value for a test of it. An environment gets the effort that a launch will spend on it later, or
// the launch would be seen on a path where the test failed though it cannot.
func (m *machine) tested(v value) value {
	if slices.ContainsFunc(optionsOf(v), func(o option) bool {
		u, ok := o.v.(*unknown)
		return ok && u.compute != nil && lexicon.Last(u.name(), "env", "envs", "environ", "environment", "vars")
	}) {
		return m.resolve(v, follow)
	}
	return m.resolve(v, glance)
}

// truth returns the condition that v counts as true.
func (m *machine) truth(v value) cond.Cond {
	return m.where(m.tested(v), func(option value) cond.Cond {
		switch option.(type) {
		case *list, *record:
			if m.language() == ir.JavaScript {
				return cond.True
			}
		}
		return m.nonEmpty(option)
	})
}

// nonEmpty returns the condition that v is not a zero value and has some content.
func (m *machine) nonEmpty(v value) cond.Cond {
	return m.where(m.tested(v), func(option value) cond.Cond {
		switch v := option.(type) {
		case cond.Cond:
			return v
		case null, nil:
			return cond.False
		case number:
			return cond.Of(v.n != 0)
		case *text:
			return m.textNonEmpty(v)
		case *list:
			return m.atLeast(v, 1)
		case *record:
			return m.hasEntries(v)
		case *unknown:
			if v.lengthOf != nil {
				return m.nonEmpty(v.lengthOf)
			}
			m.noteTest(v, seen.Filled)
			return m.filled(v)
		case lib:
			return m.relate("true", m.newText(string(v)), nil)
		}
		return cond.True
	})
}

func (m *machine) textNonEmpty(t *text) cond.Cond {
	if hole.Fill(t.s, func(rune) string { return "" }) != "" || t.listed {
		return cond.True
	}
	result := cond.False
	m.eachHole(t.s, func(inner value) {
		m.step(1)
		result = m.Or(result, m.nonEmpty(inner))
	})
	return result
}

// exists returns the condition that v is not null.
func (m *machine) exists(v value) cond.Cond {
	return m.where(m.tested(v), func(option value) cond.Cond {
		switch v := option.(type) {
		case null, nil:
			return cond.False
		case *unknown:
			m.noteTest(v, seen.Exists)
			return m.factsOf(v).exists
		}
		return cond.True
	})
}

// withDefault returns v, or fallback where there is none. An empty fallback does not tell empty from absent.
func (m *machine) withDefault(v, fallback value) value {
	if t, ok := fallback.(*text); fallback == nil || isNull(fallback) || ok && t.s == "" {
		return m.each(v, func(option value) value {
			if isNull(option) {
				return orNull(fallback)
			}
			return option
		})
	}
	return m.choose(m.exists(v), v, fallback)
}

// both returns the condition under which f holds of a and b, each worked out as far as the other deserves.
func (m *machine) both(a, b value, f func(a, b value) cond.Cond) cond.Cond {
	e := glance
	if (m.taintOf(a, 1)|m.taintOf(b, 1))&taintListed != 0 {
		e = search
	} else if t, ok := b.(*text); ok && !m.frugal() && m.notableText(t.s) {
		e = follow
	}
	b = m.expand(b, e)
	return m.where(m.expand(a, e), func(x value) cond.Cond {
		return m.where(b, func(y value) cond.Cond {
			m.step(1)
			return f(x, y)
		})
	})
}

func (m *machine) equal(a, b value) cond.Cond {
	return m.both(a, b, func(x, y value) cond.Cond {
		if rank(x) < rank(y) {
			x, y = y, x
		}
		return m.equalOptions(x, y)
	})
}

// rank orders values so that the less known of a pair comes first.
func rank(v value) int {
	switch v := v.(type) {
	case *unknown:
		if v.read != nil {
			return 6
		}
		return 5
	case *text:
		if v.listed || !hole.Known(v.s) {
			return 4
		}
		return 3
	case null, nil:
		return 0
	case cond.Cond:
		return 1
	}
	return 2
}

func (m *machine) equalOptions(x, y value) cond.Cond {
	switch y := y.(type) {
	case null, nil:
		if _, isUnknown := x.(*unknown); m.language() == ir.Go && !isUnknown && !isContainer(x) {
			return m.nonEmpty(x).Not()
		}
		return m.exists(x).Not()
	case cond.Cond:
		return m.If(m.truth(x), y, y.Not())
	case *text:
		if y.s == "" {
			return m.nonEmpty(x).Not()
		}
	}
	switch x := x.(type) {
	case *unknown:
		return m.equalUnknown(x, y)
	case *text:
		if other, ok := y.(*text); ok {
			return m.equalTexts(x, other)
		}
		return m.relate("==", x, y)
	case number:
		if other, ok := y.(number); ok {
			return cond.Of(x.n == other.n)
		}
	}
	if x == y {
		return cond.True
	}
	return m.atom(m.taintOf(x, 2) | m.taintOf(y, 2))
}

func isContainer(v value) bool {
	switch v.(type) {
	case *list, *record:
		return true
	}
	return false
}

func (m *machine) equalUnknown(u *unknown, other value) cond.Cond {
	n, isNumber := other.(number)
	t, isText := other.(*text)
	switch {
	case value(u) == other:
		return cond.True
	case isNumber && u.lengthOf != nil:
		return m.And(m.longerThan(u, n.n-1), m.longerThan(u, n.n).Not())
	case isNumber:
		return m.equalConstant(u, &text{s: strconv.Itoa(n.n)})
	case isText && hole.Known(t.s) && !t.listed:
		return m.equalConstant(u, t)
	}
	return m.compare(u, other)
}

func (m *machine) equalConstant(u *unknown, constant *text) cond.Cond {
	if u.variable != nil && u.variable.name == platform && slices.Contains([]string{"win32", "windows", "nt", "Windows"}, constant.s) {
		return cond.False
	}
	f := m.factsOf(u)
	taken := cond.False
	for _, o := range f.equals {
		if same(o.v, constant) {
			return o.when
		}
		taken = m.Or(taken, o.when)
	}
	c := m.And(m.atom(u.taint), taken.Not())
	// An inherited key that equals a constant is not thereby tested for presence.
	if u.variable == nil {
		c = m.And(c, m.filled(u))
	} else {
		m.noteValueTest(u)
	}
	f.equals = append(f.equals, option{c, constant})
	return c
}

func (m *machine) equalTexts(a, b *text) cond.Cond {
	switch {
	case a.s == b.s:
		if a.listed {
			m.namedHit[a.s] = b.at
		}
		return cond.True
	case a.listed && hole.Head(a.s) == b.s+"=" && m.tracks(b.s):
		m.noteAttempt(b.s, "the filter compares the whole NAME=value entry with the bare name")
		return cond.False
	case hole.Known(a.s) && hole.Known(b.s), !mayEqual(a.s, b.s), a.s == m.otherName.hole && m.tracks(b.s):
		return cond.False
	}
	return m.relate("==", a, b)
}

// mayEqual reports whether the known starts and ends of two strings agree.
func mayEqual(a, b string) bool {
	agree := func(has func(string, string) bool, part func(string) string) bool {
		return !hole.Known(b) && has(part(a), part(b)) || !hole.Known(a) && has(part(b), part(a))
	}
	return a == b || agree(strings.HasPrefix, hole.Head) && agree(strings.HasSuffix, hole.Tail)
}

func (m *machine) less(a, b value) cond.Cond {
	return m.both(a, b, func(x, y value) cond.Cond {
		low, lowKnown := x.(number)
		high, highKnown := y.(number)
		if u, ok := y.(*unknown); ok && lowKnown && u.lengthOf != nil {
			return m.longerThan(u, low.n)
		}
		if u, ok := x.(*unknown); ok && highKnown && u.lengthOf != nil {
			return m.longerThan(u, high.n-1).Not()
		}
		if lowKnown && highKnown {
			return cond.Of(low.n < high.n)
		}
		// An order proves nothing, even of a process id.
		return m.atom((m.taintOf(x, 1) | m.taintOf(y, 1)) &^ taintEvidence)
	})
}

// longerThan returns the condition that an unknown length exceeds n.
func (m *machine) longerThan(length *unknown, n int) cond.Cond {
	if n < 0 {
		return cond.True
	}
	if l, ok := length.lengthOf.(*list); ok {
		return m.atLeast(l, n+1)
	}
	if n == 0 {
		return m.nonEmpty(length.lengthOf)
	}
	return m.And(m.nonEmpty(length.lengthOf), m.atom(length.taint&^taintEvidence))
}

func (m *machine) length(v value) value {
	return m.each(m.tested(v), func(option value) value {
		switch v := option.(type) {
		case null:
			return number{}
		case *text:
			if hole.Known(v.s) || v.listed {
				return number{n: len(v.s)}
			}
		case *list:
			if items := m.items(v, follow); certain(items) {
				return number{n: len(items)}
			}
		}
		u := m.derive(option)
		u.lengthOf = option
		return u
	})
}

// contains returns the condition that a collection has a key or item, or a string a substring.
func (m *machine) contains(collection, wanted value) cond.Cond {
	e := glance
	if m.taintOf(wanted, 1)&(taintListed|taintOther) != 0 {
		e = search
	}
	return m.where(m.resolve(collection, e), func(option value) cond.Cond {
		switch c := option.(type) {
		case null:
			return cond.False
		case *record:
			return m.has(c, wanted)
		case *text:
			return m.matchText(substring, c, wanted)
		case *list:
			result := cond.False
			for _, it := range m.items(c, e) {
				if it.spread {
					result = m.Or(result, m.And(it.when, m.relate("in", it.v, wanted)))
				} else {
					result = m.Or(result, m.And(it.when, m.equal(wanted, it.v)))
				}
			}
			return result
		}
		return m.relate("in", option, wanted)
	})
}
