package comment

import (
	"strings"
	"testing"
)

func TestHolds(t *testing.T) {
	for text, want := range map[string]bool{
		"// the KEY": true, "x = 1\n  # the KEY": true, "/**\n * the KEY": true,
		"KEY=1": false, "# note\nrun(KEY)": false, "* ) KEY=1": false, "//go:embed KEY": false, "this.#a = 1\n#KEY = 2": false, "# Task ${KEY}": false,
		strings.Repeat("a", nearby) + "// " + strings.Repeat("b", nearby-3) + "KEY": false,
	} {
		if got := Holds([]byte(text), strings.Index(text, "KEY")); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}
