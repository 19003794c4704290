package shellcheck

import (
	"errors"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// parse returns the statements of text and the comments after them. On an error it returns the statements before it.
func parse(text string, dialect syntax.LangVariant) ([]*syntax.Stmt, []syntax.Comment, error) {
	parser := syntax.NewParser(syntax.Variant(dialect), syntax.KeepComments(strings.Contains(text, directive)))
	file, err := parser.Parse(newDepthGuard(text), "")
	if err == nil {
		return file.Stmts, file.Last, nil
	}
	if dialect != syntax.LangZsh || errors.Is(err, errTooDeep) {
		return nil, nil, err
	}
	return parseLeadingLines(parser, text), nil, err
}

// parseLeadingLines returns the statements before text's first error. They are parsed again on their own, because
// one that shares a line with the error may be incomplete.
func parseLeadingLines(parser *syntax.Parser, text string) []*syntax.Stmt {
	end := 0
	for stmt, err := range parser.StmtsSeq(newDepthGuard(text)) {
		if err != nil {
			break
		}
		end = min(int(stmt.End().Offset()), len(text))
	}
	// A here-document's statement ends with its body, and its delimiter is the rest of that line.
	rest, _, _ := strings.Cut(text[end:], "\n")
	for _, cut := range []int{end + len(rest), end} {
		if file, err := parser.Parse(newDepthGuard(text[:cut]), ""); err == nil {
			return file.Stmts
		}
	}
	return nil
}
