package baseline

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/report"
)

// findings gives a finding with the keys for each line of text that starts with "run".
func findings(text string, keys ...string) []report.Finding {
	var found []finding.Finding
	offset := 0
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "run") {
			found = append(found, finding.Finding{Rule: "env-leak", Keys: keys, At: ir.Span{File: "a.sh", Start: int32(offset), End: int32(offset + len(line))}})
		}
		offset += len(line)
	}
	read := func(string) ([]byte, error) { return []byte(text), nil }
	return report.NewLocator(read, filepath.Clean).Findings(found)
}

func TestFilter(t *testing.T) {
	const old = "run a\nrun b\n"
	path := filepath.Join(t.TempDir(), "baseline.json")
	if err := New(findings(old, "A", "B")).Write(path); err != nil {
		t.Fatal(err)
	}
	accepted, err := Read(path)
	if err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct {
		now          []report.Finding
		checked      bool
		fresh, stale int
	}{
		"moved lines":     {findings("\nrun  b\n\nrun a\n", "B", "A"), true, 0, 0},
		"fewer keys":      {findings(old, "A"), true, 0, 0},
		"a new key":       {findings(old, "A", "C"), true, 2, 0},
		"a second launch": {findings(old+"run a\n", "A"), true, 1, 0},
		"a mended launch": {findings("run a\n", "A"), true, 0, 1},
		"another file":    {nil, false, 0, 0},
	} {
		fresh, stale := accepted.Filter(test.now, func(string) bool { return test.checked })
		if len(fresh) != test.fresh || len(stale) != test.stale {
			t.Errorf("%s: %d new findings and stale entries %v", name, len(fresh), stale)
		}
	}
}

func TestTheFileDoesNotDependOnOrder(t *testing.T) {
	backwards := findings("run a\nrun b\n", "B", "A")
	slices.Reverse(backwards)
	one, _ := New(findings("run a\nrun b\n", "A", "B")).encode()
	other, _ := New(backwards).encode()
	if !bytes.Equal(one, other) || bytes.Count(one, []byte("\n    {\"file\":\"a.sh\"")) != 2 {
		t.Errorf("got\n%s\nand\n%s", one, other)
	}
}

var badFiles = map[string]string{
	"":                               "line 1: not JSON",
	"{\n\"version\": 1,\n}":          "line 3: not JSON",
	"[]":                             "not an object",
	`{"version": 1, "findings": []}`: "not an object",
	`{"version": 2, "accepted": 1}`:  "version 2",
	`{"version": "1"}`:               `"version" cannot be a JSON string`,
	"{\n<<<<<<< HEAD\n":              "merge conflict",
	`{"version": 1, "accepted": [{"file": "a"}]}`: "entry 1 lacks",
}

func TestReadNamesTheCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "baseline.json")
	if _, err := Read(path); err == nil || !strings.Contains(err.Error(), "--write-baseline") {
		t.Errorf("a missing file: got %v", err)
	}
	for text, want := range badFiles {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for text := range badFiles {
		f.Add([]byte(text))
	}
	good, _ := New(findings("run a\n", "A")).encode()
	f.Add(good)
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := decode(data)
		if err != nil {
			return
		}
		written, _ := first.encode()
		if second, err := decode(written); err != nil || !reflect.DeepEqual(first, second) {
			t.Errorf("%s reads back as %v, %v", written, second, err)
		}
	})
}
