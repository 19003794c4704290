package value

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
)

// Add is + on numbers, strings and lists.
func (d *Domain) Add(x, y Value) Value {
	x, y = d.Resolve(x, Cached), d.Resolve(y, Cached)
	a, aNumber := x.(Number)
	b, bNumber := y.(Number)
	switch {
	case aNumber && bNumber && !d.Approximate && a.Of != nil && b == Number{Int: 1} && a.Int < len(a.Of.Items):
		return Number{Int: a.Int + 1, Of: a.Of}
	case aNumber && bNumber && !d.Approximate:
		return NumberOf(a.Int + b.Int)
	case Holds[*List](x) || Holds[*List](y):
		return d.ListOf(slices.Concat(d.ItemsToExtend(x), d.Items(y, Cached)))
	case Holds[*Text](x) || Holds[*Text](y):
		return d.Concat(x, y)
	case isLength(x) && isLength(y) && (!aNumber || !bNumber):
		sum := d.Derive(x, y)
		sum.LengthOf = d.ListOf(slices.Concat(counted(x), counted(y)))
		return sum
	case Holds[Number](x) || Holds[Number](y):
		return d.Derive(x, y)
	}
	// Two unknowns may turn out to be strings or lists.
	return d.Host.Lazy(d.Derive(x, y), func(e Effort) Value {
		if p, q := d.Resolve(x, e), d.Resolve(y, e); p != x || q != y {
			return d.Add(p, q)
		}
		return nil
	})
}

// isLength reports whether a value is an unknown length, or a number that is small enough to stand for one.
func isLength(v Value) bool {
	if n, ok := v.(Number); ok {
		return n.Int >= 0 && n.Int <= limit.Position
	}
	u, ok := v.(*Unknown)
	return ok && u.LengthOf != nil && !Holds[*Text](u.LengthOf)
}

// counted returns as many items as a length says, so that a sum of lengths is known to be 0 only where each is.
func counted(length Value) []Item {
	if n, ok := length.(Number); ok {
		return slices.Repeat([]Item{{When: cond.True, Value: n}}, n.Int)
	}
	return []Item{{When: cond.True, Value: length.(*Unknown).LengthOf, Spread: true}}
}

// Combine is -, & or | on numbers, sets and dictionaries.
func (d *Domain) Combine(op ir.Op, x, y Value) Value {
	x, y = d.Resolve(x, Shallow), d.Resolve(y, Shallow)
	a, aNumber := x.(Number)
	b, bNumber := y.(Number)
	switch {
	case op == ir.Subtract && aNumber && bNumber && !d.Approximate:
		return NumberOf(a.Int - b.Int)
	case op == ir.Subtract && bNumber && isLength(x) && isLength(y) && !aNumber:
		position := d.Derive(x)
		position.beforeEnd = uint8(b.Int)
		return position
	case op == ir.Subtract && Holds[*List](x):
		return d.MapItems(x, func(v Value, _ Number) (Value, cond.Cond) { return v, d.Contains(y, v).Not() })
	case op == ir.Intersect && (Holds[*List](x) || Holds[*List](y)):
		// A set that is written out has the names as the code spells them.
		if !Holds[*List](x) || Holds[*List](y) && d.TaintOf(x, 2)&TaintOther != 0 {
			x, y = y, x
		}
		return d.MapItems(x, func(v Value, _ Number) (Value, cond.Cond) { return v, d.Contains(y, v) })
	case op == ir.Union && (Holds[*Record](x) || Holds[*Record](y)):
		return d.Merged(x, y)
	case op == ir.Union && (Holds[*List](x) || Holds[*List](y)):
		return d.Add(x, y)
	}
	return d.Derive(x, y)
}

// Merged returns a new record with the entries of all the values, the later winning.
func (d *Domain) Merged(values ...Value) *Record {
	r := d.NewRecord()
	for _, v := range values {
		d.Spread(r, v)
	}
	return r
}

// Slice returns part of a list or string. A missing bound is nil.
func (d *Domain) Slice(x, low, high Value) Value {
	if low == nil {
		low = Number{}
	}
	from, fromKnown := fromEnd(d.Resolve(low, Shallow)).(Number)
	to, toKnown := fromEnd(d.Resolve(high, Shallow)).(Number)
	if toKnown && to.Int == 0 && d.Host.Semantics().NullIsZero {
		// A slice of nil is nil, which gives a child the whole environment.
		if IsNull(x) {
			return x
		}
		if _, isText := x.(*Text); !isText {
			return d.NewList()
		}
	}
	if !fromKnown || high != nil && !toKnown {
		return d.Derive(x, low, high)
	}
	bounds := func(length int) (start, end int) {
		clamp := func(n int) int {
			if n < 0 {
				n += length
			}
			return max(0, min(n, length))
		}
		if start, end = clamp(from.Int), length; toKnown {
			end = max(start, clamp(to.Int))
		}
		return start, end
	}
	return d.Lift(x, func(known Value) Value {
		if t, ok := known.(*Text); ok {
			return d.sliceText(t, bounds)
		}
		items := d.Items(known, Deep)
		if Certain(items) || from.Of != nil || to.Of != nil {
			start, end := bounds(len(items))
			return d.ListOf(slices.Clone(items[start:end]))
		}
		if start, end, isPlaced := d.ListOf(items).bounds(d, low, high); isPlaced {
			return d.ListOf(slices.Clone(items[start:end]))
		}
		if high == nil && from.Int >= 0 {
			return d.ListOf(slices.Clone(d.Drop(items, from.Int)))
		}
		return d.Derive(known)
	})
}

func (d *Domain) sliceText(t *Text, bounds func(length int) (int, int)) Value {
	start, end := bounds(len(t.String))
	known := len(hole.Head(t.String))
	startsCleanly := start <= known || t.Listed && (start-1)%hole.Size == 0
	switch {
	case end <= known || startsCleanly && end == len(t.String):
		return d.Like(t, t.String[start:end])
	case t.Listed && known == 0 && start == 0 && end == hole.Size:
		return d.Like(t, t.String[:end])
	case t.Listed && start <= known:
		return d.Like(t, t.String[start:known+hole.Size])
	}
	return d.Derive(t)
}

// View lists the keys, values or pairs of a record.
func (d *Domain) View(v Value, what string) Value {
	return d.Lift(v, func(known Value) Value {
		r, ok := known.(*Record)
		if !ok {
			return d.ListOf(d.Items(known, Deep))
		}
		return d.EntryList(r, func(key, v Value) Value {
			switch what {
			case "keys":
				return key
			case "values":
				return v
			}
			return d.NewList(key, v)
		})
	})
}

// CopyOf returns a shallow copy of a collection.
func (d *Domain) CopyOf(v Value) Value {
	return d.Lift(v, func(known Value) Value {
		switch source := known.(type) {
		case *Record:
			copied := d.Merged(source)
			copied.Type, copied.Class = source.Type, source.Class
			return copied
		case *List:
			copied := d.ListOf(slices.Clone(source.Items))
			copied.Set = source.Set
			return copied
		}
		return known
	})
}
