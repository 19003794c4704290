package javascript

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

const thisName = "this"

// The names that mark a function's first two parameters as those of a request handler.
var (
	requestNames  = ts.Set("req request")
	responseNames = ts.Set("res resp response reply")
)

func (l *lowerer) functionExpression(n ts.Node) ir.Expr {
	return l.selfNamed(n, func() ir.Expr { return &ir.FuncLit{Func: l.function(n)} })
}

// selfNamed lowers a function or class expression, whose name, if it has one, is bound inside it alone.
func (l *lowerer) selfNamed(n ts.Node, lower func() ir.Expr) ir.Expr {
	name := n.Field("name")
	if !name.Exists() {
		return lower()
	}
	l.enterBlock()
	defer l.leave()
	b := l.declare(name.Text())
	value := lower()
	if !b.used {
		return value
	}
	return &ir.Do{Span: n.Span(), Body: []ir.Stmt{l.define(n.Span(), name, value)}, Value: l.name(name.Span(), name.Text())}
}

// method lowers a method of a class or an object, and returns the name to keep it under.
func (l *lowerer) method(n ts.Node) (string, *ir.FuncLit) {
	fn := l.function(n)
	fn.Receiver, fn.Getter = thisName, n.Has("get")
	// A setter shares its getter's name, and must not replace it.
	if n.Has("set") {
		return l.Rename(fn.Name), &ir.FuncLit{Func: fn}
	}
	return fn.Name, &ir.FuncLit{Func: fn}
}

// servesRequest knows a handler by its parameters: a request and a response, or a request alone for a server's fetch or a route's verb.
func servesRequest(fn *ir.Func) bool {
	isNamed := func(position int, names map[string]bool) bool {
		return position < len(fn.Params) && names[strings.TrimPrefix(fn.Params[position].Name, "_")]
	}
	return isNamed(0, requestNames) && (isNamed(1, responseNames) || slices.Contains([]string{"fetch", "GET", "POST", "PUT", "PATCH", "DELETE"}, fn.Name))
}

// markStartUpHook marks the function in commander's hook("preAction", f), which runs before any command.
func markStartUpHook(call *ir.Call) {
	if method, ok := call.Fun.(*ir.Member); ok && method.Name == "hook" && len(call.Args) == 2 {
		event, isConstant := call.Args[0].Value.(*ir.Str)
		if hook, ok := call.Args[1].Value.(*ir.FuncLit); ok && isConstant && strings.HasPrefix(event.Value, "pre") {
			hook.Func.StartUp = true
		}
	}
}

// markHandler marks the function that an MCP server or Electron's main process is given for a request.
func markHandler(call *ir.Call) {
	if len(call.Args) > 1 && slices.Contains([]string{"handle", "tool", "registerTool", "setRequestHandler"}, ir.NameOf(call.Fun)) {
		if handler, ok := call.Args[len(call.Args)-1].Value.(*ir.FuncLit); ok {
			handler.Func.Concurrent = true
		}
	}
}

// nameClosure names a function for where it is stored, which may show it to be a route's handler.
func nameClosure(value, target ir.Expr) {
	ts.NameClosure(value, target)
	if literal, ok := value.(*ir.FuncLit); ok && servesRequest(literal.Func) {
		literal.Func.Concurrent = true
	}
}

// function lowers any function, and a class's static block.
func (l *lowerer) function(n ts.Node) *ir.Func {
	fn := &ir.Func{Span: n.Span(), Name: keyText(n.Field("name")), Result: l.annotation(n.Field("return_type"))}
	outer, outerThis := l.frame, l.usesThis
	l.frame, l.usesThis = frame{generator: n.Has("*")}, false
	l.enterFunction()
	l.parameters(fn, n)
	fn.Async = n.Has("async")
	fn.Concurrent = servesRequest(fn)
	if body := n.Field("body"); body.Kind() == "statement_block" {
		l.declareVars(body)
		fn.Pause = firstPause(body)
		fn.Body = append(fn.Body, l.statements(body)...)
	} else if body.Exists() {
		fn.Body = append(fn.Body, &ir.Return{Span: body.Span(), Value: l.expr(body)})
	}
	if l.frame.generator {
		fn.Body = ts.Generator(fn.Span, fn.Body)
	}
	l.leave()
	if n.Kind() != "arrow_function" && l.usesThis {
		fn.Receiver, l.usesThis = thisName, false
	}
	l.frame, l.usesThis = outer, outerThis || l.usesThis
	return fn
}

// firstPause returns a body's first statement that always awaits, if it has one.
func firstPause(body ts.Node) ir.Span {
	for statement := range body.Children() {
		first := statement.First()
		if statement.Kind() != "return_statement" && (first.Kind() == "await_expression" || first.Field("value").Kind() == "await_expression") {
			return statement.Span()
		}
	}
	return ir.Span{}
}

// parameters fills in a function's parameters, and starts its body by taking apart those that are patterns.
func (l *lowerer) parameters(fn *ir.Func, n ts.Node) {
	if only := n.Field("parameter"); only.Exists() {
		l.declare(only.Text()).defined = true
		fn.Params = []ir.Param{{Name: only.Text()}}
	}
	patternNames(n.Field("parameters"), func(name string) { l.declare(name).defined = true })
	for parameter := range n.Field("parameters").Children() {
		var param ir.Param
		pattern := parameter
		switch parameter.Kind() {
		case "required_parameter", "optional_parameter":
			pattern = parameter.Field("pattern")
			param.Default, param.Type = l.optional(parameter.Field("value")), l.annotation(parameter.Field("type"))
			if param.Default == nil && parameter.Kind() == "optional_parameter" {
				param.Default = &ir.Nil{Span: parameter.Span()}
			}
		case "assignment_pattern":
			pattern, param.Default = parameter.Field("left"), l.expr(parameter.Field("right"))
		}
		if param.Rest = pattern.Kind() == "rest_pattern"; param.Rest {
			pattern = pattern.First()
		}
		switch pattern.Kind() {
		case "this", "decorator":
			continue
		case "identifier":
			param.Name = pattern.Text()
		default:
			whole := l.temporary(pattern.Span())
			param.Name, fn.Body = whole.Name, append(fn.Body, l.bind(whole.Span, pattern, whole, true)...)
		}
		fn.Params = append(fn.Params, param)
	}
}

// transparentTypes are the generic types whose values are those of their argument.
var transparentTypes = ts.Set("Awaited NonNullable Promise PromiseLike Readonly")

// annotation returns the project's class that a type names, if any. An imported name is taken to be a class, since
// finding out would mean reading its file.
func (l *lowerer) annotation(n ts.Node) ir.Type {
	switch n.Kind() {
	case "type_annotation", "parenthesized_type":
		return l.annotation(n.First())
	case "generic_type":
		if transparentTypes[n.Field("name").Text()] {
			return l.annotation(n.Field("type_arguments").First())
		}
		return l.annotation(n.Field("name"))
	case "union_type":
		if first, last := n.First(), n.Last(); first == last || isNullish(last) {
			return l.annotation(first)
		} else if isNullish(first) {
			return l.annotation(last)
		}
	case "nested_type_identifier":
		export, _ := l.namespaceExport(n.Field("module"), n.Field("name"))
		return ir.Type{File: export.file, Name: export.name}
	case "type_identifier":
		switch b := l.lookup(n.Text()); {
		case b == nil:
		case b.imported != nil && b.imported.name != "":
			return ir.Type{File: b.imported.file, Name: b.imported.name}
		case b.isClass:
			return ir.Type{File: l.path, Name: b.variable}
		}
	}
	return ir.Type{}
}

func isNullish(n ts.Node) bool {
	return n.Kind() == "literal_type" && (n.Has("null") || n.Has("undefined"))
}
