//go:build linux || darwin || freebsd || netbsd

package atomicfile

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// copyMetadata gives a file the owner, the group and the extended attributes of the one at path.
func copyMetadata(file *os.File, path string, old fs.FileInfo) error {
	made, err := file.Stat()
	if err != nil {
		return err
	}
	if want, got := old.Sys().(*syscall.Stat_t), made.Sys().(*syscall.Stat_t); want.Uid != got.Uid || want.Gid != got.Gid {
		if err := unix.Fchown(int(file.Fd()), int(want.Uid), int(want.Gid)); err != nil {
			return fmt.Errorf("its owner and group (%d:%d) cannot be kept: %w", want.Uid, want.Gid, err)
		}
	}
	copyAttributes(file, path)
	return nil
}

// copyAttributes goes on past failures: some file systems have no attributes, and some attributes only the system may set.
func copyAttributes(file *os.File, path string) {
	const maxSize = 64 << 10
	buffer := make([]byte, maxSize)
	size, err := unix.Listxattr(path, buffer)
	if err != nil {
		return
	}
	for name := range strings.SplitSeq(string(buffer[:size]), "\x00") {
		if size, err := unix.Getxattr(path, name, buffer); err == nil {
			_ = unix.Fsetxattr(int(file.Fd()), name, buffer[:size], 0)
		}
	}
}
