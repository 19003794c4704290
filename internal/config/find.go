package config

import (
	"fmt"
	"os"
	"path/filepath"
)

// FileName is the usual name of a configuration file.
const FileName = ".envlint.yml"

const otherFileName = ".envlint.yaml"

// manifests mark the top of a project that has neither a repository nor a configuration.
var manifests = []string{"go.work", "go.mod", "pyproject.toml", "package.json"}

// Find looks for a configuration file from dir up to the root of its repository, and returns absolute paths.
// The path is "" if there is no such file. Outside a repository the root is the configuration's folder,
// or else the nearest folder with a manifest such as go.mod, or else dir.
func Find(dir string) (root, path string, err error) {
	if dir, err = filepath.Abs(dir); err != nil {
		return "", "", err
	}
	for folder := dir; ; folder = filepath.Dir(folder) {
		if path == "" {
			if path, err = fileIn(folder); err != nil {
				return "", "", err
			}
		}
		if holds(folder, ".git") {
			return folder, path, nil
		}
		if root == "" && holds(folder, manifests...) {
			root = folder
		}
		if folder == filepath.Dir(folder) {
			break
		}
	}
	switch {
	case path != "":
		return filepath.Dir(path), path, nil
	case root != "":
		return root, "", nil
	}
	return dir, "", nil
}

// IsRoot reports whether dir has one of the marks by which Find knows the top of a project.
func IsRoot(dir string) bool {
	return holds(dir, ".git", FileName, otherFileName) || holds(dir, manifests...)
}

func fileIn(folder string) (string, error) {
	switch usual, other := holds(folder, FileName), holds(folder, otherFileName); {
	case usual && other:
		return "", fmt.Errorf("%s holds both %s and %s; keep one", folder, FileName, otherFileName)
	case usual:
		return filepath.Join(folder, FileName), nil
	case other:
		return filepath.Join(folder, otherFileName), nil
	}
	return "", nil
}

func holds(folder string, names ...string) bool {
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			return true
		}
	}
	return false
}
