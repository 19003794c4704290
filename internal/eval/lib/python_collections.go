package lib

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/util/table"
)

// pythonCollections are the functions on dictionaries, lists and sets.
var pythonCollections = table.ByName(map[string]function{
	"dict collections.OrderedDict": func(m *Model, c call) value.Value { return m.dictionary(c.Call) },
	"collections.ChainMap": func(m *Model, c call) value.Value {
		layers := value.ValuesOf(c.Args.Items)
		slices.Reverse(layers)
		return m.layered(layers...)
	},
	"dict.fromkeys": func(m *Model, c call) value.Value {
		return m.Merged(m.MapItems(c.arg(0), func(key value.Value, _ value.Number) (value.Value, cond.Cond) {
			return m.NewList(key, c.arg(1)), cond.True
		}))
	},
	"reversed":          func(m *Model, c call) value.Value { return reversed(m, c.arg(0)) },
	"list tuple sorted": func(m *Model, c call) value.Value { return m.ListOf(m.Items(c.arg(0), value.Cached)) },
	"set frozenset":     func(m *Model, c call) value.Value { return m.newSet(c.arg(0)) },
	"dataclasses.asdict attrs.asdict attr.asdict": func(m *Model, c call) value.Value { return m.Merged(m.Resolve(c.arg(0), value.Deep)) },
	"copy.deepcopy": func(m *Model, c call) value.Value { return m.CopyOf(c.arg(0)) },
	"copy.copy": func(m *Model, c call) value.Value {
		if c.arg(0) == value.Value(m.Process.Env) {
			return c.arg(0)
		}
		return m.CopyOf(c.arg(0))
	},
	"dataclasses.replace": func(m *Model, c call) value.Value {
		changed := m.CopyOf(m.Resolve(c.arg(0), value.Deep))
		if r, ok := changed.(*value.Record); ok && c.Named != nil {
			m.Spread(r, c.Named)
		}
		return changed
	},
	"len":  func(m *Model, c call) value.Value { return m.Length(c.arg(0)) },
	"bool": func(m *Model, c call) value.Value { return m.Truth(c.arg(0)) },
	"any":  func(m *Model, c call) value.Value { return m.some(c.arg(0), true) },
	"all":  func(m *Model, c call) value.Value { return m.some(c.arg(0), false).Not() },
	"filter": func(m *Model, c call) value.Value {
		if value.IsNull(c.arg(0)) {
			return m.filter(c.arg(1), value.Lib("bool"), true)
		}
		return m.filter(c.arg(1), c.arg(0), true)
	},
	"itertools.filterfalse": func(m *Model, c call) value.Value { return m.filter(c.arg(1), c.arg(0), false) },
	"fnmatch.filter": func(m *Model, c call) value.Value {
		return m.MapItems(c.arg(0), func(name value.Value, _ value.Number) (value.Value, cond.Cond) {
			return name, m.MatchGlob(name, c.arg(1))
		})
	},
	"functools.reduce": func(m *Model, c call) value.Value {
		if m.Arg(c.Call, 2) == nil {
			return nil
		}
		return m.reduce(c.arg(1), c.arg(0), c.arg(2))
	},
	"map": func(m *Model, c call) value.Value {
		if !c.Used {
			// Nothing runs until the result is looped over.
			return value.Null{}
		}
		return m.mapWith(c.arg(1), c.arg(0))
	},
	"next": func(m *Model, c call) value.Value {
		return m.find(c.arg(0), &interp.Builtin{Run: func(*interp.Call) value.Value { return cond.True }})
	},
	"enumerate": func(m *Model, c call) value.Value {
		return m.MapItems(c.arg(0), func(v value.Value, position value.Number) (value.Value, cond.Cond) {
			return m.NewList(position, v), cond.True
		})
	},
	"zip": func(m *Model, c call) value.Value {
		names, ok := m.Resolve(c.arg(0), value.Cached).(*value.List)
		if !ok || len(c.Args.Items) != 2 || !value.Certain(names.Items) {
			return nil
		}
		return m.MapItems(names, func(name value.Value, position value.Number) (value.Value, cond.Cond) {
			return m.NewList(name, m.ItemOf(c.arg(1), value.Number{Int: position.Int})), cond.True
		})
	},
	"sum": func(m *Model, c call) value.Value {
		if !value.Holds[*value.List](c.arg(1)) {
			return nil
		}
		return m.Add(c.arg(1), m.flatten(c.arg(0)))
	},
	"itertools.chain":               func(m *Model, c call) value.Value { return m.flatten(c.Args) },
	"itertools.chain.from_iterable": func(m *Model, c call) value.Value { return m.flatten(c.arg(0)) },
	"isinstance":                    func(m *Model, c call) value.Value { return m.isInstance(c.arg(0), c.arg(1)) },
	"hasattr":                       hasAttribute,
	"callable":                      isCallable,
})

func (m *Model) dictionary(c *interp.Call) *value.Record {
	r := m.Merged(value.ValuesOf(c.Args.Items)...)
	if c.Named != nil {
		m.Spread(r, c.Named)
	}
	return r
}
