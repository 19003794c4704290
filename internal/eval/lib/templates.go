package lib

import (
	"regexp"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

// objectWith returns a library's object that has these methods.
func objectWith(m *Model, typeName string, method func(*interp.Call) value.Value, names ...string) *value.Record {
	object := m.NewRecord()
	object.Type = ir.Type{Name: typeName}
	for _, name := range names {
		m.Put(object, m.NewText(name), cond.True, &interp.Builtin{Run: method})
	}
	return object
}

var pythonField = regexp.MustCompile(`\$(\$|\w+|\{\w+\})`)

// pythonTemplate models string.Template. A field that is given no value stays, as safe_substitute leaves it.
func pythonTemplate(m *Model, made call) value.Value {
	text := made.arg(0)
	return objectWith(m, made.qualified, func(c *interp.Call) value.Value {
		values := m.Merged(m.Arg(c, 0))
		if c.Named != nil {
			m.Spread(values, c.Named)
		}
		return value.Filled(m.Domain, text, values, func(known value.Value) value.Value {
			return m.MapText(known, func(s string) string {
				return pythonField.ReplaceAllStringFunc(s, func(field string) string {
					if v := m.Field(values, strings.Trim(field, "${}")); v != nil {
						return m.StringOf(v)
					}
					return strings.Replace(field, "$$", "$", 1)
				})
			})
		})
	}, "substitute", "safe_substitute")
}

var goField = regexp.MustCompile(`\{\{\s*\.(\w+)\s*\}\}`)

// goTemplate models text/template for a text whose only actions are fields. Any other gives unknown text.
func goTemplate(m *Model, _ call) value.Value {
	return objectWith(m, "text/template.Template", func(parse *interp.Call) value.Value {
		text := m.Resolve(value.OrNull(m.Arg(parse, 0)), value.Deep)
		parsed := objectWith(m, "text/template.Template", func(c *interp.Call) value.Value {
			data := m.Deref(value.OrNull(m.Arg(c, 1)))
			return m.write(value.OrNull(m.Arg(c, 0)), m.Each(text, func(form value.Value) value.Value { return fillGoTemplate(m, form, data) }))
		}, "Execute")
		return m.NewList(parsed, value.Null{})
	}, "Parse")
}

func fillGoTemplate(m *Model, text, data value.Value) value.Value {
	if !value.Holds[*value.Text](text) || strings.Contains(goField.ReplaceAllString(m.StringOf(text), ""), "{{") {
		return m.Derive(text, data)
	}
	return m.MapText(text, func(s string) string {
		return goField.ReplaceAllStringFunc(s, func(action string) string {
			return m.StringOf(value.OrNull(m.Field(data, goField.FindStringSubmatch(action)[1])))
		})
	})
}
