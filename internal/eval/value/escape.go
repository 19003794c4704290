package value

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/ir/hole"
)

// A hole between a shell's quotes is data: the shell's parser hands on what it stands for, and unescapes nothing in it.
// So an escaped string that may end up in a hole remembers what it was, and a hole between quotes is not filled early.

// Replace replaces count matches in a string, or all if count is negative. A pattern's replacement is a template of package regexp.
func (d *Domain) Replace(s, old, replacement Value, count int) Value {
	with, isConstant := d.Constant(replacement)
	if !isConstant {
		with = d.StringOf(replacement)
	}
	edit := replacer(d, old, with, count)
	switch {
	case edit == nil || Holds[callable](replacement):
		NoteEdited(d, s)
		return s
	case isConstant:
		return edited(d, s, edit)
	}
	return Filled(d, s, replacement, func(template Value) Value { return d.MapText(template, edit) })
}

// replacer returns nil if what is to be replaced is not known.
func replacer(d *Domain, old Value, with string, count int) func(string) string {
	var matches func(string) int
	var replace func(string) string
	if p, ok := old.(*Pattern); ok && p.compile() != nil {
		matches = func(s string) int { return len(p.Matches(s, -1)) }
		replace = func(s string) string { return p.compile().ReplaceAllString(s, with) }
	} else if from, known := d.Constant(old); known && from != "" {
		matches = func(s string) int { return strings.Count(s, from) }
		replace = func(s string) string { return strings.Replace(s, from, with, count) }
	} else {
		return nil
	}
	return func(s string) string {
		if len(with)*matches(s) > limit.Text {
			return s
		}
		return replace(s)
	}
}

func edited(d *Domain, s Value, edit func(string) string) Value {
	if !escapes(edit) {
		return d.MapText(s, edit)
	}
	return d.Each(d.Resolve(s, Cached), func(option Value) Value {
		result := d.MapText(option, edit)
		if before, ok := option.(*Text); ok {
			if after, ok := result.(*Text); ok && after.String != before.String || ok && before.unescaped != nil {
				escaped := *after
				escaped.unescaped = before.Unescaped()
				return &escaped
			}
		}
		return result
	})
}

// Escapes reports whether a pattern and a template escape a string for a shell's quotes.
func (p *Pattern) Escapes(template string) bool {
	expression := p.compile()
	return expression != nil && escapes(func(s string) string { return expression.ReplaceAllString(s, template) })
}

// escapes reports whether an edit adds something to a character that is special between quotes, and leaves words alone.
func escapes(edit func(string) string) bool {
	const words = "a B " + hole.Any
	return edit(words) == words && strings.ContainsFunc("'\"`$\\", func(special rune) bool {
		escaped := edit(string(special))
		return len(escaped) > 1 && strings.ContainsRune(escaped, special)
	})
}

// Unescaped returns the string that a shell makes of this one, when it has stood between quotes.
func (t *Text) Unescaped() *Text {
	if t.unescaped != nil {
		return t.unescaped
	}
	return t
}

// ShellQuote quotes a value as one shell word.
func (d *Domain) ShellQuote(v Value) Value {
	quote := d.NewText("'")
	return d.Concat(quote, d.Like(d.OriginOf(v), strings.ReplaceAll(d.StringOf(v), "'", `'\''`)), quote)
}

// Quoting follows the quotes and comments of shell text.
type Quoting struct {
	// Open is the character that ends the current quotes or comment, or 0.
	Open    byte
	escaped bool
}

// Pass goes through more of the text.
func (q *Quoting) Pass(s string) {
	for i := range len(s) {
		switch c := s[i]; {
		case q.escaped:
			q.escaped = false
		case c == '\\' && q.Open != '\'':
			q.escaped = true
		case q.Open == 0 && c == '#' && (i == 0 || s[i-1] == '\n' || s[i-1] == ' '):
			q.Open = '\n'
		case c == q.Open:
			q.Open = 0
		case q.Open == 0 && (c == '\'' || c == '"'):
			q.Open = c
		}
	}
}

// wouldEndQuotes reports whether some text opens quotes that a value, if it were put after that text, may close.
func wouldEndQuotes(before string, v Value) bool {
	var q Quoting
	q.Pass(before)
	return (q.Open == '\'' || q.Open == '"') && slices.ContainsFunc(OptionsOf(v), func(o Option) bool {
		t, ok := o.Value.(*Text)
		return ok && t.unescaped == nil && strings.IndexByte(t.String, q.Open) >= 0
	})
}
