package realrun

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/envlint/envlint/internal/testing/testtool"
	"github.com/envlint/envlint/rules"
)

const example = "../../../testdata/examples/pool"

// signOff is what a worker of the example says of itself.
type signOff struct {
	Author string
	IDs    map[string]string
}

// faults maps each key that is wrong in the worker to the rule that should say so.
func (s signOff) faults(id string) map[string]string {
	faults := map[string]string{}
	if s.IDs[ownKey] != id {
		faults[ownKey] = rules.TmuxForward
	}
	if s.IDs[parentKey] != "" {
		faults[parentKey] = rules.TmuxClear
	}
	return faults
}

// copyPool returns a folder with one version of the example, and makes sure of the programs that it runs.
func copyPool(t *testing.T, pool string) string {
	t.Helper()
	for _, program := range []string{"bash", "python3", "tmux"} {
		testtool.Need(t, program)
	}
	project := t.TempDir()
	if err := os.CopyFS(project, os.DirFS(filepath.Join(example, pool))); err != nil {
		t.Fatal(err)
	}
	return project
}

func TestExamplePool(t *testing.T) {
	for pool, authors := range map[string][]string{"broken": {"core", "core"}, "fixed": {"worker-1", "worker-2"}} {
		t.Run(pool, func(t *testing.T) {
			t.Parallel()
			project := copyPool(t, pool)
			reported := map[string]string{}
			for _, found := range lint(t, project) {
				if found.File != "launch-worker.sh" || len(found.Keys) != 1 {
					t.Fatalf("a finding is not about one key in the launcher: %+v", found)
				}
				reported[found.Keys[0]] = found.Rule
			}

			printed := output(t, exec.Command(filepath.Join(example, "demo.sh"), pool))
			decoder := json.NewDecoder(bytes.NewReader(printed))
			for i, author := range authors {
				id := fmt.Sprint("worker-", i+1)
				var signed signOff
				if err := decoder.Decode(&signed); err != nil {
					t.Fatalf("%s: %v in %s", id, err, printed)
				}
				if signed.Author != author {
					t.Errorf("%s signed as %q, want %q", id, signed.Author, author)
				}
				if faults := signed.faults(id); !maps.Equal(faults, reported) {
					t.Errorf("%s has the faults %v, but envlint reports %v", id, faults, reported)
				}
			}
		})
	}
}
