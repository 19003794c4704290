package python

import (
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

// decorations are what a definition's decorators say about it. Those of libraries are dropped.
type decorations struct {
	static, ofClass, getter, cached, route, startUp, overload, yieldsOnce, record bool
	own                                                                           []ir.Expr
}

// runsAtStartUp matches the decorators of a click group, of typer's callback, of a server's start and of a worker's first signal.
var runsAtStartUp = regexp.MustCompile(`^\w+\.(group\b|callback\(\s*(\)|\w+=)|on_event\(["']startup|before_serving\b)|_init\.connect\b`)

func (l *lowerer) decorations(n ts.Node) decorations {
	var d decorations
	for decorator := range n.Children() {
		if decorator.Kind() != "decorator" {
			continue
		}
		fun := decorator.First()
		if fun.Kind() == "call" {
			fun = fun.Field("function")
			route := strings.TrimLeft(decorator.First().Field("arguments").First().Text(), "fr")
			d.route = d.route || routeDecorators[fun.Field("attribute").Text()] &&
				(strings.HasPrefix(route, `"/`) || strings.HasPrefix(route, `'/`) || fun.Field("attribute").Text() == "route")
		}
		d.startUp = d.startUp || runsAtStartUp.MatchString(decorator.First().Text())
		// A tool that a model calls is served like a request.
		isTool := fun.Field("attribute").Text() == "tool" && n.Field("definition").Has("async")
		d.route = d.route || isTool || requestHooks[fun.Field("attribute").Text()]
		switch name := libName(l.expr(fun)); name {
		case "":
			// A member of a variable, as in app.route or name.setter, is taken for a library's.
			if isOwnName(l.expr(fun)) {
				d.own = append(d.own, l.expr(decorator.First()))
			}
		case "staticmethod":
			d.static = true
		case "classmethod":
			d.ofClass = true
		case "property":
			d.getter = true
		case "functools.cache", "functools.lru_cache":
			d.cached = true
		case "functools.cached_property":
			d.cached, d.getter = true, true
		case "typing.overload", "typing_extensions.overload":
			d.overload = true
		case "contextlib.contextmanager", "contextlib.asynccontextmanager", "pytest.fixture":
			d.yieldsOnce = true
		default:
			d.record = d.record || recordDecorators[name]
		}
	}
	return d
}

// isOwnName reports whether an expression names something of the project outright, or through its module.
func isOwnName(expr ir.Expr) bool {
	switch e := expr.(type) {
	case *ir.Var, *ir.Import:
		return true
	case *ir.Member:
		_, imported := e.X.(*ir.Import)
		return imported
	}
	return false
}

// definition lowers a def or a class.
func (l *lowerer) definition(n ts.Node) []ir.Stmt {
	var d decorations
	if n.Kind() == "decorated_definition" {
		d, n = l.decorations(n), n.Field("definition")
	}
	at, name := n.Span(), n.Field("name").Text()
	switch {
	case d.overload:
		return nil
	case n.Kind() == "class_definition":
		stmts, class := l.class(n, d)
		return append(stmts, l.assignName(at, name, class))
	case l.scope.kind != classScope:
		return []ir.Stmt{l.assignName(at, name, &ir.FuncLit{Func: l.function(n, d)})}
	}
	method := &ir.FuncLit{Func: l.function(n, d)}
	// A property's setter shares its getter's name, and must not replace it.
	if slices.ContainsFunc(l.scope.methods, func(m ir.Attribute) bool { return m.Name == name }) {
		name = l.Rename(name)
	}
	l.scope.methods = append(l.scope.methods, ir.Attribute{Name: name, Value: method})
	return nil
}

// function lowers a def or a lambda.
func (l *lowerer) function(n ts.Node, d decorations) *ir.Func {
	fn := &ir.Func{Span: n.Span(), Name: n.Field("name").Text(), Getter: d.getter, Cached: d.cached, Concurrent: d.route, StartUp: d.startUp, Async: n.Has("async")}
	fn.Manager, fn.OfClass, fn.Decorators = d.yieldsOnce, d.ofClass, d.own
	outer, body := l.frame, n.Field("body")
	if fn.Async {
		fn.Pause = n.Field("parameters").Span()
	}
	fn.Result = l.annotation(n.Field("return_type"))
	found := scan(body)
	for parameter := range n.Field("parameters").Children() {
		if param, ok := l.parameter(parameter); ok {
			fn.Params = append(fn.Params, param)
			found.declarations = append(found.declarations, declaration{name: param.Name})
		}
	}
	if l.scope.kind == classScope && n.Kind() != "lambda" {
		fn.Owner, fn.Concurrent = l.scope.class, fn.Concurrent || handlerMethods[fn.Name]
		if !d.static && len(fn.Params) > 0 && !fn.Params[0].Rest && !fn.Params[0].Keywords {
			fn.Receiver, fn.Params = fn.Params[0].Name, fn.Params[1:]
		}
	}
	l.frame = frame{generator: found.yields, yieldsOnce: d.yieldsOnce, owner: outer.owner}
	l.enter(functionScope, found)
	if n.Kind() == "lambda" {
		fn.Body = l.returnStatement(body.Span(), l.expr(body))
	} else {
		fn.Body = l.block(body)
	}
	if found.yields {
		fn.Body = ts.Generator(fn.Span, fn.Body)
	}
	l.leave()
	l.frame = outer
	return fn
}

func (l *lowerer) parameter(n ts.Node) (param ir.Param, ok bool) {
	name := n
	switch n.Kind() {
	case "keyword_separator", "positional_separator":
		return param, false
	case "default_parameter", "typed_default_parameter", "typed_parameter":
		name, param.Default = n.First(), l.optional(n.Field("value"))
	}
	param.Rest, param.Keywords = name.Kind() == "list_splat_pattern", name.Kind() == "dictionary_splat_pattern"
	if param.Rest || param.Keywords {
		name = name.First()
	} else {
		param.Type = l.annotation(n.Field("type"))
	}
	param.Name = name.Text()
	return param, true
}
