// Package slab packs small values that live long. Allocated one by one among a parser's garbage, they would leave the
// heap full of holes, and give the collector millions of objects to mark.
package slab

// blockSize is in items.
const blockSize = 256

// Of hands out room for one type. The zero value packs nothing, which suits values that do not live long.
// It is not safe for concurrent use.
type Of[T any] struct {
	packs bool
	free  []T
}

// Packing returns a slab that packs.
func Packing[T any]() Of[T] { return Of[T]{packs: true} }

// Keep returns a copy of some items with no spare capacity, or nil if there are none.
func (s *Of[T]) Keep(items ...T) []T {
	n := len(items)
	switch {
	case n == 0:
		return nil
	case !s.packs || n > blockSize/8:
		return append(make([]T, 0, n), items...)
	case n > len(s.free):
		s.free = make([]T, blockSize)
	}
	kept := s.free[:n:n]
	s.free = s.free[n:]
	copy(kept, items)
	return kept
}

// New returns a pointer to a copy of an item.
func (s *Of[T]) New(item T) *T { return &s.Keep(item)[0] }
