package cli

import (
	"math"
	"testing"
)

func TestTheCollectorsLimit(t *testing.T) {
	const none = math.MaxInt64 >> 20
	for _, megabytes := range []struct{ live, most, want int64 }{
		{10, none, 640}, {430, none, 640}, {520, none, 650}, {1000, none, 2500}, {1000, 2000, 1400}, {10, 400, 280}, {1600, 2000, 1800},
	} {
		if got := limitFor(megabytes.live<<20, softLimit, megabytes.most<<20) >> 20; got != megabytes.want {
			t.Errorf("%+v: got %d", megabytes, got)
		}
	}
}

func TestTheBrakeCollectsOnlyWhereThatFreesMemory(t *testing.T) {
	var heap, live, collections int64
	b := &brake{level: 1000, inUse: func() int64 { return heap }, collect: func() { heap, collections = live, collections+1 }}
	for _, step := range []struct{ heap, live, want int64 }{{900, 500, 0}, {1100, 500, 1}, {1100, 1080, 2}, {1200, 1080, 2}, {1300, 1080, 3}} {
		heap, live = step.heap, step.live
		if b.apply(); collections != step.want {
			t.Errorf("%+v: %d collections", step, collections)
		}
	}
}
