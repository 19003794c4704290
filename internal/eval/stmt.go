package eval

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// exit collects the paths that leave a block or a loop, or skip to a loop's next round.
type exit struct {
	label       string
	loop        bool
	left, again cond.Cond
	jumps       int
}

func (m *machine) runAll(stmts []ir.Stmt) {
	for _, stmt := range stmts {
		if m.path == cond.False {
			return
		}
		if m.overdue() {
			m.giveUp()
			return
		}
		m.run(stmt)
	}
}

// giveUp leaves the running function with an unknown result.
func (m *machine) giveUp() {
	m.frame.result = m.choose(m.since(m.frame.entry), &unknown{taint: taintAbandoned, typ: m.frame.fn.Result}, m.frame.result)
	m.finish()
}

func (m *machine) run(stmt ir.Stmt) {
	m.step(1)
	m.frame.at = stmt.At()
	switch n := stmt.(type) {
	case *ir.Assign:
		v := m.eval(n.Value)
		if u, ok := v.(*unknown); ok && u.typ.Name == "" {
			u.typ = n.Type
		}
		m.frame.at = n.Span
		m.assign(n.Target, v, n.Define)
	case *ir.If:
		m.branch(m.truth(m.eval(n.Cond)), func() { m.succeed(); m.runAll(n.Then) }, func() { m.succeed(); m.runAll(n.Else) })
	case *ir.Range:
		m.runRange(n)
	case *ir.While:
		m.runWhile(n)
	case *ir.Block:
		m.within(&exit{label: n.Label}, func(*exit) { m.runAll(n.Body) })
	case *ir.Break:
		m.leave(n.Label, n.Continue, 1)
	case *ir.Return:
		m.runReturn(n)
	case *ir.Throw:
		m.eval(n.Value)
		m.throw()
	case *ir.Try:
		m.runTry(n)
	case *ir.Defer:
		m.runDefer(n)
	case *ir.Call:
		m.evalCall(n, false)
	default:
		result := m.eval(stmt)
		if m.language() == ir.Shell {
			m.setStatus(m.truth(result))
		}
	}
}

// within runs a block or a loop, and rejoins the paths that left it early.
func (m *machine) within(e *exit, run func(*exit)) {
	f, before, jumps := m.frame, m.path, m.jumps
	f.exits = append(f.exits, e)
	run(e)
	f.exits = f.exits[:len(f.exits)-1]
	end := m.Or(m.path, e.left)
	m.jumps -= e.jumps
	m.path = before
	m.join(jumps, end)
}

// leave is break or continue, out of the levels-th block that fits.
func (m *machine) leave(label string, again bool, levels int) {
	for _, e := range slices.Backward(m.frame.exits) {
		if label != "" && e.label != label || again && !e.loop {
			continue
		}
		if levels--; levels > 0 {
			continue
		}
		if again {
			e.again = m.Or(e.again, m.path)
		} else {
			e.left = m.Or(e.left, m.path)
		}
		e.jumps++
		m.jumps++
		m.path = cond.False
		return
	}
}

// round runs a loop's body once where c holds.
func (m *machine) round(e *exit, c cond.Cond, body func()) {
	m.branch(c, func() {
		body()
		m.path, e.again = m.Or(m.path, e.again), cond.False
	}, func() {})
}

// approximately runs code that stands for any number of rounds.
func (m *machine) approximately(run func()) {
	before := m.approximate
	m.approximate = true
	run()
	m.approximate = before
}

// effortFor returns how much work it is worth to find what a collection holds.
func (m *machine) effortFor(v value) effort {
	for _, o := range optionsOf(v) {
		if u, ok := o.v.(*unknown); ok && slices.ContainsFunc(u.names, namesEnvironment) {
			return search
		}
	}
	if m.frugal() {
		return glance
	}
	return follow
}

func namesEnvironment(name string) bool {
	return lexicon.Any(name, "env", "envs", "environ", "environment", "vars", "unset", "scrub", "strip", "blocked", "drop")
}

func (m *machine) runRange(n *ir.Range) {
	over := m.eval(n.Over)
	over = m.resolve(over, m.effortFor(over))
	m.frame.at = n.Over.At()
	rounds := m.rounds(over, n.Items)
	const maxDullRounds = 6
	dull := (len(rounds) > 2 || len(rounds) > 1 && m.frugal()) && !m.notableRounds(rounds)
	m.within(&exit{label: n.Label, loop: true}, func(e *exit) {
		for i, r := range rounds {
			if m.path == cond.False {
				return
			}
			rest := dull && (i >= maxDullRounds && len(n.Body) > 2 || i > 0 && m.frugal() || m.spent() > thrift)
			if rest {
				r = loopRound{when: m.maybe(), key: &unknown{}, v: &unknown{}, many: true}
			}
			body := func() {
				m.bindLoopVariable(n.Key, r.key)
				m.bindLoopVariable(n.Value, r.v)
				m.runAll(n.Body)
			}
			if !r.many {
				m.round(e, r.when, body)
			} else if m.approximately(func() { m.round(e, r.when, body) }); rest {
				return
			}
		}
	})
}

func (m *machine) notableRounds(rounds []loopRound) bool {
	return slices.ContainsFunc(rounds, func(r loopRound) bool { return m.notable(r.key) || m.notable(r.v) })
}

// bindLoopVariable starts each round with a new variable, so that the values of earlier rounds do not pile up.
func (m *machine) bindLoopVariable(target ir.Expr, v value) {
	switch target := target.(type) {
	case nil:
		return
	case *ir.Var:
		if m.language() == ir.Shell {
			m.overwriteShellVariable(target.Name, v)
			return
		}
		if c := m.frame.scope.cells[target.Name]; c != nil {
			c.made = m.path
		}
	case *ir.List:
		for _, part := range target.Items {
			m.bindLoopVariable(part.Value, null{})
		}
	}
	m.assign(target, m.narrow(v), true)
}

type loopRound struct {
	when   cond.Cond
	key, v value
	// many means that the round stands for any number of unknown ones.
	many bool
}

func (m *machine) rounds(over value, items bool) (rounds []loopRound) {
	for _, o := range m.options(over) {
		source, paired := o.v, false
		switch v := o.v.(type) {
		case *record:
			if paired = !items || v.typ == mapType; paired {
				source = m.entryList(v, func(key, v value) value { return m.newList(key, v) })
			}
		case *text:
			source = m.characters(v)
		}
		l := m.listOf(m.items(source, m.effortFor(source)))
		for i, it := range l.items {
			r := loopRound{when: m.And(o.when, it.when), key: number{n: i, of: l}, v: it.v, many: it.spread}
			if it.spread {
				r.when, r.key, r.v = m.And(r.when, m.nonEmpty(it.v)), m.someElement(it.v), m.someElement(it.v)
			} else if paired && !items {
				r.key, r.v = m.index(it.v, number{n: 0}), m.index(it.v, number{n: 1})
			}
			rounds = append(rounds, r)
		}
	}
	return rounds
}

func (m *machine) characters(t *text) value {
	const longest = 48
	if len(t.s) > longest {
		return m.derive(t)
	}
	return m.split(t, func(s string) (characters []string) {
		for _, r := range s {
			characters = append(characters, string(r))
		}
		return characters
	})
}

func (m *machine) runWhile(n *ir.While) {
	// A loop is unrolled while its condition is known, as long as it goes through a collection or is short.
	limit := 2
	if n.Cond != nil && (m.language() == ir.Shell || measures(n.Cond)) {
		limit = 256
	}
	m.within(&exit{label: n.Label, loop: true}, func(e *exit) {
		for i := 0; m.path != cond.False; i++ {
			c, before := cond.True, m.steps
			if n.Cond != nil {
				c = m.relative(m.truth(m.eval(n.Cond)))
			}
			last := c != cond.True || i == limit || endless(n) || m.frugal()
			body := func() {
				m.round(e, c, func() { m.runAll(n.Body) })
				m.under(c, func() { m.runAll(n.Post) })
			}
			if last {
				m.approximately(body)
				return
			}
			body()
			const costlyRound = 2000
			if m.steps-before > costlyRound {
				limit = i + 1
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

func (m *machine) runReturn(n *ir.Return) {
	v := m.eval(n.Value)
	if m.path == cond.False {
		return
	}
	f := m.frame
	f.at = n.Span
	failure := m.failure(v)
	m.noteReturn(v, failure)
	m.notePoolReturn(v)
	// A caller that put the call off has tested the error already, so what comes with one is never used.
	if results, several := v.(*list); f.deferred && several && (failure || f.language == ir.Go && m.refuses(results)) {
		f.failed = true
	} else {
		f.result = m.choose(m.since(f.entry), v, f.result)
	}
	m.finish()
}

// finish ends the current function on the current path.
func (m *machine) finish() {
	if m.frame.final {
		m.end()
		return
	}
	m.jumps++
	m.path = cond.False
}

// failure reports whether a Go function's results end in an error that is not nil.
func (m *machine) failure(v value) bool {
	if !m.frame.fn.Fallible {
		return false
	}
	if results, ok := v.(*list); ok {
		v = m.nth(results, -1)
	}
	u, ok := v.(*unknown)
	return ok && u.facts != nil && m.Implies(m.path, u.facts.exists)
}

// refuses reports whether results have the form `zero, false`.
func (m *machine) refuses(results *list) bool {
	return len(results.items) == 2 && results.items[1].v == value(cond.False) && isNull(results.items[0].v)
}

func (m *machine) throw() {
	m.noteAct(seen.Fail, "", cond.True)
	if !m.catching {
		m.end()
		return
	}
	m.thrown = m.Or(m.thrown, m.path)
	m.jumps++
	m.path = cond.False
}

// runTry runs the whole body, and then each handler as if the body had failed at its very end. A scrub in the body
// thus counts on the handlers' paths too, as in `try: del env[k]` with `except KeyError`.
func (m *machine) runTry(n *ir.Try) {
	before := m.control
	jumps := m.jumps
	if len(n.Handlers) > 0 {
		m.catching, m.thrown = true, cond.False
	}
	m.runAll(n.Body)
	if len(n.Handlers) > 0 {
		failed := m.Or(m.And(before.path, m.maybe()), m.thrown)
		ends := []cond.Cond{m.And(m.path, failed.Not())}
		m.alive = m.Or(m.alive, m.And(before.alive, failed))
		m.path, m.catching, m.thrown = before.path, before.catching, before.thrown
		for i, handler := range n.Handlers {
			handled := failed
			if i < len(n.Handlers)-1 {
				handled = m.And(failed, m.maybe())
			}
			ends = append(ends, m.under(handled, func() { m.runAll(handler) }))
			failed = m.And(failed, handled.Not())
		}
		m.join(jumps, ends...)
	}
	if m.path != cond.False {
		m.runAll(n.Finally)
		return
	}
	m.aside(func() {
		m.path, m.alive = before.path, before.alive
		m.runAll(n.Finally)
	})
}

func (m *machine) runDefer(n *ir.Defer) {
	then := m.control
	m.frame.atEnd = append(m.frame.atEnd, func() {
		m.aside(func() {
			m.control = then
			m.run(n.Call)
		})
	})
}
