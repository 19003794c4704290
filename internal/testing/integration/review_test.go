package integration

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestReviewChecks(t *testing.T) {
	script := filepath.Join(published(t), "scripts/review-checks.sh")
	f := newRepository(t, map[string]string{
		"old.sh":    badLauncher,
		"scrub.sh":  "scrub() {\n  unset CLAUDECODE CLAUDE_CODE_SESSION_ID CLAUDE_CODE_CHILD_SESSION\n}\n",
		"launch.sh": "#!/bin/sh\n. \"$(dirname \"$0\")/scrub.sh\"\nscrub\nclaude --continue\n",
	}).with("ENVLINT=" + built(t))
	check := func(f folder, status int, verdict string, args ...string) string {
		t.Helper()
		output := strings.TrimSpace(f.run(status, script, args...))
		if last := output[strings.LastIndexByte(output, '\n')+1:]; !strings.HasPrefix(last, verdict) {
			t.Errorf("the last line does not start with %s:\n%s", verdict, output)
		}
		return output
	}
	check(f.with("ENVLINT="+f.path("none")), 2, "FAIL")
	check(f, 2, "FAIL", "--diff")
	check(f, 0, "PASS")
	check(f.reading("not a diff\n"), 2, "FAIL")

	f.run(0, "git", "mv", "old.sh", "renamed.sh")
	check(f.reading(f.run(0, "git", "diff", "HEAD")), 0, "PASS")

	f.write("scrub.sh", "scrub() {\n  :\n}\n")
	f.write("change.patch", f.run(0, "git", "diff", "HEAD"))
	output := check(f, 1, "FAIL", "--diff", "change.patch")
	if !strings.Contains(output, "launch.sh:4") || strings.Contains(output, "renamed.sh") {
		t.Errorf("want only the launch whose scrub was removed:\n%s", output)
	}
}
