package javascript

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

func isPlainString(n ts.Node) bool {
	return n.Kind() == "string" || n.Kind() == "template_string" && !n.Has("template_substitution")
}

// keyText returns a name, or the value of a string that stands for one.
func keyText(n ts.Node) string {
	if text := n.Text(); !isPlainString(n) || len(text) < len(`""`) {
		return text
	}
	return decode(n.Slice(n.Span().Start+1, n.Span().End-1))
}

// stringParts lowers a string or a template to texts and substituted values.
func (l *lowerer) stringParts(n ts.Node) []ir.Expr {
	var parts []ir.Expr
	at := n.Span()
	start := at.Start + 1
	text := func(end int32) {
		if end > start {
			parts = append(parts, &ir.Str{Span: ir.Span{File: at.File, Start: start, End: end}, Value: decode(n.Slice(start, end))})
		}
	}
	for part := range n.Children() {
		if part.Kind() == "template_substitution" {
			text(part.Span().Start)
			value := l.expr(part.First())
			if _, isText := value.(*ir.Str); isText {
				// A tag such as execa's $ treats substituted text differently from the template's own.
				value = &ir.Concat{Span: part.Span(), Parts: []ir.Expr{value}}
			}
			parts, start = append(parts, value), part.Span().End
		}
	}
	text(at.End - 1)
	return parts
}

// decode gives the value of the text between quotes.
func decode(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if !strings.Contains(text, `\`) {
		return text
	}
	var value strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		if value.WriteString(before); !found {
			return value.String()
		}
		code, length := escape(after)
		text = after[length:]
		if rest, ok := strings.CutPrefix(text, `\`); ok && utf16.IsSurrogate(code) {
			low, length := escape(rest)
			if utf16.IsSurrogate(low) {
				code, text = utf16.DecodeRune(code, low), rest[length:]
			}
		}
		if code >= 0 {
			value.WriteRune(code)
		}
	}
}

// escape reads what follows a backslash, and returns its character (-1 for none) and its length.
func escape(text string) (code rune, length int) {
	if text == "" {
		return -1, 0
	}
	if i := strings.IndexByte(`bfnrtv\`, text[0]); i >= 0 {
		return rune("\b\f\n\r\t\v\\"[i]), 1
	}
	digits, base := "", 16
	switch {
	case text[0] == '\n':
		return -1, 1
	case strings.HasPrefix(text, "u{"):
		length = strings.IndexByte(text[:min(len(text), len("u{0010FFFF}"))], '}') + 1
		digits = strings.Trim(text[:length], "u{}")
	case text[0] == 'u' && len(text) >= len("uFFFF"):
		digits, length = text[1:5], 5
	case text[0] == 'x' && len(text) >= len("xFF"):
		digits, length = text[1:3], 3
	default:
		head := text[:min(len(text), 3)]
		length = len(head) - len(strings.TrimLeft(head, "01234567"))
		digits, base = text[:length], 8
	}
	value, err := strconv.ParseUint(digits, base, 31)
	if err != nil {
		return -1, 0
	}
	return rune(value), length
}
