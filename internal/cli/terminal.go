package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func takesEscapes(w io.Writer) bool { return isTerminal(w) && os.Getenv("TERM") != "dumb" }

// colored reports whether standard output gets colour.
func (a *app) colored() bool {
	if a.color.value == "auto" {
		return os.Getenv("NO_COLOR") == "" && takesEscapes(a.Out)
	}
	return a.color.value == "always"
}

// progress is a line on the terminal that shows how far a slow run has come.
type progress struct {
	done, total atomic.Int64
	stopped     chan struct{}
	drawing     sync.WaitGroup
}

// startProgress starts the clock. Nothing is shown in the first second, or if standard error is not a terminal.
func (a *app) startProgress() *progress {
	p := &progress{stopped: make(chan struct{})}
	if takesEscapes(a.Err) {
		p.drawing.Go(func() { p.draw(a.Err) })
	}
	return p
}

func (p *progress) update(done, total int) {
	p.done.Store(int64(done))
	p.total.Store(int64(total))
}

// stop erases the line.
func (p *progress) stop() {
	close(p.stopped)
	p.drawing.Wait()
}

func (p *progress) draw(w io.Writer) {
	for shown, delay := false, progressDelay; ; shown, delay = true, progressInterval {
		select {
		case <-p.stopped:
			if shown {
				_, _ = io.WriteString(w, eraseLine)
			}
			return
		case <-time.After(delay):
		}
		line := "envlint: reading the project"
		if total := p.total.Load(); total > 0 {
			line = fmt.Sprintf("envlint: checked %d of %d places", p.done.Load(), total)
		}
		_, _ = io.WriteString(w, eraseLine+line)
	}
}
