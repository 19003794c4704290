//go:build !cgo

package treesitter

import (
	"strings"
	"testing"
)

func TestParseNamesWhatTheBuildLacks(t *testing.T) {
	_, err := Parse(Python, "a.py", []byte("x = 1"))
	for _, want := range []string{"no cgo", "Python", "C compiler"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want it to mention %q", err, want)
		}
	}
}
