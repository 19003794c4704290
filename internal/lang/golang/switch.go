package golang

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/envlint/envlint/internal/ir"
)

// arm is a clause of a switch or select. The default has no cond.
type arm struct {
	at   ir.Span
	cond ir.Expr
	body []ir.Stmt
}

// chain tries the arms in order, and the default last.
func chain(arms []arm) (rest []ir.Stmt) {
	if i := slices.IndexFunc(arms, func(a arm) bool { return a.cond == nil }); i >= 0 {
		rest = arms[i].body
	}
	for _, a := range slices.Backward(arms) {
		if a.cond != nil {
			rest = []ir.Stmt{&ir.If{Span: a.at, Cond: a.cond, Then: a.body, Else: rest}}
		}
	}
	return rest
}

// subject evaluates what a switch looks at once, and returns the variable that holds it.
func (l *lowerer) subject(expr ast.Expr) (name string, before []ir.Stmt) {
	value := l.expr(expr)
	if held, ok := value.(*ir.Var); ok {
		return held.Name, nil
	}
	name = l.fresh("#switch")
	return name, []ir.Stmt{define(l.span(expr), name, value)}
}

func (l *lowerer) valueSwitch(s *ast.SwitchStmt, label string) []ir.Stmt {
	before := l.stmt(s.Init, "")
	var subject string
	if s.Tag != nil {
		name, evaluate := l.subject(s.Tag)
		subject, before = name, append(before, evaluate...)
	}
	label, leave := l.enter(label, false)
	defer leave()
	arms := make([]arm, len(s.Body.List))
	for i, clause := range s.Body.List {
		clause := clause.(*ast.CaseClause)
		arms[i] = arm{at: l.span(clause), cond: l.anyCase(subject, clause.List), body: l.stmts(clause.Body)}
	}
	block := &ir.Block{Span: l.span(s), Label: label}
	if slices.ContainsFunc(s.Body.List, fallsThrough) {
		block.Body = l.fallingChain(s, arms)
	} else {
		block.Body = chain(arms)
	}
	return append(before, block)
}

// anyCase tests a clause's values against the subject, if there is one. The tree is balanced, as a list can be long.
func (l *lowerer) anyCase(subject string, values []ast.Expr) ir.Expr {
	switch {
	case len(values) == 0:
		return nil
	case len(values) > 1:
		at, half := l.between(values[0].Pos(), values[len(values)-1].End()), len(values)/2
		return &ir.Binary{Span: at, Op: ir.Or, X: l.anyCase(subject, values[:half]), Y: l.anyCase(subject, values[half:])}
	case subject == "":
		return l.expr(values[0])
	}
	at := l.span(values[0])
	return &ir.Binary{Span: at, Op: ir.Equal, X: variable(at, subject), Y: l.expr(values[0])}
}

func fallsThrough(clause ast.Stmt) bool {
	body := clause.(*ast.CaseClause).Body
	if len(body) == 0 {
		return false
	}
	last, ok := body[len(body)-1].(*ast.BranchStmt)
	return ok && last.Tok == token.FALLTHROUGH
}

// fallingChain first picks a clause's number and then runs the bodies by number, so that none is written twice.
func (l *lowerer) fallingChain(s *ast.SwitchStmt, arms []arm) []ir.Stmt {
	at, chosen := l.span(s), l.fresh("#case")
	choose := func(i int) ir.Stmt { return define(at, chosen, &ir.Int{Span: at, Value: i}) }
	var bodies []ir.Stmt
	for i, a := range arms {
		if fallsThrough(s.Body.List[i]) {
			a.body = append(a.body, choose(i+1))
		}
		isChosen := &ir.Binary{Span: a.at, Op: ir.Equal, X: variable(a.at, chosen), Y: &ir.Int{Span: a.at, Value: i}}
		bodies = append(bodies, &ir.If{Span: a.at, Cond: isChosen, Then: a.body})
		arms[i].body = []ir.Stmt{choose(i)}
	}
	return slices.Concat([]ir.Stmt{choose(-1)}, chain(arms), bodies)
}

func (l *lowerer) typeSwitch(s *ast.TypeSwitchStmt, label string) []ir.Stmt {
	before := l.stmt(s.Init, "")
	var guard ast.Expr
	switch header := s.Assign.(type) {
	case *ast.AssignStmt:
		guard = header.Rhs[0]
	case *ast.ExprStmt:
		guard = header.X
	}
	subject, evaluate := l.subject(guard)
	label, leave := l.enter(label, false)
	defer leave()
	arms := make([]arm, len(s.Body.List))
	for i, clause := range s.Body.List {
		clause := clause.(*ast.CaseClause)
		a := arm{at: l.span(clause)}
		if len(clause.List) > 0 {
			a.cond = l.unknown(clause.List[0])
		}
		if object := l.Info.Implicits[clause]; object != nil {
			bind := define(l.span(s.Assign), l.local(object), variable(l.span(guard), subject))
			if len(clause.List) == 1 {
				bind.Type = l.declaredType(clause.List[0])
			}
			a.body = []ir.Stmt{bind}
		}
		a.body = append(a.body, l.stmts(clause.Body)...)
		arms[i] = a
	}
	return slices.Concat(before, evaluate, []ir.Stmt{&ir.Block{Span: l.span(s), Label: label, Body: chain(arms)}})
}

// selection lowers a select, which takes exactly one of its clauses.
func (l *lowerer) selection(s *ast.SelectStmt, label string) []ir.Stmt {
	label, leave := l.enter(label, false)
	defer leave()
	arms := make([]arm, len(s.Body.List))
	for i, clause := range s.Body.List {
		clause := clause.(*ast.CommClause)
		arms[i] = arm{at: l.span(clause), body: append(l.stmt(clause.Comm, ""), l.stmts(clause.Body)...)}
		if i < len(arms)-1 {
			arms[i].cond = l.unknown(clause)
		}
	}
	return []ir.Stmt{&ir.Block{Span: l.span(s), Label: label, Body: chain(arms)}}
}
