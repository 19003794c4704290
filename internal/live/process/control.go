//go:build linux || darwin

package process

import (
	"errors"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Supported returns an error on a system whose processes envlint cannot read.
func Supported() error { return nil }

// OwnSession returns the attributes of a child that no terminal's and no process group's signals reach.
func OwnSession() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// Exists reports whether a process id is in use, if only by a process that has ended and is not yet collected.
func Exists(pid int) bool { return !errors.Is(unix.Kill(pid, 0), unix.ESRCH) }

// Signal sends a signal to a process, if it still exists and may be signalled.
func Signal(pid int, signal syscall.Signal) { _ = unix.Kill(pid, signal) }

// Reap collects the children that have ended.
func Reap() map[int]syscall.WaitStatus {
	ended := map[int]syscall.WaitStatus{}
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, syscall.WNOHANG, nil)
		if err != nil || pid <= 0 {
			return ended
		}
		ended[pid] = status
	}
}

// Executable reports whether a file may be run.
func Executable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && unix.Access(path, unix.X_OK) == nil
}

// Inode returns a number that is the same for two processes' ends of one pipe, or 0.
func Inode(file *os.File) uint64 {
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	return info.Sys().(*syscall.Stat_t).Ino
}

// AwaitHangup waits, without reading, until the writers of a pipe have closed it or the time is up.
func AwaitHangup(pipe *os.File, limit time.Duration) {
	_, _ = unix.Poll([]unix.PollFd{{Fd: int32(pipe.Fd())}}, int(limit.Milliseconds()))
}
