package eval

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
)

// transform gives each item of a collection to a function of the program.
func (m *machine) transform(collection, f value, keep func(item, result value) (value, cond.Cond)) value {
	return m.mapItems(collection, func(v value, position number) (value, cond.Cond) {
		c := m.callWith(v)
		if m.language() == ir.JavaScript {
			c.args.add(cond.True, position)
		}
		return keep(v, m.apply(f, c))
	})
}

func (m *machine) filter(collection, f value, wanted bool) value {
	return m.transform(collection, f, func(v, result value) (value, cond.Cond) {
		return v, m.If(m.truth(result), cond.Of(wanted), cond.Of(!wanted))
	})
}

func (m *machine) mapWith(collection, f value) value {
	return m.transform(collection, f, func(_, result value) (value, cond.Cond) { return result, cond.True })
}

// some returns the condition that a list has an item whose truth is the wanted one.
func (m *machine) some(collection value, wanted bool) cond.Cond {
	found := cond.False
	for _, it := range m.items(collection, follow) {
		holds := m.truth(it.v)
		if !wanted {
			holds = holds.Not()
		}
		found = m.Or(found, m.And(it.when, holds))
	}
	return found
}

// find returns the first item that f accepts, or null.
func (m *machine) find(collection, f value) value {
	var first value = null{}
	for _, it := range slices.Backward(m.items(m.filter(collection, f, true), 0)) {
		if it.spread {
			source := it.v
			it.v = &unknown{taint: m.taintOf(source, 1)&^taintKey | m.Marks(it.when)&taintPoolEnv}
			it.when = m.And(it.when, m.maybe())
		}
		first = m.choose(it.when, it.v, first)
	}
	return first
}

// view lists the keys, values or pairs of a record.
func (m *machine) view(v value, what string) value {
	return m.lift(v, func(known value) value {
		r, ok := known.(*record)
		if !ok {
			return m.listOf(m.items(known, follow))
		}
		return m.entryList(r, func(key, v value) value {
			switch what {
			case "keys":
				return key
			case "values":
				return v
			}
			return m.newList(key, v)
		})
	})
}

// copyOf returns a shallow copy of a collection.
func (m *machine) copyOf(v value) value {
	return m.lift(v, func(known value) value {
		switch source := known.(type) {
		case *record:
			copied := m.merged(source)
			copied.typ, copied.class = source.typ, source.class
			return copied
		case *list:
			copied := m.listOf(slices.Clone(source.items))
			copied.set = source.set
			return copied
		}
		return known
	})
}

func (m *machine) newSet(source value) *list {
	set := m.listOf(m.items(orNull(source), 0))
	set.set = true
	return set
}

// flatten joins the lists among the items into one list.
func (m *machine) flatten(lists value) *list {
	var flat []item
	for _, it := range m.items(lists, follow) {
		if v := m.resolve(it.v, 0); holds[*text](v) {
			flat = append(flat, it)
		} else {
			flat = m.appendItems(flat, it.when, v, 0)
		}
	}
	return m.listOf(flat)
}

// position returns a position in a list that is known only not to be negative.
func (m *machine) position() *unknown { return &unknown{lengthOf: &unknown{}} }
