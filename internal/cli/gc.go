package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"

	"github.com/envlint/envlint/internal/util/parallel"
)

const (
	// heapGrowth is GOGC: a run is short and keeps most of what it allocates, so early collections find little.
	heapGrowth = 400
	// softLimit is the memory in bytes past which the collector works harder.
	softLimit = 640 << 20
	// largeHeap is the live heap past which a run cannot stay near softLimit, and gets room in proportion.
	largeHeap = 520 << 20
)

// otherVersions counts the versions of a project that the run holds beside the first. Each raises the limit by half.
var otherVersions atomic.Int64

// tuneGC trades memory for speed, unless the user has tuned the garbage collector.
func tuneGC() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(heapGrowth)
		most := memoryCap()
		followLiveHeap(most)
		if most < math.MaxInt64 {
			parallel.PauseWith((&brake{level: most / 100 * 65, inUse: heapInUse, collect: runtime.GC}).apply)
		}
	}
}

// brake stops all work for a collection once the heap is near a cap. The collector alone lets work run on past its limit.
type brake struct {
	sync.Mutex
	level   int64
	inUse   func() int64
	collect func()
}

func (b *brake) apply() {
	b.Lock()
	defer b.Unlock()
	if b.inUse() > b.level {
		b.collect()
		// A heap that is all live must not be collected for each item.
		b.level = max(b.level, b.inUse()*9/8)
	}
}

func heapInUse() int64 { return bytesOf("/memory/classes/heap/objects:bytes") }

func bytesOf(metric string) int64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// followLiveHeap sets the limit now and after each collection. Under a fixed one, a huge project would only collect.
func followLiveHeap(most int64) {
	debug.SetMemoryLimit(limitFor(bytesOf("/gc/heap/live:bytes"), softLimit+otherVersions.Load()*softLimit/2, most))
	runtime.AddCleanup(new(*byte), followLiveHeap, most)
}

// limitFor leaves a part of the most that the process may have to the parsers, the threads' stacks, and the
// gaps in the heap, which count against a limit on address space.
func limitFor(live, least, most int64) int64 {
	limit := max(least, live*5/4)
	if live > largeHeap {
		limit = live * 5 / 2
	}
	return min(limit, max(most/100*70, live*9/8))
}
