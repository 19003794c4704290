package lib

import (
	"regexp"

	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
)

// utilityLibrary matches a function of lodash, or of a library that takes the same arguments, however it is imported.
var utilityLibrary = regexp.MustCompile(`^(?:lodash(?:-es)?|es-toolkit(?:/compat|/object)?|remeda|radash)[./](\w+)(?:\.js)?$`)

// javaScriptUtilities are those of their functions that combine or choose among an object's entries.
var javaScriptUtilities = map[string]function{
	"omit": func(m *Model, c call) value.Value {
		kept := m.Merged(c.arg(0))
		for _, it := range m.Items(m.flatten(m.Rest(c.Call, 1)), value.Global) {
			m.Under(it.When, func() { m.Remove(kept, it.Value) })
		}
		return kept
	},
	"pick": func(m *Model, c call) value.Value {
		names := m.flatten(m.Rest(c.Call, 1))
		return entriesWhere(m, c.arg(0), true, func(key, _ value.Value) value.Value { return m.Contains(names, key) })
	},
	"merge":    assignTo,
	"assign":   assignTo,
	"extend":   assignTo,
	"defaults": func(m *Model, c call) value.Value { return m.Merged(value.ValuesOf(reversed(m, c.Args).Items)...) },
	"pickBy":   func(m *Model, c call) value.Value { return entriesBy(m, c, true) },
	"omitBy":   func(m *Model, c call) value.Value { return entriesBy(m, c, false) },
}

func entriesBy(m *Model, c call, wanted bool) value.Value {
	if !value.Holds[*interp.Function](c.arg(1)) {
		return nil
	}
	return entriesWhere(m, c.arg(0), wanted, func(key, v value.Value) value.Value { return m.Apply(c.arg(1), m.CallWith(v, key)) })
}

func entriesWhere(m *Model, object value.Value, wanted bool, test func(key, v value.Value) value.Value) value.Value {
	testEntry := func(c *interp.Call) value.Value {
		entry := m.Arg(c, 0)
		return test(m.ItemOf(entry, value.Number{}), m.ItemOf(entry, value.Number{Int: 1}))
	}
	return m.Merged(m.filter(m.View(object, "entries"), &interp.Builtin{Run: testEntry}, wanted))
}
