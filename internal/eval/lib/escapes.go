package lib

import (
	"regexp"
	"strings"

	"github.com/envlint/envlint/internal/eval/value"
)

// quotedAsJSON is what a shell sees in the JSON of a string.
func quotedAsJSON(m *Model, c call) value.Value {
	if value.Holds[*value.Text](c.arg(0)) || value.Holds[*value.Unknown](c.arg(0)) {
		return m.ShellQuote(c.arg(0))
	}
	return nil
}

// escapeWith returns a string that a pattern escapes for a shell's quotes. Any other replacement might eat its holes, and gives nil.
func (m *Model) escapeWith(expression value.Value, template string, s value.Value) value.Value {
	if p, ok := m.PatternOf(expression).(*value.Pattern); ok && p.Escapes(template) {
		return m.Replace(s, p, m.NewText(template), -1)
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
