package interp

import (
	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/util/lists"
)

type memberKey struct {
	object any
	name   string
}

// assign stores v in a target.
func (m *Machine) assign(target ir.Expr, v value.Value, define bool) {
	switch n := target.(type) {
	case *ir.Var:
		m.writeVariable(n.Name, v, define)
	case *ir.Import:
		m.storeMember(m.importValue(n.File, ""), n.Name, ir.Type{}, v)
	case *ir.Lib:
		m.Library.StoreLib(n.Name, v)
	case *ir.Member:
		m.storeMember(m.eval(n.X), n.Name, n.Type, v)
	case *ir.Index:
		m.storeIndex(n, v)
	case *ir.Deref:
		m.ForEach(m.eval(n.X), func(option value.Value) {
			if p, ok := option.(*value.Pointer); ok {
				p.Set(v)
			} else if r, ok := option.(*value.Record); ok {
				m.Spread(r, v)
			}
		})
	case *ir.List:
		// The targets after a spread one count from the end.
		back := 0
		for i, part := range n.Items {
			if part.Spread {
				var end value.Value
				if back = len(n.Items); i+1 < back {
					end = value.Number{Int: i + 1 - back}
				}
				m.assign(part.Value, m.Slice(v, value.Number{Int: i}, end), define)
			} else if part.Value != nil {
				m.assign(part.Value, m.ItemOf(v, value.Number{Int: i - back}), define)
			}
		}
	}
}

func storeSlice(m *Machine, list ir.Expr, target *ir.Slice, items []value.Item) {
	bound := func(written ir.Expr) value.Value {
		if written == nil {
			return nil
		}
		return m.eval(written)
	}
	m.ForEach(m.Changed(m.eval(list)), func(option value.Value) {
		if l, ok := option.(*value.List); ok {
			l.StoreSlice(m.Domain, bound(target.Low), bound(target.High), items)
		}
	})
}

// Changed returns an object that is about to be changed, worked out so that the change is not lost.
func (m *Machine) Changed(x value.Value) value.Value {
	if m.LowOnBudget() && m.EffortFor(x) != value.Global {
		return m.Resolve(m.Deref(x), value.Cached)
	}
	return m.Resolve(m.Deref(x), m.EffortFor(x))
}

// copyStruct returns a struct that can be changed alone. An unknown one has nothing that the copy could keep apart.
func copyStruct(m *Machine, x value.Value) value.Value {
	return m.Each(m.Changed(x), func(option value.Value) value.Value {
		r, ok := option.(*value.Record)
		if !ok {
			return option
		}
		copied := m.CloneRecord(r)
		m.Library.InitStruct(copied)
		return copied
	})
}

func (m *Machine) storeMember(x value.Value, name string, owner ir.Type, v value.Value) {
	value.Label(v, name)
	if lexicon.MentionsEnvironment(name) {
		// However short the work is, an object that is worked out only later would lack its environment.
		x = m.Resolve(m.Deref(x), value.Deep)
	}
	changed := m.Changed(x)
	if late, ok := x.(*value.Unknown); ok && late.Value != nil && late.Members[name] != nil {
		// A read of the field that was put off must get what it holds before this store.
		m.Resolve(late.Members[name], value.Deep)
	}
	if early := writtenEarly(x, name); early != nil {
		early.Members[name] = m.Choose(m.Path, v, early.Members[name])
	}
	m.ForEach(changed, func(option value.Value) {
		switch object := option.(type) {
		case *value.Record:
			m.StoreField(object, m.NewText(name), v)
		case *module:
			if c := object.scope.own(name); c != nil {
				m.writeCell(c, name, object.scope, v)
			}
		case *Class:
			old := m.static(object, name)
			if field := attribute(object.Decl.Fields, name); field != nil && field.Value == nil && object.statics[name] == nil {
				// Where the store is passed over, an earlier call has made it.
				old = v
			}
			object.setStatic(name, m.Choose(m.Path, v, old))
		case value.Lib:
			m.Library.StoreLib(string(object)+"."+name, v)
		case *value.Unknown:
			if owner.Name == "" {
				owner = object.Type
			}
			m.noteStore(index.Target{File: owner.File, Name: name, Owner: owner}, object, v)
			m.storeInUnknown(object, name, m.MemberOfUnknown(object, name, owner), v)
		}
	})
}

func (m *Machine) storeInUnknown(u *value.Unknown, name string, old, v value.Value) {
	m.MemberOnce(u, name, func() value.Value { return old })
	u.Members[name], u.Written = m.Choose(m.Path, v, old), lists.Union(u.Written, name)
	m.Observer.NoteUse(name, memberKey{u, name}, v, func() value.Value { return u.Members[name] })
}

// StoreField sets an entry that the code names.
func (m *Machine) StoreField(r *value.Record, key, v value.Value) {
	if r == m.Process.Env && m.Semantics().Undefined && value.IsNull(v) {
		m.Observer.NoteAttempt(m.StringOf(key), `assigning undefined to process.env stores the string "undefined"`)
		return
	}
	m.Store(r, key, v)
	name, ok := key.(*value.Text)
	if !ok || name.Listed || !hole.Known(name.String) {
		return
	}
	value.Label(v, name.String)
	m.noteStore(index.Target{File: r.Type.File, Name: name.String, Owner: r.Type}, r, v)
	m.Observer.NoteUse(name.String, memberKey{r, name.String}, v, func() value.Value { return r.Find(name.String).Value })
}

func (m *Machine) storeIndex(n *ir.Index, v value.Value) {
	if bounds := n.Bounds(); bounds != nil {
		storeSlice(m, n.X, bounds, m.Items(v, value.Cached))
		return
	}
	x, key := m.Changed(m.eval(n.X)), m.eval(n.Key)
	m.ForEach(x, func(option value.Value) {
		switch object := option.(type) {
		case *value.Record:
			m.StoreField(object, key, v)
		case *value.List:
			m.StoreItem(object, key, v)
		case *value.Unknown:
			// What is known of the object from here on is that it has this entry.
			known := m.Merged(m.SomeElement(object))
			known.Made = cond.True
			m.StoreField(known, key, v)
			if object.Taint&value.TaintKept == 0 && object.Type.Name == "" {
				object.Value = known
			}
		}
	})
}

func (m *Machine) delete(target ir.Expr) {
	var x, key value.Value
	missing := cond.False
	switch n := target.(type) {
	case *ir.Member:
		x, key = m.eval(n.X), &value.Text{String: n.Name, At: n.Span, Born: m.Clock}
	case *ir.Index:
		if bounds := n.Bounds(); bounds != nil {
			storeSlice(m, n.X, bounds, nil)
			return
		}
		x, key = m.eval(n.X), m.eval(n.Key)
	case *ir.Lib:
		x, key = m.Library.SplitLib(n.Name)
	}
	m.ForEach(m.Changed(x), func(option value.Value) {
		if r, ok := option.(*value.Record); ok {
			missing = m.Or(missing, m.failsToDelete(r, key))
			m.Remove(r, key)
		} else if l, ok := option.(*value.List); ok {
			if at, isPlaced := l.Place(m.Resolve(key, value.Shallow)); isPlaced {
				l.Splice(m.Domain, at, at+1, nil)
			}
		}
	})
	m.Branch(missing, m.throw, func() {})
}

// failsToDelete returns the condition that deleting a variable from an environment ends a try block, and with it the
// scrubs that follow there.
func (m *Machine) failsToDelete(env *value.Record, key value.Value) (missing cond.Cond) {
	name, ok := key.(*value.Text)
	if !ok || name.Listed || !m.catching || !m.Semantics().DeleteThrows || !m.Inherits(env) {
		return cond.False
	}
	m.Aside(func() {
		// This is no test that the code makes of a key.
		m.Muted = true
		missing = m.Has(env, key).Not()
	})
	return missing
}

func (m *Machine) addressOf(target ir.Expr) value.Value {
	if r, ok := m.eval(target).(*value.Record); ok && r.Type.Name != "" {
		return r
	}
	owner := m.Frame
	inOwner := func(do func()) {
		current := m.Frame
		m.Frame = owner
		do()
		m.Frame = current
	}
	return &value.Pointer{
		Get: func() (v value.Value) {
			inOwner(func() { v = m.eval(target) })
			return v
		},
		Set: func(v value.Value) { inOwner(func() { m.assign(target, v, false) }) },
	}
}
