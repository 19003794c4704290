package index

import (
	"bytes"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/parallel"
)

// ShellFunctions returns the functions of this name that the project's scripts define.
func (x *Index) ShellFunctions(name string) []*ir.Func {
	files := x.definers()[name]
	if files == nil {
		return nil
	}
	return x.shellFunctions.Get(name, func() (found []*ir.Func) {
		for _, file := range files {
			found = append(found, lists.Filter(x.Tops(file), func(fn *ir.Func) bool { return fn.Name == name })...)
		}
		return found
	})
}

// findDefiners returns, by name, the scripts whose text looks as if it defines a function.
func (x *Index) findDefiners() map[string][]string {
	definers, scripts := map[string][]string{}, x.byLanguage[ir.Shell]
	for i, names := range parallel.Map(scripts, func(f *file) []string { return definedNames(x.Text(f.path)) }) {
		for _, name := range names {
			if known := definers[name]; len(known) == 0 || known[len(known)-1] != scripts[i].path {
				definers[name] = append(known, scripts[i].path)
			}
		}
	}
	return definers
}

// definedNames returns the words that stand before () or after the word function.
func definedNames(text []byte) (names []string) {
	const separators = " \t\r\n;&|(){}"
	for piece := range bytes.SplitSeq(text, []byte("()")) {
		piece = bytes.TrimRight(piece, " \t")
		names = append(names, string(piece[bytes.LastIndexAny(piece, separators)+1:]))
	}
	for piece := range bytes.SplitSeq(text, []byte("function")) {
		piece = bytes.TrimLeft(piece, " \t")
		if end := bytes.IndexAny(piece, separators); end > 0 {
			names = append(names, string(piece[:end]))
		}
	}
	return lists.Filter(names, func(name string) bool { return name != "" })
}
