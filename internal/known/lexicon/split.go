// Package lexicon reads identifiers as words, whichever way a language joins them.
package lexicon

import (
	"iter"
	"slices"
	"strings"
)

// Split returns the lower-case words of an identifier: "workerID" and "WORKER_ID" both give worker, id.
// Only ASCII letters make words, so digits are dropped.
func Split(name string) (parts []string) {
	for word := range wordsOf(name) {
		parts = append(parts, strings.ToLower(word))
	}
	return parts
}

// wordsOf gives an identifier's words as they are written.
func wordsOf(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := -1
		for i := 0; i <= len(name); i++ {
			letter := i < len(name) && (upper(name[i]) || lower(name[i]))
			if start >= 0 && (!letter || startsWord(name, i)) {
				if !yield(name[start:i]) {
					return
				}
				start = -1
			}
			if letter && start < 0 {
				start = i
			}
		}
	}
}

func isAmong(word string, wanted []string) bool {
	return slices.ContainsFunc(wanted, func(other string) bool { return len(other) == len(word) && strings.EqualFold(other, word) })
}

// Any reports whether one of an identifier's words is among the wanted ones.
func Any(name string, wanted ...string) bool {
	for word := range wordsOf(name) {
		if isAmong(word, wanted) {
			return true
		}
	}
	return false
}

// Last reports whether an identifier ends in one of the given words, which are in lower case.
func Last(name string, wanted ...string) bool {
	var last string
	for word := range wordsOf(name) {
		last = word
	}
	return last != "" && isAmong(last, wanted)
}

func startsWord(name string, i int) bool {
	plural := strings.HasPrefix(name[i+1:], "s") && (i+2 == len(name) || !lower(name[i+2]))
	return upper(name[i]) && (lower(name[i-1]) || i+1 < len(name) && lower(name[i+1]) && !plural)
}

func upper(c byte) bool { return 'A' <= c && c <= 'Z' }
func lower(c byte) bool { return 'a' <= c && c <= 'z' }

// Spelling returns a test for the identifiers that have a name's words, as agentName has those of AGENT_NAME.
func Spelling(name string) func(identifier string) bool {
	words := Split(name)
	return func(identifier string) bool { return slices.Equal(Split(identifier), words) }
}
