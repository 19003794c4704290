package value

import (
	"strings"
	"unicode"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir/hole"
)

// Code that goes through all of a map's variables skips the values that are missing, empty, huge or unprintable. That
// says nothing about one key, so its value is taken for a plain word, unless other code has shown that it may be missing.

// longestWord is the length that no such value exceeds.
const longestWord = 100

func assumeWord(d *Domain, e *Entry) {
	if e.Key.Listed || !d.Host.Identifies(e.Key.String) {
		return
	}
	for _, o := range OptionsOf(e.Value) {
		if u, ok := o.Value.(*Unknown); ok && u.Facts == nil && u.Variable == nil {
			u.IsWord, u.Facts = true, &Facts{Exists: cond.True, Filled: cond.True}
		}
	}
}

func isWord(v Value) bool {
	u, ok := v.(*Unknown)
	return ok && u.IsWord
}

func isUnprintable(v Value) bool {
	t, ok := v.(*Text)
	return ok && hole.Known(t.String) && strings.ContainsFunc(t.String, unicode.IsControl)
}
