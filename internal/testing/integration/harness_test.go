package integration

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/envlint/envlint/internal/testing/testtool"
)

const (
	module  = "github.com/envlint/envlint"
	version = "v0.0.1"

	badLauncher  = "#!/bin/sh\nclaude --continue\n"
	goodLauncher = "#!/bin/sh\nunset CLAUDECODE CLAUDE_CODE_SESSION_ID CLAUDE_CODE_CHILD_SESSION\nclaude --continue\n"
)

// scratch holds what the tests share.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "envlint-integration"); err == nil {
		m.Run()
		err = os.RemoveAll(scratch)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// folder runs programs in one directory.
type folder struct {
	t     *testing.T
	dir   string
	env   []string
	input string
}

// newFolder returns an empty folder in which git has no settings but an author, and can reach only local repositories.
func newFolder(t *testing.T) folder {
	t.Helper()
	if testing.Short() {
		t.Skip("builds envlint")
	}
	testtool.Need(t, "git")
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "GIT_") })
	return folder{t: t, dir: t.TempDir(), env: env}.with(
		"GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
		// With -trimpath, builds from different folders share the build cache.
		"GOFLAGS=-trimpath -modcacherw",
	)
}

// newRepository returns a git repository with one commit.
func newRepository(t *testing.T, files map[string]string) folder {
	t.Helper()
	f := newFolder(t)
	for name, text := range files {
		f.write(name, text)
	}
	f.run(0, "git", "init", "-q", "-b", "main")
	f.run(0, "git", "add", "-A")
	f.run(0, "git", "commit", "-q", "--allow-empty", "-m", "start")
	return f
}

func (f folder) with(env ...string) folder {
	f.env = slices.Concat(f.env, env)
	return f
}

func (f folder) reading(input string) folder {
	f.input = input
	return f
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) write(name, text string) {
	f.t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(f.path(name)), 0o755), os.WriteFile(f.path(name), []byte(text), 0o755)); err != nil {
		f.t.Fatal(err)
	}
}

// run returns what a program printed on both streams, and ends the test unless it exits with the given status.
func (f folder) run(status int, program string, args ...string) string {
	f.t.Helper()
	command := exec.CommandContext(f.t.Context(), program, args...)
	command.Dir, command.Env, command.Stdin = f.dir, f.env, strings.NewReader(f.input)
	output, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != status {
		f.t.Fatalf("%s %q: %v, want status %d\n%s", program, args, err, status, output)
	}
	return string(output)
}

func (f folder) goEnv(name string) string { return strings.TrimSpace(f.run(0, "go", "env", name)) }

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func wantAll(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(output, part) {
			t.Errorf("no %q in:\n%s", part, output)
		}
	}
}

// snippet returns the fenced block of the integrations page that holds the given text.
func snippet(t *testing.T, text string) string {
	t.Helper()
	for _, block := range fenced.FindAllStringSubmatch(read(t, "../../../docs/integrations.md"), -1) {
		if strings.Contains(block[1], text) {
			return block[1]
		}
	}
	t.Fatalf("the page has no block with %q", text)
	return ""
}

var fenced = regexp.MustCompile("(?ms)^```\\w*\n(.*?)^```$")

var publish, compile sync.Once

// published returns a git repository that holds the checkout as it is now, committed or not, tagged with version.
func published(t *testing.T) string {
	t.Helper()
	f, repository := newFolder(t), filepath.Join(scratch, "repository")
	publish.Do(func() {
		checkout, err := filepath.Abs("../../..")
		if err != nil {
			t.Fatal(err)
		}
		f.run(0, "git", "init", "-q", "-b", "main", repository)
		f.dir = repository
		f.run(0, "git", "--work-tree="+checkout, "add", "-A")
		f.run(0, "git", "commit", "-q", "-m", "release")
		f.run(0, "git", "tag", version)
		f.run(0, "git", "reset", "-q", "--hard")
	})
	return repository
}

// built returns the path of an envlint binary.
func built(t *testing.T) string {
	t.Helper()
	f, binary := newFolder(t), filepath.Join(scratch, "envlint")
	compile.Do(func() { f.run(0, "go", "build", "-C", published(t), "-o", binary, "./cmd/envlint") })
	return binary
}

// installed returns the folder with envlint on its PATH.
func (f folder) installed() folder {
	f.t.Helper()
	return f.with("PATH=" + filepath.Dir(built(f.t)) + string(filepath.ListSeparator) + os.Getenv("PATH"))
}
