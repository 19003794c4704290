// Package outline is a plain syntax tree, and the fixes that look alike in Go, Python and JavaScript: extending a
// scrub list, and adding to tmux's arguments.
package outline

import (
	"iter"
	"slices"
	"strings"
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
	// Control is a loop, a branch, a switch or one of its cases.
	Control
)

// The types that Go's nodes share with those of the grammars, or that the shared fixes need.
const (
	Clause            = "case"
	ContinueStatement = "continue_statement"
	ReturnStatement   = "return_statement"
)

// Node is a piece of syntax. The methods that look for a node take nil for one that is absent.
type Node struct {
	Kind Kind
	// Type and Role are a tree-sitter grammar's names for the node, and for its place in its parent. Go has a
	// few types of its own, and only the role "name".
	Type, Role string
	Start, End int
	Text       string
	Parent     *Node
	Children   []*Node
	// Parameters are the names of a Function's parameters, without its receiver.
	Parameters []*Node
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

// statement returns the simple statement that holds n, or else as much of the code around n as lies in its block.
func (n *Node) statement() *Node {
	for n.Kind != Statement && n.Parent != nil && n.Parent.Kind != Block {
		n = n.Parent
	}
	return n
}

// variable returns the name that an Assignment gives a value, past a blank one and any object that it is a field of.
func (n *Node) variable() *Node {
	target := n.Children[0]
	if target.Text == "_" {
		target = n.Children[1]
	}
	for target.Last() != nil {
		target = target.Last()
	}
	return target
}

// functionName returns the name of a Function, or of the variable that it is assigned to.
func (n *Node) functionName() string {
	if name := n.Field("name"); name != nil {
		return name.Text
	}
	if n.Parent.Kind == Assignment {
		return n.Parent.variable().Text
	}
	return ""
}
