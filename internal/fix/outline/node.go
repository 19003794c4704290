// Package outline is a plain syntax tree, and the fixes that look alike in Go, Python and JavaScript: extending a
// scrub list, and adding to tmux's arguments.
package outline

import (
	"iter"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/fix/edit"
	"github.com/envlint/envlint/internal/ir"
)

// Kind is what a node is, as far as the shared fixes care.
type Kind uint8

// The kinds.
const (
	Other Kind = iota
	String
	// Name is a variable, and Property a name that stands for itself.
	Name
	Property
	// List has its elements as children. Arguments is the same for a Call, whose first child is the callee.
	List
	Arguments
	Call
	Pair
	Spread
	Equal
	Unequal
	Not
	And
	Or
	// Statement is one that holds no other. An Assignment's first child is its target, and its last the value.
	Statement
	Assignment
	Block
	Function
)

// Node is a piece of syntax. The methods that look for a node take nil for one that is absent.
type Node struct {
	Kind Kind
	// Type and Role are a tree-sitter grammar's names for the node, and for its place in its parent.
	Type, Role string
	Start, End int
	Text       string
	Parent     *Node
	Children   []*Node
}

// Add gives n another child, and returns that.
func (n *Node) Add(child *Node) *Node {
	child.Parent, n.Children = n, append(n.Children, child)
	return child
}

// All yields n and its descendants in source order.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { _ = n == nil || n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.Children, func(child *Node) bool { return !child.walk(yield) })
}

// Where returns the nodes of All that pass a test.
func (n *Node) Where(test func(*Node) bool) []*Node {
	return slices.DeleteFunc(slices.Collect(n.All()), func(inner *Node) bool { return !test(inner) })
}

// Covers reports whether a range lies within n.
func (n *Node) Covers(start, end int) bool { return n.Start <= start && end <= n.End }

// Field returns the child that has a role.
func (n *Node) Field(role string) *Node {
	if n != nil {
		for _, child := range n.Children {
			if child.Role == role {
				return child
			}
		}
	}
	return nil
}

// Last returns the last child.
func (n *Node) Last() *Node {
	if n == nil || len(n.Children) == 0 {
		return nil
	}
	return n.Children[len(n.Children)-1]
}

// Is reports whether n is there, and of a kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Up returns the nearest node of a kind that is n or holds it.
func (n *Node) Up(kind Kind) *Node {
	for n != nil && n.Kind != kind {
		n = n.Parent
	}
	return n
}

// Scope returns the function that holds n, or else the file.
func (n *Node) Scope() *Node {
	for n.Kind != Function && n.Parent != nil {
		n = n.Parent
	}
	return n
}

// Mentions reports whether a variable occurs in n.
func (n *Node) Mentions(name string) bool {
	return len(n.Where(func(inner *Node) bool { return inner.Kind == Name && inner.Text == name })) > 0
}

// copiers are the calls that hand on an environment as it is.
var copiers = []string{"append", "Clone", "dict", "copy", "[]string"}

// FromCaller reports whether a value is a parameter of its function, or a part or a copy of one.
func (n *Node) FromCaller() bool {
	function := n.Up(Function)
	if function == nil || len(n.Where(func(inner *Node) bool { return inner.Kind == Call && !slices.Contains(copiers, inner.Callee()) })) > 0 {
		return false
	}
	header := function.Children[:len(function.Children)-1]
	return len(n.Where(func(name *Node) bool {
		return name.Kind == Name && name.Text != "string" && slices.ContainsFunc(header, func(part *Node) bool { return part.Mentions(name.Text) })
	})) > 0
}

// Callee returns the last name of what a Call calls.
func (n *Node) Callee() string {
	text := n.Children[0].Text
	return text[strings.LastIndexByte(text, '.')+1:]
}

// Value returns what stands between the quotes of a String, and "" for another node.
func (n *Node) Value() string {
	if !n.Is(String) {
		return ""
	}
	return strings.Trim(strings.TrimLeft(n.Text, "bfruBFRU"), "\"'`")
}

func (n *Node) index() int { return slices.Index(n.Parent.Children, n) }

// File is a parsed file.
type File struct {
	edit.Source
	Root *Node
	// And and Or are the language's operators.
	And, Or string
	// Continuation indents a line that goes on after an operator. It is "" where a line cannot end in one.
	Continuation string
	// Among, if set, returns a test that a subject is, or is not, one of some literals.
	Among func(subject string, literals []string, among bool) string
	// Forward returns an expression for KEY=value, with the value from the process's environment, to stand in a list.
	Forward func(key string, list *Node) string
	// Variadic, if set, reports whether the project's function of some name takes any number of arguments.
	Variadic func(name string) bool
}

// At returns the innermost node that holds a span.
func (f *File) At(span ir.Span) *Node {
	n := f.Root
	for {
		i := slices.IndexFunc(n.Children, func(child *Node) bool { return child.Covers(int(span.Start), int(span.End)) })
		if i < 0 {
			return n
		}
		n = n.Children[i]
	}
}

// Quote returns the kind of quote that the strings nearest to n have.
func (f *File) Quote(n *Node) string {
	for ; n != nil; n = n.Parent {
		for inner := range n.All() {
			if inner.Kind == String && strings.ContainsAny(inner.Text[:1], `"'`) && !strings.HasPrefix(inner.Text, `"""`) {
				return inner.Text[:1]
			}
		}
	}
	return `"`
}

// After adds items to a list or a call after one of its elements: on lines of their own, if the list is laid out so.
func (f *File) After(element *Node, items []string) edit.Patch {
	lead := element
	for _, sibling := range slices.Backward(element.Parent.Children[:element.index()]) {
		if sibling.Start >= f.LineStart(element.Start) {
			lead = sibling
		}
	}
	// A hanging list starts on the line of its bracket.
	margin, hangs := "\n"+f.Indent(lead.Start), !f.StartsLine(lead.Start)
	comma := element.End + len(f.Text[element.End:]) - len(strings.TrimLeft(f.Text[element.End:], " ,"))
	switch {
	case hangs || lead.Start == element.Parent.Start || !f.EndsLine(comma):
		return f.InsertEach(element.End, ", ", items, "")
	case strings.HasPrefix(f.Rest(element.End), ","):
		return f.InsertEach(f.LineEnd(element.End), margin, items, ",")
	case f.Rest(element.End) == "":
		return f.InsertEach(element.End, ","+margin, items, "")
	}
	// The comment stays with the element that it is about.
	return edit.Patch{f.Insert(element.End, ","), f.Insert(f.LineEnd(element.End), margin+strings.Join(items, ","+margin))}
}
