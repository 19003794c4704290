package process

import (
	"regexp"
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
)

// A command line may have dozens of optional variables. A world for each combination would never end, so such a word
// is in every world, and takes effect only where its guard holds.

var (
	assignmentWord = regexp.MustCompile(`^(-e|--env=)?[A-Za-z_]\w*=`)
	variableFlags  = []string{"-e", "--env", "-u"}
)

// guardable tells of each item whether it sets or removes a variable, or is the option before one that does.
func guardable(items []value.Item) []bool {
	text := func(i int) string {
		if t, ok := items[i].Value.(*value.Text); ok && !items[i].Spread {
			return t.String
		}
		return ""
	}
	found := make([]bool, len(items))
	for i := 1; i < len(items); i++ {
		hasFlag := slices.Contains(variableFlags, text(i-1))
		switch {
		case hasFlag && (items[i-1].When != items[i].When || i == 1):
		case assignmentWord.MatchString(text(i)), text(i-1) == "-u" && text(i) != "":
			found[i], found[i-1] = true, found[i-1] || hasFlag
		}
	}
	return found
}

// guard notes that a word is there where a condition holds.
func (m *Model) guard(l *Launching, word string, when cond.Cond) {
	if !slices.Contains(variableFlags, word) {
		l.guards[word] = m.Or(l.guards[word], when)
	}
}

// guardOf returns the condition that a word is there.
func (l *Launching) guardOf(word string) cond.Cond {
	for _, form := range []string{word, "-e" + word, "--env=" + word} {
		if when, guarded := l.guards[form]; guarded {
			return when
		}
	}
	return cond.True
}
