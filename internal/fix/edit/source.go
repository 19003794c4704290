package edit

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// Source is a file's decoded text.
type Source struct {
	Path, Text string
}

// Replace makes an edit. The line breaks of text become those of the file.
func (s Source) Replace(start, end int, text string) Edit {
	if strings.HasPrefix(s.Text[s.LineEnd(start):], "\r\n") || s.LineEnd(start) == len(s.Text) && strings.Contains(s.Text, "\r\n") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\n", "\r\n")
	}
	return Edit{s.Path, start, end, text}
}

// Insert makes an edit that removes nothing.
func (s Source) Insert(at int, text string) Edit { return s.Replace(at, at, text) }

// InsertEach inserts every item at one place, between a prefix and a suffix.
func (s Source) InsertEach(at int, prefix string, items []string, suffix string) Patch {
	var patch Patch
	for _, item := range items {
		patch = append(patch, s.Insert(at, prefix+item+suffix))
	}
	return patch
}

// LineStart returns where the line that holds an offset starts.
func (s Source) LineStart(at int) int { return strings.LastIndexByte(s.Text[:at], '\n') + 1 }

// LineEnd returns where the line that holds an offset ends, before its line break.
func (s Source) LineEnd(at int) int {
	line, _, _ := strings.Cut(s.Text[at:], "\n")
	return at + len(strings.TrimSuffix(line, "\r"))
}

// Indent returns the indentation of the line that holds an offset.
func (s Source) Indent(at int) string {
	line := s.Text[s.LineStart(at):]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// IndentStep returns one level of the file's indentation, going by its first indented line of code.
func (s Source) IndentStep() string {
	for line := range strings.Lines(s.Text) {
		if code := strings.TrimLeft(line, " \t"); len(code) < len(line) && strings.TrimSpace(code) != "" && code[0] != '*' {
			return line[:len(line)-len(code)]
		}
	}
	return "  "
}

// maxWidth is the length past which a fix breaks a line, where the syntax makes that simple.
const maxWidth = 100

// Fits reports whether the line that holds an offset has room for more text.
func (s Source) Fits(at int, text string) bool {
	return s.LineEnd(at)-s.LineStart(at)+len(text) <= maxWidth
}

// StartsLine reports whether only indentation stands before an offset.
func (s Source) StartsLine(at int) bool { return s.LineStart(at)+len(s.Indent(at)) == at }

// Rest returns what follows an offset on its line, without the spaces around it.
func (s Source) Rest(at int) string { return strings.TrimSpace(s.Text[at:s.LineEnd(at)]) }

// EndsLine reports whether at most a comment follows an offset on its line.
func (s Source) EndsLine(at int) bool {
	rest := s.Rest(at)
	return rest == "" || strings.HasPrefix(rest, "#") || strings.HasPrefix(rest, "//")
}

// LinesAfter adds statements below the one that fills a range. It is nil unless that has its lines to itself.
func (s Source) LinesAfter(start, end int, lines []string) Patch {
	if !s.StartsLine(start) || !s.EndsLine(end) {
		return nil
	}
	return s.InsertEach(s.LineEnd(end), "\n"+s.Indent(start), lines, "")
}

// directive matches the comments that speak to a tool about the next line.
var directive = regexp.MustCompile(ir.IgnoreMarker + `|nolint|nosec|-next-line|@ts-|-ignore`)

// LinesBefore adds statements above the one that starts its line at an offset. An ignore comment stays with its line.
func (s Source) LinesBefore(start int, lines ...string) Edit {
	at, indent := s.LineStart(start), s.Indent(start)
	if at > 0 {
		above := s.LineStart(at - 1)
		if s.EndsLine(above) && directive.MatchString(s.Rest(above)) {
			at = above
		}
	}
	return s.Insert(at, indent+strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n"+indent)+"\n")
}

// Each formats every key. The format may name it several times, as %[1]s.
func Each(format string, keys []string) []string {
	texts := make([]string, len(keys))
	for i, key := range keys {
		texts[i] = fmt.Sprintf(format, key)
	}
	return texts
}
