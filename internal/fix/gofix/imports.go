package gofix

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/fix/edit"
	"github.com/envlint/envlint/internal/fix/outline"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/lang/golang"
)

func importPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }

// imported returns the path of the package that the file knows by a name, or "".
func (f *Fixer) imported(name string) string {
	for _, spec := range f.syntax.Imports {
		if spec.Name != nil && spec.Name.Name == name || spec.Name == nil && path.Base(importPath(spec)) == name {
			return importPath(spec)
		}
	}
	return ""
}

// withImports adds the standard packages that a patch uses, given in order. It is nil if a name means something else there.
func (f *Fixer) withImports(patch edit.Patch, at ir.Span, names ...string) edit.Patch {
	var missing []string
	for _, name := range names {
		known := f.imported(name)
		switch {
		case patch == nil || f.shadowed(name, at) || known != "" && known != name:
			return nil
		case known == "" && f.taken(name):
			return nil
		case known == "":
			missing = append(missing, strconv.Quote(name))
		}
	}
	return append(f.addImports(missing), patch...)
}

// taken reports whether an import would clash with a name: one in this file, which may be that of a package whose path
// does not show it, or one that another file of the package declares.
func (f *Fixer) taken(name string) bool {
	return f.Root.Mentions(name) || slices.ContainsFunc(f.Project.Beside(f.Path, name), func(source edit.Source) bool {
		other, err := parser.ParseFile(token.NewFileSet(), source.Path, source.Text, parser.SkipObjectResolution)
		return err != nil || other.Name.Name == f.syntax.Name.Name && slices.Contains(golang.TopLevelNames(other), name)
	})
}

// shadowed reports whether the declaration around a span uses a name other than to select from it.
func (f *Fixer) shadowed(name string, at ir.Span) bool {
	top := f.At(at)
	for top.Parent != nil && top.Parent != f.Root {
		top = top.Parent
	}
	return len(top.Where(func(n *outline.Node) bool {
		return n.Kind == outline.Name && n.Text == name && !strings.HasPrefix(f.Text[n.End:], ".") && f.Text[n.Start-1] != '.'
	})) > 0
}

func (f *Fixer) addImports(quoted []string) edit.Patch {
	if len(quoted) == 0 {
		return nil
	}
	for _, decl := range f.syntax.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok != token.IMPORT || len(group.Specs) == 0 {
			continue
		}
		first := group.Specs[0].(*ast.ImportSpec)
		switch {
		case importPath(first) == "C":
		case !group.Lparen.IsValid():
			return f.groupImport(first, quoted)
		case f.StartsLine(f.offset(first.Pos())) && f.StartsLine(f.offset(group.Rparen)):
			return f.addToGroup(group, quoted)
		}
	}
	return edit.Patch{f.Insert(f.LineEnd(f.offset(f.syntax.Name.End())), "\n\nimport (\n\t"+strings.Join(quoted, "\n\t")+"\n)")}
}

func isStandard(spec *ast.ImportSpec) bool {
	host, _, _ := strings.Cut(importPath(spec), "/")
	return !strings.Contains(host, ".")
}

// groupImport turns a lone import into a group.
func (f *Fixer) groupImport(spec *ast.ImportSpec, quoted []string) edit.Patch {
	start := f.offset(spec.Pos())
	end := f.LineEnd(start)
	line := f.Text[start:end]
	at, _ := slices.BinarySearch(quoted, spec.Path.Value)
	if !isStandard(spec) {
		return edit.Patch{f.Replace(start, end, "(\n\t"+strings.Join(quoted, "\n\t")+"\n\n\t"+line+"\n)")}
	}
	return edit.Patch{f.Replace(start, end, "(\n\t"+strings.Join(slices.Insert(quoted, at, line), "\n\t")+"\n)")}
}

// addToGroup puts each import in its place in the group's first paragraph.
func (f *Fixer) addToGroup(group *ast.GenDecl, quoted []string) edit.Patch {
	top := f.LineEnd(f.offset(group.Lparen))
	if !isStandard(group.Specs[0].(*ast.ImportSpec)) {
		return edit.Patch{f.Insert(top, "\n\t"+strings.Join(quoted, "\n\t")+"\n")}
	}
	var patch edit.Patch
	for _, name := range quoted {
		at := top
		for _, each := range group.Specs {
			spec := each.(*ast.ImportSpec)
			if spec.Path.Value > name || at > top && strings.Count(f.Text[at:f.offset(spec.Pos())], "\n") > 1 && spec.Doc == nil {
				break
			}
			at = f.LineEnd(f.offset(spec.End()))
		}
		patch = append(patch, f.Insert(at, "\n\t"+name))
	}
	return patch
}
