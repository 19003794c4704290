package golang

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/envlint/envlint/internal/ir"
)

// A goto becomes a Break out of a Block that ends at its label, or a continue of a While that starts there.
const (
	forwardLabel  = "#to:"
	backwardLabel = "#from:"
)

// jumps is what break, continue and goto can reach in one function.
type jumps struct {
	// gotos holds the made-up labels that the function's goto statements need.
	gotos map[string]bool
	// labels holds where each label stands.
	labels map[string]token.Pos
	// open lists the statements around the current one that can be left, innermost last.
	open []exit
}

type exit struct {
	label        string
	loop, madeUp bool
}

func findGotos(body *ast.BlockStmt) (found jumps) {
	if body == nil {
		return found
	}
	found.gotos, found.labels = map[string]bool{}, map[string]token.Pos{}
	ast.Inspect(body, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.LabeledStmt:
			found.labels[n.Label.Name] = n.Pos()
		case *ast.BranchStmt:
			if n.Tok == token.GOTO && n.Label != nil {
				found.gotos[found.gotoLabel(n)] = true
			}
		case ast.Expr:
			return false
		}
		return true
	})
	return found
}

func (j *jumps) gotoLabel(s *ast.BranchStmt) string {
	if pos, ok := j.labels[s.Label.Name]; ok && pos < s.Pos() {
		return backwardLabel + s.Label.Name
	}
	return forwardLabel + s.Label.Name
}

// enter opens a loop, switch or select, and returns its label. Where gotos add Blocks and Whiles that would catch
// a bare break or continue, every such statement gets one.
func (l *lowerer) enter(label string, loop bool) (name string, leave func()) {
	if label == "" && len(l.frame.gotos) > 0 {
		label = l.fresh("#label")
	}
	return label, l.frame.push(exit{label: label, loop: loop})
}

func (j *jumps) push(e exit) (pop func()) {
	j.open = append(j.open, e)
	return func() { j.open = j.open[:len(j.open)-1] }
}

func (l *lowerer) branch(s *ast.BranchStmt) []ir.Stmt {
	jump := &ir.Break{Span: l.span(s), Continue: s.Tok == token.CONTINUE}
	switch {
	case s.Tok == token.FALLTHROUGH:
		return nil
	case s.Label == nil:
		for _, e := range l.frame.open {
			if !e.madeUp && (e.loop || !jump.Continue) {
				jump.Label = e.label
			}
		}
	case s.Tok == token.GOTO:
		jump.Label = l.frame.gotoLabel(s)
		i := slices.IndexFunc(l.frame.open, func(e exit) bool { return e.label == jump.Label })
		if i < 0 {
			// Jumps that cross have no such form, so this path is not followed.
			return []ir.Stmt{&ir.Throw{Span: jump.Span, Value: l.unknown(s)}}
		}
		jump.Continue = l.frame.open[i].loop
	default:
		jump.Label = s.Label.Name
	}
	return []ir.Stmt{jump}
}

// gotoTarget returns the made-up label of one kind that stmt needs, or "".
func (j *jumps) gotoTarget(kind string, stmt ast.Stmt) string {
	if labeled, ok := stmt.(*ast.LabeledStmt); ok && j.gotos[kind+labeled.Label.Name] {
		return kind + labeled.Label.Name
	}
	return ""
}

// stmts lowers a list of statements.
func (l *lowerer) stmts(list []ast.Stmt) []ir.Stmt {
	for i := len(list) - 1; i > 0; i-- {
		if label := l.frame.gotoTarget(forwardLabel, list[i]); label != "" {
			pop := l.frame.push(exit{label: label, madeUp: true})
			skipped := &ir.Block{Span: l.between(list[0].Pos(), list[i].Pos()), Label: label, Body: l.stmts(list[:i])}
			pop()
			return append([]ir.Stmt{skipped}, l.repeatable(list[i:])...)
		}
	}
	return l.repeatable(list)
}

// repeatable lowers statements that no goto jumps forward into.
func (l *lowerer) repeatable(list []ast.Stmt) (body []ir.Stmt) {
	for i, stmt := range list {
		if label := l.frame.gotoTarget(backwardLabel, stmt); label != "" {
			at := l.between(stmt.Pos(), list[len(list)-1].End())
			pop := l.frame.push(exit{label: label, loop: true, madeUp: true})
			round := slices.Concat(l.stmt(stmt, ""), l.repeatable(list[i+1:]), []ir.Stmt{&ir.Break{Span: at, Label: label}})
			pop()
			return append(body, &ir.While{Span: at, Label: label, Body: round})
		}
		body = append(body, l.stmt(stmt, "")...)
	}
	return body
}
