package value

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
)

// count goes through the items, giving visit the condition that exactly n come before each, until it returns false.
// It returns the condition that no more than n are there.
func (d *Domain) count(items []Item, n int, visit func(it Item, nth, sooner cond.Cond) bool) cond.Cond {
	exactly := make([]cond.Cond, n+1)
	exactly[0] = cond.True
	open := cond.True
	for _, it := range items {
		if open == cond.False || !visit(it, exactly[n], open) {
			return cond.False
		}
		d.Step(1)
		open = d.And(open, d.And(exactly[n], it.When).Not())
		for k := n; k > 0; k-- {
			exactly[k] = d.If(it.When, exactly[k-1], exactly[k])
		}
		exactly[0] = d.And(exactly[0], it.When.Not())
	}
	return open
}

// atLeast returns the condition that a list has n items or more.
func (d *Domain) atLeast(l *List, n int) cond.Cond {
	items := d.Items(l, Shallow)
	if Certain(items) || n > limit.Position && len(items) < n && !HasSpread(items) {
		return cond.Of(len(items) >= n)
	}
	if n > limit.Position {
		return d.Maybe()
	}
	more := cond.False
	items = slices.DeleteFunc(items, func(it Item) bool {
		if u, ok := it.Value.(*Unknown); it.Spread && ok && u.Value != nil {
			more = d.Or(more, d.And(it.When, d.Maybe()))
		} else if it.Spread {
			more = d.Or(more, d.And(it.When, d.longerThan(&Unknown{LengthOf: it.Value}, n-1)))
		}
		return it.Spread
	})
	return d.Or(more, d.count(items, n-1, func(Item, cond.Cond, cond.Cond) bool { return true }).Not())
}

// Nth returns the item at a position, counted from the end if negative, or nil if there is none.
func (d *Domain) Nth(l *List, n int) Value {
	if n >= 0 && n < len(l.Items) && Certain(l.Items[:n+1]) {
		return d.Narrow(l.Items[n].Value)
	}
	items := d.Items(l, Deep)
	if n < 0 {
		slices.Reverse(items)
		n = -n - 1
	}
	switch {
	case n < len(items) && Certain(items[:n+1]):
		return d.Narrow(items[n].Value)
	case n >= len(items) && !HasSpread(items):
		return nil
	case n > limit.Position:
		return d.Derive(l)
	}
	var result Value
	covered := cond.False
	short := d.count(items, n, func(it Item, nth, open cond.Cond) bool {
		v := it.Value
		if it.Spread {
			v, nth = d.ElementOf(it.Value, n), open
		}
		when := d.And(d.And(nth, it.When), covered.Not())
		if when != cond.False {
			result, covered = d.Choose(when, v, result), d.Or(covered, when)
		}
		return covered != cond.True
	})
	return d.Narrow(d.Choose(d.And(short, covered.Not()), Null{}, result))
}

// ElementOf returns an item of an unknown list. The first keeps the list's names, since it may be a program.
func (d *Domain) ElementOf(v Value, n int) Value {
	u, ok := v.(*Unknown)
	if !ok {
		return d.Derive(v)
	}
	return d.MemberOnce(u, "["+d.StringOf(Number{Int: n}), func() Value {
		element := d.Lift(u, func(known Value) Value { return d.Host.ItemOf(known, Number{Int: n}) })
		if e, ok := element.(*Unknown); ok && n != 0 {
			e.Names, e.Taint = nil, e.Taint&^TaintSelf
		}
		return element
	})
}

// Drop returns the items that follow the first n.
func (d *Domain) Drop(items []Item, n int) []Item {
	if n <= 0 {
		return items
	}
	if n <= len(items) && Certain(items[:n]) {
		return items[n:]
	}
	if n > limit.Position {
		return []Item{pastLimit(cond.True)}
	}
	rest := slices.Clone(items)
	at := 0
	d.count(items, n-1, func(it Item, _, sooner cond.Cond) bool {
		if !it.Spread {
			rest[at].When = d.And(it.When, sooner.Not())
		} else if it.Value == Value(d.OwnArguments()) {
			// What is left is no longer all that the program was given.
			rest[at].Value = d.Derive(it.Value)
		}
		at++
		return !it.Spread || it.When != cond.True
	})
	return d.Guarded(cond.True, rest)
}
