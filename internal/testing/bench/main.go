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
  earlier=FOLDER  a project, against the release that -earlier names
  faster=FOLDER   the same, for a project on which that release was slow
  copies=FOLDER   ten copies of a project in one tree, under a memory cap, against one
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
	envlint, earlier, scratch string
	runs                      int
}

func run(ctx context.Context, args []string, out io.Writer) (err error) {
	var b bench
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	flags.StringVar(&b.envlint, "envlint", "envlint", "the `program` to time")
	flags.StringVar(&b.earlier, "earlier", "", "the `program` of an earlier release")
	flags.IntVar(&b.runs, "runs", 3, "the `number` of timed runs of each command that is not slow")
	flags.Usage = func() {
		fmt.Fprintln(os.Stderr, usage)
		flags.PrintDefaults()
	}
	if err := flags.Parse(args); err != nil || flags.NArg() == 0 || b.runs < 1 {
		return errors.New(usage)
	}
	if b.envlint, err = findProgram(b.envlint); err != nil {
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

// findProgram returns a path that holds in any working directory.
func findProgram(name string) (string, error) {
	found, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(found)
}

// tabulate goes on after a comparison that fails, since the others may take many minutes to repeat.
func (b *bench) tabulate(ctx context.Context, all []comparison, out io.Writer) error {
	var results []result
	_, err := io.WriteString(out, tableHead)
	for _, c := range all {
		r, failure := b.compare(ctx, c)
		if failure == nil {
			results = append(results, r)
			_, failure = io.WriteString(out, r.row())
		}
		if failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", c.work, failure))
		}
		if ctx.Err() != nil {
			break
		}
	}
	_, failure := io.WriteString(out, spread(results)+misses(results))
	return errors.Join(err, failure)
}
