package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWriteReplacesThroughALinkAndKeepsTheMode(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "run.sh"), filepath.Join(dir, "link")
	if err := errors.Join(Write(target, []byte("old")), os.Chmod(target, 0o751), os.Symlink("run.sh", link)); err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(target)
	if err != nil {
		t.Fatal(err)
	}
	if err := Write(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	if seen, err := io.ReadAll(reader); errors.Join(err, reader.Close()) != nil || string(seen) != "old" {
		t.Errorf("the file was written in place: an earlier reader got %q, %v", seen, err)
	}
	if data, _ := os.ReadFile(target); string(data) != "new" {
		t.Errorf("the link's target holds %q", data)
	}
	if info, err := os.Stat(target); err != nil || info.Mode() != 0o751 {
		t.Errorf("the mode was lost: %v, %v", info, err)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestErrorsNameThePathAndTheCause(t *testing.T) {
	dir := t.TempDir()
	for path, cause := range map[string]string{dir: "not a regular file", filepath.Join(dir, "a", "b"): "no such file"} {
		if err := Write(path, nil); err == nil || !strings.Contains(err.Error(), path+": ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v", path, err)
		}
	}
}

// wantOnly checks that a file holds some text, and is alone in its folder.
func wantOnly(t *testing.T, path, text string) {
	t.Helper()
	data, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); string(data) != text || len(entries) != 1 {
		t.Errorf("the file holds %q, and its folder %v", data, entries)
	}
}

func TestWriteAllChangesNothingIfOneFileFails(t *testing.T) {
	dir := t.TempDir()
	first := filepath.Join(dir, "a")
	if err := Write(first, []byte("old")); err != nil {
		t.Fatal(err)
	}
	err := WriteAll([]Change{{first, []byte("old"), []byte("new")}, {Path: filepath.Join(dir, "gone", "b")}})
	if err == nil || !strings.HasSuffix(err.Error(), "no file was changed") {
		t.Errorf("got %v", err)
	}
	wantOnly(t, first, "old")
}

func TestUndoPutsBackWhatWasReplacedAndNamesWhatStays(t *testing.T) {
	dir := t.TempDir()
	replaced, lost := filepath.Join(dir, "a"), filepath.Join(dir, "gone", "b")
	waiting, err := stage(filepath.Join(dir, "c"), nil)
	if err := errors.Join(err, Write(replaced, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	err = undo(errors.New("the cause"), []Change{{Path: replaced, Old: []byte("old")}, {Path: lost}}, []*staged{waiting})
	if text := err.Error(); !strings.HasPrefix(text, "the cause\n"+lost+" stays changed") || strings.Contains(text, "no file was changed") {
		t.Errorf("got %v", err)
	}
	wantOnly(t, replaced, "old")
}
