package value

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
)

// Effort is how much work a value is worth.
type Effort uint8

// The efforts.
const (
	// Cached takes only what was worked out already.
	Cached Effort = iota
	// Shallow runs small functions, to decide a test.
	Shallow
	// Deep runs any function.
	Deep
	// Global also looks through the project for what is stored in a field.
	Global
)

// Unknown is a value that is not known, or not yet.
type Unknown struct {
	// Names are the variables and fields that have held it, the latest last.
	Names []string
	Type  ir.Type
	// Holder is the object of which it is a field, if it is one.
	Holder *Unknown
	// Origin is the expression that first gave it.
	Origin seen.Origin
	// Field is the origin of a field that it was found to be stored in.
	Field *seen.Origin
	// Compute works the value out, or returns nil if it cannot with this effort.
	Compute func(Effort) Value
	Value   Value

	// Variable is set for the inherited value of an environment variable, and Read where it was asked for by name.
	Variable *Variable
	Read     *seen.Read
	// source is the unknown that this one is a part of, or was made from.
	source *Unknown
	// spelled, if set, is about the strings which it was made from.
	spelled *spelling
	// LengthOf is set for the length of something.
	LengthOf Value
	// Launches are those of a process handle.
	Launches []*seen.Launch

	Members map[string]Value
	// Written names the members that were stored while it was unknown. What it turns out to be lacks those stores.
	Written []string
	Facts   *Facts
	Hole    string
	// Searched is the last search that came by.
	Searched  int
	relevance relevance

	Taint Taint
	// Stored marks a field or a file's variable, which other code fills.
	Stored bool
	// Exact means that it is of Type itself, and of no subclass.
	Exact bool
	// IsWord marks a key's value that is taken for a plain word.
	IsWord bool
	// edited means that it also stands for what an edit of strings made of it, and so may differ from itself.
	edited bool
	// beforeEnd is how much less than the length of a list it is, if it is that.
	beforeEnd uint8
	// tried is the most effort that Compute has been given.
	tried Effort
}

// Name returns the latest variable or field that held the unknown, or "".
func (u *Unknown) Name() string {
	if len(u.Names) == 0 {
		return ""
	}
	return u.Names[len(u.Names)-1]
}

// Postpone notes that there was no time to work the unknown out, and lets a later asker try again.
func (u *Unknown) Postpone() { u.Taint, u.tried = u.Taint|TaintAbandoned, Cached }

// Label notes that a variable or field of this name holds v.
func Label(v Value, name string) {
	if name == "" || name[0] == '#' {
		return
	}
	for _, o := range OptionsOf(v) {
		if u, ok := o.Value.(*Unknown); ok && len(u.Names) < limit.Names && !slices.Contains(u.Names, name) {
			u.Names = append(u.Names, name)
		}
	}
}

// Attribute notes where v comes from, unless that is known already.
func Attribute(v Value, origin seen.Origin) {
	switch v := v.(type) {
	case *Unknown:
		if v.Origin.Expr == nil {
			v.Origin = origin
		}
	case *Choice:
		for _, o := range v.Options {
			Attribute(o.Value, origin)
		}
	}
}

// Resolve works out as much of v as the effort allows.
func (d *Domain) Resolve(v Value, e Effort) Value {
	return d.resolve(v, e, limit.Links)
}

func (d *Domain) resolve(v Value, e Effort, links int) Value {
	switch v := v.(type) {
	case *Unknown:
		if v.Value == nil && links <= 0 {
			v.Compute, v.Taint = nil, v.Taint|TaintAbandoned
		}
		if v.Value == nil && resolvable(v, e) && (e > Shallow || !d.LowOnBudget()) {
			// Setting tried first also ends a cycle.
			v.tried = e
			d.settle(v, v.Compute(e))
		}
		if v.Value != nil {
			return d.resolve(v.Value, e, links-1)
		}
	case *Choice:
		if slices.ContainsFunc(v.Options, func(o Option) bool { return resolvable(o.Value, e) }) {
			d.Step(len(v.Options))
			return d.Each(v, func(option Value) Value { return d.resolve(option, e, links-1) })
		}
		return d.Narrow(v)
	}
	return v
}

func resolvable(v Value, e Effort) bool {
	u, ok := v.(*Unknown)
	return ok && (u.Value != nil || u.Compute != nil && u.tried < e)
}

func (d *Domain) settle(u *Unknown, v Value) {
	if v == nil || leadsTo(v, u, 16) {
		return
	}
	for _, name := range u.Names {
		Label(v, name)
	}
	Attribute(v, u.Origin)
	for _, o := range OptionsOf(v) {
		if inner, ok := o.Value.(*Unknown); ok && u.Field != nil {
			inner.Field = u.Field
		}
	}
	if u.Facts != nil && neverBlank(v) {
		d.learned = d.And(d.learned, d.Filled(u))
	}
	u.Value, u.Compute = d.reconcile(u, v), nil
	d.settled++
}

func leadsTo(v Value, target *Unknown, depth int) bool {
	return slices.ContainsFunc(OptionsOf(v), func(o Option) bool {
		u, ok := o.Value.(*Unknown)
		return ok && (u == target || u.Value != nil && (depth == 0 || leadsTo(u.Value, target, depth-1)))
	})
}

// neverBlank reports whether a value has some content on every path.
func neverBlank(v Value) bool {
	return !slices.ContainsFunc(OptionsOf(v), func(o Option) bool {
		switch v := o.Value.(type) {
		case *Text:
			return hole.Fill(v.String, func(rune) string { return "" }) == ""
		case *List:
			return !slices.ContainsFunc(v.Items, func(it Item) bool { return it.When == cond.True && !it.Spread })
		case *Record:
			return !slices.ContainsFunc(v.Entries, func(e *Entry) bool { return e.When == cond.True && !e.Spread })
		}
		return true
	})
}

// reconcile makes a value that was worked out late agree with an earlier test of whether it is there.
func (d *Domain) reconcile(u *Unknown, v Value) Value {
	c, ok := v.(*Choice)
	if !ok || u.Facts == nil {
		return v
	}
	var missing, present Value
	for _, o := range c.Options {
		if t, isText := o.Value.(*Text); IsNull(o.Value) || isText && t.String == "" {
			missing = o.Value
		} else {
			present = d.Choose(o.When, o.Value, present)
		}
	}
	if missing == nil {
		return v
	}
	return d.Choose(u.Facts.Exists, present, missing)
}

// Lift applies f to each option of v. For an unknown it does so once that is worked out, if ever.
func (d *Domain) Lift(v Value, f func(Value) Value) Value {
	return d.Each(d.Resolve(v, Cached), func(option Value) Value {
		u, ok := option.(*Unknown)
		if !ok {
			return f(option)
		}
		result := &Unknown{Names: slices.Clone(u.Names), Taint: u.Taint &^ TaintKey, Stored: u.Stored, source: d.SourceOf(u, 0), spelled: u.spelled}
		if u.Compute == nil {
			return result
		}
		return d.Host.Lazy(result, func(e Effort) Value {
			if resolved := d.Resolve(u, e); resolved != Value(u) {
				return d.Lift(resolved, f)
			}
			result.Taint |= u.Taint & TaintAbandoned
			return nil
		})
	})
}

// OnDemand returns an unknown that is worked out by whichever code first looks at it.
func (d *Domain) OnDemand(compute func() Value) *Unknown {
	return &Unknown{Compute: func(Effort) Value { return compute() }}
}

// MemberOnce returns a member of an unknown, the same each time.
func (d *Domain) MemberOnce(u *Unknown, name string, create func() Value) Value {
	if known, ok := u.Members[name]; ok {
		return d.Narrow(known)
	}
	if u.Members == nil {
		u.Members = map[string]Value{}
	}
	v := create()
	u.Members[name] = v
	return v
}
