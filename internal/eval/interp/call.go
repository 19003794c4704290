package interp

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
)

// Builtin is a function that the evaluator made, such as a bound method of a string.
type Builtin struct {
	Run func(*Call) value.Value
	// Launches marks one that wraps a function which starts a process.
	Launches bool
	// Wraps is the project's function that it calls with some arguments given in advance, if any.
	Wraps *Function
}

// Function is a function of the project as a value.
type Function struct {
	Code     *ir.Func
	scope    *Scope
	language ir.Language
	self     value.Value
	class    *Class
	// Local marks a closure, which may change the variables around it. ran means that it has been called.
	Local, ran bool
	// presumed is what it launched when it was run before any call of it was seen.
	presumed []*seen.Launch
	// undecorated marks the function as its decorators are given it.
	undecorated bool
	// overridable marks a method of an object that may be of a subclass.
	overridable bool
}

// Call is the arguments of a call.
type Call struct {
	At ir.Span
	// Name is the bare name by which the function is called.
	Name  string
	Args  *value.List
	Named *value.Record
	// Used means that the result is not thrown away.
	Used bool
	// Floating means that nothing waits for an asynchronous callee.
	Floating bool
	// unchecked means that the caller goes on after an error.
	unchecked bool
	// counted means that the call is among the machine's repeats.
	counted bool
	// node is the call's code, if it has any, and in the function that this stands in.
	node *ir.Call
	in   *ir.Func
	// yield runs the block of the with statement that the call is the manager of.
	yield func(given value.Value)
}

// IsMethod reports whether the call is written as that of a method.
func (c *Call) IsMethod() bool {
	if c.node == nil {
		return false
	}
	_, ok := c.node.Fun.(*ir.Member)
	return ok
}

// Func returns the code.
func (f *Function) Func() *ir.Func { return f.Code }

// Yields runs one of Go's iterators to its end, and lists the arguments of each call that it makes of yield.
func (f *Function) Yields(m *Machine) *value.List {
	yielded := m.NewList()
	m.invoke(f, m.CallWith(&Builtin{Run: func(c *Call) value.Value {
		m.Extend(yielded, []value.Item{{When: cond.True, Value: c.Args}})
		return cond.True
	}}))
	return yielded
}

func (m *Machine) closure(fn *ir.Func) *Function {
	f := &Function{Code: fn, scope: m.Frame.Scope, language: m.Language()}
	if f.Local = f.scope.module == nil && m.Frame.Func.Body != nil; f.Local {
		m.Frame.closures = append(m.Frame.closures, f)
	}
	return f
}

// CallWith returns a call, at the current place, whose result is used.
func (m *Machine) CallWith(values ...value.Value) *Call {
	return &Call{At: m.Frame.At, Args: m.NewList(values...), Used: true}
}

// Arg returns a positional argument, or nil.
func (m *Machine) Arg(c *Call, position int) value.Value { return m.Nth(c.Args, position) }

// Argument returns an argument that may be given by name or, unless position is negative, by position; or nil.
func (m *Machine) Argument(c *Call, position int, name string) value.Value {
	if c.Named != nil && c.Named.Find(name) != nil {
		return m.Field(c.Named, name)
	}
	if position >= 0 {
		if v := m.Arg(c, position); v != nil {
			return v
		}
	}
	if c.Named != nil {
		return m.Field(c.Named, name)
	}
	return nil
}

// Rest returns the positional arguments from a position on.
func (m *Machine) Rest(c *Call, position int) *value.List {
	return m.ListOf(slices.Clone(m.Drop(c.Args.Items, position)))
}

// CalleeName returns the dotted name by which an expression names a function.
func CalleeName(fun ir.Expr) string {
	switch n := fun.(type) {
	case *ir.Var:
		return ir.PlainName(n.Name)
	case *ir.Import:
		return n.Name
	case *ir.Lib:
		return n.Name
	case *ir.Member:
		return CalleeName(n.X) + "." + n.Name
	}
	return ""
}

func (m *Machine) evalCall(n *ir.Call, used bool) value.Value {
	dotted := CalleeName(n.Fun)
	c := &Call{At: n.Span, Name: ir.LastName(dotted), Used: used, unchecked: m.Frame.unchecked == n, node: n, in: m.Frame.Func}
	// What a file's top level starts has ended by the time that the program's other functions run.
	c.Floating = !used && !n.Awaited && m.Frame.Scope.module == nil
	member, isMethod := n.Fun.(*ir.Member)
	var callee value.Value
	if isMethod {
		callee = m.eval(member.X)
	} else if name, ok := n.Fun.(*ir.Lib); ok {
		callee = value.Lib(name.Name)
	} else {
		callee = m.eval(n.Fun)
	}
	c.Args = m.ListOf(m.evalItems(n.Args, func() *value.Record {
		if c.Named == nil {
			c.Named = m.NewRecord()
		}
		return c.Named
	}))
	if m.Path == cond.False {
		return value.Null{}
	}
	return m.EvalAt(n, func() (result value.Value) {
		if m.Observer.IsVerifier(dotted) {
			return &value.Unknown{Taint: value.TaintEvidence}
		}
		if m.Observer.CallSpawner(c, callee, member, dotted) {
			return &value.Unknown{}
		}
		if used {
			m.Observer.NoteAct(seen.Query, dotted, cond.True)
		} else {
			m.Observer.NoteAct(seen.Call, dotted, cond.True)
		}
		dispatch := func() {
			if isMethod {
				result = m.CallMethod(callee, member.Type, c)
			} else {
				result = m.Apply(callee, c)
			}
		}
		if n.Concurrent {
			runGoroutine(m, dispatch)
		} else {
			dispatch()
		}
		m.Observer.NoteNamedCall(dotted, c, m.Observer.DeclaredCallee(c, callee, member, dotted), result)
		return result
	})
}

// Concurrently runs code as if beside its caller.
func (m *Machine) Concurrently(run func()) {
	m.Aside(func() {
		m.Concurrent = true
		run()
	})
}

// runGoroutine runs a go statement. What it does to the process's environment may come too late, unless it is waited for.
func runGoroutine(m *Machine, run func()) {
	if m.Ask.Summary(m.Frame.Func).Names("Wait") {
		m.Concurrently(run)
		return
	}
	earlier := len(m.Outcome.Writes)
	m.Process.Apart(m.Domain, func() { m.Concurrently(run) })
	for _, write := range m.Outcome.Writes[earlier:] {
		if write.Removes {
			m.Observer.DoubtKeysAt(write.Frame().At, []string{write.Key})
		}
	}
}

// Apply calls a value.
func (m *Machine) Apply(callee value.Value, c *Call) value.Value {
	return m.Each(m.Resolve(callee, value.Cached), func(option value.Value) value.Value {
		switch f := option.(type) {
		case *Function:
			return m.callFunction(f, c)
		case *Class:
			return m.instantiate(f, c)
		case *Builtin:
			return f.Run(c)
		case value.Lib:
			return m.Library.CallLib(string(f), c)
		case *module:
			return m.Apply(m.topLevel(f, "default"), c)
		case *value.Unknown:
			return m.callUnknown(f, c)
		case *manager:
			return m.decorateWith(f, m.Arg(c, 0))
		case *value.Record:
			if method := m.MethodOf(f, "__call__", ir.Type{}); method != nil {
				return m.callFunction(method, c)
			}
		case value.Null:
			return nil
		}
		return m.Library.CallOutside(c, option)
	})
}

// CallMethod calls the method that c names. static is the receiver's declared type, if known.
func (m *Machine) CallMethod(receiver value.Value, static ir.Type, c *Call) value.Value {
	if m.Library.ChangesReceiver(c.Name) && static.File == "" {
		receiver = m.Changed(receiver)
	}
	if pointer, ok := receiver.(*value.Pointer); ok && static.File != "" {
		// The method may replace the list or the string that it is called on.
		if method := m.MethodOf(value.Null{}, c.Name, static); method != nil && !value.Holds[*value.Record](m.Resolve(pointer.Get(), value.Cached)) {
			method.self = pointer
			return m.callFunction(method, c)
		}
	}
	receiver = m.Resolve(m.Deref(receiver), value.Cached)
	if value.IsNull(receiver) {
		// An object that is nil and nothing else, and is changed all the same, comes from a store that was not seen.
		if method := m.MethodOf(receiver, c.Name, static); method != nil && m.Ask.Summary(method.Code).Mutates {
			receiver = &value.Unknown{Type: static}
		}
	}
	if method := m.sharedMethod(receiver, c.Name, static); method != nil {
		return m.callFunction(method, c)
	}
	return m.Each(receiver, func(option value.Value) value.Value {
		if method := m.MethodOf(option, c.Name, static); method != nil && !method.Code.Getter {
			return m.callFunction(method, c)
		}
		switch v := option.(type) {
		case *value.Unknown:
			return m.callUnknownMethod(v, static, c)
		case *value.Record:
			if m.Library.IsField(v, c.Name) && (v.Find(c.Name) != nil || v.Class == nil && v.Type.File != "") {
				return m.Apply(m.Member(v, c.Name, static), c)
			}
		case *module, *Class, value.Lib:
			return m.Apply(m.Member(v, c.Name, static), c)
		case value.Null:
			if !m.Semantics().StaticMethods {
				return value.Null{}
			}
		}
		if result := m.Library.CallBuiltinMethod(option, c); result != nil {
			return result
		}
		return m.Library.CallOutside(c, option)
	})
}

// sharedMethod returns the method that all the options of a receiver have, so that it is run once for all.
func (m *Machine) sharedMethod(receiver value.Value, name string, static ir.Type) (shared *Function) {
	c, ok := receiver.(*value.Choice)
	if !ok {
		return nil
	}
	for _, o := range c.Options {
		method := m.MethodOf(o.Value, name, static)
		if method == nil || method.Code.Getter || shared != nil && shared.Code != method.Code {
			return nil
		}
		shared = method
	}
	shared.self = receiver
	return shared
}
