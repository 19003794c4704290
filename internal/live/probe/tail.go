package probe

import (
	"cmp"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/envlint/envlint/internal/live/process"
)

const (
	keptBytes = 64 << 10
	keptLines = 20
	// shortestSecret keeps values such as 1 or true from blotting out the text.
	shortestSecret = 6
	// drainTime is how long to wait for the end of the output, which a process in the background can hold open.
	drainTime = 50 * time.Millisecond
)

// harmless are the variables whose values are in ordinary error messages, and no secret.
var harmless = []string{"HOME", "LANG", "LOGNAME", "OLDPWD", "PWD", "SHELL", "TERM", "TMPDIR", "USER", "_"}

// tail keeps the end of what the command prints.
type tail struct {
	// inode identifies the pipe.
	inode  uint64
	closed chan struct{}

	mutex sync.Mutex
	text  []byte
	cut   bool
}

func newTail(pipe *os.File) *tail {
	t := &tail{inode: process.Inode(pipe), closed: make(chan struct{})}
	go func() {
		defer close(t.closed)
		// An error only ends the output early.
		_, _ = io.Copy(t, pipe)
	}()
	return t
}

func (t *tail) Write(text []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.text = append(t.text, text...); len(t.text) > keptBytes {
		t.text, t.cut = t.text[len(t.text)-keptBytes:], true
	}
	return len(text), nil
}

// lines returns the last lines. The values of the user's variables other than keys are blotted out, as a command may trace them.
func (t *tail) lines(keys []string) []string {
	select {
	case <-t.closed:
	case <-time.After(drainTime):
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	text := string(t.text)
	if t.cut {
		// The first line may start in the middle of a value.
		_, text, _ = strings.Cut(text, "\n")
	}
	if text = strings.TrimSpace(redact(text, os.Environ(), keys)); text == "" {
		return nil
	}
	lines := strings.Split(text, "\n")
	return lines[max(0, len(lines)-keptLines):]
}

func redact(text string, env, keys []string) string {
	var secrets []string
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		if !slices.Contains(harmless, name) && !slices.Contains(keys, name) {
			secrets = append(secrets, strings.Split(value, "\n")...)
		}
	}
	// One value may hold another.
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, secret := range secrets {
		if len(secret) >= shortestSecret {
			text = strings.ReplaceAll(text, secret, "***")
		}
	}
	return text
}
