package eval

import "errors"

// Work is counted in steps, not time, so that every run gives the same answer. A value or a launch that takes more
// than its share stays unknown, and the evaluation goes on.

// ErrBudget means that a function was too much work to evaluate.
var ErrBudget = errors.New("its evaluation ran out of budget")

// The limits on one evaluation.
const (
	// Past softSteps, only what a launch needs is still worked out.
	softSteps = 20_000
	maxSteps  = 3_000_000
	// Each time that thrift steps have been taken, the shares are halved.
	thrift      = 100_000
	launchShare = 320_000
	// costlyLaunch is the work past which a launch is not evaluated again for each caller.
	costlyLaunch = 40_000
	// conditionSteps is how many steps on conditions are as much work as one step of evaluation.
	conditionSteps = 8
	maxCallDepth   = 40
	// largestScrub is the size of the largest function that is always run if it may change an environment.
	largestScrub = 300
	// maxProcesses is the longest chain of processes that is followed.
	maxProcesses = 6
)

// valueShares are the steps that working out one value may take.
var valueShares = [...]int{glance: 1_000, follow: 10_000, search: 30_000}

// overrun is what evaluation panics with when it passes its limit.
type overrun struct{}

func (m *machine) step(work int) {
	if m.steps += work; m.spent() > m.limit {
		panic(overrun{})
	}
}

// nest bounds the recursion through values, which may hold themselves.
func (m *machine) nest() {
	const maxNesting = 2000
	if m.nesting >= maxNesting {
		panic(overrun{})
	}
	m.nesting++
}

func (m *machine) unnest() { m.nesting-- }

func (m *machine) spent() int { return m.steps + m.Work()/conditionSteps }

// overdue reports whether the call that was put off, and is running now, should wind up.
func (m *machine) overdue() bool { return m.deadline != 0 && m.spent() > m.deadline }

// frugal reports whether work that only sharpens the result should be left undone.
func (m *machine) frugal() bool { return m.spent() > softSteps }

// share returns the part of a full share that can be had now. The work that asks for it must be able to finish too.
func (m *machine) share(full int) int {
	const mostHalvings = 3
	return min(full>>min(m.spent()/thrift, mostHalvings), (m.limit-m.spent())*2/3)
}

// rationed works out the value of an unknown within a share of the work, or returns nil.
func (m *machine) rationed(u *unknown, e effort, full int, compute func() value) (result value) {
	share := m.share(full)
	if !m.bounded(share, func() {
		m.deadline = m.limit - share/8
		result = compute()
	}) && e > glance {
		u.taint |= taintAbandoned
	}
	return result
}

// bounded runs code aside, and reports whether it ended within so many steps.
func (m *machine) bounded(steps int, run func()) (finished bool) {
	saved, jumps := m.control, m.jumps
	defer func() {
		if !finished {
			if failure := recover(); failure != (overrun{}) {
				panic(failure)
			}
		}
		m.control, m.jumps = saved, jumps
	}()
	m.catching, m.limit = false, m.spent()+steps
	run()
	return true
}
