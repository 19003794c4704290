package value

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
)

// This file changes lists by position. A position counts only the items that are there, so it tells a place among all the
// items only if those between it and one end are certain.

// fromEnd returns a position that is written as a list's length less some number as that negative number.
func fromEnd(position Value) Value {
	if u, ok := position.(*Unknown); ok && u.beforeEnd > 0 {
		return Number{Int: -int(u.beforeEnd)}
	}
	return position
}

// Place returns the index among all the items that a position means, if that is the same on every path.
func (l *List) Place(position Value) (int, bool) {
	n, ok := fromEnd(position).(Number)
	switch {
	case !ok:
		return 0, false
	case n.Int < 0:
		at := max(0, len(l.Items)+n.Int)
		return at, Certain(l.Items[at:])
	}
	at := min(n.Int, len(l.Items))
	return at, n.Of != nil || Certain(l.Items[:at])
}

// Splice puts some items in the place of those from one index up to another, on the current path.
func (l *List) Splice(d *Domain, from, to int, added []Item) {
	when, to := d.Since(l.Made), min(max(from, to), len(l.Items))
	l.Items = slices.Concat(l.Items[:from], d.Guarded(when, added), d.Guarded(when.Not(), l.Items[from:to]), l.Items[to:])
}

// StoreSlice sets l[low:high], where a missing bound is nil. If that place is not known, the items go to the end and it returns false.
func (l *List) StoreSlice(d *Domain, low, high Value, added []Item) bool {
	from, to, isPlaced := l.bounds(d, low, high)
	if !isPlaced {
		from, to = len(l.Items), len(l.Items)
	}
	l.Splice(d, from, to, added)
	return isPlaced
}

func (l *List) bounds(d *Domain, low, high Value) (from, to int, isPlaced bool) {
	fromPlaced, toPlaced := true, true
	if low != nil {
		from, fromPlaced = l.Place(d.Resolve(low, Shallow))
	}
	if to = len(l.Items); high != nil {
		to, toPlaced = l.Place(d.Resolve(high, Shallow))
	}
	return from, max(from, to), fromPlaced && toPlaced
}

// FirstPosition returns the position of the first item whose verdict is true, or -1. It returns nil if that cannot be told.
func (l *List) FirstPosition(d *Domain, verdicts []Item) Value {
	if len(verdicts) != len(l.Items) {
		return nil
	}
	var position Value = Number{Int: -1}
	isFound, isOpen := false, false
	for i, it := range slices.Backward(verdicts) {
		holds := d.Truth(it.Value)
		if isOpen = isOpen || !holds.Constant(); holds == cond.True {
			isFound, position = true, d.Choose(it.When, Number{Int: i, Of: l}, position)
		}
	}
	// Beside an item that is plainly the one sought, an unknown one is taken to be another.
	if isOpen && !isFound {
		return nil
	}
	return position
}
