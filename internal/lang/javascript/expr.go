package javascript

import (
	"strings"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

// unwrap drops what does not change a value: parentheses, awaits and TypeScript's assertions.
func unwrap(n ts.Node) ts.Node {
	for {
		switch n.Kind() {
		case "parenthesized_expression", "await_expression", "as_expression", "satisfies_expression",
			"non_null_expression", "instantiation_expression":
			n = n.First()
		case "type_assertion":
			n = n.Last()
		default:
			return n
		}
	}
}

func (l *lowerer) expr(n ts.Node) ir.Expr {
	n = unwrap(n)
	at := n.Span()
	switch n.Kind() {
	case "identifier", "shorthand_property_identifier":
		return l.name(at, n.Text())
	case "member_expression", "nested_identifier":
		object, property := n.Field("object"), n.Field("property")
		if export, ok := l.namespaceExport(object, property); ok {
			return l.reference(at, export)
		}
		return l.member(at, l.expr(object), property.Text())
	case "subscript_expression":
		return &ir.Index{Span: at, X: l.expr(n.Field("object")), Key: l.expr(n.Field("index"))}
	case "call_expression":
		return l.call(n)
	case "new_expression":
		return &ir.Call{Span: at, Fun: l.expr(n.Field("constructor")), Args: l.items(n.Field("arguments"))}
	case "string", "template_string":
		return ts.Join(at, l.stringParts(n))
	case "number":
		return ts.Integer(n)
	case "true", "false":
		return &ir.Bool{Span: at, Value: n.Kind() == "true"}
	case "null", "undefined":
		return &ir.Nil{Span: at, Null: n.Kind() == "null"}
	case "regex":
		flags := n.Field("flags").Text()
		return &ir.Regexp{Span: at, Pattern: n.Field("pattern").Text(), IgnoreCase: strings.Contains(flags, "i"), Global: strings.Contains(flags, "g")}
	case "this":
		l.usesThis = true
		return &ir.Var{Span: at, Name: thisName}
	case "super", "import", "meta_property":
		return &ir.Lib{Span: at, Name: n.Text()}
	case "array":
		return &ir.List{Span: at, Items: l.items(n)}
	case "object":
		return l.object(n)
	case "arrow_function", "function_expression", "generator_function":
		return l.functionExpression(n)
	case "class":
		return l.classExpression(n)
	case "binary_expression":
		return ts.Binary(at, n.Field("operator").Kind(), l.expr(n.Field("left")), l.expr(n.Field("right")))
	case "unary_expression":
		return l.unary(n)
	case "ternary_expression":
		return &ir.Cond{Span: at, If: l.expr(n.Field("condition")), Then: l.expr(n.Field("consequence")), Else: l.expr(n.Field("alternative"))}
	case "assignment_expression", "augmented_assignment_expression", "update_expression":
		stmts, value := l.assignment(n, true)
		return ts.After(at, stmts, value)
	case "sequence_expression":
		var stmts []ir.Stmt
		last := n.Last()
		for part := range n.Children() {
			if part != last && part.Kind() != "number" {
				stmts = append(stmts, l.effect(part)...)
			}
		}
		return ts.After(at, stmts, l.expr(last))
	case "yield_expression":
		return ts.After(at, l.yield(n), &ir.Unknown{Span: at})
	case "jsx_element", "jsx_self_closing_element":
		return &ir.Unknown{Span: at, Parts: l.jsx(n, nil)}
	}
	at.File = l.path
	return &ir.Unknown{Span: at}
}

// optional lowers an expression that may be absent.
func (l *lowerer) optional(n ts.Node) ir.Expr {
	if !n.Named() || n.Kind() == "empty_statement" {
		return nil
	}
	return l.expr(n)
}

// effect lowers an expression whose value is not used.
func (l *lowerer) effect(n ts.Node) []ir.Stmt {
	isAwaited := n.Kind() == "await_expression" || n.First().Kind() == "await_expression" && n.Kind() == "parenthesized_expression"
	switch n = unwrap(n); n.Kind() {
	case "", "string":
		return nil
	case "call_expression":
		if isAwaited {
			return []ir.Stmt{ts.Await(l.call(n))}
		}
	case "assignment_expression", "augmented_assignment_expression", "update_expression":
		stmts, _ := l.assignment(n, false)
		return stmts
	case "sequence_expression":
		var stmts []ir.Stmt
		for part := range n.Children() {
			stmts = append(stmts, l.effect(part)...)
		}
		return stmts
	case "yield_expression":
		return l.yield(n)
	case "internal_module":
		return l.namespace(n)
	}
	return []ir.Stmt{l.expr(n)}
}

func (l *lowerer) call(n ts.Node) ir.Expr {
	at, callee, arguments := n.Span(), n.Field("function"), n.Field("arguments")
	if module, ok := l.requireCall(n); ok {
		return l.reference(at, module)
	}
	if arguments.Kind() == "template_string" {
		return ts.Call(at, l.expr(callee), &ir.Concat{Span: arguments.Span(), Parts: l.stringParts(arguments)})
	}
	// import("m").then(f) calls f with the module.
	if object := callee.Field("object"); object.Field("function").Kind() == "import" && calleeName(n) == "then" {
		return ts.Call(at, l.expr(arguments.First()), l.expr(object))
	}
	call := &ir.Call{Span: at, Fun: l.expr(callee), Args: l.items(arguments)}
	markStartUpHook(call)
	markHandler(call)
	if copied := onlyArgumentOf(onlyArgumentOf(call, "JSON.parse"), "JSON.stringify"); copied != nil {
		return ts.Call(at, &ir.Lib{Span: at, Name: "structuredClone"}, copied)
	}
	return call
}

// onlyArgumentOf returns the argument of an expression that calls a library's function with one, or nil.
func onlyArgumentOf(expr ir.Expr, function string) ir.Expr {
	if call, ok := expr.(*ir.Call); ok && len(call.Args) == 1 {
		if lib, ok := call.Fun.(*ir.Lib); ok && lib.Name == function {
			return call.Args[0].Value
		}
	}
	return nil
}

// elements returns the items of a list in brackets, with the zero Node for a hole.
func elements(n ts.Node) []ts.Node {
	var items []ts.Node
	filled := false
	for token := range n.Tokens() {
		switch {
		case token.Named():
			items, filled = append(items, token), true
		case token.Kind() == ",":
			if !filled {
				items = append(items, ts.Node{})
			}
			filled = false
		}
	}
	return items
}

// items lowers the arguments of a call or the items of an array.
func (l *lowerer) items(n ts.Node) []ir.Arg {
	var args []ir.Arg
	for _, item := range elements(n) {
		switch item.Kind() {
		case "":
			args = append(args, ir.Arg{Value: &ir.Nil{Span: n.Span()}})
		case "spread_element":
			args = append(args, ir.Arg{Value: l.expr(item.First()), Spread: true})
		default:
			args = append(args, ir.Arg{Value: l.expr(item)})
		}
	}
	return args
}

func (l *lowerer) object(n ts.Node) ir.Expr {
	record := &ir.Record{Span: n.Span()}
	for property := range n.Children() {
		var field ir.Field
		switch property.Kind() {
		case "pair":
			field = ir.Field{Key: l.key(property.Field("key")), Value: l.expr(property.Field("value"))}
		case "shorthand_property_identifier":
			field = ir.Field{Key: l.key(property), Value: l.expr(property)}
		case "method_definition":
			name, method := l.method(property)
			field = ir.Field{Key: &ir.Str{Span: property.Span(), Value: name}, Value: method}
			if key := property.Field("name"); key.Kind() == "computed_property_name" {
				field.Key = l.key(key)
			}
		default:
			field.Value = l.expr(property.First())
		}
		nameClosure(field.Value, field.Key)
		record.Fields = append(record.Fields, field)
	}
	return record
}

// key lowers the name of a property.
func (l *lowerer) key(n ts.Node) ir.Expr {
	if n.Kind() == "computed_property_name" {
		return l.expr(n.First())
	}
	return &ir.Str{Span: n.Span(), Value: keyText(n)}
}

func (l *lowerer) unary(n ts.Node) ir.Expr {
	at, operator, argument := n.Span(), n.Field("operator").Kind(), n.Field("argument")
	switch operator {
	case "!":
		return &ir.Not{Span: at, X: l.expr(argument)}
	case "~":
		// It is written to test a position, for which only -1 is false.
		return ts.Binary(at, "!=", l.expr(argument), &ir.Int{Span: at, Value: -1})
	case "typeof":
		return ts.Call(at, &ir.Lib{Span: at, Name: "typeof"}, l.expr(argument))
	case "void":
		if argument.Kind() == "number" {
			return &ir.Nil{Span: at}
		}
		return ts.After(at, l.effect(argument), &ir.Nil{Span: at})
	case "delete":
		switch target := l.target(argument).(type) {
		case *ir.Member, *ir.Index:
			return &ir.Delete{Span: at, Target: target}
		}
		return &ir.Unknown{Span: at}
	}
	return ts.Signed(at, operator, l.expr(argument))
}

func (l *lowerer) yield(n ts.Node) []ir.Stmt {
	value := l.expr(n.First())
	if !l.frame.generator {
		return []ir.Stmt{value}
	}
	push := ts.CallMethod(n.Span(), ts.Yields, "push", value)
	push.Args[0].Spread = n.Has("*")
	return []ir.Stmt{push}
}

// jsx appends the expressions inside an element to parts.
func (l *lowerer) jsx(n ts.Node, parts []ir.Expr) []ir.Expr {
	for child := range n.Children() {
		switch inner := child.First(); {
		case child.Kind() != "jsx_expression":
			parts = l.jsx(child, parts)
		case inner.Kind() == "spread_element":
			parts = append(parts, l.expr(inner.First()))
		case inner.Exists():
			parts = append(parts, l.expr(inner))
		}
	}
	return parts
}
