package interp

import (
	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

// manager is a call of a generator that is a context manager. It runs when a with statement enters it.
type manager struct {
	generator *Function
	call      *Call
}

// Enclosure is a library's context manager.
type Enclosure struct {
	Around func(block func())
}

func (m *Machine) runWith(n *ir.With) {
	block := func(given value.Value) {
		if n.Target != nil {
			m.assign(n.Target, given, true)
		}
		m.RunAll(n.Body)
	}
	switch entered := m.enterable(m.eval(n.Manager)).(type) {
	case *manager:
		m.runManaged(entered, block)
	case *Enclosure:
		entered.Around(func() { block(&value.Unknown{}) })
	case *value.Record:
		block(m.callIfDeclared(entered, "__enter__", n))
		before := m.Path
		m.callIfDeclared(entered, "__exit__", n)
		m.Path = before
	default:
		block(entered)
	}
}

// enterable builds an object whose class changes the environment when it is entered.
func (m *Machine) enterable(v value.Value) value.Value {
	if enter := m.MethodOf(v, "__enter__", ir.Type{}); enter != nil && (m.Library.UsesEnvironment(enter.Code) || editsOwnObject(m, enter, &Call{})) {
		return m.Resolve(v, value.Deep)
	}
	return m.Resolve(v, value.Cached)
}

// callIfDeclared returns the result of one of an object's methods or, if it has none of that name, the object.
func (m *Machine) callIfDeclared(object *value.Record, name string, at ir.Node) value.Value {
	method := m.MethodOf(object, name, ir.Type{})
	if method == nil || m.Path == cond.False {
		return object
	}
	return m.EvalAt(at, func() value.Value { return m.invoke(method, m.CallWith()) })
}

// runManaged runs a generator, and a block of the current function where that yields.
func (m *Machine) runManaged(entered *manager, block func(given value.Value)) {
	outer, depth, jumps := m.Frame, m.Depth, 0
	ran, ends := false, cond.False
	yield := func(given value.Value) {
		inner, innerDepth, path, before := m.Frame, m.Depth, m.Path, m.Jumps
		m.Frame, m.Depth = outer, depth
		block(given)
		ran, ends, jumps = true, m.Or(ends, m.Path), jumps+m.Jumps-before
		// However the block ends, the generator goes on.
		m.Frame, m.Depth, m.Path, m.Jumps = inner, innerDepth, path, before
	}
	start, path := *entered.call, m.Path
	start.yield = yield
	m.EvalAt(start.At, func() value.Value { return m.invoke(entered.generator, &start) })
	switch {
	case !ran:
		m.Path = path
		block(&value.Unknown{})
	case jumps > 0 || ends == cond.False:
		m.Path, m.Jumps = ends, m.Jumps+jumps
	}
}

func (m *Machine) runYield(n *ir.Yield) {
	if given := m.eval(n.Value); m.Frame.yield != nil {
		m.Frame.yield(given)
	}
}

// decorateWith returns what a manager makes of a function when it is used as a decorator.
func (m *Machine) decorateWith(entered *manager, decorated value.Value) *Builtin {
	return &Builtin{Launches: m.Launches(decorated), Run: func(c *Call) (result value.Value) {
		m.runManaged(entered, func(value.Value) { result = m.Apply(decorated, c) })
		return result
	}}
}
