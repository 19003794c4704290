package scrub

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// isEnvironment reports whether an expression is an environment, or is made from one entry for entry.
func (s *scope) isEnvironment(node ir.Node) bool {
	known, asked := s.environments[node]
	if !asked && node != nil {
		// A variable that is made from itself finds this answer.
		s.environments[node] = false
		known = s.passed[node] || s.madeFromEnvironment(node)
		s.environments[node] = known
	}
	return known
}

func (s *scope) madeFromEnvironment(node ir.Node) bool {
	switch n := node.(type) {
	case *ir.Record:
		return slices.ContainsFunc(n.Fields, func(field ir.Field) bool { return field.Key == nil && s.isEnvironment(field.Value) })
	case *ir.Call:
		return s.givesEnvironment(n)
	case *ir.Binary:
		return n.Op != ir.Equal && n.Op != ir.In && (s.isEnvironment(n.X) || s.isEnvironment(n.Y))
	case *ir.Cond:
		return s.isEnvironment(n.Then) || s.isEnvironment(n.Else)
	case *ir.Do:
		return slices.ContainsFunc(n.Body, func(stmt ir.Stmt) bool {
			loop, ok := stmt.(*ir.Range)
			return ok && s.isEnvironment(loop.Over)
		})
	case *ir.Var, *ir.Import, *ir.Member:
		return s.holdsEnvironment(node)
	}
	return lexicon.IsEnvironment(ir.NameOf(node))
}

func (s *scope) holdsEnvironment(node ir.Node) bool {
	if container, _ := entry(node); s.isEnvironment(container) {
		return false
	}
	named := lexicon.IsEnvironment(ir.NameOf(node))
	if !named && !ir.Is[*ir.Var](node) {
		return false
	}
	values := s.resolve(node)
	switch {
	case s.passed[variable(node)]:
		return true
	case slices.ContainsFunc(values, func(v value) bool { return v.loop != nil }):
		return false
	case slices.ContainsFunc(values, func(v value) bool { return v.in.isEnvironment(v.value) }):
		return true
	}
	// BLOCKED_ENV_VARS is none.
	return named && !slices.ContainsFunc(values, value.listsNames)
}

// listsNames reports whether a value is the name of a variable, or a collection of such names.
func (v value) listsNames() bool {
	return slices.ContainsFunc(v.in.spell(v.value).names, func(n spelled) bool { return !n.entry })
}

// converters turn a collection into another with the same entries, or fewer.
var converters = []string{
	"dict", "list", "tuple", "sorted", "copy", "deepcopy", "items", "keys", "entries", "fromEntries", "assign", "structuredClone",
	"filter", "append", "Clone", "Concat", "DeleteFunc",
}

func (s *scope) givesEnvironment(call *ir.Call) bool {
	name := ir.NameOf(call.Fun)
	if slices.Contains(converters, name) {
		return slices.ContainsFunc(operands(call), s.isEnvironment)
	}
	readsOne := len(call.Args) > 0 && variableName.MatchString(textOf(call.Args[0].Value))
	return lexicon.IsEnvironment(name) && !readsOne
}

// notePassed notes the values that a node hands on as an environment.
func (s *scope) notePassed(node ir.Node) {
	pass := func(name string, expr ir.Node) {
		if expr != nil && lexicon.IsEnvironment(name) {
			s.passed[expr] = true
			if v := variable(expr); v != "" && !ir.Is[*ir.Assign](node) {
				s.passed[v] = true
			}
		}
	}
	switch n := node.(type) {
	case *ir.Return:
		if ir.Is[*ir.Record](n.Value) || ir.Is[*ir.Var](n.Value) {
			pass(s.fn.Name, n.Value)
		}
	case *ir.Assign:
		if record, ok := n.Value.(*ir.Record); ok && !slices.ContainsFunc(record.Fields, func(f ir.Field) bool { return marksMember(f.Value) }) {
			pass(ir.NameOf(n.Target), n.Value)
		}
	case *ir.Record:
		for _, field := range n.Fields {
			if name := textOf(field.Key); !variableName.MatchString(name) {
				pass(name, field.Value)
			}
		}
	case *ir.Call:
		for _, arg := range n.Args {
			pass(arg.Name, arg.Value)
			if ir.Is[*ir.Record](arg.Value) {
				pass(ir.NameOf(n.Fun), arg.Value)
			}
		}
	}
}
