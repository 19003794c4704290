package javascript

import (
	"maps"
	"path"
	"slices"
	"strings"

	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

// manifest is the part of a package.json that bears on imports.
type manifest struct {
	Name                          string
	Source, Module, Main, Exports any
	Imports                       map[string]any
}

// findPackages maps the names of the project's packages to their folders. Of namesakes, the first folder wins.
func (m *modules) findPackages() map[string]string {
	packages := map[string]string{}
	for _, dir := range slices.Sorted(maps.Keys(m.folders)) {
		if slices.Contains(strings.Split(dir, "/"), "node_modules") {
			continue
		}
		if found := m.folders[dir].manifest(); found != nil && found.Name != "" && packages[found.Name] == "" {
			packages[found.Name] = dir
		}
	}
	return packages
}

// ownPackage returns the folder of the project's package that a specifier starts with, if any, and the rest as "./…".
func (m *modules) ownPackage(specifier string) (home, subpath string) {
	for name := specifier; name != path.Dir(name); name = path.Dir(name) {
		if home := m.packages()[name]; home != "" {
			return home, "." + strings.TrimPrefix(specifier, name)
		}
	}
	return "", ""
}

// byPackage resolves a specifier that names a package of the workspace.
func (m *modules) byPackage(_, specifier string) string {
	if home, subpath := m.ownPackage(specifier); home != "" {
		return m.packageFile(home, subpath)
	}
	return ""
}

// byImports resolves a "#name" by the imports of the nearest package.json.
func (m *modules) byImports(dir, specifier string) string {
	if !strings.HasPrefix(specifier, "#") {
		return ""
	}
	found, home := nearest(m, dir, func(f *folder) *manifest { return f.manifest() })
	if found == nil {
		return ""
	}
	entry, star := matchPattern(found.Imports, specifier)
	return m.firstSource(home, leafStrings(entry), star)
}

// packageFile returns the file that a package gives for a subpath, or "".
func (m *modules) packageFile(home, subpath string) string {
	found := m.folders[home].manifest()
	if found == nil {
		return ""
	}
	table, _ := found.Exports.(map[string]any)
	entry, star := matchPattern(table, subpath)
	if entry == nil && subpath == "." {
		entry = []any{found.Source, found.Exports, found.Module, found.Main}
	}
	return m.firstSource(home, append(leafStrings(entry), subpath, path.Join("src", subpath)), star)
}

// outputFolders hold what is built from src, and are seldom part of a checkout.
var outputFolders = ts.Set("build dist lib out")

// firstSource returns the first of a package's entry points that is a source file, or that is built from one.
func (m *modules) firstSource(home string, entries []string, star string) string {
	for _, entry := range entries {
		entry = path.Clean(strings.ReplaceAll(entry, "*", star))
		places := []string{entry, path.Join(entry, "index")}
		if top, rest, _ := strings.Cut(entry, "/"); outputFolders[top] {
			places = slices.Insert(places, 0, path.Join("src", strings.TrimSuffix(rest, path.Ext(rest))))
		}
		for _, place := range places {
			if file := m.file(path.Join(home, place)); file != "" && !strings.Contains(path.Base(file), ".d.") {
				return file
			}
		}
	}
	return ""
}

// leafStrings returns the strings in a JSON value: those of an array in order, and of conditions by name.
func leafStrings(value any) []string {
	var leaves []string
	switch v := value.(type) {
	case string:
		return []string{v}
	case []any:
		for _, item := range v {
			leaves = append(leaves, leafStrings(item)...)
		}
	case map[string]any:
		for _, condition := range slices.Sorted(maps.Keys(v)) {
			if condition != "browser" && !strings.HasPrefix(condition, ".") {
				leaves = append(leaves, leafStrings(v[condition])...)
			}
		}
	}
	return leaves
}
