package treesitter

import (
	"slices"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// These make the IR nodes that both front ends need, and keep no state.

// Define assigns a variable of the current function.
func Define(at ir.Span, name string, value ir.Expr) *ir.Assign {
	return &ir.Assign{Span: at, Target: &ir.Var{Span: at, Name: name}, Value: value, Define: true}
}

// After gives value after running stmts, if there are any.
func After(at ir.Span, stmts []ir.Stmt, value ir.Expr) ir.Expr {
	if len(stmts) == 0 {
		return value
	}
	return &ir.Do{Span: at, Body: stmts, Value: value}
}

// Call calls fun with positional arguments.
func Call(at ir.Span, fun ir.Expr, args ...ir.Expr) *ir.Call {
	call := &ir.Call{Span: at, Fun: fun}
	for _, arg := range args {
		call.Args = append(call.Args, ir.Arg{Value: arg})
	}
	return call
}

// CallMethod calls a method of a variable.
func CallMethod(at ir.Span, variable, method string, arg ir.Expr) *ir.Call {
	return Call(at, &ir.Member{Span: at, X: &ir.Var{Span: at, Name: variable}, Name: method}, arg)
}

// Yields is the variable in which a generator collects what it yields.
const Yields = "#yields"

// Generator turns a generator's body into one that returns Yields.
func Generator(at ir.Span, body []ir.Stmt) []ir.Stmt {
	return slices.Concat([]ir.Stmt{Define(at, Yields, &ir.List{Span: at})}, body,
		[]ir.Stmt{&ir.Return{Span: at, Value: &ir.Var{Span: at, Name: Yields}}})
}

// NameClosure gives a nameless function the name of the variable, property or key that it is stored under.
func NameClosure(value, target ir.Expr) {
	literal, ok := value.(*ir.FuncLit)
	if !ok || literal.Func.Name != "" {
		return
	}
	switch t := target.(type) {
	case *ir.Var:
		literal.Func.Name, _, _ = strings.Cut(t.Name, "#")
	case *ir.Member:
		literal.Func.Name = t.Name
	case *ir.Str:
		literal.Func.Name = t.Value
	}
}

// Integer lowers a numeric literal: to an Int if it is a whole number that fits, and otherwise to Unknown.
func Integer(n Node) ir.Expr {
	value, err := strconv.ParseInt(n.Text(), 0, strconv.IntSize)
	if err != nil {
		return &ir.Unknown{Span: n.Span()}
	}
	return &ir.Int{Span: n.Span(), Value: int(value)}
}

// Signed lowers a unary arithmetic operator.
func Signed(at ir.Span, operator string, x ir.Expr) ir.Expr {
	if number, ok := x.(*ir.Int); ok && operator == "-" {
		return &ir.Int{Span: at, Value: -number.Value}
	}
	return &ir.Unknown{Span: at, Parts: []ir.Expr{x}}
}

var operators = map[string]ir.Operator{
	"+": {Op: ir.Add}, "-": {Op: ir.Subtract}, "/": {Op: ir.Divide}, "%": {Op: ir.Modulo}, "|": {Op: ir.Union}, "&": {Op: ir.Intersect},
	"==": {Op: ir.Equal}, "===": {Op: ir.Equal}, "is": {Op: ir.Equal},
	"!=": {Op: ir.Equal, Negated: true}, "!==": {Op: ir.Equal, Negated: true}, "is not": {Op: ir.Equal, Negated: true},
	"<": {Op: ir.Less}, ">": {Op: ir.Less, Swapped: true},
	">=": {Op: ir.Less, Negated: true}, "<=": {Op: ir.Less, Swapped: true, Negated: true},
	"in": {Op: ir.In}, "not in": {Op: ir.In, Negated: true},
	"and": {Op: ir.And}, "&&": {Op: ir.And}, "or": {Op: ir.Or}, "||": {Op: ir.Or}, "??": {Op: ir.Coalesce},
}

// Binary lowers a binary operator of either language. One that the IR lacks gives Unknown.
func Binary(at ir.Span, operator string, x, y ir.Expr) ir.Expr {
	form, ok := operators[operator]
	if !ok {
		return &ir.Unknown{Span: at, Parts: []ir.Expr{x, y}}
	}
	return form.Of(at, x, y)
}

// Await marks an expression as waited for, if it is a call.
func Await(x ir.Expr) ir.Expr {
	if call, ok := x.(*ir.Call); ok {
		call.Awaited = true
	}
	return x
}

// Join lowers the parts of a string: to a Str if all are text, and otherwise to a Concat with adjacent texts merged.
func Join(at ir.Span, parts []ir.Expr) ir.Expr {
	if len(parts) == 1 {
		if str, ok := parts[0].(*ir.Str); ok {
			return &ir.Str{Span: at, Value: str.Value}
		}
	}
	var merged []ir.Expr
	var text strings.Builder
	flush := func() {
		if text.Len() > 0 {
			merged = append(merged, &ir.Str{Span: at, Value: text.String()})
			text.Reset()
		}
	}
	for _, part := range parts {
		if str, ok := part.(*ir.Str); ok {
			text.WriteString(str.Value)
			continue
		}
		flush()
		merged = append(merged, part)
	}
	if len(merged) == 0 {
		return &ir.Str{Span: at, Value: text.String()}
	}
	flush()
	return &ir.Concat{Span: at, Parts: merged}
}
