package interp

import (
	"regexp"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

// libraryError matches Go's conventions for a library's errors: os.ErrClosed, io.EOF, errors.Join, status.Errorf.
var libraryError = regexp.MustCompile(`errors\.\w+$|\.Err\w*$|^io\.EOF$|^context\.(Canceled|DeadlineExceeded|Cause)$`)

// failure reports whether a Go function's results end in an error that is not nil.
func (m *Machine) failure(v value.Value, written ir.Expr) bool {
	if !m.Frame.Func.Fallible {
		return false
	}
	if results, several := written.(*ir.List); several && len(results.Items) > 1 && spellsError(results.Items[len(results.Items)-1].Value) {
		if values, ok := v.(*value.List); ok && value.IsNull(m.Nth(values, 0)) {
			return true
		}
	}
	if results, ok := v.(*value.List); ok {
		v = m.Nth(results, -1)
	}
	u, ok := v.(*value.Unknown)
	return ok && u.Facts != nil && m.Implies(m.Path, u.Facts.Exists)
}

// refuses reports whether results have the form `zero, false`.
func refuses(results *value.List) bool {
	return len(results.Items) == 2 && results.Items[1].Value == value.Value(cond.False) && value.IsNull(results.Items[0].Value)
}

// spellsError reports whether an expression that is returned beside nil is there to give an error. Any other call,
// such as one that saves a file, may well succeed.
func spellsError(written ir.Expr) bool {
	switch n := written.(type) {
	case *ir.Lib:
		return libraryError.MatchString(n.Name)
	case *ir.Member:
		return n.Name == "Err"
	case *ir.Call:
		return spellsError(n.Fun)
	case *ir.Record:
		return true
	}
	return false
}
