package interp

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// Code that is not run may still set a flag or fill a collection. If those kept their first values, whatever stands
// behind a test of them would look dead, and its launches would be lost.

// UnsettleCaptured forgets the flags and empty collections around a closure that it may change.
func UnsettleCaptured(m *Machine, f *Function) {
	if !f.Local {
		return
	}
	summary := m.Ask.Summary(f.Code)
	for _, name := range f.scope.Order {
		switch c := f.scope.Cells[name]; {
		case value.IsContainer(c.Value) && summary.Fills(name):
			unsettleBlank(m, c.Value)
		case (isFlag(c.Value) || m.IsBlank(c.Value)) && summary.Reassigns(name):
			c.Value = m.Choose(m.Since(c.Made), &value.Unknown{}, c.Value)
		}
	}
}

// unsettleArguments does so for the arguments of a call that is put off.
func unsettleArguments(m *Machine, f *Function, c *Call) {
	for _, v := range c.Given() {
		if closure, ok := v.(*Function); ok {
			UnsettleCaptured(m, closure)
		}
	}
	for _, v := range sharedArguments(m, c) {
		if summary := m.Ask.Summary(f.Code); summary.Mutates || summary.HandsOn {
			unsettleBlank(m, v)
		}
	}
}

// sharedArguments returns the arguments whose changes the caller can see: its variables' collections, and what it points at.
func sharedArguments(m *Machine, c *Call) (shared []value.Value) {
	given := c.Given()
	if c.node == nil || len(c.node.Args) != len(given) {
		return nil
	}
	for i, v := range given {
		record, isRecord := v.(*value.Record)
		isCopied := m.Semantics().NullIsZero && (!isRecord || record.Type.Name != "")
		if written := c.node.Args[i].Value; mutable(v) && (ir.Is[*ir.AddressOf](written) || ir.Is[*ir.Var](written) && !isCopied) {
			shared = append(shared, v)
		}
	}
	return shared
}

func isFlag(v value.Value) bool {
	switch v := v.(type) {
	case cond.Cond:
		return v.Constant()
	case value.Number:
		return true
	}
	return false
}

// isUnfilled reports whether a value is an empty collection or struct, or points at a variable with nothing in it.
func isUnfilled(m *Machine, v value.Value) bool {
	switch v := v.(type) {
	case *value.Pointer:
		return m.IsBlank(v.Get()) || isFlag(v.Get())
	case *value.Record:
		return len(v.Entries) == 0 && v.Class == nil && v.Command == nil
	}
	return value.IsContainer(v) && m.IsBlank(v)
}

func unsettleBlank(m *Machine, v value.Value) {
	if !isUnfilled(m, v) {
		return
	}
	switch v := v.(type) {
	case *value.Pointer:
		v.Set(&value.Unknown{})
	case *value.List:
		m.Extend(v, []value.Item{{When: cond.True, Value: &value.Unknown{}, Spread: true}})
	case *value.Record:
		m.Spread(v, &value.Unknown{Type: v.Type})
	}
}

// fillsThroughOthers reports whether a small function may have another fill in its object, or an argument that waits for that.
func fillsThroughOthers(m *Machine, f *Function, c *Call) bool {
	summary := m.Ask.Summary(f.Code)
	if summary.Size >= limit.Scrub || c.Used && !returnsOnlyAnError(f.Code) {
		return false
	}
	if object, ok := f.self.(*value.Record); ok && f.class != nil && object.Command == nil && callsMutator(m, f.class, f.Code, limit.EffectDepth) {
		return true
	}
	return summary.HandsOn && slices.ContainsFunc(sharedArguments(m, c), func(v value.Value) bool {
		return isUnfilled(m, v) || m.Semantics().NullIsZero && summary.UsesLib(lexicon.Decodes)
	})
}

func returnsOnlyAnError(fn *ir.Func) bool {
	return fn.Fallible && !slices.ContainsFunc(fn.Body, func(stmt ir.Stmt) bool {
		end, ok := stmt.(*ir.Return)
		return ok && ir.Is[*ir.List](end.Value)
	})
}

// callsMutator reports whether a method leads, within so many calls, to another of its class that changes the object.
func callsMutator(m *Machine, c *Class, method *ir.Func, calls int) bool {
	return calls > 0 && slices.ContainsFunc(c.Decl.Methods, func(other ir.Attribute) bool {
		if other.Name == method.Name || !m.Ask.Summary(method).Names(other.Name) {
			return false
		}
		callee := m.FindMethod([]*Class{c}, other.Name, nil)
		return callee != nil && (effectsOf(m, callee.Code).Mutates || callsMutator(m, c, callee.Code, calls-1))
	})
}

// unsettleKept forgets what the fields of a file's object start with, where its methods put more in them later.
func unsettleKept(m *Machine, object *value.Record) {
	kept := &value.Unknown{Type: object.Type, Taint: value.TaintKept, Exact: true}
	for _, e := range object.Entries {
		if (isFlag(e.Value) || m.IsBlank(e.Value)) && isChangedByMethod(m, object.Type, e.Key.String) {
			e.Value = m.MemberOfUnknown(kept, e.Key.String, object.Type)
		}
	}
}

// keptInClass returns a field of a class itself, which is not known if it is a registry that starts empty.
func keptInClass(m *Machine, c *Class, name string) value.Value {
	v := m.static(c, name)
	if value.IsContainer(v) && m.IsBlank(v) && !m.Importing && isChangedByMethod(m, c.Decl.Type, name) {
		unsettleBlank(m, v)
	}
	return v
}

func isChangedByMethod(m *Machine, owner ir.Type, field string) bool {
	return slices.ContainsFunc(m.Ask.Tops(owner.File), func(method *ir.Func) bool {
		return method.Owner == owner && !method.IsConstructor() && effectsOf(m, method).Fills(field)
	})
}

// effectsOf returns the summary of a function that is not run, and notes that the outcome rests on it.
func effectsOf(m *Machine, fn *ir.Func) *index.Summary {
	m.Outcome.Reached[fn] = true
	return m.Ask.Summary(fn)
}
