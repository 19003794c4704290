package cases

import (
	"slices"
	"strings"
	"testing"
)

const sample = `A comment.
flags: --marks all
-- a.go --
one() // want: env-leak A !B @error; maybe: env-copy; status: leaking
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
	if !slices.Equal(c.Flags, []string{"--marks", "all"}) {
		t.Errorf("flags = %q", c.Flags)
	}
	for status, want := range map[string][]string{"leaking": nil, "decided": {"missing a.go:1 leaking []"}} {
		if got := c.CompareLaunches([]Launch{{Place: Place{"a.go", 1}, Status: status}}); !slices.Equal(got, want) {
			t.Errorf("a launch that is %s: got %q, want %q", status, got, want)
		}
	}
	leak := Finding{Place{"a.go", 1}, "env-leak", []string{"A", "C"}, "error"}
	first, second := Finding{Place{"a.go", 2}, "tmux-clear", nil, "error"}, Finding{Place{"b.sh", 1}, "tmux-clear", nil, "error"}
	for name, test := range map[string]struct {
		findings []Finding
		want     []string
	}{
		"first place":  {[]Finding{leak, first}, nil},
		"second place": {[]Finding{leak, second, {Place{"a.go", 1}, "env-copy", nil, "warning"}}, nil},
		"both places":  {[]Finding{leak, first, second}, []string{"unexpected b.sh:1 tmux-clear @error []"}},
		"wrong level": {
			[]Finding{{leak.Place, leak.Rule, leak.Keys, "warning"}, first},
			[]string{"unexpected a.go:1 env-leak @warning [A C]", "missing a.go:1 env-leak [A !B @error]"},
		},
		"banned key": {
			[]Finding{{leak.Place, leak.Rule, []string{"A", "B"}, "error"}, first},
			[]string{"unexpected a.go:1 env-leak @error [A B]", "missing a.go:1 env-leak [A !B @error]"},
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
