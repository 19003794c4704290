package value

import (
	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
)

// This file says what a record has under a key, which may be only partly known.

// Lookup returns the value under a key, or null.
func (d *Domain) Lookup(r *Record, key Value) Value {
	e := Shallow
	if len(r.Entries) > 0 && !d.LowOnBudget() && !d.Inherits(r) {
		e = Deep
	}
	return d.Each(d.Expand(key, e), func(option Value) Value {
		name := d.KeyOf(option)
		found := r.Find(name.String)
		if found == nil || found.Spread {
			return d.lookupMissing(r, name)
		}
		if name.Listed && !d.Inherits(r) {
			d.Keys.NoteNamed(name.String, found.Key.At)
		}
		v := d.Narrow(found.Value)
		if when := d.Relative(found.When); when != cond.True {
			v = d.Choose(when, v, d.fromSpreads(r, name))
		}
		if !name.Listed && (r == d.Host.ProcessEnv() || IsInherited(v)) {
			return d.Keys.ReadKey(name, v)
		}
		return v
	})
}

func (d *Domain) lookupMissing(r *Record, name *Text) Value {
	// A tracked key has an entry unless it was removed.
	if d.Inherits(r) && !d.Host.Tracks(name.String) {
		if hole.Known(name.String) {
			return d.Keys.ReadKey(name, d.Inherited(name.String, false))
		}
		return d.Derive(name)
	}
	result := d.fromSpreads(r, name)
	if hole.Known(name.String) && !name.Listed && r.Type.Name != "" {
		return result
	}
	for _, e := range r.Entries {
		// A table looked up by an unknown name gives any of its values.
		if !e.Spread && (!hole.Known(name.String) || !hole.Known(e.Key.String)) && MayEqual(name.String, e.Key.String) {
			result = d.Choose(hasKey(d, e, name), e.Value, result)
		}
	}
	return result
}

func hasKey(d *Domain, e *Entry, name *Text) cond.Cond {
	return matches(d, e.When, d.Equal(d.Like(name, name.String), d.Like(e.Key, e.Key.String)))
}

// matches returns the condition that a member of a collection is there and passes a test. A test that leaves an inherited
// variable in doubt does so on any path, and pairing each with its own path would make the condition grow exponentially.
func matches(d *Domain, there, passes cond.Cond) cond.Cond {
	if d.Marks(passes)&(TaintListed|TaintOther) != 0 && d.Possible(there, d.Path) {
		return passes
	}
	return d.And(there, passes)
}

func (d *Domain) fromSpreads(r *Record, name *Text) Value {
	var result Value = Null{}
	// What was spread into a record may turn out to be that record.
	if r.searching {
		return result
	}
	r.searching = true
	defer func() { r.searching = false }()
	for _, e := range r.Entries {
		if e.Spread {
			result = d.Choose(d.Relative(e.When), d.Host.ItemOf(e.Value, name), result)
		}
	}
	return result
}

// Field returns the value of a named entry, or nil if the record never has one.
func (d *Domain) Field(v Value, name string) Value {
	found := d.Each(d.Resolve(v, Deep), func(option Value) Value {
		switch option := option.(type) {
		case *Record:
			return d.Lookup(option, d.NewText(name))
		case *Unknown:
			return d.Host.MemberOfUnknown(option, name, ir.Type{})
		}
		return Null{}
	})
	if IsNull(found) {
		return nil
	}
	return found
}

// Has returns the condition that a record has a key.
func (d *Domain) Has(r *Record, key Value) cond.Cond {
	return d.Where(d.Expand(key, Shallow), func(option Value) cond.Cond {
		name := d.KeyOf(option)
		if d.Inherits(r) && !name.Listed {
			return d.Exists(d.Lookup(r, name))
		}
		if found := r.Find(name.String); found != nil && !found.Spread && d.Relative(found.When) == cond.True {
			if name.Listed && !d.Inherits(r) {
				d.Keys.NoteNamed(name.String, found.Key.At)
			}
			return cond.True
		}
		result := cond.False
		for _, e := range r.Entries {
			if e.Spread {
				result = d.Or(result, matches(d, e.When, d.Relate("in", e.Value, name)))
			} else if MayEqual(name.String, e.Key.String) {
				result = d.Or(result, hasKey(d, e, name))
			}
		}
		return result
	})
}

func (d *Domain) hasEntries(r *Record) cond.Cond {
	result := cond.Of(r.Class != nil || r.Type.Name != "")
	for _, e := range r.Entries {
		when := e.When
		if e.Spread {
			when = d.And(when, d.NonEmpty(e.Value))
		}
		if result = d.Or(result, when); result == cond.True {
			break
		}
	}
	return result
}
