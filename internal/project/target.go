package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/source"
)

// target is a path that the user named.
type target struct {
	argument string
	// real is absolute, with symbolic links followed; path is relative to the project's root.
	real, path string
	isFolder   bool
}

// locate sets the project's targets, root and configuration file.
func (p *Project) locate() error {
	arguments := p.options.Paths
	if len(arguments) == 0 {
		arguments = []string{"."}
	}
	for _, argument := range arguments {
		named, err := p.resolve(argument)
		if err != nil {
			return err
		}
		p.targets = append(p.targets, named)
	}
	if err := p.findRoot(); err != nil {
		return err
	}
	for i, named := range p.targets {
		var inside bool
		if p.targets[i].path, inside = p.inside(named); !inside {
			return fmt.Errorf("%s is outside the project at %s; check one project at a time", named.argument, p.Root)
		}
	}
	return nil
}

func (p *Project) resolve(argument string) (target, error) {
	name := argument
	if filepath.Base(name) == "..." {
		name = filepath.Dir(name)
	}
	resolved, err := filepath.EvalSymlinks(p.abs(name))
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(resolved)
	}
	switch {
	case argument == "":
		return target{}, errors.New("a path is empty")
	case errors.Is(err, fs.ErrNotExist) && strings.Contains(name, "..."):
		return target{}, fmt.Errorf("%s: a pattern is a folder followed by /..., such as ./...", argument) //nolint:revive,staticcheck // the dots are the pattern
	case errors.Is(err, fs.ErrNotExist):
		return target{}, fmt.Errorf("%s: no such file or folder", argument)
	case err != nil:
		return target{}, fmt.Errorf("%s: %w", argument, err)
	}
	return target{argument: argument, real: resolved, isFolder: info.IsDir()}, nil
}

// inside returns a target's path in the project. A link to a file elsewhere stays inside, where reading it fails by name.
func (p *Project) inside(named target) (string, bool) {
	if path, ok := source.Within(p.Root, named.real); ok || named.isFolder {
		return path, ok
	}
	return source.Within(p.Root, p.abs(named.argument))
}

// findRoot prefers the working directory's project. If there is none, or the paths lie elsewhere, they name the project.
func (p *Project) findRoot() (err error) {
	if p.Root, p.ConfigFile, err = config.Find(p.Dir); err != nil {
		return err
	}
	holdsSome := slices.ContainsFunc(p.targets, func(named target) bool { _, ok := p.inside(named); return ok })
	if holdsSome && config.IsRoot(p.Root) {
		return nil
	}
	root, configFile, err := config.Find(commonFolder(p.targets))
	if !holdsSome || config.IsRoot(root) || isCatchAll(p.Root) {
		p.Root, p.ConfigFile = root, configFile
	}
	return err
}

func commonFolder(targets []target) string {
	folder := targets[0].real
	if !targets[0].isFolder {
		folder = filepath.Dir(folder)
	}
	for _, named := range targets[1:] {
		for folder != filepath.Dir(folder) {
			if _, ok := source.Within(folder, named.real); ok {
				break
			}
			folder = filepath.Dir(folder)
		}
	}
	return folder
}

// isCatchAll reports whether a folder holds so much that nobody would mean it as a project without saying so.
func isCatchAll(folder string) bool {
	home, _ := os.UserHomeDir()
	return folder == filepath.Dir(folder) || folder == home || folder == os.TempDir()
}
