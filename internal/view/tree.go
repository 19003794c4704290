package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/report"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/rules"
)

// node is a line of a tree. One with no place is a heading.
type node struct {
	at   ir.Span
	text string
	// programs are those that a launch may start. They follow text, and rest follows them.
	programs []string
	rest     string
	// fault names what is wrong here, if anything.
	fault    string
	children []*node
}

func (n *node) sentence() string { return n.text + strings.Join(n.programs, " or ") + n.rest }

// sorted returns the children in the order in which they are shown.
func (n *node) sorted() []*node {
	return slices.SortedStableFunc(slices.Values(n.children), compareNodes)
}

// adopt adds a child, or merges it into one that says the same of the same line. Scripts that go on keep their own lines.
func (v *View) adopt(parent, child *node) {
	i := slices.IndexFunc(parent.children, func(other *node) bool {
		leaves := len(other.children)+len(child.children) == 0 && other.fault == child.fault
		return other.text == child.text && other.rest == child.rest && (leaves || slices.Equal(other.programs, child.programs)) &&
			other.at.File == child.at.File && v.place(other.at) == v.place(child.at)
	})
	if i < 0 {
		parent.children = append(parent.children, child)
		return
	}
	twin := parent.children[i]
	twin.programs, twin.fault = lists.Union(twin.programs, child.programs...), cmp.Or(twin.fault, child.fault)
	for _, grandchild := range child.children {
		v.adopt(twin, grandchild)
	}
}

// concernsNamed reports whether any line of a tree stands in the named paths.
func (v *View) concernsNamed(n *node) bool {
	return n.at.File != "" && v.named(n.at.File) || slices.ContainsFunc(n.children, v.concernsNamed)
}

// draw writes a tree. Its first line starts with lead, and the others with indent.
func (v *View) draw(text *strings.Builder, n *node, lead, indent string) {
	line := v.Paint(report.Bold, report.Sanitize(n.text))
	if n.at.File != "" {
		line = v.Paint(report.Cyan, v.place(n.at)) + "  " + report.Sanitize(n.sentence())
	}
	if n.fault != "" {
		line += "  " + v.Paint(lookOf(rules.Leaking).style, "["+n.fault+"]")
	}
	text.WriteString(lead + line + "\n")
	for i, child := range n.sorted() {
		if i == len(n.children)-1 {
			v.draw(text, child, indent+"└─ ", indent+"   ")
		} else {
			v.draw(text, child, indent+"├─ ", indent+"│  ")
		}
	}
}

// compareNodes orders by file and position. What a call's arguments do comes before the call.
func compareNodes(a, b *node) int {
	if a.at.File != b.at.File {
		return strings.Compare(a.at.File, b.at.File)
	}
	return int(a.at.End - b.at.End)
}
