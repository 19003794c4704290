package mention

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
)

// guard is code that runs under a condition.
type guard struct {
	ir.Span
	condition ir.Node
}

// noteGuard notes a node if it is a choice.
func (f *finder) noteGuard(node ir.Node) {
	switch n := node.(type) {
	case *ir.If:
		f.guards = append(f.guards, guard{n.Span, n.Cond})
	case *ir.Cond:
		f.guards = append(f.guards, guard{n.Span, n.If})
	case *ir.Binary:
		if n.Op == ir.And {
			f.guards = append(f.guards, guard{n.Span, n.X})
		}
	}
}

// guardOf returns the innermost choice around a place, if that tests nothing but the given variable or field.
func (f *finder) guardOf(at ir.Span, operand string) ir.Span {
	for _, g := range slices.Backward(f.guards) {
		if g.Contains(at) {
			plain := finder{constants: f.constants, language: f.language}
			if slices.Equal(plain.originOf("", g.condition).operands, []string{operand}) {
				return g.Span
			}
			break
		}
	}
	return ir.Span{}
}
