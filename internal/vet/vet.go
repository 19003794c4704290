// Package vet lets the envlint binary answer `go vet -vettool`.
package vet

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/envlint/envlint/analyzers"
	"github.com/envlint/envlint/internal/config"
)

const versionRequest = "-V=full"

// Requested reports whether the arguments, without the program's name, come from the go command.
func Requested(args []string) bool {
	if len(args) == 0 {
		return false
	}
	if len(args) == 1 && (args[0] == "-flags" || args[0] == versionRequest) {
		return true
	}
	return filepath.Base(args[len(args)-1]) == "vet.cfg" && (len(args) == 1 || strings.HasPrefix(args[0], "-"))
}

// Main answers the go command, and exits.
func Main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "envlint:", err)
		os.Exit(2)
	}
	os.Exit(0)
}

func run(args []string) error {
	if slices.Equal(args, []string{versionRequest}) {
		key, err := cacheKey(".")
		if err == nil {
			_, err = fmt.Printf("envlint version %x\n", key)
		}
		return err
	}
	// unitchecker parses the flags only after it has been given the analyzers.
	flag.Bool("tests", false, "check _test.go files too")
	all, err := analyzers.New(analyzers.Options{Tests: slices.Contains(args, "-tests") || slices.Contains(args, "-tests=true")})
	if err == nil {
		unitchecker.Main(all...)
	}
	return err
}

// cacheKey hashes what decides the findings besides the Go files: this binary, and the configurations of dir's project.
// It also checks the one that applies to dir, so that a mistake is reported once and not for every package.
func cacheKey(dir string) ([]byte, error) {
	root, nearest, err := config.Find(dir)
	if err == nil && nearest != "" {
		_, err = config.Load(nearest)
	}
	if err != nil {
		return nil, err
	}
	binary, err := os.Executable()
	if err != nil {
		return nil, err
	}
	code, err := os.ReadFile(binary)
	if err != nil {
		return nil, err
	}
	hash := sha256.New()
	hash.Write(code)
	for _, path := range configurations(root) {
		// One that does not load is an error only for the packages that it applies to.
		settings, err := config.Load(filepath.Join(root, path))
		hash.Write(fmt.Appendf(nil, "%q %#v %v\n", path, settings, err))
	}
	return hash.Sum(nil), nil
}

// configurations lists the configuration files below root, since a package may have a nearer one than go vet's directory.
func configurations(root string) (paths []string) {
	// A directory that cannot be read holds no package either.
	_ = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && slices.Contains([]string{".git", "node_modules", "vendor"}, entry.Name()):
			return fs.SkipDir
		case strings.HasPrefix(entry.Name(), ".envlint."):
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}
