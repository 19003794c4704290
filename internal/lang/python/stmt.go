package python

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

func (l *lowerer) block(n ts.Node) []ir.Stmt {
	var stmts []ir.Stmt
	for statement := range n.Children() {
		stmts = append(stmts, l.statement(statement)...)
	}
	return stmts
}

func (l *lowerer) statement(n ts.Node) []ir.Stmt {
	at := n.Span()
	switch n.Kind() {
	case "expression_statement":
		if n.First().Kind() == "generator_expression" {
			// Nothing runs until a generator is looped over.
			return nil
		}
		return l.block(n)
	case "assignment":
		return l.assignment(n)
	case "augmented_assignment":
		return l.augmented(n)
	case "if_statement":
		return l.ifStatement(n)
	case "for_statement", "while_statement":
		return l.loop(n)
	case "try_statement":
		return l.try(n)
	case "with_statement":
		return l.with(n)
	case "match_statement":
		return l.match(n)
	case "function_definition", "class_definition", "decorated_definition":
		return l.definition(n)
	case "import_statement", "import_from_statement":
		return l.importStatement(n)
	case "delete_statement":
		return l.delete(n.First())
	case "return_statement":
		return l.returnStatement(at, l.optional(n.First()))
	case "yield":
		if l.frame.yieldsOnce {
			return []ir.Stmt{l.yield(n), &ir.Yield{Span: at, Value: &ir.Var{Span: at, Name: ts.Yields}}}
		}
		return []ir.Stmt{l.yield(n)}
	case "raise_statement":
		return []ir.Stmt{&ir.Throw{Span: at, Value: l.optional(n.First())}}
	case "assert_statement":
		failed, throw := &ir.Not{Span: at, X: l.expr(n.First())}, &ir.Throw{Span: at}
		if message := n.Last(); message != n.First() {
			throw.Value = l.expr(message)
		}
		return []ir.Stmt{&ir.If{Span: at, Cond: failed, Then: []ir.Stmt{throw}}}
	case "break_statement":
		return []ir.Stmt{&ir.Break{Span: at, Label: l.frame.breakLabel}}
	case "continue_statement":
		return []ir.Stmt{&ir.Break{Span: at, Continue: true}}
	case "pass_statement", "global_statement", "nonlocal_statement", "future_import_statement", "type_alias_statement",
		"ellipsis":
		return nil
	}
	value := l.expr(n)
	if _, isDocstring := value.(*ir.Str); isDocstring {
		return nil
	}
	return []ir.Stmt{value}
}

func (l *lowerer) returnStatement(at ir.Span, value ir.Expr) []ir.Stmt {
	if !l.frame.generator {
		return []ir.Stmt{&ir.Return{Span: at, Value: value}}
	}
	leave := &ir.Return{Span: at, Value: &ir.Var{Span: at, Name: ts.Yields}}
	if value == nil {
		return []ir.Stmt{leave}
	}
	return []ir.Stmt{value, leave}
}

// target lowers what is assigned to.
func (l *lowerer) target(n ts.Node) ir.Expr {
	switch n.Kind() {
	case "identifier":
		variable, _ := l.variable(n.Span(), n.Text())
		return variable
	case "attribute":
		x, name := l.expr(n.Field("object")), n.Field("attribute").Text()
		if module, ok := x.(*ir.Import); ok && module.Name == "" {
			return &ir.Import{Span: n.Span(), File: module.File, Name: name}
		}
		return &ir.Member{Span: n.Span(), X: x, Name: name}
	case "as_pattern_target", "parenthesized_expression", "list_splat_pattern", "list_splat":
		return l.target(n.First())
	case "pattern_list", "tuple_pattern", "list_pattern", "tuple", "list":
		if n.Kind() == "tuple_pattern" && n.First().Exists() && !n.Has(",") {
			return l.target(n.First())
		}
		list := &ir.List{Span: n.Span()}
		for item := range n.Children() {
			list.Items = append(list.Items, ir.Arg{Value: l.target(item), Spread: strings.HasPrefix(item.Kind(), "list_splat")})
		}
		return list
	case "subscript":
		x := l.subscript(n)
		if slice, ok := x.(*ir.Slice); ok {
			bounds := &ir.Slice{Span: n.Span(), X: &ir.Nil{Span: n.Span()}, Low: slice.Low, High: slice.High}
			return &ir.Index{Span: n.Span(), X: slice.X, Key: bounds}
		} else if _, ok := x.(*ir.Index); ok {
			return x
		}
	}
	return &ir.Var{Span: n.Span(), Name: l.Rename("")}
}

func (l *lowerer) assign(at ir.Span, target ts.Node, value ir.Expr) *ir.Assign {
	assign := &ir.Assign{Span: at, Target: l.target(target), Value: value}
	// A list that mixes locals with globals is rare, and then defines them all.
	found := &scanner{}
	found.targets(target)
	for _, d := range found.declarations {
		_, local := l.variable(at, d.name)
		assign.Define = assign.Define || local
	}
	ts.NameClosure(value, assign.Target)
	return assign
}

func (l *lowerer) assignName(at ir.Span, name string, value ir.Expr) *ir.Assign {
	variable, local := l.variable(at, name)
	return &ir.Assign{Span: at, Target: variable, Value: value, Define: local}
}

func (l *lowerer) assignment(n ts.Node) []ir.Stmt {
	at, targets, right := n.Span(), []ts.Node{n.Field("left")}, n.Field("right")
	for ; right.Kind() == "assignment"; right = right.Field("right") {
		targets = append(targets, right.Field("left"))
	}
	if !right.Exists() {
		return nil
	}
	value := l.expr(right)
	if len(targets) == 1 {
		if whole := targets[0].Field("subscript"); whole.Kind() == "slice" && !whole.First().Exists() {
			return l.replaceItems(at, targets[0].Field("value"), value)
		}
		assign := l.assign(at, targets[0], value)
		assign.Type = l.annotation(n.Field("type"))
		return []ir.Stmt{assign}
	}
	var stmts []ir.Stmt
	held := l.Hold(value, &stmts)
	for _, target := range targets {
		stmts = append(stmts, l.assign(at, target, held()))
	}
	return stmts
}

// replaceItems lowers `list[:] = value`.
func (l *lowerer) replaceItems(at ir.Span, list ts.Node, value ir.Expr) []ir.Stmt {
	var stmts []ir.Stmt
	items := l.Hold(&ir.List{Span: at, Items: []ir.Arg{{Value: value, Spread: true}}}, &stmts)
	held := l.Hold(l.expr(list), &stmts)
	return append(stmts,
		ts.Call(at, &ir.Member{Span: at, X: held(), Name: "clear"}),
		ts.Call(at, &ir.Member{Span: at, X: held(), Name: "extend"}, items()))
}

func (l *lowerer) augmented(n ts.Node) []ir.Stmt {
	at, left, operator := n.Span(), n.Field("left"), strings.TrimSuffix(n.Field("operator").Kind(), "=")
	if operator == "|" {
		return []ir.Stmt{ts.Call(at, &ir.Member{Span: left.Span(), X: l.expr(left), Name: "update"}, l.expr(n.Field("right")))}
	}
	if left.Kind() == "identifier" {
		return []ir.Stmt{l.assign(at, left, ts.Binary(at, operator, l.expr(left), l.expr(n.Field("right"))))}
	}
	var stmts []ir.Stmt
	target := l.HoldTarget(l.target(left), &stmts)
	return append(stmts, &ir.Assign{Span: at, Target: target(), Value: ts.Binary(at, operator, target(), l.expr(n.Field("right")))})
}

func (l *lowerer) delete(n ts.Node) []ir.Stmt {
	switch n.Kind() {
	case "attribute", "subscript":
		switch target := l.target(n).(type) {
		case *ir.Member, *ir.Index:
			return []ir.Stmt{&ir.Delete{Span: n.Span(), Target: target}}
		}
		return nil
	case "expression_list", "tuple", "list", "parenthesized_expression":
		var stmts []ir.Stmt
		for item := range n.Children() {
			stmts = append(stmts, l.delete(item)...)
		}
		return stmts
	}
	return nil
}

func (l *lowerer) ifStatement(n ts.Node) []ir.Stmt {
	var stmts []ir.Stmt
	rest := &stmts
	for _, clause := range append([]ts.Node{n}, n.Fields("alternative")...) {
		if clause.Kind() == "else_clause" {
			*rest = l.block(clause.Field("body"))
			break
		}
		branch := &ir.If{Span: clause.Span(), Cond: l.expr(clause.Field("condition")), Then: l.block(clause.Field("consequence"))}
		branch.End = n.Span().End
		*rest, rest = []ir.Stmt{branch}, &branch.Else
	}
	return stmts
}

// loop lowers for and while. One with an else lies in a Block that its breaks leave, which skips the else.
func (l *lowerer) loop(n ts.Node) []ir.Stmt {
	at, otherwise, outerLabel, label := n.Span(), n.Field("alternative"), l.frame.breakLabel, ""
	if otherwise.Exists() {
		label = l.Rename("")
	}
	l.frame.breakLabel = label
	var loop ir.Stmt
	if n.Kind() == "for_statement" {
		loop = &ir.Range{Span: at, Items: true, Over: l.expr(n.Field("right")), Value: l.target(n.Field("left")), Body: l.block(n.Field("body"))}
	} else {
		loop = &ir.While{Span: at, Cond: l.expr(n.Field("condition")), Body: l.block(n.Field("body"))}
	}
	if l.frame.breakLabel = outerLabel; label == "" {
		return []ir.Stmt{loop}
	}
	return []ir.Stmt{&ir.Block{Span: at, Label: label, Body: append([]ir.Stmt{loop}, l.block(otherwise.Field("body"))...)}}
}

func (l *lowerer) try(n ts.Node) []ir.Stmt {
	try := &ir.Try{Span: n.Span(), Body: l.block(n.Field("body"))}
	lookup := soleLookup(try.Body)
	for clause := range n.Children() {
		switch clause.Kind() {
		case "except_clause":
			var handler []ir.Stmt
			for _, alias := range []ts.Node{clause.Field("alias"), clause.Field("value").Field("alias")} {
				if alias.Exists() {
					handler = append(handler, l.assign(alias.Span(), alias, &ir.Unknown{Span: alias.Span()}))
				}
			}
			try.Handlers = append(try.Handlers, append(handler, l.block(clause.Find("block"))...))
		case "else_clause":
			try.Body = append(try.Body, l.block(clause.Field("body"))...)
		case "finally_clause":
			try.Finally = l.block(clause.Find("block"))
		}
	}
	if lookup != nil && len(try.Handlers) == 1 && strings.Contains(n.Find("except_clause").Field("value").Text(), "KeyError") {
		// That is how Python asks whether a variable is set.
		isSet := &ir.Binary{Span: lookup.Span, Op: ir.In, X: lookup.Key, Y: lookup.X}
		try.Body, try.Handlers = []ir.Stmt{&ir.If{Span: try.Span, Cond: isSet, Then: try.Body, Else: try.Handlers[0]}}, nil
	}
	return []ir.Stmt{try}
}

// soleLookup returns the `os.environ[name]` whose value is all that some statements assign or return, or nil.
func soleLookup(body []ir.Stmt) *ir.Index {
	if len(body) != 1 {
		return nil
	}
	var result ir.Expr
	switch stmt := body[0].(type) {
	case *ir.Assign:
		result = stmt.Value
	case *ir.Return:
		result = stmt.Value
	}
	if lookup, ok := result.(*ir.Index); ok && libName(lookup.X) == "os.environ" {
		return lookup
	}
	return nil
}

// with lowers a with statement to one With for each manager, each inside the one before.
func (l *lowerer) with(n ts.Node) []ir.Stmt {
	var managers []*ir.With
	for item := range n.Find("with_clause").Children() {
		managers = append(managers, l.withItem(item.Field("value"))...)
	}
	body := withEntered(l.block(n.Field("body")), n.Span())
	for _, with := range slices.Backward(managers) {
		if libName(with.Manager) == "contextlib.suppress" {
			body = []ir.Stmt{&ir.Try{Span: n.Span(), Body: body, Handlers: [][]ir.Stmt{nil}}}
		} else {
			with.Span, with.Body = n.Span(), body
			body = []ir.Stmt{with}
		}
	}
	return body
}

// withEntered makes a with statement of each `stack.enter_context(manager)`, around the rest of the block.
func withEntered(block []ir.Stmt, at ir.Span) []ir.Stmt {
	for i, stmt := range block {
		with := &ir.With{Span: at}
		if assign, ok := stmt.(*ir.Assign); ok {
			stmt, with.Target = assign.Value, assign.Target
		}
		if call, ok := stmt.(*ir.Call); ok && len(call.Args) == 1 && slices.Contains([]string{"enter_context", "enter_async_context"}, ir.NameOf(call.Fun)) {
			with.Manager, with.Body = call.Args[0].Value, withEntered(block[i+1:], at)
			return append(block[:i:i], with)
		}
	}
	return block
}

func (l *lowerer) withItem(n ts.Node) (managers []*ir.With) {
	switch n.Kind() {
	case "as_pattern":
		return []*ir.With{{Manager: l.expr(n.First()), Target: l.target(n.Field("alias"))}}
	case "parenthesized_expression", "tuple":
		for item := range n.Children() {
			managers = append(managers, l.withItem(item)...)
		}
		return managers
	}
	return []*ir.With{{Manager: l.expr(n)}}
}
