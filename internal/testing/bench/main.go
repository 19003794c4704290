//go:build unix

// Bench times envlint and a peer in turn, and prints a Markdown table of their ratios and peak memory.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
)

const usage = `usage: bench [flags] KIND=ARGUMENT ...

  go=FOLDER       a Go module, against gosec
  vet=FOLDER      a Go module with an empty build cache, against go vet
  shell=FOLDER    the folder's shell scripts, against ShellCheck
  python=FOLDER   the folder's Python files, against ruff
  launcher=FILE   one script of a project, against ShellCheck
  gate=FILE:LINE  the gate on a change that adds this line, against a plain run
  scale=N         generated projects with 10*N files, functions or launches, against those with N

peers: gosec, go, shellcheck and ruff, from PATH`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

// bench holds what all comparisons share.
type bench struct {
	envlint, scratch string
	runs             int
}

func run(ctx context.Context, args []string, out io.Writer) (err error) {
	var b bench
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	flags.StringVar(&b.envlint, "envlint", "envlint", "the `program` to time")
	flags.IntVar(&b.runs, "runs", 5, "the `number` of timed runs of each command")
	flags.Usage = func() {
		fmt.Fprintln(os.Stderr, usage)
		flags.PrintDefaults()
	}
	if err := flags.Parse(args); err != nil || flags.NArg() == 0 || b.runs < 1 {
		return errors.New(usage)
	}
	if b.envlint, err = exec.LookPath(b.envlint); err != nil {
		return err
	}
	if b.envlint, err = filepath.Abs(b.envlint); err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "envlint-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()

	var all []comparison
	for _, arg := range flags.Args() {
		kind, argument, _ := strings.Cut(arg, "=")
		if kinds[kind] == nil || argument == "" {
			return fmt.Errorf("cannot read %q\n%s", arg, usage)
		}
		planned, err := kinds[kind](&b, ctx, argument)
		if err != nil {
			return fmt.Errorf("%s: %w", arg, err)
		}
		all = append(all, planned...)
	}
	return b.tabulate(ctx, all, out)
}

// tabulate goes on after a comparison that fails, since the others may take many minutes to repeat.
func (b *bench) tabulate(ctx context.Context, all []comparison, out io.Writer) error {
	_, err := io.WriteString(out, tableHead)
	for _, c := range all {
		own, peer, failure := b.compare(ctx, c)
		if failure == nil {
			_, failure = io.WriteString(out, c.row(own, peer))
		}
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", c.work, failure))
		}
		if ctx.Err() != nil {
			break
		}
	}
	return err
}
