package value

import (
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir/hole"
)

// both returns the condition under which f holds of a and b, each worked out as far as the other deserves.
func (d *Domain) both(a, b Value, f func(a, b Value) cond.Cond) cond.Cond {
	e := Shallow
	if (d.TaintOf(a, 1)|d.TaintOf(b, 1))&TaintListed != 0 {
		e = Global
	} else if t, ok := b.(*Text); ok && !d.LowOnBudget() && d.Host.RelevantText(t.String) {
		e = Deep
	}
	b = d.Expand(b, e)
	return d.Where(d.Expand(a, e), func(x Value) cond.Cond {
		return d.Where(b, func(y Value) cond.Cond {
			d.Step(1)
			return f(x, y)
		})
	})
}

// Equal returns the condition that two values are equal.
func (d *Domain) Equal(a, b Value) cond.Cond {
	if IsNull(b) && !d.Host.Semantics().NullIsZero && d.TaintOf(a, 1)&TaintListed == 0 {
		// Asked of the whole, the test shows where a key's value is there only if it is not empty.
		return d.Exists(d.Expand(a, Shallow)).Not()
	}
	asksForBlank := d.IsBlank(a) || d.IsBlank(b)
	return d.both(a, b, func(x, y Value) cond.Cond {
		if rank(x) < rank(y) {
			x, y = y, x
		}
		if !asksForBlank && d.IsBlank(y) && d.TaintOf(x, 2)&TaintEvidence != 0 {
			// What stands in for a missing variable is no process's id.
			return cond.False
		}
		return d.equalOptions(x, y)
	})
}

// rank orders values so that the less known of a pair comes first.
func rank(v Value) int {
	switch v := v.(type) {
	case *Unknown:
		if v.Read != nil {
			return 6
		}
		return 5
	case *Text:
		if v.Listed || !hole.Known(v.String) {
			return 4
		}
		return 3
	case Null, nil:
		return 0
	case cond.Cond:
		return 1
	}
	return 2
}

func (d *Domain) equalOptions(x, y Value) cond.Cond {
	switch y := y.(type) {
	case Null, nil:
		if _, isUnknown := x.(*Unknown); d.Host.Semantics().NullIsZero && !isUnknown && !IsContainer(x) {
			return d.NonEmpty(x).Not()
		}
		return d.Exists(x).Not()
	case cond.Cond:
		if _, isUnknown := x.(*Unknown); isUnknown && y == cond.False && !d.Host.Semantics().NullIsZero {
			// A value that is missing is neither true nor false.
			return d.And(d.Exists(x), d.Truth(x).Not())
		}
		return d.If(d.Truth(x), y, y.Not())
	case *Text:
		if y.String == "" {
			return d.NonEmpty(x).Not()
		}
	}
	if Same(x, y) && isEdited(d, x) {
		return d.Relate("unchanged", x, y)
	}
	switch x := x.(type) {
	case *Unknown:
		return d.equalUnknown(x, y)
	case *Text:
		if other, ok := y.(*Text); ok {
			return d.equalTexts(x, other)
		}
		return d.Relate("==", x, y)
	case Number:
		if other, ok := y.(Number); ok {
			return cond.Of(x.Int == other.Int)
		}
	}
	if x == y {
		return cond.True
	}
	return d.NewAtom(d.TaintOf(x, 2) | d.TaintOf(y, 2))
}

func (d *Domain) equalUnknown(u *Unknown, other Value) cond.Cond {
	n, isNumber := other.(Number)
	t, isText := other.(*Text)
	switch {
	case Value(u) == other:
		return cond.True
	case isNumber && u.LengthOf != nil:
		return d.And(d.longerThan(u, n.Int-1), d.longerThan(u, n.Int).Not())
	case isNumber:
		return d.EqualConstant(u, &Text{String: strconv.Itoa(n.Int)})
	case isText && hole.Known(t.String) && !t.Listed:
		return d.EqualConstant(u, t)
	}
	return d.Keys.Compare(u, other)
}

// EqualConstant returns the condition that an unknown is this constant, and so no other.
func (d *Domain) EqualConstant(u *Unknown, constant *Text) cond.Cond {
	if u.Variable != nil && u.Variable.Name == Platform {
		switch constant.String {
		case "win32", "windows", "nt", "Windows":
			return cond.False
		case "posix":
			return cond.True
		}
	}
	f := d.FactsOf(u)
	taken := cond.False
	for _, o := range f.Equals {
		if Same(o.Value, constant) {
			d.Keys.NoteValueTest(u, constant.String, o.When)
			return o.When
		}
		taken = d.Or(taken, o.When)
	}
	c := d.And(d.NewAtom(u.Taint), taken.Not())
	// An inherited key that equals a constant is not thereby tested for presence.
	if u.Variable == nil {
		c = d.And(c, d.Filled(u))
	} else {
		d.Keys.NoteValueTest(u, constant.String, c)
	}
	f.Equals = append(f.Equals, Option{c, constant})
	return c
}

func (d *Domain) equalTexts(a, b *Text) cond.Cond {
	switch {
	case a.String == b.String:
		if a.Listed {
			d.Keys.NoteNamed(a.String, b.At)
		}
		return cond.True
	case a.Listed && hole.Head(a.String) == b.String+"=" && d.Host.Tracks(b.String):
		d.Keys.NoteAttempt(b.String, "the filter compares the whole NAME=value entry with the bare name")
		return cond.False
	case hole.Known(a.String) && hole.Known(b.String), !MayEqual(a.String, b.String), a.String == d.OtherName.Hole && d.Host.Tracks(b.String):
		return cond.False
	case hole.Known(b.String) && !a.Listed && len(a.String) == len(b.String)+hole.Size && strings.HasPrefix(a.String, b.String):
		// This is the old way to ask for an empty value: "x$value" = x.
		return d.NonEmpty(d.ValueOf(a.String[len(b.String):])).Not()
	}
	return d.Relate("==", a, b)
}

// MayEqual reports whether the known starts and ends of two strings agree.
func MayEqual(a, b string) bool {
	agree := func(has func(string, string) bool, part func(string) string) bool {
		return !hole.Known(b) && has(part(a), part(b)) || !hole.Known(a) && has(part(b), part(a))
	}
	return a == b || agree(strings.HasPrefix, hole.Head) && agree(strings.HasSuffix, hole.Tail)
}

// Less returns the condition that a is less than b.
func (d *Domain) Less(a, b Value) cond.Cond {
	return d.both(a, b, func(x, y Value) cond.Cond {
		low, lowKnown := x.(Number)
		high, highKnown := y.(Number)
		if u, ok := y.(*Unknown); ok && lowKnown && u.LengthOf != nil {
			return d.longerThan(u, low.Int)
		}
		if u, ok := x.(*Unknown); ok && highKnown && u.LengthOf != nil {
			return d.longerThan(u, high.Int-1).Not()
		}
		if lowKnown && highKnown {
			return cond.Of(low.Int < high.Int)
		}
		if first, ok := x.(*Text); ok && hole.Known(first.String) {
			// Go's characters are strings here.
			if second, ok := y.(*Text); ok && hole.Known(second.String) && !d.Host.Semantics().Commands {
				return cond.Of(first.String < second.String)
			}
		}
		// An order proves nothing, even of a process id.
		return d.NewAtom((d.TaintOf(x, 1) | d.TaintOf(y, 1)) &^ TaintEvidence)
	})
}

// longerThan returns the condition that an unknown length exceeds n.
func (d *Domain) longerThan(length *Unknown, n int) cond.Cond {
	if n < 0 {
		return cond.True
	}
	if l, ok := length.LengthOf.(*List); ok {
		return d.atLeast(l, n+1)
	}
	if n >= longestWord && isWord(length.LengthOf) {
		return cond.False
	}
	if n == 0 {
		return d.NonEmpty(length.LengthOf)
	}
	return d.And(d.NonEmpty(length.LengthOf), d.NewAtom(length.Taint&^TaintEvidence))
}

// Length returns the length of a string or a list.
func (d *Domain) Length(v Value) Value {
	return d.Each(d.tested(v), func(option Value) Value {
		switch v := option.(type) {
		case Null:
			return Number{}
		case *Text:
			if hole.Known(v.String) || v.Listed {
				return Number{Int: len(v.String)}
			}
		case *List:
			if items := d.Items(v, Deep); Certain(items) {
				return Number{Int: len(items)}
			}
		}
		u := d.Derive(option)
		u.LengthOf = option
		return u
	})
}

// Contains returns the condition that a collection has a key or item, or a string a substring.
func (d *Domain) Contains(collection, wanted Value) cond.Cond {
	e := Shallow
	if d.TaintOf(wanted, 1)&(TaintListed|TaintOther) != 0 {
		e = Global
	}
	return d.Where(d.Resolve(collection, e), func(option Value) cond.Cond {
		switch c := option.(type) {
		case Null:
			return cond.False
		case *Record:
			return d.Has(c, wanted)
		case *Text:
			return d.MatchText(Substring, c, wanted)
		case *List:
			result := cond.False
			for _, it := range d.Items(c, e) {
				if it.Spread {
					result = d.Or(result, matches(d, it.When, d.Relate("in", it.Value, wanted)))
				} else {
					result = d.Or(result, matches(d, it.When, d.Equal(wanted, it.Value)))
				}
			}
			return result
		}
		if isWord(option) {
			return d.MatchText(Substring, option, wanted)
		}
		return d.Relate("in", option, wanted)
	})
}
