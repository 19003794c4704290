package value

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// Facts are the conditions on one unknown, kept so that the same test has the same outcome each time.
type Facts struct {
	Exists, Filled cond.Cond
	// Equals has the constants that it was compared with. It can equal only one of them.
	Equals []Option
}

// relation is a test of two partly known strings.
type relation struct{ test, a, b string }

// FactsOf returns the conditions on an unknown.
func (d *Domain) FactsOf(u *Unknown) *Facts {
	if u.Facts == nil {
		u.Facts = &Facts{Exists: d.NewAtom(u.Taint), Filled: d.NewAtom(u.Taint)}
	}
	return u.Facts
}

// NewAtom returns a new condition on values with these taints.
func (d *Domain) NewAtom(t Taint) cond.Cond {
	if t&TaintKept != 0 && t&TaintPoolEnv != 0 {
		t |= MarkPoolMatch
	}
	if t&TaintOther != 0 {
		t &^= TaintListed
	}
	return d.Marked(t)
}

// Marked returns a new condition with exactly these marks.
func (d *Domain) Marked(t Taint) cond.Cond {
	if t&TaintListed != 0 {
		d.Doubt = d.Host.Location()
	}
	return d.Atom(d.Host.FrameClock(), t)
}

// Maybe returns a new condition about which nothing is known.
func (d *Domain) Maybe() cond.Cond { return d.Marked(0) }

// Relate returns a condition for a test that cannot be decided, the same each time.
func (d *Domain) Relate(test string, a, b Value) cond.Cond {
	key := relation{test, d.StringOf(a), d.StringOf(b)}
	c, ok := d.relations[key]
	if !ok {
		c = d.NewAtom(d.TaintOf(a, 2) | d.TaintOf(b, 2))
		d.relations[key] = c
		d.Keys.NoteMembership(c, a, b)
	}
	return c
}

// Filled returns the condition that an unknown is there and not empty, without noting a test of it.
func (d *Domain) Filled(u *Unknown) cond.Cond {
	f := d.FactsOf(u)
	return d.And(f.Exists, f.Filled)
}

// tested works out a value for a test of it. An environment gets the effort that a launch will spend on it later, or
// the launch would be seen on a path where the test failed though it cannot.
func (d *Domain) tested(v Value) Value {
	if slices.ContainsFunc(OptionsOf(v), func(o Option) bool {
		u, ok := o.Value.(*Unknown)
		return ok && u.Compute != nil && lexicon.EndsInEnvironment(u.Name())
	}) {
		return d.Resolve(v, Deep)
	}
	return d.Resolve(v, Shallow)
}

// Truth returns the condition that v counts as true.
func (d *Domain) Truth(v Value) cond.Cond {
	return d.Where(d.tested(v), func(option Value) cond.Cond {
		switch option.(type) {
		case *List, *Record:
			if d.Host.Semantics().EmptyIsTrue {
				return cond.True
			}
		}
		return d.NonEmpty(option)
	})
}

// NonEmpty returns the condition that v is not a zero value and has some content.
func (d *Domain) NonEmpty(v Value) cond.Cond {
	return d.Where(d.tested(v), func(option Value) cond.Cond {
		switch v := option.(type) {
		case cond.Cond:
			return v
		case Null, nil:
			return cond.False
		case Number:
			return cond.Of(v.Int != 0)
		case *Text:
			return d.textNonEmpty(v)
		case *List:
			return d.atLeast(v, 1)
		case *Record:
			return d.hasEntries(v)
		case *Unknown:
			if v.LengthOf != nil {
				return d.NonEmpty(v.LengthOf)
			}
			d.Keys.NoteTest(v, seen.Filled)
			return d.Filled(v)
		case Lib:
			return d.Relate("true", d.NewText(string(v)), nil)
		}
		return cond.True
	})
}

func (d *Domain) textNonEmpty(t *Text) cond.Cond {
	if hole.Fill(t.String, func(rune) string { return "" }) != "" || t.Listed {
		return cond.True
	}
	result := cond.False
	d.EachHole(t.String, func(inner Value) {
		d.Step(1)
		result = d.Or(result, d.NonEmpty(inner))
	})
	return result
}

// Exists returns the condition that v is not null.
func (d *Domain) Exists(v Value) cond.Cond {
	v = d.tested(v)
	// A helper may have left a key's value in only where it is not empty.
	kindOf := func(u *Unknown) seen.TestKind {
		mayBeEmpty := func(o Option) bool { return o.Value == Value(u) && !d.Implies(o.When, d.FactsOf(u).Filled) }
		if u.Read == nil || slices.ContainsFunc(OptionsOf(v), mayBeEmpty) {
			return seen.Exists
		}
		return seen.Filled
	}
	return d.Where(v, func(option Value) cond.Cond {
		switch v := option.(type) {
		case Null, nil:
			return cond.False
		case *Unknown:
			d.Keys.NoteTest(v, kindOf(v))
			return d.FactsOf(v).Exists
		}
		return cond.True
	})
}

// WithDefault returns v, or fallback where there is none. An empty fallback does not tell empty from absent.
func (d *Domain) WithDefault(v, fallback Value) Value {
	if t, ok := fallback.(*Text); fallback == nil || IsNull(fallback) || ok && t.String == "" {
		return d.Each(v, func(option Value) Value {
			if IsNull(option) {
				return OrNull(fallback)
			}
			return option
		})
	}
	return d.Choose(d.Exists(v), v, fallback)
}
