package value

import (
	"regexp"
	"strings"
	"sync"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
)

// TextTest is a test of one string against another.
type TextTest struct {
	name  string
	holds func(s, part string) bool
	// edge is the known text at the end where the test looks, if it looks at one end only.
	edge func(string) string
}

// The tests.
var (
	Prefix    = TextTest{"prefix", strings.HasPrefix, hole.Head}
	Suffix    = TextTest{"suffix", strings.HasSuffix, hole.Tail}
	Substring = TextTest{"substring", strings.Contains, nil}
)

// MatchText returns the condition that a test holds of subject and part, or of one of a list of parts.
func (d *Domain) MatchText(test TextTest, subject, part Value) cond.Cond {
	return d.both(subject, part, func(x, y Value) cond.Cond {
		if alternatives, ok := y.(*List); ok {
			result := cond.False
			for _, it := range d.Items(alternatives, Global) {
				result = d.Or(result, d.And(it.When, d.MatchText(test, x, it.Value)))
			}
			return result
		}
		s, sKnown := x.(*Text)
		p, pKnown := y.(*Text)
		switch {
		case IsNull(x), isWord(x) && isUnprintable(y):
			return cond.False
		case !sKnown || !pKnown:
			return d.Relate(test.name, x, y)
		case test.holds(s.String, p.String):
			d.Keys.NoteMatch(s, p.String, p.At)
			return cond.True
		case hole.Known(p.String) && (hole.Known(s.String) || IsListedKey(s) || IsKeysEntry(d, s)):
			return cond.False
		case test.edge != nil && !test.holds(test.edge(s.String), test.edge(p.String)) && !test.holds(test.edge(p.String), test.edge(s.String)):
			return cond.False
		}
		return d.Relate(test.name, x, y)
	})
}

// IsListedKey reports whether t is a tracked key's name or entry. Its value is taken to match nothing.
func IsListedKey(t *Text) bool { return t.Listed && hole.Index(t.String) != 0 }

// IsKeysEntry reports whether t gives a key one unknown value, which is taken to match nothing as well.
func IsKeysEntry(d *Domain, t *Text) bool {
	name, rest, found := CutAssignment(t.String)
	return found && len(rest) == hole.Size && hole.Index(rest) == 0 && d.Host.Identifies(name)
}

// isEntry reports whether t is NAME=value with a known name.
func isEntry(t *Text) bool {
	name, _, found := CutAssignment(hole.Head(t.String))
	return found && name == strings.ToUpper(name)
}

// Pattern is a regular expression.
type Pattern struct {
	Source string
}

var compiled sync.Map

// compile returns nil for a pattern that Go's syntax lacks.
func (p *Pattern) compile() *regexp.Regexp {
	known, ok := compiled.Load(p.Source)
	if !ok {
		expression, _ := regexp.Compile(p.Source)
		known, _ = compiled.LoadOrStore(p.Source, expression)
	}
	return known.(*regexp.Regexp)
}

// Matches returns the bounds of the first few matches in a string, and of their groups.
func (p *Pattern) Matches(s string, most int) [][]int {
	if p.compile() == nil {
		return nil
	}
	return p.compile().FindAllStringSubmatchIndex(s, most)
}

// Split cuts a string at the pattern's matches into at most limit pieces, or all if limit is negative.
func (p *Pattern) Split(d *Domain, s Value, limit int) Value {
	expression := p.compile()
	// Languages differ in what a group adds to the pieces, and a separator that matches a hole would eat it.
	if expression == nil || expression.NumSubexp() > 0 {
		return d.Derive(s)
	}
	if expression.MatchString(hole.Any) {
		if _, isKnown := d.Constant(s); !isKnown {
			return d.Derive(s)
		}
	}
	return d.Split(s, func(s string) []string { return expression.Split(s, limit) })
}

// PatternOf returns a string as a regular expression.
func (d *Domain) PatternOf(v Value) Value {
	return d.Lift(v, func(known Value) Value {
		if _, ok := known.(*Pattern); ok {
			return known
		}
		if t, ok := d.Expand(known, Deep).(*Text); ok && hole.Known(t.String) {
			return &Pattern{Source: t.String}
		}
		return d.Derive(known)
	})
}

// MatchPattern returns the condition that a regular expression, wrapped in before and after, matches.
func (d *Domain) MatchPattern(expression, subject Value, before, after string) cond.Cond {
	return d.both(subject, d.PatternOf(expression), func(x, y Value) cond.Cond {
		p, isPattern := y.(*Pattern)
		s, isText := x.(*Text)
		if u, isUnknown := x.(*Unknown); isUnknown && u.Read != nil {
			d.Keys.NoteTest(u, seen.Parses)
		}
		if isPattern && isText && (hole.Known(s.String) || IsListedKey(s) || isEntry(s)) {
			if wrapped := (&Pattern{Source: before + "(?:" + p.Source + ")" + after}).compile(); wrapped != nil {
				matched := wrapped.MatchString(hole.Fill(s.String, func(rune) string { return "1" }))
				if matched {
					d.notePatternMatch(s, p)
				}
				return cond.Of(matched)
			}
		}
		if isPattern && isText && startsOtherwise(hole.Head(s.String), before+p.Source) {
			return cond.False
		}
		return d.NewAtom(d.TaintOf(x, 2) | d.TaintOf(y, 2))
	})
}

// startsOtherwise reports whether no string with this head can match a pattern, since that is tied to another start.
func startsOtherwise(head, source string) bool {
	rest := &Pattern{Source: strings.TrimLeft(source, "^")}
	if rest.Source == source || strings.Contains(source, "|") || rest.compile() == nil {
		return false
	}
	start, _ := rest.compile().LiteralPrefix()
	return !strings.HasPrefix(head, start) && !strings.HasPrefix(start, head)
}

// notePatternMatch tells a pattern that spells the name out from one that would match a longer name as well.
func (d *Domain) notePatternMatch(subject *Text, p *Pattern) {
	name, _, _ := strings.Cut(subject.String, "=")
	if p.compile().MatchString(name + "_X" + subject.String[len(name):]) {
		name = p.Source
	}
	d.Keys.NoteMatch(subject, name, ir.Span{})
}

// GlobPattern returns the regular expression for a shell pattern, in which a backslash quotes.
func GlobPattern(glob string) string {
	var expression strings.Builder
	for i := 0; i < len(glob); i++ {
		switch c := glob[i]; {
		case c == '*':
			expression.WriteString("(?s:.*)")
		case c == '?':
			expression.WriteString("(?s:.)")
		case c == '[' && strings.IndexByte(glob[i:], ']') > 1:
			end := i + strings.LastIndexByte(glob[i:], ']')
			expression.WriteString(strings.Replace(glob[i:end+1], "[!", "[^", 1))
			i = end
		default:
			if c == '\\' && i+1 < len(glob) {
				i++
			}
			expression.WriteString(regexp.QuoteMeta(glob[i : i+1]))
		}
	}
	return expression.String()
}

// UnquoteGlob removes a shell pattern's backslashes.
var UnquoteGlob = strings.NewReplacer(`\\`, `\`, `\`, "")

// MatchGlob returns the condition that a shell pattern matches the whole subject.
func (d *Domain) MatchGlob(subject, glob Value) cond.Cond {
	return d.Where(d.Expand(glob, Shallow), func(option Value) cond.Cond {
		g, ok := option.(*Text)
		if !ok {
			return d.Equal(subject, option)
		}
		inner := strings.TrimSuffix(strings.TrimPrefix(g.String, "*"), "*")
		if !IsGlob(inner) && !strings.HasSuffix(inner, `\`) {
			plain := d.Like(g, UnquoteGlob.Replace(inner))
			starts, ends := strings.HasPrefix(g.String, "*"), strings.HasSuffix(g.String, "*")
			switch {
			case g.String == "*":
				return cond.True
			case starts && ends:
				return d.MatchText(Substring, subject, plain)
			case starts:
				return d.MatchText(Suffix, subject, plain)
			case ends:
				return d.MatchText(Prefix, subject, plain)
			}
			return d.Equal(subject, plain)
		}
		return d.MatchPattern(d.Like(g, GlobPattern(g.String)), subject, "^", "$")
	})
}

// IsGlob reports whether a shell pattern has an unquoted wildcard.
func IsGlob(s string) bool {
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' {
			i++
		} else if strings.IndexByte("*?[", s[i]) >= 0 {
			return true
		}
	}
	return false
}
