package eval

import (
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
)

// indexOf returns where part stands in a string, or -1.
func (m *machine) indexOf(s, part value) value {
	return m.onText(s, func(t *text) value {
		wanted, known := m.constant(part)
		before, _, _ := strings.Cut(t.s, wanted)
		if at := strings.Index(t.s, wanted); known && (isListedKey(t) || t.listed && wanted == "=" || hole.Known(before)) {
			if at == 0 {
				m.noteMatch(t, wanted, ir.Span{})
			}
			return number{n: at}
		}
		return m.derive(t, part)
	})
}

func (m *machine) replace(s, old, replacement value, count int) value {
	if p, ok := old.(*pattern); ok {
		with, known := m.constant(replacement)
		if expression := p.compile(); expression != nil && known {
			return m.mapText(s, func(s string) string { return expression.ReplaceAllString(s, with) })
		}
		return s
	}
	from, known := m.constant(old)
	if !known || from == "" || holds[*function](replacement) {
		return s
	}
	with := m.stringOf(replacement)
	return m.mapText(s, func(s string) string {
		if len(with)*strings.Count(s, from) > maxText {
			return s
		}
		return strings.Replace(s, from, with, count)
	})
}

// splitAt splits a string at a separator into at most limit pieces, or all if limit is negative.
func (m *machine) splitAt(s, separator value, limit int) value {
	if _, isPattern := separator.(*pattern); separator == nil || isNull(separator) || isPattern {
		return m.split(s, strings.Fields)
	}
	at, known := m.constant(separator)
	if !known {
		return m.derive(s, separator)
	}
	return m.split(s, func(s string) []string { return strings.SplitN(s, at, limit) })
}

// cut splits a string around the first separator, and gives build the pieces.
func (m *machine) cut(s, separator value, build func(before, after value, found bool) value) value {
	at, known := m.constant(separator)
	if !known {
		return m.derive(s, separator)
	}
	return m.onText(s, func(t *text) value {
		before, after, found := strings.Cut(t.s, at)
		if !found && !hole.Known(t.s) {
			return m.derive(t)
		}
		return build(m.like(t, before), m.like(&text{at: t.at, born: t.born}, after), found)
	})
}

// trimAffix removes a prefix or a suffix.
func (m *machine) trimAffix(s, affix value, trim func(s, affix string) string) value {
	known, _ := m.constant(affix)
	return m.mapText(s, func(s string) string { return trim(s, known) })
}

// shellSplit splits a command into words, as shlex does.
func (m *machine) shellSplit(command value) value {
	return m.onText(command, func(t *text) value {
		stmts, err := m.ask.LowerShell(t.s, t.at)
		if err != nil || len(stmts) != 1 {
			return m.derive(t)
		}
		simple, ok := stmts[0].(*ir.Command)
		if !ok {
			return m.derive(t)
		}
		argv := m.newList()
		for _, word := range simple.Words {
			var joined strings.Builder
			for _, part := range word.Parts {
				joined.WriteString(part.Text)
			}
			argv.add(cond.True, m.like(t, joined.String()))
		}
		return argv
	})
}
