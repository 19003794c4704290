package slab

import (
	"slices"
	"testing"
)

func TestKeptListsAreIndependent(t *testing.T) {
	var s Of[int]
	var kept, want [][]int
	for length := range blockSize {
		items := slices.Repeat([]int{length}, length%(blockSize/4))
		kept, want = append(kept, s.Keep(items...)), append(want, slices.Clone(items))
		clear(items)
	}
	for _, items := range kept {
		_ = append(items, -1)
	}
	if !slices.EqualFunc(kept, want, slices.Equal) || kept[0] != nil {
		t.Error("a kept list was changed through another")
	}
}
