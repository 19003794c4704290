package treesitter

import (
	"bytes"
	"fmt"
	"strings"
)

// Parse parses a file. It fails on a syntax error and past the limits, with the line and the cause.
func Parse(grammar Grammar, path string, text []byte) (*Tree, error) {
	if err := checkNesting(text); err != nil {
		return nil, err
	}
	if grammar == Python {
		if err := checkIndents(text); err != nil {
			return nil, err
		}
	}
	tree, faulty, err := parse(grammar, text)
	if err != nil {
		return nil, err
	}
	if faulty {
		return nil, tree.syntaxError()
	}
	tree.path = path
	return tree, nil
}

func (t *Tree) syntaxError() error {
	for i := range t.records {
		n := Node{t, int32(i)}
		if n.is(flagMissing) {
			return errorAt(t.text, int(n.Span().Start), fmt.Sprintf("syntax error: missing %q", n.Kind()))
		}
		if n.is(flagError) {
			line, _, _ := strings.Cut(n.Text(), "\n")
			return errorAt(t.text, int(n.Span().Start), fmt.Sprintf("syntax error at %.40q", line))
		}
	}
	return errorAt(t.text, 0, "syntax error")
}

func errorAt(text []byte, offset int, cause string) error {
	return fmt.Errorf("line %d: %s", 1+bytes.Count(text[:offset], []byte("\n")), cause)
}
