package shellcheck

import (
	"fmt"

	"github.com/envlint/envlint/internal/lang/shellsyntax"
)

// The limits on a script.
const (
	// MaxDepth is how deeply commands, expansions and parentheses may nest. A deeper script is refused.
	MaxDepth = shellsyntax.MaxDepth
	// MaxChain is how many elif branches, case patterns and operators such as && may hang on one another.
	// A script with more is refused.
	MaxChain = 10_000
	// MaxWords is how many words, quotes and expansions a script may have, comments included.
	// One with more is refused.
	MaxWords = shellsyntax.MaxWords
	// MaxBraceWords is how many words one word's braces may give. Past it, the word is unknown.
	MaxBraceWords = 256
)

// maxBraceBytes bounds the text that all braces of a script give together.
const maxBraceBytes = 1 << 20

var errTooLong = fmt.Errorf("more than %d branches or operators in one chain", MaxChain)

// nest counts one more level until unnest, and reports whether lowering may go on.
func (l *lowerer) nest() bool {
	if l.depth++; l.depth > MaxDepth && l.err == nil {
		l.err = shellsyntax.ErrTooDeep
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
