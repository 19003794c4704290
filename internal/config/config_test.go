package config_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/envlint/envlint/internal/config"
)

const full = `keys:
  own: [POOL_WORKER_ID]
  parent: [POOL_CORE_ID]
  claim: [BOARD_TASK]
  lease: [JOB_NONCE]
  keep: [POOL_API_TOKEN]
  ignore: [CLAUDECODE]
workers: &programs [board, "scripts/worker-*.sh"]
launchers: *programs
tools: [ffmpeg, "pool mail"]
verifiers: [is_task_owner]
pools:
  - {call: PooledProcess, env: processEnv}
records:
  - {name: createTaskRun, when: childSessionKey, require: [agentId]}
rules: {env-copy: off, tmux-server: error}
exclude: ["examples/**"]
marks: all
baseline: accepted.json
spawners:
  - {call: run_remote, command: 0, env: env}
`

func TestEverySetting(t *testing.T) {
	programs := []string{"board", "scripts/worker-*.sh"}
	want := &config.Config{
		Keys: config.Keys{
			Own: []string{"POOL_WORKER_ID"}, Parent: []string{"POOL_CORE_ID"}, Claim: []string{"BOARD_TASK"},
			Lease: []string{"JOB_NONCE"}, Keep: []string{"POOL_API_TOKEN"}, Ignore: []string{"CLAUDECODE"},
		},
		Workers: programs, Launchers: programs, Tools: []string{"ffmpeg", "pool mail"}, Verifiers: []string{"is_task_owner"},
		Pools:   []config.Pool{{Call: "PooledProcess", Env: "processEnv"}},
		Records: []config.Record{{Name: "createTaskRun", When: "childSessionKey", Require: []string{"agentId"}}},
		Rules:   map[string]string{"env-copy": "off", "tmux-server": "error"}, Exclude: []string{"examples/**"},
		Marks: config.AllMarks, Baseline: "accepted.json", Spawners: []config.Spawner{{Call: "run_remote", Command: "0", Env: "env"}},
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(full)
	if err != nil {
		t.Fatal(err)
	}
	for form, text := range map[string]string{
		"plain": full, "BOM": "\ufeff" + full, "CRLF": strings.ReplaceAll(full, "\n", "\r\n"), "UTF-16": utf16,
		"Latin-1": "# caf\xe9\n" + full, "document marks": "---\n" + full + "---\n",
	} {
		if got, err := config.Parse("c", []byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", form, got, err)
		}
	}
}

func TestEmptyAndJSON(t *testing.T) {
	for _, text := range []string{"", "# nothing\n", "---\n", "{}", "keys:\nexclude:\n", "{\n\t\"keys\": {\"own\": null}\n}\n"} {
		if got, err := config.Parse("c", []byte(text)); err != nil || !reflect.DeepEqual(got, &config.Config{}) {
			t.Errorf("Parse(%q) = %+v, %v", text, got, err)
		}
	}
}

var mistakes = []struct {
	text, want string
	// beyondSchema marks what a JSON Schema cannot tell.
	beyondSchema bool
}{
	{"tools: []\nworker: [a]", `c:2: unknown setting "worker"; did you mean "workers"?`, false},
	{"keys:\n  parnet: [A]", `c:2: unknown setting "keys.parnet"; did you mean "keys.parent"?`, false},
	{"```yaml\ntools: [a]\n```", "c:1: this line is a Markdown fence", true},
	{"tools: []\nworkers: [“a”]", `c:2: "\u201c" is no space or quote to YAML`, true},
	{"rules:\n  env-copy:\u00a0off\n  env-leak: off", `c:2: "\u00a0" is no space or quote to YAML`, true},
	{"own: [A]", `did you mean "keys.own"?`, false},
	{"keys:\n  exclude: [a]", `did you mean "exclude"?`, false},
	{"keys:\n  own: A", `c:2: "keys.own" must be a list such as [a, b], not the string "A"`, false},
	{"tools:\n  - a\n  - 3", `c:3: "tools[1]" must be a string, not the number "3"`, false},
	{"- a", "c:1: the configuration must be a mapping of settings, not a list", false},
	{"keys: {own: [POOL_*]}", "give each key in full", false},
	{"rules:\n  env-leek: off", `c:2: rules: unknown rule "env-leek"; did you mean "env-leak"?`, false},
	{"rules:\n  env-leak: warn", "c:2: rules.env-leak: the level must be off, warning or error", false},
	{"rules:\n  env-leak: false", "must be off, warning or error, not the boolean", false},
	{"pools:\n  - call: a", `c:2: pools[0]: "env" is missing`, false},
	{"records: [{name: a, when: b, require: []}]", `"require" is missing`, false},
	{"tools: []\nmarks: every", `c:2: marks: it must be harmful or all, not "every"`, false},
	{"baseline: [a]", `c:1: "baseline" must be a string, not a list`, false},
	{"spawners:\n  - {call: run}", `c:2: spawners[0]: "command" is missing`, false},
	{"spawners:\n  - call: run\n    command: -1", "c:3: spawners[0].command: it must be a parameter's name, or its position from 0", false},
	{"spawners: [{call: run, command: 0, env: 1.5}]", `must be a parameter's name, or its position from 0, not the number "1.5"`, false},
	{"tools: ['']", "the entry is empty", false},
	{"keys:\n  parent: [A]\n  own: [B, A]", "c:3: A has two roles, own and parent", true},
	{"exclude:\n  - 'a['", "c:2: exclude[0]: \"a[\" is not a valid glob", true},
	{"tools: [a]\ntools: [b]", `c:2: "tools" is set twice; it was first set on line 1`, true},
	{"keys:\n\town: [A]", "c:2: this line is indented with a tab", true},
	{"tools: []\nexclude:\n  - **/gen", "c:3: a glob that starts with * needs quotes", true},
	{"tools: [a]\n---\ntools: [b]", "c:2: a second YAML document", true},
	{"tools: []\nkeys: 'open", "c:2: not valid YAML", true},
	{"tools: &a [*a]", "must be a string, not a list", true},
}

func TestMistakes(t *testing.T) {
	for _, mistake := range mistakes {
		if _, err := config.Parse("c", []byte(mistake.text)); err == nil || !strings.Contains(err.Error(), mistake.want) {
			t.Errorf("Parse(%q) = %v, want %q", mistake.text, err, mistake.want)
		}
	}
}

func TestAliasBomb(t *testing.T) {
	bomb := fmt.Sprintf("records: [&r {name: a, when: b, require: [%s]}, %s]", strings.Repeat("x,", 5000), strings.Repeat("*r ,", 5000))
	if _, err := config.Parse("c", []byte(bomb)); err == nil || !strings.Contains(err.Error(), "expands to more than") {
		t.Errorf("got %v", err)
	}
}

func TestExcludes(t *testing.T) {
	for _, test := range []struct {
		folder, glob, path string
		want               bool
	}{
		{".", "examples/**", "examples/a/b.sh", true},
		{".", "examples/**", "lib/examples/b.sh", false},
		{".", "examples/", "lib/examples/b.sh", true},
		{".", "./a.sh", "lib/a.sh", false},
		{".", "/lib", "lib/a.sh", true},
		{".", "*.gen.sh", "lib/a.gen.sh", true},
		{"app[1]", "old/**", "app[1]/old/a.sh", true},
		{"app", "*.sh", "other/a.sh", false},
	} {
		settings := config.Config{Exclude: []string{test.glob}}
		settings.Rebase(test.folder)
		if got := settings.Excludes(test.path); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestFind(t *testing.T) {
	for _, test := range []struct{ files, root, path, err string }{
		{"a/.git a/.envlint.yml", "a", "a/.envlint.yml", ""},
		{"a/.git a/.envlint.yml a/b/.envlint.yaml", "a", "a/b/.envlint.yaml", ""},
		{"a/.git .envlint.yml", "a", "", ""},
		{"a/.envlint.yml a/b/go.mod", "a", "a/.envlint.yml", ""},
		{"a/go.mod", "a", "", ""},
		{"a/.envlint.yml a/.envlint.yaml", "", "", "holds both"},
	} {
		top := t.TempDir()
		if err := os.MkdirAll(filepath.Join(top, "a/b/c"), 0o755); err != nil {
			t.Fatal(err)
		}
		for name := range strings.FieldsSeq(test.files) {
			if err := os.WriteFile(filepath.Join(top, name), nil, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		root, path, err := config.Find(filepath.Join(top, "a/b/c"))
		below := func(path string) string {
			return strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(path, top)), "/")
		}
		if below(root) != test.root || below(path) != test.path || (err == nil) != (test.err == "") || !strings.Contains(fmt.Sprint(err), test.err) {
			t.Errorf("%s: got %q, %q, %v", test.files, root, path, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(full))
	for _, mistake := range mistakes {
		f.Add([]byte(mistake.text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		settings, err := config.Parse("c", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "c:") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		settings.Excludes("a/b.sh")
	})
}
