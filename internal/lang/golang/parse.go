package golang

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"slices"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// parse reads one file. With a syntax error it also returns as much of the tree as is safe to use, if any.
func (f *FrontEnd) parse(name string, mode parser.Mode, nodeLimit int) (*ast.File, error) {
	text, err := f.sources.Read(name)
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(text, []byte(ir.IgnoreMarker)) && !bytes.Contains(text, []byte(embedMarker)) {
		mode &^= parser.ParseComments
	}
	file, err := parser.ParseFile(f.fset, name, text, mode|parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		// Go by offsets, which a //line comment does not change.
		first := slices.MinFunc(list, func(a, b *scanner.Error) int { return a.Pos.Offset - b.Pos.Offset })
		line := 1 + bytes.Count(text[:min(first.Pos.Offset, len(text))], []byte("\n"))
		err = fmt.Errorf("line %d: %s", line, first.Msg)
	}
	if pos, cause := excess(file, nodeLimit); cause != "" {
		file, err = nil, fmt.Errorf("line %d: %s", f.fset.PositionFor(pos, false).Line, cause)
	}
	f.syntax.LoadOrStore(name, err)
	return file, err
}

// CheckSyntax finds out whether a file parses, without the cost of its types.
func (f *FrontEnd) CheckSyntax(name string) error {
	if known, parsed := f.syntax.Load(name); parsed {
		err, _ := known.(error)
		return err
	}
	_, err := f.outline(name)
	return err
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

func importPath(spec *ast.ImportSpec) string {
	// The parser has reported a path that is no string.
	unquoted, _ := strconv.Unquote(spec.Path.Value)
	return unquoted
}

// TopLevelNames lists what a file declares outside functions, with each method as "Type.Method".
func TopLevelNames(file *ast.File) []string {
	var names []string
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			names = append(names, functionName(decl))
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, spec.Name.Name)
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						names = append(names, name.Name)
					}
				}
			}
		}
	}
	return names
}

func functionName(decl *ast.FuncDecl) string {
	if decl.Recv.NumFields() > 0 {
		if owner, ok := bareType(decl.Recv.List[0].Type).(*ast.Ident); ok {
			return owner.Name + "." + decl.Name.Name
		}
	}
	return decl.Name.Name
}

// bareType strips pointers, parentheses and type arguments from a type.
func bareType(expr ast.Expr) ast.Expr {
	for {
		switch e := expr.(type) {
		case *ast.StarExpr:
			expr = e.X
		case *ast.ParenExpr:
			expr = e.X
		case *ast.IndexExpr:
			expr = e.X
		case *ast.IndexListExpr:
			expr = e.X
		default:
			return expr
		}
	}
}
