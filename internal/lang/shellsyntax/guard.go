package shellsyntax

import (
	"fmt"
	"io"
	"runtime"
	"strings"
)

// The limits on a script.
const (
	// MaxDepth is how deeply commands, expansions and parentheses may nest.
	MaxDepth = 200
	// MaxWords is how many words, quotes and expansions there may be, comments included.
	MaxWords = 500_000
)

const (
	// maxParserFrames is more than the parser needs for any script within MaxDepth.
	maxParserFrames = 64 * MaxDepth
	// guardInterval is the number of bytes that the parser gets between two looks at its stack.
	guardInterval = 4096
)

var (
	// ErrTooDeep is the error for a script past MaxDepth.
	ErrTooDeep = fmt.Errorf("nested more than %d levels deep", MaxDepth)
	errTooMany = fmt.Errorf("more than %d words", MaxWords)
)

// guard feeds the parser until its stack grows too deep or its tree too large. The parser has no limit of its own, a
// stack overflow cannot be recovered from, and counting brackets beforehand would take a second parser to get quotes right.
type guard struct {
	text                   io.Reader
	limit, unlooked, words int
	// comments counts the lines that start with #. The parser takes a frame for each in a run, which is no nesting.
	comments       int
	inWord, inLine bool
}

func newGuard(text string) io.Reader {
	if len(text) <= guardInterval {
		return strings.NewReader(text)
	}
	// The caller's own frames do not count, and a bound on them is enough.
	own := 64
	for stackExceeds(own) {
		own *= 2
	}
	return &guard{text: strings.NewReader(text), limit: own + maxParserFrames}
}

func (g *guard) Read(buffer []byte) (int, error) {
	// A look takes time for each frame, so looks get rarer as comments allow for more of them.
	if g.unlooked >= guardInterval+g.comments/16 {
		if stackExceeds(g.limit + g.comments) {
			return 0, ErrTooDeep
		}
		g.unlooked = 0
	}
	n, err := g.text.Read(buffer)
	g.unlooked += n
	for _, c := range buffer[:n] {
		if !g.inWord && !blanks[c] {
			g.words++
		}
		if c == '#' && !g.inLine {
			g.comments++
		}
		g.inLine = c != '\n' && (g.inLine || !blanks[c])
		g.inWord = !blanks[c] && !dividers[c]
	}
	if g.words > MaxWords {
		return 0, errTooMany
	}
	return n, err
}

// After one of these bytes the parser may start another node.
var (
	blanks   = [256]bool{' ': true, '\t': true, '\r': true, '\n': true}
	dividers = [256]bool{';': true, '&': true, '|': true, '<': true, '>': true, '(': true, '$': true, '`': true, '"': true, '\'': true}
)

func stackExceeds(frames int) bool {
	var caller [1]uintptr
	return runtime.Callers(frames, caller[:]) > 0
}
