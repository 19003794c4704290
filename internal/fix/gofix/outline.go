package gofix

import (
	"go/ast"
	"go/token"

	"github.com/envlint/envlint/internal/fix/outline"
)

// The types of the nodes that the fixes of Go tell apart, beyond their kinds.
const (
	ifStatement = "if"
	declaration = "declaration"
	jump        = "goto"
	selector    = "selector"
	// postponed is a go or defer statement.
	postponed = "postponed"
)

func (f *Fixer) offset(pos token.Pos) int { return int(pos - f.syntax.FileStart) }

func (f *Fixer) node(kind outline.Kind, start, end token.Pos) *outline.Node {
	from, to := f.offset(start), f.offset(end)
	return &outline.Node{Kind: kind, Start: from, End: to, Text: f.Text[from:to]}
}

func (f *Fixer) outline() *outline.Node {
	root := f.node(outline.Block, f.syntax.FileStart, f.syntax.FileEnd)
	addAll(f, root, f.syntax.Decls)
	return root
}

func addAll[N ast.Node](f *Fixer, parent *outline.Node, nodes []N) {
	for _, n := range nodes {
		f.add(parent, n)
	}
}

func (f *Fixer) add(parent *outline.Node, syntax ast.Node) {
	n := parent.Add(f.node(kindOf(syntax), syntax.Pos(), syntax.End()))
	n.Type = typeOf(syntax)
	switch syntax := syntax.(type) {
	case *ast.CallExpr:
		f.add(n, syntax.Fun)
		arguments := n.Add(f.node(outline.Arguments, syntax.Lparen, syntax.End()))
		addAll(f, arguments, syntax.Args)
		if syntax.Ellipsis.IsValid() {
			// Nothing can be added to a call that spreads a slice.
			arguments.Kind = outline.Other
		}
	case *ast.AssignStmt:
		assignment := n.Add(f.node(outline.Assignment, syntax.Pos(), syntax.End()))
		addAll(f, assignment, syntax.Lhs)
		addAll(f, assignment, syntax.Rhs)
	case *ast.CompositeLit:
		addAll(f, n, syntax.Elts)
	case *ast.CaseClause:
		if count := len(syntax.List); count > 0 {
			addAll(f, n.Add(f.node(outline.List, syntax.List[0].Pos(), syntax.List[count-1].End())), syntax.List)
		}
		addAll(f, n.Add(f.node(outline.Block, syntax.Colon, syntax.End())), syntax.Body)
	case *ast.CommClause:
		addAll(f, n.Add(f.node(outline.Block, syntax.Colon, syntax.End())), syntax.Body)
	default:
		ast.Inspect(syntax, func(child ast.Node) bool {
			if _, comment := child.(*ast.CommentGroup); child != syntax && child != nil && !comment {
				f.add(n, child)
			}
			return child == syntax
		})
	}
	switch syntax := syntax.(type) {
	case *ast.FuncDecl:
		f.identifier(n, syntax.Name).Role = "name"
		f.addParameters(n, syntax.Type)
	case *ast.FuncLit:
		f.addParameters(n, syntax.Type)
	}
}

func (f *Fixer) addParameters(function *outline.Node, signature *ast.FuncType) {
	for _, field := range signature.Params.List {
		for _, name := range field.Names {
			function.Parameters = append(function.Parameters, f.identifier(function, name))
		}
	}
}

// identifier returns the node that has been made of a name.
func (f *Fixer) identifier(within *outline.Node, name *ast.Ident) *outline.Node {
	for n := range within.All() {
		if n.Kind == outline.Name && n.Start == f.offset(name.Pos()) {
			return n
		}
	}
	return nil
}

var operators = map[token.Token]outline.Kind{
	token.EQL: outline.Equal, token.NEQ: outline.Unequal, token.LAND: outline.And, token.LOR: outline.Or, token.NOT: outline.Not,
}

func kindOf(syntax ast.Node) outline.Kind {
	switch syntax := syntax.(type) {
	case *ast.BasicLit:
		if syntax.Kind == token.STRING {
			return outline.String
		}
	case *ast.CompositeLit:
		if grows(syntax.Type) {
			return outline.List
		}
	case *ast.ValueSpec:
		if len(syntax.Values) > 0 {
			return outline.Assignment
		}
	case *ast.Ident:
		return outline.Name
	case *ast.CallExpr:
		return outline.Call
	case *ast.KeyValueExpr:
		return outline.Pair
	case *ast.BinaryExpr:
		return operators[syntax.Op]
	case *ast.UnaryExpr:
		return operators[syntax.Op]
	case *ast.ExprStmt, *ast.AssignStmt, *ast.ReturnStmt, *ast.DeclStmt, *ast.GoStmt, *ast.DeferStmt:
		return outline.Statement
	case *ast.BlockStmt:
		return outline.Block
	case *ast.FuncDecl, *ast.FuncLit:
		return outline.Function
	case *ast.IfStmt, *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.CaseClause:
		return outline.Control
	}
	return outline.Other
}

// grows reports whether a literal of some type can take more elements.
func grows(typ ast.Expr) bool {
	if array, ok := typ.(*ast.ArrayType); ok {
		_, counted := array.Len.(*ast.Ellipsis)
		return array.Len == nil || counted
	}
	_, isMap := typ.(*ast.MapType)
	return isMap
}

func typeOf(syntax ast.Node) string {
	switch syntax := syntax.(type) {
	case *ast.CaseClause, *ast.CommClause:
		return outline.Clause
	case *ast.ReturnStmt:
		return outline.ReturnStatement
	case *ast.SelectorExpr:
		return selector
	case *ast.GoStmt, *ast.DeferStmt:
		return postponed
	case *ast.IfStmt:
		return ifStatement
	case *ast.DeclStmt:
		return declaration
	case *ast.AssignStmt:
		if syntax.Tok == token.DEFINE {
			return declaration
		}
	case *ast.BranchStmt:
		return map[token.Token]string{token.GOTO: jump, token.CONTINUE: outline.ContinueStatement}[syntax.Tok]
	}
	return ""
}
