package project

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/mention"
	"github.com/envlint/envlint/internal/util/parallel"
)

// Unaffected reports whether the findings are sure to be the same with an overlay, which then needs no check of its own.
// Other is the program that Lower gives for it. That is so if it changes only prose, comments, and functions that the analysis has no use for in either form.
func (a *Analysis) Unaffected(overlay map[string][]byte, other *Program) bool {
	var paths []string
	for name := range overlay {
		if !slices.Contains([]string{".md", ".rst", ".txt"}, path.Ext(name)) || a.Program.tree.Language(name)|other.tree.Language(name) != 0 {
			paths = append(paths, name)
		}
	}
	return a.runs == 1 && !slices.Contains(parallel.Map(paths, func(name string) bool { return a.unaffectedBy(other, name) }), false)
}

func (a *Analysis) unaffectedBy(other *Program, name string) bool {
	if strings.HasSuffix(name, "_test.go") && !a.project.options.Tests {
		return true
	}
	var files [2]*ir.File
	for i, program := range []*Program{a.Program, other} {
		text, err := program.Read(name)
		if err != nil || !program.tree.Walked(name) || !program.builds(name) || hasDirective(text) {
			return false
		}
		files[i] = program.whole(name)
	}
	if !sameOutline(files[0], files[1]) || !slices.Equal(mention.Declared(a.Program, files[0]), mention.Declared(other, files[1])) {
		return false
	}
	now, then := index.TopsOf(files[0]), index.TopsOf(files[1])
	for i := 1; i < len(now); i++ {
		if !ir.Same(now[i], then[i], noFunction) && (a.Result.Bears(now[i]) || a.Result.Bears(then[i])) {
			return false
		}
	}
	return true
}

// hasDirective reports whether a text has a comment that bears on the findings.
func hasDirective(text []byte) bool {
	return bytes.Contains(text, []byte(ir.IgnoreMarker)) || bytes.Contains(text, []byte(ir.StartsMarker))
}
