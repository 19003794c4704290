package shellcheck

import (
	"fmt"
	"io"
	"runtime"
	"strings"
)

// The limits on a script.
const (
	// MaxDepth is how deeply commands, expansions and parentheses may nest. A deeper script is refused.
	MaxDepth = 200
	// MaxChain is how many elif branches, case patterns and operators such as && may hang on one another.
	// A script with more is refused.
	MaxChain = 10_000
	// MaxWords is how many words, quotes and expansions a script may have, comments included.
	// One with more is refused.
	MaxWords = 500_000
	// MaxBraceWords is how many words one word's braces may give. Past it, the word is unknown.
	MaxBraceWords = 256
)

const (
	// maxBraceBytes bounds the text that all braces of a script give together.
	maxBraceBytes = 1 << 20
	// maxParserFrames is more than the parser needs for any script within MaxDepth.
	maxParserFrames = 64 * MaxDepth
	// guardInterval is the number of bytes that the parser gets between two looks at its stack.
	guardInterval = 4096
)

var (
	errTooDeep = fmt.Errorf("nested more than %d levels deep", MaxDepth)
	errTooLong = fmt.Errorf("more than %d branches or operators in one chain", MaxChain)
	errTooMany = fmt.Errorf("more than %d words", MaxWords)
)

// nest counts one more level until unnest, and reports whether lowering may go on.
func (l *lowerer) nest() bool {
	if l.depth++; l.depth > MaxDepth && l.err == nil {
		l.err = errTooDeep
	}
	return l.err == nil
}

func (l *lowerer) unnest() { l.depth-- }

// link counts n more links of a chain until unlink, and reports whether lowering may go on.
func (l *lowerer) link(n int) bool {
	if l.links += n; l.links > MaxChain && l.err == nil {
		l.err = errTooLong
	}
	return l.err == nil
}

func (l *lowerer) unlink(n int) { l.links -= n }

// guard feeds the parser until its stack grows too deep or its tree too large. The parser has no limit of its own, a
// stack overflow cannot be recovered from, and counting brackets beforehand would take a second parser to get quotes right.
type guard struct {
	text                   io.Reader
	limit, unlooked, words int
	inWord                 bool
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
	if g.unlooked >= guardInterval {
		if stackExceeds(g.limit) {
			return 0, errTooDeep
		}
		g.unlooked = 0
	}
	n, err := g.text.Read(buffer)
	g.unlooked += n
	for _, c := range buffer[:n] {
		if !g.inWord && !blanks[c] {
			g.words++
		}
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
