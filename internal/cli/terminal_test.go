package cli

import (
	"context"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressAppearsLateAndIsErased(t *testing.T) {
	for wait, want := range map[time.Duration]string{
		progressDelay / 2:                  "",
		progressDelay + progressInterval/2: eraseLine + "envlint: checked 1 of 3 places" + eraseLine,
	} {
		synctest.Test(t, func(t *testing.T) {
			var shown strings.Builder
			p := &progress{stopped: make(chan struct{})}
			p.drawing.Go(func() { p.draw(&shown) })
			p.update(1, 3)
			time.Sleep(wait)
			p.stop()
			if shown.String() != want {
				t.Errorf("after %v: got %q", wait, &shown)
			}
		})
	}
}

// interrupting is an input that ends the run while it is being waited for.
type interrupting struct {
	cancel  func()
	release <-chan struct{}
}

func (i interrupting) Read([]byte) (int, error) {
	i.cancel()
	<-i.release
	return 0, io.ErrUnexpectedEOF
}

func TestInterruptWhileWaitingForInput(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var output strings.Builder
	status := Run(ctx, t.TempDir(), []string{"--diff", "-"}, Streams{interrupting{cancel, t.Context().Done()}, &output, &output})
	if status != statusInterrupted || output.Len() > 0 {
		t.Errorf("status %d, output %q", status, &output)
	}
}
