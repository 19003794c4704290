package interp

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
)

// repetition is how a loop's body is run where it stands for any number of rounds.
type repetition struct {
	body []ir.Stmt
	// carried reads each variable that one round may test before it assigns it, as a loop does with "first".
	carried []ir.Expr
	// counts means that the loop has a counter, whose first value would pass for a constant.
	counts bool
}

func repetitionOf(m *Machine, body, post []ir.Stmt) *repetition {
	if len(body) == 0 {
		return &repetition{}
	}
	return m.repetitions.Get(&body[0], func() *repetition {
		return &repetition{withIndependentOptions(body), carriedVariables(slices.Concat(body, post)), len(post) > 0}
	})
}

// run runs a round for all, and a second if the first can only take the branches that the loop's start does, or
// opens a pane with the counter's first value.
func (r *repetition) run(m *Machine, round func(when cond.Cond, body []ir.Stmt)) {
	again := !m.Muted && slices.ContainsFunc(r.carried, func(read ir.Expr) bool { return isConstant(m.Narrow(m.eval(read))) })
	m.Approximately(func() {
		before, launches := m.Spent(), len(m.Outcome.Launches)
		round(cond.True, r.body)
		again = again || r.counts && slices.ContainsFunc(m.Outcome.Launches[launches:], isPane)
		if again && m.Path != cond.False && m.Spent()-before < limit.CostlyRound && !m.LowOnBudget() {
			round(m.Maybe(), r.body)
		}
	})
}

func isPane(l *seen.Launch) bool { return l.Pane != nil }

func isConstant(v value.Value) bool {
	switch v := v.(type) {
	case cond.Cond:
		return v.Constant()
	case *value.Text:
		return hole.Known(v.String)
	case value.Number, value.Null:
		return true
	}
	return false
}

func carriedVariables(round []ir.Stmt) (carried []ir.Expr) {
	// A variable is fresh once every path through the round has assigned it.
	tested, assigned, fresh := map[string]ir.Expr{}, map[string]bool{}, map[string]bool{}
	var order []string
	noteTest := func(node ir.Node) bool {
		name, read := "", node
		switch n := node.(type) {
		case *ir.Var:
			name = ir.NameOf(n)
		case *ir.Expansion:
			name, read = n.Name, &ir.Word{Span: n.Span, Parts: []ir.WordPart{{Param: &ir.Expansion{Span: n.Span, Name: n.Name}, Quoted: true}}}
		}
		if name != "" && !fresh[name] && tested[name] == nil {
			tested[name], order = read, append(order, name)
		}
		return ir.FuncOf(node) == nil
	}
	ir.Inspect(&ir.Do{Body: round}, func(node ir.Node) bool {
		switch n := node.(type) {
		case *ir.If:
			ir.Inspect(n.Cond, noteTest)
		case *ir.Cond:
			ir.Inspect(n.If, noteTest)
		case *ir.Binary:
			if n.Op == ir.And || n.Op == ir.Or {
				ir.Inspect(n.X, noteTest)
			}
		}
		if name := assignedName(node); name != "" {
			assigned[name], fresh[name] = true, fresh[name] || slices.Contains(round, node)
		}
		return ir.FuncOf(node) == nil
	})
	for _, name := range order {
		if assigned[name] {
			carried = append(carried, tested[name])
		}
	}
	return carried
}
