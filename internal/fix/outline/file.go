package outline

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/fix/edit"
	"github.com/envlint/envlint/internal/ir"
)

// File is a parsed file.
type File struct {
	edit.Source
	Root     *Node
	Language ir.Language
	Project  *edit.Project
	// Parse returns the outline of another file, or nil. others holds those that have been asked for.
	Parse  func(edit.Source) *Node
	others map[string]*Node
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
