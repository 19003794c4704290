package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Style is the parameter of a terminal's colour sequence.
type Style string

// The styles.
const (
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "1;31"
	Green  Style = "1;32"
	Yellow Style = "1;33"
	Cyan   Style = "36"
)

// Painter colours text for a terminal. The zero Painter leaves it plain.
type Painter struct {
	Color bool
}

// Paint returns text in a style.
func (p Painter) Paint(style Style, text string) string {
	if !p.Color {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// Sanitize makes text safe to print as part of one terminal line. A tab becomes a space. Other control characters,
// those that reorder text, and bytes that are not UTF-8 are written as escapes such as \x1b.
func Sanitize(text string) string {
	var safe strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\t':
			safe.WriteByte(' ')
		case size == 1 && (r == utf8.RuneError || unicode.IsControl(r)):
			fmt.Fprintf(&safe, `\x%02x`, text[0])
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			fmt.Fprintf(&safe, `\u%04x`, r)
		default:
			safe.WriteRune(r)
		}
		text = text[size:]
	}
	return runnerCommands.Replace(safe.String())
}

// runnerCommands breaks up what the runners of GitHub and Azure take for a command anywhere in a line.
var runnerCommands = strings.NewReplacer("##[", `##\x5b`, "##vso[", `##vso\x5b`)

// SanitizePath is Sanitize for a path that may start a line, where GitHub's runner takes :: for a command.
func SanitizePath(path string) string {
	if strings.HasPrefix(strings.TrimSpace(path), ":") {
		path = "./" + path
	}
	return Sanitize(path)
}

// displayWidth returns the number of terminal cells that a sanitized text takes.
func displayWidth(text string) int {
	cells := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			cells += 2
		default:
			cells++
		}
	}
	return cells
}

// Count writes a number with its noun: "1 file", "2 launches".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
