package python

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

// subject gives a new node for the value that a pattern is matched against.
type subject func() ir.Expr

// match lowers to a chain of Ifs. It needs no Block: a break in a case belongs to the enclosing loop.
func (l *lowerer) match(n ts.Node) []ir.Stmt {
	subjects := &ir.List{Span: n.Span()}
	for _, part := range n.Fields("subject") {
		subjects.Items = append(subjects.Items, ir.Arg{Value: l.expr(part)})
	}
	var value ir.Expr = subjects
	if len(subjects.Items) == 1 && !n.Has(",") {
		value = subjects.Items[0].Value
	}
	var stmts, chain []ir.Stmt
	held, rest := l.Hold(value, &stmts), &chain
	for clause := range n.Field("body").Children() {
		at := clause.Span()
		var captures []ir.Stmt
		var test ir.Expr
		if clause.Has(",") {
			test = l.sequencePattern(clause, held, &captures)
		} else {
			test = l.pattern(clause.First(), held, &captures)
		}
		if guard := clause.Field("guard"); guard.Exists() {
			test, captures = conjoin(at, test, ts.After(at, captures, l.expr(guard.First()))), nil
		}
		body := slices.Concat(captures, l.block(clause.Field("consequence")))
		if test == nil {
			*rest = body
			break
		}
		branch := &ir.If{Span: at, Cond: test, Then: body}
		branch.End = n.Span().End
		*rest, rest = []ir.Stmt{branch}, &branch.Else
	}
	return append(stmts, chain...)
}

// pattern returns the test of a pattern, or nil if it always matches, and appends its assignments to captures.
func (l *lowerer) pattern(n ts.Node, value subject, captures *[]ir.Stmt) ir.Expr {
	at := n.Span()
	switch n.Kind() {
	case "case_pattern", "union_pattern":
		return l.alternatives(n, value, captures)
	case "as_pattern":
		*captures = append(*captures, l.assignName(at, n.Last().Text(), value()))
		return l.pattern(n.First(), value, captures)
	case "dotted_name":
		if n.First() == n.Last() {
			*captures = append(*captures, l.assignName(at, n.Text(), value()))
			return nil
		}
		return ts.Binary(at, "==", value(), l.dottedName(n))
	case "string", "concatenated_string", "integer", "true", "false", "none":
		return ts.Binary(at, "==", value(), l.expr(n))
	case "tuple_pattern", "list_pattern":
		if n.Kind() == "tuple_pattern" && n.First().Exists() && !n.Has(",") {
			return l.pattern(n.First(), value, captures)
		}
		return l.sequencePattern(n, value, captures)
	}
	l.captureUnknown(n, captures)
	return &ir.Unknown{Span: at}
}

// alternatives lowers patterns between bars. The grammar leaves `_` and a number's sign as bare tokens.
func (l *lowerer) alternatives(n ts.Node, value subject, captures *[]ir.Stmt) ir.Expr {
	var either ir.Expr
	negative := false
	for part := range n.Tokens() {
		var test ir.Expr
		switch {
		case part.Kind() == "_":
			return nil
		case !part.Named():
			negative = part.Kind() == "-"
			continue
		case negative:
			test = ts.Binary(part.Span(), "==", value(), ts.Signed(part.Span(), "-", l.expr(part)))
		default:
			if test = l.pattern(part, value, captures); test == nil {
				return nil
			}
		}
		if either != nil {
			test = ts.Binary(n.Span(), "or", either, test)
		}
		either = test
	}
	return either
}

func (l *lowerer) sequencePattern(n ts.Node, value subject, captures *[]ir.Stmt) ir.Expr {
	at := n.Span()
	items := slices.DeleteFunc(slices.Collect(n.Children()), func(item ts.Node) bool { return item.Kind() != "case_pattern" })
	star := slices.IndexFunc(items, func(item ts.Node) bool { return item.Has("splat_pattern") })
	length := ts.Call(at, &ir.Lib{Span: at, Name: "len"}, value())
	test := ts.Binary(at, "==", length, &ir.Int{Span: at, Value: len(items)})
	if star >= 0 {
		test = ts.Binary(at, ">=", length, &ir.Int{Span: at, Value: len(items) - 1})
	}
	for i, item := range items {
		if i == star {
			l.captureUnknown(item, captures)
			continue
		}
		if star >= 0 && i > star {
			i -= len(items)
		}
		element := func() ir.Expr { return &ir.Index{Span: item.Span(), X: value(), Key: &ir.Int{Span: at, Value: i}} }
		test = conjoin(at, test, l.pattern(item, element, captures))
	}
	return test
}

func (l *lowerer) captureUnknown(n ts.Node, captures *[]ir.Stmt) {
	found := &scanner{}
	found.captures(n)
	for _, d := range found.declarations {
		*captures = append(*captures, l.assignName(d.by.Span(), d.name, &ir.Unknown{Span: d.by.Span()}))
	}
}

func (l *lowerer) dottedName(n ts.Node) ir.Expr {
	var x ir.Expr
	for part := range n.Children() {
		if x == nil {
			x = l.expr(part)
		} else {
			x = l.member(n.Span(), x, part.Text())
		}
	}
	return x
}
