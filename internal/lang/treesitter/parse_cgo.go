//go:build cgo

package treesitter

// #include <stdlib.h>
// #include "arena.h"
// #include "flatten.h"
import "C"

import (
	"fmt"
	"slices"
	"sync"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"
	javascript "github.com/tree-sitter/tree-sitter-javascript/bindings/go"
	python "github.com/tree-sitter/tree-sitter-python/bindings/go"
	typescript "github.com/tree-sitter/tree-sitter-typescript/bindings/go"
)

// The parser's budget grows with the text. It counts work, not time, so that every machine gives the same answer.
const (
	baseSteps, stepsPerByte         = 100_000, 20
	baseLookahead, lookaheadPerByte = 64 << 20, 64
	// Real code takes under one allocation a byte, and recovering from one error after another two to five.
	spare, spareAfterError = 1_000_000, 50_000
)

// The binding would send every malloc and free through a callback into Go.
func init() { C.envlint_use_arenas() }

type language struct {
	pointer unsafe.Pointer
	vocabulary
}

var languages = [...]func() *language{
	Python:     load(python.Language()),
	JavaScript: load(javascript.Language()),
	TypeScript: load(typescript.LanguageTypescript()),
	TSX:        load(typescript.LanguageTSX()),
}

func load(pointer unsafe.Pointer) func() *language {
	return sync.OnceValue(func() *language {
		grammar, loaded := sitter.NewLanguage(pointer), &language{pointer: pointer}
		for id := range grammar.NodeKindCount() {
			loaded.kinds = append(loaded.kinds, grammar.NodeKindForId(uint16(id)))
		}
		for id := range grammar.FieldCount() + 1 {
			loaded.fields = append(loaded.fields, grammar.FieldNameForId(uint16(id)))
		}
		return loaded
	})
}

var refusals = map[C.Verdict]string{
	C.TOO_DEEP:    fmt.Sprintf("code is nested or chained more than %d levels deep", MaxDepth),
	C.TOO_LARGE:   fmt.Sprintf("too large: the syntax tree takes more than the limit of %d MB", MaxTreeSize>>20),
	C.TOO_COMPLEX: "too complex: the parser used up its budget, on syntax errors or on very dense code",
	C.TOO_BROKEN:  "syntax errors here or above, too many to read on",
}

// parse builds the tree in one cgo call, and reports whether it has errors.
func parse(grammar Grammar, text []byte) (tree *Tree, faulty bool, err error) {
	lang, size := languages[grammar](), C.int64_t(len(text))
	outcome := C.envlint_parse(lang.pointer, (*C.char)(unsafe.Pointer(unsafe.SliceData(text))), C.uint32_t(size), C.Budget{
		steps: baseSteps + stepsPerByte*size, lookahead: baseLookahead + lookaheadPerByte*size,
		spare: spare, spare_after_error: spareAfterError, memory: MaxTreeSize, depth: MaxDepth,
	})
	defer C.free(unsafe.Pointer(outcome.records))
	if outcome.verdict != C.PARSED {
		return nil, false, errorAt(text, min(int(outcome.offset), len(text)), refusals[outcome.verdict])
	}
	records := slices.Clone(unsafe.Slice((*record)(unsafe.Pointer(outcome.records)), outcome.count))
	return &Tree{text: text, records: records, vocabulary: &lang.vocabulary}, bool(outcome.has_error), nil
}
