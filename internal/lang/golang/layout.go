package golang

import (
	"go/build"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/parallel"
)

// layout tells where a project's packages and modules are.
type layout struct {
	// files lists the Go files of each directory.
	files map[string][]string
	// owners gives each directory's module, or nil.
	owners  map[string]*goModule
	modules []*goModule
	lacking parallel.Memo[[2]string, bool]
}

type goModule struct {
	path, dir string
	requires  []module.Version
	// replaced holds the replacements by module path. One without a version is a directory, relative to the project.
	replaced map[string]module.Version
	vendored bool
	// workspace lists the directories of the modules in this one's go.work.
	workspace []string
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
	if owner = readModule(sources, dir); owner != nil {
		l.modules = append(l.modules, owner)
	} else if parent := path.Dir(dir); parent != dir {
		owner = l.findOwner(sources, parent)
	}
	l.owners[dir] = owner
	return owner
}

func readModule(sources ir.Sources, dir string) *goModule {
	text, err := sources.Read(path.Join(dir, "go.mod"))
	if err != nil {
		return nil
	}
	m := &goModule{path: modfile.ModulePath(text), dir: dir, replaced: map[string]module.Version{}}
	file, err := modfile.Parse("go.mod", text, nil)
	if err != nil {
		// A later Go may know more directives. The lax parser skips those, and replacements too.
		file, err = modfile.ParseLax("go.mod", text, nil)
	}
	if err == nil {
		for _, require := range file.Require {
			m.requires = append(m.requires, require.Mod)
		}
		m.configure(sources, dir, file.Replace)
	}
	m.joinWorkspace(sources)
	return m
}

func (m *goModule) joinWorkspace(sources ir.Sources) {
	for dir := m.dir; ; dir = path.Dir(dir) {
		if text, err := sources.Read(path.Join(dir, "go.work")); err == nil {
			if work, err := modfile.ParseWork("go.work", text, nil); err == nil {
				for _, use := range work.Use {
					m.workspace = append(m.workspace, path.Join(dir, use.Path))
				}
				m.configure(sources, dir, work.Replace)
			}
			return
		}
		if dir == path.Dir(dir) {
			return
		}
	}
}

// configure takes in the replacements of a go.mod or go.work in dir, and the vendor directory beside it.
func (m *goModule) configure(sources ir.Sources, dir string, replacements []*modfile.Replace) {
	for _, replace := range replacements {
		target := replace.New
		if target.Version == "" {
			target.Path = path.Join(dir, target.Path)
		}
		m.replaced[replace.Old.Path] = target
	}
	if _, err := sources.Read(path.Join(dir, "vendor/modules.txt")); err == nil {
		m.vendored = true
	}
}

// resolve returns the project's directory that an import in dir refers to, if there is one.
func (l *layout) resolve(dir, importPath string) (resolved string, ok bool) {
	if build.IsLocalImport(importPath) {
		resolved = path.Join(dir, importPath)
		return resolved, l.files[resolved] != nil
	}
	// The longest module path wins, and among equals the first that is tried.
	longest := 0
	try := func(modulePath, moduleDir string) {
		if rest, inside := cutModule(importPath, modulePath); inside && len(modulePath) > longest {
			if candidate := path.Join(moduleDir, rest); l.files[candidate] != nil {
				resolved, longest = candidate, len(modulePath)
			}
		}
	}
	owner := l.owners[dir]
	if owner != nil {
		for _, member := range l.workspaceOf(owner) {
			try(member.path, member.dir)
		}
		for _, modulePath := range slices.Sorted(maps.Keys(owner.replaced)) {
			if target := owner.replaced[modulePath]; target.Version == "" {
				try(modulePath, target.Path)
			}
		}
	}
	if longest > 0 || isStandard(importPath) {
		return resolved, longest > 0
	}
	// A module of the project that is required by version is nearer the truth than an opaque library.
	for _, other := range l.modules {
		try(other.path, other.dir)
	}
	if longest > 0 || owner != nil {
		return resolved, longest > 0
	}
	// With no go.mod, the project's own import path is not known: go by the end of the path.
	for rest, more := importPath, true; more; _, rest, more = strings.Cut(rest, "/") {
		if l.files[rest] != nil && rest != dir {
			return rest, true
		}
	}
	return "", false
}

// workspaceOf returns a module, and then the others of its go.work.
func (l *layout) workspaceOf(m *goModule) []*goModule {
	members := []*goModule{m}
	for _, dir := range m.workspace {
		if member := l.owners[dir]; member != nil && member != m {
			members = append(members, member)
		}
	}
	return members
}

// lacks reports whether the go command would miss a package from outside the project that dir imports.
func (l *layout) lacks(dir, importPath string) bool {
	if isStandard(importPath) {
		return false
	}
	owner := l.owners[dir]
	if owner == nil {
		return true
	}
	return l.lacking.Get([2]string{owner.dir, importPath}, func() bool {
		return !slices.ContainsFunc(l.workspaceOf(owner), func(member *goModule) bool { return member.provides(importPath) })
	})
}

func (m *goModule) provides(importPath string) bool {
	// A package of the module itself may be left out of the sources on purpose.
	if _, own := cutModule(importPath, m.path); own {
		return true
	}
	return slices.ContainsFunc(m.requires, func(required module.Version) bool {
		if _, inside := cutModule(importPath, required.Path); !inside {
			return false
		}
		if replacement, ok := m.replaced[required.Path]; ok {
			required = replacement
		}
		return m.vendored || required.Version == "" || inModuleCache(required)
	})
}

func cutModule(importPath, modulePath string) (rest string, inside bool) {
	rest, inside = strings.CutPrefix(importPath, modulePath)
	return rest, inside && (rest == "" || rest[0] == '/')
}

func inModuleCache(version module.Version) bool {
	escapedPath, pathErr := module.EscapePath(version.Path)
	escapedVersion, versionErr := module.EscapeVersion(version.Version)
	if pathErr != nil || versionErr != nil {
		return false
	}
	cache := goSetting("GOMODCACHE")
	if cache == "" {
		gopath := append(filepath.SplitList(goSetting("GOPATH")), build.Default.GOPATH)
		cache = filepath.Join(gopath[0], "pkg", "mod")
	}
	_, err := os.Stat(filepath.Join(cache, escapedPath+"@"+escapedVersion))
	return err == nil
}

// goSetting is `go env name` without the go command, and without its defaults.
func goSetting(name string) string {
	if value := os.Getenv(name); value != "" {
		return value
	}
	for line := range strings.Lines(savedGoSettings()) {
		if value, ok := strings.CutPrefix(strings.TrimSpace(line), name+"="); ok {
			return value
		}
	}
	return ""
}

// savedGoSettings returns what `go env -w` has written, if anything.
var savedGoSettings = sync.OnceValue(func() string {
	file := os.Getenv("GOENV")
	if dir, err := os.UserConfigDir(); file == "" && err == nil {
		file = filepath.Join(dir, "go", "env")
	}
	text, _ := os.ReadFile(file)
	return string(text)
})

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
