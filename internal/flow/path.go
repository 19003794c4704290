package flow

import (
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// path is the part of a value that a search is after: a sequence of steps, each a field's name or one of those below.
type path string

// The steps that are no field. A position in a list is itemMark and its number.
const (
	itemMark  = "\x01"
	firstItem = itemMark + "0"
	anyItem   = itemMark + "*"
	// program is the word of a command line that names what it runs, and everything is each string inside a value.
	// They come last, and no step uses them up.
	program    = "\x02program"
	everything = "\x02everything"

	separator = "\x00"
)

// maxSteps bounds a path, which would grow for ever along a linked list.
const maxSteps = 6

func itemAt(position int) string { return itemMark + strconv.Itoa(position) }

func isItem(step string) bool  { return strings.HasPrefix(step, itemMark) }
func isGoal(step string) bool  { return step == program || step == everything }
func isField(step string) bool { return step != "" && !isItem(step) && !isGoal(step) }

func pathOf(step string) path { return path(step + separator) }

// after returns the path that takes a step first.
func (p path) after(step string) path { return pathOf(step) + p }

// next returns the first step, or "", and what is left once it is taken.
func (p path) next() (step string, rest path) {
	step, tail, _ := strings.Cut(string(p), separator)
	if isGoal(step) {
		return step, p
	}
	return step, path(tail)
}

func (p path) tooLong() bool { return strings.Count(string(p), separator) > maxSteps }

// fields returns the steps that are fields, and what follows the last of them.
func (p path) fields() (names []string, rest path) {
	rest = p
	for step, tail := p.next(); step != "" && !isGoal(step); step, tail = tail.next() {
		if isField(step) {
			names, rest = append(names, step), tail
		}
	}
	return names, rest
}

// goal returns what a path asks of a string: program, everything, or "" if a string cannot be what it is after.
// A string stands for the list of its words, as it does once it is split.
func (p path) goal() string {
	step, rest := p.next()
	for step == firstItem || step == anyItem {
		step, rest = rest.next()
	}
	if isGoal(step) {
		return step
	}
	return ""
}

// inside returns what is left of a path inside a value that was stored at another, if the two can meet.
func (p path) inside(stored path) (rest path, meets bool) {
	for stored != "" {
		var have, want string
		have, stored = stored.next()
		want, p = p.next()
		if !fits(have, want) {
			return "", false
		}
	}
	return p, true
}

func fits(stored, wanted string) bool {
	switch wanted {
	case "":
		return false
	case everything, anyItem:
		return true
	case program:
		return stored == firstItem
	case firstItem:
		return stored == firstItem || stored == anyItem
	}
	return stored == wanted || stored == anyItem
}

// stepOf returns the step that a subscript takes.
func stepOf(key ir.Expr) string {
	switch k := key.(type) {
	case *ir.Str:
		if isField(k.Value) && !strings.Contains(k.Value, separator) {
			return k.Value
		}
	case *ir.Int:
		return itemAt(k.Value)
	}
	return anyItem
}
