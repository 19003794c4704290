package shellcheck

import (
	"mvdan.cc/sh/v3/syntax"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/slab"
)

func (l *lowerer) stmts(stmts []*syntax.Stmt) []ir.Stmt {
	lowered := make([]ir.Stmt, 0, slab.Few)
	for _, stmt := range stmts {
		lowered = append(lowered, flatten(l.stmt(stmt))...)
	}
	return l.room.Bodies.Keep(lowered...)
}

// flatten takes a group apart, since braces make no scope.
func flatten(stmt ir.Stmt) []ir.Stmt {
	if group, ok := stmt.(*ir.Do); ok {
		return group.Body
	}
	return []ir.Stmt{stmt}
}

// status gives the status of the last of stmts as an expression.
func status(at ir.Span, stmts ...ir.Stmt) ir.Expr {
	if len(stmts) == 1 {
		switch stmts[0].(type) {
		case *ir.If, *ir.While, *ir.Range, *ir.ShellFunc:
		default:
			return stmts[0]
		}
	}
	return &ir.Do{Span: at, Body: stmts}
}

func (l *lowerer) stmt(stmt *syntax.Stmt) ir.Stmt {
	// A chain such as a && b && c is a deep tree, but is not nested.
	var ok bool
	if _, chained := stmt.Cmd.(*syntax.BinaryCmd); chained {
		ok = l.link(1)
		defer l.unlink(1)
	} else {
		ok = l.nest()
		defer l.unnest()
	}
	if !ok {
		return &ir.Unknown{}
	}
	lowered := l.afterArithmetic(func() ir.Stmt { return l.redirect(stmt, l.command(stmt)) })
	at := lowered.At()
	if stmt.Negated {
		lowered = &ir.Not{Span: at, X: status(at, lowered)}
	}
	if stmt.Background || stmt.Coprocess || stmt.Disown {
		lowered = &ir.Subshell{Span: at, Body: flatten(lowered), Background: true}
	}
	return lowered
}

func (l *lowerer) command(stmt *syntax.Stmt) ir.Stmt {
	if stmt.Cmd == nil {
		return &ir.Command{Span: l.span(stmt)}
	}
	switch c := stmt.Cmd.(type) {
	case *syntax.BinaryCmd:
		return l.binary(c)
	case *syntax.FuncDecl:
		return l.function(c)
	case *syntax.TestDecl:
		body := flatten(l.stmt(c.Body))
		return &ir.ShellFunc{Func: &ir.Func{Span: l.around(c.Position, body), Name: l.word(c.Description).Text(), Body: body}}
	case *syntax.CoprocClause:
		body := flatten(l.stmt(c.Stmt))
		return &ir.Subshell{Span: l.around(c.Coproc, body), Body: body, Background: true}
	case *syntax.TimeClause:
		if c.Stmt != nil {
			return l.stmt(c.Stmt)
		}
	}
	return l.closedCommand(stmt.Cmd)
}

// closedCommand lowers the commands that do not end in another statement.
func (l *lowerer) closedCommand(command syntax.Command) ir.Stmt {
	at := l.span(command)
	switch c := command.(type) {
	case *syntax.CallExpr:
		return l.room.Commands.New(ir.Command{Span: at, Assigns: l.assigns(c.Assigns), Words: l.fields(c.Args)})
	case *syntax.DeclClause:
		return l.room.Declares.New(ir.Declare{Span: at, Verb: c.Variant.Value, Args: l.assigns(c.Args)})
	case *syntax.Block:
		return &ir.Do{Span: at, Body: l.stmts(c.Stmts)}
	case *syntax.Subshell:
		return &ir.Subshell{Span: at, Body: l.stmts(c.Stmts)}
	case *syntax.IfClause:
		return l.ifClause(c)
	case *syntax.CaseClause:
		return l.caseClause(c)
	case *syntax.WhileClause:
		return l.whileClause(c)
	case *syntax.ForClause:
		return l.forClause(c)
	case *syntax.TestClause:
		return l.test(c.X)
	case *syntax.ArithmCmd:
		return l.arithmeticTest(at, c.X)
	case *syntax.LetClause:
		return l.let(c)
	}
	return &ir.Unknown{Span: at}
}

// around spans from start to the end of the last of body.
func (l *lowerer) around(start syntax.Pos, body []ir.Stmt) ir.Span {
	at := l.span(&syntax.Lit{ValuePos: start, ValueEnd: start})
	if len(body) > 0 {
		at.End = max(at.End, body[len(body)-1].At().End)
	}
	return at
}

func (l *lowerer) binary(c *syntax.BinaryCmd) ir.Stmt {
	x, y := l.stmt(c.X), l.stmt(c.Y)
	at := x.At()
	at.End = max(at.End, y.At().End)
	switch c.Op {
	case syntax.AndStmt:
		return l.room.Binaries.New(ir.Binary{Span: at, Op: ir.And, X: status(x.At(), x), Y: status(y.At(), y)})
	case syntax.OrStmt:
		return l.room.Binaries.New(ir.Binary{Span: at, Op: ir.Or, X: status(x.At(), x), Y: status(y.At(), y)})
	}
	return &ir.Pipe{Span: at, Stages: append(stages(x), stages(y)...)}
}

func stages(stmt ir.Stmt) []ir.Stmt {
	if pipe, ok := stmt.(*ir.Pipe); ok {
		return pipe.Stages
	}
	return []ir.Stmt{stmt}
}

func (l *lowerer) function(c *syntax.FuncDecl) ir.Stmt {
	// The parser takes `f() { …; } && g` for a function whose body is the whole list.
	if list, ok := c.Body.Cmd.(*syntax.BinaryCmd); ok {
		first := *c
		first.Body = list.X
		c.Body.Cmd = &syntax.BinaryCmd{Op: list.Op, X: &syntax.Stmt{Position: c.Position, Cmd: &first}, Y: list.Y}
		return l.stmt(c.Body)
	}
	body := l.stmt(c.Body)
	at := l.around(c.Position, []ir.Stmt{body})
	name := c.Name
	if len(c.Names) > 0 {
		name = c.Names[0]
	}
	if name == nil {
		// zsh runs a function with no name at once.
		return body
	}
	return &ir.ShellFunc{Func: &ir.Func{Span: at, Name: name.Value, Body: flatten(body)}}
}

func (l *lowerer) assigns(assigns []*syntax.Assign) []ir.ShellAssign {
	lowered := make([]ir.ShellAssign, 0, slab.Few)
	for _, assign := range assigns {
		at := l.span(assign)
		if assign.Name == nil {
			for _, word := range l.fields([]*syntax.Word{assign.Value}) {
				lowered = append(lowered, ir.ShellAssign{Span: at, Value: word, Naked: true})
			}
			continue
		}
		one := ir.ShellAssign{
			Span: at, Name: assign.Name.Value, Index: l.subscript(assign.Index),
			Value: l.value(at, assign.Value), Append: assign.Append, Naked: assign.Naked,
		}
		if assign.Array != nil {
			one.IsArray = true
			one.Array, one.Keys = l.array(assign.Array)
		}
		lowered = append(lowered, one)
	}
	return l.room.ShellAssigns.Keep(lowered...)
}

// array gives keys only if some item has one, and then an unknown key to each item that has none.
func (l *lowerer) array(array *syntax.ArrayExpr) (items, keys []ir.Word) {
	keyed := false
	for _, elem := range array.Elems {
		if key := l.subscript(elem.Index); key != nil {
			keyed = true
			items, keys = append(items, l.value(key.Span, elem.Value)), append(keys, *key)
			continue
		}
		for _, item := range l.fields([]*syntax.Word{elem.Value}) {
			items, keys = append(items, item), append(keys, unknownWord(item.Span))
		}
	}
	if !keyed {
		return items, nil
	}
	return items, keys
}
