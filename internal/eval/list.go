package eval

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
)

// list is a list, tuple, slice, array or set. An item may be there on some paths only.
type list struct {
	items []item
	// made is the path on which the list was made.
	made cond.Cond
	set  bool
}

type item struct {
	when cond.Cond
	v    value
	// spread means that v is an unknown that stands for any number of items.
	spread bool
	// loose marks an unquoted unknown in shell, which is usually one word but may be any number.
	loose bool
}

const (
	maxItems = 8192
	// longList is the length past which a list's conditions are passed on as they are.
	longList      = 256
	copiesPerStep = 64
)

func (m *machine) newList(values ...value) *list {
	l := &list{made: m.path, items: make([]item, 0, len(values))}
	for _, v := range values {
		l.add(cond.True, v)
	}
	return l
}

func (m *machine) listOf(items []item) *list {
	m.step(len(items) / copiesPerStep)
	if len(items) > maxItems {
		items = append(items[:maxItems:maxItems], item{when: cond.True, v: &unknown{}, spread: true})
	}
	return &list{made: m.path, items: items}
}

func (l *list) add(when cond.Cond, v value) {
	l.items = append(l.items, item{when: when, v: orNull(v)})
}

// extend adds items to a list, on the current path.
func (m *machine) extend(l *list, items []item) {
	when := m.since(l.made)
	for _, it := range items {
		if it.when = m.And(when, it.when); len(l.items) < maxItems {
			l.items = append(l.items, it)
		}
	}
}

// items returns what going through v gives on the current path: of a record, its keys.
func (m *machine) items(v value, e effort) []item { return m.appendItems(nil, cond.True, v, e) }

func (m *machine) appendItems(items []item, when cond.Cond, v value, e effort, within ...*list) []item {
	const maxDepth = 24
	m.step(1)
	options := m.options(m.resolve(v, e))
	for _, o := range options {
		outer := m.And(when, o.when)
		switch v := o.v.(type) {
		case null, nil:
		case *list:
			if len(items) > maxItems {
				return append(items, item{when: outer, v: &unknown{}, spread: true})
			}
			if len(v.items) > longList && outer == cond.True && !hasSpread(v.items) {
				m.step(len(v.items) / copiesPerStep)
				items = append(items, v.items...)
				continue
			}
			m.step(len(v.items) / 4)
			// A list may hold, in place of what it held before, an unknown that turns out to be the list itself.
			if slices.Contains(within, v) {
				continue
			}
			items = slices.Grow(items, len(v.items))
			for _, it := range v.items {
				it.when = m.relative(m.And(outer, it.when))
				switch {
				case it.when == cond.False:
				case it.spread && len(within) < maxDepth && resolvable(it.v, e):
					items = m.appendItems(items, it.when, it.v, e, append(within, v)...)
				default:
					items = append(items, it)
				}
			}
		case *record:
			items = m.appendItems(items, outer, m.entryList(v, func(key, _ value) value { return key }), e)
		case *unknown:
			items = append(items, item{when: outer, v: v, spread: true})
		default:
			items = append(items, item{when: outer, v: m.derive(v), spread: true})
		}
	}
	return items
}

// relative simplifies a condition that the current path decides.
func (m *machine) relative(c cond.Cond) cond.Cond {
	if c.Constant() || m.path == cond.True {
		return c
	}
	switch m.And(c, m.path) {
	case cond.False:
		return cond.False
	case m.path:
		// Doubt must stay visible, even on a path where it is settled.
		if m.Marks(c)&taintListed == 0 {
			return cond.True
		}
	}
	return c
}

// certain reports whether all the items are there on every path, and none stands for several.
func certain(items []item) bool {
	return !slices.ContainsFunc(items, func(it item) bool { return it.when != cond.True || it.spread })
}

// joinLists returns the list that is a where c holds and b elsewhere, sharing what they have in common.
func (m *machine) joinLists(c cond.Cond, a, b *list) *list {
	x, y := a.items, b.items
	m.step((len(x) + len(y)) / copiesPerStep)
	alike := func(p, q item) bool { return same(p.v, q.v) && p.spread == q.spread }
	joined := make([]item, 0, max(len(x), len(y)))
	if len(x) == len(y) && certain(x) && certain(y) && m.depth < maxCallDepth {
		m.depth++
		for i := range x {
			joined = append(joined, item{when: cond.True, v: m.choose(c, x[i].v, y[i].v)})
		}
		m.depth--
		return &list{items: joined, made: cond.True, set: a.set}
	}
	shared := func(p, q item) item {
		q.when = m.If(c, p.when, q.when)
		return q
	}
	for len(x) > 0 && len(y) > 0 && alike(x[0], y[0]) {
		joined = append(joined, shared(x[0], y[0]))
		x, y = x[1:], y[1:]
	}
	var tail []item
	for len(x) > 0 && len(y) > 0 && alike(x[len(x)-1], y[len(y)-1]) {
		tail = append(tail, shared(x[len(x)-1], y[len(y)-1]))
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	slices.Reverse(tail)
	// Lists that are joined again and again can double each time.
	const manyApart, manyDull = 400, 32
	tells := func(it item) bool { return m.telling(it.v, 0) }
	if apart := len(x) + len(y); len(x) > 0 && len(y) > 0 &&
		(apart > manyApart || apart > manyDull && m.muted && !slices.ContainsFunc(x, tells) && !slices.ContainsFunc(y, tells)) {
		x, y = []item{{when: cond.True, v: &unknown{}, spread: true}}, []item{{when: cond.True, v: &unknown{}, spread: true}}
	}
	result := m.listOf(slices.Concat(joined, m.guarded(c.Not(), y), m.guarded(c, x), tail))
	result.made, result.set = cond.True, a.set
	return result
}

func (m *machine) guarded(c cond.Cond, items []item) []item {
	kept := make([]item, 0, len(items))
	for _, it := range items {
		if it.when = m.And(c, it.when); it.when != cond.False {
			kept = append(kept, it)
		}
	}
	return kept
}

// maxCounted is the furthest position that is worked out in a list whose items are not all certain.
const maxCounted = 8

// count goes through the items, giving visit the condition that exactly n come before each, until it returns false.
// It returns the condition that no more than n are there.
func (m *machine) count(items []item, n int, visit func(it item, nth, sooner cond.Cond) bool) cond.Cond {
	exactly := make([]cond.Cond, n+1)
	exactly[0] = cond.True
	open := cond.True
	for _, it := range items {
		if open == cond.False || !visit(it, exactly[n], open) {
			return cond.False
		}
		m.step(1)
		open = m.And(open, m.And(exactly[n], it.when).Not())
		for k := n; k > 0; k-- {
			exactly[k] = m.If(it.when, exactly[k-1], exactly[k])
		}
		exactly[0] = m.And(exactly[0], it.when.Not())
	}
	return open
}

// atLeast returns the condition that a list has n items or more.
func (m *machine) atLeast(l *list, n int) cond.Cond {
	items := m.items(l, glance)
	if certain(items) || n > maxCounted && len(items) < n && !hasSpread(items) {
		return cond.Of(len(items) >= n)
	}
	if n > maxCounted {
		return m.maybe()
	}
	more := cond.False
	items = slices.DeleteFunc(items, func(it item) bool {
		if u, ok := it.v.(*unknown); it.spread && ok && u.value != nil {
			more = m.Or(more, m.And(it.when, m.maybe()))
		} else if it.spread {
			more = m.Or(more, m.And(it.when, m.longerThan(&unknown{lengthOf: it.v}, n-1)))
		}
		return it.spread
	})
	return m.Or(more, m.count(items, n-1, func(item, cond.Cond, cond.Cond) bool { return true }).Not())
}

func hasSpread(items []item) bool {
	return slices.ContainsFunc(items, func(it item) bool { return it.spread })
}

// nth returns the item at a position, counted from the end if negative, or nil if there is none.
func (m *machine) nth(l *list, n int) value {
	if n >= 0 && n < len(l.items) && certain(l.items[:n+1]) {
		return m.narrow(l.items[n].v)
	}
	items := m.items(l, follow)
	if n < 0 {
		slices.Reverse(items)
		n = -n - 1
	}
	switch {
	case n < len(items) && certain(items[:n+1]):
		return m.narrow(items[n].v)
	case n >= len(items) && !hasSpread(items):
		return nil
	case n > maxCounted:
		return m.derive(l)
	}
	var result value
	covered := cond.False
	short := m.count(items, n, func(it item, nth, open cond.Cond) bool {
		v := it.v
		if it.spread {
			v, nth = m.elementOf(it.v, n), open
		}
		when := m.And(m.And(nth, it.when), covered.Not())
		if when != cond.False {
			result, covered = m.choose(when, v, result), m.Or(covered, when)
		}
		return covered != cond.True
	})
	return m.narrow(m.choose(m.And(short, covered.Not()), null{}, result))
}

// elementOf returns an item of an unknown list. The first keeps the list's names, since it may be a program.
func (m *machine) elementOf(v value, n int) value {
	u, ok := v.(*unknown)
	if !ok {
		return m.derive(v)
	}
	return m.memberOnce(u, "["+m.stringOf(number{n: n}), func() value {
		element := m.lift(u, func(known value) value { return m.index(known, number{n: n}) })
		if e, ok := element.(*unknown); ok && n != 0 {
			e.names, e.taint = nil, e.taint&^taintSelf
		}
		return element
	})
}

// drop returns the items that follow the first n.
func (m *machine) drop(items []item, n int) []item {
	if n <= len(items) && certain(items[:n]) {
		return items[n:]
	}
	if n > maxCounted {
		return []item{{when: cond.True, v: &unknown{}, spread: true}}
	}
	rest := slices.Clone(items)
	at := 0
	m.count(items, n-1, func(it item, _, sooner cond.Cond) bool {
		if !it.spread {
			rest[at].when = m.And(it.when, sooner.Not())
		}
		at++
		return !it.spread || it.when != cond.True
	})
	return m.guarded(cond.True, rest)
}

// mapItems applies f to each item on its path, and keeps the results where f's condition holds.
func (m *machine) mapItems(v value, f func(v value, position number) (value, cond.Cond)) *list {
	source := m.listOf(m.items(v, m.effortFor(v)))
	result := m.newList()
	for i, it := range source.items {
		m.aside(func() {
			m.under(it.when, func() {
				element := it.v
				if it.spread {
					element, m.approximate = m.someElement(it.v), true
				}
				mapped, keep := f(m.narrow(element), number{n: i, of: source})
				if it.spread && mapped == element {
					mapped = it.v
				} else if it.spread {
					it.spread, keep = false, m.And(keep, m.nonEmpty(it.v))
				}
				if it.v, it.when = orNull(mapped), m.And(it.when, keep); it.when != cond.False {
					result.items = append(result.items, it)
				}
			})
		})
	}
	return result
}

// someElement returns an unknown that stands for any item of an unknown collection.
func (m *machine) someElement(collection value) *unknown {
	return &unknown{taint: m.taintOf(collection, 1) &^ (taintKey | taintSelf), source: m.sourceOf(collection, 1)}
}

// joinItems joins a list's items as strings, with a separator between those that are there.
func (m *machine) joinItems(v, separator value) value {
	return m.lift(v, func(known value) value {
		var parts []value
		earlier, empty := cond.False, m.newText("")
		for _, it := range m.items(known, follow) {
			piece := m.concat(m.choose(m.relative(earlier), separator, empty), it.v)
			parts = append(parts, m.choose(it.when, piece, empty))
			earlier = m.Or(earlier, it.when)
		}
		return m.concat(parts...)
	})
}
