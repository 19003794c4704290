package javascript

import (
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

// target is what an import stands for: a library's name, a project file, or a name that one exports.
// The zero target is an import of something that is not code, or is not there.
type target struct {
	lib, file, name string
	// namespace marks `import * as`, whose members are certain to be exported names.
	namespace bool
}

// export returns a name that a module exports.
func (t target) export(name string) target {
	switch {
	case t.file != "":
		return target{file: t.file, name: name}
	case t.lib != "" && name != defaultName:
		return target{lib: t.lib + "." + name}
	}
	return t
}

// reference lowers a use of something imported, and notes its file.
func (l *lowerer) reference(at ir.Span, t target) ir.Expr {
	switch {
	case t.isData():
		return ts.Call(at, &ir.Lib{Span: at, Name: "JSON.parse"}, &ir.Unknown{Span: at})
	case t.lib != "":
		return &ir.Lib{Span: at, Name: t.lib}
	case t.file != "":
		l.Imported(t.file)
		return &ir.Import{Span: at, File: t.file, Name: t.name}
	}
	return &ir.Unknown{Span: at}
}

// source resolves the module after `from`.
func (l *lowerer) source(statement ts.Node) target {
	return l.modules.resolve(l.path, keyText(statement.Field("source")))
}

// eachImport calls found with each name that an import statement binds.
func (l *lowerer) eachImport(n ts.Node, found func(name ts.Node, t target)) {
	if clause := n.Find("import_require_clause"); clause.Exists() {
		found(clause.First(), l.source(clause))
		return
	}
	module := l.source(n)
	l.reference(n.Span(), module)
	for part := range n.Find("import_clause").Children() {
		switch part.Kind() {
		case "identifier":
			found(part, module.export(defaultName))
		case "namespace_import":
			found(part.First(), target{lib: module.lib, file: module.file, namespace: true})
		case "named_imports":
			for specifier := range part.Children() {
				found(exportedAs(specifier), module.export(keyText(specifier.Field("name"))))
			}
		}
	}
}

// exportedAs returns the b of `a as b`, or else the a.
func exportedAs(specifier ts.Node) ts.Node {
	if alias := specifier.Field("alias"); alias.Exists() {
		return alias
	}
	return specifier.Field("name")
}

func (l *lowerer) declareImports(n ts.Node) {
	l.eachImport(n, func(name ts.Node, t target) {
		// A file may import a type and declare a value of the same name.
		if l.scope.names[name.Text()] == nil {
			l.declare(name.Text()).imported = &t
		}
	})
}

// erasedImports returns the project's files that a module imports or exports from only for their types.
func (l *lowerer) erasedImports(root ts.Node) []string {
	sources := func(forTypes bool) (files []string) {
		for statement := range root.Children() {
			if statement.Field("source").Exists() && statement.Has("type") == forTypes {
				files = append(files, l.source(statement).file)
			}
		}
		return files
	}
	erased := slices.DeleteFunc(sources(true), func(file string) bool { return file == "" })
	if len(erased) == 0 {
		return nil
	}
	loaded := slices.Concat(l.loadedByCall, sources(false))
	return slices.DeleteFunc(erased, func(file string) bool { return slices.Contains(loaded, file) })
}

// importStatement assigns the imported names, which other files may import through this one.
func (l *lowerer) importStatement(n ts.Node) []ir.Stmt {
	var stmts []ir.Stmt
	l.eachImport(n, func(name ts.Node, t target) {
		if b := l.lookup(name.Text()); b != nil && b.imported != nil {
			stmts = append(stmts, l.define(name.Span(), name, l.reference(name.Span(), t)))
		}
	})
	return stmts
}

// declareRequired makes imports of the names in `const a = require("m")` and `const {a, b: c} = require("m")`.
func (l *lowerer) declareRequired(declarator ts.Node) {
	module, ok := l.required(declarator.Field("value"))
	if !ok {
		return
	}
	bind := func(name ts.Node, t target) {
		if b := l.lookup(name.Text()); b != nil && b.declarations == 1 && !l.reassigned[name.Text()] {
			b.imported = &t
		}
	}
	pattern := declarator.Field("name")
	if pattern.Kind() == "identifier" {
		bind(pattern, module)
	}
	if pattern.Kind() != "object_pattern" || !module.hasExports() {
		return
	}
	for property := range pattern.Children() {
		key, value := property.Field("key"), property.Field("value")
		if property.Kind() == "shorthand_property_identifier_pattern" {
			bind(property, module.export(property.Text()))
		} else if key.Kind() == "property_identifier" && value.Kind() == "identifier" {
			bind(value, module.export(key.Text()))
		}
	}
}

// hasExports reports whether t's members are names, and not parts of a value.
func (t target) hasExports() bool { return t.name == "" && !libraryValues[t.lib] && !t.isData() }

func (t target) isData() bool { return strings.HasSuffix(t.lib, ".json") }

// interopHelpers are what compilers wrap a require in.
var interopHelpers = ts.Set("__importDefault __importStar __toESM _interopRequireDefault _interopRequireWildcard")

// required returns what an expression imports: require("m"), await import("m"), or a name of one of them.
func (l *lowerer) required(n ts.Node) (target, bool) {
	if n = unwrap(n); n.Kind() == "member_expression" {
		module, ok := l.requireCall(unwrap(n.Field("object")))
		name := n.Field("property").Text()
		return module.export(name), ok && module.hasExports() && name != "then"
	}
	return l.requireCall(n)
}

func (l *lowerer) requireCall(n ts.Node) (target, bool) {
	if n.Kind() != "call_expression" {
		return target{}, false
	}
	callee, argument := n.Field("function"), n.Field("arguments").First()
	switch name := calleeName(n); {
	case name == "createRequire":
		return target{lib: "require"}, true
	case interopHelpers[name]:
		return l.requireCall(argument)
	case callee.Kind() == "import" || l.isRequire(callee):
		if specifier, ok := constantSpecifier(argument); ok {
			module := l.modules.resolve(l.path, specifier)
			l.loadedByCall = append(l.loadedByCall, module.file)
			return module, true
		}
	}
	return target{}, false
}

// calleeName returns the f of a call f() or x.f().
func calleeName(call ts.Node) string {
	callee := call.Field("function")
	if callee.Kind() == "identifier" {
		return callee.Text()
	}
	return callee.Field("property").Text()
}

func (l *lowerer) isRequire(callee ts.Node) bool {
	if callee.Kind() != "identifier" {
		return calleeName(callee) == "createRequire"
	}
	if b := l.lookup(callee.Text()); b != nil {
		return b.imported != nil && b.imported.lib == "require"
	}
	return callee.Text() == "require"
}

// constantSpecifier reads a string, or path.join(__dirname, "strings"…).
func constantSpecifier(n ts.Node) (string, bool) {
	if isPlainString(n) {
		return keyText(n), true
	}
	arguments := n.Field("arguments")
	if name := calleeName(n); name != "join" && name != "resolve" || arguments.First().Text() != "__dirname" {
		return "", false
	}
	var parts []string
	for part := range arguments.Children() {
		if isPlainString(part) {
			parts = append(parts, keyText(part))
		} else if part != arguments.First() {
			return "", false
		}
	}
	return "./" + path.Join(parts...), true
}

// libraryValues are the library names that hold data: what follows one is a Member, not part of the name.
var libraryValues = ts.Set(`Bun.argv Bun.env Bun.main Deno.args Deno.env __dirname __filename bun.env import.meta.dir
	import.meta.dirname import.meta.env import.meta.filename import.meta.main import.meta.path import.meta.url
	os.EOL path.delimiter path.sep process.argv process.argv0 process.env process.execArgv process.execPath
	process.pid process.platform require.main super`)

// member lowers x.name, to a longer name where x is a library's name.
func (l *lowerer) member(at ir.Span, x ir.Expr, name string) ir.Expr {
	lib, ok := x.(*ir.Lib)
	switch {
	case !ok || libraryValues[lib.Name]:
		return &ir.Member{Span: at, X: x, Name: name}
	case lib.Name == "module" && name == exportsName:
		l.usesExports = true
		return &ir.Var{Span: at, Name: exportsName}
	case lib.Name == "globalThis" || lib.Name == "global":
		return &ir.Lib{Span: at, Name: name}
	case name == defaultName && !strings.Contains(path.Base(lib.Name), "."):
		return &ir.Lib{Span: at, Name: lib.Name}
	}
	return &ir.Lib{Span: at, Name: lib.Name + "." + name}
}

// namespaceExport returns ns.name, where ns is bound by `import * as ns` from a project file.
func (l *lowerer) namespaceExport(object, name ts.Node) (target, bool) {
	if object.Kind() == "identifier" {
		if b := l.lookup(object.Text()); b != nil && b.imported != nil && b.imported.namespace && b.imported.file != "" {
			return b.imported.export(name.Text()), true
		}
	}
	return target{}, false
}
