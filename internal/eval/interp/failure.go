package interp

import (
	"regexp"
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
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
	return !slices.ContainsFunc(m.Options(v), func(o value.Option) bool {
		u, ok := o.Value.(*value.Unknown)
		return !ok || u.Facts == nil || !m.Implies(m.And(m.Path, o.When), u.Facts.Exists)
	})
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

// uncheckedCall returns the call of `x, err := f()`, if statements begin with one and drop its error or only log it.
func uncheckedCall(stmts []ir.Stmt) *ir.Call {
	assign, ok := stmts[0].(*ir.Assign)
	if !ok {
		return nil
	}
	call, isCall := assign.Value.(*ir.Call)
	targets, several := assign.Target.(*ir.List)
	if !isCall || !several {
		return nil
	}
	last := targets.Items[len(targets.Items)-1].Value
	if failure, ok := last.(*ir.Var); last == nil || ok && len(stmts) > 1 && onlyLogs(stmts[1], failure) {
		return call
	}
	return nil
}

// onlyLogs reports whether a statement is `if failure != nil`, with nothing in it but calls that log and go on.
func onlyLogs(stmt ir.Stmt, failure *ir.Var) bool {
	branch, ok := stmt.(*ir.If)
	if !ok || len(branch.Else) > 0 {
		return false
	}
	doesMore := func(step ir.Stmt) bool {
		call, ok := step.(*ir.Call)
		return !ok || !lexicon.LogsAndGoesOn(CalleeName(call.Fun))
	}
	isTest := ir.Same(branch.Cond, &ir.Not{X: &ir.Binary{Op: ir.Equal, X: failure, Y: &ir.Nil{}}}, func(*ir.Func) bool { return true })
	return isTest && !slices.ContainsFunc(branch.Then, doesMore)
}

// orNoEnvironment adds, to the results of a function that builds an environment, the nil that comes with its error.
func orNoEnvironment(m *Machine, builder *ir.Func, results value.Value) value.Value {
	list, ok := results.(*value.List)
	if !ok || len(list.Items) == 0 || !value.Holds[*value.List](list.Items[0].Value) || !m.PlainlyRelevant(list.Items[0].Value, 1) {
		return results
	}
	for _, key := range m.Tracked() {
		if m.Ask.Summary(builder).Spells(key) {
			m.Observer.NoteAttempt(key, builder.Name+" returns nil with an error, and the code goes on")
		}
	}
	list.Items[0].Value = m.Choose(m.Maybe(), value.Null{}, list.Items[0].Value)
	return list
}
