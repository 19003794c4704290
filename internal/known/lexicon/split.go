// Package lexicon reads identifiers as words, whichever way a language joins them.
package lexicon

import (
	"slices"
	"strings"
)

// Split returns the lower-case words of an identifier: "workerID" and "WORKER_ID" both give worker, id.
// Only ASCII letters make words, so digits are dropped.
func Split(name string) []string {
	var parts []string
	start := -1
	for i := 0; i <= len(name); i++ {
		letter := i < len(name) && (upper(name[i]) || lower(name[i]))
		if start >= 0 && (!letter || startsWord(name, i)) {
			parts = append(parts, strings.ToLower(name[start:i]))
			start = -1
		}
		if letter && start < 0 {
			start = i
		}
	}
	return parts
}

// Any reports whether one of an identifier's words is among the wanted ones.
func Any(name string, wanted ...string) bool {
	return slices.ContainsFunc(Split(name), func(word string) bool { return slices.Contains(wanted, word) })
}

// Last reports whether an identifier ends in one of the given words, which are in lower case.
func Last(name string, wanted ...string) bool {
	parts := Split(name)
	return len(parts) > 0 && slices.Contains(wanted, parts[len(parts)-1])
}

func startsWord(name string, i int) bool {
	plural := strings.HasPrefix(name[i+1:], "s") && (i+2 == len(name) || !lower(name[i+2]))
	return upper(name[i]) && (lower(name[i-1]) || i+1 < len(name) && lower(name[i+1]) && !plural)
}

func upper(c byte) bool { return 'A' <= c && c <= 'Z' }
func lower(c byte) bool { return 'a' <= c && c <= 'z' }
