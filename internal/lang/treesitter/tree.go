// Package treesitter parses Python, JavaScript and TypeScript into plain Go trees, and holds what their front ends
// share. Only the parser needs cgo.
package treesitter

import (
	"bytes"
	"iter"
	"strings"
	"unsafe"

	"github.com/envlint/envlint/internal/ir"
)

// Grammar selects a parser.
type Grammar uint8

// The grammars. JavaScript includes JSX.
const (
	Python Grammar = iota
	JavaScript
	TypeScript
	TSX
)

func (g Grammar) String() string {
	return [...]string{"Python", "JavaScript", "TypeScript", "TypeScript"}[g]
}

// record is one node, laid out as in flatten.h. Records are in source order, each before its descendants.
type record struct {
	start, end int32
	// size counts the node and its descendants.
	size   int32
	symbol uint16
	field  uint8
	flags  uint8
}

// The flags of a record, as in flatten.h.
const (
	flagNamed = 1 << iota
	flagExtra
	flagMissing
	flagError
)

// vocabulary names a grammar's symbols and fields by number.
type vocabulary struct {
	kinds, fields []string
}

// Tree is a parsed file.
type Tree struct {
	path    string
	text    []byte
	records []record
	*vocabulary
}

// Root returns the node of the whole file.
func (t *Tree) Root() Node { return Node{t, 0} }

// Span returns the span of the whole file.
func (t *Tree) Span() ir.Span { return ir.Span{File: t.path, End: int32(len(t.text))} }

// Directives returns the comments that contain ir.IgnoreMarker.
func (t *Tree) Directives() []ir.Span {
	if !bytes.Contains(t.text, []byte(ir.IgnoreMarker)) {
		return nil
	}
	var spans []ir.Span
	for comment := range t.Root().Descendants("comment") {
		if text := strings.TrimSuffix(comment.Text(), "\r"); strings.Contains(text, ir.IgnoreMarker) {
			span := comment.Span()
			span.End = span.Start + int32(len(text))
			spans = append(spans, span)
		}
	}
	return spans
}

// Node is a node of a Tree. The zero Node stands for an absent one: it has no kind, text or children.
type Node struct {
	tree  *Tree
	index int32
}

// Exists reports whether n is not the zero Node.
func (n Node) Exists() bool { return n.tree != nil }

func (n Node) is(flags uint8) bool { return n.Exists() && n.tree.records[n.index].flags&flags != 0 }

// Kind returns the grammar's name for the node, which for a keyword or an operator is its text.
func (n Node) Kind() string {
	switch {
	case !n.Exists():
		return ""
	case n.is(flagError):
		return "ERROR"
	}
	return n.tree.kinds[n.tree.records[n.index].symbol]
}

// Role returns the name of the field that n fills in its parent, if any.
func (n Node) Role() string {
	if !n.Exists() {
		return ""
	}
	return n.tree.fields[n.tree.records[n.index].field]
}

// Span returns where the node stands.
func (n Node) Span() ir.Span {
	if !n.Exists() {
		return ir.Span{}
	}
	r := &n.tree.records[n.index]
	return ir.Span{File: n.tree.path, Start: r.start, End: r.end}
}

// Text returns the node's source text.
func (n Node) Text() string {
	if !n.Exists() {
		return ""
	}
	r := &n.tree.records[n.index]
	return n.Slice(r.start, r.end)
}

// Slice returns the source text between two offsets of the file. It shares the text's bytes, which never change.
func (n Node) Slice(start, end int32) string {
	part := n.tree.text[start:end]
	return unsafe.String(unsafe.SliceData(part), len(part))
}

// Tokens yields every child, keywords, punctuation and comments too.
func (n Node) Tokens() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if !n.Exists() {
			return
		}
		records := n.tree.records
		for i, end := n.index+1, n.index+records[n.index].size; i < end; i += records[i].size {
			if !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// Children yields the named children, without comments and tolerated errors.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for child := range n.Tokens() {
			if child.Named() && !yield(child) {
				return
			}
		}
	}
}

// Named reports whether n is among its parent's Children.
func (n Node) Named() bool { return n.is(flagNamed) && !n.is(flagExtra|flagError) }

// First returns the first of the Children.
func (n Node) First() Node {
	for child := range n.Children() {
		return child
	}
	return Node{}
}

// Last returns the last of the Children.
func (n Node) Last() (last Node) {
	for child := range n.Children() {
		last = child
	}
	return last
}

// Field returns the first child that fills the named field.
func (n Node) Field(name string) Node {
	for child := range n.Tokens() {
		if child.Role() == name && !child.is(flagExtra) {
			return child
		}
	}
	return Node{}
}

// Fields returns every named child that fills the named field.
func (n Node) Fields(name string) []Node {
	var nodes []Node
	for child := range n.Children() {
		if child.Role() == name {
			nodes = append(nodes, child)
		}
	}
	return nodes
}

// Find returns the first child of a kind, which may be a keyword or punctuation.
func (n Node) Find(kind string) Node {
	for child := range n.Tokens() {
		if child.Kind() == kind {
			return child
		}
	}
	return Node{}
}

// Has reports whether n has a child of a kind.
func (n Node) Has(kind string) bool { return n.Find(kind).Exists() }

// Descendants yields the nodes of a kind inside n, at any depth.
func (n Node) Descendants(kind string) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for i := n.index + 1; n.Exists() && i < n.index+n.tree.records[n.index].size; i++ {
			if inner := (Node{n.tree, i}); inner.Kind() == kind && !yield(inner) {
				return
			}
		}
	}
}
