package value

import (
	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
)

// Taint says what an unknown was made from. The atoms of its tests carry the same bits as marks.
type Taint = cond.Mark

// The taints.
const (
	// TaintEvidence is something that a child cannot inherit, such as a process id.
	TaintEvidence = seen.Evidence
	// TaintParam is a parameter of the root, and TaintOuterParam one of a function that is surveyed for its stores.
	TaintParam Taint = 1 << iota
	TaintOuterParam
	// TaintListed is the name of a tracked key in a loop over an environment. A test of it that cannot be decided
	// leaves the key's fate in doubt.
	TaintListed
	// TaintOther is the name that stands for all the keys that are not tracked.
	TaintOther
	// TaintKey is the value of a key that was read by name.
	TaintKey
	// TaintKept is taken from an object or a global that was there before the call.
	TaintKept
	// TaintPoolEnv is the environment that a pool was asked for. MarkPoolMatch is its comparison with something kept.
	TaintPoolEnv
	MarkPoolMatch
	// TaintSelf is the path of the running program.
	TaintSelf
	// TaintAbandoned is what the project's code works out, and was too much work to follow. It may be any scrub.
	TaintAbandoned
	// TaintComputed is the result of a call.
	TaintComputed
	// TaintFresh is made anew for each run: a process id, a temporary name, a random number, the time.
	TaintFresh
	// TaintVaries may be another at the next launch: a loop's item or counter, a command line's argument, a line of input.
	TaintVaries

	// Contagious are the taints that pass from the arguments of a call to its result.
	Contagious = TaintEvidence | TaintParam | TaintOuterParam | TaintListed | TaintOther | TaintPoolEnv | TaintAbandoned | TaintFresh | TaintVaries
)

// Derive returns an unknown made from the given values.
func (d *Domain) Derive(parts ...Value) *Unknown {
	u := &Unknown{}
	for _, part := range parts {
		if u.Taint |= d.TaintOf(part, 2) & Contagious; u.source == nil {
			u.source = d.SourceOf(part, 1)
		}
	}
	d.NoteSpelled(u, parts...)
	return u
}

// Beside returns an unknown from the same collection as v, about which nothing else is known.
func Beside(d *Domain, v Value) *Unknown { return &Unknown{source: d.SourceOf(v, 1)} }

// TaintOf returns what a value was made from, looking so deep into it.
func (d *Domain) TaintOf(v Value, depth int) (t Taint) {
	if depth < 0 {
		return 0
	}
	switch v := v.(type) {
	case *Unknown:
		if v.Value != nil {
			return d.TaintOf(v.Value, depth-1)
		}
		return v.Taint
	case cond.Cond:
		return d.Marks(v) & (TaintPoolEnv | MarkPoolMatch)
	case *Text:
		if v.Listed && hole.Index(v.String) != 0 {
			t = TaintListed
		}
		d.EachHole(v.String, func(inner Value) { t |= d.TaintOf(inner, depth-1) })
	case *Choice:
		for _, o := range v.Options {
			t |= d.TaintOf(o.Value, depth-1)
		}
	case *List:
		for _, it := range v.Items[:min(len(v.Items), limit.TaintSample)] {
			t |= d.TaintOf(it.Value, depth-1)
		}
		// A call's arguments, a pair or the parts of a name are about one key. A whole environment is about none.
		if t&TaintOther != 0 || len(v.Items) > limit.Position {
			t &^= TaintListed
		}
	case *Record:
		for _, e := range v.Entries[max(0, len(v.Entries)-limit.TaintSample):] {
			t |= d.TaintOf(e.Value, depth-1)
		}
	}
	return t
}

// SourceOf returns the unknown that a value was first taken from, or nil.
func (d *Domain) SourceOf(v Value, depth int) (source *Unknown) {
	if depth < 0 {
		return nil
	}
	switch v := v.(type) {
	case *Unknown:
		if v.Variable == nil && v != d.OtherName {
			source = v
			if v.source != nil {
				source = v.source
			}
		}
	case *Text:
		d.EachHole(v.String, func(inner Value) {
			if source == nil {
				source = d.SourceOf(inner, depth-1)
			}
		})
	case *Choice:
		for i := 0; source == nil && i < len(v.Options); i++ {
			source = d.SourceOf(v.Options[i].Value, depth-1)
		}
	}
	return source
}
