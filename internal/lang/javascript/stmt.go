package javascript

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

// statements declares and lowers the statements of a block in the current scope.
func (l *lowerer) statements(block ts.Node) []ir.Stmt {
	statements := slices.Collect(block.Children())
	l.declareBlock(statements)
	return l.hoisted(statements)
}

// hoisted lowers statements, with imports and function declarations first.
func (l *lowerer) hoisted(statements []ts.Node) []ir.Stmt {
	var first, rest []ir.Stmt
	for _, statement := range statements {
		if kind := declarationOf(statement).Kind(); kind == "import_statement" || strings.HasSuffix(kind, "function_declaration") {
			first = append(first, l.statement(statement)...)
		} else {
			rest = append(rest, l.statement(statement)...)
		}
	}
	return append(first, rest...)
}

func (l *lowerer) statement(n ts.Node) []ir.Stmt {
	at := n.Span()
	switch n.Kind() {
	case "expression_statement":
		return l.effect(n.First())
	case "lexical_declaration", "variable_declaration":
		return l.declaration(n)
	case "statement_block":
		l.enterBlock()
		defer l.leave()
		return l.statements(n)
	case "if_statement":
		return []ir.Stmt{&ir.If{
			Span: at, Cond: l.expr(n.Field("condition")),
			Then: l.statement(n.Field("consequence")), Else: l.statement(n.Field("alternative").First()),
		}}
	case "return_statement":
		if l.frame.generator {
			return append(l.effect(n.First()), &ir.Return{Span: at, Value: &ir.Var{Span: at, Name: ts.Yields}})
		}
		return []ir.Stmt{&ir.Return{Span: at, Value: l.optional(n.First())}}
	case "throw_statement":
		return []ir.Stmt{&ir.Throw{Span: at, Value: l.optional(n.First())}}
	case "try_statement":
		return []ir.Stmt{l.try(n)}
	case "for_statement", "for_in_statement", "while_statement", "do_statement", "switch_statement":
		return l.breakable(n, "")
	case "labeled_statement":
		return l.labelled(n)
	case "break_statement", "continue_statement":
		return []ir.Stmt{l.jump(n)}
	case "with_statement":
		return append(l.effect(n.Field("object")), l.statement(n.Field("body"))...)
	case "function_declaration", "generator_function_declaration":
		return []ir.Stmt{l.define(at, n.Field("name"), &ir.FuncLit{Func: l.function(n)})}
	case "class_declaration", "abstract_class_declaration":
		return []ir.Stmt{l.define(at, n.Field("name"), l.class(n, l.atTopLevel()))}
	case "enum_declaration":
		return []ir.Stmt{l.define(at, n.Field("name"), l.enum(n))}
	case "internal_module", "module":
		return l.namespace(n)
	case "import_alias":
		return []ir.Stmt{l.define(at, n.First(), l.expr(n.Last()))}
	case "import_statement":
		return l.importStatement(n)
	case "export_statement":
		return l.exportStatement(n)
	}
	return nil
}

func (l *lowerer) try(n ts.Node) ir.Stmt {
	try := &ir.Try{Span: n.Span(), Body: l.statement(n.Field("body"))}
	if catch := n.Field("handler"); catch.Exists() {
		var handler []ir.Stmt
		l.enterBlock()
		if caught := catch.Field("parameter"); caught.Exists() {
			l.declarePattern(caught)
			handler = l.bind(caught.Span(), caught, &ir.Unknown{Span: caught.Span()}, true)
		}
		try.Handlers = [][]ir.Stmt{append(handler, l.statement(catch.Field("body"))...)}
		l.leave()
	}
	try.Finally = l.statement(n.Field("finalizer").Field("body"))
	return try
}

func (l *lowerer) labelled(n ts.Node) []ir.Stmt {
	label, body := n.Field("label").Text(), n.Field("body")
	switch body.Kind() {
	case "for_statement", "for_in_statement", "while_statement", "do_statement", "switch_statement":
		return l.breakable(body, label)
	}
	outer := l.frame
	l.frame.inLabelledBlock = true
	block := &ir.Block{Span: n.Span(), Label: label, Body: l.statement(body)}
	l.frame = outer
	return []ir.Stmt{block}
}

func (l *lowerer) jump(n ts.Node) ir.Stmt {
	jump := &ir.Break{Span: n.Span(), Label: n.Field("label").Text(), Continue: n.Kind() == "continue_statement"}
	if label := l.frame.breakLabel; jump.Label == "" && !jump.Continue && l.frame.inLabelledBlock && label != nil {
		if *label == "" {
			*label = l.Rename("")
		}
		jump.Label = *label
	}
	return jump
}

// breakable lowers a loop or a switch, in a scope of its own.
func (l *lowerer) breakable(n ts.Node, label string) []ir.Stmt {
	outer := l.frame
	l.frame.breakLabel, l.frame.inLabelledBlock = &label, false
	l.enterBlock()
	defer func() { l.leave(); l.frame = outer }()
	switch n.Kind() {
	case "switch_statement":
		body := l.switchBody(n)
		return []ir.Stmt{&ir.Block{Span: n.Span(), Label: label, Body: body}}
	case "for_in_statement":
		loop := l.rangeLoop(n)
		loop.Label = label
		return []ir.Stmt{loop}
	}
	before, loop := l.whileLoop(n)
	loop.Label = label
	return append(before, loop)
}

// whileLoop lowers while, do-while and for(;;) to a loop and what comes before it.
func (l *lowerer) whileLoop(n ts.Node) (before []ir.Stmt, loop *ir.While) {
	at, condition := n.Span(), n.Field("condition")
	switch initializer := n.Field("initializer"); initializer.Kind() {
	case "lexical_declaration", "variable_declaration", "expression_statement", "empty_statement":
		l.declareBlock([]ts.Node{initializer})
		before = l.statement(initializer)
	default:
		before = l.effect(initializer)
	}
	if condition.Kind() == "expression_statement" {
		condition = condition.First()
	}
	loop = &ir.While{Span: at, Cond: l.optional(condition), Post: l.effect(n.Field("increment")), Body: l.statement(n.Field("body"))}
	if n.Kind() == "do_statement" && loop.Cond != nil {
		first := l.temporary(at)
		before = []ir.Stmt{ts.Define(at, first.Name, &ir.Bool{Span: at, Value: true})}
		loop.Cond, loop.Post = ts.Binary(at, "||", first, loop.Cond), []ir.Stmt{ts.Define(at, first.Name, &ir.Bool{Span: at})}
	}
	return before, loop
}

// rangeLoop lowers for-of and for-in.
func (l *lowerer) rangeLoop(n ts.Node) *ir.Range {
	loop := &ir.Range{Span: n.Span(), Over: l.expr(n.Field("right")), Items: n.Field("operator").Kind() == "of"}
	left, kind := n.Field("left"), n.Field("kind").Kind()
	if kind != "" && kind != "var" {
		l.declarePattern(left)
	}
	var variable ir.Expr
	if kind != "" && left.Kind() == "identifier" {
		variable = l.target(left)
	} else {
		item := l.temporary(left.Span())
		variable, loop.Body = item, l.bind(item.Span, left, new(*item), kind != "")
	}
	if loop.Items {
		loop.Value = variable
	} else {
		loop.Key = variable
	}
	loop.Body = append(loop.Body, l.statement(n.Field("body"))...)
	return loop
}
