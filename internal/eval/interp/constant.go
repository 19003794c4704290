package interp

import (
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

// keyAtItsUse places a key's name that is read from a constant where it is read, as if it were spelled there. The
// place of a key tells which code sets it, and under what condition. holder is the object that a member is read from.
func keyAtItsUse(m *Machine, v value.Value, read ir.Expr, holder value.Value) value.Value {
	name, isText := v.(*value.Text)
	if !isText || name.Listed || m.Semantics().Commands || !m.Tracks(name.String) {
		return v
	}
	switch n := read.(type) {
	case *ir.Var:
		if _, owner := m.Frame.Scope.find(n.Name); owner != nil && owner.module == nil {
			return v
		}
	case *ir.Member:
		if _, ofModule := holder.(*module); !ofModule && name.Born != 0 {
			return v
		}
	}
	placed := *name
	placed.At = read.At()
	return &placed
}
