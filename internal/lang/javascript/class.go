package javascript

import (
	"cmp"
	"slices"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

const constructorName = "constructor"

func (l *lowerer) classExpression(n ts.Node) ir.Expr {
	return l.selfNamed(n, func() ir.Expr { return l.class(n, false) })
}

// class lowers a class. Only one that is declared at the top level has its own name as its Type.
func (l *lowerer) class(n ts.Node, topLevel bool) *ir.Class {
	name := n.Field("name")
	class := &ir.Class{Span: n.Span(), Type: ir.Type{File: l.path}}
	if topLevel {
		class.Type.Name = l.variable(name.Span(), name.Text()).Name
	} else {
		class.Type.Name = l.Rename(cmp.Or(name.Text(), "class"))
	}
	heritage := n.Find("class_heritage")
	if base := cmp.Or(heritage.Find("extends_clause").Field("value"), heritage.First()); base.Exists() && base.Kind() != "implements_clause" {
		class.Bases = []ir.Expr{l.expr(base)}
	}
	outerThis := l.usesThis
	var properties, initializers []ir.Stmt
	for member := range n.Field("body").Children() {
		switch member.Kind() {
		case "method_definition":
			name, method := l.method(member)
			addMethod(class, name, method)
			if name == constructorName {
				properties = l.parameterProperties(class, member)
			}
		case "class_static_block":
			addMethod(class, l.Rename("static"), &ir.FuncLit{Func: l.function(member)})
		case "field_definition", "public_field_definition":
			initializers = append(initializers, l.field(class, member)...)
		}
	}
	l.usesThis = outerThis
	if setup := slices.Concat(properties, initializers); len(setup) > 0 {
		constructor := constructorOf(class)
		constructor.Body = slices.Insert(constructor.Body, slices.IndexFunc(constructor.Body, isSuperCall)+1, setup...)
	}
	return class
}

func addMethod(class *ir.Class, name string, method *ir.FuncLit) {
	method.Func.Owner, method.Func.Receiver = class.Type, thisName
	class.Methods = append(class.Methods, ir.Attribute{Name: name, Value: method})
}

// field adds a field to a class. A function becomes a method, and a value that needs the object is left to the
// constructor, as the statement that is returned.
func (l *lowerer) field(class *ir.Class, n ts.Node) []ir.Stmt {
	name := cmp.Or(n.Field("name"), n.Field("property"))
	l.usesThis = false
	field := ir.Attribute{Name: keyText(name), Type: l.annotation(n.Field("type")), Value: l.optional(n.Field("value"))}
	if method, ok := field.Value.(*ir.FuncLit); ok {
		method.Func.Name = field.Name
		addMethod(class, field.Name, method)
		return nil
	}
	var stmts []ir.Stmt
	if l.usesThis && !n.Has("static") {
		stmts, field.Value = []ir.Stmt{setField(n.Span(), field.Name, field.Value)}, nil
	}
	class.Fields = append(class.Fields, field)
	return stmts
}

func setField(at ir.Span, name string, value ir.Expr) ir.Stmt {
	return &ir.Assign{Span: at, Target: &ir.Member{Span: at, X: &ir.Var{Span: at, Name: thisName}, Name: name}, Value: value}
}

// parameterProperties declares the fields of `constructor(private x)`, and returns their assignments.
func (l *lowerer) parameterProperties(class *ir.Class, constructor ts.Node) []ir.Stmt {
	var stmts []ir.Stmt
	for parameter := range constructor.Field("parameters").Children() {
		if parameter.Has("accessibility_modifier") || parameter.Has("readonly") || parameter.Has("override_modifier") {
			at, name := parameter.Span(), parameter.Field("pattern").Text()
			class.Fields = append(class.Fields, ir.Attribute{Name: name, Type: l.annotation(parameter.Field("type"))})
			stmts = append(stmts, setField(at, name, &ir.Var{Span: at, Name: name}))
		}
	}
	return stmts
}

// constructorOf returns a class's constructor, after adding the implicit one if it has none.
func constructorOf(class *ir.Class) *ir.Func {
	for _, method := range class.Methods {
		if method.Name == constructorName {
			return method.Value.(*ir.FuncLit).Func
		}
	}
	at := ir.Span{File: class.File, Start: class.Start, End: class.Start}
	fn := &ir.Func{Span: at, Name: constructorName}
	if len(class.Bases) > 0 {
		const arguments = "#arguments"
		call := ts.Call(at, &ir.Lib{Span: at, Name: "super"}, &ir.Var{Span: at, Name: arguments})
		call.Args[0].Spread = true
		fn.Params, fn.Body = []ir.Param{{Name: arguments, Rest: true}}, []ir.Stmt{call}
	}
	addMethod(class, constructorName, &ir.FuncLit{Func: fn})
	return fn
}

func isSuperCall(stmt ir.Stmt) bool {
	call, ok := stmt.(*ir.Call)
	if !ok {
		return false
	}
	lib, ok := call.Fun.(*ir.Lib)
	return ok && lib.Name == "super"
}
