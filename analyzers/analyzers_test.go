package analyzers

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/envlint/envlint/internal/lang/golang"
	"github.com/envlint/envlint/rules"
)

func analyzer(t *testing.T, name string) *analysis.Analyzer {
	t.Helper()
	all, err := New(Options{})
	if err != nil {
		t.Fatal(err)
	}
	return all[slices.IndexFunc(all, func(a *analysis.Analyzer) bool { return a.Name == name })]
}

func TestEveryRuleHasAValidAnalyzer(t *testing.T) {
	all, err := New(Options{})
	if err == nil {
		err = analysis.Validate(all)
	}
	if err != nil || len(all) != len(rules.All()) {
		t.Errorf("got %v, %v", all, err)
	}
}

func TestFactsAndTheConfigurationFile(t *testing.T) {
	dir := filepath.Join(analysistest.TestData(), "leak")
	analysistest.Run(t, dir, analyzer(t, "envleak"), "./...")
}

func TestSuggestedFixes(t *testing.T) {
	dir := filepath.Join(analysistest.TestData(), "fixes")
	analysistest.RunWithSuggestedFixes(t, dir, analyzer(t, "envleak"), "./direct", "./process")
	analysistest.RunWithSuggestedFixes(t, dir, analyzer(t, "tmuxclear"), "./pane")
}

func TestSettings(t *testing.T) {
	dir := filepath.Join(analysistest.TestData(), "settings")
	options := Options{Tests: true, Settings: []byte(`
keys: {parent: [CREW_LEAD], claim: [CREW_TASK]}
workers: [worker]
rules: {env-leak: warning, env-ownership: "off"}`)}
	all, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	together := &analysis.Analyzer{Name: "together", Doc: "run every rule", Run: func(pass *analysis.Pass) (any, error) {
		for _, a := range all {
			if _, err := a.Run(pass); err != nil {
				return nil, err
			}
		}
		return nil, nil
	}, Requires: all[0].Requires}
	analysistest.Run(t, dir, together, "./...")
}

func TestBadSettingsAreNamed(t *testing.T) {
	if _, err := New(Options{Settings: []byte("wokers: [a]")}); err == nil || !strings.Contains(err.Error(), "workers") {
		t.Errorf("got %v", err)
	}
}

// The front end's own source uses nearly all of Go.
func TestEncodingKeepsTheIR(t *testing.T) {
	names, err := filepath.Glob("../internal/lang/golang/*.go")
	if err != nil || len(names) == 0 {
		t.Fatalf("found %v, %v", names, err)
	}
	fset := token.NewFileSet()
	var files []*ast.File
	for _, name := range names {
		file, err := parser.ParseFile(fset, name, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Implicits: map[ast.Node]types.Object{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}
	// The imports fail, which lowering must bear.
	checked, _ := (&types.Config{Error: func(error) {}}).Check("golang", fset, files, info)
	for i, file := range files {
		want := golang.LowerChecked(golang.Checked{
			Path: names[i], Fset: fset, File: file, Package: checked, Info: info,
			FileOf: func(object types.Object) string { return fset.Position(object.Pos()).Filename },
			FileIn: func(string) string { return "" },
		})
		data := encode(want)
		if got := decode(data); !reflect.DeepEqual(got, want) || !bytes.Equal(encode(got), data) {
			t.Errorf("%s changed on the way", names[i])
		}
	}
}
