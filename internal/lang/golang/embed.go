package golang

import (
	"go/ast"
	"path"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

const embedMarker = "//go:embed "

// embedded returns the value of a variable whose comments embed one file in a string or in bytes, or nil.
func (l *lowerer) embedded(spec *ast.ValueSpec, comments *ast.CommentGroup) ir.Expr {
	if comments == nil || l.libraryName(spec.Type) == "embed.FS" {
		return nil
	}
	for _, comment := range comments.List {
		if name, ok := strings.CutPrefix(comment.Text, embedMarker); ok {
			at := l.span(spec)
			file := &ir.Str{Span: at, Value: path.Join(path.Dir(l.Path), strings.Trim(name, "\"` \t\r"))}
			return &ir.Call{Span: at, Fun: &ir.Lib{Span: at, Name: ir.Embed}, Args: []ir.Arg{{Value: file}}}
		}
	}
	return nil
}
