package lib

import (
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir/hole"
)

// quotedAsJSON is what a shell sees in the JSON of a string.
func quotedAsJSON(m *Model, c call) value.Value {
	if value.Holds[*value.Text](c.arg(0)) || value.Holds[*value.Unknown](c.arg(0)) {
		return m.ShellQuote(c.arg(0))
	}
	return nil
}

// replace is the method of Python's and JavaScript's strings.
func (m *Model) replace(s, old, replacement value.Value) value.Value {
	p, isPattern := old.(*value.Pattern)
	if t, ok := replacement.(*value.Text); ok && isPattern {
		replacement = m.Like(t, fromJavaScriptTemplate(t.String))
	}
	if t, ok := s.(*value.Text); ok && isPattern && value.Holds[*interp.Function](replacement) && !p.Escapes(`\$0`) {
		return m.replaceByCalls(t, p, replacement)
	}
	return m.Replace(s, old, replacement, -1)
}

// replaceByCalls puts in place of each match what a function makes of it and its groups.
func (m *Model) replaceByCalls(t *value.Text, p *value.Pattern, replacer value.Value) value.Value {
	var parts []value.Value
	done := 0
	for _, match := range p.Matches(t.String, limit.Options) {
		var groups []value.Value
		for bounds := range slices.Chunk(match, 2) {
			groups = append(groups, m.Like(t, t.String[max(0, bounds[0]):max(0, bounds[1])]))
		}
		parts, done = append(parts, m.Like(t, t.String[done:match[0]]), m.Apply(replacer, m.CallWith(groups...))), match[1]
	}
	return m.Concat(append(parts, m.Like(t, t.String[done:]))...)
}

// newReplacer models Go's strings.Replacer, which never looks at what it has put in. Replacing in turn does the same
// if each text is replaced before another brings it in. It returns nil where no order does that.
func (m *Model) newReplacer(args *value.List) value.Value {
	if len(args.Items)%2 != 0 || !value.Certain(args.Items) {
		return nil
	}
	var pairs [][]value.Value
	for left := slices.Collect(slices.Chunk(value.ValuesOf(args.Items), 2)); len(left) > 0; {
		next := slices.IndexFunc(left, func(pair []value.Value) bool {
			return !slices.ContainsFunc(left, func(other []value.Value) bool {
				old, isKnown := m.Constant(other[0])
				return !isKnown || other[0] != pair[0] && strings.Contains(m.StringOf(pair[1]), old)
			})
		})
		if next < 0 {
			return nil
		}
		pairs, left = append(pairs, left[next]), slices.Delete(left, next, next+1)
	}
	replacer := m.NewRecord()
	m.Put(replacer, m.NewText("Replace"), cond.True, &interp.Builtin{Run: func(c *interp.Call) value.Value {
		text := value.OrNull(m.Arg(c, 0))
		for _, pair := range pairs {
			text = m.Replace(text, pair[0], pair[1], -1)
		}
		return text
	}})
	return replacer
}

// substitute replaces a pattern's matches. It gives nil where that might change what is unknown of the string.
func (m *Model) substitute(expression, replacement, s value.Value, toTemplate func(string) string) value.Value {
	p, isPattern := m.PatternOf(expression).(*value.Pattern)
	written, isKnown := m.Constant(replacement)
	if !isPattern || !isKnown {
		return nil
	}
	template := toTemplate(written)
	result := m.Replace(s, p, m.NewText(template), -1)
	before, isText := m.Resolve(s, value.Cached).(*value.Text)
	if p.Escapes(template) || isText && hole.Count(before.String) == hole.Count(m.StringOf(result)) {
		return result
	}
	return nil
}

var (
	javaScriptReference = regexp.MustCompile(`\$([$&]|\d+)?`)
	pythonReference     = regexp.MustCompile(`\$|\\(\\|\d+|g<\w+>)`)
)

// fromJavaScriptTemplate spells the replacement of a pattern as package regexp does.
func fromJavaScriptTemplate(template string) string {
	return javaScriptReference.ReplaceAllStringFunc(template, func(reference string) string {
		switch reference {
		case "$", "$$":
			return "$$"
		case "$&":
			return "${0}"
		}
		return "${" + reference[1:] + "}"
	})
}

// fromPythonTemplate does the same for re.sub.
func fromPythonTemplate(template string) string {
	return pythonReference.ReplaceAllStringFunc(template, func(reference string) string {
		switch reference {
		case "$":
			return "$$"
		case `\\`:
			return `\`
		}
		return "${" + strings.TrimSuffix(strings.TrimPrefix(reference[1:], "g<"), ">") + "}"
	})
}
