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
