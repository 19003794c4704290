package lib_test

import (
	"testing"

	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/testing/evaltest"
)

func python(body string) [2]string {
	return [2]string{"a.py", "import os, shlex, subprocess\n" + body + "\n"}
}

func javaScript(body string) [2]string {
	return [2]string{"a.mjs", "import cp from 'node:child_process';\n" + body + "\n"}
}

func golang(body string) [2]string {
	const imports = `import ("bytes"; "fmt"; "os"; "os/exec"; "slices"; "strings")`
	return [2]string{"a.go", "package a\n" + imports + "\nfunc F() {\n" + body + "\n}\n"}
}

func TestFunctionsBuildCommandLines(t *testing.T) {
	for file, want := range map[[2]string]string{
		python(`subprocess.run(shlex.split("a 'b'") + ["{}={x}".format("k", x="v")])`):          "a b k=v",
		python(`os.execlp("a", "ignored", os.path.join("d", "..", "e"))`):                       "a e",
		python(`subprocess.run(["name", "x"], executable="a")`):                                 "a x",
		javaScript(`cp.spawn("a", Object.entries({k: "v"}).flatMap(([k, v]) => ["-" + k, v]))`): "a -k v",
		javaScript(`cp.execSync(["a", "", "b"].filter(Boolean).join(" "))`):                     "a b",
		javaScript("import { execa } from 'execa';\nexeca({cwd: 'd'})('a', ['b'])"):             "a b",
		golang(`exec.Command("a", strings.Fields(fmt.Sprintf("%s %d", "b", 1))...).Run()`):      "a b 1",
		golang(`exec.Command("a", slices.Concat([]string{"b"}, []string{"c"})...).Run()`):       "a b c",
	} {
		if got := evaltest.Commands(t, file[0], file[1]); got != want {
			t.Errorf("got %q, want %q, from\n%s", got, want, file[1])
		}
	}
}

func TestLibrariesTreatEnvironmentsTheirOwnWay(t *testing.T) {
	for file, want := range map[[2]string]seen.State{
		python(`subprocess.run(["a"], env={})`):                                                             seen.Absent,
		python(`os.unsetenv("KEY"); subprocess.run(["a"], env=os.environ.copy())`):                          seen.Inherited,
		python(`subprocess.run(["a"], preexec_fn=lambda: os.environ.pop("KEY", None))`):                     seen.Removed,
		javaScript(`cp.spawn("a", [], {env: {...process.env, KEY: undefined}})`):                            seen.Removed,
		javaScript(`const env = process.env; process.env = {}; cp.spawn("a", [], {env})`):                   seen.Inherited,
		javaScript(`delete process.env.KEY; Bun.spawn(["a"])`):                                              seen.Inherited,
		javaScript("import { $ } from 'bun';\nawait $`a`.cwd('d').env({})"):                                 seen.Absent,
		javaScript("import { execa } from 'execa';\nexeca('a', [], {env: {}})"):                             seen.Inherited,
		javaScript("import { execa } from 'execa';\nexeca({env: {KEY: 'v'}})`a b`"):                         seen.Set,
		javaScript("import { x } from 'tinyexec';\nx('a', [], {nodeOptions: {env: {KEY: ''}}})"):            seen.Emptied,
		golang(`c := exec.Command("a"); c.Env = append(os.Environ(), "KEY="); c.Run()`):                     seen.Emptied,
		golang(`c := exec.Command("a"); c.Env = append(os.Environ(), "KEY="); slices.Sort(c.Env); c.Run()`): seen.Inherited,
	} {
		if got := evaltest.Last(t, file[0], file[1]).Env.Keys[evaltest.Key].State; got != want {
			t.Errorf("got the states %b, want %b, from\n%s", got, want, file[1])
		}
	}
}

func TestWhereOutputGoes(t *testing.T) {
	for file, want := range map[[2]string]bool{
		python(`subprocess.run(["a"])`):                                          false,
		python(`subprocess.run(["a"], capture_output=True)`):                     true,
		python(`subprocess.Popen(["a"], stdout=open("log", "w"))`):               true,
		python("_, slave = os.openpty()\nsubprocess.Popen(['a'], stdout=slave)"): false,
		javaScript(`cp.spawn("a", [])`):                                          true,
		javaScript(`cp.spawn("a", [], {stdio: "inherit"})`):                      false,
		javaScript(`cp.spawn("a", [], {stdio: ["inherit", "pipe"]})`):            true,
		golang(`exec.Command("a").Output()`):                                     true,
		golang(`c := exec.Command("a"); c.Stdout = os.Stdout; c.Run()`):          false,
		golang(`c := exec.Command("a"); c.Stdout = &bytes.Buffer{}; c.Run()`):    true,
		golang(`c := exec.Command("a"); c.StdoutPipe(); c.Start()`):              true,
	} {
		if got := evaltest.Last(t, file[0], file[1]).Captured; got != want {
			t.Errorf("captured is %v for\n%s", got, file[1])
		}
	}
}
