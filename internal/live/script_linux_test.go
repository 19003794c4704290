package live_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/sys/unix"

	"github.com/envlint/envlint/internal/cli"
	"github.com/envlint/envlint/internal/live/process"
	"github.com/envlint/envlint/internal/testing/testtool"
)

const configuration = `keys: {own: [POOL_WORKER_ID], parent: [POOL_CORE_ID], claim: [POOL_TASK], lease: [POOL_NONCE]}
workers: [pool-hand]
`

// patience only keeps a test from hanging.
const patience = time.Minute

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"envlint": func() { os.Exit(cli.Main()) },
		// sealed is a process whose environment its own user may not read.
		"sealed": func() {
			if unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) == nil && os.WriteFile(os.Args[1], nil, 0o600) == nil {
				time.Sleep(patience)
			}
		},
	})
}

// TestScripts gives each script a configuration, a folder $PRIVATE for its tmux sockets, an empty $TMPDIR, and a folder
// $BIN in front of the PATH. There pool-hand is a copy of sleep, and claude a script that leaves the file real-claude-ran.
func TestScripts(t *testing.T) {
	for _, program := range []string{"bash", "perl", "python3", "setpriv", "tmux"} {
		testtool.Need(t, program)
	}
	sleep, err := os.ReadFile(testtool.Need(t, "sleep"))
	if err != nil {
		t.Fatal(err)
	}
	// These are written before any script runs: a file that is open for writing in a fork cannot be run.
	bin := t.TempDir()
	for name, text := range map[string]string{"pool-hand": string(sleep), "claude": "#!/bin/sh\n: >real-claude-ran\n"} {
		if err := os.WriteFile(filepath.Join(bin, name), []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, testscript.Params{
		Dir: "../../testdata/live",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "spawn": spawn, "until": until, "capture": capture, "gone": gone,
		},
		Condition: func(name string) (bool, error) {
			if name != "root" {
				return false, fmt.Errorf("unknown condition %s", name)
			}
			return os.Getuid() == 0, nil
		},
		Setup: func(env *testscript.Env) error {
			// A socket's path must be short.
			private, err := os.MkdirTemp("/tmp", "live")
			if err != nil {
				return err
			}
			env.Defer(func() { removeServers(private) })
			env.Setenv("PRIVATE", private)
			env.Setenv("TMUX_TMPDIR", private)
			env.Setenv("TMPDIR", filepath.Join(private, "tmp"))
			env.Setenv("BIN", bin)
			env.Setenv("PATH", bin+":"+env.Getenv("PATH"))
			// Under the race detector, every stub would sleep for a second before it ends.
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Setenv("SHELL", "/bin/sh")
			if err := os.Mkdir(env.Getenv("TMPDIR"), 0o700); err != nil {
				return err
			}
			return os.WriteFile(filepath.Join(env.WorkDir, ".envlint.yml"), []byte(configuration), 0o600)
		},
	})
}

func removeServers(folder string) {
	_ = filepath.WalkDir(folder, func(path string, entry os.DirEntry, err error) error {
		if err == nil && entry.Type()&os.ModeSocket != 0 {
			// A server that has ended may have left its socket.
			_ = exec.Command("tmux", "-S", path, "kill-server").Run()
		}
		return nil
	})
	_ = os.RemoveAll(folder)
}

// exits is "exits STATUS PROGRAM [ARG ...]".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		if _, unknown := fmt.Sscanf(err.Error(), "exit status %d", &status); unknown != nil {
			ts.Fatalf("%v", err)
		}
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("got status %d, want %s", status, args[0])
	}
}

// spawn is "spawn VARIABLE [NAME=VALUE ...] PROGRAM [ARG ...]". It starts a process group that ends with the script.
func spawn(ts *testscript.TestScript, _ bool, args []string) {
	command := exec.Command("env", args[1:]...)
	command.Dir, command.SysProcAttr = ts.MkAbs("."), &syscall.SysProcAttr{Setpgid: true}
	for _, name := range []string{"PATH", "TMPDIR", "TMUX_TMPDIR"} {
		command.Env = append(command.Env, name+"="+ts.Getenv(name))
	}
	ts.Check(command.Start())
	ts.Setenv(args[0], strconv.Itoa(command.Process.Pid))
	ts.Defer(func() {
		process.Signal(-command.Process.Pid, syscall.SIGKILL)
		_ = command.Wait()
	})
}

func eventually(ts *testscript.TestScript, what string, holds func() bool) {
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatalf("waited in vain for %s", what)
		}
	}
}

// until is "until PATTERN PROGRAM [ARG ...]", which runs a program until what it prints matches.
func until(ts *testscript.TestScript, _ bool, args []string) {
	pattern := regexp.MustCompile("(?m)" + args[0])
	eventually(ts, args[0], func() bool {
		// Its status is not what is waited for.
		_ = ts.Exec(args[1], args[2:]...)
		return pattern.MatchString(ts.ReadFile("stdout") + ts.ReadFile("stderr"))
	})
}

// capture is "capture VARIABLE", which keeps what the last program printed.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
}

// gone is "gone FILE COUNT": the file lists so many process ids, and none of them runs. With !, all of them run.
func gone(ts *testscript.TestScript, running bool, args []string) {
	pids := strings.Fields(ts.ReadFile(args[0]))
	if strconv.Itoa(len(pids)) != args[1] {
		ts.Fatalf("%s lists %v", args[0], pids)
	}
	for _, word := range pids {
		pid, err := strconv.Atoi(word)
		ts.Check(err)
		if _, err := process.Stat(pid); (err == nil) != running {
			ts.Fatalf("process %d: running is %t", pid, !running)
		}
	}
}
