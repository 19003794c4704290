package cli_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/cli"
	"github.com/envlint/envlint/internal/testing/cases"
	"github.com/envlint/envlint/internal/testing/testtool"
)

func see(t *testing.T, dir string, args ...string) string {
	t.Helper()
	var out, problems bytes.Buffer
	if status := cli.Run(t.Context(), dir, args, cli.Streams{Out: &out, Err: &problems}); status != 0 || problems.Len() > 0 {
		t.Fatalf("envlint %v: status %d: %s", args, status, &problems)
	}
	return out.String()
}

// rendered returns the texts that Graphviz draws for a graph.
func rendered(t *testing.T, graph string) []string {
	t.Helper()
	dot := exec.CommandContext(t.Context(), testtool.Need(t, "dot"), "-Tsvg")
	dot.Stdin = strings.NewReader(graph)
	picture, err := dot.Output()
	if err != nil {
		t.Fatalf("dot: %v, on\n%s", err, graph)
	}
	return texts(t, picture)
}

func texts(t *testing.T, picture []byte) []string {
	t.Helper()
	var svg struct {
		Texts []string `xml:"g>g>text"`
	}
	if err := xml.Unmarshal(picture, &svg); err != nil {
		t.Fatal(err)
	}
	return slices.Sorted(slices.Values(svg.Texts))
}

func TestTheManualShowsTheExample(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../testdata/examples/pool/broken")); err != nil {
		t.Fatal(err)
	}
	manual, err := os.ReadFile("../../docs/seeing.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, command := range []string{"trace POOL_WORKER_ID", "launches"} {
		if shown := "$ envlint " + command + "\n" + see(t, dir, strings.Fields(command)...) + "```"; !bytes.Contains(manual, []byte(shown)) {
			t.Errorf("docs/seeing.md should have\n%s", shown)
		}
	}
	readme, err := os.ReadFile("../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	var findings bytes.Buffer
	cli.Run(t.Context(), dir, []string{"--disable", "tmux-clear"}, cli.Streams{Out: &findings, Err: &findings})
	finding, _, _ := strings.Cut(findings.String(), "\n\n")
	for _, shown := range []string{"```\n" + finding + "\n```", see(t, dir, "trace", "POOL_WORKER_ID") + "```"} {
		if !bytes.Contains(readme, []byte(shown)) {
			t.Errorf("README.md should have\n%s", shown)
		}
	}
	picture, err := os.ReadFile("../../docs/launches.svg")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := texts(t, picture), rendered(t, see(t, dir, "launches", "--format", "dot")); len(got) == 0 || !slices.Equal(got, want) {
		t.Errorf("docs/launches.svg says %q, want %q", got, want)
	}
}

func TestFileNamesStayText(t *testing.T) {
	const name = "a\"] --> b[\\N <b>&lt; `*x*` %%{} fa:fa-x | \x1b\n.sh"
	const shown = "a\"] --> b[\\N <b>&lt; `*x*` %%{} fa:fa-x | \\x1b\\x0a.sh"
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte("codex exec go\nX_WORKER_ID=$1 run\necho $X_WORKER_ID\n"), 0o644); err != nil {
		t.Skip("the file system refuses the name:", err)
	}
	for _, command := range []string{"launches", "trace CODEX_THREAD_ID", "keys", "init --dry-run"} {
		if out := see(t, dir, strings.Fields(command)...); !strings.Contains(out, shown) || strings.Contains(out, "\x1b") {
			t.Errorf("%s should show the name as %s:\n%s", command, shown, out)
		}
	}
	chart := see(t, dir, "launches", "--format", "mermaid")
	label := regexp.MustCompile(`(?m)^  n0\["((?:[a-zA-Z0-9 .-]|#\d+;)+)"\]$`).FindStringSubmatch(chart)
	if label == nil || html.UnescapeString(strings.ReplaceAll(label[1], "#", "&#")) != shown {
		t.Errorf("the chart should spell %s in letters and entities:\n%s", shown, chart)
	}
	if got := rendered(t, see(t, dir, "launches", "--format", "dot")); !slices.Contains(got, shown) {
		t.Errorf("Graphviz draws %q, want %q among them", got, shown)
	}
}

func TestACrowdedPictureKeepsEveryLeak(t *testing.T) {
	const jobs = 8
	files := map[string]string{"menu.sh": "./twice.sh\n"}
	for i := range jobs {
		files[fmt.Sprintf("job%d.sh", i)] = "codex exec go\n"
		files["menu.sh"] += fmt.Sprintf("./job%d.sh\n", i)
		files["twice.sh"] += fmt.Sprintf("./job%d.sh\n", i)
	}
	dir := t.TempDir()
	if err := (&cases.Case{Files: files}).Unpack(dir); err != nil {
		t.Fatal(err)
	}
	chart := see(t, dir, "launches", "--format", "mermaid")
	for text, want := range map[string]int{"leaks CODEX_THREAD_ID": jobs, `(["codex"])`: jobs, "-->": 2 * jobs, "twice.sh": 0, "9 more grey arrows": 1} {
		if got := strings.Count(chart, text); got != want {
			t.Errorf("%q is there %d times, want %d:\n%s", text, got, want, chart)
		}
	}
}
