package mention

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	gomodule "golang.org/x/mod/module"

	"github.com/envlint/envlint/internal/ir"
)

// commands returns the first file of each command that a project installs, by its name.
func commands(program ir.Program) map[string]string {
	entries := map[string]string{}
	for _, file := range program.Paths(ir.Go) {
		if path.Base(file) == "main.go" {
			entries[goCommand(program, path.Dir(file))] = file
		}
	}
	for _, file := range program.Paths(ir.Python) {
		// python -m runs a package by this file.
		if path.Base(file) == "__main__.py" {
			entries[path.Base(path.Dir(file))] = file
		}
	}
	if data, ok := program.(ir.Data); ok {
		for _, manifest := range data.DataPaths() {
			switch dir := path.Dir(manifest); path.Base(manifest) {
			case "package.json":
				for name, file := range texts(field(data.Data(manifest), "bin")) {
					entries[name] = nodeSource(program, dir, path.Clean(file))
				}
			case "pyproject.toml":
				for name, function := range texts(field(field(data.Data(manifest), "project"), "scripts")) {
					entries[name] = pythonSource(program, dir, function)
				}
			}
		}
	}
	delete(entries, "")
	return entries
}

// goCommand returns the name that go build gives the command in a folder.
func goCommand(program ir.Program, dir string) string {
	if module := modfile.ModulePath(textOf(program, path.Join(dir, "go.mod"))); module != "" {
		withoutVersion, _, _ := gomodule.SplitPathVersion(module)
		return path.Base(withoutVersion)
	}
	return path.Base(dir)
}

// nodeSource returns the source of a package's file, which may be compiled into another folder.
func nodeSource(program ir.Program, dir, file string) string {
	stem := strings.TrimSuffix(file, path.Ext(file))
	_, inner, _ := strings.Cut(stem, "/")
	return firstSource(program, ir.JavaScript, path.Join(dir, file), path.Join(dir, "src", inner+".ts"), path.Join(dir, inner+".ts"))
}

// pythonSource returns the file of an entry point such as pool.cli:main.
func pythonSource(program ir.Program, dir, function string) string {
	module, _, _ := strings.Cut(function, ":")
	stem := strings.ReplaceAll(module, ".", "/")
	var candidates []string
	for _, root := range []string{dir, path.Join(dir, "src")} {
		candidates = append(candidates, path.Join(root, stem+".py"), path.Join(root, stem, "__init__.py"))
	}
	return firstSource(program, ir.Python, candidates...)
}

func firstSource(program ir.Program, language ir.Language, candidates ...string) string {
	for _, file := range candidates {
		if _, found := slices.BinarySearch(program.Paths(language), file); found {
			return file
		}
	}
	return ""
}

// texts returns the fields of a record that hold strings.
func texts(table ir.Expr) map[string]string {
	found := map[string]string{}
	if record, ok := table.(*ir.Record); ok {
		for _, entry := range record.Fields {
			key, isNamed := entry.Key.(*ir.Str)
			if value, ok := entry.Value.(*ir.Str); ok && isNamed {
				found[key.Value] = value.Value
			}
		}
	}
	return found
}

// field returns the value of a record's field, or nil.
func field(table ir.Expr, name string) ir.Expr {
	if record, ok := table.(*ir.Record); ok {
		for _, entry := range record.Fields {
			if key, ok := entry.Key.(*ir.Str); ok && key.Value == name {
				return entry.Value
			}
		}
	}
	return nil
}
