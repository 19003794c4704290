// Package project loads a project and checks it. It joins the sources, the front ends, the engine and ignore comments.
//
// Open finds the project and its configuration; Check runs the engine and returns an Analysis.
package project

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/filter/ignore"
	"github.com/envlint/envlint/internal/source"
)

// Options says what to check. The zero Options checks the working directory.
type Options struct {
	// Dir stands in for the working directory.
	Dir string
	// Paths are files, folders and patterns such as ./..., relative to Dir.
	Paths []string
	// ConfigFile is read instead of the project's own configuration.
	ConfigFile string
	// Tests keeps test files in a walk.
	Tests bool
	// Strict makes every skipped file a failure.
	Strict bool
	// IgnoreUnknown passes over the named files that are in no language that envlint reads.
	IgnoreUnknown bool
	// Tags are Go build tags.
	Tags []string
	// Enable and Disable name rules.
	Enable, Disable []string
	// Marks, unless it is empty, overrides the marks setting.
	Marks string
	// Version, if set, returns contents to check instead of what is on disk, as for With.
	Version func(ctx context.Context, disk *source.Tree, root string) (map[string][]byte, error)
}

// Project is an opened project.
type Project struct {
	// Root and Dir, the working directory, are absolute and have no symbolic links in them.
	Root, Dir string
	Config    *config.Config
	// ConfigFile is the absolute path that Config was read from, or "".
	ConfigFile string
	// Tree holds the files, and Overlay those of them that are not as on disk.
	Tree    *source.Tree
	Overlay map[string][]byte

	// ownConfig is the project's own configuration file, which the options may override.
	ownConfig string
	options   Options
	levels    ignore.Levels
	targets   []target
}

// Open finds the project that holds the named paths, reads its configuration and lists its files.
func Open(ctx context.Context, options Options) (*Project, error) {
	dir, err := filepath.Abs(options.Dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot find the working directory: %w", err)
	}
	p := &Project{Dir: dir, options: options}
	if err := p.locate(); err != nil {
		return nil, err
	}
	p.ownConfig = p.ConfigFile
	if p.Tree, err = source.Open(ctx, p.Root, source.Options{Tests: options.Tests}); err != nil {
		return nil, err
	}
	var overlay map[string][]byte
	if options.Version != nil {
		if overlay, err = options.Version(ctx, p.Tree, p.Root); err != nil {
			return nil, err
		}
	}
	if options.IgnoreUnknown {
		p.targets = slices.DeleteFunc(p.targets, func(named target) bool { return !named.isFolder && p.Tree.Language(named.path) == 0 })
	}
	return p.With(overlay)
}

func (p *Project) abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(p.Dir, path)
}

// Display turns a path from the project's root into one from the working directory, with slashes.
func (p *Project) Display(path string) string {
	full := filepath.Join(p.Root, filepath.FromSlash(path))
	if relative, err := filepath.Rel(p.Dir, full); err == nil {
		return filepath.ToSlash(relative)
	}
	return filepath.ToSlash(full)
}
