package process

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/envlint/envlint/internal/testing/testtool"
)

func TestBothWaysFindAChild(t *testing.T) {
	child := exec.CommandContext(t.Context(), testtool.Need(t, "sleep"), "100")
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = child.Wait() })
	for name, children := range map[string]func(int) []int{"usual": childLister(), "by parent": childrenByParent()} {
		if got := children(os.Getpid()); !slices.Equal(got, []int{child.Process.Pid}) {
			t.Errorf("%s: got %v, want %d", name, got, child.Process.Pid)
		}
	}
}

func TestBashIsReadWholeWhileItStarts(t *testing.T) {
	var names, entries []string
	for i := range 500 {
		names = append(names, fmt.Sprint("V", i))
		entries = append(entries, names[i]+"=1")
	}
	for range 20 {
		child := exec.CommandContext(t.Context(), testtool.Need(t, "bash"), "-c", ":")
		child.Env = entries
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
		for p, err := Read(child.Process.Pid, names); err == nil; p, err = Read(child.Process.Pid, names) {
			if p.Unread == overwritten || len(p.Env) > 0 && len(p.Env) < len(names) {
				t.Errorf("got %d variables; %s", len(p.Env), p.Unread)
			}
		}
		_ = child.Wait()
	}
}
