package lib

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/util/table"
)

// goCollections are the functions on slices and maps.
var goCollections = table.ByName(map[string]function{
	"slices.Contains": func(m *Model, c call) value.Value { return m.Contains(c.arg(0), c.arg(1)) },
	"slices.ContainsFunc slices.ContainsBy slices.SomeBy": func(m *Model, c call) value.Value {
		return m.some(m.mapWith(c.arg(0), c.arg(1)), true)
	},
	"slices.BinarySearch": func(m *Model, c call) value.Value { return m.NewList(&value.Unknown{}, m.Contains(c.arg(0), c.arg(1))) },
	"slices.Index":        func(m *Model, c call) value.Value { return m.positionOf(c.arg(0), c.arg(1)) },
	"slices.IndexFunc":    func(m *Model, c call) value.Value { return m.positionWhere(c.arg(0), c.arg(1)) },
	"slices.Delete slices.Replace": func(m *Model, c call) value.Value {
		changed := m.ListOf(m.Items(c.arg(0), m.EffortFor(c.arg(0))))
		if !changed.StoreSlice(m.Domain, c.arg(1), c.arg(2), m.Rest(c.Call, 3).Items) {
			return nil
		}
		return changed
	},
	"slices.DeleteFunc slices.Reject": func(m *Model, c call) value.Value {
		if value.IsNull(c.arg(0)) {
			return c.arg(0)
		}
		return m.filter(c.arg(0), c.arg(1), false)
	},
	"slices.Insert": func(m *Model, c call) value.Value { return m.changedCopy(c.arg(0), "insert", m.forward(c.Call)) },
	"slices.Filter": func(m *Model, c call) value.Value { return m.filter(c.arg(0), c.arg(1), true) },
	"slices.Clone slices.Clip slices.Grow slices.Sorted slices.Collect slices.Values slices.Compact": func(m *Model, c call) value.Value {
		return m.CopyOf(collected(m, c.arg(0)))
	},
	"slices.Concat":                    func(m *Model, c call) value.Value { return m.flatten(c.Args) },
	"slices.AppendSeq":                 func(m *Model, c call) value.Value { return m.flatten(m.NewList(c.arg(0), collected(m, c.arg(1)))) },
	"slices.Sort":                      sortStrings,
	"slices.SortFunc slices.Reverse":   nothing,
	"maps.Keys":                        func(m *Model, c call) value.Value { return m.View(c.arg(0), "keys") },
	"maps.Values":                      func(m *Model, c call) value.Value { return m.View(c.arg(0), "values") },
	"maps.Clone maps.All maps.Collect": func(m *Model, c call) value.Value { return m.CopyOf(c.arg(0)) },
	"maps.Copy maps.Insert": func(m *Model, c call) value.Value {
		m.ForEach(m.Changed(c.arg(0)), func(target value.Value) {
			if r, ok := target.(*value.Record); ok {
				m.Spread(r, c.arg(1))
			}
		})
		return value.Null{}
	},
	"maps.DeleteFunc": func(m *Model, c call) value.Value {
		if r, ok := m.Changed(c.arg(0)).(*value.Record); ok {
			for _, e := range slices.Clone(r.Entries) {
				m.Under(m.Truth(m.Apply(c.arg(1), m.CallWith(m.Like(e.Key, e.Key.String), e.Value))), func() { m.Remove(r, e.Key) })
			}
		}
		return value.Null{}
	},
})

// collected returns the items of an iterator of the project, and any other collection as it is.
func collected(m *Model, sequence value.Value) value.Value {
	return m.Lift(sequence, func(known value.Value) value.Value {
		if iterator, ok := known.(*interp.Function); ok {
			return m.flatten(iterator.Yields(m.Machine))
		}
		return known
	})
}

// sortStrings orders only what matters to a child, which gets the last of two entries with one name: "K=" comes
// before any other value of K.
func sortStrings(m *Model, c call) value.Value {
	l, ok := c.arg(0).(*value.List)
	if !ok {
		return value.Null{}
	}
	var emptied, others []value.Item
	for _, it := range l.Items {
		if t, isText := it.Value.(*value.Text); isText && strings.HasSuffix(t.String, "=") && m.Tracks(strings.TrimSuffix(t.String, "=")) {
			m.NoteAttempt(strings.TrimSuffix(t.String, "="), "sorting puts the empty entry before the inherited one, and the last wins")
			emptied = append(emptied, it)
		} else {
			others = append(others, it)
		}
	}
	l.Items = slices.Concat(emptied, others)
	return value.Null{}
}
