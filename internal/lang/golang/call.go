package golang

import (
	"go/ast"
	"go/types"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/slab"
)

func (l *lowerer) call(e *ast.CallExpr) ir.Expr {
	if len(e.Args) == 1 && l.isType(e.Fun) {
		return l.expr(e.Args[0])
	}
	if builtin := l.builtin(e); builtin != nil {
		return builtin
	}
	callee, args := l.expr(e.Fun), make([]ir.Arg, 0, slab.Few)
	for i, arg := range e.Args {
		results, _ := l.Info.Types[arg].Type.(*types.Tuple)
		spread := results.Len() > 1 || e.Ellipsis.IsValid() && i == len(e.Args)-1
		args = append(args, ir.Arg{Value: l.expr(arg), Spread: spread})
	}
	return l.room.Calls.New(ir.Call{Span: l.span(e), Fun: callee, Args: l.room.Args.Keep(args...)})
}

// builtinName returns the built-in function that expr calls, or "".
func (l *lowerer) builtinName(expr ast.Expr) string {
	if call, ok := expr.(*ast.CallExpr); ok {
		if builtin, ok := l.object(ast.Unparen(call.Fun)).(*types.Builtin); ok {
			return builtin.Name()
		}
	}
	return ""
}

// builtin lowers the built-in functions that are not calls in the IR, and returns nil for any other call.
func (l *lowerer) builtin(e *ast.CallExpr) ir.Expr {
	at := l.span(e)
	switch name := l.builtinName(e); {
	case name == "panic" && len(e.Args) == 1:
		return &ir.Throw{Span: at, Value: l.expr(e.Args[0])}
	case name == "delete" && len(e.Args) == 2:
		return &ir.Delete{Span: at, Target: &ir.Index{Span: at, X: l.expr(e.Args[0]), Key: l.expr(e.Args[1])}}
	case name == "new" && len(e.Args) == 1:
		return l.allocate(at, e.Args[0])
	case name == "make" && len(e.Args) > 0:
		switch underlying(l.typeOf(e.Args[0])).(type) {
		case *types.Map:
			return &ir.Record{Span: at}
		case *types.Slice:
			if len(e.Args) > 1 {
				return makeList(at, l.expr(e.Args[1]))
			}
		}
		return l.unknown(e)
	}
	return nil
}

func makeList(at ir.Span, length ir.Expr) ir.Expr {
	if known, ok := length.(*ir.Int); ok && known.Value == 0 {
		return &ir.List{Span: at}
	}
	return &ir.Call{Span: at, Fun: &ir.Lib{Span: at, Name: "make"}, Args: []ir.Arg{{Value: length}}}
}

// allocate lowers new(T) and new(value).
func (l *lowerer) allocate(at ir.Span, arg ast.Expr) ir.Expr {
	var value ir.Expr
	if l.isType(arg) || l.libraryName(arg) != "" {
		value = l.zero(at, arg)
	} else {
		value = l.expr(arg)
	}
	if record, ok := value.(*ir.Record); ok && record.Type.Name != "" {
		return record
	}
	name := l.fresh("#new")
	return &ir.Do{Span: at, Body: []ir.Stmt{define(at, name, value)}, Value: &ir.AddressOf{Span: at, X: variable(at, name)}}
}
