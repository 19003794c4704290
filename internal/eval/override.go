package eval

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
)

// Code that lays extra variables over an environment often drops the old entries for them first. With unknown extras
// that looks like a removal of unknown names, but it is only an unknown addition.

// membership is a test of a key's name against something from an unknown collection.
type membership struct {
	holds  cond.Cond
	source *unknown
}

// sourceOf returns the unknown that a value was first taken from, or nil.
func (m *machine) sourceOf(v value, depth int) (source *unknown) {
	if depth < 0 {
		return nil
	}
	switch v := v.(type) {
	case *unknown:
		if v.variable == nil && v != m.otherName {
			source = v
			if v.source != nil {
				source = v.source
			}
		}
	case *text:
		m.eachHole(v.s, func(inner value) {
			if source == nil {
				source = m.sourceOf(inner, depth-1)
			}
		})
	case *choice:
		for i := 0; source == nil && i < len(v.options); i++ {
			source = m.sourceOf(v.options[i].v, depth-1)
		}
	}
	return source
}

func (m *machine) noteMembership(holds cond.Cond, a, b value) {
	if t, ok := b.(*text); ok && isListedKey(t) {
		a, b = b, a
	}
	if t, ok := a.(*text); ok && isListedKey(t) {
		if source := m.sourceOf(b, 2); source != nil {
			name, _, _ := cutAssignment(t.s)
			m.memberships[name] = append(m.memberships[name], membership{holds, source})
		}
	}
}

// unlessOverridden returns the condition that a key is there, given that it is not among the unknown additions.
func (m *machine) unlessOverridden(name string, present cond.Cond, additions []*unknown) cond.Cond {
	for _, test := range m.memberships[name] {
		if slices.Contains(additions, test.source) {
			present = m.Given(present, test.holds, false)
		}
	}
	return present
}
