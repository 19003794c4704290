package javascript

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

// arm is a run of a switch's cases that share a body.
type arm struct {
	at        ir.Span
	test      ir.Expr
	isDefault bool
	body      []ir.Stmt
}

func (l *lowerer) switchBody(n ts.Node) []ir.Stmt {
	var stmts []ir.Stmt
	subject := l.Hold(l.expr(n.Field("value")), &stmts)
	cases := slices.Collect(n.Field("body").Children())
	for _, clause := range cases {
		l.declareBlock(clause.Fields("body"))
	}
	var arms []arm
	var next arm
	fallsThrough := false
	for i, clause := range cases {
		if value := clause.Field("value"); !value.Exists() {
			next.isDefault = true
		} else if test := ts.Binary(value.Span(), "==", subject(), l.expr(value)); next.test == nil {
			next.test = test
		} else {
			next.test = ts.Binary(value.Span(), "||", next.test, test)
		}
		next.at, next.body = clause.Span(), l.hoisted(clause.Fields("body"))
		if last := i == len(cases)-1; last || len(next.body) > 0 {
			fallsThrough = fallsThrough || !last && !leaves(next.body)
			arms, next = append(arms, next), arm{}
		}
	}
	if fallsThrough {
		return append(stmts, l.numberedArms(n.Span(), arms)...)
	}
	return append(stmts, chainedArms(n.Span(), arms)...)
}

// leaves reports whether statements plainly never reach their end.
func leaves(stmts []ir.Stmt) bool {
	if len(stmts) == 0 {
		return false
	}
	switch last := stmts[len(stmts)-1].(type) {
	case *ir.Break, *ir.Return, *ir.Throw:
		return true
	case *ir.If:
		return leaves(last.Then) && leaves(last.Else)
	}
	return false
}

// chainedArms lowers arms that exclude each other to a chain of Ifs.
func chainedArms(at ir.Span, arms []arm) []ir.Stmt {
	var chain []ir.Stmt
	if i := slices.IndexFunc(arms, func(a arm) bool { return a.isDefault }); i >= 0 {
		chain = arms[i].body
	}
	for _, a := range slices.Backward(arms) {
		if !a.isDefault {
			a.at.End = at.End
			chain = []ir.Stmt{&ir.If{Span: a.at, Cond: a.test, Then: a.body, Else: chain}}
		}
	}
	return chain
}

// numberedArms finds the number of the arm that matches, and then runs each arm from that one on.
func (l *lowerer) numberedArms(at ir.Span, arms []arm) []ir.Stmt {
	fallback := slices.IndexFunc(arms, func(a arm) bool { return a.isDefault })
	if fallback < 0 {
		fallback = len(arms)
	}
	var number ir.Expr = &ir.Int{Span: at, Value: fallback}
	for i, a := range slices.Backward(arms) {
		if a.test != nil {
			number = &ir.Cond{Span: at, If: a.test, Then: &ir.Int{Span: a.at, Value: i}, Else: number}
		}
	}
	var stmts []ir.Stmt
	first := l.Hold(number, &stmts)
	for i, a := range arms {
		stmts = append(stmts, &ir.If{Span: a.at, Cond: ts.Binary(a.at, "<", first(), &ir.Int{Span: a.at, Value: i + 1}), Then: a.body})
	}
	return stmts
}
