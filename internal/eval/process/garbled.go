package process

import (
	"slices"

	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// An unknown program that was made from text which names a key may be an assignment, or a command line with one.

// noteGarbled notes such keys for a launch and, in text that the code wrote for a shell, for the commands after it.
func (m *Model) noteGarbled(l *Launching, program string) {
	l.garbled = m.SpelledIn(m.wordValue(l, program))
	if m.Process.Inline && l.garbled != nil {
		m.garbled[m.Process] = lists.Union(m.garbled[m.Process], l.garbled...)
	}
}

// doubtGarbled makes the fate of those keys unknown, where nothing else decides them.
func (m *Model) doubtGarbled(l *Launching, env *seen.Env) {
	for _, name := range slices.Concat(l.garbled, m.garbled[m.Process]) {
		if env.Keys[name].State.Has(seen.Inherited | seen.InheritedIfLacking | seen.Absent) {
			env.Doubt(name, l.Stack.Last().At)
		}
	}
}
