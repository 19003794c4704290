package lib

import (
	"cmp"
	"slices"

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
	case "indexOf", "index":
		return m.positionOf(l, first)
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
		return m.Combine(ir.Intersect, l, first)
	case "isdisjoint", "isDisjointFrom":
		return m.NonEmpty(m.Combine(ir.Intersect, l, first)).Not()
	case "copy", "values", "keys", "toSorted", "toArray":
		return m.CopyOf(l)
	case "toSpliced":
		return m.changedCopy(l, "splice", c)
	case "sort":
		return l
	case "toReversed":
		return reversed(m, l)
	case "reverse":
		l.Items = m.JoinLists(m.Since(l.Made), reversed(m, l), l).Items
		return l
	case "reduceRight":
		return m.reduce(reversed(m, l), first, value.OrNull(m.Arg(c, 1)))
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
		m.mapWith(l, &interp.Builtin{Run: func(each *interp.Call) value.Value {
			each.Floating = true
			return m.Apply(first, each)
		}})
		return value.Null{}
	case "some":
		return m.some(m.mapWith(l, first), true)
	case "every":
		return m.some(m.mapWith(l, first), false).Not()
	case "find":
		return m.find(l, first)
	case "findLast":
		return m.find(reversed(m, l), first)
	case "findIndex":
		return m.positionWhere(l, first)
	case "reduce":
		return m.reduce(l, first, value.OrNull(m.Arg(c, 1)))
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

// splice is JavaScript's, and Python's and Go's insert. Items whose position is not known go to the end.
func (m *Model) splice(l *value.List, c *interp.Call) {
	added, removed := m.Drop(c.Args.Items, 1), 0
	if c.Name == "splice" {
		count, _ := m.Arg(c, 1).(value.Number)
		added, removed = m.Drop(c.Args.Items, 2), count.Int
	}
	position := m.Resolve(value.OrNull(m.Arg(c, 0)), value.Cached)
	_, isNumber := position.(value.Number)
	at, isPlaced := l.Place(position)
	if !isPlaced {
		removed = 0
	}
	if !isPlaced && !isNumber {
		at = len(l.Items)
	}
	l.Splice(m.Domain, at, at+removed, added)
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
		m.splice(l, c)
		return m.SomeElement(l)
	case "pop":
		at, isPlaced := l.Place(cmp.Or(m.Arg(c, 0), value.Value(value.Number{Int: -1})))
		if !isPlaced || at == len(l.Items) || !value.Certain(l.Items[at:at+1]) {
			return nil
		}
		taken := l.Items[at].Value
		l.Splice(m.Domain, at, at+1, nil)
		return m.Narrow(taken)
	case "remove", "discard", "delete":
		l.Items = slices.Clone(l.Items)
		for i, it := range l.Items {
			l.Items[i].When = m.And(it.When, m.And(when, m.Equal(it.Value, first)).Not())
		}
	case "difference_update":
		l.Items = m.JoinLists(when, m.ListOf(m.Items(m.Combine(ir.Subtract, l, first), value.Cached)), l).Items
	case "shift":
		head := m.Nth(l, 0)
		l.Items = m.JoinLists(when, m.ListOf(m.Drop(l.Items, 1)), l).Items
		return value.OrNull(head)
	default:
		return nil
	}
	return l
}
