// Package position turns byte offsets into lines and columns.
package position

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// Index finds the lines of one UTF-8 text. Lines end in LF or CRLF, and are numbered from 1.
type Index struct {
	text   []byte
	starts []int
}

// NewIndex indexes a text, which must not change afterwards.
func NewIndex(text []byte) *Index {
	starts := make([]int, 1, bytes.Count(text, []byte{'\n'})+1)
	for offset := 0; ; {
		length := bytes.IndexByte(text[offset:], '\n')
		if length < 0 {
			return &Index{text, starts}
		}
		offset += length + 1
		starts = append(starts, offset)
	}
}

// Lines returns the number of lines. The text after the last line break counts, even if it is empty.
func (x *Index) Lines() int { return len(x.starts) }

// LineOf returns the line that holds an offset.
func (x *Index) LineOf(offset int) int {
	line, _ := slices.BinarySearch(x.starts, x.clamp(offset)+1)
	return line
}

// Locate returns the line of an offset and its column, in characters from 1.
func (x *Index) Locate(offset int) (line, column int) {
	line = x.LineOf(offset)
	return line, utf8.RuneCount(x.Slice(x.starts[line-1], offset)) + 1
}

// Bounds returns the offsets between which a line stands, without its line break.
func (x *Index) Bounds(line int) (start, end int) {
	start, end = x.starts[line-1], len(x.text)
	if line < len(x.starts) {
		end = x.starts[line] - 1
	}
	if end > start && x.text[end-1] == '\r' {
		end--
	}
	return start, end
}

// Line returns the text of a line, without its line break.
func (x *Index) Line(line int) []byte { return x.Slice(x.Bounds(line)) }

// Slice returns as much of the text between two offsets as there is.
func (x *Index) Slice(start, end int) []byte {
	start = x.clamp(start)
	return x.text[start:max(start, x.clamp(end))]
}

func (x *Index) clamp(offset int) int { return min(max(offset, 0), len(x.text)) }
