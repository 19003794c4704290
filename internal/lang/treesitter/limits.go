package treesitter

import (
	"fmt"
	"unicode"
)

// The limits past which a file is refused.
const (
	// MaxDepth bounds the depth of the syntax tree, in which each bracket, block and chained operator is a level.
	MaxDepth = 5000
	// MaxIndents bounds the number of different indentation widths in a Python file. The grammar's scanner aborts
	// the process when it holds some 380 of them.
	MaxIndents = 300
	// MaxTreeSize bounds the parser's memory in bytes.
	MaxTreeSize = 128 << 20
)

// The counts of open brackets and of chained operators at which a file is refused without parsing it. They are far
// above MaxDepth because a scan of bytes also counts those in comments and in strings of several lines.
const hopelessBrackets, hopelessChain = 10 * MaxDepth, 20 * MaxDepth

// checkNesting refuses at once what would take the parser long to find too deep.
func checkNesting(text []byte) error {
	var open, chained int
	// A chain goes on over a line break if an operator stands on either side of it.
	var afterOperator, afterBreak bool
	for i := 0; i < len(text); i++ {
		isOperator := false
		switch text[i] {
		case '\t', '\r':
			continue
		case '\n':
			afterBreak = true
			continue
		case ' ':
			// The word that follows may be an operator, such as or, else and new.
			if i+1 < len(text) && unicode.IsLower(rune(text[i+1])) {
				chained++
			}
		case '<', '>', '=', ':':
			chained++
		case '+', '-', '*', '/', '%', '|', '&', '^', '.', '?', '!', '~':
			chained++
			isOperator = true
		case '(', '[', '{':
			chained++
			open++
		case ')', ']', '}':
			open = max(open-1, 0)
		case ',', ';':
			chained = 0
		case '"', '\'', '`':
			i = endOfQuote(text, i)
		}
		switch {
		case open > hopelessBrackets:
			return errorAt(text, i, fmt.Sprintf("brackets are nested more than %d levels deep", MaxDepth))
		case chained > hopelessChain:
			return errorAt(text, i, fmt.Sprintf("operators are chained more than %d levels deep", MaxDepth))
		case text[i] == ' ':
			continue
		case afterBreak && !afterOperator && !isOperator:
			chained = 0
		}
		afterOperator, afterBreak = isOperator, false
	}
	return nil
}

// endOfQuote returns the offset of the quote that closes the one at start, or else of the line's last byte.
func endOfQuote(text []byte, start int) int {
	for i := start + 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '\n':
			return i - 1
		case text[start]:
			return i
		}
	}
	return len(text) - 1
}

// checkIndents counts the different widths of indentation, measured as the Python scanner does. The scanner's stack
// of widths only ever increases, so it cannot be deeper than that.
func checkIndents(text []byte) error {
	var seen [1 << 16]bool
	var width uint16
	count, indenting := 0, true
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\n' || c == 0:
			width, indenting = 0, true
		case !indenting:
		case c == ' ':
			width++
		case c == '\t':
			width += 8
		case c == '\r' || c == '\f':
			width = 0
		case c == '\\' && lineBreak(text[i+1:]) > 0:
			i += lineBreak(text[i+1:])
		default:
			if indenting = false; !seen[width] {
				seen[width] = true
				if count++; count > MaxIndents {
					return errorAt(text, i, fmt.Sprintf("more than %d levels of indentation", MaxIndents))
				}
			}
		}
	}
	return nil
}

// lineBreak returns the length of the line break that starts text, or 0.
func lineBreak(text []byte) int {
	switch {
	case len(text) > 0 && text[0] == '\n':
		return 1
	case len(text) > 1 && text[0] == '\r' && text[1] == '\n':
		return 2
	}
	return 0
}
