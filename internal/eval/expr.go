package eval

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
)

func (m *machine) eval(expr ir.Expr) value {
	m.step(1)
	switch n := expr.(type) {
	case nil:
		return null{}
	case *ir.Str:
		return &text{s: literal(n.Value), at: n.Span, born: m.clock}
	case *ir.Int:
		return number{n: n.Value}
	case *ir.Bool:
		return cond.Of(n.Value)
	case *ir.Nil:
		return null{javaScript: n.Null}
	case *ir.Regexp:
		if n.IgnoreCase {
			return &pattern{source: "(?i)" + n.Pattern, global: n.Global}
		}
		return &pattern{source: n.Pattern, global: n.Global}
	case *ir.Unknown:
		parts := m.evalAll(n.Parts)
		u := m.derive(parts...)
		if len(parts) == 1 {
			u.taint |= m.taintOf(parts[0], 0) & taintKept
		}
		return u
	case *ir.Var:
		return m.readVariable(n.Name)
	case *ir.Import:
		return m.importValue(n.File, n.Name)
	case *ir.Lib:
		return m.at(n, func() value { return m.libValue(n.Name) })
	case *ir.Member:
		x := m.eval(n.X)
		return m.at(n, func() value { return m.member(x, n.Name, n.Type) })
	case *ir.Index:
		x, key := m.eval(n.X), m.eval(n.Key)
		return m.at(n, func() value { return m.index(x, key) })
	case *ir.Slice:
		return m.evalSlice(n)
	case *ir.Call:
		return m.evalCall(n, true)
	case *ir.Concat:
		return m.concat(m.evalAll(n.Parts)...)
	case *ir.Binary:
		return m.evalBinary(n)
	case *ir.Not:
		return m.truth(m.eval(n.X)).Not()
	case *ir.Cond:
		return m.either(m.truth(m.eval(n.If)), func() value { return m.eval(n.Then) }, func() value { return m.eval(n.Else) })
	case *ir.List:
		l := m.listOf(m.evalItems(n.Items, nil))
		l.set = n.Set
		return l
	case *ir.Record:
		return m.evalRecord(n)
	case *ir.FuncLit:
		return m.closure(n.Func)
	case *ir.Class:
		return &class{decl: n, scope: m.frame.scope, language: m.language()}
	case *ir.Do:
		if m.runAll(n.Body); m.language() == ir.Shell {
			return m.status()
		}
		return m.eval(n.Value)
	case *ir.AddressOf:
		return m.addressOf(n.X)
	case *ir.Deref:
		return m.deref(m.eval(n.X))
	case *ir.Delete:
		m.delete(n.Target)
		return cond.True
	case *ir.Assign, *ir.If, *ir.Range, *ir.While, *ir.Block, *ir.Break, *ir.Return, *ir.Throw, *ir.Try, *ir.Defer:
		return m.eval(&ir.Do{Body: []ir.Stmt{n}})
	}
	return m.evalShell(expr)
}

// at evaluates with the frame standing at a node.
func (m *machine) at(node ir.Node, evaluate func() value) value {
	f := m.frame
	before := f.at
	f.at = node.At()
	v := evaluate()
	f.at = before
	return orNull(v)
}

func (m *machine) evalAll(exprs []ir.Expr) []value {
	values := make([]value, len(exprs))
	for i, expr := range exprs {
		values[i] = m.eval(expr)
	}
	return values
}

// either evaluates then where c holds, and otherwise elsewhere.
func (m *machine) either(c cond.Cond, then, otherwise func() value) value {
	var a, b value
	m.branch(c, func() { a = m.narrow(then()) }, func() { b = m.narrow(otherwise()) })
	return orNull(m.choose(c, a, b))
}

// evalItems evaluates arguments or list items. Named ones go into the record that named returns.
func (m *machine) evalItems(args []ir.Arg, named func() *record) []item {
	items := make([]item, 0, len(args))
	for _, arg := range args {
		v := m.eval(arg.Value)
		switch {
		case arg.Name != "" && named != nil:
			label(v, arg.Name)
			m.storeField(named(), m.newText(arg.Name), v)
		case arg.Keywords && named != nil:
			m.spread(named(), v)
		case arg.Spread:
			items = m.appendItems(items, cond.True, v, 0)
		default:
			items = append(items, item{when: cond.True, v: v})
		}
	}
	return items
}

func (m *machine) evalRecord(n *ir.Record) value {
	r := m.newRecord()
	r.typ = n.Type
	for _, f := range n.Fields {
		if f.Key == nil {
			source := m.eval(f.Value)
			m.at(f.Value, func() value {
				m.spread(r, source)
				return nil
			})
		} else {
			m.storeField(r, m.eval(f.Key), m.eval(f.Value))
		}
	}
	if n.Type.Name != "" {
		m.at(n, func() value {
			m.structMade(r)
			return nil
		})
	}
	return r
}

func (m *machine) evalBinary(n *ir.Binary) value {
	x := m.eval(n.X)
	first, second := func() value { return x }, func() value { return m.eval(n.Y) }
	if m.language() == ir.Shell {
		m.setStatus(m.truth(x))
	}
	switch n.Op {
	case ir.And:
		return m.logical(m.truth(x), x, second, false)
	case ir.Or:
		return m.logical(m.truth(x).Not(), x, second, true)
	case ir.Coalesce:
		if fallback, ok := n.Y.(*ir.Str); ok && fallback.Value == "" {
			return m.withDefault(x, second())
		}
		return m.either(m.exists(x), first, second)
	}
	y := second()
	switch n.Op {
	case ir.Equal:
		return m.equal(x, y)
	case ir.Less:
		return m.less(x, y)
	case ir.In:
		return m.at(n, func() value { return m.contains(y, x) })
	case ir.Add:
		return m.add(x, y)
	case ir.Divide:
		return m.joinPath(x, y)
	case ir.Modulo:
		return m.percent(x, y)
	}
	return m.at(n, func() value { return m.combine(n.Op, x, y) })
}

// logical is && or ||: x, unless goOn holds. Where x is only a boolean so far, the result stays one.
func (m *machine) logical(goOn cond.Cond, x value, second func() value, shortcut bool) value {
	if _, boolean := x.(cond.Cond); boolean || m.language() == ir.Go || m.language() == ir.Shell {
		x = cond.Of(shortcut)
	}
	return m.either(goOn, func() value {
		if m.language() == ir.Go || m.language() == ir.Shell {
			return m.truth(second())
		}
		return second()
	}, func() value { return x })
}

func (m *machine) add(x, y value) value {
	x, y = m.resolve(x, 0), m.resolve(y, 0)
	a, aNumber := x.(number)
	b, bNumber := y.(number)
	switch {
	case aNumber && bNumber && !m.approximate:
		return number{n: a.n + b.n}
	case holds[*list](x) || holds[*list](y):
		return m.listOf(m.appendItems(m.items(x, 0), cond.True, y, 0))
	case holds[*text](x) || holds[*text](y):
		return m.concat(x, y)
	case holds[number](x) || holds[number](y):
		return m.derive(x, y)
	}
	// Two unknowns may turn out to be strings or lists.
	return m.later(m.derive(x, y), func(e effort) value {
		if p, q := m.resolve(x, e), m.resolve(y, e); p != x || q != y {
			return m.add(p, q)
		}
		return nil
	})
}

// holds reports whether any option of v has the type T.
func holds[T any](v value) bool {
	return slices.ContainsFunc(optionsOf(v), func(o option) bool {
		_, ok := o.v.(T)
		return ok
	})
}

func (m *machine) percent(x, y value) value {
	return m.onText(x, func(format *text) value {
		args := []value{y}
		if l, ok := y.(*list); ok && certain(l.items) {
			args = valuesOf(l.items)
		}
		result, _ := m.format(format, args)
		return result
	})
}

func valuesOf(items []item) []value {
	values := make([]value, len(items))
	for i, it := range items {
		values[i] = it.v
	}
	return values
}

// combine is - or | on numbers, sets and dictionaries.
func (m *machine) combine(op ir.Op, x, y value) value {
	x, y = m.resolve(x, glance), m.resolve(y, glance)
	a, aNumber := x.(number)
	b, bNumber := y.(number)
	switch {
	case op == ir.Subtract && aNumber && bNumber && !m.approximate:
		return number{n: a.n - b.n}
	case op == ir.Subtract && holds[*list](x):
		return m.mapItems(x, func(v value, _ number) (value, cond.Cond) { return v, m.contains(y, v).Not() })
	case op == ir.Union && (holds[*record](x) || holds[*record](y)):
		return m.merged(x, y)
	case op == ir.Union && (holds[*list](x) || holds[*list](y)):
		return m.add(x, y)
	}
	return m.derive(x, y)
}

// merged returns a new record with the entries of all the values, the later winning.
func (m *machine) merged(values ...value) *record {
	r := m.newRecord()
	for _, v := range values {
		m.spread(r, v)
	}
	return r
}

func (m *machine) evalSlice(n *ir.Slice) value {
	x := m.eval(n.X)
	var low, high value
	if n.Low != nil {
		low = m.eval(n.Low)
	}
	if n.High != nil {
		high = m.eval(n.High)
	}
	return m.slice(x, low, high)
}

// slice returns part of a list or string. A missing bound is nil.
func (m *machine) slice(x, low, high value) value {
	if low == nil {
		low = number{}
	}
	from, fromKnown := m.resolve(low, glance).(number)
	to, toKnown := m.resolve(high, glance).(number)
	if toKnown && to.n == 0 && m.language() == ir.Go {
		// A slice of nil is nil, which gives a child the whole environment.
		if isNull(x) {
			return x
		}
		if _, isText := x.(*text); !isText {
			return m.newList()
		}
	}
	if !fromKnown || high != nil && !toKnown {
		return m.derive(x, low, high)
	}
	bounds := func(length int) (start, end int) {
		clamp := func(n int) int {
			if n < 0 {
				n += length
			}
			return max(0, min(n, length))
		}
		if start, end = clamp(from.n), length; toKnown {
			end = max(start, clamp(to.n))
		}
		return start, end
	}
	return m.lift(x, func(known value) value {
		if t, ok := known.(*text); ok {
			return m.sliceText(t, bounds)
		}
		items := m.items(known, follow)
		if certain(items) || from.of != nil || to.of != nil {
			start, end := bounds(len(items))
			return m.listOf(slices.Clone(items[start:end]))
		}
		if high == nil && from.n >= 0 {
			return m.listOf(slices.Clone(m.drop(items, from.n)))
		}
		return m.derive(known)
	})
}

func (m *machine) sliceText(t *text, bounds func(length int) (int, int)) value {
	start, end := bounds(len(t.s))
	known := len(hole.Head(t.s))
	switch {
	case end <= known || start <= known && end == len(t.s) || t.listed && (start-1)%hole.Size == 0 && end == len(t.s):
		return m.like(t, t.s[start:end])
	case t.listed && known == 0 && start == 0 && end == hole.Size:
		return m.like(t, t.s[:end])
	case t.listed && start <= known:
		return m.like(t, t.s[start:known+hole.Size])
	}
	return m.derive(t)
}
