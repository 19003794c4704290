package value

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
)

// Record is a dictionary, map, object, struct or environment.
type Record struct {
	Entries []*Entry
	// positions has the first entries by key. Copies of the record share it, so it is replaced and never changed.
	positions map[string]int32
	Made      cond.Cond
	Type      ir.Type
	// Class is set for an instance of one, and Command for a command that can be started. Their types belong to the
	// interpreter and the libraries.
	Class, Command any
	// Beneath has the entries that show through from a prototype or a lower layer, and cannot be removed here.
	Beneath *Record
	// CopiedAt lists where an environment was copied into this one, and Scrubbed means that something was then removed.
	CopiedAt            []ir.Span
	Scrubbed, searching bool
	// Frozen means that it can no longer be changed.
	Frozen bool
}

// Entry is a member of a Record, on the paths where When holds.
type Entry struct {
	Key   *Text
	When  cond.Cond
	Value Value
	// Spread means that Value is an unknown whose entries were added.
	Spread bool
	// Assigned marks a shell variable that is in the environment only if it was inherited.
	Assigned bool
}

// NewRecord returns an empty record.
func (d *Domain) NewRecord() *Record { return &Record{Made: d.Path} }

// Find returns the entry with exactly this key, or nil.
func (r *Record) Find(key string) *Entry {
	const few = 12
	if len(r.Entries) > len(r.positions)+few+len(r.positions)/4 {
		r.positions = make(map[string]int32, len(r.Entries))
		for i, e := range r.Entries {
			r.positions[e.Key.String] = int32(i)
		}
	}
	if i, ok := r.positions[key]; ok {
		return r.Entries[i]
	}
	for _, e := range r.Entries[len(r.positions):] {
		if e.Key.String == key {
			return e
		}
	}
	return nil
}

// Insert adds an entry whose key is new.
func (r *Record) Insert(e *Entry) { r.Entries = append(r.Entries, e) }

// Discard takes some entries out, on all paths.
func (r *Record) Discard(unwanted func(*Entry) bool) {
	r.Entries, r.positions = slices.DeleteFunc(r.Entries, unwanted), nil
}

// CloneRecord returns a copy whose entries can be changed.
func (d *Domain) CloneRecord(r *Record) *Record {
	d.Step(len(r.Entries) / 8)
	copied := *r
	copied.Made, copied.searching, copied.Beneath, copied.Frozen = d.Path, false, nil, false
	entries := make([]Entry, len(r.Entries))
	copied.Entries = make([]*Entry, len(r.Entries))
	for i, e := range r.Entries {
		entries[i] = *e
		copied.Entries[i] = &entries[i]
	}
	return &copied
}

// KeyOf returns a value as the key of an entry.
func (d *Domain) KeyOf(v Value) *Text {
	if t, ok := v.(*Text); ok {
		return t
	}
	return d.NewText(d.StringOf(v))
}

// Store sets an entry on the current path.
func (d *Domain) Store(r *Record, key, v Value) {
	d.ForEach(d.Expand(key, Shallow), func(option Value) {
		name := d.KeyOf(option)
		if !mayChange(d, r, name, false) {
			return
		}
		if !name.Listed {
			d.Keys.Touch(name.String)
		}
		if r == d.Host.ProcessEnv() {
			d.Put(r, name, d.Since(r.Made), d.asRestored(name.String, v))
		} else {
			d.Put(r, name, d.Since(r.Made), v)
		}
	})
}

// mayChange prepares for a change to an entry, and reports whether it is to be made.
func mayChange(d *Domain, r *Record, name *Text, removes bool) bool {
	if r.Frozen {
		d.Keys.NoteAttempt(name.String, "the object is frozen, so it cannot be changed")
		return false
	}
	return r != d.Host.ProcessEnv() || d.Keys.ChangeProcessEnv(name, removes)
}

// asRestored takes a variable's own value, when it is put back in the process's environment, for inherited again.
func (d *Domain) asRestored(name string, v Value) Value {
	isOwn := func(option Value) bool {
		u, ok := option.(*Unknown)
		return ok && u.Read != nil && u.Variable != nil && u.Variable.Name == name
	}
	if !slices.ContainsFunc(OptionsOf(v), func(o Option) bool { return isOwn(o.Value) }) {
		return v
	}
	return d.Each(v, func(option Value) Value {
		if isOwn(option) {
			return d.Inherited(name, option.(*Unknown).Variable.Server)
		}
		return option
	})
}

// Put sets an entry where when holds, without being observed as Store is.
func (d *Domain) Put(r *Record, key *Text, when cond.Cond, v Value) *Entry {
	e := r.Find(key.String)
	if e == nil {
		if !hole.Known(key.String) && !key.Listed && (IsNull(v) || Same(v, &Text{})) && d.Inherits(r) {
			// To empty a variable is to scrub it.
			r.Scrubbed = true
			mayRemove(d, r, key, when)
		}
		e = &Entry{Key: key, When: when, Value: v}
		r.Insert(e)
		return e
	}
	if key.Listed && IsInherited(v) && d.Possible(d.And(d.Path, e.When), d.Where(e.Value, func(old Value) cond.Cond { return cond.Of(!IsInherited(old)) })) {
		d.Keys.NoteAttempt(key.String, "a later copy of the environment puts it back")
	}
	// A copy made on other paths does not take back that code named the key on these.
	if !key.Listed || IsInherited(e.Value) || d.Possible(e.When, when) {
		e.Key = key
	}
	e.Value, e.When, e.Assigned = d.Choose(d.Or(when, e.When.Not()), v, e.Value), d.Or(e.When, when), false
	return e
}

// Remove deletes an entry on the current path. A key that is not known may be any that it could equal.
func (d *Domain) Remove(r *Record, key Value) {
	d.ForEach(d.Expand(key, Global), func(option Value) {
		name := d.KeyOf(option)
		if !mayChange(d, r, name, true) {
			return
		}
		when := d.Since(r.Made)
		if under := r.beneath(name.String); under != nil {
			d.Put(r, under.Key, d.And(when, under.When), under.Value)
			d.Keys.NoteAttempt(name.String, "it is removed only from a layer on top of the environment, and shows through")
			return
		}
		r.Scrubbed = true
		if hole.Known(name.String) || name.Listed {
			d.Keys.NoteRemoval(name)
			if e := r.Find(name.String); e != nil {
				e.When = d.And(e.When, when.Not())
			} else if d.Inherits(r) && !d.Host.Tracks(name.String) {
				r.Insert(&Entry{Key: name, When: when.Not(), Value: d.Inherited(name.String, false)})
			}
			return
		}
		if !d.isOwnAddition(r, name) {
			mayRemove(d, r, name, when)
		}
	})
}

// mayRemove casts doubt on each entry that an unknown name could mean.
func mayRemove(d *Domain, r *Record, name *Text, when cond.Cond) {
	doubt := d.And(when, d.Marked(TaintListed|d.TaintOf(name, 2)&TaintParam))
	for _, e := range r.Entries {
		if MayEqual(e.Key.String, name.String) {
			e.When = d.And(e.When, doubt.Not())
		}
	}
}

// isOwnAddition reports whether an unknown name is one of those that were added to a record. Code that weeds out
// such entries, as it does those with no value, takes nothing that the record had before.
func (d *Domain) isOwnAddition(r *Record, name *Text) bool {
	source := d.SourceOf(name, 2)
	return slices.ContainsFunc(r.Entries, func(e *Entry) bool {
		return e.Key.String == name.String || e.Spread && source != nil && d.SourceOf(e.Value, 0) == source
	})
}

// Spread copies the entries of v into a record, on the current path.
func (d *Domain) Spread(r *Record, v Value) {
	effort := d.EffortFor(v)
	if u, ok := v.(*Unknown); ok && effort < Global && d.Host.IsEnvironment(u) {
		effort = Global
	}
	d.ForEach(d.ResolveCollection(v, effort), func(option Value) {
		switch source := option.(type) {
		case *Record:
			d.Step(len(source.Entries) / 4)
			r.Scrubbed = r.Scrubbed || source.Scrubbed
			r.CopiedAt = append(slices.Clip(r.CopiedAt), d.Keys.CopySites(source)...)
			for _, e := range slices.Clone(source.Entries) {
				if !mayChange(d, r, e.Key, false) {
					continue
				}
				if when := d.And(d.Since(r.Made), e.When); when != cond.False {
					copied := d.Put(r, e.Key, when, e.Value)
					copied.Spread, copied.Assigned = e.Spread, e.Assigned
				}
			}
		case *List:
			d.storePairs(r, source)
		case *Unknown:
			if isTested := source.Facts != nil || source.LengthOf != nil; isTested && !d.Possible(d.Path, d.Truth(source)) {
				// This is what `...(value && {…})` spreads where it has no value.
				return
			}
			d.overrideDefaults(r, source)
			d.Put(r, d.KeyOf(source), d.Since(r.Made), source).Spread = true
		}
	})
}

// overrideDefaults lets unknown options, which are laid over some defaults, turn each of their switches and fill in their blanks.
func (d *Domain) overrideDefaults(r *Record, options *Unknown) {
	if d.Inherits(r) {
		return
	}
	for _, e := range r.Entries {
		if _, isSwitch := e.Value.(cond.Cond); isSwitch {
			e.Value = d.Choose(d.Since(r.Made), d.Marked(options.Taint&TaintParam), e.Value)
		} else if Same(e.Value, &Text{}) && e.Key.String != strings.ToUpper(e.Key.String) {
			e.Value = d.Choose(d.Since(r.Made), d.Host.MemberOfUnknown(options, e.Key.String, ir.Type{}), e.Value)
		}
	}
}

// storePairs sets an entry for each [key, value] item.
func (d *Domain) storePairs(r *Record, pairs *List) {
	for _, it := range d.Items(pairs, Deep) {
		d.Under(it.When, func() {
			if it.Spread {
				d.Spread(r, d.SomeElement(it.Value))
			} else {
				d.Store(r, d.Host.ItemOf(it.Value, Number{Int: 0}), d.Host.ItemOf(it.Value, Number{Int: 1}))
			}
		})
	}
}

// EntryList returns a list with an item made from each entry.
func (d *Domain) EntryList(r *Record, makeItem func(key, v Value) Value) *List {
	l := d.NewList()
	for _, e := range slices.Clone(r.Entries) {
		when := d.Relative(e.When)
		switch {
		case when == cond.False:
		case e.Spread:
			l.Items = append(l.Items, Item{When: when, Value: d.SomeElement(e.Value), Spread: true})
		default:
			assumeWord(d, e)
			key := *e.Key
			if r == d.Host.ProcessEnv() {
				key.At, key.Listed = d.Host.Location(), true
			}
			l.Add(when, makeItem(d.Like(&key, key.String), d.Narrow(e.Value)))
		}
	}
	d.Step(len(l.Items) / 4)
	return l
}

// MapType marks JavaScript's Map, whose entries are not its properties.
var MapType = ir.Type{Name: "Map"}

// beneath returns the entry of a lower layer that shows through once a key is removed, or nil.
func (r *Record) beneath(key string) *Entry {
	if r.Beneath == nil {
		return nil
	}
	return r.Beneath.Find(key)
}
