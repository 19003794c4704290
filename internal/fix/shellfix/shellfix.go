// Package shellfix proposes fixes in shell scripts.
package shellfix

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/envlint/envlint/internal/fix/edit"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/lang/shellsyntax"
)

// Fixer implements edit.Fixer.
type Fixer struct {
	edit.Source
	script  *syntax.File
	project *edit.Project
	// around is worked out when it is first needed.
	around *surroundings
}

// New parses a script.
func New(source edit.Source, project *edit.Project) (*Fixer, error) {
	script, err := shellsyntax.Parse(source.Text, shellsyntax.Dialect(source.Path, source.Text))
	return &Fixer{Source: source, script: script, project: project}, err
}

func start(n syntax.Node) int { return int(n.Pos().Offset()) }

// end leaves out the CR of a CRLF, which the parser counts as part of the word before it.
func (f *Fixer) end(n syntax.Node) int {
	return len(strings.TrimSuffix(f.Text[:min(int(n.End().Offset()), len(f.Text))], "\r"))
}

func (f *Fixer) text(n syntax.Node) string { return f.Text[start(n):max(start(n), f.end(n))] }

// value returns a word without its quotes, or "" if it is not constant.
func (f *Fixer) value(word *syntax.Word) string {
	text := strings.Trim(f.text(word), `"'`)
	if strings.ContainsAny(text, "$`\"'") {
		return ""
	}
	return text
}

// enclosing returns the nodes that hold a span, the innermost first.
func (f *Fixer) enclosing(span ir.Span) []syntax.Node {
	var nodes []syntax.Node
	for n := range syntax.Preorder(f.script) {
		if n.Pos().IsValid() && start(n) <= int(span.Start) && int(span.End) <= f.end(n) {
			nodes = append(nodes, n)
		}
	}
	slices.Reverse(nodes)
	return nodes
}

// command returns the simple command that a span stands for. The span may take in its redirections.
func (f *Fixer) command(span ir.Span) *syntax.CallExpr {
	for _, n := range f.enclosing(span) {
		if statement, ok := n.(*syntax.Stmt); ok {
			call, _ := statement.Cmd.(*syntax.CallExpr)
			return call
		}
	}
	return nil
}

// after adds items to a command or an array after one of its words, on lines of their own if that word ends its line.
func (f *Fixer) after(word syntax.Node, owner syntax.Node, items []string) edit.Patch {
	at := f.end(word)
	indent := f.Indent(at)
	if f.LineStart(at) <= start(owner) {
		next := min(f.LineEnd(at)+len("\r\n"), len(f.Text))
		indent = f.Indent(next)
	}
	if _, inArray := owner.(*syntax.ArrayExpr); inArray && f.EndsLine(at) {
		return f.InsertEach(f.LineEnd(at), "\n"+indent, items, "")
	}
	if f.Rest(at) == `\` || f.EndsLine(at) && f.LineStart(at) > start(owner) {
		return f.InsertEach(at, " \\\n"+indent, items, "")
	}
	return f.InsertEach(at, " ", items, "")
}
