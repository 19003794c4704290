package realrun

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/envlint/envlint/internal/testing/testtool"
)

// patience only keeps a pane that died from hanging the test.
const patience = time.Minute

// environments holds what each launcher's worker got, and under names in parentheses its arguments and the like.
type environments map[string]map[string]string

func stem(file string) string { return strings.TrimSuffix(file, filepath.Ext(file)) }

// command returns a command that runs in the project with the given value in every key, and little else.
func (b *bench) command(value, program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir = b.project
	command.Env = []string{"PATH=" + b.bin + ":" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "SHELL=/bin/sh", bystander + "=" + value}
	for _, key := range keys {
		command.Env = append(command.Env, key+"="+value)
	}
	return command
}

// annotation matches the types that the TypeScript launchers use, without which they are JavaScript.
var annotation = regexp.MustCompile(`(:| as) (Record<string, string>|NodeJS\.ProcessEnv|string(\[\])?)`)

// runAll runs each launcher as it is now, with every key inherited.
func (b *bench) runAll() environments {
	binary := sync.OnceValue(b.compile)
	// What is on the PATH may be a version manager's script, which takes longer than the launcher.
	python := sync.OnceValue(func() string {
		return string(output(b.T, exec.Command(testtool.Need(b.T, "python3"), "-c", "import sys; print(sys.executable, end='')")))
	})
	workers := environments{}
	for _, file := range b.launchers {
		b.reset()
		switch filepath.Ext(file) {
		case ".go":
			workers[file] = b.run(file, binary(), stem(file))
		case ".py":
			workers[file] = b.run(file, python(), "-BS", file)
		case ".sh":
			workers[file] = b.run(file, testtool.Need(b.T, "bash"), file)
		case ".ts":
			workers[file] = b.run(file, testtool.Need(b.T, "node"), "--input-type=module", "-e", annotation.ReplaceAllString(b.read(file), ""))
		default:
			workers[file] = b.run(file, testtool.Need(b.T, "node"), file)
		}
	}
	return workers
}

func (b *bench) run(file, program string, args ...string) map[string]string {
	printed, err := b.command(inherited, program, args...).CombinedOutput()
	if err != nil {
		b.Fatalf("%s: %v\n%s\n%s", file, err, printed, b.read(file))
	}
	b.await(fmt.Sprintf("the worker of %s, which printed %q:\n%s", file, printed, b.read(file)), func() bool {
		_, err := os.Stat(filepath.Join(b.bin, stem(file)+".json"))
		return err == nil
	})
	env := b.recorded(stem(file))
	b.complete(env)
	env["(launcher's output)"] = string(printed)
	return env
}

func (b *bench) await(what string, ready func() bool) {
	for deadline := time.Now().Add(patience); !ready(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatal("waited in vain for " + what)
		}
	}
}

// recorded takes the environment that a worker wrote under a name.
func (b *bench) recorded(name string) (env map[string]string) {
	path := filepath.Join(b.bin, name+".json")
	data, err := os.ReadFile(path)
	b.must(errors.Join(err, json.Unmarshal(data, &env), os.Remove(path)))
	return env
}

// compile builds one program that runs the Go launcher which its argument names, so that each still has its own process.
// They stand for separate programs, so envlint never sees the main that ties them together.
func (b *bench) compile() string {
	var arms strings.Builder
	for _, file := range b.launchers {
		if filepath.Ext(file) == ".go" {
			fmt.Fprintf(&arms, "case %q:\nerr = %[1]s()\n", stem(file))
		}
	}
	b.write(map[string]string{
		"main.go": goFile("func main() {\nvar err error\nswitch os.Args[1] {\n" + arms.String() + "}\nif err != nil { log.Fatal(err) }\n}\n"),
	})
	binary := filepath.Join(b.bin, "launchers")
	build := exec.Command(testtool.Need(b.T, "go"), "build", "-buildvcs=false", "-o", binary)
	build.Dir = b.project
	output(b.T, build)
	b.must(os.Remove(filepath.Join(b.project, "main.go")))
	return binary
}

// startServer starts a private tmux server with a stale value in every key. Launchers reach it as plain tmux too.
func (b *bench) startServer() {
	tmux := testtool.Need(b.T, "tmux")
	b.must(os.WriteFile(filepath.Join(b.bin, "tmux"), fmt.Appendf(nil, "#!/bin/sh\nexec %s -S %s \"$@\"\n", quote(tmux), quote(b.socket)), 0o700))
	control := func(commands string) {
		output(b.T, b.command(stale, tmux, append([]string{"-S", b.socket, "-f", "/dev/null"}, strings.Fields(commands)...)...))
	}
	// Panes stay after their worker ends, so that a later command still finds its target. No shell reads a profile.
	control("set -g remain-on-exit on ; set -g default-command /bin/sh ; new-session -d -s other")
	b.Cleanup(func() { control("kill-server") })
	reset := "kill-session -a -t other ; set -gu update-environment ; "
	for _, key := range keys {
		reset += "set-environment -g " + key + " " + stale + " ; "
	}
	b.fault, b.reset = paneFault, func() { control(reset + "new-session -d -s pool") }
}
