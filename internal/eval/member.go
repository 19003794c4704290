package eval

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
)

// member returns x.name. owner is x's static type, if known.
func (m *machine) member(x value, name string, owner ir.Type) value {
	return m.each(m.resolve(m.deref(x), 0), func(option value) value {
		if method := m.methodOf(option, name, owner); method != nil {
			if method.fn.Getter {
				return m.callFunction(method, &call{at: m.frame.at, name: name, args: m.newList(), used: true})
			}
			return method
		}
		switch v := option.(type) {
		case *unknown:
			return m.memberOfUnknown(v, name, owner)
		case *module:
			return m.global(v, name)
		case lib:
			return m.libValue(string(v) + "." + name)
		case *class:
			return m.static(v, name)
		case *record:
			if m.isField(v, name) {
				return m.fieldOfRecord(v, name)
			}
		case null:
			return null{}
		}
		return m.property(option, name)
	})
}

// isField reports whether r.name means an entry rather than a method of the language's own.
func (m *machine) isField(r *record, name string) bool {
	switch m.language() {
	case ir.Python:
		return r.class != nil || r.typ.Name != ""
	case ir.JavaScript:
		return r.typ != mapType && name != "hasOwnProperty"
	}
	return r.typ.File != "" || r.find(name) != nil || !m.hasGoMethod(r, name)
}

func (m *machine) fieldOfRecord(r *record, name string) value {
	v := m.lookup(r, m.newText(name))
	if isNull(v) && r.class != nil && r.find(name) == nil {
		return m.static(r.class, name)
	}
	if r.command != nil && r.find(name) == nil && name != "Env" {
		return &unknown{}
	}
	return v
}

func (m *machine) memberOnce(u *unknown, name string, create func() value) value {
	if known, ok := u.members[name]; ok {
		return m.narrow(known)
	}
	if u.members == nil {
		u.members = map[string]value{}
	}
	v := create()
	u.members[name] = v
	return v
}

// memberOfUnknown returns a field of an object that is not known yet. If the object never is, the field may still
// be found from what the project stores in fields of that name and type.
func (m *machine) memberOfUnknown(u *unknown, name string, owner ir.Type) value {
	if name == "length" && m.language() == ir.JavaScript {
		return m.length(u)
	}
	return m.memberOnce(u, name, func() value {
		if owner.File == "" {
			owner = u.typ
		}
		field := &unknown{names: []string{name}, taint: u.taint &^ (taintKey | taintSelf | taintAbandoned), typ: m.fieldType(owner, name)}
		if u.name() != "" && slices.Contains([]string{"path", "Path", "command", "Command", "bin", "binary", "Binary"}, name) {
			field.names = []string{u.name() + "_" + name, name}
		}
		if u.taint&taintParam != 0 && m.isPoolEnv(name) {
			field.taint |= taintPoolEnv
		}
		if u.compute == nil && owner.File == "" {
			return field
		}
		return m.later(field, func(e effort) value {
			if object := m.resolve(u, min(e, follow)); object != value(u) {
				return m.member(object, name, owner)
			}
			switch {
			case e < search || u.taint&taintParam != 0 && m.hasCallers():
				return nil
			case owner.File != "":
				return m.storedField(owner, name)
			}
			if object := m.resolve(u, search); object != value(u) {
				return m.member(object, name, owner)
			}
			return nil
		})
	})
}

func (m *machine) hasCallers() bool { return m.ask.Used(index.TargetOf(m.root)) }

// index returns x[key].
func (m *machine) index(x, key value) value {
	e := effort(0)
	if m.taintOf(key, 1)&(taintListed|taintOther) != 0 {
		e = search
	}
	return m.each(m.resolve(m.deref(x), e), func(option value) value {
		switch v := option.(type) {
		case *record:
			return m.lookup(v, key)
		case *list:
			return m.each(m.resolve(key, glance), func(position value) value { return m.itemAt(v, position) })
		case *text:
			if n, ok := key.(number); ok && n.n >= 0 {
				return m.slice(v, n, number{n: n.n + 1})
			}
		case *unknown:
			return m.indexUnknown(v, key)
		case *module, *class, lib:
			if name, ok := m.constant(key); ok {
				return m.member(v, name, ir.Type{})
			}
		case null:
			return null{}
		}
		return m.derive(option, key)
	})
}

func (m *machine) itemAt(l *list, position value) value {
	n, ok := position.(number)
	switch {
	case !ok:
		if t, isText := position.(*text); isText && hole.Known(t.s) {
			return null{}
		}
		var some value = m.derive(l, position)
		if len(l.items) <= maxOptions/2 && certain(l.items) {
			for _, it := range l.items {
				some = m.choose(m.maybe(), it.v, some)
			}
		}
		return some
	case n.of != nil && !certain(l.items):
		if it := n.of.items[n.n]; len(n.of.items) <= len(l.items) && !it.spread {
			return m.narrow(it.v)
		}
	}
	return orNull(m.nth(l, n.n))
}

func (m *machine) indexUnknown(u *unknown, key value) value {
	if n, ok := key.(number); ok {
		return m.elementOf(u, n.n)
	}
	if t, ok := key.(*text); ok && hole.Known(t.s) && !t.listed && m.language() == ir.JavaScript {
		return m.memberOfUnknown(u, t.s, ir.Type{})
	}
	return m.memberOnce(u, m.stringOf(key), func() value {
		element := m.lift(u, func(known value) value { return m.index(known, key) })
		if e, ok := element.(*unknown); ok {
			e.taint |= m.taintOf(key, 2) & contagious
			e.names = nil
			if name, known := m.constant(key); known {
				e.names = []string{name}
				if u.taint&taintParam != 0 && m.isPoolEnv(name) {
					e.taint |= taintPoolEnv
				}
			}
		}
		return element
	})
}

// assign stores v in a target.
func (m *machine) assign(target ir.Expr, v value, define bool) {
	switch n := target.(type) {
	case *ir.Var:
		m.writeVariable(n.Name, v, define)
	case *ir.Import:
		m.storeMember(m.importValue(n.File, ""), n.Name, ir.Type{}, v)
	case *ir.Lib:
		m.storeLib(n.Name, v)
	case *ir.Member:
		m.storeMember(m.eval(n.X), n.Name, n.Type, v)
	case *ir.Index:
		m.storeIndex(n, v)
	case *ir.Deref:
		m.forEach(m.eval(n.X), func(option value) {
			if p, ok := option.(*pointer); ok {
				p.set(v)
			} else if r, ok := option.(*record); ok {
				m.spread(r, v)
			}
		})
	case *ir.List:
		for i, part := range n.Items {
			if part.Spread {
				m.assign(part.Value, m.slice(v, number{n: i}, nil), define)
			} else if part.Value != nil {
				m.assign(part.Value, m.index(v, number{n: i}), define)
			}
		}
	}
}

// changed returns an object that is about to be changed, worked out so that the change is not lost.
func (m *machine) changed(x value) value {
	if m.frugal() && m.effortFor(x) != search {
		return m.resolve(m.deref(x), 0)
	}
	return m.resolve(m.deref(x), m.effortFor(x))
}

func (m *machine) storeMember(x value, name string, owner ir.Type, v value) {
	label(v, name)
	m.forEach(m.changed(x), func(option value) {
		switch object := option.(type) {
		case *record:
			m.storeField(object, m.newText(name), v)
		case *module:
			if c := object.scope.own(name); c != nil {
				m.writeCell(c, name, object.scope, v)
			}
		case lib:
			m.storeLib(string(object)+"."+name, v)
		case *unknown:
			if owner.Name == "" {
				owner = object.typ
			}
			m.noteStore(index.Target{File: owner.File, Name: name, Owner: owner}, object, v)
			m.storeInUnknown(object, name, m.memberOfUnknown(object, name, owner), v)
		}
	})
}

func (m *machine) storeInUnknown(u *unknown, name string, old, v value) {
	m.memberOnce(u, name, func() value { return old })
	u.members[name] = m.choose(m.path, v, old)
	m.noteUse(name, memberKey{u, name}, v, func() value { return u.members[name] })
}

type memberKey struct {
	object any
	name   string
}

// storeField sets an entry that the code names.
func (m *machine) storeField(r *record, key, v value) {
	if r == m.process.env && m.language() == ir.JavaScript && isNull(v) {
		m.noteAttempt(m.stringOf(key), `assigning undefined to process.env stores the string "undefined"`)
		return
	}
	m.store(r, key, v)
	name, ok := key.(*text)
	if !ok || name.listed || !hole.Known(name.s) {
		return
	}
	label(v, name.s)
	m.noteStore(index.Target{File: r.typ.File, Name: name.s, Owner: r.typ}, r, v)
	if !m.tracks(name.s) {
		m.noteUse(name.s, memberKey{r, name.s}, v, func() value { return r.find(name.s).v })
	}
}

func (m *machine) storeIndex(n *ir.Index, v value) {
	x, key := m.changed(m.eval(n.X)), m.eval(n.Key)
	m.forEach(x, func(option value) {
		switch object := option.(type) {
		case *record:
			m.storeField(object, key, v)
		case *list:
			m.storeItem(object, key, v)
		case *unknown:
			// What is known of the object from here on is that it has this entry.
			known := m.merged(m.someElement(object))
			known.made = cond.True
			m.storeField(known, key, v)
			if object.taint&taintKept == 0 && object.typ.Name == "" {
				object.value = known
			}
		}
	})
}

func (m *machine) storeItem(l *list, key, v value) {
	n, ok := m.resolve(key, glance).(number)
	if ok && n.n >= 0 && n.n < len(l.items) && (n.of != nil || certain(l.items[:n.n+1])) && !l.items[n.n].spread {
		l.items = slices.Clone(l.items)
		l.items[n.n].v = m.choose(m.since(l.made), v, l.items[n.n].v)
		return
	}
	// A position that is not known fills or overwrites some slot, which for a reader is one more item.
	m.extend(l, []item{{when: cond.True, v: v}})
}

func (m *machine) delete(target ir.Expr) {
	var x, key value
	switch n := target.(type) {
	case *ir.Member:
		x, key = m.eval(n.X), &text{s: n.Name, at: n.Span, born: m.clock}
	case *ir.Index:
		x, key = m.eval(n.X), m.eval(n.Key)
	case *ir.Lib:
		x, key = m.splitLib(n.Name)
	}
	m.forEach(m.changed(x), func(option value) {
		if r, ok := option.(*record); ok {
			m.remove(r, key)
		}
	})
}

func (m *machine) addressOf(target ir.Expr) value {
	if r, ok := m.eval(target).(*record); ok && r.typ.Name != "" {
		return r
	}
	owner := m.frame
	inOwner := func(do func()) {
		current := m.frame
		m.frame = owner
		do()
		m.frame = current
	}
	return &pointer{
		get: func() (v value) {
			inOwner(func() { v = m.eval(target) })
			return v
		},
		set: func(v value) { inOwner(func() { m.assign(target, v, false) }) },
	}
}

func (m *machine) deref(v value) value {
	if !holds[*pointer](v) {
		return v
	}
	return m.each(v, func(option value) value {
		if p, ok := option.(*pointer); ok {
			return p.get()
		}
		return option
	})
}
