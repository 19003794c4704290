package interp

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/lists"
)

// One round of a loop that parses options takes one arm, but the loop takes any of them. Unless the round that stands
// for all may take several, code that requires two options seems never to get past that check.

// optionTest is the test of an arm, as it may hold in any round.
type optionTest struct{ ir.Expr }

func (t optionTest) holds(m *Machine) value.Value {
	c := m.Truth(m.eval(t.Expr))
	if c == cond.True || c == cond.False {
		return c
	}
	return m.Marked(m.Marks(c))
}

// withIndependentOptions returns a loop's body with the arms that store an option one after the other.
func withIndependentOptions(body []ir.Stmt) []ir.Stmt {
	var p optionParser
	if rewritten := p.rewrite(body, true); len(p.stored) > 1 {
		return rewritten
	}
	return body
}

type optionParser struct {
	// stored has the first name that each arm assigns.
	stored []string
}

// rewrite takes the chains of branches in some statements apart. endsRound means that nothing follows them.
func (p *optionParser) rewrite(stmts []ir.Stmt, endsRound bool) (rewritten []ir.Stmt) {
	for i, stmt := range stmts {
		isLast := endsRound && i == len(stmts)-1
		switch n := stmt.(type) {
		case *ir.Block:
			rewritten = append(rewritten, &ir.Block{Span: n.Span, Label: n.Label, Body: p.rewrite(n.Body, isLast)})
		case *ir.Do:
			rewritten = append(rewritten, &ir.Do{Span: n.Span, Body: p.rewrite(n.Body, isLast), Value: n.Value})
		case *ir.If:
			options, others := p.split([]ir.Stmt{n}, isLast)
			if len(options) > 0 && len(others) > 0 {
				others = []ir.Stmt{perhaps(n.Span, others)}
			}
			rewritten = append(append(rewritten, options...), others...)
		default:
			rewritten = append(rewritten, stmt)
		}
	}
	return rewritten
}

// split returns the arms of a chain that store an option, and the chain without them.
func (p *optionParser) split(chain []ir.Stmt, endsRound bool) (options, others []ir.Stmt) {
	if len(chain) != 1 {
		return nil, chain
	}
	arm, ok := chain[0].(*ir.If)
	if !ok {
		return nil, chain
	}
	options, others = p.split(arm.Else, endsRound)
	stored := slices.IndexFunc(arm.Then, func(stmt ir.Stmt) bool { return assignedName(stmt) != "" })
	if stored < 0 || !comparesWithText(arm.Cond, func(text string) bool { return endsRound || len(text) > 1 && strings.HasPrefix(text, "-") }) {
		return options, []ir.Stmt{&ir.If{Span: arm.Span, Cond: arm.Cond, Then: arm.Then, Else: others}}
	}
	p.stored = lists.Union(p.stored, assignedName(arm.Then[stored]))
	body := arm.Then
	if last := len(body) - 1; isJump(body[last]) {
		body = append(slices.Clip(body[:last]), perhaps(arm.Span, body[last:]))
	}
	return append([]ir.Stmt{&ir.If{Span: arm.Span, Cond: optionTest{arm.Cond}, Then: body}}, options...), others
}

func perhaps(at ir.Span, stmts []ir.Stmt) ir.Stmt {
	return &ir.If{Span: at, Cond: &ir.Unknown{Span: at}, Then: stmts}
}

// assignedName returns the variable or field that a statement assigns, or "".
func assignedName(stmt ir.Stmt) string {
	switch n := stmt.(type) {
	case *ir.Assign:
		return ir.NameOf(n.Target)
	case *ir.Command:
		if len(n.Words) == 0 && len(n.Assigns) > 0 && !strings.HasPrefix(n.Assigns[0].Name, ir.CaseSubject) {
			return n.Assigns[0].Name
		}
	}
	return ""
}

func isJump(stmt ir.Stmt) bool {
	if command, ok := stmt.(*ir.Command); ok && len(command.Words) == 1 {
		return command.Words[0].Literal() == "continue"
	}
	_, ok := stmt.(*ir.Break)
	return ok
}

// comparesWithText reports whether a condition has a string constant that is wanted.
func comparesWithText(test ir.Expr, wanted func(string) bool) (found bool) {
	ir.Inspect(test, func(node ir.Node) bool {
		switch n := node.(type) {
		case *ir.Str:
			found = found || wanted(n.Value)
		case *ir.Test:
			found = found || len(n.Y.Parts) > 0 && n.Y.Parts[0].Text != "" && wanted(n.Y.Parts[0].Text)
		case *ir.Command:
			found = found || len(n.Words) > 3 && wanted(n.Words[3].Literal())
		}
		return !found
	})
	return found
}
