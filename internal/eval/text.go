package eval

import (
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
)

// maxText is the length past which a string is taken as unknown, so that one that doubles in a loop stays small.
const maxText = 1 << 16

func (m *machine) newText(s string) *text {
	t := &text{s: s, born: m.clock}
	if m.frame != nil {
		t.at = m.frame.at
	}
	return t
}

// literal removes from a string of the source any character that could be taken for a hole.
func literal(s string) string { return hole.Fill(s, func(rune) string { return "?" }) }

// like returns s as a value with the origin of t. A lone hole gives back what it stands for.
func (m *machine) like(t *text, s string) value {
	if len(s) == hole.Size && !hole.Known(s) {
		if inner := m.inHole([]rune(s)[0]); inner != value(m.otherName) {
			return m.narrow(inner)
		}
	}
	if len(s) > maxText {
		return m.derive(t)
	}
	return &text{s: s, at: t.at, born: t.born, listed: t.listed, surveyed: t.surveyed}
}

func (m *machine) valueOf(s string) value { return m.like(m.newText(""), s) }

func (m *machine) inHole(r rune) value {
	if n, _ := hole.Number(r); n >= 0 && n < len(m.holes) {
		return m.holes[n]
	}
	return &unknown{}
}

func (m *machine) eachHole(s string, visit func(value)) {
	for i := hole.Index(s); i >= 0 && i+hole.Size <= len(s); i = hole.Index(s) {
		visit(m.inHole([]rune(s[i : i+hole.Size])[0]))
		s = s[i+hole.Size:]
	}
}

func (m *machine) holeFor(v value, slot *string) string {
	if *slot == "" {
		if len(m.holes) >= hole.Max {
			return hole.Any
		}
		*slot = hole.New(len(m.holes))
		m.holes = append(m.holes, v)
	}
	return *slot
}

// stringOf returns v as a string with holes.
func (m *machine) stringOf(v value) string {
	switch v := m.narrow(v).(type) {
	case *text:
		return v.s
	case number:
		return strconv.Itoa(v.n)
	case null, nil:
		return ""
	case *unknown:
		return m.holeFor(v, &v.hole)
	case *choice:
		return m.holeFor(v, &v.hole)
	}
	return m.stringOf(m.derive(v))
}

// constant returns v if it is one wholly known string.
func (m *machine) constant(v value) (string, bool) {
	t, ok := m.resolve(v, glance).(*text)
	if !ok || !hole.Known(t.s) {
		return "", false
	}
	return t.s, true
}

// concat joins values as strings. The result takes its origin from the part that matters most.
func (m *machine) concat(parts ...value) value {
	var joined strings.Builder
	var origin *text
	for _, part := range parts {
		part = m.narrow(part)
		if t, ok := part.(*text); ok && t.s != "" && (origin == nil || t.listed || !origin.listed && !m.notableText(origin.s) && m.notableText(t.s)) {
			origin = t
		}
		joined.WriteString(m.stringOf(part))
	}
	m.step(joined.Len() / 64)
	if origin == nil {
		origin = m.newText("")
	}
	return m.like(origin, joined.String())
}

// joinTexts joins a string with an extension of itself by making only the extension a choice, so that a
// command built piece by piece stays one string. It returns nil for other values.
func (m *machine) joinTexts(c cond.Cond, a, b value) value {
	longer, ok := a.(*text)
	if !ok {
		return nil
	}
	var shorter string
	switch b := b.(type) {
	case *text:
		shorter = b.s
	case *choice:
		shorter = b.hole
	case *unknown:
		shorter = b.hole
	}
	if len(shorter) >= len(longer.s) || hole.Known(shorter) && !strings.ContainsAny(shorter+longer.s, " \n") || shorter == "" {
		return nil
	}
	extension := func(s string) string {
		// The current path may be the one that extends, so the choice must not be narrowed to it.
		if optional, ok := m.choose(c, m.like(longer, s), m.newText("")).(*choice); ok {
			return m.holeFor(optional, &optional.hole)
		}
		return s
	}
	if rest, ok := strings.CutPrefix(longer.s, shorter); ok {
		return m.like(longer, shorter+extension(rest))
	}
	if rest, ok := strings.CutSuffix(longer.s, shorter); ok {
		return m.like(longer, extension(rest)+shorter)
	}
	return nil
}

// expand multiplies out the choices inside a string, as far as they are few.
func (m *machine) expand(v value, e effort) value {
	budget := maxOptions
	if e == glance && m.frugal() {
		budget /= 4
	}
	return m.expandFrom(v, 0, e, &budget)
}

func (m *machine) expandFrom(v value, from int, e effort, budget *int) value {
	return m.each(m.resolve(v, e), func(option value) value {
		t, ok := option.(*text)
		if !ok {
			return option
		}
		for from := min(from, len(t.s)); ; {
			i := hole.Index(t.s[from:])
			if i < 0 || from+i+hole.Size > len(t.s) {
				return t
			}
			i += from
			from = i + hole.Size
			inner := m.resolve(m.inHole([]rune(t.s[i:from])[0]), e)
			if _, open := inner.(*unknown); open && m.stringOf(inner) == t.s[i:from] || len(optionsOf(inner)) > *budget {
				continue
			}
			*budget -= max(1, len(optionsOf(inner))-1)
			return m.each(inner, func(piece value) value {
				origin := t
				if p, ok := piece.(*text); ok && (p.listed || i == 0 && !t.listed) {
					origin = p
				}
				next := i
				if _, open := piece.(*unknown); open {
					next += hole.Size
				}
				return m.expandFrom(m.like(origin, t.s[:i]+m.stringOf(piece)+t.s[from:]), next, e, budget)
			})
		}
	})
}

// mapText changes the known part of a string. An unknown stays itself, so that its name and origin are kept.
func (m *machine) mapText(v value, f func(string) string) value {
	return m.each(m.resolve(v, 0), func(option value) value {
		if t, ok := option.(*text); ok {
			m.step(len(t.s) / 256)
			return m.like(t, f(t.s))
		}
		return option
	})
}

// onText applies f to each string that v can be.
func (m *machine) onText(v value, f func(*text) value) value {
	return m.lift(v, func(known value) value {
		return m.each(m.expand(known, glance), func(option value) value {
			switch option := option.(type) {
			case *text:
				return f(option)
			case null:
				return f(m.newText(""))
			}
			return m.derive(option)
		})
	})
}

// split cuts a string into a list. Holes are taken to contain no separator.
func (m *machine) split(v value, cut func(string) []string) value {
	return m.onText(v, func(t *text) value {
		pieces := m.newList()
		for _, piece := range cut(t.s) {
			pieces.add(cond.True, m.like(t, piece))
		}
		return pieces
	})
}

// notableText reports whether a string names a key, an agent or something else that bears on a launch.
func (e *Evaluator) notableText(s string) bool {
	if len(s) < len("env") {
		return false
	}
	for word := range strings.FieldsFuncSeq(strings.TrimPrefix(s, "-e"), separatesNames) {
		if e.tracks(word) || e.Catalog.Agent(word) != nil || word == "tmux" || word == "unset" || word == "env" || startsPane(word) || e.Catalog.Worker(word) {
			return true
		}
	}
	return false
}

// Notable reports whether a shell function's text bears on a launch or a key.
func (e *Evaluator) Notable(fn *ir.Func) bool {
	return len(e.Settings.Launchers) > 0 || e.Index.Summary(fn).Any(func(s string) bool {
		return e.notableText(s) || e.Catalog.AgentByName(s) != nil || e.Catalog.AgentByFlags([]string{s}) != nil
	})
}

func separatesNames(r rune) bool {
	return r > 'z' || r < '0' && r != '-' && r != '.' || r > '9' && r < 'A' || r == '\\' || r == '`'
}

// notable reports whether a value, or anything that its holes may stand for, bears on a launch.
func (m *machine) notable(v value) bool {
	m.searches++
	return m.notableWithin(v)
}

func (m *machine) notableWithin(v value) (found bool) {
	m.step(1)
	switch v := v.(type) {
	case *text:
		found = m.notableText(v.s)
		m.eachHole(v.s, func(inner value) { found = found || m.notableWithin(inner) })
	case *choice:
		if v.searched == m.searches {
			return false
		}
		v.searched = m.searches
		for _, o := range v.options {
			found = found || m.notableWithin(o.v)
		}
	case *unknown:
		if v.value == nil || v.searched == m.searches {
			return false
		}
		v.searched = m.searches
		return m.notableWithin(v.value)
	case *record, *function, *list:
		return true
	}
	return found
}

// shellQuote quotes a value as one shell word.
func (m *machine) shellQuote(v value) value {
	quote := m.newText("'")
	return m.concat(quote, m.like(m.originOf(v), strings.ReplaceAll(m.stringOf(v), "'", `'\''`)), quote)
}

func (m *machine) originOf(v value) *text {
	for _, o := range optionsOf(v) {
		if t, ok := o.v.(*text); ok {
			return t
		}
	}
	return m.newText("")
}

// format fills a printf format from the arguments. It returns how many it used.
func (m *machine) format(format *text, args []value) (value, int) {
	var parts []value
	used, rest := 0, format.s
	for {
		before, verb, found := strings.Cut(rest, "%")
		parts = append(parts, m.like(format, before))
		verb = strings.TrimLeft(verb, "0123456789.+-# ")
		if !found || verb == "" {
			return m.concat(parts...), used
		}
		rest = verb[1:]
		if verb[0] == '%' {
			parts = append(parts, m.like(format, "%"))
			continue
		}
		var arg value = &unknown{}
		if used < len(args) {
			arg = args[used]
		}
		if used++; verb[0] == 'q' || verb[0] == 'r' {
			arg = m.shellQuote(arg)
		}
		parts = append(parts, arg)
	}
}
