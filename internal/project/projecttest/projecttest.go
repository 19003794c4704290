// Package projecttest checks small projects for the tests of the packages that work on an analysis.
package projecttest

import (
	"testing"

	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/testing/cases"
)

// Check writes the files to a temporary folder, and opens and checks that.
func Check(t *testing.T, files map[string]string) (*project.Project, *project.Analysis) {
	t.Helper()
	dir := t.TempDir()
	if err := (&cases.Case{Files: files}).Unpack(dir); err != nil {
		t.Fatal(err)
	}
	p, err := project.Open(t.Context(), project.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	analysis, err := p.Check(t.Context(), project.CheckOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return p, analysis
}
