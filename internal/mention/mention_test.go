package mention_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/mention"
	"github.com/envlint/envlint/internal/project/projecttest"
)

// find returns the mentions of KEY in a project, each as its kind, its constant and its labels.
func find(t *testing.T, files map[string]string) string {
	t.Helper()
	_, analysis := projecttest.Check(t, files)
	if len(analysis.Skipped) > 0 {
		t.Fatal(analysis.Skipped)
	}
	kinds := map[mention.Kind]string{
		mention.Set: "set", mention.Forward: "forward", mention.Drop: "drop", mention.Listed: "listed",
		mention.Paired: "paired", mention.Read: "read",
	}
	var found []string
	for _, m := range mention.Find(analysis.Program, func(string, []byte) bool { return true }, func(name string) bool { return name == "KEY" }) {
		found = append(found, strings.Join(strings.Fields(fmt.Sprint(kinds[m.Kind], " ", m.Constant, " ", strings.Join(m.Labels, " "))), " "))
	}
	return strings.Join(slices.Compact(found), "; ")
}

func TestIdioms(t *testing.T) {
	for _, test := range []struct{ language, code, want string }{
		{"sh", `export KEY="$name"`, "set name"},
		{"sh", `KEY=fixed; export KEY; echo "$KEY"`, "set fixed"},
		{"sh", `KEY=$name; tmux new -e "KEY=$KEY"`, "set name"},
		{"sh", `export KEY="${KEY:-x}"`, "forward; read KEY"},
		{"sh", `KEY=$name run`, "set name"},
		{"sh", `row=$(fetch "$id"); export KEY=$(echo "$row" | jq -r '.issue.title // ""')`, "set title"},
		{"sh", `export KEY=$(jq -r '.[] | select(.id == 1) | .seat' ./state.json | head -1)`, "set seat"},
		{"sh", `export KEY=$(yq length <<<"$row")`, "set"},
		{"sh", `export KEY=$(task_field "$id" title)`, "set task_field"},
		{"sh", `export KEY=$(slug "$id")`, "set id slug"},
		{"sh", `flags=(-e KEY=)`, "drop"},
		{"sh", `env -u KEY run`, "drop"},
		{"sh", `unset OTHER KEY`, "drop"},
		{"sh", `me="${KEY:-}"`, "read me"},
		{"sh", `export "KEY=$name"`, "set name"},
		{"sh", `bash -c "cd /x && KEY=$name run"`, "set name"},
		{"sh", `line=$(printf "KEY=%q run" "$name")`, "paired name"},
		{"sh", "cat <<E\nexport KEY=$name\nE", "paired name"},
		{"sh", `set -a; KEY=$name`, "paired name"},
		{"sh", `give KEY "$name"`, "paired name"},
		{"sh", `for name in OTHER KEY; do unset "$name"; done`, "drop"},
		{"sh", `tmux new "env -u KEY run"`, "drop"},
		{"sh", `me=${1:-$KEY}`, "read me"},
		{"sh", `printenv KEY`, "read"},
		{"sh", `jq -n 'env.KEY'`, "read"},
		{"sh", `KEY=$name python3 -c 'import os; os.environ["KEY"]'`, "set name"},
		{"sh", `node -e 'process.env.KEY = 1'`, ""},
		{"sh", `local KEY=1; echo "KEY=$KEY"`, ""},

		{"sh", `post --from "$KEY"`, "read from"},
		{"sh", `git commit --author="$KEY"`, "read author"},
		{"sh", `role() { echo "${KEY:-none}"; }`, "read role"},
		{"py", `args = ["-e", "KEY={}".format(name)]`, "set name"},
		{"py", `line = "export A={a} KEY={b}".format(b=name, a=other)`, "set name"},
		{"py", "v = os.environ.get(\"KEY\")\npost(author=v)", "read v author"},
		{"py", `env["KEY"] = name`, "set name"},
		{"py", `env = {**os.environ, "KEY": "a"}`, "set a"},
		{"py", `env = dict(os.environ, KEY=name)`, "set name"},
		{"py", `args = ["-e", f"KEY={name}"]`, "set name"},
		{"py", `env["KEY"] = store.get_title(worker_id)`, "set get_title"},
		{"py", `env["KEY"] = str(worker_id)`, "set worker_id str"},
		{"py", `env.pop("KEY", None)`, "drop"},
		{"py", `del os.environ["KEY"]`, "drop"},
		{"py", `me = os.environ.get("KEY") or "x"`, "read me"},
		{"py", `"KEY" in os.environ`, "read"},
		{"py", "NAME = 'KEY'\nos.getenv(NAME)", "read"},
		{"py", `scrubbed = ("KEY", "OTHER")`, "listed scrubbed"},
		{"py", `line = f"cd {folder} && KEY={name} run"`, "set name"},
		{"py", `pairs = [("KEY", name)]`, "listed; paired name"},
		{"py", `def f(me=os.getenv("KEY")): pass`, "read me"},
		{"py", `me = a if a else os.getenv("KEY")`, "read me"},
		{"py", "class C:\n    me = os.getenv('KEY')", "read me"},
		{"py", "import click\n@click.option('--as', envvar='KEY')\ndef f(): pass", "read as"},
		{"py", "# envvar='KEY'", ""},
		{"py", "def need(name): return os.environ[name]\nme = need('KEY')", "read me"},
		{"py", "def show(name): return name\nshow('KEY')", ""},
		{"py", "def ping(a): pong(a)\ndef pong(a): ping(a)\nping('KEY'); os.environ", ""},
		{"py", "for name in ('KEY', 'OTHER'): os.getenv(name)", "read; listed"},
		{"py", "for name in ('KEY', 'OTHER'): env.pop(name)", "drop; listed"},
		{"py", "for name in ('KEY', 'A_TOKEN', 'A_URL'): env.pop(name)", "listed"},
		{"py", `kept = {k: v for k, v in env.items() if k not in {"KEY", "A_ID"}}`, "drop; listed"},
		{"py", `env["KEY"] = row["name"]`, "set name"},
		{"py", `def f(row): env["KEY"] = row.get("name", fallback)`, "set name"},
		{"py", `print(f"KEY={name}"); row["KEY"]`, ""},

		{"js", `const me = process.env.KEY`, "read me"},
		{"js", `const { KEY } = process.env`, "read KEY"},
		{"js", `env.KEY = name`, "set name"},
		{"js", `run({ ...process.env, KEY: undefined })`, "drop"},
		{"js", `run({ KEY: process.env.KEY })`, "forward; read KEY"},
		{"js", "const ENV = { ID: 'KEY' }; env[ENV.ID] = name", "set name"},
		{"js", `list = [{ name: "KEY", value: name }]`, "paired name"},
		{"js", `["KEY", "A_ID"].forEach(k => delete env[k])`, "drop; listed"},
		{"js", `flag({ env: "KEY" })`, "read"},
		{"js", `const [, second] = f(), [first, ,] = g()`, ""},
		{"js", "run(`tmux new -e \"KEY=${name}\" worker`)", "set name"},
		{"js", `envKeys.KEY`, ""},

		{"go", `_ = append(os.Environ(), "KEY="+name)`, "set name"},
		{"go", `const k = "KEY"; _ = k + "=" + name`, "set name"},
		{"go", `_ = fmt.Sprintf("export KEY=%s", name)`, "set name"},
		{"go", `os.Setenv("KEY", name)`, "set name"},
		{"go", `os.Unsetenv("KEY")`, "drop"},
		{"go", `me := os.Getenv("KEY"); _ = me`, "read me"},
		{"go", `add := func(k, v string) {}; add("KEY", name)`, "paired name"},
		{"go", `_, _ = os.Getwd(); _ = fmt.Sprint("KEY=", name)`, "set name"},
		{"go", "type c struct { Me string `env:\"KEY\"` }", "read Me"},
		{"go", `entry := "KEY="; entry += name`, "drop; paired"},
		{"go", `fmt.Printf("KEY=%s", name); _ = "pass KEY=1 to retry"`, ""},
	} {
		t.Run(test.language+" "+test.code, func(t *testing.T) {
			t.Parallel()
			frame := map[string]string{
				"sh": "%s\n", "py": "import os\n%s\n", "js": "%s\n",
				"go": "package a\nimport (\"fmt\"; \"os\")\nvar _, _ = fmt.Sprint, os.Args\nfunc f(name string) { %s }\n",
			}[test.language]
			if got := find(t, map[string]string{"a." + test.language: fmt.Sprintf(frame, test.code), "go.mod": "module a\n"}); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestNameFromAnotherFile(t *testing.T) {
	got := find(t, map[string]string{
		"names.py": "WHO = 'KEY'\nLOOP = LOOP\n",
		"a.py":     "import os, names\nfrom names import WHO\nos.environ[names.WHO] = 'a'\nos.environ[WHO]\nos.getenv(names.LOOP)\n",
	})
	if want := "set a; read"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
