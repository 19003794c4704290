package shellcheck

import (
	"errors"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/envlint/envlint/internal/ir"
)

// maxMasked is how many expansions of one script may be masked, each at the cost of parsing it again.
const maxMasked = 16

// parse returns the statements of text and the comments after them. For zsh, an error comes with the statements before it.
func parse(text string, dialect syntax.LangVariant) ([]*syntax.Stmt, []syntax.Comment, error) {
	parser := syntax.NewParser(syntax.Variant(dialect), syntax.KeepComments(strings.Contains(text, ir.IgnoreMarker)))
	for masked := 0; ; masked++ {
		file, err := parser.Parse(newGuard(text), "")
		if err == nil {
			return file.Stmts, file.Last, nil
		}
		offset, located := errorOffset(err)
		if !located {
			return nil, nil, err
		}
		offset = min(offset, len(text))
		if mended := maskExpansion(text, offset); mended != text && masked < maxMasked {
			text = mended
			continue
		}
		if dialect == syntax.LangZsh {
			return parseLeadingLines(parser, text, offset, file.Stmts), nil, err
		}
		return nil, nil, err
	}
}

func errorOffset(err error) (int, bool) {
	if bad, ok := errors.AsType[syntax.ParseError](err); ok {
		return int(bad.Pos.Offset()), true
	}
	foreign, ok := errors.AsType[syntax.LangError](err)
	return int(foreign.Pos.Offset()), ok
}

// maskExpansion replaces the ${…} around offset by one of the same length whose value is unknown. A shell objects to
// a bad expansion only when it gets there, so scripts for both bash and zsh hold such things as ${BASH_SOURCE:-${(%):-%x}}.
func maskExpansion(text string, offset int) string {
	const shortest = "${_@U}"
	start := strings.LastIndex(text[:min(offset+2, len(text))], "${")
	if start < 0 {
		return text
	}
	depth := 0
	for end := start + 1; end < len(text) && text[end] != '\n'; end++ {
		switch text[end] {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth > 0 {
			continue
		}
		padding := end + 1 - start - len(shortest)
		if end < offset || padding < 0 {
			break
		}
		return text[:start] + shortest[:2] + strings.Repeat("_", padding) + shortest[2:] + text[end+1:]
	}
	return text
}

// parseLeadingLines parses the text before the error again, since the last statements of a failed parse may be incomplete.
func parseLeadingLines(parser *syntax.Parser, text string, offset int, stmts []*syntax.Stmt) []*syntax.Stmt {
	cuts := []int{strings.LastIndexByte(text[:offset], '\n') + 1}
	for i := len(stmts) - 1; i >= max(0, len(stmts)-2); i-- {
		cuts = append(cuts, min(int(stmts[i].Pos().Offset()), offset))
	}
	for _, cut := range cuts {
		if file, err := parser.Parse(newGuard(text[:cut]), ""); err == nil {
			return file.Stmts
		}
	}
	return nil
}
