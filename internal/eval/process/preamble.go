package process

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
)

// A command often has a preamble of optional steps: a folder to go to, settings to export, a user's files to source.
// Each would multiply its forms, and none tells which program runs.

// onlyPrepares reports whether shell text, in all its forms, is no more than such steps.
func (m *Model) onlyPrepares(text value.Value, depth int) bool {
	return depth > 0 && !slices.ContainsFunc(value.OptionsOf(m.Resolve(text, value.Cached)), func(o value.Option) bool {
		t, ok := o.Value.(*value.Text)
		return !ok || slices.ContainsFunc(strings.FieldsFunc(t.String, endsCommand), func(command string) bool { return !m.isStep(command, depth) })
	})
}

func endsCommand(r rune) bool { return strings.ContainsRune(";&|\n", r) }

func (m *Model) isStep(command string, depth int) bool {
	m.Step(1)
	words := strings.Fields(command)
	switch {
	case len(words) == 0:
		return true
	case hole.Index(words[0]) == 0 && !strings.Contains(words[0], "="):
		piece, rest := []rune(words[0])[0], strings.TrimSpace(command)[hole.Size:]
		return m.onlyPrepares(m.InHole(piece), depth-1) && m.isStep(rest, depth)
	case strings.Contains(words[0], "="):
		return m.isStep(strings.Join(words[1:], " "), depth)
	case len(words) == 1:
		return false
	case words[0] == "source" || words[0] == ".":
		return !m.mayNameFile(strings.Trim(words[1], `"'`))
	}
	return slices.Contains([]string{"cd", "export", "[", "[[", "test", "umask", "ulimit"}, words[0]) && !strings.ContainsAny(command, "(`")
}

// mayNameFile reports whether a path may have a known end, by which a script of the project is found.
func (m *Model) mayNameFile(path string) bool {
	return slices.ContainsFunc(m.Options(m.Expand(m.ValueOf(path), value.Cached)), func(o value.Option) bool {
		return catalog.BaseName(m.StringOf(o.Value)) != ""
	})
}
