package python

import (
	"path"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

// importSpec is one name of an import statement: `import module [as local]` or `from module import name [as local]`.
type importSpec struct {
	at ir.Span
	// level counts the dots before module.
	level               int
	module, name, local string
	// topPackage marks `import a.b`, which binds a.
	topPackage bool
}

func importSpecs(statement ts.Node) []importSpec {
	from := statement.Field("module_name")
	var base importSpec
	if from.Kind() == "relative_import" {
		base.level = strings.Count(from.Find("import_prefix").Text(), ".")
		base.module = dotted(from.Find("dotted_name"))
	} else {
		base.module = dotted(from)
	}
	if statement.Has("wildcard_import") {
		base.name = "*"
		return []importSpec{base}
	}
	var specs []importSpec
	for _, item := range statement.Fields("name") {
		spec, name := base, item
		if item.Kind() == "aliased_import" {
			name, spec.local = item.Field("name"), item.Field("alias").Text()
		}
		if from.Exists() {
			spec.name = dotted(name)
		} else {
			spec.module, spec.topPackage = dotted(name), spec.local == ""
		}
		if spec.at = item.Span(); spec.local == "" {
			spec.local = name.First().Text()
		}
		specs = append(specs, spec)
	}
	return specs
}

func dotted(name ts.Node) string {
	var parts []string
	for part := range name.Children() {
		parts = append(parts, part.Text())
	}
	return strings.Join(parts, ".")
}

// importStatement assigns the imported names that other files can see, or that other statements assign too.
func (l *lowerer) importStatement(n ts.Node) []ir.Stmt {
	var stmts []ir.Stmt
	for _, spec := range importSpecs(n) {
		if spec.name == "*" {
			continue
		}
		value := l.reference(spec.at, l.modules.resolve(l.path, spec))
		if b := l.lookup(spec.local); b == nil || b.imported == nil || l.scope.parent == nil {
			stmts = append(stmts, l.assignName(spec.at, spec.local, value))
		}
		if spec.topPackage {
			spec.topPackage = false
			l.reference(spec.at, l.modules.resolve(l.path, spec))
		}
	}
	return stmts
}

// reference lowers a use of something imported, and notes its file.
func (l *lowerer) reference(at ir.Span, t target) ir.Expr {
	switch {
	case t.lib != "":
		return &ir.Lib{Span: at, Name: t.lib}
	case t.file != "":
		l.Imported(t.file)
		return &ir.Import{Span: at, File: t.file, Name: t.name}
	}
	unknown := &ir.Unknown{Span: at}
	if t.folder != "" {
		l.namespaces[unknown] = t.folder
	}
	return unknown
}

// member lowers x.name, to a longer name where x is a module or a library's name.
func (l *lowerer) member(at ir.Span, x ir.Expr, name string) ir.Expr {
	var module target
	switch x := x.(type) {
	case *ir.Lib:
		if !libraryValues[x.Name] {
			module.lib = x.Name
		}
	case *ir.Import:
		if x.Name == "" {
			module.file = x.File
			if path.Base(x.File) == initFile {
				module = l.modules.at(path.Dir(x.File))
			}
		}
	case *ir.Unknown:
		module.folder = l.namespaces[x]
	}
	if module == (target{}) {
		return &ir.Member{Span: at, X: x, Name: name}
	}
	return l.reference(at, l.modules.member(l.path, module, name))
}

// libName returns the name of a Lib, or of the Lib that a Call calls.
func libName(x ir.Expr) string {
	if call, ok := x.(*ir.Call); ok {
		x = call.Fun
	}
	if lib, ok := x.(*ir.Lib); ok {
		return lib.Name
	}
	return ""
}
