package realrun

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

const goCommand = `cmd := exec.Command("@WORKER", "@NAME")` + "\n"

var goDialect = dialect{
	processEdits: []string{
		`os.Unsetenv("@K")`, `os.Unsetenv("@K")`, `os.Setenv("@K", "@V")`, `syscall.Unsetenv("@K")`, `os.Clearenv()`,
		`for _, name := range []string{"@K", "@J"} { os.Unsetenv(name) }`,
	},
	bases: []string{
		`env := os.Environ()`, `env := os.Environ()`, `env := syscall.Environ()`, `env := slices.Clone(os.Environ())`,
		`env := append([]string{"@K=@V"}, os.Environ()...)`, `env := append(os.Environ(), "@K=@V")`,
		`env := exec.Command("true").Environ()`, `env := []string{"PATH=" + os.Getenv("PATH")}`, `var env []string`,
	},
	edits: []string{
		`env = append(env, "@K=@V")`,
		`env = append(env, fmt.Sprintf("%s=%s", "@K", "@V"))`,
		`env = append([]string{"@K=@V"}, env...)`,
		`env = append(env, os.Environ()...)`,
		`env = slices.Concat(env, []string{"@K=" + "@V"})`,
		`for name, value := range map[string]string{"@K": "@V"} { env = append(env, name+"="+value) }`,
		`env = slices.DeleteFunc(env, func(entry string) bool { return strings.HasPrefix(entry, "@K=") })`,
		`env = slices.DeleteFunc(env, func(entry string) bool { return strings.HasPrefix(entry, "@K") })`,
		`env = slices.DeleteFunc(env, func(entry string) bool { return entry == "@K" })`,
		`env = slices.DeleteFunc(env, regexp.MustCompile("^(@K|@J)=").MatchString)`,
		`env = without(env, "@K")`,
		`env = without(env, "@K", "@J")`,
		`env = replaced(env, "@K", "@V")`,
		`_ = without(env, "@K")`,
		`kept@N := env[:0]
for _, entry := range env {
	switch strings.SplitN(entry, "=", 2)[0] {
	case "@K", "@J":
	default:
		kept@N = append(kept@N, entry)
	}
}
env = kept@N`,
		`vars@N := map[string]string{}
for _, entry := range env {
	at := strings.IndexByte(entry, '=')
	vars@N[entry[:at]] = entry[at+1:]
}
delete(vars@N, "@K")
env = []string{}
for name, value := range vars@N { env = append(env, name+"="+value) }`,
	},
	launches: []string{
		goCommand + "cmd.Env = env\nreturn cmd.Run()",
		goCommand + "cmd.Env = env\n" + `cmd.Env = append(cmd.Env, "@K=@V")` + "\nreturn cmd.Run()",
		goCommand + "cmd.Env = env\n" + `cmd.Env = append(cmd.Environ(), "@K=@V")` + "\nreturn cmd.Run()",
		goCommand + "cmd.Env = env\nerr := cmd.Start()\n" + `cmd.Env = without(env, "@K")` + "\nreturn errors.Join(err, cmd.Wait())",
		`cmd := exec.CommandContext(context.Background(), "@WORKER", "@NAME")` + "\ncmd.Env = env\n_, err := cmd.Output()\nreturn err",
		`return (&exec.Cmd{Path: "@WORKER", Args: []string{"worker", "@NAME"}, Env: env}).Run()`,
		`return syscall.Exec("@WORKER", []string{"worker", "@NAME"}, env)`,
		`_, err := os.StartProcess("@WORKER", []string{"worker", "@NAME"}, &os.ProcAttr{Env: env})` + "\nreturn err",
	},
	bareLaunches: []string{
		`return exec.Command("@WORKER", "@NAME").Run()`,
		goCommand + `os.Unsetenv("@K")` + "\nreturn cmd.Run()",
		goCommand + `cmd.Env = append(cmd.Env, "@K=@V")` + "\nreturn cmd.Run()",
		`return exec.Command("/usr/bin/env", "-u", "@K", "@WORKER", "@NAME").Run()`,
		`return exec.Command("/bin/sh", "-c", "unset @J; @K=@V @WORKER @NAME").Run()`,
		`return syscall.Exec("@WORKER", []string{"worker", "@NAME"}, nil)`,
	},
}

const goHelpers = `
func without(env []string, names ...string) []string {
	var kept []string
	for _, entry := range env {
		if name, _, _ := strings.Cut(entry, "="); !slices.Contains(names, name) {
			kept = append(kept, entry)
		}
	}
	return kept
}

func replaced(env []string, name, value string) []string {
	return append(without(env, name), name+"="+value)
}
`

// goFile puts the package clause and the imports that they use in front of declarations.
func goFile(declarations string) string {
	text := "package main\n"
	for _, path := range []string{"context", "errors", "fmt", "log", "os", "os/exec", "regexp", "slices", "strings", "syscall"} {
		if strings.Contains(declarations, filepath.Base(path)+".") {
			text += fmt.Sprintf("import %q\n", path)
		}
	}
	return text + declarations
}

func TestGo(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.generate(".go", func(g *generator) string {
		return goFile("func " + g.name + "() error {\n" + goDialect.statements(g) + "}\n")
	})
	b.write(map[string]string{"go.mod": "module example.com/launchers\n\ngo 1.24\n", "helpers.go": goFile(goHelpers)})
	b.check()
}
