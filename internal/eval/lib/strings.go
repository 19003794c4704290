package lib

import (
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
)

// indexOf returns where part stands in a string, or -1.
func (m *Model) indexOf(s, part value.Value) value.Value {
	return m.OnText(s, func(t *value.Text) value.Value {
		wanted, known := m.Constant(part)
		// Past a hole the position is only good for telling that the part is there.
		if at := strings.Index(t.String, wanted); known && (value.IsListedKey(t) || value.IsKeysEntry(m.Domain, t) || t.Listed && wanted == "=" || at >= 0 || hole.Known(t.String)) {
			if at == 0 {
				m.NoteMatch(t, wanted, ir.Span{})
			}
			return value.Number{Int: at}
		}
		return m.Derive(t, part)
	})
}

// characterClasses has the patterns of the strings that pass Python's and Go's tests of characters.
var characterClasses = map[string]string{
	"isalnum": `[\pL\pN]+`, "isalpha": `\pL+`, "isdigit": `\pN+`, "isidentifier": `[\pL_][\pL\pN_]*`, "isupper": `\P{Ll}*\p{Lu}\P{Ll}*`,
	"IsLetter": `\pL`, "IsDigit": `\pN`, "IsUpper": `\p{Lu}`, "IsLower": `\p{Ll}`, "IsSpace": `\s`,
}

func (m *Model) hasOnly(s value.Value, class string) value.Value {
	return m.MatchPattern(&value.Pattern{Source: class}, s, "^", "$")
}

// splitAt splits a string at a separator into at most limit pieces, or all if limit is negative.
func (m *Model) splitAt(s, separator value.Value, limit int) value.Value {
	if separator == nil || value.IsNull(separator) {
		return m.Split(s, strings.Fields)
	}
	if pattern, ok := m.Resolve(separator, value.Shallow).(*value.Pattern); ok {
		return pattern.Split(m.Domain, s, limit)
	}
	at, known := m.Constant(separator)
	if !known {
		return m.Derive(s, separator)
	}
	return m.Split(s, func(s string) []string { return strings.SplitN(s, at, limit) })
}

// mostPieces returns the limit that a call of split sets on its pieces, or -1. JavaScript's only drops the later ones.
func (m *Model) mostPieces(c *interp.Call) int {
	most, ok := m.Argument(c, 1, "maxsplit").(value.Number)
	switch {
	case !ok || most.Int <= 0 || m.Language() == ir.JavaScript:
		return -1
	case m.Language() == ir.Python:
		return most.Int + 1
	}
	return most.Int
}

// cut splits a string around the first separator, and gives build the pieces.
func (m *Model) cut(s, separator value.Value, build func(before, after value.Value, found bool) value.Value) value.Value {
	at, known := m.Constant(separator)
	if !known {
		return m.Derive(s, separator)
	}
	return m.OnText(s, func(t *value.Text) value.Value {
		before, after, found := strings.Cut(t.String, at)
		if !found && !hole.Known(t.String) {
			return m.Derive(t)
		}
		return build(m.Like(t, before), m.Like(&value.Text{At: t.At, Born: t.Born}, after), found)
	})
}

// trimAffix removes a prefix or a suffix.
func (m *Model) trimAffix(s, affix value.Value, trim func(s, affix string) string) value.Value {
	known, _ := m.Constant(affix)
	return m.MapText(s, func(s string) string { return trim(s, known) })
}

// shellSplit splits a command into words, as shlex does.
func (m *Model) shellSplit(command value.Value) value.Value {
	return m.OnText(command, func(t *value.Text) value.Value {
		stmts, err := m.Ask.LowerShell(t.String, t.At)
		if err != nil || len(stmts) != 1 {
			return m.Derive(t)
		}
		simple, ok := stmts[0].(*ir.Command)
		if !ok {
			return m.Derive(t)
		}
		argv := m.NewList()
		add := func(start string, word ir.Word) {
			for _, part := range word.Parts {
				start += part.Text
			}
			argv.Add(cond.True, m.Like(t, start))
		}
		for _, assignment := range simple.Assigns {
			add(assignment.Name+"=", assignment.Value)
		}
		for _, word := range simple.Words {
			add("", word)
		}
		return argv
	})
}

func (m *Model) shellJoin(argv value.Value) value.Value {
	quoted := m.MapItems(argv, func(v value.Value, _ value.Number) (value.Value, cond.Cond) { return m.quoteIfNeeded(v), cond.True })
	return m.JoinItems(quoted, m.NewText(" "))
}

func dedent(s string) string {
	lines := strings.Split(s, "\n")
	margin := len(s)
	for _, line := range lines {
		if content := strings.TrimLeft(line, " \t"); content != "" {
			margin = min(margin, len(line)-len(content))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(margin, len(line)):]
	}
	return strings.Join(lines, "\n")
}

// formatBraces is str.format.
func (m *Model) formatBraces(format *value.Text, c *interp.Call) value.Value {
	var parts []value.Value
	rest, next := strings.NewReplacer("{{", "\x00", "}}", "\x01").Replace(format.String), 0
	for {
		before, field, found := strings.Cut(rest, "{")
		parts = append(parts, m.Like(format, strings.NewReplacer("\x00", "{", "\x01", "}").Replace(before)))
		if field, rest, _ = strings.Cut(field, "}"); !found {
			return m.Concat(parts...)
		}
		var v value.Value
		field, _, _ = strings.Cut(field, ":")
		field, conversion, _ := strings.Cut(field, "!")
		switch {
		case field == "":
			v = m.Arg(c, next)
			next++
		case len(field) == 1 && '0' <= field[0] && field[0] <= '9':
			v = m.Arg(c, int(field[0]-'0'))
		default:
			v = m.Argument(c, -1, field)
		}
		if v == nil {
			v = m.Derive(c.Given()...)
		} else if conversion == "r" {
			v = m.ShellQuote(v)
		}
		parts = append(parts, v)
	}
}
