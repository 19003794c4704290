package lib

import (
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/table"
)

// goStrings are the functions that make and take apart strings.
var goStrings = table.ByName(map[string]function{
	"strings.HasPrefix":                     func(m *Model, c call) value.Value { return m.MatchText(value.Prefix, c.arg(0), c.arg(1)) },
	"strings.HasSuffix":                     func(m *Model, c call) value.Value { return m.MatchText(value.Suffix, c.arg(0), c.arg(1)) },
	"strings.Contains strings.ContainsRune": func(m *Model, c call) value.Value { return m.MatchText(value.Substring, c.arg(0), c.arg(1)) },
	"strings.ContainsAny": func(m *Model, c call) value.Value {
		if characters, ok := c.arg(1).(*value.Text); ok {
			return m.MatchText(value.Substring, c.arg(0), m.Characters(characters))
		}
		return nil
	},
	"unicode.IsLetter unicode.IsDigit unicode.IsUpper unicode.IsLower unicode.IsSpace": func(m *Model, c call) value.Value {
		return m.hasOnly(c.arg(0), characterClasses[ir.LastName(c.qualified)])
	},
	"strings.EqualFold": func(m *Model, c call) value.Value {
		return m.Equal(m.MapText(c.arg(0), strings.ToUpper), m.MapText(c.arg(1), strings.ToUpper))
	},
	"strings.Index strings.IndexByte strings.IndexRune": func(m *Model, c call) value.Value { return m.indexOf(c.arg(0), c.arg(1)) },
	"strings.Cut": func(m *Model, c call) value.Value {
		return m.cut(c.arg(0), c.arg(1), func(before, after value.Value, found bool) value.Value {
			return m.NewList(before, after, cond.Of(found))
		})
	},
	"strings.CutPrefix": func(m *Model, c call) value.Value {
		return m.NewList(m.trimAffix(c.arg(0), c.arg(1), strings.TrimPrefix), m.MatchText(value.Prefix, c.arg(0), c.arg(1)))
	},
	"strings.CutSuffix": func(m *Model, c call) value.Value {
		return m.NewList(m.trimAffix(c.arg(0), c.arg(1), strings.TrimSuffix), m.MatchText(value.Suffix, c.arg(0), c.arg(1)))
	},
	"strings.TrimPrefix":              func(m *Model, c call) value.Value { return m.trimAffix(c.arg(0), c.arg(1), strings.TrimPrefix) },
	"strings.TrimSuffix":              func(m *Model, c call) value.Value { return m.trimAffix(c.arg(0), c.arg(1), strings.TrimSuffix) },
	"strings.Trim":                    func(m *Model, c call) value.Value { return m.trimAffix(c.arg(0), c.arg(1), strings.Trim) },
	"strings.TrimLeft":                func(m *Model, c call) value.Value { return m.trimAffix(c.arg(0), c.arg(1), strings.TrimLeft) },
	"strings.TrimRight":               func(m *Model, c call) value.Value { return m.trimAffix(c.arg(0), c.arg(1), strings.TrimRight) },
	"strings.TrimSpace":               func(m *Model, c call) value.Value { return m.MapText(c.arg(0), strings.TrimSpace) },
	"strings.ToUpper":                 func(m *Model, c call) value.Value { return m.MapText(c.arg(0), strings.ToUpper) },
	"strings.ToLower":                 func(m *Model, c call) value.Value { return m.MapText(c.arg(0), strings.ToLower) },
	"strings.Clone strings.NewReader": firstArgument,
	"strings.Split strings.SplitSeq":  func(m *Model, c call) value.Value { return m.splitAt(c.arg(0), c.arg(1), -1) },
	"strings.SplitN": func(m *Model, c call) value.Value {
		if limit, ok := c.arg(2).(value.Number); ok {
			return m.splitAt(c.arg(0), c.arg(1), limit.Int)
		}
		return nil
	},
	"strings.Fields strings.FieldsSeq":   func(m *Model, c call) value.Value { return m.splitAt(c.arg(0), nil, -1) },
	"strings.Join":                       func(m *Model, c call) value.Value { return m.JoinItems(c.arg(0), c.arg(1)) },
	"strings.Replace strings.ReplaceAll": func(m *Model, c call) value.Value { return m.Replace(c.arg(0), c.arg(1), c.arg(2), -1) },
	"strings.NewReplacer":                func(m *Model, c call) value.Value { return m.newReplacer(c.Args) },
	"fmt.Sprintf":                        func(m *Model, c call) value.Value { return m.sprintf(c.arg(0), m.Rest(c.Call, 1)) },
	"fmt.Sprint":                         func(m *Model, c call) value.Value { return m.Concat(value.ValuesOf(c.Args.Items)...) },
	"fmt.Fprintf":                        func(m *Model, c call) value.Value { return m.write(c.arg(0), m.sprintf(c.arg(1), m.Rest(c.Call, 2))) },
	"fmt.Fprint io.WriteString": func(m *Model, c call) value.Value {
		return m.write(c.arg(0), m.Concat(value.ValuesOf(m.Rest(c.Call, 1).Items)...))
	},
	"fmt.Fprintln": func(m *Model, c call) value.Value { return m.writeLine(c.arg(0), m.Rest(c.Call, 1)) },
	"fmt.Appendf":  func(m *Model, c call) value.Value { return m.Concat(c.arg(0), m.sprintf(c.arg(1), m.Rest(c.Call, 2))) },
	"fmt.Errorf errors.New": func(_ *Model, _ call) value.Value {
		return &value.Unknown{Facts: &value.Facts{Exists: cond.True, Filled: cond.True}}
	},
	"log.Fatal log.Fatalf log.Fatalln log.Panic log.Panicf": func(m *Model, _ call) value.Value { return m.ExitProcess(value.Number{Int: 1}) },
	"strconv.Quote": func(m *Model, c call) value.Value { return m.ShellQuote(c.arg(0)) },
	"strconv.Itoa":  func(m *Model, c call) value.Value { return m.Concat(c.arg(0)) },
	"strconv.Atoi": func(m *Model, c call) value.Value {
		if u, ok := m.Narrow(c.arg(0)).(*value.Unknown); ok {
			m.NoteTest(u, seen.Parses)
		}
		return m.NewList(c.arg(0), &value.Unknown{})
	},
})

func (m *Model) sprintf(format value.Value, args *value.List) value.Value {
	return value.Filled(m.Domain, format, args, func(known value.Value) value.Value {
		t, ok := known.(*value.Text)
		if !ok {
			return m.Derive(known, args)
		}
		result, _ := m.Format(t, value.ValuesOf(args.Items))
		return result
	})
}
