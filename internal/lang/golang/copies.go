package golang

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/envlint/envlint/internal/ir"
)

// A struct is shared in the IR, where Go copies it. The copy is spelled out only where it can be told from the original.

// changedVariables returns the variables of a body that are assigned a field.
func (l *lowerer) changedVariables(body *ast.BlockStmt) (changed []types.Object) {
	for node := range ast.Preorder(body) {
		assign, ok := node.(*ast.AssignStmt)
		if !ok {
			continue
		}
		for _, target := range assign.Lhs {
			if holders := l.structsAround(target); len(holders) > 0 {
				changed = append(changed, l.Info.ObjectOf(holders[0].(*ast.Ident)))
			} else if field, ok := target.(*ast.SelectorExpr); ok {
				if holder, ok := field.X.(*ast.Ident); ok {
					changed = append(changed, l.Info.ObjectOf(holder))
				}
			}
		}
	}
	return changed
}

// structsAround returns a, a.b and a.b.c for the field a.b.c.d, if all are structs by value and a is a variable.
func (l *lowerer) structsAround(target ast.Expr) []ast.Expr {
	field, ok := target.(*ast.SelectorExpr)
	if !ok || !l.isStruct(field.X) {
		return nil
	}
	if _, isVariable := field.X.(*ast.Ident); isVariable {
		return []ast.Expr{field.X}
	}
	if outer := l.structsAround(field.X); outer != nil {
		return append(outer, field.X)
	}
	return nil
}

// innerCopies gives a struct copies of the structs in it on the way to a field that is about to be assigned.
func (l *lowerer) innerCopies(target ast.Expr) (body []ir.Stmt) {
	for i, holder := range l.structsAround(target) {
		if at := l.span(holder); i > 0 {
			body = append(body, store(at, l.target(holder, false), &ir.Deref{Span: at, X: l.expr(holder), Copy: true}, false))
		}
	}
	return body
}

func (l *lowerer) isStruct(expr ast.Expr) bool {
	typ := l.typeOf(expr)
	_, ok := underlying(typ).(*types.Struct)
	return ok || pointee(typ) == types.Unalias(typ) && slices.Contains(libraryStructs, l.named(typ).Name)
}

func (l *lowerer) isChanged(expr ast.Expr) bool {
	name, ok := expr.(*ast.Ident)
	return ok && slices.Contains(l.changed, l.Info.ObjectOf(name))
}

func (l *lowerer) isChangedStruct(expr ast.Expr) bool { return l.isChanged(expr) && l.isStruct(expr) }

// ownCopies gives each parameter whose struct is changed a copy, which its caller does not see.
func (l *lowerer) ownCopies(params *ast.FieldList) (body []ir.Stmt) {
	if params == nil {
		return nil
	}
	for _, field := range params.List {
		for _, name := range field.Names {
			body = append(body, l.ownCopy(name)...)
		}
	}
	return body
}

func (l *lowerer) ownCopy(declared ast.Expr) []ir.Stmt {
	if !l.isChangedStruct(declared) {
		return nil
	}
	at, name := l.span(declared), l.declaredName(declared.(*ast.Ident))
	return []ir.Stmt{store(at, variable(at, name), &ir.Deref{Span: at, X: variable(at, name), Copy: true}, false)}
}

// assigned lowers the value of an assignment, as a copy if it is a struct that may be changed under either name.
func (l *lowerer) assigned(target, value ast.Expr) ir.Expr {
	source := l.expr(value)
	switch source := source.(type) {
	case *ir.Deref:
		// What a library returns has no known type, but only a struct has fields.
		pointer, ok := ast.Unparen(value).(*ast.StarExpr)
		source.Copy = ok && (l.isChanged(target) || l.isChanged(pointer.X)) && (l.isStruct(value) || l.typeOf(value) == types.Typ[types.Invalid])
	case *ir.Var, *ir.Import, *ir.Member, *ir.Index:
		if l.isChangedStruct(target) || l.isChangedStruct(value) {
			return &ir.Deref{Span: source.At(), X: source, Copy: true}
		}
	}
	return source
}
