package ignore

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/position"
)

// directive is one ignore comment.
type directive struct {
	at        ir.Span
	rules     []string
	hasReason bool
	// first and last are the lines that it silences.
	first, last int
	used        map[string]bool
}

const arguments = ir.IgnoreMarker + `(?:\s+([^\s,]*(?:\s*,\s*[^\s,]*)*)(.*))?$`

var (
	// leading matches a directive that opens a comment or a line of a block comment.
	leading = regexp.MustCompile(`^\s*(?:#+|//+|/?\*+)?\s*` + arguments)
	// chained matches one that follows another tool's comment, as in `run()  # noqa  # envlint:ignore …`.
	chained = regexp.MustCompile(`\s(?:#|//)\s*` + arguments)
)

// parseComment returns the directive in a comment, or nil if the comment only mentions one.
func parseComment(at ir.Span, index *position.Index, language ir.Language) *directive {
	start, end := int(at.Start), int(at.End)
	firstLine, lastLine := index.LineOf(start), index.LineOf(max(start, end-1))
	lineStart, _ := index.Bounds(firstLine)
	_, lineEnd := index.Bounds(lastLine)
	codeBefore := len(bytes.Trim(index.Slice(lineStart, start), " \t#")) > 0
	codeAfter := len(bytes.TrimSpace(index.Slice(end, lineEnd))) > 0

	for line := range strings.Lines(strings.TrimSuffix(string(index.Slice(start, end)), "*/")) {
		line = strings.TrimSpace(line)
		parts := leading.FindStringSubmatch(line)
		if parts == nil && codeBefore {
			parts = chained.FindStringSubmatch(line)
		}
		if parts == nil {
			continue
		}
		target := firstLine
		if !codeBefore && codeAfter {
			target = lastLine
		} else if !codeBefore {
			target = nextCode(index, lastLine+1, language)
		}
		d := &directive{at: at, used: map[string]bool{}}
		d.rules = strings.FieldsFunc(parts[1], func(r rune) bool { return r == ',' || r == ':' || unicode.IsSpace(r) })
		d.hasReason = strings.ContainsFunc(parts[2], func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
		d.first, d.last = logicalLine(index, target)
		return d
	}
	return nil
}

// nextCode returns the first line from the given one on that is neither blank nor a comment.
func nextCode(index *position.Index, line int, language ir.Language) int {
	slashes := language == ir.Go || language == ir.JavaScript
	for inBlock := false; line < index.Lines(); line++ {
		text := bytes.TrimSpace(index.Line(line))
		if inBlock || slashes && bytes.HasPrefix(text, []byte("/*")) {
			_, rest, closed := bytes.Cut(text, []byte("*/"))
			text, inBlock = bytes.TrimSpace(rest), !closed
		}
		if len(text) > 0 && (slashes && !bytes.HasPrefix(text, []byte("//")) || !slashes && text[0] != '#') {
			return line
		}
	}
	return index.Lines()
}

// logicalLine widens a line to those joined to it by backslashes, among which no comment can stand.
func logicalLine(index *position.Index, line int) (first, last int) {
	continues := func(line int) bool { return bytes.HasSuffix(index.Line(line), []byte(`\`)) }
	first, last = line, line
	for first > 1 && continues(first-1) {
		first--
	}
	for last < index.Lines() && continues(last) {
		last++
	}
	return first, last
}
