package lib

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

func (m *Model) callListMethod(l *value.List, c *interp.Call) value.Value {
	first := value.OrNull(m.Arg(c, 0))
	if stopsAt, isSearch := searches[c.Name]; isSearch && !c.Used {
		m.loopUntil(l, first, stopsAt)
		return value.Null{}
	}
	switch c.Name {
	case "includes", "has":
		return m.Contains(l, first)
	case "indexOf":
		return m.Choose(m.Contains(l, first), m.somePosition(), value.Number{Int: -1})
	case "join":
		if value.IsNull(first) {
			first = m.NewText(",")
		}
		return m.JoinItems(l, first)
	case "concat", "union":
		return m.ListOf(append(m.Items(l, value.Cached), m.flatten(c.Args).Items...))
	case "difference":
		return m.Combine(ir.Subtract, l, first)
	case "intersection":
		return m.MapItems(l, func(v value.Value, _ value.Number) (value.Value, cond.Cond) { return v, m.Contains(first, v) })
	case "copy", "values", "keys", "toSorted", "toArray":
		return m.CopyOf(l)
	case "toSpliced":
		return m.changedCopy(l, "splice", c)
	case "sort", "reverse":
		return l
	case "slice":
		return m.Slice(l, m.Arg(c, 0), m.Arg(c, 1))
	case "at":
		return m.ItemOf(l, first)
	case "flat":
		return m.flatten(l)
	case "map":
		return m.mapWith(l, first)
	case "flatMap":
		return m.flatten(m.mapWith(l, first))
	case "filter":
		return m.filter(l, first, true)
	case "forEach":
		m.mapWith(l, first)
		return value.Null{}
	case "some":
		return m.some(m.mapWith(l, first), true)
	case "every":
		return m.some(m.mapWith(l, first), false).Not()
	case "find", "findLast":
		return m.find(l, first)
	case "findIndex":
		found := m.some(m.mapWith(l, first), true)
		at := m.somePosition()
		at.Taint = m.Marks(found) & value.TaintPoolEnv
		return m.Choose(found, at, value.Number{Int: -1})
	case "reduce":
		total := value.OrNull(m.Arg(c, 1))
		m.MapItems(l, func(v value.Value, _ value.Number) (value.Value, cond.Cond) {
			total = m.Choose(m.Path, m.Apply(first, m.CallWith(total, v)), total)
			return v, cond.False
		})
		return total
	}
	return m.changeList(l, c)
}

// changedCopy returns a copy of a list on which a method has been called.
func (m *Model) changedCopy(list value.Value, method string, c *interp.Call) *value.List {
	copied, change := m.ListOf(m.Items(list, value.Deep)), *c
	change.Name = method
	m.changeList(copied, &change)
	return copied
}

func (m *Model) changeList(l *value.List, c *interp.Call) value.Value {
	l.Items = slices.Clip(l.Items)
	when := m.Since(l.Made)
	switch first := value.OrNull(m.Arg(c, 0)); c.Name {
	case "append", "push", "add":
		m.Extend(l, c.Args.Items)
	case "extend", "update":
		m.Extend(l, m.Items(first, value.Cached))
	case "unshift":
		l.Items = slices.Concat(m.Guarded(when, c.Args.Items), l.Items)
	case "insert", "splice":
		added := m.Guarded(when, m.Drop(c.Args.Items, map[string]int{"insert": 1, "splice": 2}[c.Name]))
		at := len(l.Items)
		if n, ok := first.(value.Number); ok && n.Int >= 0 {
			at = min(n.Int, at)
		}
		l.Items = slices.Concat(l.Items[:at], added, l.Items[at:])
		return m.SomeElement(l)
	case "remove", "discard", "delete":
		l.Items = slices.Clone(l.Items)
		for i, it := range l.Items {
			l.Items[i].When = m.And(it.When, m.And(when, m.Equal(it.Value, first)).Not())
		}
	case "shift":
		head := m.Nth(l, 0)
		l.Items = m.JoinLists(when, m.ListOf(m.Drop(l.Items, 1)), l).Items
		return value.OrNull(head)
	default:
		return nil
	}
	return l
}
