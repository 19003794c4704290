package shellcheck

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/envlint/envlint/internal/ir"
)

func (l *lowerer) ifClause(c *syntax.IfClause) ir.Stmt {
	at := l.span(c)
	defer l.unlink(1)
	if !l.link(1) {
		return &ir.Unknown{}
	}
	branch := &ir.If{Span: at, Cond: status(at, l.stmts(c.Cond)...), Then: l.stmts(c.Then)}
	switch {
	case c.Else == nil:
	case c.Else.ThenPos.IsValid():
		branch.Else = []ir.Stmt{l.ifClause(c.Else)}
	default:
		branch.Else = l.stmts(c.Else.Then)
	}
	return branch
}

func (l *lowerer) whileClause(c *syntax.WhileClause) ir.Stmt {
	at := l.span(c)
	cond := status(at, l.stmts(c.Cond)...)
	if c.Until {
		cond = &ir.Not{Span: at, X: cond}
	}
	return &ir.While{Span: at, Cond: cond, Body: l.stmts(c.Do)}
}

// forClause also lowers select, whose variable takes the same values.
func (l *lowerer) forClause(c *syntax.ForClause) ir.Stmt {
	at := l.span(c)
	switch loop := c.Loop.(type) {
	case *syntax.WordIter:
		over := &ir.Words{Span: l.span(loop), Words: l.fields(loop.Items)}
		if !loop.InPos.IsValid() {
			over.Words = []ir.Word{parameterWord(over.Span, "@")}
		}
		variable := &ir.Var{Span: l.span(loop.Name), Name: loop.Name.Value}
		return &ir.Range{Span: at, Value: variable, Over: over, Items: true, Body: l.stmts(c.Do)}
	case *syntax.CStyleLoop:
		if counter, positions := positionsCounted(loop); positions != nil {
			over := &ir.Words{Span: l.span(loop), Words: []ir.Word{l.word(positions)}}
			return &ir.Range{Span: at, Value: &ir.Var{Span: l.span(loop), Name: counter}, Over: over, Items: true, Body: l.stmts(c.Do)}
		}
		// What the header assigns is unknown before the loop, and again after each round, as the body may set it.
		header := l.afterArithmetic(func() ir.Stmt { return l.arithmetic(l.span(loop), loop.Init, loop.Cond) })
		post := l.afterArithmetic(func() ir.Stmt { return l.arithmetic(l.span(loop), loop.Post) })
		repeat := &ir.While{Span: at, Cond: &ir.Unknown{Span: l.span(loop)}, Body: l.stmts(c.Do), Post: flatten(post)}
		return &ir.Do{Span: at, Body: append(flatten(header), repeat)}
	}
	return &ir.Unknown{Span: at}
}

func (l *lowerer) caseClause(c *syntax.CaseClause) ir.Stmt {
	at := l.span(c)
	links := 0
	for _, item := range c.Items {
		links += len(item.Patterns)
	}
	defer l.unlink(links)
	if !l.link(links) {
		return &ir.Unknown{}
	}
	l.cases++
	subject := ir.CaseSubject + strconv.Itoa(l.cases)
	arms := l.exclusiveArms
	if slices.ContainsFunc(c.Items, func(item *syntax.CaseItem) bool { return item.Op != syntax.Break }) {
		arms = l.continuingArms
	}
	store := assignment(subject, l.word(c.Word))
	return &ir.Do{Span: at, Body: append([]ir.Stmt{store}, arms(subject, c.Items)...)}
}

func (l *lowerer) exclusiveArms(subject string, items []*syntax.CaseItem) []ir.Stmt {
	if len(items) == 0 {
		return nil
	}
	item := items[0]
	if slices.ContainsFunc(item.Patterns, func(pattern *syntax.Word) bool { return pattern.Lit() == "*" }) {
		return l.stmts(item.Stmts)
	}
	arm := &ir.If{Cond: l.matches(subject, item), Then: l.stmts(item.Stmts), Else: l.exclusiveArms(subject, items[1:])}
	arm.Span = l.around(item.Pos(), slices.Concat([]ir.Stmt{arm.Cond}, arm.Then, arm.Else))
	return []ir.Stmt{arm}
}

// continuingArms lowers a case that uses ;& or ;;&. A second variable holds the operator of the last arm that ran.
func (l *lowerer) continuingArms(subject string, items []*syntax.CaseItem) []ir.Stmt {
	state := "#after" + strings.TrimPrefix(subject, ir.CaseSubject)
	arms := []ir.Stmt{assignment(state, textWord(l.span(items[0].Patterns[0]), syntax.Resume.String()))}
	for _, item := range items {
		matches := l.matches(subject, item)
		at := matches.At()
		after := func(op syntax.CaseOperator) ir.Expr {
			return &ir.Test{Span: at, Op: "==", X: parameterWord(at, state), Y: textWord(at, op.String())}
		}
		op := item.Op
		if op == syntax.ResumeKorn {
			op = syntax.Resume
		}
		tested := &ir.Binary{Span: at, Op: ir.And, X: after(syntax.Resume), Y: matches}
		body := append([]ir.Stmt{assignment(state, textWord(at, op.String()))}, l.stmts(item.Stmts)...)
		arms = append(arms, &ir.If{
			Span: l.around(item.Pos(), body),
			Cond: &ir.Binary{Span: at, Op: ir.Or, X: after(syntax.Fallthrough), Y: tested},
			Then: body,
		})
	}
	return arms
}

func (l *lowerer) matches(subject string, item *syntax.CaseItem) ir.Expr {
	var either ir.Expr
	for _, pattern := range item.Patterns {
		at := l.span(pattern)
		test := &ir.Test{Span: at, Op: "==", X: parameterWord(at, subject), Y: l.word(pattern)}
		if either == nil {
			either = test
		} else {
			either = &ir.Binary{Span: l.around(item.Pos(), []ir.Stmt{test}), Op: ir.Or, X: either, Y: test}
		}
	}
	return either
}

func assignment(name string, value ir.Word) *ir.Command {
	return &ir.Command{Span: value.Span, Assigns: []ir.ShellAssign{{Span: value.Span, Name: name, Value: value}}}
}
