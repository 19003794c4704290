package cli

import (
	"math"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// memoryCap returns the most bytes that ulimit -d and a container let the process have.
func memoryCap() int64 {
	most := uint64(math.MaxInt64)
	var data syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_DATA, &data) == nil {
		most = min(most, data.Cur)
	}
	// Outside a container the file is missing, or says "max".
	text, _ := os.ReadFile("/sys/fs/cgroup/memory.max")
	if bytes, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
		most = min(most, bytes)
	}
	return int64(most)
}
