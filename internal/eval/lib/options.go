package lib

import (
	"cmp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

// This file knows the calls that declare a program's own command-line options.

// flagDefault returns the default of a call that defines one of Go's string flags, or nil.
func (m *Model) flagDefault(c *interp.Call) value.Value {
	if m.Language() != ir.Go || !slices.Contains([]string{"String", "StringP", "StringVar", "StringVarP"}, c.Name) || len(c.Args.Items) < 3 {
		return nil
	}
	return m.Arg(c, -2)
}

// noteOptionDefault takes an option's default for stored under the option's name.
func (m *Model) noteOptionDefault(c *interp.Call) {
	fallback := m.flagDefault(c)
	if c.Name == "add_argument" || c.Name == "option" {
		position := -1
		if m.Language() == ir.JavaScript {
			position = 2
		}
		fallback = m.Argument(c, position, "default")
	}
	if fallback == nil || !m.Watching() {
		return
	}
	for _, it := range c.Args.Items {
		spelling, ok := it.Value.(*value.Text)
		if !ok {
			continue
		}
		if _, long, isLong := strings.Cut(spelling.String, "--"); isLong || m.Language() == ir.Go {
			name, _, _ := strings.Cut(cmp.Or(long, spelling.String), " ")
			m.NoteUse(name, c, fallback, func() value.Value { return fallback })
			return
		}
	}
}
