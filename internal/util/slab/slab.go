// Package slab packs small values that live long. Allocated one by one among a parser's garbage, they would leave the
// heap full of holes, and give the collector millions of objects to mark.
package slab

// Few is the room on the stack in which to gather a list before it is kept.
const Few = 8

// blockSize is the most items in one block.
const blockSize = 256

// Of hands out room for one type. Its blocks grow with its use. The zero value is ready, but not for concurrent use.
type Of[T any] struct {
	free []T
	used int
}

// Keep returns a copy of some items with no spare capacity, or nil if there are none.
func (s *Of[T]) Keep(items ...T) []T {
	n := len(items)
	switch {
	case n == 0:
		return nil
	case n > blockSize/8:
		return append(make([]T, 0, n), items...)
	case n > len(s.free):
		s.free = make([]T, max(n, min(s.used/2, blockSize)))
	}
	kept := s.free[:n:n]
	s.free, s.used = s.free[n:], s.used+n
	copy(kept, items)
	return kept
}

// New returns a pointer to a copy of an item.
func (s *Of[T]) New(item T) *T { return &s.Keep(item)[0] }
