package integration

import (
	"fmt"
	"testing"

	"github.com/envlint/envlint/internal/testing/testtool"
)

func TestPreCommit(t *testing.T) {
	const settings = "repos:\n  - repo: file://%s\n    rev: %s\n    hooks:\n      - id: envlint-staged\n      - id: envlint-launchers\n      - id: envlint\n"
	f := newRepository(t, map[string]string{".pre-commit-config.yaml": fmt.Sprintf(settings, published(t), version)})
	// pre-commit moves GOPATH, and with it the module cache.
	f = f.with("PRE_COMMIT_HOME="+t.TempDir(), "GOMODCACHE="+f.goEnv("GOMODCACHE"))
	f.run(0, testtool.Need(t, "pre-commit"), "install", "--install-hooks")
	commit := func(status int, name, text string) string {
		t.Helper()
		f.write(name, text)
		f.run(0, "git", "add", name)
		return f.run(status, "git", "commit", "-m", "change")
	}
	wantAll(t, commit(1, "launch worker", badLauncher), "FAIL", "hook id: envlint-launchers\n", "hook id: envlint\n", "launch worker:2", "env-leak")
	wantAll(t, commit(0, "launch worker", goodLauncher), "Passed", "PASS")
	commit(0, "setup.csh", "#!/bin/tcsh\nsetenv A b\n")
	commit(0, ".zprofile", "export A=b\n")
	wantAll(t, commit(1, "run.py", "import subprocess\nsubprocess.run(['claude', '--continue'])\n"), "Skipped", "hook id: envlint\n", "run.py:2")
}
