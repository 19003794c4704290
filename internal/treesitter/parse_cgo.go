//go:build cgo

package treesitter

// #include "flatten.h"
import "C"

import (
	"errors"
	"fmt"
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
)

func init() {
	// The binding sends every malloc and free through a callback into Go. This restores the C library's own.
	C.ts_set_allocator(nil, nil, nil, nil)
}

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

// parse builds the tree in a handful of cgo calls, whatever its size, and reports whether it has errors.
func parse(grammar Grammar, text []byte) (tree *Tree, faulty bool, err error) {
	lang, size := languages[grammar](), C.int64_t(len(text))
	parsed := C.envlint_parse(lang.pointer, (*C.char)(unsafe.Pointer(unsafe.SliceData(text))), C.uint32_t(size),
		baseSteps+stepsPerByte*size, baseLookahead+lookaheadPerByte*size)
	if parsed == nil {
		return nil, false, errors.New("too complex: the parser used up its budget for a file of this size")
	}
	defer C.ts_tree_delete(parsed)
	root := C.ts_tree_root_node(parsed)
	records := make([]record, C.ts_node_descendant_count(root))
	if offset := C.envlint_flatten(root, (*C.Record)(unsafe.Pointer(&records[0])), MaxDepth); offset >= 0 {
		return nil, false, errorAt(text, int(offset), fmt.Sprintf("code is nested or chained more than %d levels deep", MaxDepth))
	}
	return &Tree{text: text, records: records, vocabulary: &lang.vocabulary}, bool(C.ts_node_has_error(root)), nil
}
