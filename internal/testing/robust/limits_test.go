//go:build unix && cgo

package robust

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
)

const million = 1_000_000

var repeat = strings.Repeat

// numbered joins count copies of a piece, in which # stands for the copy's number and ^ for the next.
func numbered(piece string, count int) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "^", fmt.Sprint(i+1)).Replace(piece))
	}
	return text.String()
}

func indented(levels int) (text string) {
	for i := range levels {
		text += repeat(" ", i) + "if x:\n"
	}
	return text + repeat(" ", levels)
}

const (
	goHead     = "package a\nimport (\"os\"; \"os/exec\")\nvar _ = os.Args\n"
	pythonHead = "import os, subprocess\n"
	scriptHead = "const { spawn } = require('child_process');\n"

	goLaunch     = `exec.Command("claude").Run()`
	pythonLaunch = `subprocess.run(["claude"])`
	scriptLaunch = `spawn("claude")`
)

func TestPastALimitTheFileIsRefusedByName(t *testing.T) {
	for name, test := range map[string]struct{ text, reason string }{
		"substitutions.sh": {repeat("$(", million), "nested more than 200 levels"},
		"expansions.sh":    {repeat("${a:-", million), "nested more than 200 levels"},
		"arithmetic.sh":    {"$((" + repeat("(", million), "nested more than 200 levels"},
		"blocks.sh":        {repeat("if a; then\n", 2000) + ":\n" + repeat("fi\n", 2000), "nested more than 200 levels"},
		"chain.sh":         {repeat("a && ", 20_000) + "a", "more than 10000 branches"},
		"words.sh":         {repeat("a\n", million), "more than 500000 words"},
		"brackets.py":      {repeat("[", million), "nested more than 5000 levels"},
		"brackets.js":      {repeat("[", million), "nested more than 5000 levels"},
		"generics.ts":      {repeat("a<", million), "chained more than 5000 levels"},
		"ambiguous.ts":     {repeat("a<b,", million), "too complex|too large"},
		"indents.py":       {indented(2000) + "pass\n", "more than 300 levels of indentation"},
		"junk.py":          {repeat("$) ? ]`\n", million), "syntax errors"},
		"junk.ts":          {repeat("#) @ ]\n", million), "syntax errors"},
		"brackets.go":      {goHead + "var a = " + repeat("[", million), "nesting depth"},
		"parentheses.go":   {goHead + "var a = " + repeat("(", 3000) + "1" + repeat(")", 3000), "nested more than 2000 levels"},
		"nodes.go":         {goHead + "var a = []int{" + repeat("1,", million) + "}", "more than 1000000 syntax nodes"},
		"constants.go":     {goHead + "const c0 = `text`\n" + numbered("const c^ = c# + c#\n", 60) + "var a [len(c60)]int", "too large"},
	} {
		t.Run(name, func(t *testing.T) {
			got := newFolder(t, files{name: test.text, "good.sh": launch}).check(name, "good.sh")
			if want := "^status 2; good.sh:1:1; skipped " + name + ": [^;]*(" + test.reason + ")[^;]*$"; !regexp.MustCompile(want).MatchString(got) {
				t.Errorf("got %.600s, want %s", got, want)
			}
		})
	}
}

func TestAHugeLineIsRefused(t *testing.T) {
	f := newFolder(t, files{"line.sh": repeat("a", 100<<20)})
	for _, name := range []string{"line.go", "line.js", "line.py", "line.sh"} {
		if name != "line.sh" {
			f.must(os.Link(f.path("line.sh"), f.path(name)))
		}
		f.want("status 2; skipped "+name+": it is larger than the limit of 10 MB", name)
	}
}

func TestAConfigurationPastALimitIsRefusedByName(t *testing.T) {
	for text, reason := range map[string]string{
		"tools: &a0 [a, a]\n" + numbered("a^: &a^ [*a#, *a#]\n", 60):                                           `2: unknown setting "a1"`,
		"tools: [&a0 a, " + numbered("&a^ [*a#, *a#], ", 60) + "]":                                             "must be a string, not a list",
		"records: [&r {name: a, when: b, require: [" + repeat("c, ", 9999) + "]}" + repeat(", *r", 9999) + "]": "expands to more than 100000 values",
		"tools: " + repeat("[", million):                                                                       "depth",
		repeat("# comment\n", million):                                                                         "at most 1 MB",
		"exclude: ['" + repeat("{,}", 60) + "x']":                                                              "more than 1024 globs",
	} {
		got := newFolder(t, files{configName: text, "a.sh": launch}).check()
		if !strings.HasPrefix(got, "status 2; envlint: .envlint.yml:") || !strings.Contains(got, reason) {
			t.Errorf("%.40q: got %.600s, want %s", text, got, reason)
		}
	}
}

func TestBelowTheLimitsTheLaunchIsFound(t *testing.T) {
	for name, text := range map[string]string{
		"appends.py": pythonHead + "def f(o):\n a, e = ['claude'], dict(os.environ)\n" +
			numbered(" if o.v#: a.append('-v#'); e['V#'] = '1'\n", 2000) + " subprocess.run(a, env=e)",
		"appends.js": scriptHead + "function f(o) {\nconst a = [], e = { ...process.env };\n" +
			numbered("if (o.v#) { a.push('-v#'); e.V# = '1' }\n", 2000) + "spawn('claude', a, { env: e })\n}",
		"appends.sh": "a=()\n" + numbered(`[ -n "$V#" ] && a+=(-e "V#=$V#")`+"\n", 1000) + `tmux new-session "${a[@]}" claude`,
		"appends.go": goHead + "func f(o []bool) {\na, e := []string{}, os.Environ()\n" +
			numbered("if o[#] { a = append(a, `-v#`); e = append(e, `V#=1`) }\n", 2000) + "c := exec.Command(`claude`, a...); c.Env = e; c.Run()\n}",
		"strings.sh": "c=claude\n" + numbered(`[ -n "$V#" ] && c="$c -v#"`+"\n", 2000) + `tmux new-session "$c"`,
		"loops.sh":   numbered("for a# in 1 2 3 4 5; do\n", 30) + launch + repeat("\ndone", 30),
		"evals.sh":   "x=true\n" + repeat(`x="eval \"$x\""`+"\n", 30) + "eval \"$x\"\n" + launch,

		"recursion.sh": "f() { g; g; }\ng() { f; f; claude; }\nf",
		"recursion.go": goHead + "func f() { g(); g() }\nfunc g() { f(); f(); " + goLaunch + " }",
		"recursion.py": pythonHead + "def f(): g(); g()\ndef g(): f(); f(); " + pythonLaunch + "\nf()",
		"recursion.js": scriptHead + "function f() { g(); g() }\nfunction g() { f(); f(); " + scriptLaunch + " }\nf()",
		"sources.sh":   "source ./sources.sh\n. \"$0\"\nsource \"${BASH_SOURCE[0]}\"\n" + launch,
		"runs.sh":      "./runs.sh\nbash \"$0\"\n" + launch,
		"cycle.py":     pythonHead + "a = []\na.append(a)\nd = {}\nd['a'] = d\nsubprocess.run(['claude', f'{a}{d}', *a], env={**os.environ, **d})",

		"doubles.sh": "s=x\nfor i in {1..100}; do s=$s$s; done\nwhile a; do s=$s$s; done\n" + repeat("s=$s$s; a+=(x \"${a[@]}\")\n", 100) + `claude "$s" "${a[@]}"`,
		"doubles.go": goHead + "func f() {\ns, a := `x`, []string{`x`}\nfor range 100 { s += s }\n" +
			repeat("s += s; a = append(a, a...)\n", 100) + "exec.Command(`claude`, append(a, s)...).Run()\n}",
		"doubles.py": pythonHead + "s, a = 'x', ['x']\nfor i in range(99999999): s += s\n" + repeat("s += s; a += a\n", 100) +
			"subprocess.run(['claude', s, 'x' * 10**12] + a)",
		"doubles.js": scriptHead + "let s = 'x', a = ['x'];\nfor (let i = 0; i < 100; i++) s += s;\n" + repeat("s += s; a = [...a, ...a];\n", 100) +
			"spawn('claude', [s, 'x'.repeat(1e9), ...a])",
		"closures.js": scriptHead + "module.exports = (api) => {\nfunction f30(x) { return api.get(x) }\n" +
			numbered("function f#(x) { if (api.has(x)) f^(x); return f^(x) }\n", 30) + "f0(1);\n" + scriptLaunch + "\n}",
		"range.sh": `for i in {1..99999999}; do claude -p "$i"; done`,
		"line.sh":  "claude -p " + repeat("a", 9<<20),

		"deep.sh":    repeat("echo $(", 60) + "claude" + repeat(")", 60),
		"chain.sh":   repeat("a && ", 9000) + launch,
		"deep.go":    goHead + "func f(x bool) {" + repeat("if x {", 900) + goLaunch + repeat("}", 901),
		"indents.py": pythonHead + indented(290) + pythonLaunch,
		"deep.py":    pythonHead + repeat("[", 4900) + pythonLaunch + repeat("]", 4900),
	} {
		t.Run(name, func(t *testing.T) {
			got := newFolder(t, files{name: text}).check("--strict")
			if want := `^status 1; ` + name + `:\d+:\d+$`; !regexp.MustCompile(want).MatchString(got) {
				t.Errorf("got %.600s, want one finding", got)
			}
		})
	}
}

func TestACommandThatACallerFinishesIsNotJudgedAlone(t *testing.T) {
	text := goHead + "func command() *exec.Cmd { return exec.Command(`claude`) }\n" +
		"func Start() { c := command(); c.Env = append(os.Environ(), pairs0()...); c.Run() }\n" +
		endlessPairs("CLAUDECODE=", "CLAUDE_CODE_SESSION_ID=", "CLAUDE_CODE_CHILD_SESSION=")
	newFolder(t, files{"a.go": text}).want("status 0")
}

// endlessPairs defines pairs0, which is too much work and gives the entries.
func endlessPairs(entries ...string) string {
	return numbered("func pairs#() []string { return append(pairs^(), pairs^()...) }\n", 30) + fmt.Sprintf("func pairs30() []string { return %#v }\n", entries)
}

func TestAnAdditionThatIsTooMuchWorkCastsDoubtOnlyOnKeysThatTheProjectSpells(t *testing.T) {
	start := goHead + "func Start() { c := exec.Command(`claude`); c.Env = append(os.Environ(), pairs0()...); c.Run() }\n"
	newFolder(t, files{"a.go": start + endlessPairs("TERM=dumb")}).want("status 1; a.go:4:21")
	newFolder(t, files{"a.go": start + endlessPairs("CLAUDE")}).want("status 0")
}

func TestATraceCallsAKeyUnknownThatWasTooMuchWork(t *testing.T) {
	start := goHead + "func Start() { c := exec.Command(`claude`); c.Env = append(os.Environ(), pairs0()...); c.Run() }\n"
	_, output, _ := newFolder(t, files{"a.go": start + endlessPairs("CLAUDECODE=")}).run("trace", "CLAUDECODE")
	if want := "may cross to claude, which gets something unknown"; !strings.Contains(output, want) {
		t.Errorf("want %q, got\n%s", want, output)
	}
}

func TestAnEnvironmentGetsMoreWorkThanOtherValues(t *testing.T) {
	text := pythonHead + "def start():\n subprocess.run(['claude'], env=environment())\n" + "def environment():\n env = dict(os.environ)\n" +
		repeat(" env = {name: text for name, text in env.items() if name != 'PAGER'}\n", 200) + " return env"
	newFolder(t, files{"a.py": text}).want("status 1; a.py:3:2")
}
