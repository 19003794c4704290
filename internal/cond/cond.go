// Package cond represents the conditions under which code runs, as binary decision diagrams.
//
// Equal conditions have equal values, so "can this happen?" is a comparison with False.
package cond

import "errors"

// Cond is a boolean function of atoms. It belongs to the Space that made it. The low bit negates it.
type Cond int32

// The constant conditions.
const (
	False Cond = 0
	True  Cond = 1
)

// Of returns the constant condition for b.
func Of(b bool) Cond {
	if b {
		return True
	}
	return False
}

// Not returns the negation of c.
func (c Cond) Not() Cond { return c ^ 1 }

// Constant reports whether c is True or False.
func (c Cond) Constant() bool { return c <= True }

// Mark labels atoms. What each bit means is up to the caller.
type Mark uint16

// ErrTooLarge is what a Space panics with when its conditions outgrow its limit.
var ErrTooLarge = errors.New("too many conditions")

type node struct {
	atom      int32
	low, high Cond
}

type memo struct{ a, b, result Cond }

// Space holds conditions. It is not safe for concurrent use.
type Space struct {
	nodes     []node
	marks     []Mark
	atomMarks []Mark
	// unique is an open-addressed table of node numbers, and memos a cache of And with one slot for each hash.
	unique []int32
	memos  []memo
	limit  int
	work   int
}

// NewSpace returns a space that holds at most limit nodes.
func NewSpace(limit int) *Space {
	const initial = 128
	return &Space{
		nodes: make([]node, 1, initial/2), marks: make([]Mark, 1, initial/2), atomMarks: make([]Mark, 1, initial/4),
		unique: make([]int32, initial), memos: make([]memo, initial), limit: limit,
	}
}

// Atom returns a new condition that is independent of all others.
func (s *Space) Atom(mark Mark) Cond {
	// The newest atom is tested first, so that narrowing a long path by a new test adds one node.
	s.atomMarks = append(s.atomMarks, mark)
	return s.branch(int32(len(s.atomMarks)-1), False, True)
}

// Marks returns the marks of all the atoms that c depends on.
func (s *Space) Marks(c Cond) Mark { return s.marks[c>>1] }

// And returns the condition that both a and b hold.
func (s *Space) And(a, b Cond) Cond {
	if a > b {
		a, b = b, a
	}
	switch {
	case a == False || a == b.Not():
		return False
	case a == True || a == b:
		return b
	}
	slot := hash(0, a, b)
	if known := s.memos[slot&uint32(len(s.memos)-1)]; known.a == a && known.b == b {
		return known.result
	}
	const workPerNode = 24
	if s.work++; s.work > s.limit*workPerNode {
		panic(ErrTooLarge)
	}
	atom := max(s.nodes[a>>1].atom, s.nodes[b>>1].atom)
	aLow, aHigh := s.split(a, atom)
	bLow, bHigh := s.split(b, atom)
	result := s.branch(atom, s.And(aLow, bLow), s.And(aHigh, bHigh))
	s.memos[slot&uint32(len(s.memos)-1)] = memo{a, b, result}
	return result
}

// Or returns the condition that a or b holds.
func (s *Space) Or(a, b Cond) Cond { return s.And(a.Not(), b.Not()).Not() }

// If returns the condition that is then where c holds, and otherwise elsewhere.
func (s *Space) If(c, then, otherwise Cond) Cond {
	if then == otherwise {
		return then
	}
	return s.Or(s.And(c, then), s.And(c.Not(), otherwise))
}

// Possible reports whether a and b can hold together.
func (s *Space) Possible(a, b Cond) bool { return s.And(a, b) != False }

// Implies reports whether b holds wherever a does.
func (s *Space) Implies(a, b Cond) bool { return !s.Possible(a, b.Not()) }

// Given returns c with the value of one atom fixed.
func (s *Space) Given(c, atom Cond, value bool) Cond {
	number := s.nodes[atom>>1].atom
	return s.fix(c, func(n int32) bool { return n == number }, value, map[Cond]Cond{})
}

// GivenMarked returns c with the value of every atom that has the mark fixed.
func (s *Space) GivenMarked(c Cond, mark Mark, value bool) Cond {
	if s.Marks(c)&mark == 0 {
		return c
	}
	return s.fix(c, func(n int32) bool { return s.atomMarks[n]&mark != 0 }, value, map[Cond]Cond{})
}

func (s *Space) fix(c Cond, chosen func(atom int32) bool, value bool, done map[Cond]Cond) Cond {
	if c.Constant() {
		return c
	}
	if result, ok := done[c]; ok {
		return result
	}
	atom := s.nodes[c>>1].atom
	low, high := s.split(c, atom)
	var result Cond
	switch {
	case !chosen(atom):
		result = s.branch(atom, s.fix(low, chosen, value, done), s.fix(high, chosen, value, done))
	case value:
		result = s.fix(high, chosen, value, done)
	default:
		result = s.fix(low, chosen, value, done)
	}
	done[c] = result
	return result
}

// Unlimit lifts the limit, for questions asked once evaluation is over.
func (s *Space) Unlimit() { s.limit = 1 << 26 }

func (s *Space) split(c Cond, atom int32) (low, high Cond) {
	n := s.nodes[c>>1]
	if n.atom != atom {
		return c, c
	}
	return n.low ^ c&1, n.high ^ c&1
}

func (s *Space) branch(atom int32, low, high Cond) Cond {
	if low == high {
		return low
	}
	negated := low & 1
	n := node{atom, low ^ negated, high ^ negated}
	slot := s.slot(n)
	number := s.unique[slot]
	if number == 0 {
		if len(s.nodes) >= s.limit {
			panic(ErrTooLarge)
		}
		number = int32(len(s.nodes))
		s.unique[slot] = number
		s.nodes = append(s.nodes, n)
		s.marks = append(s.marks, s.atomMarks[atom]|s.Marks(low)|s.Marks(high))
		if 2*len(s.nodes) > len(s.unique) {
			s.grow()
		}
	}
	return Cond(number<<1) | negated
}

func (s *Space) slot(n node) uint32 {
	mask := uint32(len(s.unique) - 1)
	slot := hash(n.atom, n.low, n.high) & mask
	for s.unique[slot] != 0 && s.nodes[s.unique[slot]] != n {
		slot = (slot + 1) & mask
	}
	return slot
}

func (s *Space) grow() {
	s.unique = make([]int32, 4*len(s.unique))
	s.memos = make([]memo, len(s.unique)/2)
	for number := 1; number < len(s.nodes); number++ {
		s.unique[s.slot(s.nodes[number])] = int32(number)
	}
}

func hash(atom int32, a, b Cond) uint32 {
	mixed := (uint64(a)<<32 | uint64(b)) ^ uint64(atom)*0xC2B2AE3D27D4EB4F
	return uint32(mixed * 0x9E3779B97F4A7C15 >> 37)
}
