package process

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// A file's top level or a constructor often reads a key once, and keeps its value or the answer to a test of it.
// That code runs unwatched, so the function that uses the result takes the read and the test for its own.

// keptTest is a test of a key's presence that unwatched code made.
type keptTest struct {
	of   *value.Unknown
	kind seen.TestKind
}

// NoteEarlierReads logs the reads and tests behind a kept value, or its fields, once a function uses it.
func (m *Watcher) NoteEarlierReads(v value.Value, inField bool) {
	var use seen.Use
	m.addSources(&use, v, cond.True, 0)
	sources, tests := slices.Concat(use.Sources, m.sourcesOfFields(v)), m.testsBehind(v)
	for _, test := range tests {
		sources = append(sources, seen.Source{Read: test.of.Read})
	}
	for _, source := range sources {
		source.Read.InField = inField
		m.Outcome.Reads = lists.Union(m.Outcome.Reads, source.Read)
	}
	for _, test := range tests {
		m.NoteTest(test.of, test.kind)
	}
}

// testsBehind returns the kept tests on which a boolean, or one in an object's fields, depends.
func (m *Watcher) testsBehind(v value.Value) (tests []keptTest) {
	if len(m.keptTests) == 0 {
		return nil
	}
	answers := []value.Value{v}
	if object, ok := v.(*value.Record); ok && len(object.Entries) < limit.LongList {
		for _, e := range object.Entries {
			answers = append(answers, e.Value)
		}
	}
	for _, name := range m.Tracked() {
		test, ok := m.keptTests[name]
		if ok && slices.ContainsFunc(answers, func(answer value.Value) bool { return m.dependsOn(answer, test.of.Facts) }) {
			tests = append(tests, test)
		}
	}
	return tests
}

func (m *Watcher) dependsOn(answer value.Value, facts *value.Facts) bool {
	return slices.ContainsFunc(value.OptionsOf(answer), func(o value.Option) bool {
		holds, isBoolean := o.Value.(cond.Cond)
		return isBoolean && slices.ContainsFunc([]cond.Cond{facts.Exists, facts.Filled}, func(atom cond.Cond) bool {
			return !atom.Constant() && m.Given(holds, atom, true) != m.Given(holds, atom, false)
		})
	})
}
