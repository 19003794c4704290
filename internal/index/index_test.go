package index_test

import (
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/project/projecttest"
)

// indexOf indexes a project, in which the words that start with POOL are notable.
func indexOf(t *testing.T, files map[string]string) *index.Index {
	t.Helper()
	_, analysis := projecttest.Check(t, files)
	return index.New(analysis.Program)
}

func TestWords(t *testing.T) {
	x := indexOf(t, map[string]string{"a.sh": "POOL_ID=$POOL_ID ./start-bee OTHER_ID POOL_dir", "b.sh": "bee start", "c.py": "bee"})
	for text, want := range map[string]string{"bee": "a.sh b.sh", "start-bee": "a.sh", "POOL_dir": "a.sh", "POOL": "", "wasp": ""} {
		if got := strings.Join(x.Mentioning(ir.Shell, text), " "); got != want {
			t.Errorf("%q is in %q, want %q", text, got, want)
		}
		if got := x.Mentions("a.sh", text); got != (want != "") || x.Mentions("gone.sh", text) {
			t.Errorf("%q: Mentions disagrees with Mentioning", text)
		}
	}
}

func TestScript(t *testing.T) {
	x := indexOf(t, map[string]string{
		"run.sh": "", "a/run.sh": "", "a/lib/twin.sh": "", "b/lib/twin.sh": "", "tools/main.py": "", "bin/git": "#!/bin/sh\n", "main.go": "package main",
	})
	for _, test := range []struct{ name, from, want string }{
		{"./run.sh", "a/x.sh", "a/run.sh"},
		{"./run.sh", "b/x.sh", "run.sh"},
		{index.Root + "/a/../run.sh", "a/x.sh", "run.sh"},
		{hole.Any + "/twin.sh", "b/x.sh", "b/lib/twin.sh"},
		{hole.Any + "/a/lib/twin.sh", "b/x.sh", "a/lib/twin.sh"},
		{hole.Any + "/twin.sh", "x.sh", ""},
		{hole.Any + "run.sh", "x.sh", ""},
		{"/opt/tools/main.py", "x.sh", "tools/main.py"},
		{"/opt/other/main.py", "x.sh", ""},
		{"/usr/bin/git", "x.sh", ""},
		{"main.go", "x.sh", ""},
	} {
		if got := x.Script(test.name, test.from); got != test.want {
			t.Errorf("%s from %s: got %q, want %q", hole.Show(test.name), test.from, got, test.want)
		}
	}
}

func TestACommentRunsNoScript(t *testing.T) {
	x := indexOf(t, map[string]string{"runs.sh": "\n./job.sh # now", "tells.sh": "  # job.sh", "tells.js": "// job.sh\n/*\n * job.sh\n */"})
	for name, want := range map[string]bool{"runs.sh": true, "tells.sh": false, "tells.js": false} {
		if x.MayRun(name, "bin/job.sh") != want {
			t.Errorf("%s: MayRun is %t", name, !want)
		}
	}
}
