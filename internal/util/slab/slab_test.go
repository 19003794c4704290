package slab

import (
	"slices"
	"testing"
)

func TestKeptListsAreIndependent(t *testing.T) {
	for name, s := range map[string]Of[int]{"packing": Packing[int](), "plain": {}} {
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
			t.Errorf("%s: a kept list was changed through another", name)
		}
	}
}
