package suggest

import (
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	candidates := []string{"workers", "tools", "pools", "rules"}
	for name, want := range map[string]string{
		"rules": "rules", "wrokers": "workers", "POOL": "pools",
		// A tie goes to the first.
		"fools": "tools",
		// Only the start of a long name counts.
		"pools" + strings.Repeat("-", longest) + "workers": "pools",
	} {
		if got := Nearest(name, candidates); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
	if got := Nearest("a", nil); got != "" {
		t.Errorf("got %q from no candidates", got)
	}
}
