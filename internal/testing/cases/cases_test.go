package cases

import (
	"slices"
	"strings"
	"testing"
)

const sample = `A comment.
-- a.go --
one() // want: env-leak A !B; maybe: env-copy
two() // want(x): tmux-clear
-- b.sh --
three # want(x): tmux-clear
`

func TestMarkers(t *testing.T) {
	c, err := Parse([]byte(sample))
	if err != nil {
		t.Fatal(err)
	}
	if c.Files["a.go"] != "one()\ntwo()\n" || c.Files["go.mod"] != defaultModule {
		t.Errorf("files = %q", c.Files)
	}
	leak := Finding{Place{"a.go", 1}, "env-leak", []string{"A", "C"}}
	first, second := Finding{Place{"a.go", 2}, "tmux-clear", nil}, Finding{Place{"b.sh", 1}, "tmux-clear", nil}
	for name, test := range map[string]struct {
		findings []Finding
		want     []string
	}{
		"first place":  {[]Finding{leak, first}, nil},
		"second place": {[]Finding{leak, second, {Place{"a.go", 1}, "env-copy", nil}}, nil},
		"both places":  {[]Finding{leak, first, second}, []string{"unexpected b.sh:1 tmux-clear []"}},
		"banned key": {
			[]Finding{{leak.Place, leak.Rule, []string{"A", "B"}}, first},
			[]string{"unexpected a.go:1 env-leak [A B]", "missing a.go:1 env-leak [A !B]"},
		},
	} {
		if got := c.Compare(test.findings); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestBadCases(t *testing.T) {
	for text, want := range map[string]string{
		"-- a.sh --\nx # want: env-leak; expect: env-copy\n": "is not a marker",
		"-- ../a.sh --\n": "outside",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v, want %q", text, err, want)
		}
	}
}
