package integration

import (
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/testing/testtool"
)

func TestGolangciSnippetShowsEveryFinding(t *testing.T) {
	const lines = 4
	line := "\t_, _ = exec.Command(\"claude\").Run(), exec.Command(\"claude\").Run()\n"
	f := newRepository(t, map[string]string{
		".golangci.yml": snippet(t, "# .golangci.yml\n"),
		"go.mod":        "module app\n\ngo 1.24\n",
		"main.go":       "package main\n\nimport \"os/exec\"\n\nfunc main() {\n" + strings.Repeat(line, lines) + "}\n",
	}).with("GOLANGCI_LINT_CACHE=" + t.TempDir())
	output := f.run(1, testtool.Need(t, "custom-gcl"), "run", "--enable-only", "envlint", "--allow-parallel-runners")
	if got := strings.Count(output, "(envlint)"); got != 2*lines {
		t.Errorf("got %d findings, want %d:\n%s", got, 2*lines, output)
	}
}
