// Package cli is envlint's command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/report"
)

// The exit statuses.
const (
	statusClean       = 0
	statusFindings    = 1
	statusTrouble     = 2
	statusInterrupted = 130
)

// exitStatus is the error of a command that has said all there is to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// Streams are a run's standard streams.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// app holds what all commands share.
type app struct {
	Streams
	options project.Options
	color   *choice
	// marks has no value until the flag is given, so that the setting counts.
	marks    *choice
	pedantic bool
}

// Main runs envlint as this process's program, and returns its exit status.
func Main() int {
	tuneGC()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	return Run(ctx, "", os.Args[1:], Streams{os.Stdin, os.Stdout, os.Stderr})
}

// Run runs one command line as if in the folder dir, and returns its exit status.
func Run(ctx context.Context, dir string, args []string, streams Streams) int {
	a := &app{Streams: streams, options: project.Options{Dir: dir}, color: newChoice("auto", "always", "never")}
	a.marks = &choice{allowed: []string{config.HarmfulMarks, config.AllMarks}}
	root := a.rootCommand()
	a.addLiveCommands(root, args)
	root.SetArgs(append([]string{}, args...))
	root.SetIn(a.In)
	root.SetOut(a.Out)
	root.SetErr(a.Err)
	err := root.ExecuteContext(ctx)
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	switch {
	case err == nil:
		return statusClean
	case ctx.Err() != nil:
		return statusInterrupted
	case !errors.Is(err, syscall.EPIPE):
		a.say(err.Error())
	}
	return statusTrouble
}

func (a *app) rootCommand() *cobra.Command {
	root := a.checkCommand()
	root.Version = Version()
	root.SetVersionTemplate("envlint {{.Version}}\n")
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(explainFlagError)

	flags := root.PersistentFlags()
	flags.Var((*word)(&a.options.ConfigFile), "config", "read the settings from `FILE` instead of .envlint.yml")
	flags.BoolVar(&a.options.Tests, "tests", false, "check test files too")
	flags.Var((*list)(&a.options.Tags), "tags", "Go build `TAGS`, separated by commas")
	flags.Var(a.color, "color", "`WHEN` to use colour: "+a.color.alternatives())
	flags.Var(a.marks, "marks", "`WHICH` of the agent CLIs' marks to report: "+a.marks.alternatives())
	complete(root, "color", a.color.allowed)
	complete(root, "marks", a.marks.allowed)

	root.AddCommand(a.rulesCommand(), a.explainCommand(), a.initCommand())
	for _, command := range []*cobra.Command{a.traceCommand(), a.launchesCommand(), a.keysCommand()} {
		command.Flags().BoolVar(&a.pedantic, "pedantic", false, "also count what is true but seldom harmful")
		root.AddCommand(command)
	}
	return root
}

// open opens the project that holds the given paths.
func (a *app) open(ctx context.Context, paths []string) (*project.Project, error) {
	options := a.options
	options.Paths, options.Marks = paths, a.marks.value
	return project.Open(ctx, options)
}

// path returns the file that a flag names, seen from the run's folder.
func (a *app) path(name word) string {
	if filepath.IsAbs(string(name)) {
		return string(name)
	}
	return filepath.Join(a.options.Dir, string(name))
}

// say writes one line to standard error, where a failure has nowhere to be told.
func (a *app) say(message string) { _, _ = fmt.Fprintln(a.Err, "envlint:", report.Sanitize(message)) }

// await returns what work returns, or as soon as ctx ends. The work must write to no file, as it may be left running.
func await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		defer func() {
			if failure := recover(); failure != nil {
				done <- fmt.Errorf("envlint crashed (%v); please report this", failure)
			}
		}()
		var err error
		value, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
