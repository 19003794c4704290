package value

import (
	"github.com/envlint/envlint/internal/eval/limit"
)

// Overrun is what evaluation panics with when it passes its limit.
type Overrun struct{}

// Step counts work, and panics with Overrun past the limit.
func (d *Domain) Step(work int) {
	if d.Steps += work; d.Spent() > d.Limit || d.Size() > limit.ConditionNodes {
		panic(Overrun{})
	}
}

// nest bounds the recursion through values, which may hold themselves.
func (d *Domain) nest() {
	if d.nesting >= limit.Nesting {
		panic(Overrun{})
	}
	d.nesting++
}

func (d *Domain) unnest() { d.nesting-- }

// Spent returns the work done so far.
func (d *Domain) Spent() int { return d.Steps + d.Work()/limit.ConditionsPerStep }

// Overdue reports whether the call that was put off, and is running now, should wind up.
func (d *Domain) Overdue() bool { return d.Deadline != 0 && d.Spent() > d.Deadline }

// LowOnBudget reports whether work that only sharpens the result should be left undone.
func (d *Domain) LowOnBudget() bool { return d.Spent() > limit.Economy }

// Share returns the part of a full share that can be had now. The work that asks for it must be able to finish too.
func (d *Domain) Share(full int) int {
	return min(full>>min(d.Spent()/limit.Halving, limit.Halvings), (d.Limit-d.Spent())*2/3)
}

// ShareFor returns the full share of one value.
func (d *Domain) ShareFor(e Effort) int {
	if e == Global && d.inEnvironment {
		return limit.EnvironmentShare
	}
	return [...]int{limit.ShallowShare, limit.DeepShare, limit.GlobalShare}[max(e, Shallow)-Shallow]
}

// ResolveEnvironment works out what a launch is passed as its environment, which is worth more than any other value.
func (d *Domain) ResolveEnvironment(env Value) Value {
	defer func(before bool) { d.inEnvironment = before }(d.inEnvironment)
	d.inEnvironment = true
	return d.Resolve(env, Global)
}
