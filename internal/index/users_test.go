//go:build cgo

package index_test

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
)

var mixedProject = map[string]string{
	"go.mod": "module m\n",
	"pool/pool.go": `package pool
import "os"
type Starter interface{ Start() }
type Bee struct{ Name string }
type Wasp struct{ Name string }
var Count int
func (b *Bee) Start() { b.Name = "bee one"; Count++ }
func Spawn() { func() { os.Getenv("KEY") }(); copied := Bee{}; copied.Name = "" }
`,
	"main.go": `package main
import "m/pool"
func direct() { pool.Spawn() }
func indirect(s pool.Starter) { s.Start() }
func namesake(w *pool.Wasp) { Spawn := 1; _ = Spawn; w.Name = "" }
func reader(b pool.Bee) (string, int) { return b.Name, pool.Count }
`,
	"base.py":  "class Base:\n    def __init__(self): pass\n    def run(self): pass\n",
	"child.py": "from base import Base\nclass Child(Base):\n    def run(self): pass\nclass Other:\n    def run(self): pass\ndef make(): return Base()\n",
	"start.js": "export default function start() {}\n",
	"use.js":   "import go from './start.js'\nfunction renamed() { go() }\nfunction idle() {}\n",
}

func top(t *testing.T, x *index.Index, file, name string) *ir.Func {
	t.Helper()
	i := slices.IndexFunc(x.Tops(file), func(fn *ir.Func) bool { return fn.Name == name })
	if i < 0 {
		t.Fatalf("%s has no function %q", file, name)
	}
	return x.Tops(file)[i]
}

func TestWhoRefersToWhat(t *testing.T) {
	x := indexOf(t, mixedProject)
	const pool = "pool/pool.go"
	users := func(file, name string) []*ir.Func { return x.Users(index.TargetOf(top(t, x, file, name))) }
	for _, test := range []struct {
		about string
		found []*ir.Func
		want  string
	}{
		{"callers of a function", users(pool, "Spawn"), "direct"},
		{"callers through an interface", users(pool, "Start"), "indirect"},
		{"callers of a constructor", users("base.py", "__init__"), "make"},
		{"callers of a default export", users("start.js", "start"), "renamed"},
	} {
		var names []string
		for _, fn := range test.found {
			// A top level refers to all that it defines or imports.
			if !x.IsMain(fn) {
				names = append(names, strings.TrimPrefix(fn.Owner.Name+"."+fn.Name, "."))
			}
		}
		if got := strings.Join(names, " "); got != test.want {
			t.Errorf("%s: got %q, want %q", test.about, got, test.want)
		}
	}
}

func TestSummary(t *testing.T) {
	x := indexOf(t, mixedProject)
	of := func(name string) *index.Summary { return x.Summary(top(t, x, "pool/pool.go", name)) }
	start, spawn, getenv := of("Start"), of("Spawn"), func(name string) bool { return name == "os.Getenv" }
	for claim, holds := range map[string]bool{
		"a store in the receiver mutates":       start.Mutates,
		"a store in a local does not":           !spawn.Mutates,
		"a variable is reassigned, not a field": start.Reassigns("Count") && start.Names("Name") && !start.Reassigns("Name"),
		"only Says takes part of a constant":    start.Says("bee") && !start.Holds("bee") && start.Holds("bee one"),
		"a function takes in its closures":      spawn.UsesLib(getenv) && spawn.Holds("KEY"),
		"a top level leaves out its functions":  !of("").UsesLib(getenv) && !of("").Holds("KEY"),
	} {
		if !holds {
			t.Errorf("want: %s", claim)
		}
	}
}

// counting notes the files that are lowered.
type counting struct {
	ir.Program
	lowered sync.Map
}

func (c *counting) File(path string) *ir.File {
	c.lowered.Store(path, true)
	return c.Program.File(path)
}

func TestOnlyCodeMakesAUser(t *testing.T) {
	program := &counting{Program: indexOf(t, map[string]string{
		"jobs.py":    "def run(): pass\n",
		"calls.py":   "import jobs\ndef called(): jobs.run()\n",
		"chooses.py": "import jobs\ndef chosen(x): return jobs.run if x else None\n",
		"prose.py":   "HELP = 'do not run this twice'\n",
		"comment.py": "# jobs.run()\n",
	}).Program}
	x := index.New(program)
	var files []string
	for _, user := range x.Users(index.TargetOf(top(t, x, "jobs.py", "run"))) {
		files = append(files, user.File)
	}
	for name, want := range map[string]bool{"calls.py": true, "chooses.py": true, "prose.py": false, "comment.py": false} {
		if _, lowered := program.lowered.Load(name); lowered != want || slices.Contains(files, name) != want {
			t.Errorf("%s: lowered is %t, and the users are in %v", name, lowered, files)
		}
	}
}
