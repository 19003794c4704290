//go:build unix

package cli_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/cli"
	"github.com/envlint/envlint/internal/testing/cases"
)

const (
	fixSettings = "keys: {parent: [POOL_CORE_ID]}\nworkers: [worker]\n"
	leaking     = "worker\n"
	mended      = "env -u POOL_CORE_ID worker\n"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// leakingProject has the scripts 0.sh, 1.sh and so on.
func leakingProject(t *testing.T, scripts int) string {
	files, dir := map[string]string{".envlint.yml": fixSettings}, t.TempDir()
	for i := range scripts {
		files[fmt.Sprint(i, ".sh")] = leaking
	}
	must(t, (&cases.Case{Files: files}).Unpack(dir))
	return dir
}

// contents counts a folder's files by their text, the settings aside.
func contents(t *testing.T, dir string) map[string]int {
	entries, err := os.ReadDir(dir)
	must(t, err)
	counts := map[string]int{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		must(t, err)
		counts[string(data)]++
	}
	delete(counts, fixSettings)
	return counts
}

func wantContents(t *testing.T, dir string, want map[string]int) {
	t.Helper()
	if got := contents(t, dir); !maps.Equal(got, want) {
		t.Errorf("the files hold %v, want %v", got, want)
	}
}

func runFix(ctx context.Context, dir string, paths ...string) (status int, remarks string) {
	var stderr bytes.Buffer
	status = cli.Run(ctx, dir, append([]string{"--fix"}, paths...), cli.Streams{Out: io.Discard, Err: &stderr})
	return status, stderr.String()
}

func TestFixKeepsModesAndReplacesWholeFiles(t *testing.T) {
	dir := leakingProject(t, 3)
	modes := map[string]fs.FileMode{"0.sh": 0o750, "1.sh": 0o600, "2.sh": 0o444}
	for name, mode := range modes {
		must(t, os.Chmod(filepath.Join(dir, name), mode))
	}
	// A shell that is running the script reads on in the file that it opened.
	running, err := os.Open(filepath.Join(dir, "0.sh"))
	must(t, err)
	t.Cleanup(func() { must(t, running.Close()) })

	if status, remarks := runFix(t.Context(), dir); status != 1 || !strings.Contains(remarks, "cannot fix 2.sh: it is read-only") {
		t.Errorf("status %d: %s", status, remarks)
	}
	wantContents(t, dir, map[string]int{mended: 2, leaking: 1})
	for name, mode := range modes {
		if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.Mode() != mode {
			t.Errorf("%s: got %v, %v, want the mode %v", name, info, err, mode)
		}
	}
	if text, err := io.ReadAll(running); err != nil || string(text) != leaking {
		t.Errorf("the open file holds %q, %v", text, err)
	}
}

func TestFixWritesNothingOutsideTheProject(t *testing.T) {
	dir, outside := leakingProject(t, 1), leakingProject(t, 2)
	must(t, os.Symlink(filepath.Join(outside, "0.sh"), filepath.Join(dir, "link.sh")))
	must(t, os.Symlink(outside, filepath.Join(dir, "folder")))
	must(t, os.Link(filepath.Join(outside, "1.sh"), filepath.Join(dir, "hard.sh")))
	for _, paths := range [][]string{{".", "link.sh"}, {".", "folder"}, {"0.sh", "folder/0.sh"}, nil} {
		runFix(t.Context(), dir, paths...)
		wantContents(t, outside, map[string]int{leaking: 2})
	}
	if text, err := os.ReadFile(filepath.Join(dir, "0.sh")); err != nil || string(text) != mended {
		t.Errorf("the project's own script holds %q, %v", text, err)
	}
}

func TestFixKeepsALinkWithinTheProject(t *testing.T) {
	dir := leakingProject(t, 1)
	must(t, os.Symlink("0.sh", filepath.Join(dir, "link.sh")))
	runFix(t.Context(), dir, "link.sh")
	wantContents(t, dir, map[string]int{mended: 2})
	if target, err := os.Readlink(filepath.Join(dir, "link.sh")); target != "0.sh" {
		t.Errorf("the link leads to %q, %v", target, err)
	}
}

// interruption is a context that ends once the first script has been mended.
type interruption struct {
	context.Context
	first string
}

func (i interruption) Err() error {
	if text, _ := os.ReadFile(i.first); string(text) == mended {
		return context.Canceled
	}
	return nil
}

func TestAnInterruptedFixWritesAllOrNothing(t *testing.T) {
	dir := leakingProject(t, 3)
	early, cancel := context.WithCancel(t.Context())
	cancel()
	if status, remarks := runFix(early, dir); status != 130 {
		t.Errorf("status %d: %s", status, remarks)
	}
	wantContents(t, dir, map[string]int{leaking: 3})

	if status, remarks := runFix(interruption{t.Context(), filepath.Join(dir, "0.sh")}, dir); status != 130 {
		t.Errorf("status %d: %s", status, remarks)
	}
	wantContents(t, dir, map[string]int{mended: 3})
}

func TestAClosedPipeDoesNotStopTheWriting(t *testing.T) {
	dir := leakingProject(t, 3)
	reader, writer, err := os.Pipe()
	must(t, err)
	must(t, reader.Close())
	command := exec.CommandContext(t.Context(), "envlint", "--fix")
	command.Dir, command.Stdout, command.Stderr = dir, writer, writer
	if err := command.Run(); err == nil {
		t.Error("the run did not notice that the pipe was closed")
	}
	must(t, writer.Close())
	wantContents(t, dir, map[string]int{mended: 3})
}
