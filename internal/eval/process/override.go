package process

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/util/lists"
)

// Code that lays extra variables over an environment often drops the old entries for them first. With unknown extras
// that looks like a removal of unknown names, but it is only an unknown addition.

// membership is a test of a key's name against something from an unknown collection.
type membership struct {
	holds  cond.Cond
	source *value.Unknown
}

// NoteMembership notes a test of a key's name against something unknown.
func (m *Model) NoteMembership(holds cond.Cond, a, b value.Value) {
	if t, ok := b.(*value.Text); ok && value.IsListedKey(t) {
		a, b = b, a
	}
	if t, ok := a.(*value.Text); ok && value.IsListedKey(t) {
		if source := m.SourceOf(b, 2); source != nil {
			name, _, _ := value.CutAssignment(t.String)
			m.memberships[name] = append(m.memberships[name], membership{holds, source})
		}
	}
}

// noteAppended notes the unknown collections in a list of assignments, and those that they have turned out to be made of.
// A test may have been made at any of these stages.
func (m *Model) noteAppended(assignments value.Value, depth int) {
	for _, o := range value.OptionsOf(assignments) {
		m.Step(1)
		switch v := o.Value.(type) {
		case *value.Unknown:
			if m.appended = lists.Union(m.appended, m.SourceOf(v, 0)); v.Value != nil && depth > 0 {
				m.noteAppended(v.Value, depth-1)
			}
		case *value.List:
			for _, it := range v.Items {
				if it.Spread && depth > 0 {
					m.noteAppended(it.Value, depth-1)
				}
			}
		}
	}
}

// unlessOverridden returns the condition that a key is there, given that it is not among the unknown additions.
func (m *Model) unlessOverridden(name string, present cond.Cond, additions []*value.Unknown) cond.Cond {
	for _, test := range m.memberships[name] {
		if slices.Contains(additions, test.source) || slices.Contains(m.appended, test.source) {
			present = m.Given(present, test.holds, false)
		}
	}
	return present
}
