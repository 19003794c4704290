package value

import (
	"strings"

	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/util/lists"
)

// A command line may pass through code that is not modelled, such as a template or sed. What comes out may still
// set or remove the keys that went in.

// spelling is what the strings behind an unknown say about keys.
type spelling struct {
	// keys are those that they assign or name.
	keys []string
	// putOff are results of calls that have not been made, and may hold more such strings.
	putOff []*Unknown
}

// SpelledIn returns the keys that a value's strings assign or name, or that those behind its unknowns did.
// Calls that were put off are made with the given effort.
func (d *Domain) SpelledIn(v Value, e Effort) []string {
	var found spelling
	found.add(d, v, limit.SpellingDepth)
	for i := 0; i < len(found.putOff); i++ {
		found.add(d, d.Resolve(found.putOff[i], e), limit.SpellingDepth)
	}
	return found.keys
}

func (s *spelling) add(d *Domain, v Value, depth int) {
	if depth < 0 {
		return
	}
	switch v := v.(type) {
	case *Unknown:
		if v.Value != nil {
			s.add(d, v.Value, depth-1)
			return
		}
		if v.spelled != nil {
			s.keys = lists.Union(s.keys, v.spelled.keys...)
			s.await(v.spelled.putOff...)
		}
		if v.Compute != nil {
			s.await(v)
		}
	case *Text:
		if !v.Listed && mayDecideKeys(v.String) {
			for word := range strings.FieldsFuncSeq(v.String, SeparatesKeys) {
				s.keys = lists.Union(s.keys, d.keysMeant(word, v.String)...)
			}
		}
		d.EachHole(v.String, func(inner Value) { s.add(d, inner, depth-1) })
	case *Choice:
		for _, o := range v.Options {
			s.add(d, o.Value, depth-1)
		}
	case *List:
		for _, it := range v.Items[:min(len(v.Items), limit.TaintSample)] {
			s.add(d, it.Value, depth-1)
		}
	case *Record:
		entries := v.Entries[:min(len(v.Entries), limit.TaintSample)]
		if d.Inherits(v) {
			entries = lists.Filter(v.Entries, func(e *Entry) bool { return v != d.Host.ProcessEnv() && !e.Key.Listed && !IsInherited(e.Value) })
		}
		for _, e := range entries {
			s.add(d, e.Key, depth-1)
			s.add(d, e.Value, depth-1)
		}
	}
}

// mayDecideKeys reports whether a text assigns or removes something, or is nothing but names of variables.
func mayDecideKeys(text string) bool {
	return strings.Contains(text, "=") || strings.Contains(text, "unset ") || strings.Contains(text, "-u ") ||
		!strings.ContainsFunc(text, func(r rune) bool { return SeparatesKeys(r) && r != ' ' && r != '\n' })
}

func (s *spelling) await(calls ...*Unknown) {
	if len(s.putOff) < limit.SpellingCalls {
		s.putOff = lists.Union(s.putOff, calls...)
	}
}

// keysMeant returns the key that a word of a text is or, in a filter that writes unset commands, those that it starts.
func (d *Domain) keysMeant(word, text string) []string {
	switch {
	case len(word) < len("ROLE"):
		return nil
	case d.Host.Identifies(word):
		return []string{word}
	case strings.Contains(text, "^") && strings.Contains(text, "unset "):
		return lists.Filter(d.Host.Tracked(), func(key string) bool { return strings.HasPrefix(key, word) && d.Host.Identifies(key) })
	}
	return nil
}

// SeparatesKeys reports whether a character can be no part of a key's name.
func SeparatesKeys(r rune) bool { return r != '_' && (r < 'A' || r > 'Z') && (r < '0' || r > '9') }

// NoteSpelled notes that an unknown is made from some values.
func (d *Domain) NoteSpelled(u *Unknown, from ...Value) {
	var found spelling
	for _, v := range from {
		found.add(d, v, limit.SpellingDepth)
	}
	if found.keys != nil || found.putOff != nil {
		u.spelled = new(found)
	}
}

// Filled is Lift for a template. If that stays unknown, the result still remembers what was put into it.
func Filled(d *Domain, template, filling Value, fill func(Value) Value) Value {
	return d.Each(d.Resolve(template, Cached), func(option Value) Value {
		result := d.Lift(option, fill)
		if u, ok := result.(*Unknown); ok && Holds[*Unknown](option) {
			d.NoteSpelled(u, option, filling)
		}
		return result
	})
}
