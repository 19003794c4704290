package golang

import (
	"cmp"
	"go/ast"
	"go/token"

	"github.com/envlint/envlint/internal/ir"
)

// stmt lowers one statement, if there is one. label is the label that stands before it, or "".
func (l *lowerer) stmt(stmt ast.Stmt, label string) []ir.Stmt {
	if stmt == nil {
		return nil
	}
	at := l.span(stmt)
	switch s := stmt.(type) {
	case *ast.ExprStmt:
		return []ir.Stmt{l.expr(s.X)}
	case *ast.DeclStmt:
		if decl, ok := s.Decl.(*ast.GenDecl); ok {
			return l.variables(decl)
		}
	case *ast.AssignStmt:
		if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
			return []ir.Stmt{l.assign(at, s.Lhs, s.Rhs, s.Tok == token.DEFINE)}
		}
		// go/token lists the assigning operators in the order of the plain ones.
		return l.update(at, s.Lhs[0], s.Tok-token.ADD_ASSIGN+token.ADD, l.expr(s.Rhs[0]))
	case *ast.IncDecStmt:
		op := token.ADD
		if s.Tok == token.DEC {
			op = token.SUB
		}
		return l.update(at, s.X, op, &ir.Int{Span: at, Value: 1})
	case *ast.SendStmt:
		return []ir.Stmt{&ir.Call{Span: at, Fun: &ir.Lib{Span: at, Name: ir.Send}, Args: []ir.Arg{{Value: l.expr(s.Chan)}, {Value: l.expr(s.Value)}}}}
	case *ast.GoStmt:
		started := l.expr(s.Call)
		if call, ok := started.(*ir.Call); ok {
			call.Concurrent = true
		}
		return []ir.Stmt{started}
	case *ast.DeferStmt:
		return []ir.Stmt{&ir.Defer{Span: at, Call: l.expr(s.Call)}}
	case *ast.ReturnStmt:
		return []ir.Stmt{l.room.Returns.New(ir.Return{Span: at, Value: l.results(s)})}
	case *ast.BranchStmt:
		return l.branch(s)
	case *ast.BlockStmt:
		return l.stmts(s.List)
	case *ast.LabeledStmt:
		return l.stmt(s.Stmt, s.Label.Name)
	case *ast.IfStmt:
		before := l.stmt(s.Init, "")
		return append(before, l.room.Ifs.New(ir.If{Span: at, Cond: l.expr(s.Cond), Then: l.stmts(s.Body.List), Else: l.stmt(s.Else, "")}))
	case *ast.ForStmt:
		return l.forLoop(s, label)
	case *ast.RangeStmt:
		return l.rangeLoop(s, label)
	case *ast.SwitchStmt:
		return l.valueSwitch(s, label)
	case *ast.TypeSwitchStmt:
		return l.typeSwitch(s, label)
	case *ast.SelectStmt:
		return l.selection(s, label)
	}
	return nil
}

func (l *lowerer) results(s *ast.ReturnStmt) ir.Expr {
	var items []ir.Arg
	for _, result := range s.Results {
		items = append(items, ir.Arg{Value: l.expr(result)})
	}
	if len(items) == 0 {
		for _, name := range l.frame.results {
			items = append(items, ir.Arg{Value: variable(l.span(s), name)})
		}
	}
	return oneOrList(l.span(s), items)
}

func oneOrList(at ir.Span, items []ir.Arg) ir.Expr {
	switch len(items) {
	case 0:
		return nil
	case 1:
		return items[0].Value
	}
	return &ir.List{Span: at, Items: items}
}

// variables lowers a var declaration. Constants are folded where they are used, and local types have no methods.
func (l *lowerer) variables(decl *ast.GenDecl) (body []ir.Stmt) {
	if decl.Tok != token.VAR {
		return nil
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		names := make([]ast.Expr, len(spec.Names))
		for i, name := range spec.Names {
			names[i] = name
		}
		if len(spec.Values) > 0 && len(spec.Values) != len(names) {
			body = append(body, l.assign(l.span(spec), names, spec.Values, true))
			continue
		}
		if text := l.embedded(spec, cmp.Or(spec.Doc, decl.Doc)); text != nil {
			body = append(body, define(l.span(spec), l.declaredName(spec.Names[0]), text))
			continue
		}
		for i, name := range spec.Names {
			if len(spec.Values) == 0 {
				body = append(body, l.defineZero(l.span(name), l.declaredName(name), spec.Type))
				continue
			}
			stmt := l.assign(l.span(spec), names[i:i+1], spec.Values[i:i+1], true)
			if assign, ok := stmt.(*ir.Assign); ok {
				assign.Type = l.declaredType(spec.Type)
			}
			body = append(body, stmt)
		}
	}
	return body
}

func (l *lowerer) assign(at ir.Span, targets, values []ast.Expr, defines bool) ir.Stmt {
	var sources, places []ir.Arg
	for i, value := range values {
		if len(targets) == 2 && len(values) == 1 {
			sources = append(sources, ir.Arg{Value: l.pair(value)})
			continue
		}
		var target ast.Expr
		if i < len(targets) {
			target = targets[i]
		}
		source := l.assigned(target, value)
		switch target := target.(type) {
		case *ast.Ident:
			nameClosure(source, target.Name)
		case *ast.SelectorExpr:
			nameClosure(source, target.Sel.Name)
		}
		sources = append(sources, ir.Arg{Value: source})
	}
	var copies []ir.Stmt
	for _, target := range targets {
		places, copies = append(places, ir.Arg{Value: l.target(target, defines)}), append(copies, l.innerCopies(target)...)
	}
	assignment := store(at, oneOrList(at, places), oneOrList(at, sources), defines)
	if copies != nil {
		return &ir.Do{Span: at, Body: append(copies, assignment)}
	}
	return assignment
}

// store assigns a value, or with no target only evaluates it.
func store(at ir.Span, target, value ir.Expr, defines bool) ir.Stmt {
	if target == nil {
		return value
	}
	return &ir.Assign{Span: at, Target: target, Value: value, Define: defines}
}

// target lowers the left side of an assignment. It is nil for the blank identifier, and for a place that the IR
// cannot store to, such as a library's variable.
func (l *lowerer) target(expr ast.Expr, defines bool) ir.Expr {
	if name, ok := expr.(*ast.Ident); ok {
		if name.Name == "_" {
			return nil
		}
		if defines {
			return l.room.Vars.New(ir.Var{Span: l.span(name), Name: l.declaredName(name)})
		}
	}
	switch target := l.expr(expr).(type) {
	case *ir.Var, *ir.Import, *ir.Member, *ir.Index, *ir.Deref:
		return target
	}
	return nil
}

// pair lowers an expression that gives two values: a call, or one of the comma-ok forms.
func (l *lowerer) pair(expr ast.Expr) ir.Expr {
	at := l.span(expr)
	switch e := ast.Unparen(expr).(type) {
	case *ast.IndexExpr:
		before := l.hoist(e)
		present := &ir.Binary{Span: at, Op: ir.In, X: l.expr(e.Index), Y: l.expr(e.X)}
		both := &ir.List{Span: at, Items: []ir.Arg{{Value: l.expr(e)}, {Value: present}}}
		if len(before) > 0 {
			return &ir.Do{Span: at, Body: before, Value: both}
		}
		return both
	case *ast.TypeAssertExpr, *ast.UnaryExpr:
		return &ir.List{Span: at, Items: []ir.Arg{{Value: l.expr(e)}, {Value: l.unknown(e)}}}
	}
	return l.expr(expr)
}

// update lowers `target op= operand`.
func (l *lowerer) update(at ir.Span, target ast.Expr, op token.Token, operand ir.Expr) []ir.Stmt {
	before := l.hoist(target)
	value := l.binary(at, op, l.typeOf(target), l.expr(target), operand)
	return append(before, store(at, l.target(target, false), value, false))
}
