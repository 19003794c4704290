package realrun

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/testing/testtool"
	"github.com/envlint/envlint/rules"
)

// clientPrefix names, among what a worker got, the arguments of the launcher in front of it, and with a key appended
// that launcher's value for the key.
const clientPrefix = "client:"

// passers hand their environment on, and so are judged like a direct launch.
var passers = []string{
	"sudo -n -E ", "sudo -n --preserve-env ", "screen -DmS @NAME ", "uv run --quiet --offline --no-project --no-config ",
	"uv --no-config run -q --offline --link-mode copy --no-project -- ",
}

// stoppers pass on only what they are told to. @K forwards a key, and COMMAND is quoted.
var stoppers = []string{
	"sudo -n ", "sudo -n -u root ", "sudo -n --preserve-env=@K ", "sudo -n --preserve-e=@K,@J ", "sudo -n @K=" + fresh + " ",
	"screen -S pool -X screen ",
}

// asRoot need no password only for root.
var asRoot = []string{"su -s /bin/sh root -c COMMAND", "su -s /bin/sh - root -c COMMAND", "su -l -s /bin/sh -w @K root -c COMMAND"}

func (g *generator) boundaryLauncher() string {
	choices := slices.Concat(passers, stoppers)
	if os.Geteuid() == 0 {
		choices = append(choices, asRoot...)
	}
	launcher, command := g.pick(choices...), g.pick("@WORKER @NAME", "@WORKER @NAME", "env @K="+fresh+" @WORKER @NAME")
	if strings.Contains(launcher, "COMMAND") {
		launcher, command = strings.Replace(launcher, "COMMAND", quote(command), 1), ""
	}
	launch := g.upTo(2, "\n", "export @K=@V", "declare -x @K=@V") + g.prefixAssignments() + launcher + command
	// A plain assignment reaches the launcher only if the key was exported before, which source does not show.
	g.assignable = nil
	return g.script(launch)
}

// boundaryFault needs to know what the launcher's own command had, and whether it was told to forward the key.
func boundaryFault(env map[string]string, key string) string {
	forwarded := slices.ContainsFunc(strings.Fields(env[clientPrefix]), func(word string) bool {
		return word == key || strings.HasPrefix(word, "--preserve-e") && slices.Contains(strings.FieldsFunc(word, isSeparator), key)
	})
	switch {
	case env[clientPrefix+key] == fresh && env[key] != fresh:
		return rules.BoundaryForward
	case forwarded:
		return ""
	}
	return directFault(env, key)
}

func isSeparator(r rune) bool { return r == '=' || r == ',' }

// recordClients puts a shim in front of each launcher, which records its environment and arguments as the worker does.
func (b *bench) recordClients(programs ...string) {
	for _, program := range programs {
		shim := fmt.Sprintf("#!/bin/sh\nenv %s\"$*\" %s client\nexport SCREENDIR=%s UV_CACHE_DIR=%[3]s.uv\nexec %s \"$@\"\n",
			quote(clientPrefix+"="), quote(b.worker), quote(b.socket), quote(testtool.Need(b.T, program)))
		b.must(os.WriteFile(filepath.Join(b.bin, program), []byte(shim), 0o700))
	}
	b.complete = func(env map[string]string) {
		client := b.recorded("client")
		env[clientPrefix] = client[clientPrefix]
		for _, key := range keys {
			env[clientPrefix+key] = client[key]
		}
	}
}

// startScreen starts a private session with a stale value in every key.
func (b *bench) startScreen() {
	b.must(os.Mkdir(b.socket, 0o700))
	control := func(args ...string) *exec.Cmd {
		command := b.command(stale, testtool.Need(b.T, "screen"), append([]string{"-c", os.DevNull}, args...)...)
		command.Env = append(command.Env, "SCREENDIR="+b.socket)
		return command
	}
	session := control("-DmS", "pool", "cat")
	b.must(session.Start())
	b.Cleanup(func() {
		b.must(control("-S", "pool", "-X", "quit").Run())
		_ = session.Wait() // Its status is that of a window which was hung up on.
	})
	b.await("screen's socket", func() bool { return control("-S", "pool", "-X", "version").Run() == nil })
}

func TestBoundaries(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.generate(".sh", (*generator).boundaryLauncher)
	b.recordClients("sudo", "su", "screen", "uv")
	b.startScreen()
	b.fault = boundaryFault
	b.check()
}
