package lexicon

import (
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for name, want := range map[string]string{
		"": "", "_1": "", "x": "x",
		"workerID": "worker id", "WORKER_ID": "worker id", "WorkerId": "worker id", "--worker-id": "worker id",
		"HTTPServer": "http server", "workerIDs": "worker ids", "getX": "get x", "os.environ": "os environ", "env#2": "env", "base64Env": "base env",
	} {
		if got := strings.Join(Split(name), " "); got != want {
			t.Errorf("Split(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestAnyAndLastMatchWholeWords(t *testing.T) {
	for _, test := range []struct {
		name      string
		any, last bool
	}{
		{"childEnv", true, true},
		{"EXTRA_VARS", true, true},
		{"envKeys", true, false},
		{"envelope", false, false},
		{"", false, false},
	} {
		if some, last := Any(test.name, "env", "vars"), Last(test.name, "env", "vars"); some != test.any || last != test.last {
			t.Errorf("%q: Any is %t, Last is %t", test.name, some, last)
		}
	}
}
