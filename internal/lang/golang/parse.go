package golang

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"math"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/envlint/envlint/internal/ir"
)

// parse reads one file. With a syntax error it also returns as much of the tree as is safe to use, if any.
func (f *FrontEnd) parse(name string, mode parser.Mode, nodeLimit int) (*ast.File, error) {
	text, err := f.sources.Read(name)
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(text, []byte(ir.IgnoreMarker)) {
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

// outline is a file without its function bodies.
type outline struct {
	path      string
	syntax    *ast.File
	platforms platforms
}

// folder holds the outlines of one directory's files, without its tests.
type folder struct {
	outlines []outline
	// name is the package that importers get.
	name string
	// imports lists the project's directories that the package imports.
	imports []string
	// broken means that declarations may be missing, because a file does not parse.
	broken bool
}

func (f *FrontEnd) folder(dir string) *folder {
	return f.folders.Get(dir, func() *folder {
		result := &folder{}
		result.outlines, result.broken = f.outlines(dir, false)
		result.name = commonestPackage(result.outlines)
		for _, file := range result.outlines {
			if file.platforms == 0 || file.syntax.Name.Name != result.name {
				continue
			}
			for _, spec := range file.syntax.Imports {
				if imported, ok := f.resolve(dir, importPath(spec)); ok {
					result.imports = append(result.imports, imported)
				}
			}
		}
		slices.Sort(result.imports)
		result.imports = slices.Compact(result.imports)
		return result
	})
}

// outlines parses either the tests of a directory or its other files.
func (f *FrontEnd) outlines(dir string, tests bool) (outlines []outline, broken bool) {
	names := slices.DeleteFunc(slices.Clone(f.filesIn(dir)), func(name string) bool { return isTest(name) != tests })
	outlines = make([]outline, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		group.Go(func() (err error) {
			defer func() {
				// No caller could recover from a panic on this goroutine. Checking the file itself repeats it.
				if cause := recover(); cause != nil {
					err = fmt.Errorf("%v", cause)
				}
			}()
			outlines[i], err = f.keptOutline(name)
			return err
		})
	}
	broken = group.Wait() != nil
	return slices.DeleteFunc(outlines, func(file outline) bool { return file.syntax == nil }), broken
}

func (f *FrontEnd) keptOutline(name string) (outline, error) {
	parsed, err := f.outline(name)
	if err == nil {
		f.outlined.Store(name, parsed)
	}
	return parsed, err
}

func (f *FrontEnd) outline(name string) (outline, error) {
	if known, ok := f.outlined.Load(name); ok {
		return known.(outline), nil
	}
	if f.parent != nil && !slices.Contains(f.changed, name) {
		return f.parent.keptOutline(name)
	}
	file, err := f.parse(name, 0, math.MaxInt)
	if file == nil || file.Name.Name == "" {
		return outline{}, err
	}
	for _, decl := range file.Decls {
		if function, ok := decl.(*ast.FuncDecl); ok {
			function.Body = nil
		}
	}
	return outline{name, file, f.platformsOf(name)}, err
}

// outlineDigest hashes the package's name and the declarations of a file, without any function's body.
func outlineDigest(file *ast.File, text []byte) string {
	outline := []byte(file.Name.Name)
	for _, decl := range file.Decls {
		from := decl.Pos()
		take := func(to token.Pos) {
			outline = append(append(outline, 0), text[from-file.FileStart:to-file.FileStart]...)
		}
		ast.Inspect(decl, func(node ast.Node) bool {
			body, isBody := node.(*ast.BlockStmt)
			if isBody {
				take(body.Pos())
				from = body.End()
			}
			return !isBody
		})
		take(decl.End())
	}
	digest := sha256.Sum256(outline)
	return string(digest[:])
}

func commonestPackage(outlines []outline) (name string) {
	counts := map[string]int{}
	for _, file := range outlines {
		if candidate := file.syntax.Name.Name; file.platforms != 0 {
			if counts[candidate]++; counts[candidate] > counts[name] {
				name = candidate
			}
		}
	}
	return name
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
