package interp

import (
	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

// RunAll runs statements until no path is left.
func (m *Machine) RunAll(stmts []ir.Stmt) {
	for i, stmt := range stmts {
		if m.Path == cond.False {
			return
		}
		if m.Overdue() {
			m.giveUp()
			return
		}
		if m.Semantics().CommaOK {
			m.Frame.unchecked = uncheckedCall(stmts[i:])
		}
		m.Run(stmt)
	}
}

// giveUp leaves the running function with an unknown result.
func (m *Machine) giveUp() {
	m.Frame.Result = m.Choose(m.Since(m.Frame.Entry), &value.Unknown{Taint: value.TaintAbandoned, Type: m.Frame.Func.Result}, m.Frame.Result)
	m.Finish()
}

// Run runs one statement.
func (m *Machine) Run(stmt ir.Stmt) {
	m.Step(1)
	m.Frame.At = stmt.At()
	switch n := stmt.(type) {
	case *ir.Assign:
		v := m.eval(n.Value)
		if u, ok := v.(*value.Unknown); ok && u.Type.Name == "" {
			u.Type = n.Type
		}
		m.Frame.At = n.Span
		m.assign(n.Target, v, n.Define)
	case *ir.If:
		m.Branch(m.Truth(m.eval(n.Cond)), func() { m.Shell.Succeed(); m.RunAll(n.Then) }, func() { m.Shell.Succeed(); m.RunAll(n.Else) })
	case *ir.Range:
		m.runRange(n)
	case *ir.While:
		m.runWhile(n)
	case *ir.Block:
		m.inBlock(&exit{label: n.Label}, func(*exit) { m.RunAll(n.Body) })
	case *ir.Break:
		m.Leave(n.Label, n.Continue, 1)
	case *ir.Return:
		m.runReturn(n)
	case *ir.Throw:
		m.eval(n.Value)
		m.throw()
	case *ir.Try:
		m.runTry(n)
	case *ir.With:
		m.runWith(n)
	case *ir.Yield:
		m.runYield(n)
	case *ir.Defer:
		m.runDefer(n)
	case *ir.Call:
		m.evalCall(n, false)
	default:
		result := m.eval(stmt)
		if m.Semantics().Commands {
			m.Shell.SetStatus(m.Truth(result))
		}
	}
}

func (m *Machine) runReturn(n *ir.Return) {
	v := m.eval(n.Value)
	if m.Path == cond.False {
		return
	}
	f := m.Frame
	f.At = n.Span
	failure := m.failure(v, n.Value)
	m.Observer.NoteReturn(v, n.Value, failure)
	m.Observer.NotePoolReturn(v)
	m.Outcome.ReturnsLaunch = m.Outcome.ReturnsLaunch || f.Func == m.Root && !m.Muted && (holdsTmuxLine(v, 2) || m.holdsLaunchAPI(v))
	// A caller that put the call off has tested the error already, so what comes with one is never used.
	if results, several := v.(*value.List); f.deferred && several && (failure || m.Semantics().CommaOK && refuses(results)) {
		f.failed = true
	} else {
		f.Result = m.Choose(m.Since(f.Entry), v, f.Result)
	}
	m.Finish()
}

// Finish ends the current function on the current path.
func (m *Machine) Finish() {
	if m.Frame.Final {
		m.End()
		return
	}
	m.Jumps++
	m.Path = cond.False
}

func (m *Machine) runDefer(n *ir.Defer) {
	then := m.Save()
	m.Frame.AtEnd = append(m.Frame.AtEnd, func() {
		m.Aside(func() {
			m.Resume(then)
			m.Run(n.Call)
		})
	})
}
