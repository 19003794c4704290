package lib

import (
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
)

// Refine improves on the result of a project's function that stands in for a library's.
func (m *Model) Refine(result value.Value, fn *ir.Func, c *interp.Call) value.Value {
	if given := c.Given(); len(fn.Params) == 1 && len(given) > 0 && m.isQuotedOnSomePaths(result, given[0]) {
		return m.quoteIfNeeded(given[0])
	}
	return m.asFound(result, fn, c)
}

var plainAssignment = regexp.MustCompile(`^(\w+=)([^\s'"]*)$`)

// quoteIfNeeded quotes a word as shlex does, so that a plain NAME=value is still an assignment in front of a command.
func (m *Model) quoteIfNeeded(word value.Value) value.Value {
	if t, ok := m.Narrow(word).(*value.Text); ok {
		if parts := plainAssignment.FindStringSubmatch(t.String); parts != nil {
			return m.Concat(m.Like(t, parts[1]), m.ShellQuote(m.Like(t, parts[2])))
		}
	}
	return m.ShellQuote(word)
}

var unquote = strings.NewReplacer(`'`, "", `"`, "", `\`, "")

// isQuotedOnSomePaths reports whether a result is a word on some paths, and that word in quotes on others. The test between
// them seldom can be decided for a partly known word, but its purpose is that a shell takes both alike.
func (m *Model) isQuotedOnSomePaths(result, word value.Value) bool {
	choice, ok := result.(*value.Choice)
	if !ok {
		return false
	}
	options := value.OptionsOf(m.Resolve(choice, value.Cached))
	forms := value.OptionsOf(m.Resolve(word, value.Cached))
	isBare := func(o value.Option) bool {
		return slices.ContainsFunc(forms, func(form value.Option) bool { return value.Same(form.Value, o.Value) })
	}
	hasBlank := func(o value.Option) bool {
		t, ok := o.Value.(*value.Text)
		return ok && strings.Contains(t.String, " ")
	}
	isQuoted := func(o value.Option) bool {
		t, ok := o.Value.(*value.Text)
		if !ok || t.String == "" || isBare(o) {
			return false
		}
		// What stands for a choice of words is another hole once it is escaped.
		if inner := unquote.Replace(t.String); inner != unquote.Replace(m.StringOf(word)) && (len(inner) != hole.Size || hole.Known(inner)) {
			return false
		}
		// Double quotes may be meant for Windows alone.
		return t.String[0] == '\'' || t.String[0] == '"' && slices.ContainsFunc(forms, hasBlank)
	}
	return slices.ContainsFunc(options, isBare) && slices.ContainsFunc(options, isQuoted)
}
