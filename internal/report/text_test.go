package report_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/report"
)

// leaksIn locates one finding at each call "run(…)" of a text, all with one remedy.
func leaksIn(name, text string) []report.Finding {
	var findings []finding.Finding
	top := ir.Span{File: name, End: 1}
	for start := range len(text) {
		if strings.HasPrefix(text[start:], "run(") {
			at := ir.Span{File: name, Start: int32(start), End: int32(start + strings.Index(text[start:], ")") + 1)}
			findings = append(findings, finding.Finding{
				Rule: "env-leak", Severity: finding.Error, At: at, Message: "leaks", Help: "scrub\nit", Remedy: top,
				Trace: []finding.Step{{At: top, Note: "copies"}},
			})
		}
	}
	slices.Reverse(findings)
	read := func(string) ([]byte, error) { return []byte(text), nil }
	return report.NewLocator(read, func(path string) string { return "../" + path }).Findings(findings)
}

func TestTextLayout(t *testing.T) {
	located := &report.Report{
		Findings: leaksIn("a.py", "copy()\r\n\t世é = run(1) # \x1b[2J\u202e\r\nrun(\r\n2)"),
		Files:    1, Launches: report.Launches{Leaking: 2, Pedantic: 4, Unknown: 1}, Pedantic: 4,
	}
	const want = `../a.py:2:7: error[env-leak]: leaks
    2 │ 世é = run(1) # \x1b[2J\u202e
      │       ^^^^^^
  ../a.py:1    copies
../a.py:3:1: error[env-leak]: leaks
    3 │ run(
      │ ^^^^
  these 2 findings are mended in one place
  help: scrub
        it

2 findings (2 errors, 0 warnings) in 1 file; 7 launches: 0 decided, 2 leaking, 4 leaking only for --pedantic, 0 not workers, 1 unknown; --pedantic would add 4
`
	var got strings.Builder
	if err := report.WriteText(&got, located, false); err != nil || got.String() != want {
		t.Errorf("got %v and\n%s", err, &got)
	}
}

func TestTextCutsLongLines(t *testing.T) {
	padding := strings.Repeat("x", 5000)
	var got strings.Builder
	err := report.WriteText(&got, &report.Report{Findings: leaksIn("a.js", padding+"run()"+padding)}, false)
	if err != nil || got.Len() > 1000 || !strings.Contains(got.String(), "xrun()x") {
		t.Errorf("got %v and\n%s", err, &got)
	}
}

func TestFingerprintsFollowStatements(t *testing.T) {
	before := leaksIn("a.py", "run('a', 1)\nrun('a', 1)\n")
	after := leaksIn("a.py", "run(0)\n\nrun(\n  \"a\",\n  1,\n) # note\nrun('a', 1)\n")
	renamed := leaksIn("b.py", "run('a', 1)\n")
	if before[0].Fingerprint == before[1].Fingerprint || after[0].Fingerprint == before[0].Fingerprint {
		t.Error("two findings share a fingerprint")
	}
	if before[0].Fingerprint != after[1].Fingerprint || before[1].Fingerprint != after[2].Fingerprint {
		t.Error("moving and reformatting changed a fingerprint")
	}
	if renamed[0].Fingerprint == before[0].Fingerprint || renamed[0].Portable != before[0].Portable {
		t.Error("a rename must change the fingerprint and keep the portable one")
	}
}

func TestTextStartsNoCommandOfARunner(t *testing.T) {
	findings := leaksIn("a.py", "run() # ##[error]x")
	findings[0].File, findings[0].Trace[0].File = "::error::x.sh", " ::warning::y.sh"
	var got strings.Builder
	err := report.WriteText(&got, &report.Report{Findings: findings}, false)
	if err != nil || regexp.MustCompile(`(?m)^\s*::|##\[`).MatchString(got.String()) || !strings.HasPrefix(got.String(), "./::error::x.sh:1:1:") {
		t.Errorf("got %v and\n%s", err, &got)
	}
}
