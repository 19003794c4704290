package flow

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// Contents is all that a value may be made from.
type Contents struct {
	// Strings are the constants that may be in it, as keys, items or parts of a longer string.
	Strings []string
	// Open means that it may also hold what cannot be seen.
	Open bool
}

// Contents returns all that a value may be made from.
func (g *Graph) Contents(v Value) *Contents {
	return g.contents.Get(v, func() *Contents {
		found := &Contents{}
		s := &search{Graph: g, calls: g.calls}
		s.made = func(n node) {
			if text, ok := n.expr.(*ir.Str); ok {
				found.Strings = append(found.Strings, text.Value)
			}
		}
		s.composed = func(n node, parts []ir.Expr) {
			for _, part := range parts {
				s.push(n.to(part))
			}
		}
		s.run(node{expr: v.Expr, in: g.scopeOf(v.Func), path: pathOf(everything)})
		slices.Sort(found.Strings)
		found.Strings, found.Open = slices.Compact(found.Strings), s.open
		return found
	})
}

var environments = []string{"os.Environ", "os.environ", "os.environ.copy", "os.environ.items", "process.env", "Bun.env"}

// Items says what kinds of item a collection may have.
type Items struct {
	// Environment is for the entries of the process's environment, or some of them.
	Environment bool
	// Names is for constants that read as the names of variables, as items or as keys.
	Names bool
}

// Items says what a collection may hold.
func (g *Graph) Items(v Value) Items {
	return g.items.Get(v, func() (found Items) {
		s := &search{Graph: g, calls: g.calls.below, shallow: true, withKeys: true, made: func(n node) {
			step, _ := n.path.next()
			switch made := n.expr.(type) {
			case *ir.Lib:
				found.Environment = found.Environment || !isField(step) && slices.Contains(environments, made.Name)
			case *ir.Str:
				found.Names = found.Names || step == "" && lexicon.ReadsAsVariable(made.Value)
			}
		}}
		s.run(node{expr: v.Expr, in: g.scopeOf(v.Func), path: pathOf(anyItem)})
		return found
	})
}
