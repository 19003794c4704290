package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// heapGrowth is GOGC: a run is short and keeps most of what it allocates, so early collections find little.
	heapGrowth = 400
	// softLimit is the memory in bytes past which the collector works harder.
	softLimit = 600 << 20
)

// tuneGC trades memory for speed, unless the user has tuned the garbage collector.
func tuneGC() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(heapGrowth)
		followLiveHeap()
	}
}

// followLiveHeap sets the limit now and after each collection. Under a fixed one, a huge project would only collect.
func followLiveHeap() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(max(softLimit, int64(live[0].Value.Uint64())*3/2))
	runtime.AddCleanup(new(*byte), func(struct{}) { followLiveHeap() }, struct{}{})
}
