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
		guarded := n.Span
		if f.within != nil && len(n.Then) == 1 && ir.Is[*ir.Return](n.Then[0]) {
			guarded.End = f.within.End
		}
		f.guards = append(f.guards, guard{guarded, n.Cond})
	case *ir.Cond:
		f.guards = append(f.guards, guard{n.Span, n.If})
	case *ir.Binary:
		if n.Op == ir.And {
			f.guards = append(f.guards, guard{n.Span, n.X})
		}
	}
}

// guardOf returns the code that runs only where a variable or field has a value, if a place is in such code.
func (f *finder) guardOf(at ir.Span, operand string) ir.Span {
	plain := finder{constants: f.constants, language: f.language}
	for _, g := range slices.Backward(f.guards) {
		if g.Contains(at) {
			if slices.Equal(plain.originOf("", g.condition).operands, []string{operand}) {
				return g.Span
			}
			break
		}
	}
	return ir.Span{}
}
