package python

import (
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

var undoubleBraces = strings.NewReplacer("{{", "{", "}}", "}")

// stringParts lowers a string, or adjacent strings, to texts and interpolated values.
func (l *lowerer) stringParts(n ts.Node) []ir.Expr {
	var parts []ir.Expr
	var prefix string
	for part := range n.Children() {
		switch part.Kind() {
		case "string":
			parts = append(parts, l.stringParts(part)...)
		case "string_start":
			prefix = strings.ToLower(part.Text())
		case "string_content", "string_end":
			// The scanner counts the backslashes that end a raw string as part of its closing quote.
			text := part.Text()
			if part.Kind() == "string_end" {
				text = strings.TrimSuffix(text, strings.TrimLeft(prefix, "bfrtu"))
			}
			parts = append(parts, &ir.Str{Span: part.Span(), Value: decode(text, prefix)})
		case "interpolation":
			parts = append(parts, l.interpolation(part))
		}
	}
	return parts
}

func (l *lowerer) interpolation(n ts.Node) ir.Expr {
	at, value := n.Span(), l.expr(n.Field("expression"))
	switch conversion := n.Field("type_conversion").Text(); {
	case n.Has("=") || n.Field("format_specifier").Exists():
		return &ir.Unknown{Span: at, Parts: []ir.Expr{value}}
	case conversion == "!r" || conversion == "!a":
		return ts.Call(at, &ir.Lib{Span: at, Name: "repr"}, value)
	}
	return value
}

// decode gives the value of a string's text, under a prefix such as `rb"`.
func decode(text, prefix string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if strings.ContainsAny(prefix, "ft") {
		text = undoubleBraces.Replace(text)
	}
	if strings.Contains(prefix, "r") || !strings.Contains(text, `\`) {
		return text
	}
	isBytes := strings.Contains(prefix, "b")
	var value []byte
	for {
		before, after, found := strings.Cut(text, `\`)
		if value = append(value, before...); !found {
			return string(value)
		}
		code, length := escape(after, isBytes)
		switch text = after[length:]; {
		case code < 0:
		case isBytes:
			value = append(value, byte(code))
		default:
			value = append(value, string(code)...)
		}
	}
}

// escape reads what follows a backslash, and returns its character (-1 for none) and its length.
func escape(text string, isBytes bool) (code rune, length int) {
	if text == "" {
		return '\\', 0
	}
	if text[0] == '\n' {
		return -1, 1
	}
	if i := strings.IndexByte(`abfnrtv\'"`, text[0]); i >= 0 {
		return rune("\a\b\f\n\r\t\v\\'\""[i]), 1
	}
	if digits := min(len(text), 3) - len(strings.TrimLeft(text[:min(len(text), 3)], "01234567")); digits > 0 {
		value, _ := strconv.ParseUint(text[:digits], 8, 16) // Up to three octal digits always parse.
		return rune(value), digits
	}
	if digits := hexDigits[text[0]]; digits > 0 && len(text) > digits && (!isBytes || text[0] == 'x') {
		if value, err := strconv.ParseUint(text[1:1+digits], 16, 31); err == nil {
			return rune(value), 1 + digits
		}
	}
	return '\\', 0
}

var hexDigits = map[byte]int{'x': 2, 'u': 4, 'U': 8}
