package shell

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

// generated is shell text that was made at run time. Its nodes all stand at the call that runs it, so this tells
// where a word of it was written.
type generated struct {
	*value.Text
	parts []*value.Text
}

// placeOf returns where the innermost part that has some text was written.
func (g *generated) placeOf(text string) ir.Span {
	for _, part := range slices.Backward(g.parts) {
		if strings.Contains(part.String, text) {
			return part.At
		}
	}
	return g.At
}

// assignedAt returns the place of the running assignment to a variable.
func (m *Model) assignedAt(name string) ir.Span {
	if g := m.shell().generated; g != nil && m.Process.Inline {
		return g.placeOf(name)
	}
	return m.Frame.At
}
