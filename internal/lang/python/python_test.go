//go:build cgo

package python

import (
	"slices"
	"testing"

	"github.com/envlint/envlint/internal/ir/irtest"
)

func TestImports(t *testing.T) {
	project := irtest.Sources{
		"src/pool/__init__.py": "from .query import query\nfrom . import env",
		"src/pool/env.py":      "", "src/pool/query.py": "", "src/pool/types.py": "", "src/pool/pexpect.py": "",
		"scripts/helper.py": "", "tools/deep/only.py": "", "a/twin.py": "", "b/twin.py": "", "space/inner/mod.py": "",
		"scripts/json.py": "",
	}
	cases := []struct{ Path, Source, Want string }{
		{"src/pool/relative.py", "from .env import f as g\ng", "<src/pool/env.py:f>"},
		{"src/pool/sub/parent.py", "from .. import env\nenv.f", "<src/pool/env.py:f>"},
		{"tests/layout.py", "import pool.env\npool.env.f", "<src/pool/env.py:f>"},
		{"tests/aliased.py", "import pool.env as e\ne", "<src/pool/env.py:>"},
		{"tests/shadowed.py", "from pool import query\nquery", "<src/pool/__init__.py:query>"},
		{"scripts/run", "import helper\nhelper.f", "<scripts/helper.py:f>"},
		{"scripts/by_suffix.py", "from only import f\nf", "<tools/deep/only.py:f>"},
		{"scripts/ambiguous.py", "import twin\ntwin.f", "@twin.f"},
		{"scripts/standard.py", "import json\njson.loads", "@json.loads"},
		{"src/pool/library.py", "import pexpect\npexpect.spawn", "@pexpect.spawn"},
		{"namespace.py", "import space.inner.mod\nspace.inner.mod.f", "<space/inner/mod.py:f>"},
		{"from_namespace.py", "from space.inner import mod\nmod.f", "<space/inner/mod.py:f>"},
		{"star.py", "from pool.env import *\nlen(f)", "(Call @len [<star.py:f>])"},
		{"outside.py", "from ...gone import f\nf", "(Unknown)"},
		{"typed.py", "from pool import env\nx: 'env.A' = 1", "(Assign x 1 define type:<src/pool/env.py:A>)"},
	}
	irtest.CheckEndings(t, New, project, cases)
}

func TestFileListsImportsAndDirectives(t *testing.T) {
	const directive = "# envlint:ignore env-leak"
	source := "from b import *\n" + directive + "\ndef f():\n    import a, os\n    return '# envlint:ignore'\n"
	file := irtest.Lower(t, New(irtest.Sources{"main.py": source, "a.py": "", "b.py": ""}), "main.py")
	if !slices.Equal(file.Imports, []string{"a.py", "b.py"}) || !slices.Equal(file.Reexports, []string{"b.py"}) {
		t.Errorf("imports %v, reexports %v", file.Imports, file.Reexports)
	}
	if d := file.Directives; len(d) != 1 || source[d[0].Start:d[0].End] != directive {
		t.Errorf("directives %v", d)
	}
}

func TestEmptyBlockIsAnError(t *testing.T) {
	_, err := New(irtest.Sources{"a.py": "x = 1\ndef f():\nreturn 1\n"}).Lower("a.py")
	if want := "line 2: syntax error: expected an indented block"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
