package treesitter

import (
	"bytes"
	"fmt"
	"strings"
)

// Parse parses a file. It fails on a syntax error and past the limits, with the line and the cause.
// The text must not change afterwards.
func Parse(grammar Grammar, path string, text []byte) (*Tree, error) {
	input := text
	if grammar == Python {
		input = withLineFeeds(text)
		blankCommentLines(input)
	}
	tree, fault, err := attempt(grammar, input)
	if fault.Exists() {
		if mended := mend(grammar, input); !bytes.Equal(mended, input) {
			tree, fault, err = attempt(grammar, mended)
		}
	}
	if err != nil {
		return nil, err
	}
	tree.path, tree.text = path, text
	if fault.Exists() {
		return nil, syntaxError(fault)
	}
	return tree, nil
}

// attempt parses text, and returns the tree's first error that cannot be tolerated, if any.
func attempt(grammar Grammar, text []byte) (tree *Tree, fault Node, err error) {
	if err = checkNesting(text); err == nil && grammar == Python {
		err = checkIndents(text)
	}
	if err != nil {
		return nil, fault, err
	}
	tree, faulty, err := parse(grammar, text)
	if faulty {
		fault = firstFault(tree.Root(), false)
	}
	return tree, fault, err
}

// typeContexts are the nodes that hold only types, where an error cannot change what the program does.
var typeContexts = Set(`ambient_declaration interface_body type_alias_declaration type_annotation type_arguments
	type_parameter type_parameters type_query`)

// maxTolerated is the length in bytes past which an error is no longer taken for a gap in the grammar.
const maxTolerated = 120

// firstFault returns the first error in n that is more than a gap in the grammar.
func firstFault(n Node, inType bool) Node {
	if n.is(flagError) {
		return n
	}
	inType = inType || typeContexts[n.Kind()]
	for child := range n.Tokens() {
		switch {
		case !child.is(flagError | flagMissing):
			if fault := firstFault(child, inType); fault.Exists() {
				return fault
			}
		case !tolerated(n, child, inType):
			return child
		}
	}
	return Node{}
}

func tolerated(parent, fault Node, inType bool) bool {
	if fault.is(flagMissing) {
		// The grammar reads tag<T>`…` as tag<T>!`…`.
		return fault.Kind() == "!" || inType && (fault.Kind() == ";" || fault.Kind() == ",")
	}
	text := fault.Text()
	if parent.Kind() == "jsx_element" || parent.Kind() == "string" {
		// The grammar wants every & in JSX to start a character reference.
		return strings.HasPrefix(text, "&") && !strings.ContainsAny(text, "{}<")
	}
	return inType && len(text) <= maxTolerated && !strings.ContainsAny(text, "{}")
}

func syntaxError(fault Node) error {
	// An error may wrap the whole file. The trouble then starts at the first thing in it that is not a statement.
	for child := range fault.Tokens() {
		if kind := child.Kind(); kind != "comment" && !strings.HasSuffix(kind, "_statement") &&
			!strings.HasSuffix(kind, "_definition") && !strings.HasSuffix(kind, "_declaration") {
			fault = child
			break
		}
	}
	if fault.is(flagMissing) {
		return fault.Fault(fmt.Sprintf("syntax error: missing %q", fault.Kind()))
	}
	line, _, _ := bytes.Cut(fault.tree.text[fault.Span().Start:], []byte("\n"))
	return fault.Fault(fmt.Sprintf("syntax error at %.40q", bytes.TrimSpace(line)))
}

// Fault returns an error that names the node's line and a cause.
func (n Node) Fault(cause string) error { return errorAt(n.tree.text, int(n.Span().Start), cause) }

func errorAt(text []byte, offset int, cause string) error {
	return fmt.Errorf("line %d: %s", 1+bytes.Count(text[:offset], []byte("\n")), cause)
}
