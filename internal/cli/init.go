package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/propose"
)

func (a *app) initCommand() *cobra.Command {
	var dryRun bool
	command := &cobra.Command{
		Use:               "init",
		Short:             "Write a commented " + config.FileName + " that proposes keys, workers and plain tools",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(command *cobra.Command, _ []string) error { return a.initialize(command.Context(), dryRun) },
	}
	command.Flags().BoolVar(&dryRun, "dry-run", false, "print the configuration and write no file")
	return command
}

func (a *app) initialize(ctx context.Context, dryRun bool) error {
	if a.options.ConfigFile != "" {
		return errors.New("init reads no configuration, so it cannot go with --config; --dry-run prints what it would write")
	}
	root, existing, err := config.Find(a.options.Dir)
	if err != nil {
		return err
	}
	if existing != "" && !dryRun {
		return alreadyThere(existing)
	}
	p, err := a.open(ctx, []string{root})
	if err != nil {
		return err
	}
	// A dry run beside a configuration proposes afresh, though not from the files that it excludes.
	p.Config = &config.Config{}
	var draft *propose.Draft
	return a.study(ctx, p, nil, func(analysis *project.Analysis, w io.Writer) error {
		draft = propose.New(analysis)
		return draft.Write(w)
	}, func(text []byte) error {
		if dryRun {
			return a.write(text)
		}
		path := filepath.Join(p.Root, config.FileName)
		if err := create(path, text); err != nil {
			return err
		}
		a.say(fmt.Sprintf("wrote %s with %s; review it, then run envlint", shortPath(p, path), draft.Summary()))
		return nil
	})
}

func alreadyThere(path string) error {
	return fmt.Errorf("%s exists, and init never overwrites; --dry-run prints what it would propose", path)
}

// create writes a new file, and leaves alone one that appeared in the meantime.
func create(path string, text []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return alreadyThere(path)
	}
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
