package view

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// WriteDOT draws who starts whom for Graphviz.
func (v *View) WriteDOT(w io.Writer) error {
	g := v.graph()
	var text strings.Builder
	text.WriteString(`digraph launches {
  graph [rankdir=LR, fontname=Helvetica, fontsize=10, nodesep=0.2, ranksep=0.3, pad=0.2]
  node [fontname=Helvetica, fontsize=12, shape=box, style=filled, fillcolor="#f6f8fa", color="#6e7781", margin="0.15,0.05", height=0.4]
  edge [fontname=Helvetica, fontsize=10]
`)
	if g.caption != "" {
		fmt.Fprintf(&text, "  label=%s\n", quoteDOT(g.caption))
	}
	for i, p := range g.parties {
		var shape string
		if p.file == "" {
			shape = `, style="filled,rounded", fillcolor="#ddf4ff"`
		}
		fmt.Fprintf(&text, "  n%d [label=%s%s]\n", i, quoteDOT(g.names[p]), shape)
	}
	for _, a := range g.arrows {
		look, line := lookOf(a.status), "solid"
		if a.tmux {
			line = "dashed"
		}
		fmt.Fprintf(&text, "  n%d -> n%d [label=%s, color=%q, fontcolor=%[4]q, penwidth=%d, style=%s]\n",
			slices.Index(g.parties, a.from), slices.Index(g.parties, a.to), quoteDOT(padded(a.label())...), look.color, look.width, line)
	}
	_, err := io.WriteString(w, text.String()+"}\n")
	return err
}

// padded keeps a label clear of the arrow's head.
func padded(lines []string) []string {
	for i, line := range lines {
		lines[i] = " " + line + "   "
	}
	return lines
}

// Graphviz reads backslash escapes and HTML entities in a label.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)

func quoteDOT(lines ...string) string {
	return `"` + dotEscapes.Replace(strings.Join(lines, "\n")) + `"`
}

// WriteMermaid draws who starts whom as a Mermaid flowchart.
func (v *View) WriteMermaid(w io.Writer) error {
	g := v.graph()
	var text strings.Builder
	text.WriteString("flowchart LR\n")
	if g.caption != "" {
		fmt.Fprintf(&text, "  caption>%s]\n", quoteMermaid(g.caption))
	}
	for i, p := range g.parties {
		shape := "  n%d[%s]\n"
		if p.file == "" {
			shape = "  n%d([%s])\n"
		}
		fmt.Fprintf(&text, shape, i, quoteMermaid(g.names[p]))
	}
	for i, a := range g.arrows {
		look, line := lookOf(a.status), "-->"
		if a.tmux {
			line = "-.->"
		}
		fmt.Fprintf(&text, "  n%d %s|%s| n%d\n", slices.Index(g.parties, a.from), line, quoteMermaid(a.label()...), slices.Index(g.parties, a.to))
		fmt.Fprintf(&text, "  linkStyle %d stroke:%s,color:%[2]s,stroke-width:%dpx\n", i, look.color, look.width)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// quoteMermaid writes as an entity whatever Mermaid might read as syntax, HTML, Markdown, an icon or a directive.
func quoteMermaid(lines ...string) string {
	var text strings.Builder
	for _, line := range lines {
		if text.Len() > 0 {
			text.WriteString("<br>")
		}
		runes := []rune(line)
		alphanumeric := func(i int) bool {
			return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
		}
		for i, r := range runes {
			// Within a word an underscore is not emphasis.
			if alphanumeric(i) || strings.ContainsRune(" ,./-", r) && i > 0 || r == '_' && alphanumeric(i-1) && alphanumeric(i+1) {
				text.WriteRune(r)
			} else {
				fmt.Fprintf(&text, "#%d;", r)
			}
		}
	}
	return `"` + text.String() + `"`
}
