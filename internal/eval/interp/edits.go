package interp

import (
	"slices"

	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/util/lists"
)

// An environment or a command that is kept in a field or a file's variable may be edited there by another function. Only a
// caller of both knows whether that has run before a launch, so until one is seen the keys that it may decide are in doubt.

// doubtEdited notes those doubts for a target that has been found to hold a value.
func doubtEdited(m *Machine, target index.Target, kept value.Value) {
	for _, fn := range m.Ask.Tops(target.File) {
		isSeen := fn == m.Root || m.Running(fn) || m.Ask.IsMain(fn) || fn.IsConstructor() || fn.Name == postInit
		isOthers := fn.Receiver != "" && target.Owner.Name != "" && fn.Owner != target.Owner
		if isSeen || isOthers || !m.Ask.Summary(fn).Names(target.Name) {
			continue
		}
		found := editsIn(fn, target.Owner.Name != "", func(name string) bool { return name == target.Name })
		// A function that starts a process itself makes its edits for that one.
		if found.first == nil || m.Library.MayLaunch(fn) {
			continue
		}
		removesAny := found.removesAny && holdsEnvironment(m, kept)
		keys := lists.Filter(m.Tracked(), func(key string) bool { return removesAny || m.Ask.Summary(fn).Spells(key) })
		m.Observer.DoubtKeysAt(found.first.At(), keys)
		if i := slices.IndexFunc(found.merged, m.Library.CopiesEnvironment); i >= 0 {
			m.Observer.DoubtScrubsAt(found.merged[i].At())
		}
	}
}

func holdsEnvironment(m *Machine, kept value.Value) bool {
	return slices.ContainsFunc(value.OptionsOf(kept), func(o value.Option) bool {
		u, isPutOff := o.Value.(*value.Unknown)
		return m.TaintOf(o.Value, 2)&value.TaintOther != 0 || m.HoldsEnvOrCommand(o.Value, 0) && (!isPutOff || m.itemsBehind(u).Environment)
	})
}

// editsOwnObject reports whether a small method is called for what it does to an environment, or with a key, in its object.
func editsOwnObject(m *Machine, f *Function, c *Call) bool {
	if c.Used || f.self == nil {
		return false
	}
	summary := m.Ask.Summary(f.Code)
	if !summary.Mutates || summary.Size >= limit.Scrub {
		return false
	}
	spellsKey := slices.ContainsFunc(m.Tracked(), func(key string) bool { return m.Identifies(key) && summary.Spells(key) })
	isMeant := func(field string) bool { return spellsKey || lexicon.EndsInEnvironment(field) }
	return summary.Any(isMeant) && editsIn(f.Code, true, isMeant).first != nil
}

// edits are those that one function makes to some fields, or to some of its file's variables.
type edits struct {
	inField bool
	isName  func(string) bool
	first   ir.Node
	// removesAny means that one of them takes out names which it does not spell there.
	removesAny bool
	// merged are the values that are added to the target as a whole.
	merged []ir.Expr
	// reads counts the uses of the target's value so far. An assignment that follows one may be made from it.
	reads int
}

func editsIn(fn *ir.Func, inField bool, isName func(string) bool) *edits {
	e := &edits{inField: inField, isName: isName}
	ir.Inspect(&ir.FuncLit{Func: fn}, e.visit)
	return e
}

func (e *edits) visit(node ir.Node) bool {
	switch n := node.(type) {
	case *ir.Delete:
		if key := e.keyOf(n.Target); key != nil {
			e.note(n, !ir.Is[*ir.Str](key))
		}
	case *ir.Assign:
		if e.isTarget(n.Target) && !n.Define {
			before := e.reads
			if ir.Inspect(n.Value, e.visit); e.reads > 0 {
				e.note(n, e.reads > before && mayFilter(n.Value))
			}
			return false
		}
		if e.keyOf(n.Target) != nil {
			e.note(n, false)
		}
	case *ir.Call:
		e.visitCall(n)
	default:
		if e.isTarget(node) {
			e.reads++
		}
	}
	return true
}

func (e *edits) visitCall(n *ir.Call) {
	name := ir.NameOf(n.Fun)
	if method, ok := n.Fun.(*ir.Member); ok && e.isTarget(method.X) && len(n.Args) > 0 && (name == "pop" || lexicon.Appends(name)) {
		e.note(n, name == "pop" && !ir.Is[*ir.Str](n.Args[0].Value))
		e.merged = append(e.merged, n.Args[0].Value)
	} else if CalleeName(n.Fun) == "Object.assign" && len(n.Args) > 1 && e.isTarget(n.Args[0].Value) {
		e.note(n, false)
		e.merged = append(e.merged, n.Args[1].Value)
	} else if lexicon.NamesScrub(name) && slices.ContainsFunc(n.Args, func(arg ir.Arg) bool { return e.isTarget(arg.Value) }) {
		e.note(n, true)
	}
}

func (e *edits) note(edit ir.Node, removesAny bool) {
	if e.removesAny = e.removesAny || removesAny; e.first == nil {
		e.first = edit
	}
}

func (e *edits) isTarget(expr ir.Expr) bool {
	switch n := expr.(type) {
	case *ir.Member:
		return e.inField && e.isName(n.Name)
	case *ir.Var, *ir.Import:
		return !e.inField && e.isName(CalleeName(n))
	}
	return false
}

// keyOf returns the key of an expression that is an entry of the target, or nil.
func (e *edits) keyOf(expr ir.Expr) ir.Expr {
	if entry, ok := expr.(*ir.Index); ok && e.isTarget(entry.X) {
		return entry.Key
	}
	if entry, ok := expr.(*ir.Member); ok && e.isTarget(entry.X) {
		return &ir.Str{Value: entry.Name}
	}
	return nil
}

// mayFilter reports whether an expression is a comprehension, or a call that does more than add.
func mayFilter(expr ir.Expr) bool {
	call, isCall := expr.(*ir.Call)
	return ir.Is[*ir.Do](expr) || isCall && !lexicon.Appends(ir.NameOf(call.Fun))
}
