package golang

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/envlint/envlint/internal/ir"
)

// maxIndex bounds the list that a literal such as []string{1 << 30: "x"} becomes.
const maxIndex = 1024

// composite lowers a composite literal. One without a type of its own has the implied one.
func (l *lowerer) composite(e *ast.CompositeLit, implied types.Type) ir.Expr {
	typ := pointee(implied)
	if e.Type != nil {
		typ = l.typeOf(e.Type)
	}
	invalid := types.Typ[types.Invalid]
	switch shape := underlying(typ).(type) {
	case *types.Struct:
		return l.structLiteral(e, l.structType(typ), shape)
	case *types.Map:
		return l.mapLiteral(e, shape.Key(), shape.Elem())
	case *types.Slice:
		return l.listLiteral(e, shape.Elem())
	case *types.Array:
		return l.listLiteral(e, shape.Elem())
	}
	// The type is opaque, so go by the look of the literal. Only exported fields of a library can be named.
	if array, ok := e.Type.(*ast.ArrayType); ok {
		return l.listLiteral(e, l.typeOf(array.Elt))
	}
	if len(e.Elts) > 0 {
		key, _ := splitElement(e.Elts[0])
		if key == nil {
			return l.listLiteral(e, invalid)
		}
		if field, ok := key.(*ast.Ident); !ok || !field.IsExported() {
			return l.mapLiteral(e, invalid, invalid)
		}
	}
	named := l.declaredType(e.Type)
	if named.Name == "" {
		named = l.structType(typ)
	}
	return l.structLiteral(e, named, types.NewStruct(nil, nil))
}

func splitElement(element ast.Expr) (key, value ast.Expr) {
	if pair, ok := element.(*ast.KeyValueExpr); ok {
		return pair.Key, pair.Value
	}
	return nil, element
}

func (l *lowerer) element(expr ast.Expr, typ types.Type) ir.Expr {
	if literal, ok := expr.(*ast.CompositeLit); ok {
		return l.composite(literal, typ)
	}
	return l.expr(expr)
}

func (l *lowerer) structLiteral(e *ast.CompositeLit, typ ir.Type, shape *types.Struct) ir.Expr {
	record := &ir.Record{Span: l.span(e), Type: typ}
	for i, element := range e.Elts {
		key, value := splitElement(element)
		name := &ir.Str{Span: l.span(element), Value: "_"}
		if field, ok := key.(*ast.Ident); ok {
			name.Span, name.Value = l.span(field), field.Name
		} else if key == nil && i < shape.NumFields() {
			name.Value = shape.Field(i).Name()
		}
		record.Fields = append(record.Fields, ir.Field{Key: name, Value: nameClosure(l.expr(value), name.Value)})
	}
	return record
}

func (l *lowerer) mapLiteral(e *ast.CompositeLit, keys, values types.Type) ir.Expr {
	record := &ir.Record{Span: l.span(e)}
	for _, element := range e.Elts {
		key, value := splitElement(element)
		field := ir.Field{Key: l.unknown(element)}
		if key != nil {
			field.Key = l.element(key, keys)
		}
		field.Value = l.element(value, values)
		record.Fields = append(record.Fields, field)
	}
	return record
}

func (l *lowerer) listLiteral(e *ast.CompositeLit, items types.Type) ir.Expr {
	list := &ir.List{Span: l.span(e)}
	unknownIndex := func(element ast.Expr) bool {
		key, _ := splitElement(element)
		if key == nil {
			return false
		}
		index, ok := l.constant(key).(*ir.Int)
		return !ok || index.Value < 0 || index.Value > maxIndex
	}
	if slices.ContainsFunc(e.Elts, unknownIndex) {
		return &ir.Unknown{Span: list.Span, Parts: []ir.Expr{l.mapLiteral(e, types.Typ[types.Int], items)}}
	}
	next := 0
	for _, element := range e.Elts {
		key, value := splitElement(element)
		if key != nil {
			next = l.constant(key).(*ir.Int).Value
		}
		for len(list.Items) <= next {
			list.Items = append(list.Items, ir.Arg{})
		}
		list.Items[next].Value = l.element(value, items)
		next++
	}
	for i, item := range list.Items {
		if item.Value == nil {
			list.Items[i].Value = &ir.Nil{Span: list.Span}
		}
	}
	return list
}

// nameClosure gives a function literal the name of the variable or field that it is stored in.
func nameClosure(value ir.Expr, name string) ir.Expr {
	if closure, ok := value.(*ir.FuncLit); ok {
		closure.Func.Name = name
	}
	return value
}
