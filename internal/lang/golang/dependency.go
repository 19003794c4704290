package golang

import (
	"go/types"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/module"

	"github.com/envlint/envlint/internal/ir"
)

// Finder returns the Go files of each package that it can find, as seen from the module in a directory. They may lie
// outside the project, as long as the front end's sources can read them.
type Finder func(moduleDir string, importPaths []string) map[string][]string

// foreignImport is an import of a package that is not plainly the project's own.
type foreignImport struct {
	moduleDir, path string
}

// dependencies remembers what a Finder has said.
type dependencies struct {
	find Finder
	// asking lets one question be asked at a time, so that none is asked twice.
	asking sync.Mutex
	// dirs holds the directory of each foreignImport, or "", and packages the dependency in each such directory.
	dirs, packages sync.Map
}

type dependency struct {
	files []string
	// moduleDir holds the project's module that requires it.
	moduleDir string
}

// locate returns each package's directory, or "".
func (d *dependencies) locate(moduleDir string, importPaths ...string) []string {
	d.asking.Lock()
	defer d.asking.Unlock()
	unasked := slices.DeleteFunc(slices.Clone(importPaths), func(importPath string) bool {
		_, asked := d.dirs.LoadOrStore(foreignImport{moduleDir, importPath}, "")
		// The go command would take an odd path for a pattern or a flag.
		return asked || module.CheckImportPath(importPath) != nil || strings.Contains(importPath, "...") || !strings.ContainsAny(importPath, "./")
	})
	if len(unasked) > 0 && d.find != nil {
		for importPath, files := range d.find(moduleDir, unasked) {
			if len(files) > 0 {
				d.packages.LoadOrStore(path.Dir(files[0]), dependency{files, moduleDir})
				d.dirs.Store(foreignImport{moduleDir, importPath}, path.Dir(files[0]))
			}
		}
	}
	dirs := make([]string, len(importPaths))
	for i, importPath := range importPaths {
		dir, _ := d.dirs.Load(foreignImport{moduleDir, importPath})
		dirs[i] = dir.(string)
	}
	return dirs
}

func (d *dependencies) in(dir string) dependency {
	found, _ := d.packages.Load(dir)
	known, _ := found.(dependency)
	return known
}

// FindDependencies lets the front end look beyond the project's own packages. It must come before anything is lowered.
func (f *FrontEnd) FindDependencies(find Finder) { f.dependencies.find = find }

// Dependency returns the function or variable that a library's qualified name, such as "example.com/env.Without",
// stands for in a file. Its package can then be lowered like any other.
func (f *FrontEnd) Dependency(name, from string) (ir.Import, bool) {
	dot, moduleDir := strings.LastIndexByte(name, '.'), f.moduleDirOf(path.Dir(from))
	if dot < 0 || moduleDir == "" || isStandard(name[:dot]) {
		return ir.Import{}, false
	}
	dir := f.dependencies.locate(moduleDir, name[:dot])[0]
	if dir == "" {
		return ir.Import{}, false
	}
	switch object := f.imported(dir).types.Scope().Lookup(name[dot+1:]); object.(type) {
	case *types.Func, *types.Var:
		return ir.Import{File: f.fileOf(object), Name: object.Name()}, true
	}
	return ir.Import{}, false
}

// moduleDirOf returns the project's module from which a directory's imports are seen, or "".
func (f *FrontEnd) moduleDirOf(dir string) string {
	if !f.isOwn(dir) {
		return f.dependencies.in(dir).moduleDir
	}
	if owner := f.layout().owners[dir]; owner != nil {
		return owner.dir
	}
	return ""
}

func (f *FrontEnd) isOwn(dir string) bool { return f.layout().files[dir] != nil }

func (f *FrontEnd) filesIn(dir string) []string {
	if f.isOwn(dir) {
		return f.layout().files[dir]
	}
	return f.dependencies.in(dir).files
}

// resolve returns the project's directory that an import in dir refers to, if there is one.
func (f *FrontEnd) resolve(dir, importPath string) (string, bool) {
	candidates := f.layout().candidates(dir, importPath)
	if len(candidates) == 0 {
		return "", false
	}
	if moduleDir := f.moduleDirOf(dir); len(candidates) > 1 && moduleDir != "" {
		if chosen := f.dependencies.locate(moduleDir, importPath)[0]; f.isOwn(chosen) {
			return chosen, true
		}
	}
	return candidates[0], true
}

// noteForeign keeps an import that resolve did not find, for Notices to ask about.
func (f *FrontEnd) noteForeign(dir, importPath string) {
	if !f.isOwn(dir) || isStandard(importPath) {
		return
	}
	// A package of the module itself may be left out of the sources on purpose.
	if owner := f.layout().owners[dir]; owner != nil {
		if _, own := cutModule(importPath, owner.path); own {
			return
		}
	}
	f.foreign.Store(foreignImport{f.moduleDirOf(dir), importPath}, true)
}

// missing returns the packages that the checked code imports, and that cannot be found. They are sorted.
func (f *FrontEnd) missing() (importPaths []string) {
	byModule := map[string][]string{}
	for key := range f.foreign.Range {
		each := key.(foreignImport)
		byModule[each.moduleDir] = append(byModule[each.moduleDir], each.path)
	}
	importPaths = byModule[""]
	delete(byModule, "")
	for moduleDir, imported := range byModule {
		for i, dir := range f.dependencies.locate(moduleDir, imported...) {
			if dir == "" {
				importPaths = append(importPaths, imported[i])
			}
		}
	}
	slices.Sort(importPaths)
	return slices.Compact(importPaths)
}
