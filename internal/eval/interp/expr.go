package interp

import (
	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
)

func (m *Machine) eval(expr ir.Expr) value.Value {
	v := m.evalNode(expr)
	if !m.Semantics().Commands {
		value.Attribute(v, seen.Origin{Expr: expr, Func: m.Frame.Func})
	}
	return v
}

func (m *Machine) evalNode(expr ir.Expr) value.Value {
	m.Step(1)
	switch n := expr.(type) {
	case nil:
		return value.Null{}
	case *ir.Str:
		return &value.Text{String: value.Literal(n.Value), At: n.Span, Born: m.Clock}
	case *ir.Int:
		return value.NumberOf(n.Value)
	case *ir.Bool:
		return cond.Of(n.Value)
	case *ir.Nil:
		return value.Null{Explicit: n.Null}
	case *ir.Regexp:
		if n.IgnoreCase {
			return &value.Pattern{Source: "(?i)" + n.Pattern}
		}
		return &value.Pattern{Source: n.Pattern}
	case *ir.Unknown:
		parts := m.evalAll(n.Parts)
		u := m.Derive(parts...)
		if len(parts) == 1 {
			u.Taint |= m.TaintOf(parts[0], 0) & value.TaintKept
		}
		return u
	case *ir.Var:
		return keyAtItsUse(m, m.readVariable(n.Name), n, nil)
	case *ir.Import:
		return keyAtItsUse(m, m.importValue(n.File, n.Name), n, nil)
	case *ir.Lib:
		return m.EvalAt(n, func() value.Value { return m.Library.LibValue(n.Name) })
	case *ir.Member:
		x := m.eval(n.X)
		return keyAtItsUse(m, m.EvalAt(n, func() value.Value { return m.Member(x, n.Name, n.Type) }), n, x)
	case *ir.Index:
		x, key := m.eval(n.X), m.eval(n.Key)
		return m.EvalAt(n, func() value.Value { return m.ItemOf(x, key) })
	case *ir.Slice:
		return m.evalSlice(n)
	case *ir.Call:
		return m.evalCall(n, true)
	case *ir.Concat:
		return m.Concat(m.evalAll(n.Parts)...)
	case *ir.Binary:
		return m.evalBinary(n)
	case optionTest:
		return n.holds(m)
	case *ir.Not:
		return m.Truth(m.eval(n.X)).Not()
	case *ir.Cond:
		return m.Either(m.Truth(m.eval(n.If)), func() value.Value { return m.eval(n.Then) }, func() value.Value { return m.eval(n.Else) })
	case *ir.List:
		l := m.ListOf(m.evalItems(n.Items, nil))
		l.Set = n.Set
		return l
	case *ir.Record:
		return m.evalRecord(n)
	case *ir.FuncLit:
		return m.closure(n.Func)
	case *ir.Class:
		return m.declare(n)
	case *ir.Do:
		if m.RunAll(n.Body); m.Semantics().Commands {
			return m.Shell.Status()
		}
		return m.eval(n.Value)
	case *ir.AddressOf:
		return m.addressOf(n.X)
	case *ir.Deref:
		if n.Copy {
			return copyStruct(m, m.eval(n.X))
		}
		return m.Deref(m.eval(n.X))
	case *ir.Delete:
		m.delete(n.Target)
		return cond.True
	case *ir.Assign, *ir.If, *ir.Range, *ir.While, *ir.Block, *ir.Break, *ir.Return, *ir.Throw, *ir.Try, *ir.Defer, *ir.With, *ir.Yield:
		return m.eval(&ir.Do{Body: []ir.Stmt{n}})
	}
	return m.Shell.EvalShell(expr)
}

// EvalAt evaluates with the frame standing at a node.
func (m *Machine) EvalAt(node ir.Node, evaluate func() value.Value) value.Value {
	f := m.Frame
	before := f.At
	f.At = node.At()
	v := evaluate()
	f.At = before
	return value.OrNull(v)
}

func (m *Machine) evalAll(exprs []ir.Expr) []value.Value {
	values := make([]value.Value, len(exprs))
	for i, expr := range exprs {
		values[i] = m.eval(expr)
	}
	return values
}

// Either evaluates then where c holds, and otherwise elsewhere.
func (m *Machine) Either(c cond.Cond, then, otherwise func() value.Value) value.Value {
	var a, b value.Value
	m.Branch(c, func() { a = m.Narrow(then()) }, func() { b = m.Narrow(otherwise()) })
	return value.OrNull(m.Choose(c, a, b))
}

// evalItems evaluates arguments or list items. Named ones go into the record that named returns.
func (m *Machine) evalItems(args []ir.Arg, named func() *value.Record) []value.Item {
	items := make([]value.Item, 0, len(args))
	for _, arg := range args {
		v := m.eval(arg.Value)
		switch {
		case arg.Name != "" && named != nil:
			value.Label(v, arg.Name)
			m.StoreField(named(), m.NewText(arg.Name), v)
		case arg.Keywords && named != nil:
			m.Spread(named(), v)
		case arg.Spread:
			items = m.AppendItems(items, cond.True, v, value.Cached)
		default:
			items = append(items, value.Item{When: cond.True, Value: v})
		}
	}
	return items
}

func (m *Machine) evalRecord(n *ir.Record) value.Value {
	r := m.NewRecord()
	r.Type = n.Type
	for _, f := range n.Fields {
		if f.Key == nil {
			source := m.eval(f.Value)
			m.EvalAt(f.Value, func() value.Value {
				m.Spread(r, source)
				return nil
			})
		} else {
			m.StoreField(r, m.eval(f.Key), m.eval(f.Value))
		}
	}
	if n.Type.Name != "" {
		m.EvalAt(n, func() value.Value {
			m.Library.InitStruct(r)
			m.Observer.NoteStruct(r)
			return nil
		})
	}
	return r
}

func (m *Machine) evalBinary(n *ir.Binary) value.Value {
	x := m.eval(n.X)
	first, second := func() value.Value { return x }, func() value.Value { return m.eval(n.Y) }
	if m.Semantics().Commands {
		m.Shell.SetStatus(m.Truth(x))
	}
	if fallback := m.environmentInstead(x, n); fallback != nil {
		return fallback
	}
	switch n.Op {
	case ir.And:
		return m.logical(m.Truth(x), x, second, false)
	case ir.Or:
		return m.logical(m.Truth(x).Not(), x, second, true)
	case ir.Coalesce:
		if fallback, ok := n.Y.(*ir.Str); ok && fallback.Value == "" {
			return m.WithDefault(x, second())
		}
		return m.Either(m.Exists(x), first, second)
	}
	y := second()
	switch n.Op {
	case ir.Equal:
		return m.Equal(x, y)
	case ir.Less:
		return m.Less(x, y)
	case ir.In:
		if _, isList := m.Narrow(y).(*value.List); isList && m.Semantics().Properties && value.Holds[*value.Text](x) {
			return cond.False
		}
		return m.EvalAt(n, func() value.Value { return m.Contains(y, x) })
	case ir.Add:
		return m.Add(x, y)
	case ir.Divide:
		return m.JoinPath(x, y)
	case ir.Modulo:
		return m.Percent(x, y)
	}
	return m.EvalAt(n, func() value.Value { return m.Combine(n.Op, x, y) })
}

// environmentInstead returns the environment that `x ?? y` or `x || y` falls back to, if x is a parameter of the root.
// That is a default like any other, and what callers give instead is seen from them.
func (m *Machine) environmentInstead(x value.Value, n *ir.Binary) value.Value {
	u, isUnknown := x.(*value.Unknown)
	fallsBack := n.Op == ir.Or || n.Op == ir.Coalesce
	isParameter := isUnknown && u.Taint&value.TaintParam != 0 && u.Taint&value.TaintComputed == 0
	if !fallsBack || !isParameter || m.Frame.Func != m.Root || !m.Library.CopiesEnvironment(n.Y) {
		return nil
	}
	m.UsedDefault = true
	return m.eval(n.Y)
}

// logical is && or ||: x, unless goOn holds. Where x is only a boolean so far, the result stays one.
func (m *Machine) logical(goOn cond.Cond, x value.Value, second func() value.Value, shortcut bool) value.Value {
	if _, boolean := x.(cond.Cond); boolean || m.Semantics().BooleanLogic {
		x = cond.Of(shortcut)
	}
	return m.Either(goOn, func() value.Value {
		if m.Semantics().BooleanLogic {
			return m.Truth(second())
		}
		return second()
	}, func() value.Value { return x })
}

func (m *Machine) evalSlice(n *ir.Slice) value.Value {
	x := m.eval(n.X)
	var low, high value.Value
	if n.Low != nil {
		low = m.eval(n.Low)
	}
	if n.High != nil {
		high = m.eval(n.High)
	}
	return m.Slice(x, low, high)
}
