package cond

import "math/bits"

// Space holds conditions. It is not safe for concurrent use.
type Space struct {
	nodes []node
	atoms []atom
	// unique is an open-addressed table of node numbers, and memos a cache of And with one slot for each hash.
	unique []int32
	memos  []memo
	// allowance is the number of steps left to the current operation.
	allowance, work int
	// standIns has the atom for each blurred node.
	standIns map[Cond]Cond
}

type atom struct {
	layer int32
	mark  Mark
}

type node struct {
	atom      int32
	low, high Cond
	marks     Mark
	blurred   bool
}

type memo struct{ a, b, result Cond }

// NewSpace returns an empty space.
func NewSpace() *Space {
	const initial = 64
	return &Space{
		nodes: make([]node, 1, initial/2), atoms: make([]atom, 1, initial/4),
		unique: make([]int32, initial), memos: make([]memo, initial),
	}
}

// Work returns the number of steps that all operations have taken.
func (s *Space) Work() int { return s.work }

// spend takes a step, and returns how many the operation has left.
func (s *Space) spend() int {
	s.work++
	s.allowance--
	return s.allowance
}

const (
	minAllowance = 48
	maxAllowance = 400
	// roomy is the number of nodes past which operations get less and less allowance.
	roomy = 20_000
)

func (s *Space) fullAllowance() int {
	return max(minAllowance, maxAllowance>>min(len(s.nodes)/roomy, 8))
}

func (s *Space) standIn(c Cond) Cond {
	if !s.nodes[c>>1].blurred {
		return c
	}
	return s.standIns[c&^1] ^ c&1
}

func (s *Space) blurLarger(a, b Cond) {
	if s.count(a, map[Cond]bool{}) < s.count(b, map[Cond]bool{}) {
		a = b
	}
	if s.standIns == nil {
		s.standIns = map[Cond]Cond{}
	}
	s.standIns[a&^1] = s.Atom(s.atoms[s.nodes[a>>1].atom].layer, s.Marks(a)|Blurred)
	s.nodes[a>>1].blurred = true
}

// count returns the number of nodes under c that are not yet counted, as far as a comparison needs it.
func (s *Space) count(c Cond, counted map[Cond]bool) int {
	if c &^= 1; c == False || counted[c] || len(counted) > maxAllowance/2 {
		return 0
	}
	counted[c] = true
	return 1 + s.count(s.nodes[c>>1].low, counted) + s.count(s.nodes[c>>1].high, counted)
}

// top returns the atom of two conditions that is tested first.
func (s *Space) top(a, b Cond) int32 {
	x, y := s.nodes[a>>1].atom, s.nodes[b>>1].atom
	switch {
	case s.atoms[x].layer == s.atoms[y].layer:
		return min(x, y)
	case s.atoms[x].layer > s.atoms[y].layer:
		return x
	}
	return y
}

func (s *Space) split(c Cond, atom int32) (low, high Cond) {
	n := &s.nodes[c>>1]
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
	low, high = low^negated, high^negated
	slot := s.slot(atom, low, high)
	number := s.unique[slot]
	if number == 0 {
		number = int32(len(s.nodes))
		s.unique[slot] = number
		s.nodes = append(s.nodes, node{atom: atom, low: low, high: high, marks: s.atoms[atom].mark | s.Marks(low) | s.Marks(high)})
		if 2*len(s.nodes) > len(s.unique) {
			s.grow()
		}
	}
	return Cond(number<<1) | negated
}

func (s *Space) slot(atom int32, low, high Cond) uint32 {
	mask := uint32(len(s.unique) - 1)
	slot := hash(atom, low, high) & mask
	for ; s.unique[slot] != 0; slot = (slot + 1) & mask {
		if n := &s.nodes[s.unique[slot]]; n.atom == atom && n.low == low && n.high == high {
			break
		}
	}
	return slot
}

func (s *Space) memo(a, b Cond) *memo { return &s.memos[hash(0, a, b)&uint32(len(s.memos)-1)] }

func (s *Space) grow() {
	const maxMemos = 1 << 14
	s.unique = make([]int32, 4*len(s.unique))
	if len(s.memos) < maxMemos {
		s.memos = make([]memo, len(s.unique))
	}
	for number, n := range s.nodes[1:] {
		s.unique[s.slot(n.atom, n.low, n.high)] = int32(number + 1)
	}
}

func hash(atom int32, a, b Cond) uint32 {
	mixed := (uint64(a)<<32 | uint64(uint32(b))) ^ uint64(atom)*0xC2B2AE3D27D4EB4F
	high, low := bits.Mul64(mixed, 0x9E3779B97F4A7C15)
	return uint32(high ^ low>>32)
}
