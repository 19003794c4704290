package interp

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

// This file makes the calls whose target is not a known value. Package flow says what they may reach.

// dispatch makes a call whose target takes work to find: now if it may matter, and otherwise when its result does.
func (m *Machine) dispatch(from *value.Unknown, c *Call, attempt func(value.Effort) value.Value) value.Value {
	followed := !m.Muted && (m.Ask.FollowedCall(c.At) || m.Ask.Carrier(c.Name) || m.Ask.Carrier(from.Name())) && !m.IsSettled(c.At)
	if followed && m.worthRepeating(c) || m.urgent(c) {
		if result := attempt(value.Global); result != nil {
			return result
		}
		return m.Library.CallOutside(c, from)
	}
	if !m.Muted {
		m.Outcome.PutOffCalls[c.At] = c.Name
	}
	result := m.Library.CallOutside(c, from)
	return m.Lazy(result, func(e value.Effort) value.Value {
		if e == value.Shallow {
			e = value.Cached
		}
		return attempt(e)
	})
}

func (m *Machine) callUnknown(u *value.Unknown, c *Call) value.Value {
	// A function that a call returned, such as an option, may change the object that it is given.
	if slices.ContainsFunc(c.Given(), mutable) {
		if found := m.Resolve(u, value.Deep); found != value.Value(u) {
			return m.Apply(found, c)
		}
	}
	return m.dispatch(u, c, func(e value.Effort) value.Value {
		if found := m.Resolve(u, e); found != value.Value(u) {
			return m.Apply(found, c)
		}
		if e < value.Global {
			return nil
		}
		return m.applyIfAny(m.Callees(c, u, true), c)
	})
}

func (m *Machine) callUnknownMethod(u *value.Unknown, static ir.Type, c *Call) value.Value {
	if static.File == "" {
		if result := m.Library.CallMethodOnAny(u, c); result != nil {
			return result
		}
		static = u.Type
	}
	if stored, ok := u.Members[c.Name]; ok && !value.Holds[*value.Unknown](stored) {
		return m.Apply(stored, c)
	}
	if name := m.Library.InjectedAPI(u, c); name != "" && static.File == "" {
		return m.Library.CallLib(name, c)
	}
	return m.dispatch(u, c, func(e value.Effort) value.Value {
		if object := m.Resolve(u, min(e, value.Deep)); object != value.Value(u) {
			return m.CallMethod(object, static, c)
		}
		if e < value.Global {
			return nil
		}
		// A library's function may have been stored with some arguments given in advance.
		if callees := m.Callees(c, u, false); callees != nil && !value.Holds[value.Lib](callees) {
			return m.Apply(callees, c)
		}
		// A closure is best taken from where it is stored, with the variables around it.
		if object := m.Resolve(u, value.Global); object != value.Value(u) {
			return m.CallMethod(object, static, c)
		}
		if field := m.Resolve(m.MemberOfUnknown(u, c.Name, static), value.Global); isCallable(field) {
			return m.Apply(field, c)
		}
		return m.applyIfAny(m.Callees(c, u, true), c)
	})
}

func isCallable(v value.Value) bool {
	return value.Holds[*Function](v) || value.Holds[value.Lib](v) || value.Holds[*Builtin](v)
}

func (m *Machine) applyIfAny(callee value.Value, c *Call) value.Value {
	if callee == nil {
		return nil
	}
	return m.Apply(callee, c)
}

// Callees returns a choice of what a call on an unknown may reach, or nil. It is nil too if that may be a closure,
// unless closures will do, whose surrounding variables are then unknown.
func (m *Machine) Callees(c *Call, receiver *value.Unknown, closures bool) (callees value.Value) {
	if c.node == nil {
		return nil
	}
	reached := m.Ask.Callees(c.node, c.in)
	if len(reached.Closures) > 0 && !closures {
		return nil
	}
	functions := slices.Concat(reached.Functions, reached.Closures)
	if len(functions) >= limit.Options {
		// Too many for one choice: only those that launch are told apart.
		functions = slices.DeleteFunc(functions, func(fn *ir.Func) bool { return !m.Ask.Followed(fn) })
		if functions = functions[:min(len(functions), limit.Options-1)]; len(functions) > 0 {
			callees = &Builtin{Run: func(c *Call) value.Value { return m.Library.CallOutside(c, receiver) }}
		}
	}
	for _, name := range reached.Libraries {
		if m.Catalog.IsLaunchCall(m.Language(), name) {
			callees = m.Choose(m.Maybe(), value.Lib(name), callees)
		}
	}
	for _, fn := range functions {
		// One object has one type, whichever of its methods is called.
		kind := "#" + fn.File + fn.Owner.Name
		if fn.Owner.Name == "" {
			kind += strconv.Itoa(int(fn.Start))
		}
		if callee := m.calleeFor(fn, receiver, kind); callee != nil {
			callees = m.Choose(m.EqualConstant(receiver, &value.Text{String: kind}), callee, callees)
		}
	}
	return callees
}

// calleeFor returns a function as a value. A method runs on the receiver as an object of the method's class.
func (m *Machine) calleeFor(fn *ir.Func, receiver *value.Unknown, kind string) *Function {
	home := m.load(fn.File)
	if home == nil {
		return nil
	}
	f := &Function{Code: fn, scope: home.scope, language: home.file.Language}
	if fn.Owner.Name != "" {
		f.class = m.classOf(fn.Owner)
		f.self = m.MemberOnce(receiver, kind, func() value.Value {
			return m.withSubclasses(&value.Unknown{Type: fn.Owner, Taint: receiver.Taint &^ value.TaintParam}, fn)
		})
	}
	return f
}

// withSubclasses returns the object that a method runs on as one of each class that inherits the method, so that the
// fields and methods of one class go together.
func (m *Machine) withSubclasses(self *value.Unknown, method *ir.Func) value.Value {
	heirs := m.Ask.Subclasses(method.Owner)
	if len(heirs) >= limit.Options/2 {
		return self
	}
	self.Exact = true
	var objects value.Value
	if !m.isAbstract(method.Owner) {
		objects = self
	}
	for _, heir := range heirs {
		object := *self
		object.Type = heir
		switch own := m.MethodOf(&object, method.Name, heir); {
		case own == nil || own.Code != method:
		case objects == nil:
			objects = &object
		default:
			objects = m.Choose(m.Maybe(), &object, objects)
		}
	}
	return cmp.Or(objects, value.Value(self))
}

// overrides returns a choice of a method and those that subclasses have in its place, or nil if they have none.
func (m *Machine) overrides(f *Function) (methods value.Value) {
	receiver, vague := f.self.(*value.Unknown)
	if !f.overridable || !vague {
		return nil
	}
	heirs := m.Ask.Subclasses(receiver.Type)
	kindOf := func(heir ir.Type) string { return "#" + heir.File + heir.Name }
	methodOf := func(heir ir.Type) *Function {
		self := m.MemberOnce(receiver, kindOf(heir), func() value.Value { return &value.Unknown{Type: heir, Taint: receiver.Taint, Exact: true} })
		return m.MethodOf(self, f.Code.Name, heir)
	}
	inherits := func(heir ir.Type) bool { return methodOf(heir) == nil || methodOf(heir).Code == f.Code }
	if len(heirs) == 0 || !m.isAbstract(receiver.Type) || slices.ContainsFunc(heirs, inherits) {
		inherited := *f
		inherited.overridable, methods = false, &inherited
	}
	found := []*ir.Func{f.Code}
	for _, heir := range heirs {
		own := methodOf(heir)
		if own == nil || slices.Contains(found, own.Code) || len(found) >= limit.Options-1 && !m.Ask.Followed(own.Code) {
			continue
		}
		if found = append(found, own.Code); methods == nil {
			methods = own
		} else {
			methods = m.Choose(m.EqualConstant(receiver, &value.Text{String: kindOf(heir)}), own, methods)
		}
	}
	if len(found) == 1 || value.Holds[*value.Unknown](methods) {
		return nil
	}
	return methods
}

// CallDependency returns the result of a call of another module, whose code is read only if a launch hangs on it.
func (m *Machine) CallDependency(name string, c *Call) value.Value {
	from := m.Frame.Func.File
	call := func() value.Value {
		found := m.Ask.Dependency(name, from)
		if found.File == "" {
			return nil
		}
		if f, ok := m.importValue(found.File, found.Name).(*Function); ok {
			return m.invoke(f, c)
		}
		return nil
	}
	givenEnv := slices.ContainsFunc(c.Given(), func(v value.Value) bool { return m.HoldsEnvOrCommand(v, 0) })
	if givenEnv && !c.Used {
		if result := call(); result != nil {
			return result
		}
	}
	return m.Lazy(m.Library.CallUnmodelled(name, c), func(e value.Effort) value.Value {
		if e < value.Global {
			return nil
		}
		return call()
	})
}
