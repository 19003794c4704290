package value

import (
	"strings"

	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/util/lists"
)

// A command line may pass through code that is not modelled, such as a template or sed. What comes out may still
// set or remove the keys that went in.

// SpelledIn returns the keys that a value's strings assign or name among other words, or that those behind its unknowns did.
func (d *Domain) SpelledIn(v Value) []string { return d.addSpelled(nil, v, limit.SpellingDepth) }

func (d *Domain) addSpelled(names []string, v Value, depth int) []string {
	if depth < 0 {
		return names
	}
	switch v := v.(type) {
	case *Unknown:
		if v.Value != nil {
			return d.addSpelled(names, v.Value, depth-1)
		}
		if v.spelled != nil {
			return lists.Union(names, *v.spelled...)
		}
	case *Text:
		if !v.Listed && (strings.Contains(v.String, "=") || strings.Contains(v.String, "unset ") || strings.Contains(v.String, "-u ")) {
			for word := range strings.FieldsFuncSeq(v.String, separatesKeys) {
				names = lists.Union(names, d.keysMeant(word, v.String)...)
			}
		}
		d.EachHole(v.String, func(inner Value) { names = d.addSpelled(names, inner, depth-1) })
	case *Choice:
		for _, o := range v.Options {
			names = d.addSpelled(names, o.Value, depth-1)
		}
	case *List:
		for _, it := range v.Items[:min(len(v.Items), limit.TaintSample)] {
			names = d.addSpelled(names, it.Value, depth-1)
		}
	}
	return names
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

func separatesKeys(r rune) bool { return r != '_' && (r < 'A' || r > 'Z') && (r < '0' || r > '9') }

// NoteSpelled notes that an unknown is made from some values.
func (d *Domain) NoteSpelled(u *Unknown, from ...Value) {
	var names []string
	for _, v := range from {
		names = d.addSpelled(names, v, limit.SpellingDepth)
	}
	if names != nil {
		u.spelled = new(names)
	}
}
