package shellcheck

import (
	"cmp"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/envlint/envlint/internal/ir"
)

// afterArithmetic puts before a statement the assignments of unknown values that its arithmetic makes.
func (l *lowerer) afterArithmetic(lower func() ir.Stmt) ir.Stmt {
	outer := l.assigned
	l.assigned = nil
	stmt := lower()
	if len(l.assigned) > 0 {
		assign := &ir.Command{Span: l.assigned[0].Span, Assigns: l.assigned}
		stmt = &ir.Do{Span: stmt.At(), Body: append([]ir.Stmt{assign}, flatten(stmt)...)}
	}
	l.assigned = outer
	return stmt
}

// arithmetic gives an unknown value that still expands the parameters and commands inside exprs.
func (l *lowerer) arithmetic(at ir.Span, exprs ...syntax.ArithmExpr) *ir.Unknown {
	operands := &ir.Words{Span: at}
	for _, expr := range exprs {
		l.operands(expr, operands)
	}
	if len(operands.Words) == 0 {
		return &ir.Unknown{Span: at}
	}
	return &ir.Unknown{Span: at, Parts: []ir.Expr{operands}}
}

var comparisons = map[syntax.BinAritOperator]string{
	syntax.Eql: "-eq", syntax.Neq: "-ne", syntax.Lss: "-lt", syntax.Gtr: "-gt", syntax.Leq: "-le", syntax.Geq: "-ge",
}

// arithmeticTest lowers (( … )). A comparison of counts and numbers is the same as that of test, and the rest is unknown.
func (l *lowerer) arithmeticTest(at ir.Span, expr syntax.ArithmExpr) ir.Stmt {
	if count := cmp.Or(asCount(expr), asLength(expr)); count != nil {
		return &ir.Test{Span: at, Op: "-ne", X: l.word(count), Y: textWord(at, "0")}
	}
	if e, ok := expr.(*syntax.BinaryArithm); ok && comparisons[e.Op] != "" {
		x, y := asCount(e.X), asCount(e.Y)
		if x == nil && operandText(e.Y) == "0" {
			x = asLength(e.X)
		}
		if x != nil && y != nil {
			return &ir.Test{Span: at, Op: comparisons[e.Op], X: l.word(x), Y: l.word(y)}
		}
	}
	return l.arithmetic(at, expr)
}

// positionsCounted returns i and the word ${!a[@]} for the header ((i = 0; i < ${#a[@]}; i++)), and nothing for any other.
func positionsCounted(loop *syntax.CStyleLoop) (counter string, positions *syntax.Word) {
	start, isStart := loop.Init.(*syntax.BinaryArithm)
	bound, isBound := loop.Cond.(*syntax.BinaryArithm)
	step, isStep := loop.Post.(*syntax.UnaryArithm)
	if !isStart || !isBound || !isStep || start.Op != syntax.Assgn || bound.Op != syntax.Lss || step.Op != syntax.Inc {
		return "", nil
	}
	counter, length := operandText(start.X), asCount(bound.Y)
	if counter == "" || operandText(start.Y) != "0" || operandText(bound.X) != counter || operandText(step.X) != counter || length == nil {
		return "", nil
	}
	array, ok := length.Parts[0].(*syntax.ParamExp)
	if !ok || array.Index == nil {
		return "", nil
	}
	keys := *array
	keys.Length, keys.Excl = false, true
	return counter, &syntax.Word{Parts: []syntax.WordPart{&keys}}
}

func operandText(expr syntax.ArithmExpr) string {
	if word, ok := expr.(*syntax.Word); ok {
		return word.Lit()
	}
	return ""
}

var decimal = regexp.MustCompile(`^(0|[1-9]\d*)$`)

// asCount returns an operand that is a number, an array's length or $#, or nil. What ${#name} counts differs between shells.
func asCount(expr syntax.ArithmExpr) *syntax.Word {
	word, ok := expr.(*syntax.Word)
	if !ok || len(word.Parts) != 1 {
		return nil
	}
	if p, ok := word.Parts[0].(*syntax.ParamExp); ok && (p.Length && p.Index != nil || p.Param != nil && p.Param.Value == "#") || decimal.MatchString(word.Lit()) {
		return word
	}
	return nil
}

// asLength returns an operand that is ${#name}, or nil. All shells agree on whether that is 0.
func asLength(expr syntax.ArithmExpr) *syntax.Word {
	if word, ok := expr.(*syntax.Word); ok && len(word.Parts) == 1 {
		if p, ok := word.Parts[0].(*syntax.ParamExp); ok && p.Length {
			return word
		}
	}
	return nil
}

func (l *lowerer) arithmeticPart(at ir.Span, expr syntax.ArithmExpr) ir.WordPart {
	part := ir.WordPart{Unknown: true}
	if value := l.arithmetic(at, expr); len(value.Parts) > 0 {
		part.Output = []ir.Stmt{value}
	}
	return part
}

func (l *lowerer) operands(expr syntax.ArithmExpr, into *ir.Words) {
	defer l.unlink(1)
	if !l.link(1) {
		return
	}
	switch e := expr.(type) {
	case *syntax.Word:
		if e.Lit() == "" {
			into.Words = append(into.Words, l.word(e))
		}
	case *syntax.ParenArithm:
		defer l.unnest()
		if l.nest() {
			l.operands(e.X, into)
		}
	case *syntax.UnaryArithm:
		if e.Op == syntax.Inc || e.Op == syntax.Dec {
			l.assignUnknown(e.X)
		}
		l.operands(e.X, into)
	case *syntax.BinaryArithm:
		if isAssignment(e.Op) {
			l.assignUnknown(e.X)
		}
		l.operands(e.X, into)
		l.operands(e.Y, into)
	}
}

func isAssignment(op syntax.BinAritOperator) bool {
	switch op {
	case syntax.Eql, syntax.Neq, syntax.Leq, syntax.Geq:
		return false
	}
	return strings.HasSuffix(op.String(), "=")
}

func (l *lowerer) assignUnknown(target syntax.ArithmExpr) {
	word, ok := target.(*syntax.Word)
	if !ok {
		return
	}
	at := l.span(word)
	assign := ir.ShellAssign{Span: at, Name: word.Lit(), Value: unknownWord(at)}
	if item, ok := word.Parts[0].(*syntax.ParamExp); ok && item.Param != nil && item.Index != nil {
		index := unknownWord(at)
		assign.Name, assign.Index = item.Param.Value, &index
	}
	if syntax.ValidName(assign.Name) {
		l.assigned = append(l.assigned, assign)
	}
}

var quotedTarget = regexp.MustCompile(`^\s*(\w+)\s*(?:\+\+|--|[-+*/%&|^]?=(?:[^=]|$))`)

// let also finds the variable of `let "n += 1"`, which the parser leaves as a word.
func (l *lowerer) let(c *syntax.LetClause) ir.Stmt {
	value := l.arithmetic(l.span(c), c.Exprs...)
	for _, part := range value.Parts {
		for _, word := range part.(*ir.Words).Words {
			if match := quotedTarget.FindStringSubmatch(word.Text()); match != nil {
				l.assigned = append(l.assigned, ir.ShellAssign{Span: word.Span, Name: match[1], Value: unknownWord(word.Span)})
			}
		}
	}
	return value
}

// subscript lowers an index, offset or length: a word or a negative number stays one, and the rest is unknown.
func (l *lowerer) subscript(expr syntax.ArithmExpr) *ir.Word {
	if expr == nil {
		return nil
	}
	at := l.span(expr)
	switch e := expr.(type) {
	case *syntax.Word:
		word := l.word(e)
		return &word
	case *syntax.UnaryArithm:
		if number, ok := e.X.(*syntax.Word); ok && e.Op == syntax.Minus && number.Lit() != "" {
			return &ir.Word{Span: at, Parts: []ir.WordPart{{Text: "-" + number.Lit()}}}
		}
	}
	return &ir.Word{Span: at, Parts: []ir.WordPart{l.arithmeticPart(at, expr)}}
}
