package integration

import (
	"cmp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/envlint/envlint/internal/testing/testtool"
)

func TestActionlint(t *testing.T) {
	const name = ".github/workflows/envlint.yml"
	workflow := read(t, "testdata/workflow.yml")
	f := newRepository(t, map[string]string{"action.yml": read(t, "../../../action.yml"), name: workflow})
	actionlint := testtool.Need(t, "actionlint")
	f.run(0, actionlint)
	// This shows that it did read the action.
	f.write(name, strings.Replace(workflow, "since:", "until:", 1))
	wantAll(t, f.run(1, actionlint), `input "until" is not defined in action "envlint"`)
}

// runAction runs the action's steps as GitHub's runner does, and returns what the last one printed.
func runAction(f folder, status int, inputs map[string]string) (output string) {
	f.t.Helper()
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct {
			Steps []struct {
				Run string
				Env map[string]string
			}
		}
	}
	if err := yaml.Unmarshal([]byte(read(f.t, "../../../action.yml")), &action); err != nil {
		f.t.Fatal(err)
	}
	for i, step := range action.Runs.Steps {
		runner, want := f, 0
		for variable, value := range step.Env {
			for name, input := range action.Inputs {
				value = strings.ReplaceAll(value, "${{ inputs."+name+" }}", cmp.Or(inputs[name], input.Default))
			}
			runner = runner.with(variable + "=" + value)
		}
		if i == len(action.Runs.Steps)-1 {
			want = status
		}
		output = runner.run(want, "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
	}
	return output
}

func TestActionSteps(t *testing.T) {
	f := newRepository(t, map[string]string{"run.sh": badLauncher}).with("GITHUB_ACTION_PATH="+published(t), "RUNNER_TEMP="+t.TempDir())
	wantAll(t, runAction(f, 1, nil), "::error file=run.sh,line=2")
	runAction(f, 0, map[string]string{"since": "main", "format": "sarif", "output": "out.sarif", "args": "--strict --pedantic"})
	wantAll(t, read(t, f.path("out.sarif")), `"results": []`)
}

func TestActionIgnoresTheJobsBuildSettings(t *testing.T) {
	f := newRepository(t, map[string]string{"run.py": "import subprocess\nsubprocess.run(['claude', '--continue'])\n"}).with(
		"GITHUB_ACTION_PATH="+published(t), "RUNNER_TEMP="+t.TempDir(), "CGO_ENABLED=0", "GOFLAGS=-mod=vendor", "GOOS=windows")
	wantAll(t, runAction(f, 1, nil), "::error file=run.py,line=2")
}
