package golang

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/envlint/envlint/internal/ir/irtest"
)

func TestImportsResolve(t *testing.T) {
	const library = "package scrub\nconst Key = \"ID\"\nfunc Env(string) {}"
	user := func(importPath string) string {
		return fmt.Sprintf("package main\nimport %q\nfunc main() { scrub.Env(scrub.Key) }", importPath)
	}
	for name, sources := range map[string]project{
		"one module": {"go.mod": "module example.com/app", "cmd/m.go": user("example.com/app/lib")},
		"no dot":     {"go.mod": "module app", "cmd/m.go": user("app/lib")},
		"no go.mod":  {"cmd/m.go": user("example.com/app/lib")},
		"relative":   {"cmd/m.go": user("../lib")},
		"later Go":   {"go.mod": "module example.com/app\nunheard of\n", "cmd/m.go": user("example.com/app/lib")},
		"two modules with one path": {
			"cmd/go.mod": "module app", "cmd/m.go": user("example.com/x"),
			"lib/go.mod": "module example.com/x", "copy/go.mod": "module example.com/x", "copy/l.go": library,
		},
	} {
		sources["lib/l.go"] = library
		front := New(sources, nil)
		front.FindDependencies(func(string, []string) map[string][]string { return map[string][]string{"example.com/x": {"lib/l.go"}} })
		file := lower(t, front, "cmd/m.go")
		if got := lastBody(file); got != `(Call <lib/l.go:Env> ["ID"])` || !slices.Equal(file.Imports, []string{"lib/l.go"}) {
			t.Errorf("%s: got %s, imports %v", name, got, file.Imports)
		}
		if notices := front.Notices(); len(notices) > 0 {
			t.Errorf("%s: %v", name, notices)
		}
	}
}

func TestDotImports(t *testing.T) {
	front := New(project{
		"go.mod":   "module app",
		"m.go":     "package main\nimport (. \"os/exec\"; . \"app/lib\")\nfunc main() { var c *Cmd = Command(Name()) }",
		"lib/l.go": "package lib\nfunc Name() string",
	}, nil)
	want := `(Assign c (Call @os/exec.Command [(Call <lib/l.go:Name>)]) define type:<:os/exec.Cmd>)`
	if got := lastBody(lower(t, front, "m.go")); got != want || len(front.Notices()) > 0 {
		t.Errorf("got %s, %v", got, front.Notices())
	}
}

func TestFilesOutsideTheBuild(t *testing.T) {
	sources := project{
		"a.go":        "//go:build !special\npackage p\nconst name = \"usual\"\nfunc a() { shared(name) }",
		"b.go":        "//go:build special\npackage p\nconst name = \"special\"\nfunc b() { shared(name) }",
		"c_plan9.go":  "package p\nconst name = \"plan9\"\nfunc c() { shared(name) }",
		"shared.go":   "package p\nfunc shared(string) {}\nfunc d() { shared(name) }",
		"gen.go":      "//go:build ignore\npackage main\nfunc shared(string) {}\nfunc main() { shared(\"\") }",
		"p_test.go":   "package p\nfunc e() { shared(fixture) }",
		"fix_test.go": "package p\nconst fixture = \"test\"",
	}
	usual, special := New(sources, nil), New(sources, []string{"special"})
	for _, test := range []struct {
		front      *FrontEnd
		name, want string
		builds     bool
	}{
		{usual, "a.go", `(Call <shared.go:shared> ["usual"])`, true},
		{usual, "b.go", `(Call <shared.go:shared> ["special"])`, false},
		{usual, "c_plan9.go", `(Call <shared.go:shared> ["plan9"])`, true},
		{usual, "shared.go", `(Call <shared.go:shared> ["usual"])`, true},
		{usual, "gen.go", `(Call <gen.go:shared> [""])`, false},
		{usual, "p_test.go", `(Call <shared.go:shared> ["test"])`, true},
		{special, "shared.go", `(Call <shared.go:shared> ["special"])`, true},
	} {
		if got := lastBody(lower(t, test.front, test.name)); got != test.want || test.front.Builds(test.name) != test.builds {
			t.Errorf("%s: got %s, builds %v", test.name, got, test.front.Builds(test.name))
		}
	}
	if notices := usual.Notices(); len(notices) > 0 {
		t.Error(notices)
	}
}

func TestEachPlatformGetsItsOwnDeclarations(t *testing.T) {
	front := New(project{
		"go.mod":             "module app",
		"all.go":             "package p\nfunc all() { scrub() }",
		"unix.go":            "//go:build unix\npackage p\nfunc unix() { scrub() }",
		"scrub_linux.go":     "package p\nconst key = \"linux\"\nfunc scrub() {}",
		"scrub_darwin.go":    "package p\nconst key = \"darwin\"\nfunc scrub() {}",
		"scrub_windows.go":   "package p\nconst key = \"windows\"\nfunc scrub() {}",
		"start_darwin.go":    "package p\nimport \"app/mac\"\nfunc start() { mac.Open(key, scrub) }",
		"mac/open_darwin.go": "package mac\nfunc Open(string, func()) {}",
	}, nil)
	const onDarwin = `(Cond (Binary == @runtime.GOOS "darwin") then:<scrub_darwin.go:scrub> else:<scrub_linux.go:scrub>)`
	for name, want := range map[string]string{
		"start_darwin.go": `(Call <mac/open_darwin.go:Open> ["darwin" <scrub_darwin.go:scrub>])`,
		"unix.go":         `(Call ` + onDarwin + `)`,
		"all.go":          `(Call (Cond (Binary == @runtime.GOOS "windows") then:<scrub_windows.go:scrub> else:` + onDarwin + `))`,
	} {
		if got := lastBody(lower(t, front, name)); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
	if notices := front.Notices(); len(notices) > 0 {
		t.Error(notices)
	}
}

func TestScriptsInOneFolderKeepTheirOwnNames(t *testing.T) {
	const script = "package main\nfunc helper() {}\nfunc main() { helper() }"
	if got := lastBody(lower(t, New(project{"a.go": script, "b.go": script}, nil), "b.go")); got != "(Call <b.go:helper>)" {
		t.Error(got)
	}
}

func TestImportCycleGivesOneAnswer(t *testing.T) {
	sources := project{"go.mod": "module app"}
	for from, to := range map[string]string{"a": "b", "b": "c", "c": "a"} {
		sources[from+"/f.go"] = fmt.Sprintf("package %s\nimport \"app/%s\"\nconst K = \"k\"\nconst L = %[2]s.K\nfunc F(string) { %[2]s.F(L) }", from, to)
	}
	names := sources.Paths(0)
	front, got := New(sources, nil), make([]string, len(names))
	var group sync.WaitGroup
	for i, name := range names {
		group.Go(func() {
			if file, err := front.Lower(name); err == nil {
				got[i] = irtest.Print(file)
			}
		})
	}
	group.Wait()
	for i, name := range names {
		if alone := irtest.Print(lower(t, New(sources, nil), name)); got[i] != alone || !strings.Contains(alone, "/f.go:F>") {
			t.Errorf("%s: got %s together and %s alone", name, got[i], alone)
		}
	}
	if notices := front.Notices(); len(notices) != 1 || !strings.Contains(notices[0], "import each other") {
		t.Error(notices)
	}
}

func TestNotices(t *testing.T) {
	found := map[string][]string{"example.com/Cached/sub": {"../cache/sub.go"}}
	for _, test := range []struct {
		code, extraFile, want string
	}{
		{`import _ "example.com/Cached/sub"`, "", ""},
		{`import _ "example.com/absent"`, "", "missing, so the code is checked as far as it can be: example.com/absent"},
		{`import (_ "example.com/unasked"; _ "example.com/absent")`, "", "example.com/absent (and 1 more)"},
		{`func f() { var n int = "s" }`, "", `p.go:2:24: cannot use "s"`},
		{`func f(nothing) { missing() }`, "", "p.go:2:8: undefined: nothing (and 1 more)"},
		{`func f() { f(1) }`, "", "too many arguments"},
		{`import "os"; func must[T any](v T, _ error) T { return v }; func f() { must(os.Getwd()) }`, "", ""},
		{`func f() { inUnparsable() }`, "broken.go", ""},
		{`import "io"; type t struct{ io.Closer }; func f(x t) io.Reader { x.Close(); return io.EOF }`, "", ""},
	} {
		sources := project{"go.mod": "module app", "p.go": "package p\n" + test.code}
		if test.extraFile != "" {
			sources[test.extraFile] = "#"
		}
		front := New(sources, nil)
		front.FindDependencies(func(string, []string) map[string][]string { return found })
		lower(t, front, "p.go")
		if got := strings.Join(front.Notices(), "\n"); (got == "") != (test.want == "") || !strings.Contains(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.code, got, test.want)
		}
	}
}

// doubled declares n1 to n60, each from the one before.
func doubled(format string) (text string) {
	for i := range 60 {
		text += "\n" + fmt.Sprintf(format, i+1, i)
	}
	return text
}

func TestDoublingsSpreadOverFilesAreRefused(t *testing.T) {
	oneFolder := project{"go.mod": "module app\n", "p.go": "package p\nconst n0 = `text`\nfunc f() { println(n60) }"}
	folders := project{"go.mod": "module app\n", "p0/p.go": "package p0\nconst N = `text`"}
	for i := range 60 {
		oneFolder[fmt.Sprintf("n%02d.go", i)] = fmt.Sprintf("package p\nconst n%d = string(n%d) + n%[2]d", i+1, i)
		folders[fmt.Sprintf("p%d/p.go", i+1)] = fmt.Sprintf("package p%d\nimport x \"app/p%d\"\nconst N = x.N + x.N", i+1, i)
	}
	inBody := project{"q.go": "package p\nconst n0 = `text`", "p.go": "package p\nfunc f() {" + doubled("const n%d = n%d + n%[2]d") + "\n}"}
	for _, test := range []struct {
		files      project
		name, want string
	}{{oneFolder, "p.go", "n21.go:2:7: n22 is too large"}, {folders, "p22/p.go", "p22/p.go:3:7: N is too large"}, {inBody, "p.go", "line 24: n22 is too large"}} {
		if _, err := New(test.files, nil).Lower(test.name); err == nil || !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
	// To its importers, a refused package is like a library.
	lower(t, New(folders, nil), "p60/p.go")
}

func TestBadInput(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "line 1: expected 'package'",
		"package p\n//line x.go:70\nfunc f( {": "line 3: expected ')'",
		"package p\nvar x = " + strings.Repeat("1+", 50_000) + "1":                                "line 2: nested more than",
		"package p\nvar x = " + strings.Repeat("(", 500_000):                                      "line 2: exceeded max nesting depth",
		"package p\nfunc f() {" + strings.Repeat("{", maxDepth) + strings.Repeat("}", maxDepth+1): "line 2: ",
		"package p\nconst n0 = \"text\"" + doubled("const n%d = n%d + n%[2]d"):                    "line 24: n22 is too large",
		"package p\ntype n0 int" + doubled("type n%d struct{ a, b n%d }"):                         "line 26: n24 is too large",
		"package p\ntype n0 = int" + doubled("type n%d = map[*n%d]n%[2]d"):                        "line 26: n24 is too large",
	} {
		front := New(project{"p.go": text, "q.go": "package p\nfunc g() { g() }"}, nil)
		if _, err := front.Lower("p.go"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
		if got := lastBody(lower(t, front, "q.go")); got != "(Call <q.go:g>)" {
			t.Errorf("%.40q: its neighbour is %s", text, got)
		}
	}
	if _, err := New(project{}, nil).Lower("absent.go"); !os.IsNotExist(err) {
		t.Errorf("a missing file gave %v", err)
	}
}
