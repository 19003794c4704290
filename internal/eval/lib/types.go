package lib

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/util/table"
)

func (m *Model) isInstance(v, types value.Value) cond.Cond {
	names := []value.Value{types}
	if l, ok := types.(*value.List); ok {
		names = value.ValuesOf(l.Items)
	}
	return m.Where(forTypeTest(m, v), func(option value.Value) cond.Cond {
		kind, verdict := typeName(option), cond.False
		if slices.ContainsFunc(classesOf(m, option), func(c *interp.Class) bool { return slices.Contains(names, value.Value(c)) }) {
			return cond.True
		}
		if r, ok := option.(*value.Record); ok && (r.Class != nil || r.Command != nil) {
			kind = ""
		}
		for _, name := range names {
			lib, _ := name.(value.Lib)
			switch wanted, isKnown := kindsOfTypes[string(lib)]; {
			case kind == "", kind == "object" && !isKnown, lib == "dict" && option == value.Value(m.Process.Env):
				return eitherType(m, option)
			case wanted == kind:
				verdict = cond.True
			}
		}
		return verdict
	})
}

// forTypeTest works a value out far enough to tell its type. For an object of the project's, that takes its constructor.
func forTypeTest(m *Model, v value.Value) value.Value {
	if u, ok := v.(*value.Unknown); ok && u.Type.File != "" && !m.LowOnBudget() {
		return m.Resolve(v, value.Deep)
	}
	return m.Resolve(v, value.Shallow)
}

// eitherType stands for a test of a value's type that cannot be worked out.
func eitherType(m *Model, v value.Value) cond.Cond {
	return m.NewAtom(m.TaintOf(v, 1) &^ (value.TaintListed | value.TaintKey | value.TaintEvidence))
}

// classesOf returns the project's classes that a value is known to be an object of.
func classesOf(m *Model, v value.Value) []*interp.Class {
	if r, ok := v.(*value.Record); ok {
		if c, ok := r.Class.(*interp.Class); ok {
			return m.Lineage(c)
		}
	}
	return nil
}

func hasAttribute(m *Model, c call) value.Value {
	return m.Where(forTypeTest(m, c.arg(0)), func(object value.Value) cond.Cond {
		if m.FindMethod(classesOf(m, object), m.StringOf(c.arg(1)), object) != nil {
			return cond.True
		}
		return eitherType(m, object)
	})
}

func isCallable(m *Model, c call) value.Value {
	return m.Where(forTypeTest(m, c.arg(0)), func(v value.Value) cond.Cond {
		if kind := typeName(v); kind != "" && classesOf(m, v) == nil {
			return cond.Of(kind == "function")
		}
		return eitherType(m, v)
	})
}

// kindsOfTypes has the typeName of each of Python's types for which one says enough.
var kindsOfTypes = table.ByName(map[string]string{
	"str":                                 "string",
	"list tuple collections.abc.Sequence": "array",
	"dict collections.abc.Mapping collections.abc.MutableMapping typing.Mapping": "object",
})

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
