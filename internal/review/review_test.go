//go:build cgo

package review_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/envlint/envlint/internal/cli"
	"github.com/envlint/envlint/internal/testing/cases"
	"github.com/envlint/envlint/internal/testing/testtool"
	"github.com/envlint/envlint/rules"
)

// Each top folder of an archive is a case with a change: a line that starts with - is removed, and one with + added.
// The markers are the gate's findings.
func TestChanges(t *testing.T) {
	paths, err := cases.Find("../../testdata/changes")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no changes: %v", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		changes := map[string][]txtar.File{}
		for _, file := range archive.Files {
			name, inner, _ := strings.Cut(file.Name, "/")
			changes[name] = append(changes[name], txtar.File{Name: inner, Data: file.Data})
		}
		for name, files := range changes {
			t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar")+"/"+name, func(t *testing.T) {
				t.Parallel()
				after, found := gate(t, files)
				for _, problem := range after.Compare(found) {
					t.Error(problem)
				}
			})
		}
	}
}

var (
	example = regexp.MustCompile("(?ms)^```diff\n--- (\\S+)\n(.*?)^```$")
	context = regexp.MustCompile(`(?m)^ `)
)

func TestPageExamples(t *testing.T) {
	rule, _ := rules.Lookup(rules.ScrubRemoved)
	page, err := rule.Page()
	if err != nil {
		t.Fatal(err)
	}
	bad, good, _ := strings.Cut(page, "## Good")
	for part, want := range map[string]int{bad: 1, good: 0} {
		blocks := example.FindAllStringSubmatch(part, -1)
		if len(blocks) != strings.Count(part, "```diff") {
			t.Error("an example names no file")
		}
		for _, block := range blocks {
			_, found := gate(t, []txtar.File{{Name: block[1], Data: context.ReplaceAll([]byte(block[2]), nil)}})
			if len(found) != want || want > 0 && found[0].Rule != rule.Name {
				t.Errorf("got %v for\n%s", found, block[0])
			}
		}
	}
}

// gate commits the earlier side of a change, and returns the later side with what the gate finds in it.
func gate(t *testing.T, files []txtar.File) (*cases.Case, []cases.Finding) {
	t.Helper()
	root := t.TempDir()
	git := func(args ...string) {
		command := exec.CommandContext(t.Context(), testtool.Need(t, "git"), append([]string{"-c", "user.name=t", "-c", "user.email=t@example.com"}, args...)...)
		command.Dir, command.Env = root, []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v: %s", args, err, output)
		}
	}
	unpackSide(t, files, '-', root)
	git("init", "-q")
	git("add", ".")
	git("commit", "-qm", "before")
	git("rm", "-qr", ".")
	after := unpackSide(t, files, '+', root)
	git("add", ".")

	var stdout, stderr bytes.Buffer
	cli.Run(t.Context(), root, []string{"--since", "HEAD", "--format", "json", "--strict"}, cli.Streams{Out: &stdout, Err: &stderr})
	var answer struct {
		Findings []cases.Finding
		Skipped  []any
	}
	if err := json.Unmarshal(stdout.Bytes(), &answer); err != nil || len(answer.Skipped) > 0 {
		t.Fatalf("the change was not checked in full: %v: %s", err, &stderr)
	}
	return after, answer.Findings
}

// unpackSide writes the lines that have the given sign or none.
func unpackSide(t *testing.T, files []txtar.File, sign byte, root string) *cases.Case {
	t.Helper()
	var side txtar.Archive
	for _, file := range files {
		var text []byte
		for line := range bytes.Lines(file.Data) {
			if line[0] == sign {
				text = append(text, line[1:]...)
			} else if line[0] != '-' && line[0] != '+' {
				text = append(text, line...)
			}
		}
		if text != nil {
			side.Files = append(side.Files, txtar.File{Name: file.Name, Data: text})
		}
	}
	c, err := cases.Parse(txtar.Format(&side))
	if err == nil {
		err = c.Unpack(root)
	}
	if err != nil {
		t.Fatal(err)
	}
	return c
}
