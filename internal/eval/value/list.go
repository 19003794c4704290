package value

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/ir/hole"
)

// List is a list, tuple, slice, array or set. An item may be there on some paths only.
type List struct {
	Items []Item
	// Made is the path on which the list was made.
	Made cond.Cond
	Set  bool
}

// Item is a member of a List, on the paths where When holds.
type Item struct {
	When  cond.Cond
	Value Value
	// Spread means that Value is an unknown that stands for any number of items.
	Spread bool
	// Loose marks an unquoted unknown in shell, which is usually one word but may be any number.
	Loose bool
	// Arm is the side of the latest join that it came from, if only one side had it.
	Arm *Arm
}

// Arm is one of two lists that were joined. It tells which items go together once their conditions are blurred.
type Arm struct {
	Side *Side
	// Inner is the item's arm before this join.
	Inner *Arm
}

// Side is an alternative that excludes another.
type Side struct{ Other *Side }

// onSide returns items, changed in place, as coming from a side.
func onSide(side *Side, items []Item) []Item {
	for i := range items {
		items[i].Arm = &Arm{side, items[i].Arm}
	}
	return items
}

// NewList returns a list of values that are all there.
func (d *Domain) NewList(values ...Value) *List {
	l := &List{Made: d.Path, Items: make([]Item, 0, len(values))}
	for _, v := range values {
		l.Add(cond.True, v)
	}
	return l
}

// ListOf returns a list of these items, which it keeps.
func (d *Domain) ListOf(items []Item) *List {
	d.Step(len(items) / limit.CopiesPerStep)
	if len(items) > limit.Items {
		items = append(items[:limit.Items:limit.Items], pastLimit(cond.True))
	}
	return &List{Made: d.Path, Items: items}
}

// pastLimit stands for the items that were too many, or too deep, to follow.
func pastLimit(when cond.Cond) Item {
	return Item{When: when, Value: &Unknown{Taint: TaintAbandoned}, Spread: true}
}

// Add appends a value that is there where when holds.
func (l *List) Add(when cond.Cond, v Value) {
	l.Items = append(l.Items, Item{When: when, Value: OrNull(v)})
}

// Extend adds items to a list, on the current path.
func (d *Domain) Extend(l *List, items []Item) {
	when := d.Since(l.Made)
	for _, it := range items {
		if it.When = d.And(when, it.When); len(l.Items) < limit.Items {
			l.Items = append(l.Items, it)
		}
	}
}

// Items returns what going through v gives on the current path: of a record its keys, or a Map's pairs.
func (d *Domain) Items(v Value, e Effort) []Item { return d.AppendItems(nil, cond.True, v, e) }

// ItemsToExtend is Items for a list that a longer one is made from. It leaves their conditions alone, so that joining the
// two lists again is no work, and the conditions do not grow with each step. The result must not be changed.
func (d *Domain) ItemsToExtend(v Value) []Item {
	if l, ok := d.Resolve(v, Cached).(*List); ok && !slices.ContainsFunc(l.Items, func(it Item) bool { return it.Spread && resolvable(it.Value, Cached) }) {
		return l.Items
	}
	return d.Items(v, Cached)
}

// AppendItems appends what going through v gives, where when holds.
func (d *Domain) AppendItems(items []Item, when cond.Cond, v Value, e Effort, within ...*List) []Item {
	d.Step(1)
	options := d.Options(d.ResolveCollection(v, e))
	for _, o := range options {
		outer := d.And(when, o.When)
		switch v := o.Value.(type) {
		case Null, nil:
		case *List:
			if len(items) > limit.Items {
				return append(items, pastLimit(outer))
			}
			if len(v.Items) > limit.LongList && outer == cond.True && !HasSpread(v.Items) {
				d.Step(len(v.Items) / limit.CopiesPerStep)
				items = append(items, v.Items...)
				continue
			}
			d.Step(len(v.Items) / 4)
			// A list may hold, in place of what it held before, an unknown that turns out to be the list itself.
			if slices.Contains(within, v) {
				continue
			}
			items = slices.Grow(items, len(v.Items))
			for _, it := range v.Items {
				it.When = d.Relative(d.And(outer, it.When))
				switch {
				case it.When == cond.False:
				case !it.Spread || !resolvable(it.Value, e) && !mayListNames(d, it.Value, e):
					items = append(items, it)
				case len(within) < limit.SpreadDepth:
					items = d.AppendItems(items, it.When, it.Value, e, append(within, v)...)
				default:
					items = append(items, pastLimit(it.When))
				}
			}
		case *Record:
			looped := "keys"
			if v.Type == MapType {
				looped = "entries"
			}
			items = d.AppendItems(items, outer, d.View(v, looped), e)
		case *Unknown:
			items = append(items, Item{When: outer, Value: v, Spread: true})
		default:
			items = append(items, Item{When: outer, Value: d.Derive(v), Spread: true})
		}
	}
	return items
}

// Relative simplifies a condition that the current path decides.
func (d *Domain) Relative(c cond.Cond) cond.Cond {
	switch {
	case c.Constant() || d.Path == cond.True:
	case !d.Possible(c, d.Path):
		return cond.False
	case d.Marks(c)&TaintListed == 0 && d.Implies(d.Path, c):
		// Doubt must stay visible, even on a path where it is settled.
		return cond.True
	}
	return c
}

// Certain reports whether all the items are there on every path, and none stands for several.
func Certain(items []Item) bool {
	return !slices.ContainsFunc(items, func(it Item) bool { return it.When != cond.True || it.Spread })
}

// JoinLists returns the list that is a where c holds and b elsewhere, sharing what they have in common.
func (d *Domain) JoinLists(c cond.Cond, a, b *List) *List {
	x, y := a.Items, b.Items
	d.Step((len(x) + len(y)) / limit.CopiesPerStep)
	alike := func(p, q Item) bool { return Same(p.Value, q.Value) && p.Spread == q.Spread }
	joined := make([]Item, 0, max(len(x), len(y)))
	if len(x) == len(y) && Certain(x) && Certain(y) && d.Depth < limit.CallDepth {
		d.Depth++
		for i := range x {
			joined = append(joined, Item{When: cond.True, Value: d.Choose(c, x[i].Value, y[i].Value)})
		}
		d.Depth--
		return &List{Items: joined, Made: cond.True, Set: a.Set}
	}
	shared := func(p, q Item) Item {
		if q.When = d.If(c, p.When, q.When); p.Arm != q.Arm {
			q.Arm = nil
		}
		return q
	}
	for len(x) > 0 && len(y) > 0 {
		if !alike(x[0], y[0]) {
			// Two copies of an environment are the same but for what each has dropped or gained.
			i, j := firstSharedVariable(x, y)
			if i < 0 {
				break
			}
			joined, x, y = slices.Concat(joined, d.Guarded(c.Not(), y[:j]), d.Guarded(c, x[:i])), x[i:], y[j:]
		}
		joined = append(joined, shared(x[0], y[0]))
		x, y = x[1:], y[1:]
	}
	var tail []Item
	for len(x) > 0 && len(y) > 0 && alike(x[len(x)-1], y[len(y)-1]) {
		tail = append(tail, shared(x[len(x)-1], y[len(y)-1]))
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	slices.Reverse(tail)
	// Lists that are joined again and again can double each time.
	if len(x) > 0 && len(y) > 0 {
		x, y = d.summarizedIfMany(x, y)
	}
	if x, y = d.Guarded(c, x), d.Guarded(c.Not(), y); len(x) > 0 && len(y) > 0 {
		then := &Side{}
		then.Other = &Side{Other: then}
		x, y = onSide(then, x), onSide(then.Other, y)
	}
	result := d.ListOf(d.withoutEchoes(slices.Concat(joined, y, x, tail), len(joined)))
	result.Made, result.Set = cond.True, a.Set
	return result
}

// firstSharedVariable returns where two lists first have the same entry of an environment, or -1.
func firstSharedVariable(x, y []Item) (i, j int) {
	for i, it := range x {
		if t, ok := it.Value.(*Text); ok && t.Listed && isEntry(t) {
			if j := slices.IndexFunc(y, func(other Item) bool { return Same(t, other.Value) }); j >= 0 {
				return i, j
			}
		}
	}
	return -1, -1
}

// withoutEchoes makes one item of the two at a seam, if they are the same and no path has both. Code that either
// overwrites or appends would otherwise double a list each time.
func (d *Domain) withoutEchoes(items []Item, seam int) []Item {
	if seam == 0 || seam == len(items) {
		return items
	}
	first, next := &items[seam-1], items[seam]
	if !Same(first.Value, next.Value) || first.Spread != next.Spread || d.Possible(first.When, next.When) {
		return items
	}
	first.When, first.Arm = d.Or(first.When, next.When), nil
	return slices.Delete(items, seam, seam+1)
}

// Guarded returns the items as they are where c holds too.
func (d *Domain) Guarded(c cond.Cond, items []Item) []Item {
	kept := make([]Item, 0, len(items))
	for _, it := range items {
		if it.When = d.And(c, it.When); it.When != cond.False {
			kept = append(kept, it)
		}
	}
	return kept
}

// HasSpread reports whether one of the items stands for any number.
func HasSpread(items []Item) bool {
	return slices.ContainsFunc(items, func(it Item) bool { return it.Spread })
}

// MapItems applies f to each item on its path, and keeps the results where f's condition holds.
func (d *Domain) MapItems(v Value, f func(v Value, position Number) (Value, cond.Cond)) *List {
	source := d.ListOf(d.Items(v, d.EffortFor(v)))
	result := d.NewList()
	for i, it := range source.Items {
		d.Host.Aside(func() {
			d.Under(it.When, func() {
				element := it.Value
				if it.Spread {
					element, d.Approximate = d.namedElement(it.Value), true
				}
				mapped, keep := f(d.Narrow(element), Number{Int: i, Of: source})
				if it.Spread && mapped == element {
					mapped = it.Value
				} else if it.Spread {
					it.Spread, keep = false, d.And(keep, d.NonEmpty(it.Value))
				}
				if it.Value, it.When = OrNull(mapped), d.And(it.When, keep); it.When != cond.False {
					result.Items = append(result.Items, it)
				}
			})
		})
	}
	return result
}

// SomeElement returns an unknown that stands for any item of an unknown collection.
func (d *Domain) SomeElement(collection Value) *Unknown {
	element := &Unknown{Taint: d.TaintOf(collection, 1) &^ (TaintKey | TaintSelf), source: d.SourceOf(collection, 1)}
	d.NoteSpelled(element, collection)
	return element
}

// namedElement is SomeElement under the collection's names, so that a command whose words are quoted keeps its source.
func (d *Domain) namedElement(collection Value) *Unknown {
	element := d.SomeElement(collection)
	if u, ok := collection.(*Unknown); ok {
		element.Names = slices.Clone(u.Names)
	}
	return element
}

// JoinItems joins a list's items as strings, with a separator between those that are there.
func (d *Domain) JoinItems(v, separator Value) Value {
	if mayListNames(d, v, Deep) {
		v = d.Resolve(v, Global)
	}
	return d.Lift(v, func(known Value) Value {
		var parts []Value
		earlier, empty := cond.False, d.NewText("")
		for _, it := range d.Items(known, Deep) {
			piece := d.Concat(d.Choose(d.Relative(earlier), separator, empty), it.Value)
			parts = append(parts, d.Choose(it.When, piece, empty))
			earlier = d.Or(earlier, it.When)
		}
		return d.Concat(parts...)
	})
}

// summarizedIfMany returns one unknown for each of two lists, if the items that they do not share are too many to keep.
// It casts doubt only if they bear on a launch.
func (d *Domain) summarizedIfMany(x, y []Item) ([]Item, []Item) {
	count := len(x) + len(y)
	if count > limit.DifferingItems || count > limit.DifferingIrrelevantItems && d.Muted && !d.anyRelevant(x) && !d.anyRelevant(y) {
		return summary(d.anyRelevant(x)), summary(d.anyRelevant(y))
	}
	return x, y
}

func (d *Domain) anyRelevant(items []Item) bool {
	return slices.ContainsFunc(items, func(it Item) bool { return d.PlainlyRelevant(it.Value, 0) })
}

func summary(inDoubt bool) []Item {
	if inDoubt {
		return []Item{pastLimit(cond.True)}
	}
	return []Item{{When: cond.True, Value: &Unknown{}, Spread: true}}
}

// ValuesOf returns the items' values, without their conditions.
func ValuesOf(items []Item) []Value {
	values := make([]Value, len(items))
	for i, it := range items {
		values[i] = it.Value
	}
	return values
}

// ItemAt returns l[position].
func (d *Domain) ItemAt(l *List, position Value) Value {
	n, ok := fromEnd(position).(Number)
	switch {
	case !ok:
		if t, isText := position.(*Text); isText && hole.Known(t.String) {
			return Null{}
		}
		var some Value = d.Derive(l, position)
		if len(l.Items) <= limit.Options/2 && Certain(l.Items) {
			for _, it := range l.Items {
				some = d.Choose(d.Maybe(), it.Value, some)
			}
		}
		return some
	case n.Of != nil && !Certain(l.Items) && n.Int < len(n.Of.Items):
		if it := n.Of.Items[n.Int]; len(n.Of.Items) <= len(l.Items) && !it.Spread {
			return d.Narrow(it.Value)
		}
	}
	return OrNull(d.Nth(l, n.Int))
}

// StoreItem sets l[key], on the current path.
func (d *Domain) StoreItem(l *List, key, v Value) {
	position := d.Resolve(key, Shallow)
	n, _ := position.(Number)
	if at, ok := l.Place(position); ok && at < len(l.Items) && !l.Items[at].Spread && (n.Of != nil || l.Items[at].When == cond.True) {
		l.Items = slices.Clone(l.Items)
		l.Items[at].Value = d.Choose(d.Since(l.Made), v, l.Items[at].Value)
		return
	}
	// A position that is not known fills or overwrites some slot, which for a reader is one more item.
	d.Extend(l, []Item{{When: cond.True, Value: v}})
}
