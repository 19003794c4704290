package parallel

import "sync"

// Memo computes each key's value once, without holding up other keys. The zero Memo is ready for concurrent use.
type Memo[K comparable, V any] struct{ values sync.Map }

// Get returns a key's value, which the first call for that key computes.
func (m *Memo[K, V]) Get(key K, compute func() V) V {
	stored, ok := m.values.Load(key)
	if !ok {
		stored, _ = m.values.LoadOrStore(key, &entry[V]{})
	}
	e := stored.(*entry[V])
	e.Do(func() {
		defer func() {
			if e.failure = recover(); e.failure != nil {
				panic(e.failure)
			}
		}()
		e.value = compute()
	})
	if e.failure != nil {
		panic(e.failure)
	}
	return e.value
}

// entry does what sync.OnceValue does. That keeps the function, so that even a call which finds its value would allocate it.
type entry[V any] struct {
	sync.Once
	value   V
	failure any
}

// Keys yields the keys that have been asked for, in no order.
func (m *Memo[K, V]) Keys(yield func(K) bool) {
	m.values.Range(func(key, _ any) bool { return yield(key.(K)) })
}
