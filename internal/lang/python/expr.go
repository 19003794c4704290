package python

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

func (l *lowerer) expr(n ts.Node) ir.Expr {
	at := n.Span()
	switch n.Kind() {
	case "identifier":
		return l.name(at, n.Text())
	case "attribute":
		return l.member(at, l.expr(n.Field("object")), n.Field("attribute").Text())
	case "call":
		return &ir.Call{Span: at, Fun: l.expr(n.Field("function")), Args: l.arguments(n.Field("arguments"))}
	case "string", "concatenated_string":
		return ts.Join(at, l.stringParts(n))
	case "integer":
		return ts.Integer(n)
	case "true", "false":
		return &ir.Bool{Span: at, Value: n.Kind() == "true"}
	case "none":
		return &ir.Nil{Span: at}
	case "await":
		return ts.Await(l.expr(n.First()))
	case "parenthesized_expression", "list_splat", "parenthesized_list_splat":
		return l.expr(n.First())
	case "subscript":
		return l.subscript(n)
	case "list", "tuple", "set", "expression_list", "pattern_list":
		return &ir.List{Span: at, Items: l.arguments(n), Set: n.Kind() == "set"}
	case "dictionary":
		return l.dictionary(n)
	case "list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression":
		return l.comprehension(n)
	case "binary_operator", "boolean_operator":
		return ts.Binary(at, n.Field("operator").Kind(), l.expr(n.Field("left")), l.expr(n.Field("right")))
	case "comparison_operator":
		return l.comparison(n)
	case "not_operator":
		return &ir.Not{Span: at, X: l.expr(n.Field("argument"))}
	case "unary_operator":
		return ts.Signed(at, n.Field("operator").Kind(), l.expr(n.Field("argument")))
	case "conditional_expression":
		if parts := slices.Collect(n.Children()); len(parts) == 3 {
			return &ir.Cond{Span: at, If: l.expr(parts[1]), Then: l.expr(parts[0]), Else: l.expr(parts[2])}
		}
	case "named_expression":
		name := n.Field("name")
		assign := l.assign(at, name, l.expr(n.Field("value")))
		return &ir.Do{Span: at, Body: []ir.Stmt{assign}, Value: l.expr(name)}
	case "lambda":
		return &ir.FuncLit{Func: l.function(n, decorations{})}
	case "yield":
		return &ir.Do{Span: at, Body: []ir.Stmt{l.yield(n)}, Value: &ir.Unknown{Span: at}}
	case "":
		at.File = l.path
	}
	unknown := &ir.Unknown{Span: at}
	for child := range n.Children() {
		unknown.Parts = append(unknown.Parts, l.expr(child))
	}
	return unknown
}

// optional lowers an expression that may be absent.
func (l *lowerer) optional(n ts.Node) ir.Expr {
	if !n.Exists() {
		return nil
	}
	return l.expr(n)
}

// arguments lowers the arguments of a call or the items of a list.
func (l *lowerer) arguments(n ts.Node) []ir.Arg {
	if n.Kind() == "generator_expression" {
		return []ir.Arg{{Value: l.expr(n)}}
	}
	var args []ir.Arg
	for item := range n.Children() {
		switch item.Kind() {
		case "keyword_argument":
			args = append(args, ir.Arg{Name: item.Field("name").Text(), Value: l.expr(item.Field("value"))})
		case "dictionary_splat":
			args = append(args, ir.Arg{Value: l.expr(item.First()), Keywords: true})
		case "list_splat_pattern":
			args = append(args, ir.Arg{Value: l.expr(item.First()), Spread: true})
		default:
			args = append(args, ir.Arg{Value: l.expr(item), Spread: isStarred(item)})
		}
	}
	return args
}

// isStarred reports whether an item starts with a star. The grammar often binds the star tighter than it is, reading
// `*a.b()` as `(*a).b()`, so the star may lie anywhere down the left edge; expr skips it there.
func isStarred(item ts.Node) bool {
	for n := item; n.Exists() && n.Span().Start == item.Span().Start; n = n.First() {
		if kind := n.Kind(); kind == "list_splat" || kind == "parenthesized_list_splat" {
			return true
		}
	}
	return false
}

func (l *lowerer) subscript(n ts.Node) ir.Expr {
	at, x, keys := n.Span(), l.expr(n.Field("value")), n.Fields("subscript")
	if len(keys) != 1 {
		tuple := &ir.List{Span: at}
		for _, key := range keys {
			tuple.Items = append(tuple.Items, ir.Arg{Value: l.expr(key)})
		}
		return &ir.Index{Span: at, X: x, Key: tuple}
	}
	if keys[0].Kind() != "slice" {
		return &ir.Index{Span: at, X: x, Key: l.expr(keys[0])}
	}
	slice, colons := &ir.Slice{Span: at, X: x}, 0
	for part := range keys[0].Tokens() {
		switch {
		case part.Kind() == ":":
			colons++
		case !part.Named() || part.Kind() == "none":
		case colons == 0:
			slice.Low = l.expr(part)
		case colons == 1:
			slice.High = l.expr(part)
		default:
			return &ir.Unknown{Span: at, Parts: []ir.Expr{slice, l.expr(part)}}
		}
	}
	return slice
}

func (l *lowerer) dictionary(n ts.Node) ir.Expr {
	record := &ir.Record{Span: n.Span()}
	for item := range n.Children() {
		if item.Kind() != "pair" {
			record.Fields = append(record.Fields, ir.Field{Value: l.expr(item.First())})
			continue
		}
		field := ir.Field{Key: l.expr(item.Field("key")), Value: l.expr(item.Field("value"))}
		ts.NameClosure(field.Value, field.Key)
		record.Fields = append(record.Fields, field)
	}
	return record
}

// comparison lowers `a < b < c` to `a < b and b < c`, with b evaluated once.
func (l *lowerer) comparison(n ts.Node) ir.Expr {
	var result, left ir.Expr
	var operator []string
	at, last := n.Span(), n.Last()
	for part := range n.Tokens() {
		if part.Role() == "operators" {
			operator = append(operator, part.Kind())
		}
		if !part.Named() {
			continue
		}
		right := l.expr(part)
		if left == nil {
			left = right
			continue
		}
		var next ir.Expr
		var stmts []ir.Stmt
		if part != last {
			held := l.Hold(right, &stmts)
			right, next = held(), held()
		}
		test := ts.After(at, stmts, ts.Binary(at, strings.Join(slices.Compact(operator), " "), left, right))
		result, left, operator = conjoin(at, result, test), next, nil
	}
	if result == nil {
		return &ir.Unknown{Span: at}
	}
	return result
}

// conjoin returns `x and y`, where nil stands for true.
func conjoin(at ir.Span, x, y ir.Expr) ir.Expr {
	switch {
	case x == nil:
		return y
	case y == nil:
		return x
	}
	return &ir.Binary{Span: at, Op: ir.And, X: x, Y: y}
}

// comprehension lowers to loops that fill a made-up variable.
func (l *lowerer) comprehension(n ts.Node) ir.Expr {
	at, result, outer := n.Span(), l.Rename(""), l.scope
	var loops []ir.Stmt
	innermost := &loops
	for clause := range n.Children() {
		switch clause.Kind() {
		case "for_in_clause":
			// The collection is lowered first: in `for x in x` it is the outer x.
			loop := &ir.Range{Span: clause.Span(), Items: true, Over: l.expr(clause.Last())}
			found := &scanner{}
			found.targets(clause.Field("left"))
			l.enter(comprehensionScope, found)
			loop.Value = l.target(clause.Field("left"))
			*innermost, innermost = []ir.Stmt{loop}, &loop.Body
		case "if_clause":
			filter := &ir.If{Span: clause.Span(), Cond: l.expr(clause.First())}
			*innermost, innermost = []ir.Stmt{filter}, &filter.Then
		}
	}
	var empty ir.Expr
	switch item := n.Field("body"); n.Kind() {
	case "dictionary_comprehension":
		entry := &ir.Index{Span: item.Span(), X: &ir.Var{Span: at, Name: result}, Key: l.expr(item.Field("key"))}
		empty = &ir.Record{Span: at}
		*innermost = []ir.Stmt{&ir.Assign{Span: item.Span(), Target: entry, Value: l.expr(item.Field("value"))}}
	case "set_comprehension":
		empty, *innermost = &ir.List{Span: at, Set: true}, []ir.Stmt{ts.CallMethod(item.Span(), result, "add", l.expr(item))}
	default:
		empty, *innermost = &ir.List{Span: at}, []ir.Stmt{ts.CallMethod(item.Span(), result, "append", l.expr(item))}
	}
	l.scope = outer
	return &ir.Do{Span: at, Body: append([]ir.Stmt{ts.Define(at, result, empty)}, loops...), Value: &ir.Var{Span: at, Name: result}}
}

func (l *lowerer) yield(n ts.Node) ir.Stmt {
	at, value := n.Span(), l.optional(n.First())
	if value == nil {
		value = &ir.Nil{Span: at}
	}
	switch {
	case !l.frame.generator:
		return value
	case l.frame.yieldsOnce:
		return ts.Define(at, ts.Yields, value)
	case n.Has("from"):
		return ts.CallMethod(at, ts.Yields, "extend", value)
	}
	return ts.CallMethod(at, ts.Yields, "append", value)
}
