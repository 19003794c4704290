package project

import (
	"strings"
	"testing"
)

func TestUnaffected(t *testing.T) {
	const source = `package main
import ("os"; "os/exec")
type config struct{ program string }
var settings config
func main() { start(); idle() }
func start() { exec.Command(settings.program, verb()).Run() }
func verb() string { return "exec" }
func idle() { println(os.Args) }
func load() { settings = config{program: "codex"} }
func unused() { println("a") }
`
	const names = "package main\nconst other = \"git\"\ntype holder struct{ inner config }\n"
	p := open(t, Options{}, map[string]string{"go.mod": "module app\n", "main.go": source, "names.go": names, "run.sh": "f() { true; }\n"})
	plain := check(t, p, CheckOptions{Remember: true})
	if len(plain.Findings) != 1 {
		t.Fatalf("want one finding, got %v", plain.Findings)
	}
	for _, test := range []struct {
		file, content string
		want          bool
	}{
		{"README.md", "words", true},
		{"main_test.go", "package main\n", true},
		{"main.go", "// A comment.\n\n" + source, true},
		{"run.sh", "# A comment.\nf() { true; }\n", true},
		{"main.go", strings.Replace(source, `println("a")`, `println("b")`, 1), true},
		{"main.go", strings.Replace(source, `println("a")`, `os.Unsetenv("CODEX_THREAD_ID")`, 1), false},
		{"main.go", strings.Replace(source, `println("a")`, `exec.Command("codex").Run()`, 1), false},
		{"main.go", strings.Replace(source, `println("a")`, `settings.program = "git"`, 1), false},
		{"main.go", strings.Replace(source, `"exec" }`, `"--version" }`, 1), false},
		{"main.go", strings.Replace(source, `"codex"`, `"git"`, 1), false},
		{"main.go", strings.Replace(source, "unused()", "unused(int)", 1), false},
		{"main.go", source + "// envlint:ignore env-leak meant\n", false},
		{"main.go", "package main\nfunc {", false},
		{"names.go", "// A comment.\n" + names, true},
		{"names.go", strings.Replace(names, "git", "codex", 1), false},
		{"names.go", strings.Replace(names, "inner config", "inner *exec.Cmd", 1), false},
		{"new.go", "package main\n", false},
		{"run.sh", "f() { false; }\n", false},
		{"go.mod", "module other\n", false},
	} {
		if got := unaffected(p, plain, map[string][]byte{test.file: []byte(test.content)}); got != test.want {
			t.Errorf("got %v for %s as\n%s", got, test.file, test.content)
		}
	}
}

func TestCodeThatIsNeverRunCanAffectFindings(t *testing.T) {
	for name, test := range map[string]struct {
		files      map[string]string
		file, line string
	}{
		"a starts comment": {file: "a.py", line: "    # envlint:starts claude\n", files: map[string]string{
			"a.py": "import subprocess\ndef start(argv):\n    # envlint:starts claude\n    subprocess.run(argv)\n",
		}},
		"an option's variable": {file: "hand.py", line: "@click.option('--sender', envvar='YARD_SEAT')\n", files: map[string]string{
			"hand.py": "import click\n@click.option('--sender', envvar='YARD_SEAT')\ndef main(sender): pass\n",
			"up.sh":   "YARD_SEAT=$1 tmux new-window 'python3 hand.py'\n",
		}},
		"a data file's name": {file: "a.py", line: "    open('tools.json')\n", files: map[string]string{
			"tools.json": `{"start_command": "claude"}`,
			"a.py":       "import subprocess\ndef load():\n    open('tools.json')\n    pass\ndef start(tool): subprocess.run([tool['start_command']])\n",
		}},
		"a method that fills a field": {file: "queue.ts", line: "this.jobs.push(job);", files: map[string]string{
			"queue.ts": "class Queue { jobs = []; add(job) { this.jobs.push(job); } }\nexport const queue = new Queue();\n",
			"drain.ts": "import { spawn } from 'child_process';\nimport { queue } from './queue';\n" +
				"export function drain() { if (queue.jobs.length > 0) spawn('claude', [], { stdio: 'inherit' }); }\n",
		}},
	} {
		p := open(t, Options{}, test.files)
		overlay := map[string][]byte{test.file: []byte(strings.Replace(test.files[test.file], test.line, "", 1))}
		plain, without := check(t, p, CheckOptions{Remember: true}), check(t, p, CheckOptions{Overlay: overlay})
		if len(plain.Findings) != 1 || len(without.Findings) != 0 {
			t.Errorf("%s turns %v into %v, want one new finding", name, gist(without), gist(plain))
		} else if unaffected(p, plain, overlay) {
			t.Errorf("%s counts as having no effect", name)
		}
	}
}

func unaffected(p *Project, plain *Analysis, overlay map[string][]byte) bool {
	_, other := p.Lower(overlay)
	return plain.Unaffected(overlay, other)
}
