package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/engine"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/lang/golang"
	"github.com/envlint/envlint/internal/lint"
	"github.com/envlint/envlint/internal/testing/cases"
	"github.com/envlint/envlint/rules"
)

func open(t *testing.T, options Options, files map[string]string) *Project {
	t.Helper()
	options.Dir = t.TempDir()
	if err := (&cases.Case{Files: files}).Unpack(options.Dir); err != nil {
		t.Fatal(err)
	}
	p, err := Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func check(t *testing.T, p *Project, options CheckOptions) *Analysis {
	t.Helper()
	analysis, err := p.Check(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return analysis
}

type panicking struct{}

func (panicking) Lower(string) (*ir.File, error) { panic("boom") }

func TestPanicBecomesASkippedFile(t *testing.T) {
	p := open(t, Options{}, map[string]string{"a.sh": "true\n"})
	analysis := check(t, p, CheckOptions{})
	program := newProgram(p.Tree, nil, nil)
	program.frontEnds[ir.Shell] = panicking{}
	if program.File("a.sh") != nil {
		t.Error("a file came of a panic")
	}
	analysis.add(program, &lint.Result{}, nil, nil)
	if len(analysis.Skipped) != 1 || !strings.Contains(analysis.Skipped[0].Reason, "boom") || !analysis.Failed() {
		t.Errorf("skipped %v, failed %v", analysis.Skipped, analysis.Failed())
	}
}

func TestProgramIsTheWholeProject(t *testing.T) {
	p := open(t, Options{Paths: []string{"a.sh"}}, map[string]string{
		".gitignore": "local.sh", ".envlint.yml": "exclude: [old.sh]", "a.sh": "", "b.sh": "", "local.sh": "", "old.sh": "",
		"a.go": "package a\n", "other.go": "//go:build other\n\npackage a\n",
	})
	program := check(t, p, CheckOptions{}).Program
	if got := slices.Concat(program.Paths(ir.Shell), program.Paths(ir.Go)); !slices.Equal(got, []string{"a.sh", "b.sh", "a.go"}) {
		t.Errorf("the program has %v", got)
	}
	if first := program.File("local.sh"); first == nil || first != program.File("local.sh") {
		t.Error("a git-ignored script must be there to be sourced, the same each time")
	}
	if program.File("old.sh") != nil || program.File("none.sh") != nil {
		t.Error("an excluded or missing file was lowered")
	}
}

func TestLargeProjectsAreParsedOnDemand(t *testing.T) {
	files := map[string]string{"bad.py": "def (:\n", "large.py": strings.Repeat("# padding\n", 1<<17)}
	for _, test := range []struct {
		options Options
		touched []string
	}{{Options{Strict: true}, nil}, {Options{Paths: []string{".", "bad.py"}}, nil}, {Options{}, []string{"bad.py"}}} {
		analysis := check(t, open(t, test.options, files), CheckOptions{Touched: test.touched})
		if !analysis.skipped("bad.py") || !analysis.Failed() {
			t.Errorf("%+v: skipped %v, failed %v", test, analysis.Skipped, analysis.Failed())
		}
	}
}

func TestReportKeepsWhatIsInFocus(t *testing.T) {
	analysis := check(t, open(t, Options{Paths: []string{"a.sh"}}, map[string]string{"a.sh": "", "b.sh": ""}), CheckOptions{})
	here, there := ir.Span{File: "a.sh"}, ir.Span{File: "b.sh"}
	analysis.add(analysis.Program, &lint.Result{
		Findings: []finding.Finding{{At: here}, {At: here, Pedantic: true}, {At: there}},
		Launches: []rules.Verdict{{At: here, Status: rules.Leaking}, {At: there, Status: rules.Decided}},
		Result:   engine.Result{Skipped: []finding.Skip{{File: "b.sh"}}},
	}, setOf([]string{"a.sh"}), nil)
	located := analysis.Report(false)
	got := fmt.Sprint(len(located.Findings), located.Pedantic, len(analysis.Report(true).Findings), located.Launches, located.Skipped)
	if got != "1 1 2 {0 1 0 0 0} []" {
		t.Errorf("got %s", got)
	}
}

// faulty panics when one file is read.
type faulty struct{ ir.Sources }

func (f faulty) Read(path string) ([]byte, error) {
	if path == "bad.go" {
		panic("boom")
	}
	return f.Sources.Read(path)
}

func TestPanicOnAGoFileSparesItsPackage(t *testing.T) {
	p := open(t, Options{}, map[string]string{"bad.go": "package a\n", "good.go": "package a\n"})
	program := newProgram(p.Tree, nil, nil)
	program.golang = golang.New(faulty{p.Tree}, nil)
	program.frontEnds[ir.Go] = program.golang
	if program.File("good.go") == nil {
		t.Error("the other file was not lowered")
	}
	_, err := program.lower("bad.go")
	if syntaxErr := program.checkGoSyntax("bad.go"); !errors.Is(err, errCrash) || !errors.Is(syntaxErr, errCrash) {
		t.Errorf("got %v and %v, want crashes", err, syntaxErr)
	}
}
