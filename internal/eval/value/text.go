package value

import (
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/ir/hole"
)

// NewText returns a string that is made at the current place.
func (d *Domain) NewText(s string) *Text {
	return &Text{String: s, At: d.Host.Location(), Born: d.Clock}
}

// Literal removes from a string of the source any character that could be taken for a hole.
func Literal(s string) string { return hole.Fill(s, func(rune) string { return "?" }) }

// Like returns s as a value with the origin of t. A lone hole gives back what it stands for.
func (d *Domain) Like(t *Text, s string) Value {
	if len(s) == hole.Size && !hole.Known(s) {
		if inner := d.InHole([]rune(s)[0]); inner != Value(d.OtherName) {
			return d.Narrow(inner)
		}
	}
	if len(s) > limit.Text {
		return d.Derive(t)
	}
	return &Text{String: s, At: t.At, inset: t.inset, Born: t.Born, Listed: t.Listed, Surveyed: t.Surveyed}
}

// ValueOf is NewText, except that a lone hole gives back what it stands for.
func (d *Domain) ValueOf(s string) Value { return d.Like(d.NewText(""), s) }

// InHole returns what a hole stands for.
func (d *Domain) InHole(r rune) Value {
	if n, _ := hole.Number(r); n >= 0 && n < len(d.holes) {
		return d.holes[n]
	}
	return &Unknown{}
}

// EachHole visits what each hole of a string stands for.
func (d *Domain) EachHole(s string, visit func(Value)) {
	for i := hole.Index(s); i >= 0 && i+hole.Size <= len(s); i = hole.Index(s) {
		visit(d.InHole([]rune(s[i : i+hole.Size])[0]))
		s = s[i+hole.Size:]
	}
}

func (d *Domain) holeFor(v Value, slot *string) string {
	if *slot == "" {
		if len(d.holes) >= hole.Max {
			return hole.Any
		}
		*slot = hole.New(len(d.holes))
		d.holes = append(d.holes, v)
	}
	return *slot
}

// StringOf returns v as a string with holes.
func (d *Domain) StringOf(v Value) string {
	switch v := d.Narrow(v).(type) {
	case *Text:
		return v.String
	case Number:
		return strconv.Itoa(v.Int)
	case Null, nil:
		return ""
	case *Unknown:
		return d.holeFor(v, &v.Hole)
	case *Choice:
		return d.holeFor(v, &v.hole)
	}
	return d.StringOf(d.Derive(v))
}

// Constant returns v if it is one wholly known string.
func (d *Domain) Constant(v Value) (string, bool) {
	t, ok := d.Resolve(v, Shallow).(*Text)
	if !ok || !hole.Known(t.String) {
		return "", false
	}
	return t.String, true
}

// Concat joins values as strings. The result takes its origin from the part that matters most.
func (d *Domain) Concat(parts ...Value) Value {
	var joined strings.Builder
	var origin *Text
	for _, part := range parts {
		part = d.Narrow(part)
		if t, ok := part.(*Text); ok && t.String != "" {
			origin = d.originWith(origin, t)
		}
		joined.WriteString(d.StringOf(part))
	}
	d.Step(joined.Len() / 64)
	if origin == nil {
		origin = d.NewText("")
	}
	return d.Like(origin, joined.String())
}

// originWith returns the origin of a string once another part is added to it.
func (d *Domain) originWith(origin, t *Text) *Text {
	// A document that grows piece by piece must not be read again for each.
	const opening = 1024
	isRelevant := func(t *Text) bool { return d.Host.RelevantText(t.String[:min(len(t.String), opening)]) }
	switch {
	case origin == nil || t.Listed:
		return t
	case origin.Listed:
		return origin
	case !isRelevant(t):
		// A path is written where its file is named, not where its folder is.
		if len(t.String) > 1 && t.String[0] == '/' && !strings.Contains(origin.String, " ") && !isRelevant(origin) {
			return t
		}
		return origin
	case !isRelevant(origin):
		return t
	}
	return origin.withInset(t, limit.Insets)
}

func (t *Text) withInset(inset *Text, room int) *Text {
	if t == nil || room == 0 {
		return inset
	}
	outer := *t
	outer.inset = t.inset.withInset(inset, room-1)
	return &outer
}

// PartWith returns the innermost part of a string that has some text, or nil.
func (t *Text) PartWith(text string) *Text {
	if t == nil {
		return nil
	}
	if inner := t.inset.PartWith(text); inner != nil || !strings.Contains(t.String, text) {
		return inner
	}
	return t
}

// joinTexts joins a string with an extension of itself by making only the extension a choice, so that a
// command built piece by piece stays one string. It returns nil for other values.
func (d *Domain) joinTexts(c cond.Cond, a, b Value) Value {
	longer, ok := a.(*Text)
	if !ok {
		return nil
	}
	var shorter string
	switch b := b.(type) {
	case *Text:
		shorter = b.String
	case *Choice:
		shorter = b.hole
	case *Unknown:
		shorter = b.Hole
	}
	// Two single words are alternatives, such as programs, even if one starts with the other.
	singleWords := hole.Known(shorter) && !strings.ContainsAny(shorter+longer.String, " \n'\"")
	if shorter == "" || len(shorter) >= len(longer.String) || singleWords {
		return nil
	}
	extension := func(s string) string {
		// The current path may be the one that extends, so the choice must not be narrowed to it.
		if optional, ok := d.Choose(c, d.Like(longer, s), d.NewText("")).(*Choice); ok {
			return d.holeFor(optional, &optional.hole)
		}
		return s
	}
	if rest, ok := strings.CutPrefix(longer.String, shorter); ok {
		return d.Like(longer, shorter+extension(rest))
	}
	if rest, ok := strings.CutSuffix(longer.String, shorter); ok {
		return d.Like(longer, extension(rest)+shorter)
	}
	return nil
}

// Expand multiplies out the choices inside a string, as far as they are few.
func (d *Domain) Expand(v Value, e Effort) Value {
	budget := limit.Options
	if e == Shallow && d.LowOnBudget() {
		budget /= 4
	}
	if t, ok := v.(*Text); ok && hole.Count(t.String) > limit.Options {
		// So few of its forms would be told apart that it is not worth the work.
		budget = 0
	}
	return d.expandFrom(v, 0, e, &budget)
}

func (d *Domain) expandFrom(v Value, from int, e Effort, budget *int) Value {
	return d.Each(d.Resolve(v, e), func(option Value) Value {
		t, ok := option.(*Text)
		if !ok {
			return option
		}
		for from := min(from, len(t.String)); ; {
			i := hole.Index(t.String[from:])
			if i < 0 || from+i+hole.Size > len(t.String) {
				return t
			}
			i += from
			from = i + hole.Size
			inner := d.Resolve(d.InHole([]rune(t.String[i:from])[0]), e)
			if _, open := inner.(*Unknown); open && d.StringOf(inner) == t.String[i:from] || len(OptionsOf(inner)) > max(1, *budget) {
				continue
			}
			if wouldEndQuotes(t.String[:i], inner) {
				continue
			}
			*budget -= max(1, len(OptionsOf(inner))-1)
			return d.Each(inner, func(piece Value) Value {
				origin := t
				if p, ok := piece.(*Text); ok && (p.Listed || i == 0 && !t.Listed) {
					origin = p
				}
				next := i
				if _, open := piece.(*Unknown); open {
					next += hole.Size
				}
				return d.expandFrom(d.Like(origin, t.String[:i]+d.StringOf(piece)+t.String[from:]), next, e, budget)
			})
		}
	})
}

// MapText changes the known part of a string. An unknown stays itself, so that its name and origin are kept.
func (d *Domain) MapText(v Value, f func(string) string) Value {
	return d.Each(d.Resolve(v, Cached), func(option Value) Value {
		NoteEdited(d, option)
		if t, ok := option.(*Text); ok {
			d.Step(len(t.String) / 256)
			return d.Like(t, f(t.String))
		}
		return option
	})
}

// NoteEdited notes that an edit may have changed the unknown parts of a string, though they stay as they are here.
func NoteEdited(d *Domain, v Value) {
	eachUnknown(d, v, func(u *Unknown) { u.edited = true })
}

// isEdited reports whether a value has such a part.
func isEdited(d *Domain, v Value) (edited bool) {
	eachUnknown(d, v, func(u *Unknown) { edited = edited || u.edited })
	return edited
}

// eachUnknown visits an unknown, or those in a string's holes. The entries of an environment stay exact.
func eachUnknown(d *Domain, v Value, visit func(*Unknown)) {
	visitOne := func(part Value) {
		if u, ok := part.(*Unknown); ok && u != d.OtherName {
			visit(u)
		}
	}
	if t, ok := v.(*Text); !ok {
		visitOne(v)
	} else if !t.Listed {
		d.EachHole(t.String, visitOne)
	}
}

// OnText applies f to each string that v can be.
func (d *Domain) OnText(v Value, f func(*Text) Value) Value {
	return d.Lift(v, func(known Value) Value {
		return d.Each(d.Expand(known, Shallow), func(option Value) Value {
			switch option := option.(type) {
			case *Text:
				return f(option)
			case Null:
				return f(d.NewText(""))
			}
			return d.Derive(option)
		})
	})
}

// Split cuts a string into a list. Holes are taken to contain no separator.
func (d *Domain) Split(v Value, cut func(string) []string) Value {
	return d.OnText(v, func(t *Text) Value {
		pieces := d.NewList()
		for _, piece := range cut(t.String) {
			pieces.Add(cond.True, d.Like(t, piece))
		}
		return pieces
	})
}

// OriginOf returns the first string that v may be, for its place.
func (d *Domain) OriginOf(v Value) *Text {
	for _, o := range OptionsOf(v) {
		if t, ok := o.Value.(*Text); ok {
			return t
		}
	}
	return d.NewText("")
}
