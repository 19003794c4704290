//go:build !linux && !darwin

package process

import (
	"fmt"
	"os"
	"runtime"
	"syscall"
	"time"
)

// Supported returns an error on a system whose processes envlint cannot read. Nothing below is called after that.
func Supported() error {
	return fmt.Errorf("ps and probe are unsupported on %s; they need Linux or macOS", runtime.GOOS)
}

func Stat(int) (Status, error)            { return Status{}, Supported() }
func Read(int, []string) (Process, error) { return Process{}, Supported() }
func AdoptOrphans() error                 { return Supported() }
func LostOrphans(int) []int               { return nil }
func OwnSession() *syscall.SysProcAttr    { return nil }
func Exists(int) bool                     { return false }
func Signal(int, syscall.Signal)          {}
func Reap() map[int]syscall.WaitStatus    { return nil }
func Executable(string) bool              { return false }
func Inode(*os.File) uint64               { return 0 }
func AwaitHangup(*os.File, time.Duration) {}
func childLister() func(int) []int        { return func(int) []int { return nil } }
