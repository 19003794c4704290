package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestWriteKeepsOwnerModeAndAttributes(t *testing.T) {
	path, owner := filepath.Join(t.TempDir(), "run.sh"), os.Getuid()
	group := os.Getgid()
	if owner == 0 {
		owner, group = 1234, 4321
	}
	const mode = 0o750 | fs.ModeSetuid
	if err := errors.Join(Write(path, nil), os.Chown(path, owner, group), os.Chmod(path, mode)); err != nil {
		t.Fatal(err)
	}
	hasAttributes := unix.Setxattr(path, "user.note", []byte("kept"), 0) == nil
	if err := Write(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	info, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	if got := info.Sys().(*syscall.Stat_t); int(got.Uid) != owner || int(got.Gid) != group || info.Mode() != mode {
		t.Errorf("got %d:%d %v, want %d:%d %v", got.Uid, got.Gid, info.Mode(), owner, group, mode)
	}
	note := make([]byte, len("kept"))
	if _, err := unix.Getxattr(path, "user.note", note); hasAttributes && string(note) != "kept" {
		t.Errorf("the attribute holds %q, %v", note, err)
	}
}
