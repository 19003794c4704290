package lib

import (
	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

func (m *Model) callRecordMethod(r *value.Record, c *interp.Call) value.Value {
	first := value.OrNull(m.Arg(c, 0))
	switch {
	case r.Command != nil:
		return m.callCommand(r, c)
	case r.Type == fileType || isBuilder(r):
		return m.callWriter(r, c)
	case r.Class != nil || m.Language() == ir.Go:
		if c.Name == "Do" && value.Holds[*interp.Function](first) {
			return m.Apply(first, m.CallWith())
		}
		return nil
	}
	switch c.Name {
	case "get":
		return m.WithDefault(m.Lookup(r, first), m.Argument(c, 1, "default"))
	case "has", "hasOwnProperty":
		return m.Has(r, first)
	case "keys", "values", "items", "entries":
		return m.View(r, c.Name)
	case "copy":
		return m.CopyOf(r)
	case "set":
		m.StoreField(r, first, value.OrNull(m.Arg(c, 1)))
		return r
	case "pop", "delete":
		var removed value.Value = value.Null{}
		if c.Used {
			removed = m.WithDefault(m.Lookup(r, first), m.Arg(c, 1))
		}
		m.Remove(r, first)
		return removed
	case "setdefault":
		return m.Each(m.Expand(first, value.Shallow), func(key value.Value) value.Value { return m.setDefault(r, key, value.OrNull(m.Arg(c, 1))) })
	case "update":
		m.Spread(r, m.dictionary(c))
		return value.Null{}
	case "clear":
		m.clear(r)
		return value.Null{}
	case "forEach":
		m.MapItems(m.View(r, "items"), func(pair value.Value, _ value.Number) (value.Value, cond.Cond) {
			return m.Apply(first, m.CallWith(m.ItemOf(pair, value.Number{Int: 1}), m.ItemOf(pair, value.Number{Int: 0}))), cond.False
		})
		return value.Null{}
	}
	if !c.Used && m.Inherits(r) {
		m.DoubtKeys(m.keysToldOf(c))
	}
	return nil
}

func (m *Model) setDefault(r *value.Record, key, v value.Value) value.Value {
	name := m.KeyOf(key)
	missing := cond.True
	if e := r.Find(name.String); e != nil {
		missing = m.Or(e.When.Not(), m.Where(e.Value, func(old value.Value) cond.Cond {
			if u, ok := old.(*value.Unknown); ok && u.Variable != nil {
				return m.FactsOf(u).Exists.Not()
			}
			return cond.False
		}))
		m.NoteAttempt(name.String, "setdefault keeps a value that was inherited")
	}
	m.Under(missing, func() { m.StoreField(r, key, v) })
	if e := r.Find(name.String); e != nil {
		return m.Narrow(e.Value)
	}
	return v
}
