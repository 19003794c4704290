//go:build unix && cgo

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/envlint/envlint/internal/cli"
)

// envlint runs a planned command in this process.
func envlint(t *testing.T, c command) (status int, output string) {
	var out strings.Builder
	return cli.Run(t.Context(), c.dir, c.argv[1:], cli.Streams{Out: &out, Err: &out}), out.String()
}

func TestEveryGeneratedLaunchIsFound(t *testing.T) {
	planned, err := (&bench{scratch: t.TempDir()}).scale(t.Context(), "2")
	if err != nil || len(planned) != 12 {
		t.Fatalf("got %d comparisons, %v", len(planned), err)
	}
	for _, c := range planned {
		for want, side := range map[string]command{"\n2 findings": c.peer, "\n20 findings": c.own} {
			if status, output := envlint(t, side); status != 1 || !strings.Contains(output, want) {
				t.Errorf("%s: want %q, got status %d and\n%s", c.work, want, status, output)
			}
		}
	}
}

func TestTheGatesDiffMatchesTheTree(t *testing.T) {
	file := filepath.Join(t.TempDir(), "run.sh")
	if err := os.WriteFile(file, []byte("claude hi\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	planned, err := (&bench{scratch: t.TempDir()}).gate(t.Context(), file+":1")
	if err != nil {
		t.Fatal(err)
	}
	if status, output := envlint(t, planned[0].own); status != 1 || !strings.Contains(output, "introduces 1 finding") {
		t.Errorf("got status %d and\n%s", status, output)
	}
}

func TestOnlyFindingsMayFailACommand(t *testing.T) {
	for script, ok := range map[string]bool{"exit 0": true, "exit 1": true, "exit 2": false, "kill -KILL $$": false} {
		taken, err := (&bench{}).measure(t.Context(), command{argv: []string{"sh", "-c", script}}, false)
		if (err == nil) != ok || (taken.memory > 0) != ok {
			t.Errorf("%s: got %v, %v", script, taken, err)
		}
	}
}

func TestRows(t *testing.T) {
	own := summarise([]cost{{9 * time.Second, time.Second, 1 << 20}, {time.Second, 9 * time.Second, 800 << 20}, {2 * time.Second, 4 * time.Second, 0}})
	peer := cost{12 * time.Second, 12 * time.Second, 40 << 20}
	for goal, want := range map[target]struct{ row, missed string }{
		{speed: 5}:                 {"| 2.00 s, 4.00 s, 800 MB | 12.00 s, 12.00 s, 40 MB | 6.00× the speed (3.00×) |", ""},
		{speed: 10}:                {"6.00× the speed", "at least 10× the speed"},
		{speed: 5, megabytes: 700}: {"6.00× the speed", "under 700 MB"},
		{time: 2}:                  {"| 0.17× the time (0.33×) |", ""},
		{time: 12, memory: 12}:     {", 20.00× the memory |", "at most 12× the memory"},
	} {
		r := result{comparison{target: goal}, own, peer}
		if !strings.Contains(r.row(), want.row) || strings.Join(r.missed(), ", ") != want.missed {
			t.Errorf("%+v: got %s and %q, want %+v", goal, r.row(), r.missed(), want)
		}
	}
}

func TestTheSpreadCountsOnlyWholeRepositories(t *testing.T) {
	var results []result
	for name, seconds := range map[string]time.Duration{"small": 1, "middle": 2, "large": 7, "": 60} {
		results = append(results, result{comparison: comparison{repository: name}, ownCost: cost{wall: seconds * time.Second}})
	}
	want := "Of 3 repositories, the median is middle (2.00 s, 0.00 s, 0 MB) and the slowest large (7.00 s, 0.00 s, 0 MB)."
	if got := spread(results); !strings.Contains(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestEveryCopyIsChecked(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "run.sh"), []byte("claude\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	planned, err := (&bench{scratch: t.TempDir()}).copies(t.Context(), folder)
	if err != nil {
		t.Fatal(err)
	}
	for want, side := range map[string]command{"\n1 finding": planned[0].peer, "\n10 findings": planned[0].own} {
		if _, output := envlint(t, command{side.dir, []string{"envlint"}}); !strings.Contains(output, want) {
			t.Errorf("want %q, got\n%s", want, output)
		}
	}
}

func TestAPeerThatWarmsUpIsNeverTimedOnce(t *testing.T) {
	if !(comparison{}).timedOnce(2 * slow) {
		t.Error("a slow pair is run again")
	}
	if (comparison{peerWarmsUp: true}).timedOnce(2 * slow) {
		t.Error("the peer's first run is the measurement")
	}
}
