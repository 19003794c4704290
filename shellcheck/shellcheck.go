// Package shellcheck lowers sh, bash, bats and zsh to the IR. It is no relation of the ShellCheck program.
package shellcheck

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/lang/shellsyntax"
)

// notAHole replaces a script's own characters from the holes' range. It has their length, so offsets hold.
const notAHole = "\U000FFFFD"

// FrontEnd lowers shell scripts. It is safe for concurrent use.
type FrontEnd struct {
	sources ir.Sources
}

// New returns a front end that reads from sources.
func New(sources ir.Sources) *FrontEnd { return &FrontEnd{sources: sources} }

// Lower lowers one script. Of a zsh script that parses only in part, it returns that part along with the error.
func (f *FrontEnd) Lower(name string) (*ir.File, error) {
	data, err := f.sources.Read(name)
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(data) {
		return nil, errors.New("the text is not UTF-8")
	}
	text := hole.Fill(string(data), func(rune) string { return notAHole })
	script, parseErr := shellsyntax.Parse(text, shellsyntax.Dialect(name, text))
	if script == nil {
		return nil, parseErr
	}
	room := ir.BorrowStorage()
	defer room.Release()
	l := &lowerer{room: room, text: text, whole: ir.Span{File: name, End: int32(len(text))}, literals: map[literalPart][]ir.WordPart{}}
	body := l.stmts(script.Stmts)
	if l.err != nil {
		return nil, l.err
	}
	return &ir.File{
		Path:       name,
		Language:   ir.Shell,
		Main:       &ir.Func{Span: l.whole, Body: body},
		Directives: l.directives(script),
	}, parseErr
}

// LowerText lowers bash text that a program builds at run time. Holes are ordinary word characters, and every node
// stands at the given span.
func (f *FrontEnd) LowerText(text string, at ir.Span) ([]ir.Stmt, error) {
	if !hole.Known(text) {
		text = unknownName.ReplaceAllString(text, `$1"$2="`)
	}
	script, err := shellsyntax.Parse(text, syntax.LangBash)
	if err != nil {
		return nil, err
	}
	l := &lowerer{room: &ir.Storage{}, text: text, whole: at, pinned: true}
	body := l.stmts(script.Stmts)
	if l.err != nil {
		return nil, l.err
	}
	return body, nil
}

// unknownName matches the export of a name with a hole in it, which parses only in quotes.
var unknownName = regexp.MustCompile(`(\bexport +)(\w*[\x{100000}-\x{10FFFF}][\w\x{100000}-\x{10FFFF}]*)=`)

// lowerer holds the state of lowering one text.
type lowerer struct {
	room  *ir.Storage
	text  string
	whole ir.Span
	// pinned puts every node at whole.
	pinned bool
	// assigned holds what the arithmetic of the current statement assigns.
	assigned []ir.ShellAssign
	// literals holds the parts of each plain word of a file.
	literals map[literalPart][]ir.WordPart
	// depth, links and braceBytes count towards the limits, and cases numbers the made-up variables.
	depth, links, braceBytes, cases int
	err                             error
}

func (l *lowerer) span(node syntax.Node) ir.Span {
	if l.pinned {
		return l.whole
	}
	end := min(int(node.End().Offset()), len(l.text))
	start := min(int(node.Pos().Offset()), end)
	// The parser counts the CR of a CRLF as part of the word before it.
	if end > start && l.text[end-1] == '\r' {
		end--
	}
	return ir.Span{File: l.whole.File, Start: int32(start), End: int32(end)}
}

func (l *lowerer) directives(file *syntax.File) []ir.Span {
	if !strings.Contains(l.text, ir.IgnoreMarker) {
		return nil
	}
	var spans []ir.Span
	syntax.Walk(file, func(node syntax.Node) bool {
		if comment, ok := node.(*syntax.Comment); ok && strings.Contains(comment.Text, ir.IgnoreMarker) {
			spans = append(spans, l.span(comment))
		}
		return true
	})
	slices.SortFunc(spans, func(a, b ir.Span) int { return int(a.Start - b.Start) })
	return spans
}
