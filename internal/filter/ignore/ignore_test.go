package ignore

import (
	"fmt"
	"maps"
	"regexp"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
)

// apply takes each LEAK in a text for an env-leak finding, and describes what is left after the comments.
func apply(text string, levels Levels, incomplete bool) string {
	file := File{File: &ir.File{Path: "f", Language: ir.Shell}, Text: []byte(text), Incomplete: incomplete}
	if !strings.Contains(text, "#") {
		file.Language = ir.JavaScript
	}
	spans := func(pattern string) (all []ir.Span) {
		for _, at := range regexp.MustCompile(pattern).FindAllStringIndex(text, -1) {
			all = append(all, ir.Span{File: "f", Start: int32(at[0]), End: int32(at[1])})
		}
		return all
	}
	file.Directives = spans(`(#|//).*|(?s:/\*.*?\*/)`)
	var findings []finding.Finding
	for _, at := range spans("LEAK") {
		findings = append(findings, finding.Finding{Rule: "env-leak", Severity: finding.Error, At: at, Message: "leak"})
	}
	var left []string
	for _, f := range Apply(findings, []File{file}, levels) {
		left = append(left, fmt.Sprintf("%d %s %s", strings.Count(text[:f.At.Start], "\n")+1, f.Severity, strings.TrimPrefix(f.Message, "this ignore comment ")))
	}
	return strings.Join(left, "; ")
}

func TestComments(t *testing.T) {
	for text, want := range map[string]string{
		"LEAK # envlint:ignore env-leak meant\nLEAK":                  "2 error leak",
		"  # envlint:ignore env-leak meant\r\n\r\n# more\r\nLEAK\r\n": "",
		"//envlint:ignore env-leak: meant\n/* a\nb */\n// c\nLEAK":    "",
		"/*\n * envlint:ignore env-leak meant\n */\nLEAK":             "",
		"/* envlint:ignore env-leak meant */ LEAK\nLEAK":              "2 error leak",
		"# envlint:ignore env-leak meant\nA=1 \\\n  LEAK":             "",
		"LEAK \\\n -p # envlint:ignore env-leak meant":                "",
		"LEAK # noqa # envlint:ignore env-leak meant":                 "",
		"# write envlint:ignore env-leak and a reason\nLEAK":          "2 error leak",
		"//\t//envlint:ignore env-leak an example\nx":                 "",
		"# envlint:ignored\nx":                                        "",
		"x # envlint:ignore env-leak,bad-ignore only on Windows":      "",
		"x # envlint:ignore env-leak meant":                           "1 warning has no env-leak finding to silence",
		"# envlint:ignore env-leak at the end":                        "1 warning has no env-leak finding to silence",
		"LEAK # envlint:ignore env-leak, env-copy meant":              "1 warning has no env-copy finding to silence",
		"LEAK # envlint:ignore env-leak --":                           "1 error leak; 1 warning gives no reason, so it silences nothing",
		"LEAK /* envlint:ignore env-leak */":                          "1 error leak; 1 warning gives no reason, so it silences nothing",
		"x # envlint:ignore":                                          "1 warning names no rule",
		"x # envlint:ignore env-leek meant":                           `1 warning names an unknown rule "env-leek"; did you mean "env-leak"?`,
	} {
		if got := apply(text, nil, false); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestCommentIsNotStaleWhereNothingWasLookedFor(t *testing.T) {
	const text = "x # envlint:ignore env-leak meant"
	if got := apply(text, Levels{"env-leak": "off"}, false) + apply(text, nil, true); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestLevels(t *testing.T) {
	if got := apply("LEAK # envlint:ignore", Levels{"env-leak": "warning", "bad-ignore": "off"}, false); got != "1 warning leak" {
		t.Errorf("got %q", got)
	}
	settings := &config.Config{Rules: map[string]string{"env-leak": "off", "env-copy": "error", "pool-env": "off"}}
	levels, err := NewLevels(settings, []string{"env-leak", "env-copy"}, []string{"tmux-clear"})
	if want := (Levels{"env-copy": "error", "pool-env": "off", "tmux-clear": "off"}); err != nil || !maps.Equal(levels, want) {
		t.Errorf("got %v, %v", levels, err)
	}
	if levels, err = NewLevels(settings, []string{"env-leak"}, []string{"all"}); err != nil || levels.off("env-leak") || !levels.off("env-copy") {
		t.Errorf("all but one: got %v, %v", levels, err)
	}
	if _, err := NewLevels(settings, []string{"env-leak"}, []string{"env-leak"}); err == nil {
		t.Error("a rule can be both enabled and disabled")
	}
}
