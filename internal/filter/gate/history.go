package gate

import "sort"

// history leads from a file as it is now back to what it was.
type history struct {
	path string
	// edits holds the edits of each patch, the latest patch first.
	edits [][]edit
}

// lines is a range of line numbers without its end.
type lines struct{ start, end int }

// edit is a run of removed and added lines.
type edit struct{ before, after lines }

// addEdit counts a line that is added or removed at the given earlier and later line numbers.
func addEdit(edits []edit, before, after int, added bool) []edit {
	if n := len(edits); n == 0 || edits[n-1].before.end != before || edits[n-1].after.end != after {
		edits = append(edits, edit{lines{before, before}, lines{after, after}})
	}
	if last := &edits[len(edits)-1]; added {
		last.after.end++
	} else {
		last.before.end++
	}
	return edits
}

// origin returns the earlier name of a file, and the earlier lines that one of its lines is or replaced.
func (c *Change) origin(path string, line int) (string, lines) {
	at := lines{line, line + 1}
	h := c.histories[path]
	if h == nil {
		return path, at
	}
	for _, edits := range h.edits {
		if at.start < at.end {
			at = lines{earlierLines(edits, at.start).start, earlierLines(edits, at.end-1).end}
		}
	}
	return h.path, at
}

func earlierLines(edits []edit, line int) lines {
	i := sort.Search(len(edits), func(i int) bool { return edits[i].after.start > line }) - 1
	if i >= 0 {
		if line < edits[i].after.end {
			return edits[i].before
		}
		line += edits[i].before.end - edits[i].after.end
	}
	return lines{line, line + 1}
}
