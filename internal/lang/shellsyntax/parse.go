// Package shellsyntax parses shell text within limits, with the valid syntax that its parser lacks.
package shellsyntax

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/envlint/envlint/internal/ir"
)

// Each mend costs another parse. A script gets minMends of them, or as many as reparseBytes pay for.
const minMends, reparseBytes = 16, 16 << 20

// Parse parses a script. For zsh, an error comes with the statements before it.
func Parse(text string, dialect syntax.LangVariant) (*syntax.File, error) {
	parser := syntax.NewParser(syntax.Variant(dialect), syntax.KeepComments(strings.Contains(text, ir.IgnoreMarker)))
	last := attempt{respelled: respelled{text: text}}.parse(parser)
	for mends := max(minMends, reparseBytes/(len(text)+1)); last.located && mends > 0; mends-- {
		next, ok := last.mend(parser)
		if !ok {
			break
		}
		last = next
	}
	file, err := last.file, last.err
	if err != nil {
		if !last.located {
			return nil, err
		}
		file = last.leadingLines(parser)
		if endsEarly(file) {
			err = nil
		} else if file == nil || dialect != syntax.LangZsh {
			return nil, err
		}
	}
	last.restorePositions(file)
	return file, err
}

// attempt is one spelling of a script, and what the parser made of it.
type attempt struct {
	respelled
	file *syntax.File
	err  error
	// offset is where the error stands in the text, if it is located.
	offset  int
	located bool
}

func (a attempt) parse(parser *syntax.Parser) attempt {
	a.file, a.err = parser.Parse(newGuard(a.text), "")
	var pos syntax.Pos
	if bad, ok := errors.AsType[syntax.ParseError](a.err); ok {
		pos = bad.Pos
	} else if foreign, ok := errors.AsType[syntax.LangError](a.err); ok {
		pos = foreign.Pos
	}
	a.offset, a.located = min(int(pos.Offset()), len(a.text)), pos.IsValid()
	return a
}

// mend returns the first other spelling with which the parser gets further.
func (a attempt) mend(parser *syntax.Parser) (attempt, bool) {
	for _, mend := range mends {
		if edits := mend(fault{a.text, a.offset, a.err.Error()}); edits != nil {
			next := attempt{respelled: a.with(edits)}.parse(parser)
			if !next.located || next.original(next.offset) > a.original(a.offset) {
				return next, true
			}
		}
	}
	return a, false
}

// leadingLines parses the text before the error again, since the last statements of a failed parse may be incomplete.
func (a attempt) leadingLines(parser *syntax.Parser) *syntax.File {
	cuts, stmts := []int{strings.LastIndexByte(a.text[:a.offset], '\n') + 1}, a.file.Stmts
	for i := len(stmts) - 1; i >= max(0, len(stmts)-2); i-- {
		cuts = append(cuts, min(int(stmts[i].Pos().Offset()), a.offset))
	}
	for _, cut := range cuts {
		if file, err := parser.Parse(newGuard(a.text[:cut]), ""); err == nil && len(file.Stmts) > 0 {
			return file
		}
	}
	return nil
}

// endsEarly reports whether a script exits at its top level. A shell never reads what follows, such as an archive.
func endsEarly(file *syntax.File) bool {
	return file != nil && slices.ContainsFunc(file.Stmts, func(stmt *syntax.Stmt) bool {
		call, ok := stmt.Cmd.(*syntax.CallExpr)
		return ok && !stmt.Background && len(call.Args) > 0 && call.Args[0].Lit() == "exit"
	})
}

// firstLineShell matches a #! line that names a shell, in any folder and after any options of env.
var firstLineShell = regexp.MustCompile(`^#!(?:.*(?:[/ \t"'=]|-S))?(bats|zsh|bash)(?:[-\d.]*)(?:[\s"']|$)`)

// Dialect tells a script's dialect by its first line or else its name. It reads sh as bash, since many scripts that
// say sh are run by it.
func Dialect(name, text string) syntax.LangVariant {
	var shell string
	if match := firstLineShell.FindStringSubmatch(text); match != nil {
		shell = match[1]
	}
	switch extension := strings.ToLower(path.Ext(name)); {
	case shell == "bats" || extension == ".bats":
		return syntax.LangBats
	case shell == "zsh" || shell == "" && strings.HasPrefix(extension, ".z"):
		return syntax.LangZsh
	}
	return syntax.LangBash
}
