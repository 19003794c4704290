package interp

import (
	"slices"

	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// An environment that is kept in a field or a file's variable may be edited there by another function. Whether that has
// run before a launch is known only to a caller of both, so until one is seen the keys that it may decide are in doubt.

// asEdited returns the value of a field or a file's variable with those doubts.
func asEdited(m *Machine, target index.Target, kept value.Value) value.Value {
	if kept == nil || !lexicon.ConcernsEnvironment(target.Name) && !m.HoldsEnvOrCommand(kept, 0) {
		return kept
	}
	e := edits{isName: func(name string) bool { return name == target.Name }, inField: target.Owner.Name != ""}
	for _, fn := range m.Ask.Tops(target.File) {
		if mayEdit(m, fn, target) {
			e.search(fn)
		}
	}
	if len(e.editors) == 0 {
		return kept
	}
	return m.Lift(kept, func(env value.Value) (doubted value.Value) {
		m.EvalAt(e.first, func() value.Value {
			doubted = value.WithDoubts(m.Domain, env, func(key string) bool { return e.mayDecide(&m.Ask, key) })
			return nil
		})
		return doubted
	})
}

// mayEdit leaves out the functions whose edits evaluation has seen for itself.
func mayEdit(m *Machine, fn *ir.Func, target index.Target) bool {
	isSeen := fn == m.Root || m.Running(fn) || m.Ask.IsMain(fn) || fn.IsConstructor() || fn.Name == postInit
	return !isSeen && (target.Owner.Name == "" || fn.Owner == target.Owner) && m.Ask.Summary(fn).Names(target.Name)
}

// editsOwnEnvironment reports whether a small method is called for what it does to an environment in its object.
func editsOwnEnvironment(m *Machine, f *Function, c *Call) bool {
	if c.Used || f.self == nil {
		return false
	}
	e := edits{isName: lexicon.EndsInEnvironment, inField: true}
	if summary := m.Ask.Summary(f.Code); summary.Mutates && summary.Size < limit.Scrub && summary.Any(e.isName) {
		e.search(f.Code)
	}
	return len(e.editors) > 0
}

// edits gathers the functions that edit a target: a field of their own object, or else a file's variable.
type edits struct {
	isName  func(string) bool
	inField bool
	in      *ir.Func
	first   ir.Node
	editors []*ir.Func
	// removesAny means that one of them takes out names which it does not spell there.
	removesAny bool
}

func (e *edits) search(fn *ir.Func) {
	e.in = fn
	ir.Inspect(&ir.FuncLit{Func: fn}, e.visit)
}

func (e *edits) mayDecide(ask *Inquiry, key string) bool {
	return e.removesAny || slices.ContainsFunc(e.editors, func(editor *ir.Func) bool { return ask.Summary(editor).Spells(key) })
}

func (e *edits) visit(node ir.Node) bool {
	switch n := node.(type) {
	case *ir.Delete:
		if key, ok := e.entryOf(n.Target); ok {
			e.note(n, !isSpelled(key))
		}
	case *ir.Assign:
		if _, ok := e.entryOf(n.Target); ok {
			e.note(n, false)
		} else if call, ok := n.Value.(*ir.Call); ok && !n.Define && e.isTarget(n.Target) && e.isGiven(call) {
			e.note(n, !lexicon.Appends(CalleeName(call.Fun)))
		}
	case *ir.Call:
		if method, ok := n.Fun.(*ir.Member); ok && e.isTarget(method.X) && len(n.Args) > 0 && (method.Name == "pop" || method.Name == "update") {
			e.note(n, method.Name == "pop" && !isSpelled(n.Args[0].Value))
		} else if e.isGiven(n) && lexicon.NamesScrub(ir.NameOf(n.Fun)) {
			e.note(n, true)
		}
	}
	return true
}

func (e *edits) note(edit ir.Node, removesAny bool) {
	if e.first == nil {
		e.first = edit
	}
	e.editors, e.removesAny = append(e.editors, e.in), e.removesAny || removesAny
}

func (e *edits) isTarget(expr ir.Expr) bool {
	switch n := expr.(type) {
	case *ir.Member:
		object, isVariable := n.X.(*ir.Var)
		return e.inField && e.isName(n.Name) && isVariable && object.Name == e.in.Receiver
	case *ir.Var, *ir.Import:
		return !e.inField && e.isName(CalleeName(n))
	}
	return false
}

func (e *edits) isGiven(call *ir.Call) bool {
	return slices.ContainsFunc(call.Args, func(arg ir.Arg) bool { return e.isTarget(arg.Value) })
}

// entryOf returns the key, if an expression is an entry of the target.
func (e *edits) entryOf(expr ir.Expr) (key ir.Expr, ok bool) {
	switch n := expr.(type) {
	case *ir.Index:
		return n.Key, e.isTarget(n.X)
	case *ir.Member:
		return &ir.Str{Value: n.Name}, e.isTarget(n.X)
	}
	return nil, false
}

func isSpelled(key ir.Expr) bool {
	_, ok := key.(*ir.Str)
	return ok
}
