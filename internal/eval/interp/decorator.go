package interp

import (
	"cmp"
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

// decorated returns what a function's decorators make of it, or nil if that is the function itself or cannot be told.
func (m *Machine) decorated(f *Function) value.Value {
	if f.undecorated || len(f.Code.Decorators) == 0 {
		return nil
	}
	bare := *f
	bare.undecorated, bare.Local, bare.self = true, true, nil
	var made value.Value = &bare
	m.Aside(func() {
		m.Muted = true
		m.Push(&ir.Func{Span: f.Code.Span}, f.language, f.scope)
		for _, decorator := range slices.Backward(f.Code.Decorators) {
			wrapped := m.Resolve(m.Apply(m.Resolve(m.eval(decorator), value.Deep), m.CallWith(made)), value.Deep)
			if isCallable(wrapped) && !value.Holds[*value.Unknown](wrapped) {
				made = wrapped
			}
		}
	})
	if made == value.Value(&bare) {
		return nil
	}
	return &Builtin{Run: func(c *Call) value.Value {
		whole := *c
		if f.Code.Receiver != "" {
			// A wrapper takes the object as its first argument, and passes it on as that.
			self := cmp.Or(f.self, value.Value(receiverFor(f.Code)))
			whole.Args = m.ListOf(slices.Concat(m.NewList(self).Items, c.Args.Items))
		}
		if result := m.Apply(made, &whole); bare.ran {
			return result
		}
		// The wrapper has handed the function to code that cannot be seen.
		return m.invoke(&bare, &whole)
	}}
}

// runDecoratedAlone calls what a function's decorators made of it, from a frame that stands for its callers.
func (m *Machine) runDecoratedAlone(f *Function, wrapped value.Value, t value.Taint) {
	m.Push(&ir.Func{Span: f.Code.Span, Name: f.Code.Name}, f.language, f.scope).Final = true
	c := m.CallWith()
	c.Named = m.NewRecord()
	for _, p := range f.Code.Params {
		switch given := m.unknownParameter(p, t); {
		case p.Keywords:
			m.Spread(c.Named, given)
		case p.Default != nil:
			m.Put(c.Named, m.NewText(p.Name), cond.True, given)
		default:
			c.Args.Items = append(c.Args.Items, value.Item{When: cond.True, Value: given, Spread: p.Rest})
		}
	}
	m.Apply(wrapped, c)
	m.Pop()
}
