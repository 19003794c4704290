package golang

import (
	"go/build"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/envlint/envlint/internal/ir"
)

// layout tells where a project's own packages and modules are.
type layout struct {
	// files lists the Go files of each directory.
	files map[string][]string
	// owners gives each directory's module, or nil.
	owners  map[string]*goModule
	modules []*goModule
}

type goModule struct {
	path, dir string
}

func readLayout(sources ir.Sources) *layout {
	l := &layout{files: map[string][]string{}, owners: map[string]*goModule{}}
	for _, name := range sources.Paths(ir.Go) {
		dir := path.Dir(name)
		l.files[dir] = append(l.files[dir], name)
		l.findOwner(sources, dir)
	}
	return l
}

func (l *layout) findOwner(sources ir.Sources, dir string) *goModule {
	owner, known := l.owners[dir]
	if known {
		return owner
	}
	if text, err := sources.Read(path.Join(dir, "go.mod")); err == nil {
		owner = &goModule{modfile.ModulePath(text), dir}
		l.modules = append(l.modules, owner)
	} else if parent := path.Dir(dir); parent != dir {
		owner = l.findOwner(sources, parent)
	}
	l.owners[dir] = owner
	return owner
}

// candidates returns the project's directories that an import in dir may refer to. There are several only where
// modules other than dir's own have the same path.
func (l *layout) candidates(dir, importPath string) (found []string) {
	if l.files[dir] == nil {
		return nil
	}
	if build.IsLocalImport(importPath) {
		return l.existing(path.Join(dir, importPath))
	}
	owner := l.owners[dir]
	if owner != nil {
		if rest, inside := cutModule(importPath, owner.path); inside && l.files[path.Join(owner.dir, rest)] != nil {
			return []string{path.Join(owner.dir, rest)}
		}
	}
	if isStandard(importPath) {
		return nil
	}
	// A module of the project that is required by version is nearer the truth than an opaque library.
	for _, other := range l.modules {
		if rest, inside := cutModule(importPath, other.path); inside {
			found = append(found, l.existing(path.Join(other.dir, rest))...)
		}
	}
	// With no go.mod, the project's own import path is not known: go by the end of the path.
	for rest, more := importPath, owner == nil; more && found == nil; _, rest, more = strings.Cut(rest, "/") {
		if rest != dir {
			found = l.existing(rest)
		}
	}
	return slices.Compact(found)
}

func (l *layout) existing(dir string) []string {
	if l.files[dir] == nil {
		return nil
	}
	return []string{dir}
}

func cutModule(importPath, modulePath string) (rest string, inside bool) {
	rest, inside = strings.CutPrefix(importPath, modulePath)
	return rest, inside && modulePath != "" && (rest == "" || rest[0] == '/')
}

var standardRoots = strings.Fields(`C archive bufio bytes cmp compress container context crypto database debug embed
	encoding errors expvar flag fmt go hash html image index io iter log maps math mime net os path plugin reflect regexp
	runtime simd slices sort strconv strings structs sync syscall testing text time unicode unique unsafe uuid weak`)

func isStandard(importPath string) bool {
	root, _, _ := strings.Cut(importPath, "/")
	return slices.Contains(standardRoots, root)
}

// IsDependency reports whether a package that the go command has loaded is a library: one of a module that was chosen
// by version, or of the standard library. The module's path is "" if there is none.
func IsDependency(importPath, modulePath, moduleVersion string) bool {
	if modulePath != "" && modulePath != "std" {
		return moduleVersion != ""
	}
	return isStandard(importPath) || strings.HasPrefix(importPath, "internal/") || strings.HasPrefix(importPath, "vendor/")
}
