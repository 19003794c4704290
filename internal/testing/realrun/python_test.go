package realrun

import (
	"strings"
	"testing"
)

const pythonArgv = `["@WORKER", "@NAME"]`

var pythonDialect = dialect{
	processEdits: []string{
		`os.environ.pop("@K", None)`, `os.environ["@K"] = "@V"`, `os.environ.update(@K="@V")`,
		`os.unsetenv("@K")`, `os.putenv("@K", "@V")`, `os.environ.copy().pop("@K", None)`,
		"if \"@K\" in os.environ:\n    del os.environ[\"@K\"]",
		"alias = os.environ\nalias.pop(\"@K\", None)",
	},
	bases: []string{
		`env = os.environ.copy()`, `env = dict(os.environ)`, `env = {**os.environ}`, `env = dict(os.environ, @K="@V")`,
		`env = os.environ | {"@K": "@V"}`, `env = {"@K": "@V", **os.environ}`, `env = dict(os.environ.items())`,
		`env = {"PATH": os.environ["PATH"]}`, `env = {}`,
	},
	edits: []string{
		`env["@K"] = "@V"`, `env.update(@K="@V")`, `env.update({"@K": "@V"})`, `env |= {"@K": "@V"}`,
		`env = {**env, "@K": "@V"}`, `env = {"@K": "@V", **env}`, `env = {**os.environ, **env}`, `env.update(os.environ)`,
		`env.setdefault("@O", "` + fresh + `")`,
		`env.pop("@K", None)`, `env.copy().pop("@K", None)`,
		"alias = env\nalias.pop(\"@K\", None)",
		"if \"@K\" in env:\n    del env[\"@K\"]",
		"try:\n    del env[\"@K\"]\nexcept KeyError:\n    pass",
		"for name in (\"@K\", \"@J\"):\n    env.pop(name, None)",
		"for name in list(env):\n    if name.startswith(\"@K\"):\n        del env[name]",
		`env = {k: v for k, v in env.items() if k not in {"@K", "@J"}}`,
		`env = {k: v for k, v in env.items() if not re.fullmatch("@K|@J", k)}`,
		`env = {k: env[k] for k in env.keys() - {"@K"}}`,
		`env = dict(filter(lambda item: item[0] != "@K", env.items()))`,
		`env = without(env, "@K", "@J")`, `without(env, "@K")`, `scrub(env, names=["@K"])`,
	},
	launches: []string{
		`subprocess.run(` + pythonArgv + `, env=env, check=True)`,
		`subprocess.Popen(` + pythonArgv + `, env={**env, "@K": "@V"}).wait()`,
		`subprocess.check_output("@WORKER @NAME", shell=True, env=env)`,
		`options = {"env": env}` + "\n" + `subprocess.check_call(` + pythonArgv + `, **options)`,
		`subprocess.call(` + pythonArgv + `, env=env)` + "\n" + `env.pop("@K", None)`,
		`os.execve("@WORKER", ` + pythonArgv + `, env)`,
		`os.waitpid(os.posix_spawn("@WORKER", ` + pythonArgv + `, env), 0)`,
	},
	bareLaunches: []string{
		`subprocess.run(` + pythonArgv + `)`, `subprocess.run(` + pythonArgv + `, env=None)`,
		`subprocess.run(` + pythonArgv + `, env=os.environ)`, `subprocess.run(["env", "-u", "@K", "@WORKER", "@NAME"])`,
		`os.system("@K=@V @WORKER @NAME")`, `os.execv("@WORKER", ` + pythonArgv + `)`,
	},
}

const pythonHelpers = `def without(env, *names):
    return {name: value for name, value in env.items() if name not in names}


def scrub(env, names=()):
    for name in names:
        env.pop(name, None)
`

func TestPython(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.generate(".py", func(g *generator) string {
		body := pythonDialect.statements(g)
		if g.oneIn(2) {
			body = "def main():\n    " + strings.ReplaceAll(body, "\n", "\n    ") + "\nmain()\n"
		}
		return "import os, re, subprocess\nfrom helpers import scrub, without\n" + body
	})
	b.write(map[string]string{"helpers.py": pythonHelpers})
	b.check()
}
