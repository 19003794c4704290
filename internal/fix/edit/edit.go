// Package edit holds what the fixers of all languages share: requests, edits, and the layout of source text.
package edit

import (
	"cmp"
	"slices"
)

// Edit replaces a range of bytes in a file's decoded text.
type Edit struct {
	File       string
	Start, End int
	Text       string
}

// Patch is edits that belong together. Each key gets an insertion of its own where the syntax allows, so that patches
// which add some of the same keys in one place can be merged.
type Patch []Edit

// Merge sorts edits, drops repeated ones and joins insertions at one place. It is false if two of them overlap.
func Merge(edits Patch) (Patch, bool) {
	sorted := slices.Clone(edits)
	slices.SortStableFunc(sorted, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	var merged Patch
	taken := map[Edit]bool{}
	for _, e := range sorted {
		if taken[e] {
			continue
		}
		taken[e] = true
		last := len(merged) - 1
		switch {
		case last < 0 || merged[last].File != e.File:
			merged = append(merged, e)
		case merged[last].End > e.Start:
			return nil, false
		case merged[last].Start == e.End:
			merged[last].Text += e.Text
		default:
			merged = append(merged, e)
		}
	}
	return merged, true
}

// Apply returns a file's text after a merged patch.
func (p Patch) Apply(file, text string) string {
	var result []byte
	done := 0
	for _, e := range p {
		if e.File == file {
			result = append(append(result, text[done:e.Start]...), e.Text...)
			done = e.End
		}
	}
	return string(result) + text[done:]
}

// Compatible reports whether two patches can be merged.
func Compatible(a, b Patch) bool {
	_, ok := Merge(slices.Concat(a, b))
	return ok
}
