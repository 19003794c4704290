package probe

import (
	"io"
	"path/filepath"
	"time"

	"github.com/envlint/envlint/internal/live"
	"github.com/envlint/envlint/internal/seen"
)

// stubs are those that run on in their panes, as launchers expect of a worker. Each ends when its connection is closed.
type stubs struct {
	staying map[*watched]io.Closer
	// holdUpShell means that a shell waits for one of them, and may start more afterwards.
	holdUpShell bool
	// used is when one last started or was typed to.
	used time.Time
	// dismissed means that the command waits for its workers to end, so that none may stay any more.
	dismissed bool
}

// serveStub records a stub, and has it stay if the real program would.
func (s *supervisor) serveStub(r request) answer {
	argv := append([]string{filepath.Base(r.Script)}, r.Args...)
	s.note(r.call, live.Sighting{Stub: true}, argv)
	judged := s.policy.Classify(argv)
	endsByItself := judged.Kind == seen.Tool || judged.Pack != nil && judged.Pack.IsHeadless(judged.Args)
	if !r.Terminal || endsByItself || s.stubs.dismissed {
		return answer{}
	}
	stub := s.running[r.PID]
	if parent := s.running[stub.Parent]; parent != nil && !isServer(parent.latest) {
		s.stubs.holdUpShell = true
	}
	stub.idle, s.stubs.staying[stub], s.stubs.used = true, r.connection, time.Now()
	return answer{Stay: true}
}

func (s *stubs) unusedFor(span time.Duration) bool {
	return len(s.staying) > 0 && time.Since(s.used) > span
}

func (s *stubs) release() {
	for stub, connection := range s.staying {
		stub.idle = false
		_ = connection.Close()
	}
	clear(s.staying)
	s.holdUpShell = false
}

func (s *stubs) dismiss() {
	s.release()
	s.dismissed = true
}
