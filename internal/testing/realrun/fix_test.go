package realrun

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/testing/cases"
	"github.com/envlint/envlint/internal/testing/testtool"
	"github.com/envlint/envlint/internal/util/lists"
)

var update = flag.Bool("update", false, "write the diffs in testdata/fixes anew")

// incidental lists the variables in which a shell notes its last command, and tmux and screen the number of a session or pane.
var incidental = []string{"_", "TMUX", "TMUX_PANE", "STY", "WINDOW"}

// mend runs --fix and then the launchers, and checks that all is as it was before, apart from the keys that were at fault.
func (b *bench) mend(before environments, runAll func() environments) environments {
	envlint(b.T, b.project, "--fix")
	if diff := envlint(b.T, b.project, "--fix", "--dry-run"); len(diff) > 0 {
		b.Errorf("a second run would change more:\n%s", diff)
	}
	after := runAll()
	names := func(file string) []string {
		return lists.Union(slices.Sorted(maps.Keys(before[file])), slices.Sorted(maps.Keys(after[file]))...)
	}
	b.complain(names, func(file, name string) string {
		was, is := describe(before[file], name), describe(after[file], name)
		// A function that bash exports is the fixed text itself.
		isIncidental := slices.Contains(incidental, name) || strings.HasPrefix(name, "BASH_FUNC_")
		if was == is || b.fault(before[file], name) != "" || isIncidental || strings.HasPrefix(name, clientPrefix) {
			return ""
		}
		return fmt.Sprintf("--fix changed it from %s to %s", was, is)
	})
	return after
}

func (b *bench) compareAgain() environments { return b.compare("after --fix") }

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
			after := b.mend(before, b.compareAgain)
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
