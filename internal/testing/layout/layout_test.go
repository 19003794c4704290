// Package layout holds the rules of docs/architecture.md on what may import what.
package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

const (
	root   = "../../.."
	module = "github.com/envlint/envlint/"
)

// A rule restricts the imports of the packages that match from. Names are written without the module and internal/.
type rule struct {
	from string
	// only lists all that they may import of the project, and never what they must not import at all.
	only, never string
	// except exempts packages.
	except string
}

const (
	base    = `ir|cond|util`
	parsers = `go/parser|mvdan.cc/sh/v3/syntax|github.com/tree-sitter`
)

var rules = []rule{
	{from: base, only: base},
	{from: `lang|shellcheck`, only: base + `|lang`},
	{from: `known`, only: base + `|known|config`},
	{from: `.*`, never: parsers, except: `lang|shellcheck|analyzers|fix|testing`},

	{from: `eval/(limit|semantics)`, only: base},
	{from: `eval/value`, never: `eval/(interp|process|shell|lib)`},
	{from: `eval/interp`, never: `eval/(process|shell|lib)`},
	{from: `eval/process`, never: `eval/(shell|lib)`},
	{from: `eval/shell`, never: `eval/lib`},
	{from: `eval/lib`, never: `eval/shell`},
	{from: `.*`, never: `eval/.+`, except: `eval`},

	{from: `eval|engine|flow|index`, never: `judge|rules|report|lang|shellcheck`},
	{from: `judge|rules`, never: `eval|engine|lang|shellcheck`},
	{from: `.*`, never: `testing`, except: `testing|.*test`},
}

// matches reports whether a package is one that a pattern names, or lies below it.
func matches(pattern, name string) bool {
	return pattern != "" && regexp.MustCompile(`^(`+pattern+`)(/|$)`).MatchString(name)
}

func (r rule) forbids(importer, imported string, ours bool) bool {
	if !matches(r.from, importer) || matches(r.except, importer) {
		return false
	}
	return matches(r.never, imported) || ours && r.only != "" && !matches(r.only, imported)
}

// eachFile visits every Go file but the tests, with the short name of its package.
func eachFile(t *testing.T, visit func(pkg, name string, file *ast.File)) {
	visited := 0
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata" || entry.Name() == ".ci" || entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join(root, name), nil, parser.SkipObjectResolution)
		if err == nil {
			visited++
			visit(strings.TrimPrefix(path.Dir(name), "internal/"), name, file)
		}
		return err
	})
	if err != nil || visited == 0 {
		t.Fatalf("read %d files: %v", visited, err)
	}
}

func TestImportsRunOneWay(t *testing.T) {
	eachFile(t, func(pkg, name string, file *ast.File) {
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
			imported = strings.TrimPrefix(imported, "internal/")
			for _, r := range rules {
				if r.forbids(pkg, imported, ours) {
					t.Errorf("%s imports %s, against %+v", name, imported, r)
				}
			}
		}
	})
}

func TestRulesForbidWhatTheyShould(t *testing.T) {
	for _, pair := range [][2]string{{"ir", "seen"}, {"eval/value", "eval/interp"}, {"cli", "eval/lib"}, {"rules", "engine"}, {"cli", "testing/cases"}} {
		forbidden := false
		for _, r := range rules {
			forbidden = forbidden || r.forbids(pair[0], pair[1], true)
		}
		if !forbidden {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}

func TestLanguagesAndWordsStayInTheirTables(t *testing.T) {
	eachFile(t, func(pkg, name string, file *ast.File) {
		for node := range ast.Preorder(file) {
			selector, ok := node.(*ast.SelectorExpr)
			if !ok {
				continue
			}
			qualifier, ok := selector.X.(*ast.Ident)
			if !ok {
				continue
			}
			used := qualifier.Name + "." + selector.Sel.Name
			namesLanguage := matches(`eval/(value|interp)`, pkg) && matches(`ir\.(Go|Shell|Python|JavaScript)`, used)
			if namesLanguage || matches(`lexicon\.(Split|Any|Last)`, used) {
				t.Errorf("%s uses %s", name, used)
			}
		}
	})
}

func TestNoTypeHasTooManyMethods(t *testing.T) {
	const most = 150
	methods := map[string]int{}
	eachFile(t, func(pkg, _ string, file *ast.File) {
		for _, declaration := range file.Decls {
			if fn, ok := declaration.(*ast.FuncDecl); ok && fn.Recv != nil {
				for node := range ast.Preorder(fn.Recv.List[0].Type) {
					if receiver, ok := node.(*ast.Ident); ok {
						methods[pkg+"."+receiver.Name]++
						break
					}
				}
			}
		}
	})
	for receiver, count := range methods {
		if count > most {
			t.Errorf("%s has %d methods", receiver, count)
		}
	}
}
