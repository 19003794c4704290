package eval

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
)

// record is a dictionary, map, object, struct or environment.
type record struct {
	entries []*entry
	byKey   map[string]*entry
	made    cond.Cond
	typ     ir.Type
	class   *class
	command *command
	// copiedAt lists where an environment was copied into this one, and scrubbed means that something was then removed.
	copiedAt            []ir.Span
	scrubbed, searching bool
}

type entry struct {
	key  *text
	when cond.Cond
	v    value
	// spread means that v is an unknown whose entries were added.
	spread bool
	// assigned marks a shell variable that is in the environment only if it was inherited.
	assigned bool
}

func (m *machine) newRecord() *record { return &record{made: m.path} }

func (r *record) find(key string) *entry {
	const few = 8
	if r.byKey == nil && len(r.entries) > few {
		r.byKey = make(map[string]*entry, len(r.entries))
		for _, e := range r.entries {
			r.byKey[e.key.s] = e
		}
	}
	if r.byKey != nil {
		return r.byKey[key]
	}
	for _, e := range r.entries {
		if e.key.s == key {
			return e
		}
	}
	return nil
}

func (r *record) insert(e *entry) {
	r.entries = append(r.entries, e)
	if r.byKey != nil {
		r.byKey[e.key.s] = e
	}
}

func (m *machine) clone(r *record) *record {
	m.step(len(r.entries) / 8)
	copied := *r
	copied.made, copied.byKey, copied.searching = m.path, nil, false
	entries := make([]entry, len(r.entries))
	copied.entries = make([]*entry, len(r.entries))
	for i, e := range r.entries {
		entries[i] = *e
		copied.entries[i] = &entries[i]
	}
	return &copied
}

// inherits reports whether a record has what a process inherited, beyond the tracked keys.
func (m *machine) inherits(r *record) bool {
	return m.otherName.hole != "" && r.find(m.otherName.hole) != nil
}

// keyOf returns a value as the key of an entry.
func (m *machine) keyOf(v value) *text {
	if t, ok := v.(*text); ok {
		return t
	}
	return m.newText(m.stringOf(v))
}

// store sets an entry on the current path.
func (m *machine) store(r *record, key, v value) {
	m.forEach(m.expand(key, glance), func(option value) {
		name := m.keyOf(option)
		if r == m.process.env && !m.changeProcessEnv(name, false) {
			return
		}
		if !name.listed {
			m.touch(name.s)
		}
		m.put(r, name, m.since(r.made), v)
	})
}

func (m *machine) put(r *record, key *text, when cond.Cond, v value) *entry {
	e := r.find(key.s)
	if e == nil {
		e = &entry{key: key, when: when, v: v}
		r.insert(e)
		return e
	}
	if key.listed && !m.Implies(m.And(m.path, e.when), m.where(e.v, func(old value) cond.Cond { return cond.Of(old == v) })) && isInherited(v) {
		m.noteAttempt(key.s, "a later copy of the environment puts it back")
	}
	e.v, e.when = m.choose(m.Or(when, e.when.Not()), v, e.v), m.Or(e.when, when)
	e.key, e.assigned = key, false
	return e
}

// remove deletes an entry on the current path. A key that is not known may be any that it could equal.
func (m *machine) remove(r *record, key value) {
	m.forEach(m.expand(key, search), func(option value) {
		name := m.keyOf(option)
		if r == m.process.env && !m.changeProcessEnv(name, true) {
			return
		}
		r.scrubbed = true
		when := m.since(r.made)
		if hole.Known(name.s) || name.listed {
			m.noteRemoval(name)
			if e := r.find(name.s); e != nil {
				e.when = m.And(e.when, when.Not())
			} else if m.inherits(r) && !m.tracks(name.s) {
				r.insert(&entry{key: name, when: when.Not(), v: m.inherited(name.s, false)})
			}
			return
		}
		doubt := m.And(when, m.marked(taintListed|m.taintOf(name, 2)&taintParam))
		for _, e := range r.entries {
			if mayEqual(e.key.s, name.s) {
				e.when = m.And(e.when, doubt.Not())
			}
		}
	})
}

// spread copies the entries of v into a record, on the current path.
func (m *machine) spread(r *record, v value) {
	m.forEach(m.resolve(v, m.effortFor(v)), func(option value) {
		switch source := option.(type) {
		case *record:
			m.step(len(source.entries) / 4)
			r.scrubbed = r.scrubbed || source.scrubbed
			r.copiedAt = append(slices.Clip(r.copiedAt), m.copySites(source)...)
			for _, e := range slices.Clone(source.entries) {
				if r == m.process.env && !m.changeProcessEnv(e.key, false) {
					continue
				}
				if when := m.And(m.since(r.made), e.when); when != cond.False {
					copied := m.put(r, e.key, when, e.v)
					copied.spread, copied.assigned = e.spread, e.assigned
				}
			}
		case *list:
			m.storePairs(r, source)
		case *unknown:
			m.put(r, m.keyOf(source), m.since(r.made), source).spread = true
		}
	})
}

// storePairs sets an entry for each [key, value] item.
func (m *machine) storePairs(r *record, pairs *list) {
	for _, it := range m.items(pairs, follow) {
		m.under(it.when, func() {
			if it.spread {
				m.spread(r, m.someElement(it.v))
			} else {
				m.store(r, m.index(it.v, number{n: 0}), m.index(it.v, number{n: 1}))
			}
		})
	}
}

// lookup returns the value under a key, or null.
func (m *machine) lookup(r *record, key value) value {
	e := glance
	if len(r.entries) > 0 && !m.frugal() && !m.inherits(r) {
		e = follow
	}
	return m.each(m.expand(key, e), func(option value) value {
		name := m.keyOf(option)
		found := r.find(name.s)
		if found == nil || found.spread {
			return m.lookupMissing(r, name)
		}
		if name.listed && !m.inherits(r) {
			m.namedHit[name.s] = found.key.at
		}
		v := m.narrow(found.v)
		if when := m.relative(found.when); when != cond.True {
			v = m.choose(when, v, m.fromSpreads(r, name))
		}
		if !name.listed && (r == m.process.env || isInherited(v)) {
			return m.readKey(name, v)
		}
		return v
	})
}

func (m *machine) lookupMissing(r *record, name *text) value {
	// A tracked key has an entry unless it was removed.
	if m.inherits(r) && !m.tracks(name.s) {
		if hole.Known(name.s) {
			return m.readKey(name, m.inherited(name.s, false))
		}
		return m.derive(name)
	}
	result := m.fromSpreads(r, name)
	if hole.Known(name.s) && !name.listed && r.typ.Name != "" {
		return result
	}
	for _, e := range r.entries {
		// A table looked up by an unknown name gives any of its values.
		if !e.spread && (!hole.Known(name.s) || !hole.Known(e.key.s)) && mayEqual(name.s, e.key.s) {
			result = m.choose(m.And(e.when, m.equal(m.like(name, name.s), m.like(e.key, e.key.s))), e.v, result)
		}
	}
	return result
}

func (m *machine) fromSpreads(r *record, name *text) value {
	var result value = null{}
	// What was spread into a record may turn out to be that record.
	if r.searching {
		return result
	}
	r.searching = true
	defer func() { r.searching = false }()
	for _, e := range r.entries {
		if e.spread {
			result = m.choose(m.relative(e.when), m.index(e.v, name), result)
		}
	}
	return result
}

// field returns the value of a named entry, or nil if the record never has one.
func (m *machine) field(v value, name string) value {
	found := m.each(m.resolve(v, follow), func(option value) value {
		switch option := option.(type) {
		case *record:
			return m.lookup(option, m.newText(name))
		case *unknown:
			return m.memberOfUnknown(option, name, ir.Type{})
		}
		return null{}
	})
	if isNull(found) {
		return nil
	}
	return found
}

// has returns the condition that a record has a key.
func (m *machine) has(r *record, key value) cond.Cond {
	return m.where(m.expand(key, glance), func(option value) cond.Cond {
		name := m.keyOf(option)
		if m.inherits(r) && !name.listed {
			return m.exists(m.lookup(r, name))
		}
		if found := r.find(name.s); found != nil && !found.spread && m.relative(found.when) == cond.True {
			if name.listed && !m.inherits(r) {
				m.namedHit[name.s] = found.key.at
			}
			return cond.True
		}
		result := cond.False
		for _, e := range r.entries {
			if e.spread {
				result = m.Or(result, m.And(e.when, m.relate("in", e.v, name)))
			} else if mayEqual(name.s, e.key.s) {
				result = m.Or(result, m.And(e.when, m.equal(m.like(name, name.s), m.like(e.key, e.key.s))))
			}
		}
		return result
	})
}

func (m *machine) hasEntries(r *record) cond.Cond {
	result := cond.Of(r.class != nil || r.typ.Name != "")
	for _, e := range r.entries {
		when := e.when
		if e.spread {
			when = m.And(when, m.nonEmpty(e.v))
		}
		if result = m.Or(result, when); result == cond.True {
			break
		}
	}
	return result
}

// entryList returns a list with an item made from each entry.
func (m *machine) entryList(r *record, makeItem func(key, v value) value) *list {
	l := m.newList()
	for _, e := range slices.Clone(r.entries) {
		when := m.relative(e.when)
		switch {
		case when == cond.False:
		case e.spread:
			l.items = append(l.items, item{when: when, v: m.someElement(e.v), spread: true})
		default:
			key := *e.key
			if r == m.process.env {
				key.at, key.listed = m.frame.at, true
			}
			l.add(when, makeItem(m.like(&key, key.s), m.narrow(e.v)))
		}
	}
	m.step(len(l.items) / 4)
	return l
}
