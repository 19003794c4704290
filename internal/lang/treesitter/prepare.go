package treesitter

import (
	"bytes"

	"github.com/envlint/envlint/internal/ir"
)

// Python text is prepared before every parse, in the same number of bytes.

// withLineFeeds returns a copy of Python text in which a lone CR, which ends a line too, has become LF.
func withLineFeeds(text []byte) []byte {
	text = bytes.Clone(text)
	for rest, found := text, true; found; {
		line := rest
		if _, rest, found = bytes.Cut(rest, []byte("\r")); found && !bytes.HasPrefix(rest, []byte("\n")) {
			line[len(line)-len(rest)-1] = '\n'
		}
	}
	return text
}

// blankCommentLines overwrites the lines of Python text that start with #. At each of them the grammar's scanner
// reads on to the end of the comment, which takes quadratic time. A line stays if it has a directive, or if it
// could be the inside of a string and mean something there.
func blankCommentLines(text []byte) {
	continued := false
	for line := range bytes.Lines(text) {
		line = bytes.TrimRight(line, "\r\n")
		wasContinued := continued
		continued = bytes.HasSuffix(line, []byte(`\`))
		comment := bytes.TrimLeft(line, " \t")
		if !bytes.HasPrefix(comment, []byte("#")) || continued || wasContinued || bytes.ContainsAny(comment, "{}") ||
			bytes.Contains(comment, []byte(`"""`)) || bytes.Contains(comment, []byte("'''")) ||
			bytes.Contains(comment, []byte(ir.IgnoreMarker)) {
			continue
		}
		blank(comment)
	}
}
