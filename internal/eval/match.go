package eval

import (
	"regexp"
	"strings"
	"sync"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
)

// textTest is a test of one string against another.
type textTest struct {
	name  string
	holds func(s, part string) bool
	// edge is the known text at the end where the test looks, if it looks at one end only.
	edge func(string) string
}

var (
	prefix    = textTest{"prefix", strings.HasPrefix, hole.Head}
	suffix    = textTest{"suffix", strings.HasSuffix, hole.Tail}
	substring = textTest{"substring", strings.Contains, nil}
)

func (m *machine) matchText(test textTest, subject, part value) cond.Cond {
	return m.both(subject, part, func(x, y value) cond.Cond {
		if alternatives, ok := y.(*list); ok {
			result := cond.False
			for _, it := range m.items(alternatives, search) {
				result = m.Or(result, m.And(it.when, m.matchText(test, x, it.v)))
			}
			return result
		}
		s, sKnown := x.(*text)
		p, pKnown := y.(*text)
		switch {
		case isNull(x):
			return cond.False
		case !sKnown || !pKnown:
			return m.relate(test.name, x, y)
		case test.holds(s.s, p.s):
			m.noteMatch(s, p.s, p.at)
			return cond.True
		case hole.Known(p.s) && (hole.Known(s.s) || isListedKey(s)):
			return cond.False
		case test.edge != nil && !test.holds(test.edge(s.s), test.edge(p.s)) && !test.holds(test.edge(p.s), test.edge(s.s)):
			return cond.False
		}
		return m.relate(test.name, x, y)
	})
}

// isListedKey reports whether t is a tracked key's name or entry. Its value is taken to match nothing.
func isListedKey(t *text) bool { return t.listed && hole.Index(t.s) != 0 }

// isEntry reports whether t is NAME=value with a known name.
func isEntry(t *text) bool {
	name, _, found := cutAssignment(hole.Head(t.s))
	return found && name == strings.ToUpper(name)
}

// noteMatch notes that a listed key matched a pattern, and whether that names it in full.
func (m *machine) noteMatch(subject *text, pattern string, at ir.Span) {
	if !isListedKey(subject) {
		return
	}
	name, _, _ := strings.Cut(subject.s, "=")
	if strings.Contains(strings.ToUpper(pattern), strings.ToUpper(name)) {
		m.namedHit[strings.ToUpper(name)] = at
		return
	}
	if at.File == "" || !m.frame.fn.Contains(at) {
		at = m.frame.at
	}
	m.patternHit[strings.ToUpper(name)] = at
}

// pattern is a regular expression.
type pattern struct {
	source string
	global bool
}

var compiled sync.Map

// compile returns nil for a pattern that Go's syntax lacks.
func (p *pattern) compile() *regexp.Regexp {
	known, ok := compiled.Load(p.source)
	if !ok {
		expression, _ := regexp.Compile(p.source)
		known, _ = compiled.LoadOrStore(p.source, expression)
	}
	return known.(*regexp.Regexp)
}

func (m *machine) patternOf(v value) value {
	return m.lift(v, func(known value) value {
		if _, ok := known.(*pattern); ok {
			return known
		}
		if t, ok := m.expand(known, follow).(*text); ok && hole.Known(t.s) {
			return &pattern{source: t.s}
		}
		return m.derive(known)
	})
}

// matchPattern returns the condition that a regular expression, wrapped in before and after, matches.
func (m *machine) matchPattern(expression, subject value, before, after string) cond.Cond {
	return m.both(subject, m.patternOf(expression), func(x, y value) cond.Cond {
		p, isPattern := y.(*pattern)
		s, isText := x.(*text)
		if isPattern && isText && (hole.Known(s.s) || isListedKey(s) || isEntry(s)) {
			if wrapped := (&pattern{source: before + "(?:" + p.source + ")" + after}).compile(); wrapped != nil {
				matched := wrapped.MatchString(hole.Fill(s.s, func(rune) string { return "1" }))
				if matched {
					m.notePatternMatch(s, p)
				}
				return cond.Of(matched)
			}
		}
		return m.atom(m.taintOf(x, 2) | m.taintOf(y, 2))
	})
}

// notePatternMatch tells a pattern that spells the name out from one that would match a longer name as well.
func (m *machine) notePatternMatch(subject *text, p *pattern) {
	name, _, _ := strings.Cut(subject.s, "=")
	if p.compile().MatchString(name + "_X" + subject.s[len(name):]) {
		name = p.source
	}
	m.noteMatch(subject, name, ir.Span{})
}

// globPattern returns the regular expression for a shell pattern, in which a backslash quotes.
func globPattern(glob string) string {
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

var unquoteGlob = strings.NewReplacer(`\\`, `\`, `\`, "")

// matchGlob returns the condition that a shell pattern matches the whole subject.
func (m *machine) matchGlob(subject, glob value) cond.Cond {
	return m.where(m.expand(glob, glance), func(option value) cond.Cond {
		g, ok := option.(*text)
		if !ok {
			return m.equal(subject, option)
		}
		inner := strings.TrimSuffix(strings.TrimPrefix(g.s, "*"), "*")
		if !isGlob(inner) && !strings.HasSuffix(inner, `\`) {
			plain := m.like(g, unquoteGlob.Replace(inner))
			starts, ends := strings.HasPrefix(g.s, "*"), strings.HasSuffix(g.s, "*")
			switch {
			case g.s == "*":
				return cond.True
			case starts && ends:
				return m.matchText(substring, subject, plain)
			case starts:
				return m.matchText(suffix, subject, plain)
			case ends:
				return m.matchText(prefix, subject, plain)
			}
			return m.equal(subject, plain)
		}
		return m.matchPattern(m.like(g, globPattern(g.s)), subject, "^", "$")
	})
}

func isGlob(s string) bool {
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' {
			i++
		} else if strings.IndexByte("*?[", s[i]) >= 0 {
			return true
		}
	}
	return false
}
