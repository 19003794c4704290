package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/envlint/envlint/internal/mention"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/report"
	"github.com/envlint/envlint/internal/view"
	"github.com/envlint/envlint/rules"
)

func (a *app) traceCommand() *cobra.Command {
	writers := map[string]func(*view.View, io.Writer, string) error{textFormat: (*view.View).WriteTrace, "json": (*view.View).WriteTraceJSON}
	format := newChoice(textFormat, "json")
	return withFormat(format, &cobra.Command{
		Use:     "trace KEY [path ...]",
		Short:   "Show who sets a variable, the launches that it crosses or stops at, and who reads it",
		Example: "  envlint trace POOL_WORKER_ID",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("trace takes the name of an environment variable; `envlint keys` lists those with a role")
			}
			if !mention.IsName(args[0]) {
				return fmt.Errorf("%.60q is not the name of an environment variable; give it in full, with no $ or *, before any path", args[0])
			}
			return a.show(command.Context(), args[1:], args[:1], func(_ *project.Project, v *view.View, w io.Writer) error {
				return writers[format.value](v, w, args[0])
			})
		},
	})
}

func (a *app) launchesCommand() *cobra.Command {
	writers := map[string]func(*view.View, io.Writer) error{
		textFormat: (*view.View).WriteLaunches, "json": (*view.View).WriteLaunchesJSON,
		"mermaid": (*view.View).WriteMermaid, "dot": (*view.View).WriteDOT,
	}
	format := newChoice(textFormat, "json", "mermaid", "dot")
	status := &choice{allowed: []string{string(rules.Leaking), string(rules.Unknown), string(rules.Decided), string(rules.NotWorker)}}
	command := withFormat(format, &cobra.Command{
		Use:     "launches [path ...]",
		Short:   "List every launch with its verdict, or draw who starts whom",
		Example: "  envlint launches\n  envlint launches --format dot | dot -Tsvg > launches.svg",
		RunE: func(command *cobra.Command, paths []string) error {
			return a.show(command.Context(), paths, nil, func(_ *project.Project, v *view.View, w io.Writer) error {
				v.Status = rules.Status(status.value)
				return writers[format.value](v, w)
			})
		},
	})
	command.Flags().Var(status, "status", "list only the launches with this `STATUS`: "+status.alternatives())
	complete(command, "status", status.allowed)
	return command
}

func (a *app) keysCommand() *cobra.Command {
	writers := map[string]func(*view.View, io.Writer, string) error{textFormat: (*view.View).WriteKeys, "json": (*view.View).WriteKeysJSON}
	format := newChoice(textFormat, "json")
	return withFormat(format, &cobra.Command{
		Use:   "keys [path ...]",
		Short: "List the keys, their roles, and where each role comes from",
		RunE: func(command *cobra.Command, paths []string) error {
			return a.show(command.Context(), paths, nil, func(p *project.Project, v *view.View, w io.Writer) error {
				return writers[format.value](v, w, shortPath(p, p.ConfigFile))
			})
		},
	})
}

func withFormat(format *choice, command *cobra.Command) *cobra.Command {
	command.Flags().Var(format, "format", "output `FORMAT`: "+format.alternatives())
	complete(command, "format", format.allowed)
	return command
}

// shortPath returns an absolute path as seen from the working directory.
func shortPath(p *project.Project, path string) string {
	if relative, err := filepath.Rel(p.Dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// show prints a view of the project. Findings do not fail it, since it judges nothing.
func (a *app) show(ctx context.Context, paths, watch []string, write func(*project.Project, *view.View, io.Writer) error) error {
	p, err := a.open(ctx, paths)
	if err != nil {
		return err
	}
	return a.study(ctx, p, watch, func(analysis *project.Analysis, w io.Writer) error {
		return write(p, view.New(analysis, a.colored(), view.Options{Pedantic: a.pedantic}), w)
	}, a.write)
}

func (a *app) write(text []byte) error {
	_, err := a.Out.Write(text)
	return err
}

// study checks a project and has render describe it, behind a progress line. Then it tells what was skipped, and delivers the text.
func (a *app) study(ctx context.Context, p *project.Project, watch []string, render func(*project.Analysis, io.Writer) error, deliver func([]byte) error) error {
	var text bytes.Buffer
	meter := a.startProgress()
	analysis, err := await(ctx, func() (*project.Analysis, error) {
		analysis, err := p.Check(ctx, project.CheckOptions{Watch: watch, Progress: meter.update})
		if err == nil {
			err = render(analysis, &text)
		}
		return analysis, err
	})
	meter.stop()
	if err == nil {
		err = report.WriteRemarks(a.Err, analysis.Report(false))
	}
	if err == nil {
		err = deliver(text.Bytes())
	}
	if err == nil && analysis.Failed() {
		return exitStatus(statusTrouble)
	}
	return err
}
