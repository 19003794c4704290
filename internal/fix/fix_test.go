package fix_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/fix"
	"github.com/envlint/envlint/internal/project/projecttest"
)

// The fixes themselves are tested in internal/testing/realrun, which runs the mended programs.

func prepare(t *testing.T, files map[string]string) (*fix.Plan, string) {
	t.Helper()
	files[".envlint.yml"] = "keys: {parent: [POOL_CORE_ID]}\nworkers: [worker]\n"
	p, analysis := projecttest.Check(t, files)
	if len(analysis.Findings) == 0 {
		t.Fatal("there is nothing to mend")
	}
	plan, err := fix.Prepare(t.Context(), p, analysis, fix.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return plan, p.Root
}

func TestAnEditMadeMeanwhileIsKept(t *testing.T) {
	plan, dir := prepare(t, map[string]string{"start.sh": "worker\n"})
	path, edited := filepath.Join(dir, "start.sh"), "worker --fast\n"
	if err := os.WriteFile(path, []byte(edited), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := plan.Write(); err == nil || !strings.Contains(err.Error(), "changed while it was checked") {
		t.Errorf("got %v", err)
	}
	if text, _ := os.ReadFile(path); string(text) != edited {
		t.Errorf("the file holds %q", text)
	}
}

func TestMixedEncodingsAreLeftAlone(t *testing.T) {
	plan, _ := prepare(t, map[string]string{"start.sh": "# caf\xe9 and café\nworker\n"})
	if len(plan.Files) > 0 || len(plan.Notices) != 1 || !strings.Contains(plan.Notices[0], "mixes encodings") {
		t.Errorf("got %+v", plan)
	}
}

func TestAScrubListIsNotExtendedAtTheCostOfOtherCode(t *testing.T) {
	const start = "import os, subprocess\n"
	for name, files := range map[string]map[string]string{
		"another program": {
			"start.py": start + "def clean():\n    return {k: v for k, v in os.environ.items() if k not in ['TMUX', 'CLAUDECODE']}\n" +
				"subprocess.run(['worker'], env=clean())\nsubprocess.run(['report'], env=clean())\n",
		},
		"a reader in the same process": {
			"start.py": start + "def start():\n    os.environ.pop('CLAUDECODE', None)\n    subprocess.run(['worker'])\n",
			"read.py":  start + "def core():\n    return os.environ['POOL_CORE_ID']\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			plan, _ := prepare(t, files)
			if len(plan.Files) != 1 || !strings.Contains(plan.Files[0].Diff(), "env.pop('POOL_CORE_ID', None)\n") {
				t.Errorf("the launch has no scrub of its own: %+v", plan.Files)
			}
		})
	}
}

func TestAHelperForSeveralAgentsGetsOneLongerList(t *testing.T) {
	plan, _ := prepare(t, map[string]string{"start.sh": "agent() { env -u CLAUDECODE \"$@\"; }\nagent claude -p hi\nagent codex exec hi\n"})
	if plan.Fixed != 2 || !strings.Contains(plan.Files[0].Diff(), "-u CODEX_THREAD_ID") {
		t.Errorf("got %+v", plan)
	}
}

func TestWhatHasNoSafeFix(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"a helper that starts other programs too": {"start.sh": "start() { \"$@\"; }\nstart worker\nstart git status\n"},
		"a value that one path sets on purpose":   {"start.sh": "[ -z \"$1\" ] || export POOL_CORE_ID=$1\nworker\n"},
		"a fix that would bring another finding": {
			"start.sh": "tmux new-window worker\n",
			"read.sh":  "echo \"${POOL_CORE_ID-none}\"\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			plan, _ := prepare(t, files)
			for _, file := range plan.Files {
				t.Error(file.Diff())
			}
		})
	}
}
