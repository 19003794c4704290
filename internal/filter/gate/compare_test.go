package gate

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/report"
	"github.com/envlint/envlint/internal/source"
)

const scrub = "scrub\n"

// findings gives one for each line of the form "run … # KEYS" that comes before any scrub.
func findings(tree *source.Tree) []report.Finding {
	var found []finding.Finding
	for _, name := range tree.Paths(ir.Shell) {
		text, _ := tree.Read(name)
		offset := 0
		for line := range strings.Lines(string(text)) {
			if line == scrub {
				break
			}
			if launch, keys, ok := strings.Cut(line, " # "); ok {
				at := ir.Span{File: name, Start: int32(offset), End: int32(offset + len(launch))}
				found = append(found, finding.Finding{Rule: "env-leak", At: at, Keys: strings.Fields(keys)})
			}
			offset += len(line)
		}
	}
	return report.NewLocator(tree.Read, path.Clean).Findings(found)
}

func TestIntroduced(t *testing.T) {
	const launch = "run a # A B\n"
	r := newCheckout(t, files{"a.sh": launch + long, "safe.sh": scrub + launch})
	for name, test := range map[string]struct {
		change files
		want   string
	}{
		"other lines":            {change: files{"a.sh": "x\n" + launch + long + "y\n"}},
		"a moved line":           {change: files{"a.sh": long + launch}},
		"an edited launch":       {change: files{"a.sh": "x\nrun a --fast # A B\n" + long}},
		"fewer keys":             {change: files{"a.sh": "run a # B\n" + long}},
		"renamed and edited":     {change: files{"a.sh": absent, "b.sh": "run b # A\n" + long}},
		"moved to another file":  {change: files{"a.sh": long, "b.sh": launch}},
		"a new key":              {change: files{"a.sh": "run a # A C\n" + long}, want: "a.sh:1"},
		"a second launch":        {change: files{"a.sh": launch + "x\n" + strings.Replace(long, "two", "run b # A", 1)}, want: "a.sh:5"},
		"the same launch again":  {change: files{"a.sh": launch + long + launch}, want: "a.sh:13"},
		"a copied file":          {change: files{"b.sh": launch + long}, want: "b.sh:1"},
		"one mended, one added":  {change: files{"a.sh": "run a\n" + long + "run b # A\n"}, want: "a.sh:13"},
		"one mended, one broken": {change: files{"a.sh": scrub + launch + long, "safe.sh": launch}, want: "safe.sh:1"},
	} {
		r.write(test.change)
		r.git("add -A")
		tree := r.tree()
		change, err := Read(t.Context(), r.git("diff -C -C HEAD"), tree, r.root, r.root)
		r.must(err)
		got := ""
		for _, f := range change.Introduced(findings(tree.WithOverlay(change.Before)), findings(tree)) {
			got += fmt.Sprintf("%s:%d", f.Path, f.Line)
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
		r.git("reset -q --hard")
	}
}
