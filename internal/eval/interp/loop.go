package interp

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// exit collects the paths that leave a block or a loop, or skip to a loop's next round.
type exit struct {
	label       string
	loop        bool
	left, again cond.Cond
	// jumps counts the ways out of it, and skips the ways to the next round that the running one has taken.
	jumps, skips int
}

type loopRound struct {
	when   cond.Cond
	key, v value.Value
	// many means that the round stands for any number of unknown ones.
	many bool
}

// perRound marks an unknown as another in each round.
func perRound(u *value.Unknown) *value.Unknown {
	u.Taint |= value.TaintVaries
	return u
}

// inBlock runs a block or a loop, and rejoins the paths that left it early.
func (m *Machine) inBlock(e *exit, run func(*exit)) {
	f, before, jumps := m.Frame, m.Path, m.Jumps
	f.Exits = append(f.Exits, e)
	run(e)
	f.Exits = f.Exits[:len(f.Exits)-1]
	end := m.Or(m.Path, e.left)
	m.Jumps -= e.jumps
	m.Path = before
	m.Join(jumps, end)
}

// Leave is break or continue, out of the levels-th block that fits.
func (m *Machine) Leave(label string, again bool, levels int) {
	for _, e := range slices.Backward(m.Frame.Exits) {
		if label != "" && e.label != label || again && !e.loop {
			continue
		}
		if levels--; levels > 0 {
			continue
		}
		if again {
			e.again, e.skips = m.Or(e.again, m.Path), e.skips+1
		} else {
			e.left, e.jumps = m.Or(e.left, m.Path), e.jumps+1
		}
		m.Jumps++
		m.Path = cond.False
		return
	}
}

// round runs a loop's body once where c holds.
func (m *Machine) round(e *exit, c cond.Cond, body func()) {
	m.Branch(c, func() {
		before, jumps := m.Path, m.Jumps
		body()
		// Paths that only skipped ahead all meet here. Adding them up would make each round's condition larger than the last.
		end, again := m.Path, e.again
		m.Path, m.Jumps, e.again, e.skips = before, m.Jumps-e.skips, cond.False, 0
		m.Join(jumps, end, again)
	}, func() {})
}

func (m *Machine) runRange(n *ir.Range) {
	over := m.eval(n.Over)
	over = m.ResolveCollection(over, m.EffortFor(over))
	if enum, ok := over.(*Class); ok {
		over = membersOf(m, enum)
	}
	m.Frame.At = n.Over.At()
	m.runRounds(n.Label, m.rounds(over, n.Items), n.Body, func(r loopRound) {
		m.bindLoopVariable(n.Key, r.key)
		m.bindLoopVariable(n.Value, r.v)
	})
}

func (m *Machine) runRounds(label string, rounds []loopRound, stmts []ir.Stmt, bind func(loopRound)) {
	irrelevant := (len(rounds) > 2 || len(rounds) > 1 && m.LowOnBudget()) && !m.relevantRounds(rounds)
	m.inBlock(&exit{label: label, loop: true}, func(e *exit) {
		for i, r := range rounds {
			if m.Path == cond.False {
				return
			}
			enough := i >= limit.IrrelevantRounds && len(stmts) > 2 || i > 0 && m.LowOnBudget()
			rest := irrelevant && (enough || m.Spent() > limit.Halving)
			if rest {
				r = loopRound{when: m.Maybe(), key: perRound(value.Beside(m.Domain, r.key)), v: perRound(value.Beside(m.Domain, r.v)), many: true}
			}
			round := func(when cond.Cond, body []ir.Stmt) {
				m.round(e, m.And(r.when, when), func() {
					bind(r)
					m.RunAll(body)
				})
			}
			switch {
			case !r.many:
				round(cond.True, stmts)
			case m.TaintOf(r.v, 2)&(value.TaintListed|value.TaintOther) != 0:
				// What a filter does with the other variables of an environment must stay exact.
				m.Approximately(func() { round(cond.True, stmts) })
			default:
				repetitionOf(m, stmts, nil).run(m, func(when cond.Cond, body []ir.Stmt) {
					round(when, body)
					r.key, r.v = m.SomeElement(r.key), m.SomeElement(r.v)
				})
			}
			if rest {
				return
			}
		}
	})
}

// relevantRounds reports whether a loop goes through values that bear on a launch, or through variables or their names.
// One round for all of those would look like the removal of any key.
func (m *Machine) relevantRounds(rounds []loopRound) bool {
	isRelevant := func(v value.Value) bool {
		if t, isText := v.(*value.Text); isText {
			if name, _, _ := value.CutAssignment(t.String); lexicon.ReadsAsVariable(name) {
				return true
			}
		}
		return m.Relevant(v)
	}
	return slices.ContainsFunc(rounds, func(r loopRound) bool { return isRelevant(r.key) || isRelevant(r.v) })
}

// bindLoopVariable starts each round with a new variable, so that the values of earlier rounds do not pile up.
func (m *Machine) bindLoopVariable(target ir.Expr, v value.Value) {
	switch target := target.(type) {
	case nil:
		return
	case *ir.Var:
		if m.Semantics().Commands {
			m.Shell.OverwriteShellVariable(target.Name, v)
			return
		}
		if c := m.Frame.Scope.Cells[target.Name]; c != nil {
			c.Made = m.Path
		}
	case *ir.List:
		for _, part := range target.Items {
			m.bindLoopVariable(part.Value, value.Null{})
		}
	}
	m.assign(target, m.Narrow(v), true)
}

func (m *Machine) rounds(over value.Value, items bool) (rounds []loopRound) {
	for _, o := range m.Options(over) {
		source, paired := o.Value, false
		switch v := o.Value.(type) {
		case *value.Record:
			if paired = !items || v.Type == value.MapType; paired {
				source = m.EntryList(v, func(key, v value.Value) value.Value { return m.NewList(key, v) })
			}
		case *value.Text:
			source = m.Characters(v)
		case *Function:
			source, paired = v.Yields(m), true
		}
		l := m.ListOf(m.Items(source, m.EffortFor(source)))
		for i, it := range l.Items {
			r := loopRound{when: m.And(o.When, it.When), key: value.Number{Int: i, Of: l}, v: it.Value, many: it.Spread}
			if it.Spread {
				r.when, r.key, r.v = m.And(r.when, m.NonEmpty(it.Value)), perRound(m.SomeElement(it.Value)), perRound(m.SomeElement(it.Value))
			} else if paired && !items {
				r.key, r.v = m.ItemOf(it.Value, value.Number{Int: 0}), m.ItemOf(it.Value, value.Number{Int: 1})
			}
			rounds = append(rounds, r)
		}
	}
	return rounds
}

func (m *Machine) runWhile(n *ir.While) {
	if m.Semantics().Commands {
		if records, assign := m.Shell.ReadLoop(n); records != nil {
			m.runRounds(n.Label, m.rounds(records, true), n.Body, func(r loopRound) { assign(r.v) })
			return
		}
	}
	// A loop is unrolled while its condition is known, as long as it goes through a collection or is short.
	rounds := limit.WhileRounds
	if n.Cond != nil && (m.Semantics().Commands || measures(n.Cond) || countsDown(n)) {
		rounds = limit.CountedRounds
	}
	m.inBlock(&exit{label: n.Label, loop: true}, func(e *exit) {
		for i := 0; m.Path != cond.False; i++ {
			c, before := cond.True, m.Steps
			if n.Cond != nil {
				c = m.Relative(m.Truth(m.eval(n.Cond)))
			}
			last := c != cond.True || i == rounds || endless(n) || m.LowOnBudget()
			round := func(when cond.Cond, body []ir.Stmt) {
				when = m.And(c, when)
				m.round(e, when, func() { m.RunAll(body) })
				m.Under(when, func() { m.RunAll(n.Post) })
			}
			if last {
				repetitionOf(m, n.Body, n.Post).run(m, round)
				return
			}
			round(cond.True, n.Body)
			if m.Steps-before > limit.CostlyRound {
				rounds = i + 1
			}
		}
	})
}

// endless reports whether a loop's condition is written as always true.
func endless(n *ir.While) bool {
	switch c := n.Cond.(type) {
	case nil, *ir.Bool:
		return true
	case *ir.Do:
		return len(c.Body) == 1 && endless(&ir.While{Cond: c.Body[0]})
	case *ir.Command:
		return len(c.Words) == 1
	}
	return false
}

// countsDown reports whether a loop ends at an index of 0, as one does that deletes from a list.
func countsDown(n *ir.While) bool {
	not, ok := n.Cond.(*ir.Not)
	if !ok || len(n.Post) == 0 {
		return false
	}
	below, ok := not.X.(*ir.Binary)
	if !ok || below.Op != ir.Less {
		return false
	}
	bound, ok := below.Y.(*ir.Int)
	return ok && bound.Value == 0
}

// measures reports whether an expression takes the length of something.
func measures(expr ir.Expr) (found bool) {
	ir.Inspect(expr, func(node ir.Node) bool {
		switch n := node.(type) {
		case *ir.Lib:
			found = found || n.Name == "len"
		case *ir.Member:
			found = found || n.Name == "length"
		}
		return !found
	})
	return found
}
