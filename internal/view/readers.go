package view

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// reader is a place that reads the variable as its process inherited it.
type reader struct {
	at ir.Span
	// entries are the files from which evaluation came to it, and habits what it does with the value.
	entries, habits []string
	// reached means that it is listed under a launch.
	reached bool
	// setters are the lines whose value it can get.
	setters []ir.Span
}

func (t *tracer) findReaders() {
	byPlace := map[ir.Span]*reader{}
	for _, read := range t.Result.Log.Reads {
		if read.Key != t.key {
			continue
		}
		at := read.Frame().At
		if byPlace[at] == nil {
			byPlace[at] = &reader{at: at}
			t.readers = append(t.readers, byPlace[at])
		}
		if !t.launched(read) {
			byPlace[at].entries = lists.Union(byPlace[at].entries, read.Stack[0].At.File)
		}
		t.accounted[t.place(read.Stack.Last().At)] = true
	}
	note := func(read *seen.Read, habit string) {
		if r := byPlace[read.Frame().At]; r != nil && read.Key == t.key {
			r.habits = lists.Union(r.habits, habit)
		}
	}
	for _, scene := range t.Result.Log.Scenes {
		for _, test := range scene.Tests {
			switch test.Kind {
			case seen.Exists:
				note(test.Read, "takes an empty value as set")
			case seen.Matches:
				note(test.Read, "compares it with a stored value")
			}
		}
		for _, use := range scene.Uses {
			for _, first := range use.Sources {
				for _, later := range use.Sources {
					if scene.FallsBack(later, first.Read.Key) {
						note(first.Read, "falls back to "+later.Read.Key)
						note(later.Read, "uses it for want of "+first.Read.Key)
					}
				}
			}
		}
	}
}

// launched reports whether a read was made in a script that the evaluated code started.
func (t *tracer) launched(read *seen.Read) bool {
	return slices.ContainsFunc(read.Stack[:len(read.Stack)-1], func(f seen.Frame) bool { return t.scriptLaunches[f.At] })
}

// readersIn returns the readers that may run as part of the project's program that a launch starts.
func (t *tracer) readersIn(l *seen.Launch) []*reader {
	files := t.Result.Judge.FilesOf(l)
	return lists.Filter(t.readers, func(r *reader) bool {
		return slices.ContainsFunc(r.entries, func(file string) bool { return files[file] }) ||
			l.Script != nil && slices.ContainsFunc(l.Script.Reads, func(read *seen.Read) bool { return read.Key == t.key && read.Frame().At == r.at })
	})
}

// readerNode returns a reader's line. values are what it can get, if that is known.
func (t *tracer) readerNode(r *reader, values []string) *node {
	n := &node{at: r.at, text: "reads it"}
	if len(values) > 0 {
		n.text = "reads " + either(values)
	}
	n.text = strings.Join(append([]string{n.text}, r.habits...), "; ")
	var faults []string
	for _, f := range t.Findings {
		if (t.Pedantic || !f.Pedantic) && f.At == r.at && slices.Contains(f.Keys, t.key) {
			faults = lists.Union(faults, f.Rule)
		}
	}
	n.fault = strings.Join(faults, ", ")
	return n
}
