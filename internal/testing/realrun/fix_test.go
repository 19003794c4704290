package realrun

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/testing/cases"
	"github.com/envlint/envlint/internal/testing/testtool"
)

var update = flag.Bool("update", false, "write the diffs in testdata/fixes anew")

// mend runs --fix, and checks that the workers get what they got before, apart from the keys that were at fault.
func (b *bench) mend(before environments) environments {
	envlint(b.T, b.project, "--fix")
	if diff := envlint(b.T, b.project, "--fix", "--dry-run"); len(diff) > 0 {
		b.Errorf("a second run would change more:\n%s", diff)
	}
	after := b.compare("after --fix")
	b.complain(func(file, key string) string {
		was, is := describe(before[file], key), describe(after[file], key)
		if b.fault(before[file], key) != "" || was == is {
			return ""
		}
		return fmt.Sprintf("--fix changed it from %s to %s", was, is)
	})
	return after
}

// TestFixes mends the projects in testdata/fixes, and compares the changes with the diff beside each. The files at a
// project's top are its launchers. Those whose names start with "left" have no safe fix, and the others must be mended.
func TestFixes(t *testing.T) {
	t.Parallel()
	archives, err := cases.Find("testdata/fixes")
	if err != nil || len(archives) == 0 {
		t.Fatalf("found %v, %v", archives, err)
	}
	for _, archive := range archives {
		t.Run(stem(filepath.Base(archive)), func(t *testing.T) {
			t.Parallel()
			b, inPanes := newBench(t), strings.Contains(archive, "tmux")
			b.unpack(archive)
			if inPanes {
				b.startServer()
			}
			b.checkDiff(stem(archive) + ".diff")
			before := b.compare("as written")
			after := b.mend(before)
			for _, file := range b.launchers {
				// Outside tmux, no fix has a value for the own key.
				faulty := func(env map[string]string) bool {
					return slices.ContainsFunc(keys, func(key string) bool { return (inPanes || key != ownKey) && b.fault(env, key) != "" })
				}
				if !faulty(before[file]) || faulty(after[file]) != strings.HasPrefix(file, "left") {
					t.Errorf("%s: at fault before --fix: %t, after: %t", file, faulty(before[file]), faulty(after[file]))
				}
			}
		})
	}
}

func (b *bench) unpack(archive string) {
	project, err := cases.Load(archive)
	b.must(err)
	b.write(project.Files)
	for file := range project.Files {
		if path.Dir(file) == "." && file != "go.mod" {
			b.launchers = append(b.launchers, file)
		}
	}
	slices.Sort(b.launchers)
}

// checkDiff compares a dry run with a golden file, and has git check that it fits the project.
func (b *bench) checkDiff(golden string) {
	diff := envlint(b.T, b.project, "--fix", "--dry-run")
	if *update {
		b.must(os.WriteFile(golden, diff, 0o644))
	}
	if want, err := os.ReadFile(golden); err != nil || !bytes.Equal(diff, want) {
		b.Errorf("the fixes differ from %s (%v); if they are better, run the test with -update:\n%s", golden, err, diff)
	}
	apply := exec.Command(testtool.Need(b.T, "git"), "apply", "--check")
	apply.Dir, apply.Stdin = b.project, bytes.NewReader(diff)
	output(b.T, apply)
}
