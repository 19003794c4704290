package parallel

import "sync"

// Memo computes each key's value once, without holding up other keys. The zero Memo is ready for concurrent use.
type Memo[K comparable, V any] struct{ values sync.Map }

// Get returns a key's value, which the first call for that key computes.
func (m *Memo[K, V]) Get(key K, compute func() V) V {
	value, ok := m.values.Load(key)
	if !ok {
		value, _ = m.values.LoadOrStore(key, sync.OnceValue(compute))
	}
	return value.(func() V)()
}

// Keys yields the keys that have been asked for, in no order.
func (m *Memo[K, V]) Keys(yield func(K) bool) {
	m.values.Range(func(key, _ any) bool { return yield(key.(K)) })
}
