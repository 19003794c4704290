package cli_test

import (
	"bytes"
	"encoding/json"
	"io"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/cli"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/testing/cases"
	"github.com/envlint/envlint/internal/testing/testtool"
)

func TestCases(t *testing.T) {
	git := testtool.Need(t, "git")
	folder := filepath.Join("..", "..", "testdata", "cases")
	paths, err := cases.Find(folder)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases in %s: %v", folder, err)
	}
	for _, path := range paths {
		t.Run(filepath.ToSlash(strings.TrimSuffix(path[len(folder)+1:], ".txtar")), func(t *testing.T) {
			t.Parallel()
			c, err := cases.Load(path)
			if err != nil {
				t.Fatal(err)
			}
			root := t.TempDir()
			if err := c.Unpack(root); err != nil {
				t.Fatal(err)
			}
			if output, err := exec.Command(git, "init", "-q", "--template=", root).CombinedOutput(); err != nil {
				t.Fatalf("git init: %v: %s", err, output)
			}
			checkCase(t, c, root)
			checkStatuses(t, c, root)
			checkEachScript(t, c, root)
			addUnrelatedFiles(t, root, 10)
			checkCase(t, c, root)
			checkStatuses(t, c, root)
		})
	}
}

func checkCase(t *testing.T, c *cases.Case, root string) {
	var stdout, stderr bytes.Buffer
	status := cli.Run(t.Context(), root, append([]string{"--format", "json", "./..."}, c.Flags...), cli.Streams{Out: &stdout, Err: &stderr})
	var answer struct {
		Findings []cases.Finding
		Skipped  []struct{ File, Reason string }
	}
	if err := json.Unmarshal(stdout.Bytes(), &answer); err != nil {
		t.Fatalf("exit %d and no JSON: %s", status, &stderr)
	}
	for _, skip := range answer.Skipped {
		t.Errorf("skipped %s: %s", skip.File, skip.Reason)
	}
	if status != min(len(answer.Findings), 1) {
		t.Errorf("exit %d with %d findings", status, len(answer.Findings))
	}
	for _, problem := range c.Compare(answer.Findings) {
		t.Error(problem)
	}
}

func checkStatuses(t *testing.T, c *cases.Case, root string) {
	if len(c.Statuses) == 0 {
		return
	}
	var stdout, stderr bytes.Buffer
	cli.Run(t.Context(), root, append([]string{"launches", "--format", "json", "./..."}, c.Flags...), cli.Streams{Out: &stdout, Err: &stderr})
	var answer struct{ Launches []cases.Launch }
	if err := json.Unmarshal(stdout.Bytes(), &answer); err != nil {
		t.Fatalf("no JSON for the launches: %s", &stderr)
	}
	for _, problem := range c.CompareLaunches(answer.Launches) {
		t.Error(problem)
	}
}

// checkEachScript names one script at a time, as the hook does, which evaluates only a part of the project.
func checkEachScript(t *testing.T, c *cases.Case, root string) {
	findings := func(path string) []map[string]any {
		var stdout bytes.Buffer
		cli.Run(t.Context(), root, append([]string{"--format", "json", "--pedantic", path}, c.Flags...), cli.Streams{Out: &stdout, Err: io.Discard})
		var answer struct{ Findings []map[string]any }
		if err := json.Unmarshal(stdout.Bytes(), &answer); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		return answer.Findings
	}
	opened, err := project.Open(t.Context(), project.Options{Dir: root})
	if err != nil {
		t.Fatal(err)
	}
	whole := findings(".")
	for _, path := range opened.Tree.Paths(ir.Shell) {
		want := slices.DeleteFunc(slices.Clone(whole), func(f map[string]any) bool { return f["file"] != path })
		if got := findings(path); len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
			t.Errorf("%s alone gives\n%v\nbut in the whole project\n%v", path, got, want)
		}
	}
}
