//go:build cgo

package project

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestReuseGivesWhatLoweringAgainWould(t *testing.T) {
	sources := map[string]string{
		"main.go":         "package main\nimport \"app/mid\"\nfunc main() { println(mid.Name) }\n",
		"mid/mid.go":      "package mid\nimport \"app/low\"\nconst Name = low.Name\n",
		"low/low.go":      "package low\nconst Name = \"a\"\n",
		"run.sh":          "true\n",
		"use.py":          "from pkg import sub\nsub.f()\n",
		"pkg/__init__.py": "",
		"pkg/sub.py":      "def f(): pass\n",
		"use.ts":          "import {f} from '@x';\nf();\n",
		"x.ts":            "export function f() {}\n",
	}
	files := map[string]string{"go.mod": "module app\n", "tsconfig.json": `{"compilerOptions": {"paths": {"@x": ["./x.ts"]}}}`}
	maps.Copy(files, sources)
	p := open(t, Options{}, files)
	plain := check(t, p, CheckOptions{})
	names := slices.Sorted(maps.Keys(sources))
	for _, name := range names {
		plain.Program.File(name)
	}
	for _, test := range []struct{ changed, content, lowered string }{
		{"README.md", "text", ""},
		{"run.sh", "false\n", "run.sh"},
		{"main.go", "package main\n", "main.go"},
		{"low/low.go", "package low\nconst Name = \"b\"\n", "low/low.go main.go"},
		{"low/low.go", "package low\nconst Name = \"a\"\nfunc f() {}\n", "low/low.go"},
		{"go.mod", "module other\n", "main.go mid/mid.go"},
		{"pkg/sub.py", "pass\n", "pkg/sub.py"},
		{"pkg/__init__.py", "sub = 1\n", "pkg/__init__.py use.py"},
		{"pkg/sub/__init__.py", "pass\n", "use.py"},
		{"x.ts", "f();\n", "x.ts"},
		{"tsconfig.json", "{}", "use.ts"},
	} {
		overlay := map[string][]byte{test.changed: []byte(test.content)}
		reusing, fresh := check(t, p, CheckOptions{Overlay: overlay, Plain: plain}), check(t, p, CheckOptions{Overlay: overlay})
		var lowered []string
		for _, name := range names {
			file := reusing.Program.File(name)
			if !reflect.DeepEqual(file, fresh.Program.File(name)) {
				t.Errorf("after a change to %s, %s is stale", test.changed, name)
			}
			if file != plain.Program.File(name) {
				lowered = append(lowered, name)
			}
		}
		if got := strings.Join(lowered, " "); got != test.lowered {
			t.Errorf("a change to %s replaced %q, want %q", test.changed, got, test.lowered)
		}
	}
}
