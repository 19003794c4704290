package shellsyntax

import (
	"reflect"
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// edit replaces a range by a text that is at least as long.
type edit struct {
	start, end int
	text       string
}

func insert(at int, text string) edit { return edit{at, at, text} }

// respelled is a script after some edits.
type respelled struct {
	text string
	// added holds the offsets in text of the bytes that the edits added, sorted.
	added []int
}

// with applies edits that are given in the order of the text.
func (r respelled) with(edits []edit) respelled {
	r.added = slices.Clone(r.added)
	for _, e := range slices.Backward(edits) {
		growth := len(e.text) - (e.end - e.start)
		r.text = r.text[:e.start] + e.text + r.text[e.end:]
		later, _ := slices.BinarySearch(r.added, e.end)
		for i := later; i < len(r.added); i++ {
			r.added[i] += growth
		}
		for i := range growth {
			r.added = slices.Insert(r.added, later+i, e.end+i)
		}
	}
	return r
}

// original turns an offset in the text into one in the script as it was written.
func (r respelled) original(offset int) int {
	earlier, _ := slices.BinarySearch(r.added, offset)
	return offset - earlier
}

// restorePositions makes the offsets of a tree those of the script as it was written.
func (r respelled) restorePositions(file *syntax.File) {
	if len(r.added) > 0 {
		r.restore(reflect.ValueOf(file))
	}
}

func (r respelled) restore(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		r.restore(value.Elem())
	case reflect.Slice:
		for i := range value.Len() {
			r.restore(value.Index(i))
		}
	case reflect.Struct:
		if pos, isPos := value.Addr().Interface().(*syntax.Pos); !isPos {
			for _, field := range value.Fields() {
				r.restore(field)
			}
		} else if pos.IsValid() {
			*pos = syntax.NewPos(uint(r.original(int(pos.Offset()))), pos.Line(), pos.Col())
		}
	}
}
