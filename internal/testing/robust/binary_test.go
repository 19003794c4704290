//go:build unix && cgo

package robust

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/envlint/envlint/internal/testing/cases"
	"github.com/envlint/envlint/internal/testing/testtool"
)

type files = map[string]string

var binaryFolder string

func TestMain(m *testing.M) {
	m.Run()
	if err := os.RemoveAll(binaryFolder); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
}

// built is the real program, since the race detector's memory does not fit under a cap.
var built = sync.OnceValues(func() (binary string, err error) {
	if binaryFolder, err = os.MkdirTemp("", "envlint-robust"); err != nil {
		return "", err
	}
	binary = filepath.Join(binaryFolder, "envlint")
	if output, err := exec.Command("go", "build", "-trimpath", "-o", binary, "../../../cmd/envlint").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return binary, nil
})

// folder is a working directory for envlint, with changes to its environment.
type folder struct {
	t   *testing.T
	dir string
	env []string
}

func newFolder(t *testing.T, contents files) folder {
	t.Helper()
	if testing.Short() {
		t.Skip("builds envlint")
	}
	f := folder{t: t, dir: t.TempDir()}
	f.must((&cases.Case{Files: contents}).Unpack(f.dir))
	return f
}

func (f folder) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) in(name string) folder { return folder{f.t, f.path(name), f.env} }

func (f folder) with(env ...string) folder { return folder{f.t, f.dir, env} }

func (f folder) git(line string) {
	f.t.Helper()
	settings := "-c user.name=test -c user.email=test@example.com -c protocol.file.allow=always -c commit.gpgsign=false "
	git := exec.CommandContext(f.t.Context(), testtool.Need(f.t, "git"), strings.Fields(settings+line)...)
	git.Dir = f.dir
	if output, err := git.CombinedOutput(); err != nil {
		f.t.Fatalf("git %s: %v\n%s", line, err, output)
	}
}

// command runs envlint with 2 GB of memory. The cap on processor time only makes a hang fail sooner than go test would.
func (f folder) command(args ...string) *exec.Cmd {
	f.t.Helper()
	binary, err := built()
	f.must(err)
	capped := []string{"-c", `ulimit -d 2000000; ulimit -t 60; exec "$@"`, "sh", binary}
	command := exec.CommandContext(f.t.Context(), "/bin/sh", append(capped, args...)...)
	command.Dir = f.dir
	command.Env = append(command.Environ(), f.env...)
	return command
}

func (f folder) run(args ...string) (status int, output, remarks string) {
	f.t.Helper()
	var stdout, stderr strings.Builder
	command := f.command(args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		f.t.Fatal(err)
	}
	return command.ProcessState.ExitCode(), stdout.String(), stderr.String()
}

// check returns the exit status, then the place of each finding, then each skipped file, joined by "; ".
func (f folder) check(args ...string) string {
	f.t.Helper()
	status, output, remarks := f.run(append([]string{"--format=json", "--marks=all"}, args...)...)
	var report struct {
		Findings []struct {
			File         string
			Line, Column int
		}
		Skipped []struct{ File, Reason string }
	}
	parts := []string{fmt.Sprint("status ", status)}
	if json.Unmarshal([]byte(output), &report) != nil {
		parts = append(parts, remarks)
	}
	for _, found := range report.Findings {
		parts = append(parts, fmt.Sprintf("%s:%d:%d", found.File, found.Line, found.Column))
	}
	for _, skip := range report.Skipped {
		parts = append(parts, "skipped "+skip.File+": "+skip.Reason)
	}
	return strings.Join(parts, "; ")
}

func (f folder) want(outcome string, args ...string) {
	f.t.Helper()
	if got := f.check(args...); got != outcome {
		f.t.Errorf("envlint %q:\n got %.600s\nwant %s", args, got, outcome)
	}
}
