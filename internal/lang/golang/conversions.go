package golang

import (
	"go/ast"
	"go/types"
)

// keepConvertedTypes lets Env(os.Environ()) have its type, until undo is called. go/types gives none to the conversion of
// an opaque library's result, but does to a call with that argument.
func keepConvertedTypes(file *ast.File, names *types.Scope) (undo func()) {
	replaced := map[*ast.CallExpr]ast.Expr{}
	for node := range ast.Preorder(file) {
		if call, ok := node.(*ast.CallExpr); ok && convertsResultToCollection(call, names) {
			replaced[call] = call.Fun
		}
	}
	for call, typ := range replaced {
		at := typ.Pos()
		anything := &ast.InterfaceType{Interface: at, Methods: &ast.FieldList{}}
		signature := &ast.FuncType{
			Func: at, Params: &ast.FieldList{List: []*ast.Field{{Type: anything}}}, Results: &ast.FieldList{List: []*ast.Field{{Type: typ}}},
		}
		call.Fun = &ast.FuncLit{Type: signature, Body: &ast.BlockStmt{Lbrace: at, List: []ast.Stmt{&ast.ForStmt{For: at, Body: &ast.BlockStmt{}}}, Rbrace: at}}
	}
	return func() {
		for call, typ := range replaced {
			call.Fun = typ
		}
	}
}

func convertsResultToCollection(call *ast.CallExpr, names *types.Scope) bool {
	name, ok := call.Fun.(*ast.Ident)
	if !ok || len(call.Args) != 1 {
		return false
	}
	_, isResult := call.Args[0].(*ast.CallExpr)
	if typ, isType := names.Lookup(name.Name).(*types.TypeName); isType && isResult {
		switch typ.Type().Underlying().(type) {
		case *types.Slice, *types.Map:
			return true
		}
	}
	return false
}
