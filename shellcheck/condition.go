package shellcheck

import (
	"mvdan.cc/sh/v3/syntax"

	"github.com/envlint/envlint/internal/ir"
)

// test lowers the inside of [[ … ]]. The parser groups &&, || and ! to the right whatever their precedence, so the
// list is read flat and grouped again.
func (l *lowerer) test(expr syntax.TestExpr) ir.Expr {
	var either, both ir.Expr
	negate, links := false, 0
	defer func() { l.unlink(links) }()
	for {
		if links++; !l.link(1) {
			return &ir.Unknown{}
		}
		if not, ok := expr.(*syntax.UnaryTest); ok && not.Op == syntax.TsNot {
			negate, expr = !negate, not.X
			continue
		}
		list, ok := expr.(*syntax.BinaryTest)
		if !ok || (list.Op != syntax.AndTest && list.Op != syntax.OrTest) {
			return join(ir.Or, either, join(ir.And, both, negated(negate, l.testOperand(expr))))
		}
		both = join(ir.And, both, negated(negate, l.test(list.X)))
		if list.Op == syntax.OrTest {
			either, both = join(ir.Or, either, both), nil
		}
		negate, expr = false, list.Y
	}
}

func join(op ir.Op, x, y ir.Expr) ir.Expr {
	if x == nil {
		return y
	}
	at := x.At()
	at.End = max(at.End, y.At().End)
	return &ir.Binary{Span: at, Op: op, X: x, Y: y}
}

func negated(negate bool, x ir.Expr) ir.Expr {
	if negate {
		return &ir.Not{Span: x.At(), X: x}
	}
	return x
}

func (l *lowerer) testOperand(expr syntax.TestExpr) ir.Expr {
	at := l.span(expr)
	switch t := expr.(type) {
	case *syntax.Word:
		return l.room.Tests.New(ir.Test{Span: at, Op: "-n", X: l.word(t), Y: ir.Word{Span: at}})
	case *syntax.ParenTest:
		defer l.unnest()
		if l.nest() {
			return l.test(t.X)
		}
	case *syntax.UnaryTest:
		if x, ok := t.X.(*syntax.Word); ok {
			return l.room.Tests.New(ir.Test{Span: at, Op: t.Op.String(), X: l.word(x), Y: ir.Word{Span: at}})
		}
	case *syntax.BinaryTest:
		x, isWord := t.X.(*syntax.Word)
		if y, ok := t.Y.(*syntax.Word); ok && isWord {
			op := t.Op
			if op == syntax.TsMatchShort || op == syntax.TsNoMatch {
				op = syntax.TsMatch
			}
			return negated(t.Op == syntax.TsNoMatch, &ir.Test{Span: at, Op: op.String(), X: l.word(x), Y: l.word(y)})
		}
	}
	return &ir.Unknown{Span: at}
}
