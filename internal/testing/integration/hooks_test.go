package integration

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/testing/testtool"
)

// Each hook is the block of the manual that names its file.
func TestCommitHooks(t *testing.T) {
	for file, install := range map[string][]string{
		".githooks/pre-commit": {"git", "config", "core.hooksPath", ".githooks"},
		".husky/pre-commit":    {"husky"},
		"lefthook.yml":         {"lefthook", "install"},
	} {
		t.Run(install[0], func(t *testing.T) {
			program := testtool.Need(t, install[0])
			f := newRepository(t, map[string]string{
				file: snippet(t, "# "+file+"\n"), "old.sh": badLauncher, "run.sh": goodLauncher,
				"scrub.sh":  strings.TrimSuffix(goodLauncher, "claude --continue\n"),
				"launch.sh": "#!/bin/sh\n. ./scrub.sh\nclaude --continue\n",
			}).installed().with("XDG_CONFIG_HOME=" + t.TempDir())
			f.run(0, program, install[1:]...)

			f.write("run.sh", badLauncher)
			wantAll(t, f.run(1, "git", "commit", "-am", "leak"), "run.sh:2", "FAIL")
			f.write("notes.md", "text\n")
			f.run(0, "git", "add", "notes.md")
			wantAll(t, f.run(0, "git", "commit", "-m", "notes"), "PASS")

			f.run(0, "git", "checkout", "run.sh")
			f.write("scrub.sh", "#!/bin/sh\n")
			wantAll(t, f.run(1, "git", "commit", "-m", "no scrub", "scrub.sh"), "launch.sh:3", "FAIL")
			f.run(0, "git", "rm", "-qf", "scrub.sh")
			wantAll(t, f.run(1, "git", "commit", "-m", "only a deletion"), "launch.sh:3", "FAIL")
		})
	}
}

// The agent's part is played by a shell: it gets an event on standard input, and status 2 hands standard error back.
func TestStopHook(t *testing.T) {
	var settings struct {
		Hooks struct {
			Stop []struct{ Hooks []struct{ Command string } }
		}
	}
	if err := json.Unmarshal([]byte(snippet(t, `"Stop"`)), &settings); err != nil {
		t.Fatal(err)
	}
	f := newRepository(t, map[string]string{"old.sh": badLauncher, "run.sh": goodLauncher, "docs/notes.md": ""}).installed()
	agent := f.with("CLAUDE_PROJECT_DIR=" + f.dir)
	agent.dir = filepath.Join(f.dir, "docs")
	stop := func(status int, again string) string {
		t.Helper()
		event := `{"hook_event_name":"Stop","stop_hook_active":` + again + `}`
		return agent.reading(event).run(status, "sh", "-c", "exec >/dev/null; "+settings.Hooks.Stop[0].Hooks[0].Command)
	}
	stop(0, "false")
	f.write("run.sh", badLauncher)
	wantAll(t, stop(2, "false"), "run.sh:2", "help:")
	stop(0, "true")
}
