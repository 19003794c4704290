package golang

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/envlint/envlint/internal/ir"
)

// expr lowers an expression, and gives nil for none.
func (l *lowerer) expr(expr ast.Expr) ir.Expr {
	if expr == nil {
		return nil
	}
	at := l.span(expr)
	if name, ok := l.hoisted[expr]; ok {
		return variable(at, name)
	}
	if name := l.libraryName(expr); name != "" {
		return l.room.Libs.New(ir.Lib{Span: at, Name: name})
	}
	if folded := l.constant(expr); folded != nil {
		return folded
	}
	switch e := expr.(type) {
	case *ast.ParenExpr:
		return l.expr(e.X)
	case *ast.TypeAssertExpr:
		return l.expr(e.X)
	case *ast.Ident:
		return l.reference(e, e.Name)
	case *ast.SelectorExpr:
		return l.selector(e)
	case *ast.IndexExpr:
		if _, function := l.object(e.X).(*types.Func); function || l.isType(e.Index) {
			return l.expr(e.X)
		}
		return &ir.Index{Span: at, X: l.expr(e.X), Key: l.expr(e.Index)}
	case *ast.IndexListExpr:
		return l.expr(e.X)
	case *ast.SliceExpr:
		if e.High != nil && types.ExprString(e.High) == "len("+types.ExprString(e.X)+")" {
			// The end is spelled out only to limit the capacity.
			return &ir.Slice{Span: at, X: l.expr(e.X), Low: l.expr(e.Low)}
		}
		return &ir.Slice{Span: at, X: l.expr(e.X), Low: l.expr(e.Low), High: l.expr(e.High)}
	case *ast.StarExpr:
		return &ir.Deref{Span: at, X: l.expr(e.X)}
	case *ast.UnaryExpr:
		return l.unary(e)
	case *ast.BinaryExpr:
		return l.binary(at, e.Op, l.typeOf(e.X), l.expr(e.X), l.expr(e.Y))
	case *ast.CallExpr:
		return l.call(e)
	case *ast.CompositeLit:
		return l.composite(e, types.Typ[types.Invalid])
	case *ast.FuncLit:
		return &ir.FuncLit{Func: l.function(e, nil, e.Type, e.Body)}
	}
	return l.unknown(expr)
}

func (l *lowerer) unknown(node ast.Node, parts ...ast.Expr) *ir.Unknown {
	unknown := &ir.Unknown{Span: l.span(node)}
	for _, part := range parts {
		unknown.Parts = append(unknown.Parts, l.expr(part))
	}
	return unknown
}

// object returns what an identifier or a `pkg.Name` refers to, if that is known.
func (l *lowerer) object(expr ast.Expr) types.Object {
	switch e := expr.(type) {
	case *ast.Ident:
		if object := l.Info.Uses[e]; object != nil {
			return object
		}
		// go/types skips parts of an expression that involves an opaque library.
		if scope := l.Package.Scope().Innermost(e.Pos()); scope != nil {
			_, object := scope.LookupParent(e.Name, e.Pos())
			return object
		}
	case *ast.SelectorExpr:
		if imported := l.qualifier(e); imported != nil {
			return imported.Scope().Lookup(e.Sel.Name)
		}
	}
	return nil
}

// qualifier returns the package of a `pkg.Name`, or nil.
func (l *lowerer) qualifier(selector *ast.SelectorExpr) *types.Package {
	if x, ok := selector.X.(*ast.Ident); ok {
		if name, ok := l.object(x).(*types.PkgName); ok {
			return name.Imported()
		}
	}
	return nil
}

// libraryName returns the qualified name of what expr names in a library, or "".
func (l *lowerer) libraryName(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.Ident:
		if len(l.dotImports) == 0 || !e.IsExported() {
			return ""
		}
		object := l.object(e)
		if object == nil && len(l.dotImports) == 1 {
			return l.dotImports[0] + "." + e.Name
		}
		if object != nil && isPackageLevel(object) && l.FileOf(object) == "" {
			return object.Pkg().Path() + "." + e.Name
		}
	case *ast.SelectorExpr:
		if imported := l.qualifier(e); imported != nil {
			if object := l.object(e); object == nil || l.FileOf(object) == "" {
				return imported.Path() + "." + e.Sel.Name
			}
		}
	}
	return ""
}

func (l *lowerer) isType(expr ast.Expr) bool {
	if l.Info.Types[expr].IsType() {
		return true
	}
	switch e := bareType(expr).(type) {
	case *ast.ArrayType, *ast.MapType, *ast.ChanType, *ast.FuncType, *ast.InterfaceType, *ast.StructType:
		return true
	default:
		_, named := l.object(e).(*types.TypeName)
		return named
	}
}

// constant folds an expression to a string, integer or boolean, or returns nil.
func (l *lowerer) constant(expr ast.Expr) ir.Expr {
	typ, value := l.Info.Types[expr].Type, l.Info.Types[expr].Value
	if literal, ok := expr.(*ast.BasicLit); ok {
		if value == nil {
			value = constant.MakeFromLiteral(literal.Value, literal.Kind, 0)
		}
		if literal.Kind == token.CHAR {
			typ = types.Typ[types.UntypedRune]
		}
	} else if object, ok := l.object(expr).(*types.Const); ok && value == nil {
		typ, value = object.Type(), object.Val()
	}
	if value == nil {
		return nil
	}
	at := l.span(expr)
	switch value.Kind() {
	case constant.String:
		return l.room.Strs.New(ir.Str{Span: at, Value: constant.StringVal(value)})
	case constant.Bool:
		return &ir.Bool{Span: at, Value: constant.BoolVal(value)}
	case constant.Int:
		number, exact := constant.Int64Val(value)
		if exact && isCharacter(typ) {
			return &ir.Str{Span: at, Value: string(rune(number))}
		}
		if exact {
			return &ir.Int{Span: at, Value: int(number)}
		}
	}
	return nil
}

// reference lowers an identifier or a `pkg.Name` of the project.
func (l *lowerer) reference(expr ast.Expr, name string) ir.Expr {
	at := l.span(expr)
	switch object := l.object(expr).(type) {
	case nil:
		if l.taken[name] > 0 {
			return variable(at, name)
		}
	case *types.Nil:
		return l.room.Nils.New(ir.Nil{Span: at})
	case *types.Builtin:
		return l.room.Libs.New(ir.Lib{Span: at, Name: name})
	case *types.Var, *types.Func:
		if isPackageLevel(object) {
			return l.packageLevel(at, object)
		}
		return l.room.Vars.New(ir.Var{Span: at, Name: l.local(object)})
	}
	return l.unknown(expr)
}

// packageLevel lowers a name of the project. A function that differs by platform becomes a choice among its versions.
func (l *lowerer) packageLevel(at ir.Span, object types.Object) ir.Expr {
	var value ir.Expr = l.room.Imports.New(ir.Import{Span: at, File: l.FileOf(object), Name: object.Name()})
	if _, function := object.(*types.Func); !function || l.Twins == nil {
		return value
	}
	for _, twin := range l.Twins(object) {
		onItsSystem := &ir.Binary{Span: at, Op: ir.Equal, X: &ir.Lib{Span: at, Name: "runtime.GOOS"}, Y: &ir.Str{Span: at, Value: twin.OS}}
		value = &ir.Cond{Span: at, If: onItsSystem, Then: &ir.Import{Span: at, File: twin.File, Name: object.Name()}, Else: value}
	}
	return value
}

func (l *lowerer) selector(e *ast.SelectorExpr) ir.Expr {
	switch {
	case l.qualifier(e) != nil:
		return l.reference(e, e.Sel.Name)
	case l.isType(e.X):
		return &ir.FuncLit{Func: l.forwarder(l.span(e), l.typeOf(e.X), e.Sel.Name)}
	}
	return l.member(l.span(e), l.receiver(e), l.typeOf(e.X), e.Sel.Name)
}

// receiver lowers what a name is selected from. For a method of a slice or a string, it spells out the & or * that Go
// implies.
func (l *lowerer) receiver(e *ast.SelectorExpr) ir.Expr {
	x := l.expr(e.X)
	method, ok := l.Info.Uses[e.Sel].(*types.Func)
	if !ok || method.Signature().Recv() == nil {
		return x
	}
	declared := method.Signature().Recv().Type()
	switch pointee(declared).Underlying().(type) {
	case *types.Slice, *types.Basic:
		_, wantsPointer := declared.(*types.Pointer)
		_, isPointer := l.typeOf(e.X).(*types.Pointer)
		switch isOwn := types.Identical(pointee(declared), pointee(l.typeOf(e.X))); {
		case isOwn && wantsPointer && !isPointer:
			return &ir.AddressOf{Span: x.At(), X: x}
		case isOwn && isPointer && !wantsPointer:
			return &ir.Deref{Span: x.At(), X: x}
		}
	}
	return x
}

func (l *lowerer) unary(e *ast.UnaryExpr) ir.Expr {
	switch e.Op {
	case token.NOT:
		return &ir.Not{Span: l.span(e), X: l.expr(e.X)}
	case token.AND:
		switch x := l.expr(e.X).(type) {
		case *ir.Var, *ir.Import, *ir.Member:
			return &ir.AddressOf{Span: l.span(e), X: x}
		default:
			return x
		}
	}
	return l.unknown(e, e.X)
}

var operators = map[token.Token]ir.Operator{
	token.ADD:  {Op: ir.Add},
	token.SUB:  {Op: ir.Subtract},
	token.LAND: {Op: ir.And},
	token.LOR:  {Op: ir.Or},
	token.EQL:  {Op: ir.Equal},
	token.NEQ:  {Op: ir.Equal, Negated: true},
	token.LSS:  {Op: ir.Less},
	token.GEQ:  {Op: ir.Less, Negated: true},
	token.GTR:  {Op: ir.Less, Swapped: true},
	token.LEQ:  {Op: ir.Less, Swapped: true, Negated: true},
}

func (l *lowerer) binary(at ir.Span, op token.Token, operands types.Type, x, y ir.Expr) ir.Expr {
	operator, ok := operators[op]
	// Characters are strings in the IR, where + would join them.
	if !ok || (op == token.ADD || op == token.SUB) && isCharacter(operands) {
		return &ir.Unknown{Span: at, Parts: []ir.Expr{x, y}}
	}
	return operator.Of(at, x, y)
}

// hoist evaluates the calls in expr ahead of it, so that it can be lowered twice without running them twice.
func (l *lowerer) hoist(expr ast.Expr) (before []ir.Stmt) {
	ast.Inspect(expr, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.CallExpr, *ast.FuncLit:
			name := l.fresh("#value")
			before = append(before, define(l.span(node), name, l.expr(node.(ast.Expr))))
			l.hoisted[node.(ast.Expr)] = name
			return false
		}
		return true
	})
	return before
}
