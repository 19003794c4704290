package project

import (
	"flag"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/testing/cases"
)

var stride = flag.Int("stride", 11, "delete every this many lines in TestShortcutsAgreeWithAFreshCheck")

// The gate's shortcuts must never change its answer, so each is tried on the cases with one line deleted.
func TestShortcutsAgreeWithAFreshCheck(t *testing.T) {
	paths, err := cases.Find("../../testdata/cases")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no cases: %v", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			c, err := cases.Load(path)
			if err != nil {
				t.Fatal(err)
			}
			p := open(t, Options{}, c.Files)
			plain, count := check(t, p, CheckOptions{Remember: true}), 0
			for _, name := range slices.Sorted(maps.Keys(c.Files)) {
				lines := slices.Collect(strings.Lines(c.Files[name]))
				for i := range lines {
					if count++; count%*stride != 0 {
						continue
					}
					overlay := map[string][]byte{name: []byte(strings.Join(slices.Concat(lines[:i], lines[i+1:]), "") + "\n")}
					fresh, reusing := check(t, p, CheckOptions{Overlay: overlay}), check(t, p, CheckOptions{Overlay: overlay, Plain: plain})
					if !reflect.DeepEqual(reusing.Findings, fresh.Findings) || reusing.Report(true).Launches != fresh.Report(true).Launches {
						t.Errorf("without %s:%d, reuse finds %v, want %v", name, i+1, gist(reusing), gist(fresh))
					}
					if unaffected(p, plain, overlay) && !slices.Equal(gist(plain), gist(fresh)) {
						t.Errorf("%s:%d counts as having no effect, but turns %v into %v", name, i+1, gist(fresh), gist(plain))
					}
				}
			}
		})
	}
}

func gist(a *Analysis) (findings []string) {
	for _, f := range a.Findings {
		findings = append(findings, fmt.Sprint(f.At.File, f.Function, f.Rule, f.Keys))
	}
	return findings
}

func TestOnlyWhatAChangeReachesIsEvaluatedAgain(t *testing.T) {
	p := open(t, Options{}, map[string]string{
		"lib.sh": "prepare() { :; }\n", "near.sh": ". ./lib.sh\nprepare\nclaude -p hi\n", "far.sh": "claude -p hi\n",
	})
	plain := check(t, p, CheckOptions{Remember: true})
	changed := check(t, p, CheckOptions{Plain: plain, Overlay: map[string][]byte{"lib.sh": []byte("prepare() { unset CLAUDECODE; }\n")}})
	recalled := map[string]bool{}
	for i, l := range changed.Result.Log.Launches {
		// A recalled launch shares its stack with the original.
		recalled[l.Frame().At.File] = &l.Stack[0] == &plain.Result.Log.Launches[i].Stack[0]
	}
	if want := map[string]bool{"far.sh": true, "near.sh": false}; !maps.Equal(recalled, want) {
		t.Errorf("recalled %v, want %v", recalled, want)
	}
}
