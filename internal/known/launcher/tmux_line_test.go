package launcher_test

import (
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/known/launcher"
)

func TestTmuxLineOnAnotherSocket(t *testing.T) {
	for args, want := range map[string]string{
		"":                                  "new-session",
		"-V":                                "-V",
		"-2uLpool -f conf -S mine ls":       "-2 -u -f conf ls",
		`new -d a\; b; send -S x \; ; kill`: `new -d a\; b ; send -S x \; ; kill`,
	} {
		line := launcher.SplitTmuxLine(strings.Fields(args))
		if got := strings.Join(line.Args("private"), " "); got != "-S private "+want {
			t.Errorf("tmux %s becomes %s, want -S private %s", args, got, want)
		}
	}
}
