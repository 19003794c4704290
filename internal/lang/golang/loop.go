package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/envlint/envlint/internal/ir"
)

func (l *lowerer) forLoop(s *ast.ForStmt, label string) []ir.Stmt {
	before := l.stmt(s.Init, "")
	label, leave := l.enter(label, true)
	defer leave()
	return append(before, &ir.While{
		Span: l.span(s), Label: label, Cond: l.expr(s.Cond), Body: l.stmts(s.Body.List), Post: l.stmt(s.Post, ""),
	})
}

func (l *lowerer) rangeLoop(s *ast.RangeStmt, label string) []ir.Stmt {
	label, leave := l.enter(label, true)
	defer leave()
	loop := &ir.Range{Span: l.span(s), Label: label, Over: l.expr(s.X)}
	loop.Key = l.loopVariable(loop, s.Key, s.Tok)
	loop.Value = l.loopVariable(loop, s.Value, s.Tok)
	loop.Body = slices.Concat(loop.Body, l.ownCopy(s.Value), l.stmts(s.Body.List))
	if basic, ok := underlying(l.typeOf(s.X)).(*types.Basic); ok && basic.Info()&types.IsInteger != 0 || l.builtinName(s.X) == "len" {
		return l.countingLoop(loop)
	}
	if s.Value == nil && l.yieldsItems(s.X) {
		loop.Key, loop.Value = nil, loop.Key
	}
	return []ir.Stmt{loop}
}

// loopVariable returns the variable that a Range defines. With = for :=, the body starts by copying it to its place.
func (l *lowerer) loopVariable(loop *ir.Range, expr ast.Expr, tok token.Token) ir.Expr {
	if expr == nil {
		return nil
	}
	target := l.target(expr, tok == token.DEFINE)
	if target == nil || tok == token.DEFINE {
		return target
	}
	at, name := l.span(expr), l.fresh("#item")
	loop.Body = append(loop.Body, store(at, target, variable(at, name), false))
	return variable(at, name)
}

// countingLoop rewrites a range over an integer.
func (l *lowerer) countingLoop(loop *ir.Range) []ir.Stmt {
	at, count, limit := loop.Over.At(), l.fresh("#count"), l.fresh("#limit")
	body := loop.Body
	if loop.Key != nil {
		body = slices.Insert(body, 0, store(at, loop.Key, variable(at, count), true))
	}
	next := &ir.Binary{Span: at, Op: ir.Add, X: variable(at, count), Y: &ir.Int{Span: at, Value: 1}}
	return []ir.Stmt{
		define(at, limit, loop.Over),
		define(at, count, &ir.Int{Span: at}),
		&ir.While{
			Span:  loop.Span,
			Label: loop.Label,
			Cond:  &ir.Binary{Span: at, Op: ir.Less, X: variable(at, count), Y: variable(at, limit)},
			Body:  body,
			Post:  []ir.Stmt{store(at, variable(at, count), next, false)},
		},
	}
}

// itemIterators are the library's iterators whose one loop variable is an item, where a list's would be an index.
var itemIterators = []string{
	"maps.Keys", "maps.Values", "slices.Values", "slices.Chunk",
	"strings.Lines", "strings.SplitSeq", "strings.SplitAfterSeq", "strings.FieldsSeq", "strings.FieldsFuncSeq",
	"bytes.Lines", "bytes.SplitSeq", "bytes.SplitAfterSeq", "bytes.FieldsSeq", "bytes.FieldsFuncSeq",
}

func (l *lowerer) yieldsItems(over ast.Expr) bool {
	if call, ok := ast.Unparen(over).(*ast.CallExpr); ok && slices.Contains(itemIterators, l.libraryName(call.Fun)) {
		return true
	}
	_, channel := underlying(l.typeOf(over)).(*types.Chan)
	return channel
}
