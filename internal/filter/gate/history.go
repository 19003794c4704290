package gate

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// lineMap gives each line of a file its number in another version, or 0 if the change added, removed or edited it.
// Entry 0 stands before the first line, and the last entry after the last line.
type lineMap []int

// then returns the map that follows m and then next.
func (m lineMap) then(next lineMap) lineMap {
	both := make(lineMap, len(m))
	for line, other := range m {
		both[line] = next[min(other, len(next)-1)]
	}
	return both
}

func (m lineMap) inverse() lineMap {
	back := make(lineMap, m[len(m)-1]+1)
	for line, other := range m {
		if other != 0 {
			back[other] = line
		}
	}
	return back
}

// compareLines maps the lines of a text to those of its earlier version, where no patch does.
func compareLines(before, after []byte) lineMap {
	old, now := slices.Collect(strings.Lines(string(before))), slices.Collect(strings.Lines(string(after)))
	m, next := lineMap{0}, 1
	for _, edit := range append(lcs.DiffLines(old, now), lcs.Diff{Start: len(old), End: len(old), ReplStart: len(now), ReplEnd: len(now)}) {
		for ; len(m) <= edit.ReplStart; next++ {
			m = append(m, next)
		}
		m, next = append(m, make(lineMap, edit.ReplEnd-edit.ReplStart)...), edit.End+1
	}
	return append(m, next)
}

// history leads from one version of a file to the other.
type history struct {
	path  string
	lines lineMap
}

// Counterpart is what stands for a line in the other version of the project.
type Counterpart struct {
	// Path is "" if the change added or deleted the file.
	Path string
	// The lines from Start to before End are the line itself, if it is Kept, or else those in its place. They may be none.
	Start, End int
	Kept       bool
}

// Has reports whether a line is part of the counterpart.
func (c Counterpart) Has(path string, line int) bool {
	return path == c.Path && c.Start <= line && line < c.End
}

// Earlier returns what a line was before the change.
func (c *Change) Earlier(path string, line int) Counterpart { return c.follow(c.back, path, line) }

// Later returns what the change made of an earlier line.
func (c *Change) Later(path string, line int) Counterpart { return c.follow(c.forth, path, line) }

func (c *Change) follow(histories map[string]*history, path string, line int) Counterpart {
	h := histories[path]
	if _, changed := c.Before[path]; !changed {
		return Counterpart{path, line, line + 1, true}
	} else if h == nil {
		return Counterpart{}
	}
	line = min(line, len(h.lines)-1)
	if other := h.lines[line]; other != 0 {
		return Counterpart{h.path, other, other + 1, true}
	}
	above, below := line, line
	for above > 0 && h.lines[above] == 0 {
		above--
	}
	for h.lines[below] == 0 {
		below++
	}
	return Counterpart{Path: h.path, Start: h.lines[above] + 1, End: h.lines[below]}
}
