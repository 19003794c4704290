package parallel

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"
)

func TestMapCallsOnceForEachItemAndKeepsTheOrder(t *testing.T) {
	for _, count := range []int{0, 1, 1000} {
		items, want := make([]int, count), make([]int, count)
		for i := range items {
			items[i], want[i] = i, -i
		}
		var calls atomic.Int64
		got := Map(items, func(item int) int {
			calls.Add(1)
			runtime.Gosched()
			return -item
		})
		if !slices.Equal(got, want) || calls.Load() != int64(count) {
			t.Errorf("%d items: %d calls gave %v", count, calls.Load(), got)
		}
	}
}

func TestMapWorksOnSeveralItemsAtOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	meeting := make(chan struct{})
	met := Map([]int{1, 2}, func(int) bool {
		select {
		case meeting <- struct{}{}:
		case <-meeting:
		case <-time.After(10 * time.Second):
			return false
		}
		return true
	})
	if slices.Contains(met, false) {
		t.Error("the calls ran one after the other")
	}
}

func TestFilterKeepsTheOrder(t *testing.T) {
	got := Filter([]int{5, 2, 3, 8, 1}, func(item int) bool { return item%2 == 1 })
	if want := []int{5, 3, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMapRaisesAPanicInItsCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "two" {
			t.Errorf("recovered %v", cause)
		}
	}()
	Map([]int{1, 2, 3}, func(n int) int {
		if n == 2 {
			panic("two")
		}
		return n
	})
}
