//go:build !(linux || darwin || freebsd || netbsd)

package atomicfile

import (
	"io/fs"
	"os"
)

// copyMetadata leaves a new file what its folder gives it.
func copyMetadata(*os.File, string, fs.FileInfo) error { return nil }
