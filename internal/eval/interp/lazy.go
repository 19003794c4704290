package interp

import (
	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/flow"
)

// rationed works out the value of an unknown within a share of the work, or returns nil.
func (m *Machine) rationed(u *value.Unknown, e value.Effort, full int, compute func() value.Value) (result value.Value) {
	share := m.Share(full)
	if !m.Bounded(share, func() {
		m.Deadline = m.Limit - share/8
		result = compute()
	}) && e > value.Shallow {
		u.Taint |= value.TaintAbandoned
	}
	return result
}

// Bounded runs code aside, and reports whether it ended within so many steps.
func (m *Machine) Bounded(steps int, run func()) (finished bool) {
	saved, jumps := m.Save(), m.Jumps
	defer func() {
		if !finished {
			if failure := recover(); failure != (value.Overrun{}) {
				panic(failure)
			}
		}
		m.Resume(saved)
		m.Jumps = jumps
	}()
	m.catching, m.Limit = false, m.Spent()+steps
	run()
	return true
}

// Lazy returns an unknown that compute works out when it is needed, in the state of now.
func (m *Machine) Lazy(u *value.Unknown, compute func(value.Effort) value.Value) *value.Unknown {
	then, at, epoch, given := m.Save(), m.Frame.At, m.Process.Epoch, u.Taint
	u.Compute = func(e value.Effort) (result value.Value) {
		if m.Depth >= limit.CallDepth || m.Overdue() || m.overruns[at] >= limit.Overruns {
			u.Postpone()
			return nil
		}
		u.Taint &^= value.TaintAbandoned &^ given
		env, now, asker, spent := then.Process.Env, then.Frame.At, m.Save(), m.Spent()
		starved, finished := e > value.Shallow && m.Limit-m.Spent() < limit.ShallowShare, false
		defer func() {
			// An environment that failed within the small share of another value may well succeed for a launch.
			if then.Process.Env, then.Frame.At = env, now; starved && !finished && m.itemsBehind(u).Environment {
				u.Postpone()
			}
		}()
		m.Aside(func() {
			m.Resume(then)
			m.Depth, m.Limit, m.Deadline = asker.Depth+1, asker.Limit, asker.Deadline
			m.Muted, m.Importing, m.catching, m.survey = true, false, false, nil
			// The result does not depend on how the call was reached, and conditions stay small without that.
			m.Frame.At, m.Path, m.Alive = at, cond.True, cond.True
			if epoch.Env != nil {
				then.Process.Env = epoch.Env
			}
			if m.Deadline != 0 {
				result = compute(e)
			} else {
				result = m.rationed(u, e, 2*m.ShareFor(e), func() value.Value { return compute(e) })
			}
		})
		isCutShort := given&value.TaintAbandoned == 0 && (u.Taint|m.TaintOf(result, 1))&value.TaintAbandoned != 0
		finished = !isCutShort
		if isCutShort && asker.Deadline == 0 && e == value.Global && m.Spent()-spent > m.Share(limit.GlobalShare) {
			m.overruns[at]++
		}
		if isCutShort && (e < value.Global || starved && m.itemsBehind(u).Environment) {
			// What there was no time for must not be settled, since a launch has more.
			if e == value.Deep {
				u.Taint |= value.TaintAbandoned
			}
			return nil
		}
		return result
	}
	return u
}

// itemsBehind says what an unknown collection may hold, by what flows to its origin.
func (m *Machine) itemsBehind(u *value.Unknown) flow.Items {
	if u.Origin.Expr == nil {
		return flow.Items{}
	}
	return m.Ask.Items(flow.Value{Expr: u.Origin.Expr, Func: u.Origin.Func})
}
