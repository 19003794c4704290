package process

import (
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
