package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/envlint/envlint/internal/cli"
	"github.com/envlint/envlint/internal/testing/cases"
)

// addUnrelatedFiles writes so many files in each language that start nothing and name no variable.
func addUnrelatedFiles(t *testing.T, root string, count int) {
	t.Helper()
	files := fstest.MapFS{}
	for i := range count {
		for name, text := range map[string]string{
			"sum%d.py": "def add(n):\n    return n + %d\n",
			"sum%d.js": "exports.add = (n) => n + %d;\n",
			"sum%d.sh": "echo $(($1 + %d))\n",
			"sum%d.go": "package unrelated\n\nconst Term%d = 1\n",
		} {
			files["unrelated/"+fmt.Sprintf(name, i)] = &fstest.MapFile{Data: fmt.Appendf(nil, text, i)}
		}
	}
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
}

// In each launcher the restart forgets the key that the start gives. @a, @b and @c are locals, and a line may be added at each ¶.
var launchers = map[string]string{
	"pool.py": `import os, subprocess
¶def start(seat):
    @a = dict(os.environ)
¶    @a["HIVE_SEAT"] = seat
    @b = subprocess.Popen(["bee", "--serve"],¶ env=@a)
    return @b
¶def restart():
    @c = ["bee", "--serve"]
¶    return subprocess.Popen(@c)
print(os.environ["HIVE_SEAT"])
`,
	"pool.js": `const cp = require("child_process");
¶exports.start = (seat) => {
  const @a = { ...process.env,¶ HIVE_SEAT: seat };
¶  const @b = cp.spawn("bee", ["--serve"], { env: @a });
  return @b;
};
¶exports.restart = () => {
  const @c = ["--serve"];
¶  return cp.spawn("bee", @c);
};
console.log(process.env.HIVE_SEAT);
`,
	"pool.sh": `¶start() {
  local @a=$1
¶  HIVE_SEAT="$@a" bee --serve &
}
¶restart() {
  local @c=(bee --serve)
¶  "${@c[@]}" &
}
echo "$HIVE_SEAT"
`,
	"pool.go": `package pool
¶import ("os"; "os/exec")
func Start(seat string) error {
	@a := append(os.Environ(),¶ "HIVE_SEAT="+seat)
¶	@b := exec.Command("bee", "--serve")
	@b.Env = @a
	return @b.Start()
}
¶func Restart() error {
	@c := exec.Command("bee", "--serve")
¶	return @c.Start()
}
func Seat() string { return os.Getenv("HIVE_SEAT") }
`,
}

func TestFindingsDependOnEvidenceAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range slices.Sorted(maps.Keys(launchers)) {
		comment := map[string]string{".py": "#", ".sh": "#", ".js": "//", ".go": "//"}[path.Ext(name)]
		fillers := []string{"", "\n", comment + " unset HIVE_SEAT; claude\n", strings.Repeat(comment+" padding\n", 400)}
		for range 12 {
			locals := []string{"x", "tmp", "result", "env", "cmd", "options", "child", "worker", "config", "thing_2"}
			random.Shuffle(len(locals), func(i, j int) { locals[i], locals[j] = locals[j], locals[i] })
			text := strings.NewReplacer("@a", locals[0], "@b", locals[1], "@c", locals[2]).Replace(launchers[name])
			for strings.Contains(text, "¶") {
				text = strings.Replace(text, "¶", fillers[random.IntN(len(fillers))], 1)
			}
			root, folder := t.TempDir(), []string{".", "src", "archive/spikes"}[random.IntN(3)]
			files := fstest.MapFS{path.Join(folder, name): {Data: []byte(text)}, "go.mod": {Data: []byte("module pool\n")}}
			if err := os.CopyFS(root, files); err != nil {
				t.Fatal(err)
			}
			addUnrelatedFiles(t, root, random.IntN(20))
			var out bytes.Buffer
			cli.Run(t.Context(), root, []string{"--format", "json"}, cli.Streams{Out: &out, Err: io.Discard})
			var answer struct{ Findings []cases.Finding }
			if err := json.Unmarshal(out.Bytes(), &answer); err != nil {
				t.Fatal(err)
			}
			if f := answer.Findings; len(f) != 1 || f[0].Rule != "env-leak" || f[0].Severity != "warning" || !slices.Equal(f[0].Keys, []string{"HIVE_SEAT"}) {
				t.Errorf("got %+v on\n%s", f, strings.ReplaceAll(text, comment+" padding\n", ""))
			}
		}
	}
}
