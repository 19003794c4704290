package probe

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/term"

	"github.com/envlint/envlint/internal/live/process"
)

// call is what one of the workspace's scripts tells the supervisor.
type call struct {
	PID int
	// Script is its path, and Dir its working directory.
	Script, Dir string
	Args, Env   []string
	// Terminal means that its output is a terminal, and Output identifies that file.
	Terminal bool
	Output   uint64
}

// answer is what the script is to do: fail, become a program, or play a worker.
type answer struct {
	Error   string
	Program string
	Argv    []string
	// Stay has a stub run until the supervisor hangs up.
	Stay bool
}

// writerPatience is how long a stub waits for a program that writes to its input, which would else die of SIGPIPE.
const writerPatience = 500 * time.Millisecond

// standIn runs one of the workspace's scripts. It finds the supervisor by the script's path, as its environment may be empty.
func standIn(ctx context.Context, script string, args []string) error {
	script, err := filepath.Abs(script)
	if err == nil {
		script, err = filepath.EvalSymlinks(script)
	}
	if err != nil {
		return err
	}
	connection, err := net.Dial("unix", workspaceOf(script).socket())
	if err != nil {
		return errors.New("the probe is over")
	}
	hangUp := func() { _ = connection.Close() }
	defer hangUp()
	context.AfterFunc(ctx, hangUp)

	// Without a working directory, only relative paths are lost.
	dir, _ := os.Getwd()
	told := call{
		PID: os.Getpid(), Script: script, Dir: dir, Args: args, Env: os.Environ(),
		Terminal: term.IsTerminal(int(os.Stdout.Fd())), Output: process.Inode(os.Stdout),
	}
	var reply answer
	if gob.NewEncoder(connection).Encode(told) != nil || gob.NewDecoder(connection).Decode(&reply) != nil {
		return errors.New("the probe is over")
	}
	switch {
	case reply.Error != "":
		return errors.New(reply.Error)
	case reply.Program != "":
		return become(reply.Program, reply.Argv) // envlint:ignore env-copy the real program must get what the stand-in got
	case reply.Stay:
		// What is typed to a worker must not be left for the shell to run.
		go func() { _, _ = io.Copy(io.Discard, os.Stdin) }()
		_, _ = io.Copy(io.Discard, connection)
	default:
		if info, err := os.Stdin.Stat(); err == nil && info.Mode()&os.ModeNamedPipe != 0 {
			process.AwaitHangup(os.Stdin, writerPatience)
		}
	}
	return nil
}

// become replaces this process with a program. As execvp does, it takes a file with no first line for a shell script.
func become(program string, argv []string) error {
	err := syscall.Exec(program, argv, os.Environ())
	if errors.Is(err, syscall.ENOEXEC) {
		err = syscall.Exec("/bin/sh", append([]string{"sh", program}, argv[1:]...), os.Environ())
	}
	return fmt.Errorf("cannot run %s: %w", filepath.Base(program), err)
}
