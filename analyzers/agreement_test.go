package analyzers

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/testing/cases"
	"github.com/envlint/envlint/internal/testing/testtool"
	"github.com/envlint/envlint/rules"
)

const golangciConfig = `version: "2"
linters: {default: none, enable: [envlint], settings: {custom: {envlint: {type: module}}}}
issues: {max-issues-per-linter: 0, max-same-issues: 0, uniq-by-line: false}
run: {relative-path-mode: wd, allow-parallel-runners: true}
output: {formats: {text: {path: stdout, print-issued-lines: false, print-linter-name: false}}, show-stats: false}
`

// TestDriversAgree compares go vet and golangci-lint with the command, on the Go cases that declare their keys.
func TestDriversAgree(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds envlint and runs go vet")
	}
	goCommand := testtool.Need(t, "go")
	// As one repository the cases have one cache key, so go vet works through the standard library only once.
	repository, envlint := t.TempDir(), filepath.Join(t.TempDir(), "envlint")
	shell := &cases.Case{Files: map[string]string{".git/HEAD": "", ".golangci.yml": golangciConfig}}
	if err := shell.Unpack(repository); err != nil {
		t.Fatal(err)
	}
	if output, status := run(t, ".", goCommand, "build", "-o", envlint, "../cmd/envlint"); status != 0 {
		t.Fatal(output)
	}
	t.Setenv("GOLANGCI_LINT_CACHE", t.TempDir())

	want, total := map[string][]string{}, 0
	for name, c := range goCasesWithKeys(t) {
		alone := t.TempDir()
		if err := errors.Join(c.Unpack(alone), c.Unpack(filepath.Join(repository, name))); err != nil {
			t.Fatal(err)
		}
		if findings, visible := commandFindings(t, envlint, goCommand, alone); visible {
			want[name], total = findings, total+len(findings)
		} else {
			t.Logf("%s needs an importer or another platform's files, or does not build", name)
		}
	}
	if total == 0 {
		t.Fatal("the command found nothing to agree on")
	}
	agree := func(t *testing.T, program string, args ...string) {
		for name, findings := range want {
			output, status := run(t, filepath.Join(repository, name), program, args...)
			if got := passFindings(output); !slices.Equal(got, findings) || status != min(len(findings), 1) {
				t.Errorf("%s: status %d\n got %q\nwant %q\n%s", name, status, got, findings, output)
			}
		}
	}
	t.Run("vet", func(t *testing.T) { agree(t, goCommand, "vet", "-vettool="+envlint, "./...") })
	t.Run("golangci-lint", func(t *testing.T) { agree(t, testtool.Need(t, "custom-gcl"), "run", "./...") })
}

// goCasesWithKeys returns the cases that declare keys and are one Go module with no other code.
func goCasesWithKeys(t *testing.T) map[string]*cases.Case {
	t.Helper()
	paths, err := cases.Find("../testdata/cases")
	if err != nil {
		t.Fatal(err)
	}
	chosen := map[string]*cases.Case{}
	for _, file := range paths {
		c, err := cases.Load(file)
		if err != nil {
			t.Fatal(err)
		}
		settings, err := config.Parse(file, []byte(c.Files[config.FileName]))
		if err != nil {
			t.Fatal(err)
		}
		suits := c.Files["go.mod"] != "" && !reflect.ValueOf(settings.Keys).IsZero()
		for name := range c.Files {
			suits = suits && (path.Ext(name) == ".go" || name == "go.mod" || name == config.FileName)
		}
		if suits {
			chosen[filepath.Base(filepath.Dir(file))+"-"+strings.TrimSuffix(filepath.Base(file), ".txtar")] = c
		}
	}
	return chosen
}

// commandFindings runs the command. visible means that a pass sees as much: the build leaves no file out, and each
// finding's trace stays within its package and its imports.
func commandFindings(t *testing.T, envlint, goCommand, dir string) (findings []string, visible bool) {
	t.Helper()
	if leftOut, status := run(t, dir, goCommand, "list", "-export", "-f", `{{join .IgnoredGoFiles " "}}`, "./..."); status != 0 || strings.Contains(leftOut, ".go") {
		return nil, false
	}
	output, _ := run(t, dir, envlint, "--format", "json")
	var report struct {
		Findings []struct {
			File, Rule, Severity string
			Line                 int
			Message              string
			Trace                []struct{ File string }
		}
	}
	if err := json.NewDecoder(strings.NewReader(output)).Decode(&report); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for _, f := range report.Findings {
		for _, step := range f.Trace {
			if path.Dir(step.File) == path.Dir(f.File) {
				continue
			}
			imports, _ := run(t, dir, goCommand, "list", "-deps", "-f", "{{.Dir}}", "./"+path.Dir(f.File))
			if !strings.Contains(imports, filepath.Join(filepath.Base(dir), path.Dir(step.File))+"\n") {
				return nil, false
			}
		}
		// Only the whole project shows that a comment has nothing to silence.
		if f.Rule != rules.BadIgnore || !strings.HasSuffix(f.Message, "to silence") {
			findings = append(findings, fmt.Sprintf("%s:%d %s[%s]", f.File, f.Line, f.Severity, f.Rule))
		}
	}
	slices.Sort(findings)
	return findings, true
}

var diagnosticLine = regexp.MustCompile(`(?m)^(?:\./)?(\S+\.go:\d+):\d+: (?:\w+: )?(\w+\[[a-z-]+\]): `)

func passFindings(output string) (findings []string) {
	for _, match := range diagnosticLine.FindAllStringSubmatch(output, -1) {
		findings = append(findings, match[1]+" "+match[2])
	}
	slices.Sort(findings)
	return findings
}

// run returns a program's standard output followed by its standard error.
func run(t *testing.T, dir, program string, args ...string) (output string, status int) {
	t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Stderr = dir, &stderr
	command.Env = append(command.Environ(), "GOWORK=off")
	stdout, err := command.Output()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return string(stdout) + stderr.String(), command.ProcessState.ExitCode()
}

func TestPassesNeedNoCgo(t *testing.T) {
	t.Setenv("CGO_ENABLED", "1")
	output, status := run(t, ".", testtool.Need(t, "go"), "list", "-deps", "-f", "{{if and .CgoFiles (not .Standard)}}{{.ImportPath}}{{end}}", "./...")
	if status != 0 || strings.TrimSpace(output) != "" {
		t.Errorf("status %d: %s", status, output)
	}
}
