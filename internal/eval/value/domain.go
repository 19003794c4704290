// Package value holds what evaluation computes with: strings with holes, lists, records, choices and unknowns.
//
// There is one state, not one for each path. Code runs under a condition, the path, and every change holds under
// that condition only; a value that differs between paths is a choice among guarded options.
package value

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/ir"
)

// PathState says on which paths, and within what budget, the current code runs.
type PathState struct {
	// Path is the condition under which the current code runs. Paths that have ended for good are not taken out
	// of it, which keeps conditions small; Alive rules them out.
	Path, Alive cond.Cond
	Depth       int
	// Muted code is run for its value alone: what it launches or reads is seen from another starting point.
	Muted bool
	// Approximate is set in a loop whose one round stands for all.
	Approximate bool
	// Deadline is the work after which a lazy call winds up, or 0. At Limit, it is broken off.
	Deadline, Limit int
}

// Domain holds the values of one evaluation, and the condition under which they are being used.
type Domain struct {
	*cond.Space
	PathState
	Host  Host
	Keys  Keys
	Steps int
	// Clock counts the frames entered, which tells the frame that a value was made in.
	Clock int32
	// Jumps counts the breaks, returns and caught throws, after which a path does not rejoin at once.
	Jumps int
	// OtherName stands for the names of all the variables that are not tracked.
	OtherName *Unknown

	// learned holds on every path: it is how tests of values that were worked out only later must have gone.
	learned cond.Cond
	// inEnvironment means that the environment of a launch is being worked out.
	inEnvironment bool
	// Doubt is the latest place where variables of unknown names may have been removed.
	Doubt ir.Span
	// Searches numbers the walks through values.
	Searches, nesting int
	// settled counts the unknowns that have been worked out.
	settled   int32
	holes     []Value
	relations map[relation]cond.Cond
	variables map[Variable]*Unknown
}

// NewDomain returns a domain on the path that always holds. Its Host and Keys must be set before it is used.
func NewDomain() *Domain {
	return &Domain{
		Space: cond.NewSpace(), PathState: PathState{Path: cond.True, Alive: cond.True, Limit: limit.Steps},
		learned: cond.True, OtherName: &Unknown{Taint: TaintOther}, relations: map[relation]cond.Cond{}, variables: map[Variable]*Unknown{},
	}
}

// Here returns the exact condition under which the current code runs.
func (d *Domain) Here() cond.Cond { return d.And(d.And(d.Path, d.Alive), d.learned) }

// Under runs code on the part of the path where c holds, if there is one, and returns the path that comes out.
func (d *Domain) Under(c cond.Cond, run func()) cond.Cond {
	before := d.Path
	if d.Path = d.And(before, c); d.Path != cond.False {
		run()
	}
	after := d.Path
	d.Path = before
	return after
}

// Branch runs then where c holds and otherwise elsewhere, and joins the paths.
func (d *Domain) Branch(c cond.Cond, then, otherwise func()) {
	jumps := d.Jumps
	d.Join(jumps, d.Under(c, then), d.Under(c.Not(), otherwise))
}

// Join continues after alternatives that ended on these paths, given the count of jumps before them.
func (d *Domain) Join(jumps int, ends ...cond.Cond) {
	if d.Jumps == jumps && slices.ContainsFunc(ends, func(end cond.Cond) bool { return end != cond.False }) {
		return
	}
	d.Path = cond.False
	for _, end := range ends {
		d.Path = d.Or(d.Path, end)
	}
}

// End stops the current path for good.
func (d *Domain) End() {
	d.Alive = d.And(d.Alive, d.Path.Not())
	d.Path = cond.False
}

// Approximately runs code that stands for any number of rounds.
func (d *Domain) Approximately(run func()) {
	before := d.Approximate
	d.Approximate = true
	run()
	d.Approximate = before
}

// Since returns the condition for a change to something that was made on the given path.
func (d *Domain) Since(made cond.Cond) cond.Cond {
	if made == d.Path {
		return cond.True
	}
	if made != cond.True && d.Implies(d.Path, made) {
		return d.Within(d.Path, made)
	}
	return d.Path
}
