// Package comment tells lines of comment from code by their first characters, without parsing.
package comment

import "bytes"

// nearby bounds the search for a line's start, so that a bundle's one line is not read again for each word.
const nearby = 200

// Holds reports whether an offset lies on a line that starts as a comment does in Go, shell, Python or JavaScript.
func Holds(text []byte, offset int) bool {
	from := max(0, offset-nearby)
	start := bytes.LastIndexByte(text[from:offset], '\n') + 1
	if start == 0 && from > 0 {
		return false
	}
	line := bytes.TrimLeft(text[from+start:offset], " \t")
	opens := bytes.HasPrefix(line, []byte("// ")) || bytes.HasPrefix(line, []byte("# ")) ||
		bytes.HasPrefix(line, []byte("* ")) && !bytes.HasPrefix(line, []byte("* )"))
	// In a template of Markdown, such a line may still have code in it.
	return opens && !bytes.ContainsAny(line, "{$")
}

// IsCode reports whether a line is neither blank nor starts with # or //.
func IsCode(line []byte) bool {
	line = bytes.TrimSpace(line)
	return len(line) > 0 && line[0] != '#' && !bytes.HasPrefix(line, []byte("//"))
}
