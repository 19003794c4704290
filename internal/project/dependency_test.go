package project

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/testing/cases"
	"github.com/envlint/envlint/internal/testing/testtool"
)

const (
	kitUser    = "package app\nimport \"example.com/kit\"\nimport \"os/exec\"\nfunc f() { c := exec.Command(\"claude\"); c.Env = kit.Clean(); c.Run() }\n"
	kitSource  = "package kit\nfunc Clean() []string { return nil }\n"
	kitModule  = "module example.com/kit\ngo 1.24\n"
	needingKit = "module app\ngo 1.24\nrequire example.com/kit v1.0.0\n"
)

// checkApp checks the folder app among some files, and fails the test if that changes any of them.
func checkApp(t *testing.T, files map[string]string) *Analysis {
	t.Helper()
	dir := t.TempDir()
	files["app/app.go"], files["app/.envlint.yml"] = kitUser, ""
	if err := (&cases.Case{Files: files}).Unpack(dir); err != nil {
		t.Fatal(err)
	}
	before := contentsOf(t, dir)
	p, err := Open(t.Context(), Options{Dir: filepath.Join(dir, "app")})
	if err != nil {
		t.Fatal(err)
	}
	analysis, err := p.Check(t.Context(), CheckOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if after := contentsOf(t, dir); !maps.Equal(before, after) {
		t.Errorf("the files have changed to %q", after)
	}
	return analysis
}

func contentsOf(t *testing.T, dir string) map[string]string {
	contents := map[string]string{}
	err := filepath.WalkDir(dir, func(name string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(name)
		contents[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

func TestTheGoCommandSaysWhereADependencyIs(t *testing.T) {
	testtool.Need(t, "go")
	for want, files := range map[string]map[string]string{
		"../kit/kit.go": {"app/go.mod": needingKit + "replace example.com/kit => ../kit\n", "kit/go.mod": kitModule, "kit/kit.go": kitSource},
		"../used/kit_plan9.go": {
			"go.work": "go 1.24\nuse ./app\nuse ./used\n", "app/go.mod": "module app\ngo 1.24\n",
			"used/go.mod": kitModule, "used/kit_plan9.go": kitSource,
		},
		"fork/kit.go": {
			"app/go.mod": needingKit + "replace example.com/kit => ./fork\n", "app/fork/go.mod": "module other\n", "app/fork/kit.go": kitSource,
		},
		"vendor/example.com/kit/kit.go": {
			"app/go.mod": needingKit, "app/vendor/example.com/kit/kit.go": kitSource,
			"app/vendor/modules.txt": "# example.com/kit v1.0.0\n## explicit; go 1.24\nexample.com/kit\n",
		},
	} {
		analysis := checkApp(t, files)
		found, _ := analysis.Program.Dependency("example.com/kit.Clean", "app.go")
		if found.File != want || analysis.Program.File(want) == nil || len(analysis.Notices) > 0 {
			t.Errorf("got %+v with the notices %q, want %s", found, analysis.Notices, want)
		}
	}
}

func TestAMissingDependencyGivesANoticeAndIsNotFetched(t *testing.T) {
	testtool.Need(t, "go")
	proxy := t.TempDir()
	served := map[string]string{"example.com/kit/@v/v1.0.0.mod": kitModule, "example.com/kit/@v/v1.0.0.info": `{"Version":"v1.0.0"}`}
	if err := (&cases.Case{Files: served}).Unpack(proxy); err != nil {
		t.Fatal(err)
	}
	for name, setting := range map[string][2]string{
		"writable go.mod": {"GOFLAGS", "-mod=mod"}, "no toolchain": {"PATH", ""}, "a driver": {"GOPACKAGESDRIVER", "false"},
	} {
		t.Run(name, func(t *testing.T) {
			cache := t.TempDir()
			t.Setenv("GOMODCACHE", cache)
			t.Setenv("GOPROXY", "file://"+proxy)
			t.Setenv(setting[0], setting[1])
			analysis := checkApp(t, map[string]string{"app/go.mod": needingKit})
			_, found := analysis.Program.Dependency("example.com/kit.Clean", "app.go")
			if notices := strings.Join(analysis.Notices, "\n"); found || !strings.Contains(notices, "missing") {
				t.Errorf("found: %t, with the notices %q", found, notices)
			}
			if _, err := os.Stat(filepath.Join(cache, "cache/download/example.com/kit/@v/v1.0.0.mod")); err == nil {
				t.Error("the module was downloaded")
			}
		})
	}
}
