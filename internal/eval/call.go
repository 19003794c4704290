package eval

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// function is a function of the project as a value.
type function struct {
	fn       *ir.Func
	scope    *scope
	language ir.Language
	self     value
	class    *class
	// local marks a closure, which may change the variables around it. ran means that it has been called.
	local, ran bool
}

// call is the arguments of a call.
type call struct {
	at ir.Span
	// name is the bare name by which the function is called.
	name  string
	args  *list
	named *record
	// used means that the result is not thrown away.
	used bool
	// counted means that the call is among the machine's repeats.
	counted bool
}

func (m *machine) closure(fn *ir.Func) *function {
	f := &function{fn: fn, scope: m.frame.scope, language: m.language()}
	if f.local = f.scope.module == nil && m.frame.fn.Body != nil; f.local {
		m.frame.closures = append(m.frame.closures, f)
	}
	return f
}

func (m *machine) callWith(values ...value) *call {
	return &call{at: m.frame.at, args: m.newList(values...), used: true}
}

// arg returns a positional argument, or nil.
func (m *machine) arg(c *call, position int) value { return m.nth(c.args, position) }

// argument returns an argument that may be given by name or, unless position is negative, by position; or nil.
func (m *machine) argument(c *call, position int, name string) value {
	if c.named != nil && c.named.find(name) != nil {
		return m.field(c.named, name)
	}
	if position >= 0 {
		if v := m.arg(c, position); v != nil {
			return v
		}
	}
	if c.named != nil {
		return m.field(c.named, name)
	}
	return nil
}

// rest returns the positional arguments from a position on.
func (m *machine) rest(c *call, position int) *list {
	return m.listOf(slices.Clone(m.drop(c.args.items, position)))
}

// calleeName returns the dotted name by which an expression names a function.
func calleeName(fun ir.Expr) string {
	switch n := fun.(type) {
	case *ir.Var:
		return plainName(n.Name)
	case *ir.Import:
		return n.Name
	case *ir.Lib:
		return n.Name
	case *ir.Member:
		return calleeName(n.X) + "." + n.Name
	}
	return ""
}

func lastName(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

func (m *machine) evalCall(n *ir.Call, used bool) value {
	dotted := calleeName(n.Fun)
	c := &call{at: n.Span, name: lastName(dotted), used: used}
	member, isMethod := n.Fun.(*ir.Member)
	var callee value
	if isMethod {
		callee = m.eval(member.X)
	} else if name, ok := n.Fun.(*ir.Lib); ok {
		callee = lib(name.Name)
	} else {
		callee = m.eval(n.Fun)
	}
	c.args = m.listOf(m.evalItems(n.Args, func() *record {
		if c.named == nil {
			c.named = m.newRecord()
		}
		return c.named
	}))
	if m.path == cond.False {
		return null{}
	}
	return m.at(n, func() (result value) {
		if m.isVerifier(dotted) {
			return &unknown{taint: taintEvidence}
		}
		if used {
			m.noteAct(seen.Query, dotted, cond.True)
		} else {
			m.noteAct(seen.Call, dotted, cond.True)
		}
		dispatch := func() {
			if isMethod {
				result = m.callMethod(callee, member.Type, c)
			} else {
				result = m.apply(callee, c)
			}
		}
		if n.Concurrent {
			m.concurrently(dispatch)
		} else {
			dispatch()
		}
		m.noteNamedCall(dotted, c, m.declaredCallee(callee, member, dotted), result)
		return result
	})
}

func (m *machine) concurrently(run func()) {
	m.aside(func() {
		m.concurrent = true
		run()
	})
}

// apply calls a value.
func (m *machine) apply(callee value, c *call) value {
	return m.each(m.resolve(callee, 0), func(option value) value {
		switch f := option.(type) {
		case *function:
			return m.callFunction(f, c)
		case *class:
			return m.instantiate(f, c)
		case *builtin:
			return f.call(c)
		case lib:
			return m.callLib(string(f), c)
		case *module:
			return m.apply(m.global(f, "default"), c)
		case *unknown:
			return m.dispatch(f, c, func(e effort) value {
				if found := m.resolve(f, e); found != value(f) {
					return m.apply(found, c)
				}
				return nil
			})
		case null:
			return nil
		}
		return m.callOutside(c, option)
	})
}

// dispatch makes a call whose target takes work to find: now if it may matter, and otherwise when its result does.
func (m *machine) dispatch(from *unknown, c *call, attempt func(effort) value) value {
	if !m.muted && m.ask.FollowedName(c.name) && !m.settled(c.at) && m.worthRepeating(c) || m.urgent(c) {
		if result := attempt(search); result != nil {
			return result
		}
		return m.callOutside(c, from)
	}
	if !m.muted {
		m.outcome.PutOffNames[c.name] = true
	}
	result := m.callOutside(c, from)
	return m.later(result, func(e effort) value {
		if e == glance {
			e = 0
		}
		return attempt(e)
	})
}

func (m *machine) callMethod(receiver value, static ir.Type, c *call) value {
	if changesReceiver[c.name] && static.File == "" {
		receiver = m.changed(receiver)
	}
	receiver = m.resolve(m.deref(receiver), 0)
	if method := m.sharedMethod(receiver, c.name, static); method != nil {
		return m.callFunction(method, c)
	}
	return m.each(receiver, func(option value) value {
		if method := m.methodOf(option, c.name, static); method != nil && !method.fn.Getter {
			return m.callFunction(method, c)
		}
		switch v := option.(type) {
		case *unknown:
			return m.callUnknownMethod(v, static, c)
		case *record:
			if m.isField(v, c.name) && (v.find(c.name) != nil || v.class == nil && v.typ.File != "") {
				return m.apply(m.member(v, c.name, static), c)
			}
		case *module, *class, lib:
			return m.apply(m.member(v, c.name, static), c)
		case null:
			if m.language() != ir.Go {
				return null{}
			}
		}
		if result := m.callBuiltinMethod(option, c); result != nil {
			return result
		}
		return m.callOutside(c, option)
	})
}

// sharedMethod returns the method that all the options of a receiver have, so that it is run once for all.
func (m *machine) sharedMethod(receiver value, name string, static ir.Type) (shared *function) {
	c, ok := receiver.(*choice)
	if !ok {
		return nil
	}
	for _, o := range c.options {
		method := m.methodOf(o.v, name, static)
		if method == nil || method.fn.Getter || shared != nil && shared.fn != method.fn {
			return nil
		}
		shared = method
	}
	shared.self = receiver
	return shared
}

func (m *machine) callUnknownMethod(u *unknown, static ir.Type, c *call) value {
	if static.File == "" {
		if result := m.callMethodOnAny(u, c); result != nil {
			return result
		}
		static = u.typ
	}
	if stored, ok := u.members[c.name]; ok && !holds[*unknown](stored) {
		return m.apply(stored, c)
	}
	// The package is native and optional, so it is often loaded at run time or injected.
	if c.name == "spawn" && m.language() == ir.JavaScript && static.File == "" && slices.ContainsFunc(u.names, namesPTY) {
		return m.callLib("node-pty.spawn", c)
	}
	return m.dispatch(u, c, func(e effort) value {
		if object := m.resolve(u, min(e, follow)); object != value(u) {
			return m.callMethod(object, static, c)
		}
		if e < search {
			return nil
		}
		if methods := m.implementations(static, c.name, u); methods != nil {
			return m.apply(methods, c)
		}
		if object := m.resolve(u, search); object != value(u) {
			return m.callMethod(object, static, c)
		}
		if field := m.resolve(m.memberOfUnknown(u, c.name, static), search); holds[*function](field) || holds[lib](field) || holds[*builtin](field) {
			return m.apply(field, c)
		}
		if static.File == "" && m.language() != ir.Go && m.ask.FollowedName(c.name) && len(lexicon.Split(c.name)) > 1 {
			return m.applyIfAny(m.methodsAmong(m.ask.Methods(m.language(), c.name), u), c)
		}
		return nil
	})
}

func (m *machine) applyIfAny(callee value, c *call) value {
	if callee == nil {
		return nil
	}
	return m.apply(callee, c)
}

func namesPTY(variable string) bool { return lexicon.Last(variable, "pty") }
