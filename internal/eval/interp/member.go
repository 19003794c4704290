package interp

import (
	"cmp"
	"slices"

	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// isWatched reports whether this evaluation takes the use of a field for a read of a key.
func isWatched(m *Machine, holder ir.Type, field string) bool {
	if holder.File == "" {
		return false
	}
	watch := m.Ask.KeyField(index.Target{File: holder.File, Name: field, Owner: holder})
	return watch == Anywhere || watch == InMethods && holder == m.Root.Owner
}

// Member returns x.name. owner is x's static type, if known.
func (m *Machine) Member(x value.Value, name string, owner ir.Type) value.Value {
	if early := writtenEarly(x, name); early != nil {
		return early.Members[name]
	}
	return m.Each(m.Resolve(m.Deref(x), value.Cached), func(option value.Value) value.Value {
		if method := m.MethodOf(option, name, owner); method != nil {
			if method.Code.Getter {
				return m.callFunction(method, &Call{At: m.Frame.At, Name: name, Args: m.NewList(), Used: true})
			}
			return method
		}
		switch v := option.(type) {
		case *value.Unknown:
			field := m.MemberOfUnknown(v, name, owner)
			if !m.Muted && isWatched(m, cmp.Or(v.Type, owner), name) {
				field = m.Resolve(field, value.Global)
				m.Observer.NoteEarlierReads(field, true)
			}
			return field
		case *module:
			return m.topLevel(v, name)
		case value.Lib:
			return m.Library.LibValue(string(v) + "." + name)
		case *Class:
			return keptInClass(m, v, name)
		case *value.Record:
			if m.Library.IsField(v, name) {
				return m.fieldOfRecord(v, name)
			}
		case value.Null:
			return value.Null{}
		}
		return m.Library.Property(option, name)
	})
}

// writtenEarly returns the unknown that holds a field of x, if the field was stored before x was worked out.
func writtenEarly(x value.Value, name string) *value.Unknown {
	for u, ok := x.(*value.Unknown); ok && u.Value != nil; u, ok = u.Value.(*value.Unknown) {
		if slices.Contains(u.Written, name) {
			return u
		}
	}
	return nil
}

func (m *Machine) fieldOfRecord(r *value.Record, name string) value.Value {
	v := m.Lookup(r, m.NewText(name))
	if value.IsNull(v) && r.Class != nil && r.Find(name) == nil {
		return m.static(classOfObject(r), name)
	}
	if r.Command != nil && r.Find(name) == nil && name != "Env" {
		return &value.Unknown{}
	}
	return v
}

// MemberOfUnknown returns a field of an object that is not known yet. If the object never is, the field may still
// be found from what the project stores in fields of that name and type.
func (m *Machine) MemberOfUnknown(u *value.Unknown, name string, owner ir.Type) value.Value {
	if name == "length" && m.Semantics().Properties {
		return m.Length(u)
	}
	return m.MemberOnce(u, name, func() value.Value {
		if owner.File == "" {
			owner = u.Type
		}
		if isBeingFilled(m, owner, name) {
			collection := m.static(m.classOf(owner), name)
			m.survey.filled[name] = collection
			return collection
		}
		field := &value.Unknown{Names: []string{name}, Taint: u.Taint &^ (value.TaintKey | value.TaintSelf | value.TaintAbandoned), Type: m.fieldType(owner, name)}
		field.Holder = u
		if u.Name() != "" && lexicon.IsProgramField(name) {
			field.Names = []string{u.Name() + "." + name, name}
		}
		if u.Taint&value.TaintParam != 0 && m.Observer.IsPoolEnv(name) {
			field.Taint |= value.TaintPoolEnv
		}
		if u.Compute == nil && owner.File == "" {
			return field
		}
		field.Stored = true
		return m.Lazy(field, func(e value.Effort) value.Value {
			if object := m.Resolve(u, min(e, value.Deep)); object != value.Value(u) {
				return m.Member(object, name, owner)
			}
			switch {
			case e < value.Global && m.isClassConstant(owner, name):
				return m.static(m.classOf(owner), name)
			case e < value.Global || u.Taint&value.TaintParam != 0 && m.HasCallers():
				return nil
			case owner.File != "":
				kept := m.storedField(owner, name)
				doubtEdited(m, index.Target{File: owner.File, Name: name, Owner: owner}, kept)
				return m.attributed(kept, field.Origin)
			}
			if object := m.Resolve(u, value.Global); object != value.Value(u) {
				return m.Member(object, name, owner)
			}
			return nil
		})
	})
}

// HasCallers reports whether the project may call the root.
func (m *Machine) HasCallers() bool { return len(m.Ask.Callers(m.Root)) > 0 }

// IsEnvironment reports whether an unknown is a field or a file's variable in which an environment may be kept.
func (m *Machine) IsEnvironment(u *value.Unknown) bool {
	return u.Stored && u.Compute != nil && m.itemsBehind(u).Environment
}

// ListsNames reports whether an unknown may be a collection of constants that read as variables' names.
func (m *Machine) ListsNames(u *value.Unknown) bool { return m.itemsBehind(u).Names }

// ItemOf returns x[key].
func (m *Machine) ItemOf(x, key value.Value) value.Value {
	e := value.Cached
	if m.TaintOf(key, 1)&(value.TaintListed|value.TaintOther) != 0 {
		e = value.Global
	}
	return m.Each(m.Resolve(m.Deref(x), e), func(option value.Value) value.Value {
		switch v := option.(type) {
		case *value.Record:
			if name := fieldAt(v, key); name != "" {
				return m.Member(v, name, ir.Type{})
			}
			return m.Lookup(v, key)
		case *value.List:
			return m.Each(m.Resolve(key, value.Shallow), func(position value.Value) value.Value { return m.ItemAt(v, position) })
		case *value.Text:
			if n, ok := key.(value.Number); ok && n.Int >= 0 {
				return m.Slice(v, n, value.Number{Int: n.Int + 1})
			}
		case *value.Unknown:
			return m.indexUnknown(v, key)
		case *module, *Class, value.Lib:
			if name, ok := m.Constant(key); ok && e == value.Cached {
				return m.Member(v, name, ir.Type{})
			}
		case value.Null:
			return value.Null{}
		}
		return m.Derive(option, key)
	})
}

// fieldAt returns the name of a named tuple's field at a position, or "".
func fieldAt(object *value.Record, key value.Value) string {
	position, isPosition := key.(value.Number)
	if c := classOfObject(object); isPosition && c != nil && c.Decl.Positional && position.Int >= 0 && position.Int < len(c.Decl.Fields) {
		return c.Decl.Fields[position.Int].Name
	}
	return ""
}

func (m *Machine) indexUnknown(u *value.Unknown, key value.Value) value.Value {
	if n, ok := key.(value.Number); ok {
		return m.ElementOf(u, n.Int)
	}
	if t, ok := key.(*value.Text); ok && hole.Known(t.String) && !t.Listed && m.Semantics().Properties {
		return m.MemberOfUnknown(u, t.String, ir.Type{})
	}
	return m.MemberOnce(u, m.StringOf(key), func() value.Value {
		element := m.Lift(u, func(known value.Value) value.Value { return m.ItemOf(known, key) })
		if e, ok := element.(*value.Unknown); ok {
			e.Taint |= m.TaintOf(key, 2) & value.Contagious
			e.Names = nil
			if name, known := m.Constant(key); known {
				e.Names = []string{name}
				if u.Taint&value.TaintParam != 0 && m.Observer.IsPoolEnv(name) {
					e.Taint |= value.TaintPoolEnv
				}
			}
		}
		return element
	})
}

// Deref returns what v points to, or v itself.
func (m *Machine) Deref(v value.Value) value.Value {
	if !value.Holds[*value.Pointer](v) {
		return v
	}
	return m.Each(v, func(option value.Value) value.Value {
		if p, ok := option.(*value.Pointer); ok {
			return p.Get()
		}
		return option
	})
}
