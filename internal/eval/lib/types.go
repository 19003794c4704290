package lib

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
)

func (m *Model) isInstance(v, types value.Value) cond.Cond {
	names := []value.Value{types}
	if l, ok := types.(*value.List); ok {
		names = value.ValuesOf(l.Items)
	}
	return m.Where(m.Resolve(v, value.Shallow), func(option value.Value) cond.Cond {
		kind := typeName(option)
		if kind == "" || kind == "object" {
			return m.NewAtom(m.TaintOf(option, 1) &^ (value.TaintListed | value.TaintKey | value.TaintEvidence))
		}
		wanted := map[string][]value.Lib{"string": {"str"}, "array": {"list", "tuple", "collections.abc.Sequence"}}[kind]
		return cond.Of(slices.ContainsFunc(wanted, func(name value.Lib) bool { return slices.Contains(names, value.Value(name)) }))
	})
}

// typeName returns the kind of a value as JavaScript names it, with "array" for a list, or "" if it is not known.
func typeName(v value.Value) string {
	switch v := v.(type) {
	case *value.Text:
		return "string"
	case *value.List:
		return "array"
	case *value.Record:
		return "object"
	case *interp.Function, *interp.Builtin:
		return "function"
	case value.Null:
		return "undefined"
	case *value.Unknown:
		if v.IsWord || v.Variable != nil && v.Read == nil && !strings.HasPrefix(v.Variable.Name, "#") {
			return "string"
		}
	}
	return ""
}

func (m *Model) typeOf(v value.Value) value.Value {
	u, isUnknown := v.(*value.Unknown)
	switch kind := typeName(v); {
	case kind == "array":
		return m.NewText("object")
	case kind != "":
		return m.NewText(kind)
	case isUnknown && u.Variable != nil:
		return m.Choose(m.Exists(u), m.NewText("string"), m.NewText("undefined"))
	}
	return &value.Unknown{Taint: m.TaintOf(v, 1) & (value.TaintParam | value.TaintOuterParam)}
}
