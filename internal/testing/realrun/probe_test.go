package realrun

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/envlint/envlint/internal/cli"
	"github.com/envlint/envlint/internal/live"
	"github.com/envlint/envlint/internal/testing/testtool"
	"github.com/envlint/envlint/rules"
)

var probes = flag.Int("probes", 24, "how many generated launchers are probed")

// A probe starts envlint again, so it needs envlint as a program.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"envlint": func() { os.Exit(cli.Main()) }})
}

func probe(t *testing.T, project string, command ...string) (report live.Report) {
	t.Helper()
	var stderr bytes.Buffer
	run := exec.Command("envlint", append([]string{"probe", "--format", "json", "--strict", "--"}, command...)...)
	run.Dir, run.Stderr = project, &stderr
	// Under the race detector, every stub would sleep for a second before it ends.
	run.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	stdout, err := run.Output()
	if run.ProcessState == nil || run.ProcessState.ExitCode() > 1 || json.Unmarshal(stdout, &report) != nil {
		t.Fatalf("probe %v: %v\n%s", command, err, &stderr)
	}
	return report
}

// probedFaults maps each key that is wrong in a worker to the rule that says so.
func probedFaults(report live.Report, worker live.Worker) map[string]string {
	faults := map[string]string{}
	for _, found := range report.Findings {
		if found.PID == worker.PID {
			for _, key := range found.Keys {
				faults[key] += found.Rule
			}
		}
	}
	return faults
}

// staticFaults does the same for each launcher. It leaves out the rules about later launches and about readers.
func staticFaults(t *testing.T, project string) map[string]map[string]string {
	faults := map[string]map[string]string{}
	for _, found := range lint(t, project) {
		if found.Rule == rules.TmuxServer || found.Rule == rules.EmptyAsSet {
			continue
		}
		if faults[found.File] == nil {
			faults[found.File] = map[string]string{}
		}
		for _, key := range found.Keys {
			faults[found.File][key] += found.Rule
		}
	}
	return faults
}

func TestProbeAgreesOnExamplePool(t *testing.T) {
	for pool, faults := range map[string]int{"broken": 2, "fixed": 0} {
		t.Run(pool, func(t *testing.T) {
			t.Parallel()
			project := copyPool(t, pool)
			want := staticFaults(t, project)["launch-worker.sh"]
			report := probe(t, project, "env", "POOL_DIR="+t.TempDir(), "python3", "spawn.py", "build", "review")
			if len(want) != faults || len(report.Workers) != 2 {
				t.Fatalf("the source has the faults %v, and probe finds the workers %+v", want, report.Workers)
			}
			for _, worker := range report.Workers {
				if got := probedFaults(report, worker); worker.Program != "worker.py" || !maps.Equal(got, want) {
					t.Errorf("%s has the faults %v, but the source has %v", worker.Program, got, want)
				}
			}
		})
	}
}

// The launchers name the worker by its path, where the probed command first puts a link to the stub.
// For tmux it also makes the sessions that they expect, and notes the id of each launching client.
const (
	directPrelude = `ln -sf "$(command -v worker)" "$1/worker" && shift && exec "$@"`
	tmuxPrelude   = `ln -sf "$(command -v worker)" "$1/worker" && tmux -S "$2" new -d -s other \; new -d -s pool &&
		printf '#!/bin/sh\ncase "$*" in *new*|*split*|*respawn*|*send*) printf %%s "$` + ownKey + `" >>%s;; esac\nexec %s "$@"\n' \
			"$1/clients" "$(command -v tmux)" >"$1/tmux" && chmod +x "$1/tmux" && : >"$1/clients" &&
		unset BASH_ENV && PATH=$1:$PATH && shift 2 && exec env "$@"`
)

func TestProbeAgreesOnGeneratedLaunchers(t *testing.T) {
	t.Parallel()
	testtool.Need(t, "tmux")
	b := newBench(t)
	ids := b.generateMixture()
	static := staticFaults(t, b.project)
	commands := map[string][]string{
		".sh": {testtool.Need(t, "bash")}, ".py": {testtool.Need(t, "python3"), "-BS"}, ".cjs": {testtool.Need(t, "node")}, ".go": {b.compile()},
	}
	var faulty, ungiven int
	for _, file := range b.launchers {
		prelude, argument := []string{"sh", "-c", directPrelude, "sh", b.bin}, strings.TrimSuffix(file, ".go")
		if id, inTmux := ids[file]; inTmux {
			prelude = []string{"sh", "-c", tmuxPrelude, "sh", b.bin, b.socket, ownKey + "=" + id}
		}
		report := probe(t, b.project, slices.Concat(prelude, commands[filepath.Ext(file)], []string{argument})...)
		if len(report.Workers) != 1 || report.Workers[0].Program != "worker" {
			t.Errorf("%s has one worker, but probe finds %+v\n%s", file, report.Workers, b.read(file))
			continue
		}
		worker, want := report.Workers[0], maps.Clone(static[file])
		if len(want) > 0 {
			faulty++
		}
		// The static check wants an id in every pane. probe misses one only if a tmux client had it.
		if clients, _ := os.ReadFile(filepath.Join(b.bin, "clients")); want[ownKey] == rules.TmuxForward && len(clients) == 0 {
			ungiven++
			if want[ownKey] = rules.TmuxClear; worker.Keys[ownKey].Value == "" {
				delete(want, ownKey)
			}
		}
		if got := probedFaults(report, worker); !maps.Equal(got, want) {
			t.Errorf("%s: probe reports %v, and the static check %v; the worker has %v\n%s", file, got, want, worker.Keys, b.read(file))
		}
	}
	if faulty == 0 {
		t.Error("the launchers are all right, so they cannot test both answers")
	}
	t.Logf("%d launchers, %d at fault; %d give no id to tmux or to the pane", len(b.launchers), faulty, ungiven)
}

// generateMixture writes launchers in every language. Half of them use tmux, and it returns the id that each of those
// expects from its caller: none, where it may start the coordinator.
func (b *bench) generateMixture() (ids map[string]string) {
	ids = map[string]string{}
	for i := range *probes {
		g := &generator{Rand: rand.New(rand.NewPCG(*seed, uint64(i))), name: fmt.Sprint("launch", i), worker: b.worker, assignable: keys}
		var file, source string
		switch i % 8 {
		case 0:
			file, source = g.name+".sh", g.directLauncher()
		case 2:
			file, source = g.name+".py", "import os, re, subprocess\nfrom helpers import scrub, without\n"+pythonDialect.statements(g)
		case 4:
			file, source = g.name+".cjs", `const cp = require("node:child_process"), { without } = require("./helpers.cjs");`+"\n"+nodeDialect.statements(g)
		case 6:
			file, source = g.name+".go", goFile("func "+g.name+"() error {\n"+goDialect.statements(g)+"}\n")
		default:
			file, source = g.name+".sh", g.tmuxLauncher(b.socket)
			if ids[file] = "given"; slices.Contains(g.assignable, parentKey) {
				ids[file] = ""
			}
		}
		b.launchers = append(b.launchers, file)
		b.write(map[string]string{file: source})
	}
	b.write(map[string]string{
		"helpers.py": pythonHelpers, "helpers.cjs": nodeHelpers,
		"go.mod": "module example.com/launchers\n\ngo 1.24\n", "helpers.go": goFile(goHelpers),
	})
	return ids
}
