// Package hole marks the unknown pieces of a string with private-use characters.
//
// A partly known string stays an ordinary Go string, so it can be split, matched and parsed as shell, and its
// unknown pieces come out the other side.
package hole

import "strings"

const (
	first = 0x100000
	// Max is the number of different holes.
	Max = 0xFFFC
	// Any is an unknown piece about which nothing more is known.
	Any = string(rune(first + Max))
	// Words is an unknown number of unknown arguments, as a whole word of a command line.
	Words = string(rune(first + Max + 1))
	// lead is the first byte of every hole in UTF-8, and of no other character.
	lead = 0xF4
	// Size is the length of a hole in bytes.
	Size = 4
)

// New returns the hole with the given number, which is below Max.
func New(number int) string { return string(rune(first + number)) }

// Number returns the number of a hole, and false for any other character.
func Number(r rune) (int, bool) { return int(r - first), r >= first }

// Index returns the position of the first hole in s, or -1.
func Index(s string) int { return strings.IndexByte(s, lead) }

// Count returns the number of holes in s.
func Count(s string) int { return strings.Count(s, string([]byte{lead})) }

// Known reports whether s has no holes.
func Known(s string) bool { return Index(s) < 0 }

// Head returns the known text before the first hole.
func Head(s string) string {
	if i := Index(s); i >= 0 {
		return s[:i]
	}
	return s
}

// Tail returns the known text after the last hole.
func Tail(s string) string {
	if i := strings.LastIndexByte(s, lead); i >= 0 {
		return s[min(i+Size, len(s)):]
	}
	return s
}

// Fill replaces each hole by what fill returns for it.
func Fill(s string, fill func(hole rune) string) string {
	if Known(s) {
		return s
	}
	var filled strings.Builder
	for _, r := range s {
		if r >= first {
			filled.WriteString(fill(r))
		} else {
			filled.WriteRune(r)
		}
	}
	return filled.String()
}

// Show writes each hole as an ellipsis, for people to read.
func Show(s string) string { return Fill(s, func(rune) string { return "…" }) }

// Anonymous returns s with holes that stand for nothing in particular. Words is left as it is.
func Anonymous(s string) string {
	return Fill(s, func(r rune) string {
		if string(r) == Words {
			return Words
		}
		return Any
	})
}
