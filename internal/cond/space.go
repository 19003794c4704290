package cond

import (
	"maps"
	"math/bits"
	"runtime"
	"slices"
)

// Space holds conditions. It is not safe for concurrent use.
type Space struct {
	nodes []node
	atoms []atom
	// chains has the first node of each bucket, and memos is a cache of And with one slot for each hash.
	chains []int32
	memos  []memo
	// shelved is the number of nodes when the space was last shelved. The cache is sized for the work since.
	shelved int
	// allowance is the number of steps left to the current operation.
	allowance, work int
	careful         bool
	// standIns has the atom for each blurred node.
	standIns map[Cond]Cond
	// counted lists the nodes that the current count has come to.
	counted []int32
}

type atom struct {
	layer int32
	mark  Mark
}

type node struct {
	atom      int32
	low, high Cond
	// next is the node after it in its bucket.
	next    int32
	marks   Mark
	blurred bool
	counted bool
}

type memo struct{ a, b, result Cond }

// released holds the spaces whose memory can be used again. Growing the tables anew is a large part of a long evaluation.
// A sync.Pool would lose them at each collection.
var released = make(chan *Space, runtime.GOMAXPROCS(0))

const (
	initialMemos = 64
	maxMemos     = 1 << 14
	// maxPooled is the most nodes of a space that is kept for later. Few evaluations need more.
	maxPooled = 1 << 18
	// spread is the number of neighbouring buckets that share the parents of one node.
	spread = 64
)

// NewSpace returns an empty space.
func NewSpace() *Space {
	select {
	case s := <-released:
		return s.reset()
	default:
		return new(Space).reset()
	}
}

func (s *Space) reset() *Space {
	*s = Space{
		nodes: zeroed(s.nodes, 1), atoms: zeroed(s.atoms, 1), chains: s.chains[:0], memos: zeroed(s.memos, initialMemos),
		counted: s.counted,
	}
	return s
}

// Release gives the space's memory to a later NewSpace. The space must not be used again.
func (s *Space) Release() {
	if cap(s.nodes) > maxPooled {
		return
	}
	select {
	case released <- s:
	default:
	}
}

// Clone returns an independent space in which all the conditions of s mean the same.
func (s *Space) Clone() *Space {
	return &Space{
		nodes: slices.Clone(s.nodes), atoms: slices.Clone(s.atoms), chains: slices.Clone(s.chains), memos: slices.Clone(s.memos),
		shelved: s.shelved, work: s.work, standIns: maps.Clone(s.standIns),
	}
}

// Extract returns a space with only the atoms of some conditions, and a function that copies one of those to it.
func (s *Space) Extract(wanted []Cond) (*Space, func(Cond) Cond) {
	visited, numbers := map[Cond]bool{False: true}, map[int32]int32{}
	var visit func(c Cond)
	visit = func(c Cond) {
		if n := s.nodes[c>>1]; !visited[c&^1] {
			visited[c&^1], numbers[n.atom] = true, 0
			visit(n.low)
			visit(n.high)
		}
	}
	for _, c := range wanted {
		visit(s.standIn(c))
	}
	to := new(Space).reset()
	// The atoms keep their order, on which the diagrams rest.
	for _, number := range slices.Sorted(maps.Keys(numbers)) {
		numbers[number], to.atoms = int32(len(to.atoms)), append(to.atoms, s.atoms[number])
	}
	copies := map[Cond]Cond{False: False}
	var copyOf func(c Cond) Cond
	copyOf = func(c Cond) Cond {
		if _, done := copies[c&^1]; !done {
			n := s.nodes[c>>1]
			copies[c&^1] = to.branch(numbers[n.atom], copyOf(n.low), copyOf(n.high))
		}
		return copies[c&^1] ^ c&1
	}
	return to, func(c Cond) Cond { return copyOf(s.standIn(c)) }
}

// Shelve frees the tables of a space that may never be asked again. They are made anew when it is.
func (s *Space) Shelve() {
	s.nodes, s.chains, s.memos, s.shelved = slices.Clone(s.nodes), nil, nil, len(s.nodes)
}

func (s *Space) unshelve() {
	if s.memos == nil {
		s.refill()
	}
}

func (s *Space) refill() {
	s.memos = make([]memo, initialMemos)
	for i, n := range s.nodes[1:] {
		first := s.bucket(n.atom, n.low, n.high)
		s.nodes[i+1].next, *first = *first, int32(i+1)
	}
}

// zeroed returns n zero items, in the memory of old if they fit.
func zeroed[T any](old []T, n int) []T {
	if cap(old) < n {
		return make([]T, n)
	}
	clear(old[:n])
	return old[:n]
}

// Work returns the number of steps that all operations have taken.
func (s *Space) Work() int { return s.work }

// Size returns the number of nodes, none of which is ever freed.
func (s *Space) Size() int { return len(s.nodes) }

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

// Carefully runs code whose conditions are blurred no sooner than in an empty space.
func (s *Space) Carefully(run func()) {
	defer func(before bool) { s.careful = before }(s.careful)
	s.careful = true
	run()
}

func (s *Space) fullAllowance() int {
	if s.careful {
		return maxAllowance
	}
	return max(minAllowance, maxAllowance>>min(len(s.nodes)/roomy, 8))
}

// standIn returns what an operation takes for an operand.
func (s *Space) standIn(c Cond) Cond {
	s.unshelve()
	if !s.nodes[c>>1].blurred {
		return c
	}
	return s.standIns[c&^1] ^ c&1
}

func (s *Space) blurLarger(a, b Cond) {
	if s.size(a) < s.size(b) {
		a = b
	}
	if s.standIns == nil {
		s.standIns = map[Cond]Cond{}
	}
	s.standIns[a&^1] = s.Atom(s.atoms[s.nodes[a>>1].atom].layer, s.Marks(a)|Blurred)
	s.nodes[a>>1].blurred = true
}

// size returns the number of nodes under c, as far as a comparison needs it.
func (s *Space) size(c Cond) int {
	s.counted = s.counted[:0]
	s.count(int32(c >> 1))
	for _, number := range s.counted {
		s.nodes[number].counted = false
	}
	return len(s.counted)
}

func (s *Space) count(number int32) {
	if n := &s.nodes[number]; number != 0 && !n.counted && len(s.counted) <= maxAllowance/2 {
		n.counted, s.counted = true, append(s.counted, number)
		s.count(int32(n.low >> 1))
		s.count(int32(n.high >> 1))
	}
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
	s.unshelve()
	negated := low & 1
	low, high = low^negated, high^negated
	first := s.bucket(atom, low, high)
	for number := *first; number != 0; number = s.nodes[number].next {
		if n := &s.nodes[number]; n.atom == atom && n.low == low && n.high == high {
			return Cond(number<<1) | negated
		}
	}
	number := int32(len(s.nodes))
	if len(s.nodes) == cap(s.nodes) {
		s.nodes = slices.Grow(s.nodes, len(s.nodes))
	}
	s.nodes = append(s.nodes, node{atom: atom, low: low, high: high, next: *first, marks: s.atoms[atom].mark | s.nodes[low>>1].marks | s.nodes[high>>1].marks})
	if *first = number; 2*(len(s.nodes)-s.shelved) > len(s.memos) && len(s.memos) < maxMemos {
		s.growMemos()
	}
	return Cond(number<<1) | negated
}

// bucket returns the start of a node's chain. It lies near the number of the newest child, since most work is on
// recent nodes: a plain hash would miss the processor's cache each time.
func (s *Space) bucket(atom int32, low, high Cond) *int32 {
	at := int(max(int32(low>>1), int32(high>>1), atom)) + int(hash(atom, low, high)%spread)
	if at >= len(s.chains) {
		s.chains = append(s.chains, make([]int32, 2*at-len(s.chains)+1)...)
	}
	return &s.chains[at]
}

func (s *Space) memo(a, b Cond) *memo { return &s.memos[hash(0, a, b)&uint32(len(s.memos)-1)] }

func (s *Space) growMemos() {
	s.memos = zeroed(s.memos, min(maxMemos, max(initialMemos, 2<<bits.Len(uint(len(s.nodes)-s.shelved)))))
}

func hash(atom int32, a, b Cond) uint32 {
	mixed := (uint64(a)<<32 | uint64(uint32(b))) ^ uint64(atom)*0xC2B2AE3D27D4EB4F
	high, low := bits.Mul64(mixed, 0x9E3779B97F4A7C15)
	return uint32(high ^ low>>32)
}
