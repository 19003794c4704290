package realrun

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/envlint/envlint/internal/cli"
	"github.com/envlint/envlint/internal/testing/cases"
	"github.com/envlint/envlint/internal/testing/testtool"
)

// bench is a temporary folder with a project for the launchers, the stub worker and a private tmux socket.
type bench struct {
	*testing.T
	project, bin, worker, socket string
	// launchers are the project's files that start one worker each, and pass it the file's name without its extension.
	launchers []string
	fault     oracle
	// reset prepares for the next launcher.
	reset func()
	// complete adds to what a worker got whatever else the oracle needs.
	complete func(env map[string]string)
}

func newBench(t *testing.T) *bench {
	root := t.TempDir()
	b := &bench{
		T: t, project: filepath.Join(root, "project"), bin: filepath.Join(root, "bin"), socket: filepath.Join(root, "tmux"),
		fault: directFault, reset: func() {}, complete: func(map[string]string) {},
	}
	b.worker = filepath.Join(b.bin, "worker")
	output(t, exec.Command(testtool.Need(t, "go"), "build", "-buildvcs=false", "-o", b.worker, "./testdata/worker"))
	b.write(map[string]string{".envlint.yml": configuration})
	return b
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) write(files map[string]string) {
	b.must((&cases.Case{Files: files}).Unpack(b.project))
}

func (b *bench) read(file string) string {
	data, err := os.ReadFile(filepath.Join(b.project, file))
	b.must(err)
	return string(data)
}

func output(t *testing.T, command *exec.Cmd) []byte {
	t.Helper()
	var stderr bytes.Buffer
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	return stdout
}

// envlint runs the command in a project. A file that was not checked in full fails the test.
func envlint(t *testing.T, project string, args ...string) []byte {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := cli.Run(t.Context(), project, append(args, "--strict"), cli.Streams{Out: &stdout, Err: &stderr}); status > 1 {
		t.Fatalf("envlint %v exits %d:\n%s", args, status, &stderr)
	}
	return stdout.Bytes()
}

func lint(t *testing.T, project string) []cases.Finding {
	t.Helper()
	var answer struct{ Findings []cases.Finding }
	if err := json.Unmarshal(envlint(t, project, "--format", "json"), &answer); err != nil {
		t.Fatal(err)
	}
	return answer.Findings
}
