package analyzers

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/engine"
	"github.com/envlint/envlint/internal/filter/ignore"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/lang/golang"
	"github.com/envlint/envlint/internal/lint"
	"github.com/envlint/envlint/internal/util/position"
)

// checker is the pass that all rules share.
type checker struct {
	// settings is nil if each package must find its own.
	settings *config.Config
	tests    bool
}

func (c *checker) run(pass *analysis.Pass) (any, error) {
	files := c.sourceFiles(pass)
	if len(files) == 0 {
		return []analysis.Diagnostic(nil), nil
	}
	root, settings, err := c.configure(filepath.Dir(pass.Fset.File(files[0].FileStart).Name()))
	if err != nil {
		return nil, err
	}
	program, err := lowerPackage(pass, root, files)
	if err != nil {
		return nil, err
	}
	var goVersion string
	if pass.Module != nil && pass.Module.GoVersion != "" {
		goVersion = "go" + strings.TrimPrefix(pass.Module.GoVersion, "go")
	}
	return check(program, settings, goVersion)
}

// sourceFiles returns the files to lower: none of a library, and none that the go command made.
func (c *checker) sourceFiles(pass *analysis.Pass) []*ast.File {
	var module analysis.Module
	if pass.Module != nil {
		module = *pass.Module
	}
	if golang.IsDependency(pass.Pkg.Path(), module.Path, module.Version) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(pass.Files), func(file *ast.File) bool {
		name := pass.Fset.File(file.FileStart).Name()
		madeByCgo := strings.HasSuffix(name, ".cgo1.go") || strings.HasPrefix(filepath.Base(name), "_cgo_")
		return madeByCgo || filepath.Ext(name) != ".go" || !c.tests && strings.HasSuffix(name, "_test.go")
	})
}

// configure returns the root of the project that dir belongs to, and its settings.
func (c *checker) configure(dir string) (root string, settings *config.Config, err error) {
	root, path, err := config.Find(dir)
	switch {
	case err != nil:
		return "", nil, err
	case c.settings != nil:
		return root, c.settings, nil
	case path == "":
		return root, &config.Config{}, nil
	}
	if settings, err = config.Load(path); err != nil {
		return "", nil, err
	}
	folder, err := relative(root, filepath.Dir(path))
	if err != nil {
		return "", nil, err
	}
	settings.Rebase(folder)
	return root, settings, nil
}

func relative(root, path string) (string, error) {
	path, err := filepath.Abs(path)
	if err == nil {
		path, err = filepath.Rel(root, path)
	}
	return filepath.ToSlash(path), err
}

// check returns the diagnostics of all rules in the program's own package, in order.
func check(program *program, settings *config.Config, goVersion string) ([]analysis.Diagnostic, error) {
	levels, err := ignore.NewLevels(settings, nil, nil)
	if err != nil {
		return nil, err
	}
	focus := program.selectFiles(settings)
	if len(focus) == 0 {
		return nil, nil
	}
	result, err := lint.Run(context.Background(), program, settings, engine.Options{Focus: focus, Partial: true})
	if err != nil {
		return nil, err
	}
	if result.Crashed {
		return nil, fmt.Errorf("envlint crashed, please report this: %v", result.Skipped)
	}
	var commented []ignore.File
	for _, path := range focus {
		// A comment may be there for a finding that only the whole project shows, so none is called stale.
		commented = append(commented, ignore.File{File: program.File(path), Text: program.files[path].Text, Incomplete: true})
	}
	findings := slices.DeleteFunc(ignore.Apply(result.Findings, commented, levels), func(f finding.Finding) bool {
		return f.Pedantic || !slices.Contains(focus, f.At.File)
	})
	var diagnostics []analysis.Diagnostic
	for i, fixes := range suggest(program, findings, &result.Log, goVersion) {
		diagnostics = append(diagnostics, diagnose(program, findings[i], fixes))
	}
	slices.SortFunc(diagnostics, func(a, b analysis.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Pos, b.Pos), cmp.Compare(a.Message, b.Message))
	})
	return diagnostics, nil
}

// diagnose puts the trace into the message, since golangci-lint makes an issue of each related location.
func diagnose(program *program, f finding.Finding, fixes []analysis.SuggestedFix) analysis.Diagnostic {
	in := program.files[f.At.File].tokens
	parts := []string{fmt.Sprintf("%s[%s]: %s", f.Severity, f.Rule, f.Message)}
	for _, step := range f.Trace {
		if text, err := program.Read(step.At.File); err == nil {
			line := position.NewIndex(text).LineOf(int(step.At.Start))
			parts = append(parts, fmt.Sprintf("%s:%d %s", step.At.File, line, step.Note))
		}
	}
	if f.Help != "" {
		parts = append(parts, "help: "+f.Help)
	}
	return analysis.Diagnostic{
		Pos:            in.Pos(int(f.At.Start)),
		End:            in.Pos(int(f.At.End)),
		Category:       f.Rule,
		Message:        strings.Join(parts, "; "),
		SuggestedFixes: fixes,
	}
}
