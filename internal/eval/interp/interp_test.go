package interp_test

import (
	"testing"

	"github.com/envlint/envlint/internal/testing/evaltest"
)

// Each program starts what it has computed.
func TestStatementsAndCalls(t *testing.T) {
	for name, test := range map[string]struct{ source, want string }{
		"branches join":        {"x = 'a' if input() else 'b'\nrun([x])", "a | b"},
		"tests stay related":   {"c = input()\nx = 'a' if c else 'b'\nif c:\n  run([x])", "a"},
		"loops unroll":         {"for x in ['a', 'b', 'c']:\n  if x == 'b':\n    continue\n  run([x])", "a | c"},
		"a return ends a path": {"def f(x):\n  if x == 'a':\n    return 'b'\n  return 'c'\nrun([f('a')])", "b"},
		"defaults and names":   {"def f(a, b='y', *rest):\n  return [a, b, *rest]\nrun(f(a='x'))", "x y"},
		"closures see changes": {"def f():\n  x = 'a'\n  g = lambda: x\n  x = 'b'\n  run([g()])\nf()", "b"},
		"methods are inherited": {
			"class A:\n  def line(self):\n    return [self.name]\nclass B(A):\n  name = 'b'\nrun(B().line())", "b",
		},
		"a raise ends a path":  {"x = 'a'\nif input():\n  x = 'b'\n  raise ValueError()\nrun([x])", "a"},
		"recursion is unknown": {"def f(x):\n  return f(x)\nrun(['a', f('b')])", "a …"},
	} {
		if got := evaltest.Commands(t, "a.py", "from subprocess import run\n"+test.source+"\n"); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestLanguagesDifferByTheirTable(t *testing.T) {
	for name, test := range map[string]struct{ source, want string }{
		"a.py": {"import subprocess\nsubprocess.run(['full' if [] else 'empty'])\n", "empty"},
		"a.js": {"require('child_process').spawn([] ? 'full' : 'empty', []);\n", "full"},
		"a.go": {"package a\nimport \"os/exec\"\nvar c = exec.Command(later)\nvar later = \"b\"\n", "b"},
	} {
		if got := evaltest.Commands(t, name, test.source); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
