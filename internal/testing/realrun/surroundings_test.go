package realrun

import (
	"strings"
	"testing"
)

// These launchers stand among code that a careless fix would break: changes to the environment after the command is
// made, scrub lists with a second use, and names that a fix would like to take. Each prints what that code sees.
// Whether --fix mends one or declines, nothing may change but the keys at fault.

// surroundings holds one language's templates.
type surroundings struct {
	// launches may have LATER, where one of later may go, and LIST, the name of a scrub list that lists declares.
	launches, later, lists []string
	// listUses are more uses of LIST.
	listUses []string
}

func (s surroundings) statements(g *generator) string {
	text := g.pick(s.launches...)
	if strings.Contains(text, "LIST") {
		text = g.pick(s.lists...) + "\n" + g.upTo(1, "\n", s.listUses...) + text
	}
	text = strings.ReplaceAll(text, "LATER", g.pick(s.later...))
	return strings.NewReplacer("LIST", "private"+g.name, "@P", parentKey, "@M", "POOL_MODE").Replace(text) + "\n"
}

// keepsBehaviour runs the launchers before and after --fix.
func (b *bench) keepsBehaviour() {
	before := b.runAll()
	after := b.mend(before, b.runAll)
	b.Logf("%d keys at fault, and %d after --fix", b.faults(before), b.faults(after))
	if b.faults(after) >= b.faults(before) {
		b.Error("--fix mended nothing")
	}
}

var goSurroundings = surroundings{
	launches: []string{
		goCommand + "LATER\nreturn cmd.Run()",
		goCommand + "cmd.Stdout = os.Stdout\nLATER\nif err := cmd.Start(); err != nil {\nreturn err\n}\nreturn cmd.Wait()",
		"build := func() *exec.Cmd {\nreturn exec.Command(\"@WORKER\", \"@NAME\")\n}\ncmd := build()\nLATER\nreturn cmd.Run()",
		goCommand + "run := func(cmd *exec.Cmd) error {\nLATER\nreturn cmd.Run()\n}\nreturn run(cmd)",
		goCommand + "defer cmd.Run()\nLATER\nreturn nil",
		"defer exec.Command(\"@WORKER\", \"@NAME\").Run()\nsetMode()\nreturn nil",
		goCommand + "if len(os.Args) > 5 {\ncmd.Env = append(os.Environ(), \"@M=wide\")\n}\nLATER\nreturn cmd.Run()",
		goCommand + "if len(os.Args) > 0 {\nLATER\nreturn cmd.Run()\n}\nreturn nil",
		"env := os.Environ()\n" + goCommand + "cmd.Env = env\nfmt.Println(len(env))\nreturn cmd.Run()",
		goCommand + "cmd.Env = without(os.Environ(), LIST...)\nreturn cmd.Run()",
		goCommand + "for _, entry := range os.Environ() {\nif name, _, _ := strings.Cut(entry, \"=\"); slices.Contains(LIST, name) {\n" +
			"fmt.Println(name)\ncontinue\n}\ncmd.Env = append(cmd.Env, entry)\n}\nreturn cmd.Run()",
		"for _, name := range LIST {\nfmt.Println(name)\nos.Unsetenv(name)\n}\n" + goCommand + "return cmd.Run()",
	},
	later:    []string{"setMode()", `os.Setenv("@M", "late")`, `cmd.Dir = "/"`, "moveToRoot(cmd)", `cmd.Args = append(cmd.Args, "more")`},
	lists:    []string{`LIST := []string{"@P"}`, "first@N := []string{\"@P\"}\nfmt.Println(first@N)\nLIST := append(first@N, \"TMUX\")"},
	listUses: []string{`fmt.Println(len(LIST))`, `fmt.Println(strings.Join(LIST, ","))`},
}

const goSurroundingHelpers = `
func setMode() { os.Setenv("POOL_MODE", "late") }

func moveToRoot(cmd *exec.Cmd) { cmd.Dir = "/" }
`

func TestFixesKeepBehaviourInGo(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.generate(".go", func(g *generator) string {
		return goFile("func " + g.name + "() error {\n" + goSurroundings.statements(g) + "}\n")
	})
	b.write(map[string]string{"go.mod": "module example.com/launchers\n\ngo 1.24\n", "helpers.go": goFile(goHelpers + goSurroundingHelpers)})
	b.keepsBehaviour()
}

var pythonSurroundings = surroundings{
	launches: []string{
		`subprocess.run(` + pythonArgv + ` + [str(LATER)])`,
		`os.execvp("@WORKER", ` + pythonArgv + ` + [str(LATER)])`,
		"env = os.environ\nLATER\nsubprocess.run(" + pythonArgv + ", env=env)",
		"env = os.environ if len(sys.argv) else {}\nLATER\nsubprocess.run(" + pythonArgv + ", env=env)",
		"env = os.environ.copy()\nsubprocess.run(" + pythonArgv + ", env=env)\nprint(sorted(env))",
		"def start(env=None):\n    subprocess.run(" + pythonArgv + ", env=env)\n    print(env)\nstart()",
		"async def main():\n    starting = asyncio.create_subprocess_exec(\"@WORKER\", \"@NAME\")\n    LATER\n    await (await starting).wait()\nasyncio.run(main())",
		"subprocess.run(" + pythonArgv + ", env={k: v for k, v in os.environ.items() if k not in LIST})",
		"subprocess.run(" + pythonArgv + ", env=without(os.environ, *LIST))",
		"env = {}\nfor k, v in os.environ.items():\n    if k in LIST:\n        print(k)\n    else:\n        env[k] = v\nsubprocess.run(" + pythonArgv + ", env=env)",
		"env = dict(os.environ)\nfor k in LIST:\n    print(k)\n    env.pop(k, None)\nsubprocess.run(" + pythonArgv + ", env=env)",
		"def clean(names):\n    print(names)\n    return without(os.environ, *names)\nsubprocess.run(" + pythonArgv + ", env=clean(LIST))",
	},
	later:    []string{"set_mode()", `os.environ.update(@M="late")`},
	lists:    []string{`LIST = ["@P"]`, `LIST = tuple(["TMUX", "@P"])`, "first@N = (\"@P\",)\nprint(first@N)\nLIST = [*first@N]"},
	listUses: []string{`print(sorted(LIST))`, `print([os.environ.get(k) for k in sorted(LIST)])`},
}

func TestFixesKeepBehaviourInPython(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.generate(".py", func(g *generator) string {
		text := pythonSurroundings.statements(g)
		if strings.Contains(text, "asyncio") {
			text = "import asyncio\n" + text
		}
		return "import os, subprocess, sys\nfrom helpers import set_mode, without\n" + text
	})
	b.write(map[string]string{"helpers.py": "import os\n" + pythonHelpers + "\n\ndef set_mode():\n    os.environ['POOL_MODE'] = 'late'\n"})
	b.keepsBehaviour()
}

const nodeLaunch = `cp.spawnSync("@WORKER", ["@NAME"], `

var nodeSurroundings = surroundings{
	launches: []string{
		"const options = { cwd: \"/\" };\nLATER\n" + nodeLaunch + "options);\nconsole.log(options);",
		"const options = { env: process.env };\nLATER\n" + nodeLaunch + "options);",
		"const env = process.env;\nLATER\n" + nodeLaunch + "{ env });",
		"const env = { ...process.env };\n" + nodeLaunch + "{ env });\nconsole.log(JSON.stringify(env));",
		"const options = {};\noptions.env = { ...process.env, @M: \"set\" };\n" + nodeLaunch + "options);",
		nodeLaunch + "{ env: without(process.env, ...LIST) });",
		"const env = { ...process.env };\nfor (const name of LIST) {\n  console.log(name);\n  delete env[name];\n}\n" + nodeLaunch + "{ env });",
		"const env = { ...process.env };\nLIST.forEach((name) => {\n  console.log(name);\n  delete env[name];\n});\n" + nodeLaunch + "{ env });",
		"const isPrivate = (name) => [...LIST].includes(name);\nconsole.log(Object.keys(process.env).filter(isPrivate));\n" +
			nodeLaunch + "{ env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !isPrivate(name))) });",
	},
	later:    []string{`process.env.@M = "late";`, `Object.assign(process.env, { @M: "late" });`},
	lists:    []string{`const LIST = ["@P"];`, `const LIST = new Set(["TMUX", "@P"]);`},
	listUses: []string{`console.log(LIST);`, `console.log([...LIST].length);`},
}

func TestFixesKeepBehaviourInNode(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.generate(".cjs", func(g *generator) string { return nodeImports + nodeSurroundings.statements(g) })
	b.write(map[string]string{"helpers.cjs": nodeHelpers})
	b.keepsBehaviour()
}

var shellSurroundings = surroundings{
	launches: []string{
		"LATER\nworker @NAME", "LATER\n@M=set worker @NAME \"$@\"", "LATER\nprogram=worker\n\"$program\" @NAME", "LATER\nexec worker @NAME",
		"PATH=${WORKER%/*} worker @NAME",
		"unset \"${LIST[@]}\"\nworker @NAME",
		"for name in \"${LIST[@]}\"; do\n  echo \"$name\"\n  unset \"$name\"\ndone\nworker @NAME",
		"drop() { echo \"$@\"; unset \"$@\"; }\ndrop \"${LIST[@]}\"\nworker @NAME",
	},
	later: []string{
		":", "shopt -s expand_aliases\nalias worker='@M=aliased worker'", "env() { echo staging; }", "PATH=${WORKER%/*}",
		"PATH=$PATH:/opt", "source ./definitions.sh",
	},
	lists:    []string{`LIST=(@P)`, "first@N=(@P)\necho \"${first@N[*]}\"\nLIST=(TMUX \"${first@N[@]}\")"},
	listUses: []string{`echo "${#LIST[@]}"`, `echo "${LIST[-1]}"`},
}

func TestFixesKeepBehaviourInShell(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.generate(".sh", func(g *generator) string {
		return shebang + g.pick("WORKER=@WORKER\n") + shellSurroundings.statements(g)
	})
	b.write(map[string]string{"definitions.sh": "env() { echo staging; }\n"})
	b.keepsBehaviour()
}
