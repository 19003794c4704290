package lib

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

// transform gives each item of a collection to a function of the program.
func (m *Model) transform(collection, f value.Value, keep func(item, result value.Value) (value.Value, cond.Cond)) value.Value {
	return m.MapItems(collection, func(v value.Value, position value.Number) (value.Value, cond.Cond) {
		c := m.CallWith(v)
		if m.Language() == ir.JavaScript {
			c.Args.Add(cond.True, position)
		}
		return keep(v, m.Apply(f, c))
	})
}

func (m *Model) filter(collection, f value.Value, wanted bool) value.Value {
	callback, isKnown := f.(*interp.Function)
	return m.transform(collection, f, func(v, result value.Value) (value.Value, cond.Cond) {
		if isKnown && callback.Code.Async {
			name := v
			if entry, ok := v.(*value.List); ok {
				name = m.Nth(entry, 0)
			}
			m.NoteAttempt(m.StringOf(name), "an async callback gives a promise, which counts as true")
			result = cond.True
		}
		kept := m.If(m.Truth(result), cond.Of(wanted), cond.Of(!wanted))
		m.Under(kept, func() { v = m.Narrow(v) })
		return v, kept
	})
}

func (m *Model) mapWith(collection, f value.Value) value.Value {
	return m.transform(collection, f, func(_, result value.Value) (value.Value, cond.Cond) { return result, cond.True })
}

func (m *Model) reduce(collection, f, total value.Value) value.Value {
	m.MapItems(m.ListOf(m.Items(collection, value.Deep)), func(v value.Value, position value.Number) (value.Value, cond.Cond) {
		total = m.Choose(m.Path, m.Apply(f, m.CallWith(total, v, position)), total)
		return v, cond.False
	})
	return total
}

// some returns the condition that a list has an item whose truth is the wanted one.
func (m *Model) some(collection value.Value, wanted bool) cond.Cond {
	found := cond.False
	for _, it := range m.Items(collection, value.Deep) {
		holds := m.Truth(it.Value)
		if !wanted {
			holds = holds.Not()
		}
		found = m.Or(found, m.And(it.When, holds))
	}
	return found
}

// searches has the truth of a callback's result at which each of JavaScript's methods stops.
var searches = map[string]bool{"some": true, "find": true, "findIndex": true, "every": false}

// loopUntil runs a search that is written as a loop, for what its callback does.
func (m *Model) loopUntil(collection, f value.Value, stopsAt bool) {
	goesOn := cond.True
	m.mapWith(collection, &interp.Builtin{Run: func(c *interp.Call) value.Value {
		reached, stops := m.Path, cond.False
		m.Under(goesOn, func() { stops = m.If(m.Truth(m.Apply(f, c)), cond.Of(stopsAt), cond.Of(!stopsAt)) })
		goesOn = m.And(goesOn, m.And(reached, stops).Not())
		return value.Null{}
	}})
}

// find returns the first item that f accepts, or null.
func (m *Model) find(collection, f value.Value) value.Value {
	var first value.Value = value.Null{}
	for _, it := range slices.Backward(m.Items(m.filter(collection, f, true), value.Cached)) {
		if it.Spread {
			source := it.Value
			it.Value = &value.Unknown{Taint: m.TaintOf(source, 1)&^value.TaintKey | m.Marks(it.When)&value.TaintPoolEnv}
			it.When = m.And(it.When, m.Maybe())
		}
		first = m.Choose(it.When, it.Value, first)
	}
	return first
}

// layered returns a view of some records, in which a later one hides an earlier one. Changes go to the last.
func (m *Model) layered(layers ...value.Value) *value.Record {
	view := m.Merged(layers...)
	if len(layers) > 1 {
		view.Beneath = m.Merged(layers[:len(layers)-1]...)
	}
	return view
}

func reversed(m *Model, list value.Value) *value.List {
	items := slices.Clone(m.Items(list, value.Cached))
	slices.Reverse(items)
	return m.ListOf(items)
}

func (m *Model) newSet(source value.Value) *value.List {
	set := m.ListOf(m.Items(value.OrNull(source), value.Cached))
	set.Set = true
	return set
}

// flatten joins the lists among the items into one list.
func (m *Model) flatten(lists value.Value) *value.List {
	var flat []value.Item
	for _, it := range m.Items(lists, value.Deep) {
		if v := m.Resolve(it.Value, value.Cached); value.Holds[*value.Text](v) {
			flat = append(flat, it)
		} else {
			flat = m.AppendItems(flat, it.When, v, value.Cached)
		}
	}
	return m.ListOf(flat)
}

// positionOf returns the position of an item in a list, or -1.
func (m *Model) positionOf(collection, wanted value.Value) value.Value {
	isWanted := func(c *interp.Call) value.Value { return m.Equal(m.Arg(c, 0), wanted) }
	return m.positionWhere(collection, &interp.Builtin{Run: isWanted})
}

// positionWhere returns the position of the first item that f accepts, or -1.
func (m *Model) positionWhere(collection, f value.Value) value.Value {
	verdicts := m.mapWith(collection, f)
	if l, ok := m.Resolve(collection, value.Cached).(*value.List); ok {
		if position := l.FirstPosition(m.Domain, m.Items(verdicts, value.Cached)); position != nil {
			return position
		}
	}
	found := m.some(verdicts, true)
	// Such an unknown is known only not to be negative.
	return m.Choose(found, &value.Unknown{LengthOf: &value.Unknown{}, Taint: m.Marks(found) & value.TaintPoolEnv}, value.Number{Int: -1})
}
