package position

import (
	"slices"
	"testing"
)

func TestLines(t *testing.T) {
	for text, want := range map[string][]string{
		"":             {""},
		"a":            {"a"},
		"a\n":          {"a", ""},
		"a\r\n\r\n\nb": {"a", "", "", "b"},
		"a\rb\n":       {"a\rb", ""},
	} {
		index := NewIndex([]byte(text))
		var got []string
		for line := 1; line <= index.Lines(); line++ {
			got = append(got, string(index.Line(line)))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLocate(t *testing.T) {
	index := NewIndex([]byte("é😀x\r\n\tb\n"))
	for _, test := range []struct{ offset, line, column int }{
		{-1, 1, 1}, {0, 1, 1}, {2, 1, 2}, {6, 1, 3}, {7, 1, 4}, {9, 2, 1}, {10, 2, 2}, {11, 2, 3}, {12, 3, 1}, {99, 3, 1},
	} {
		if line, column := index.Locate(test.offset); line != test.line || column != test.column {
			t.Errorf("offset %d is at %d:%d, want %d:%d", test.offset, line, column, test.line, test.column)
		}
	}
}

func TestSliceStaysWithinTheText(t *testing.T) {
	index := NewIndex([]byte("abc"))
	for bounds, want := range map[[2]int]string{{1, 2}: "b", {-5, 99}: "abc", {2, 1}: "", {7, 9}: ""} {
		if got := string(index.Slice(bounds[0], bounds[1])); got != want {
			t.Errorf("%v: got %q, want %q", bounds, got, want)
		}
	}
}
