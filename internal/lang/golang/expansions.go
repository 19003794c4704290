package golang

import (
	"go/ast"
	"go/token"
	"slices"
)

// maxExpansion bounds a constant's text or a type's parts, once the names in it are written out.
const maxExpansion = 16 << 20

// expansions measures the constants and types of a file or a package. Sixty that each double the one before would hang go/types.
type expansions struct {
	names []*ast.Ident
	// definitions holds, for each name, what any scope defines it as.
	definitions map[string][]ast.Expr
	aliases     map[string]bool
	sizes       map[string]int
	// imports holds the measured packages whose names can be used, by their qualifier. That of bare names is ".".
	imports map[string][]*expansions
}

func newExpansions() *expansions {
	return &expansions{
		definitions: map[string][]ast.Expr{}, aliases: map[string]bool{}, sizes: map[string]int{}, imports: map[string][]*expansions{},
	}
}

// expansionsOf collects the declarations of an importer's files, and the packages that they use.
func expansionsOf(from *importer) *expansions {
	e := newExpansions()
	for _, file := range from.files {
		for _, spec := range file.Imports {
			dir, inProject := from.front.resolve(from.dir, importPath(spec))
			if !inProject || from.cut != nil && from.cut(dir) {
				continue
			}
			imported := from.front.imported(dir)
			qualifier := imported.types.Name()
			if spec.Name != nil {
				qualifier = spec.Name.Name
			}
			if !slices.Contains(e.imports[qualifier], imported.sizes) {
				e.imports[qualifier] = append(e.imports[qualifier], imported.sizes)
			}
		}
		for node := range ast.Preorder(file) {
			if decl, ok := node.(*ast.GenDecl); ok {
				e.declare(decl)
			}
		}
	}
	return e
}

// excess measures every name, and returns where the first that is too large stands.
func (e *expansions) excess() (pos token.Pos, cause string) {
	for _, name := range e.names {
		if e.named(name.Name, 0) > maxExpansion {
			return name.Pos(), name.Name + " is too large once the names in it are written out"
		}
	}
	return token.NoPos, ""
}

// imported returns the size of another package's name, and whether it is an alias.
func (e *expansions) imported(qualifier ast.Expr, name string) (size int, alias bool) {
	key := "."
	if written, ok := qualifier.(*ast.Ident); ok {
		key = written.Name
	}
	for _, other := range e.imports[key] {
		size, alias = max(size, other.sizes[name]), alias || other.aliases[name]
	}
	return size, alias
}

func (e *expansions) declare(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			e.define(spec.Name, spec.Type)
			if spec.Assign.IsValid() {
				e.aliases[spec.Name.Name] = true
			}
		case *ast.ValueSpec:
			for i := 0; decl.Tok == token.CONST && i < min(len(spec.Names), len(spec.Values)); i++ {
				e.define(spec.Names[i], spec.Values[i])
			}
		}
	}
}

func (e *expansions) define(name *ast.Ident, as ast.Expr) {
	e.names, e.definitions[name.Name] = append(e.names, name), append(e.definitions[name.Name], as)
}

func (e *expansions) named(name string, depth int) int {
	size, known := e.sizes[name]
	if known || depth > maxDepth {
		return size
	}
	// A name that leads back to itself adds nothing.
	e.sizes[name] = 0
	size, _ = e.imported(nil, name)
	for _, definition := range e.definitions[name] {
		size = max(size, e.measure(definition, depth+1))
	}
	e.sizes[name] = size
	return size
}

func (e *expansions) measure(expr ast.Expr, depth int) (size int) {
	add := func(n int) { size = min(size+n, maxExpansion+1) }
	switch expr := expr.(type) {
	case *ast.Ident:
		add(e.named(expr.Name, depth))
	case *ast.SelectorExpr:
		size, _ = e.imported(expr.X, expr.Sel.Name)
	case *ast.CallExpr:
		// A conversion, or min or max, passes a constant on.
		for _, arg := range expr.Args {
			size = max(size, e.measure(arg, depth+1))
		}
	case *ast.BasicLit:
		if expr.Kind == token.STRING {
			add(len(expr.Value))
		}
	case *ast.ParenExpr:
		add(e.measure(expr.X, depth+1))
	case *ast.BinaryExpr:
		if expr.Op == token.ADD {
			add(e.measure(expr.X, depth+1) + e.measure(expr.Y, depth+1))
		}
	case *ast.ArrayType:
		if expr.Len == nil {
			return e.aliasesIn(expr, depth)
		}
		add(e.measure(expr.Elt, depth+1))
	case *ast.StructType:
		for _, field := range expr.Fields.List {
			for range max(1, len(field.Names)) {
				add(1 + e.measure(field.Type, depth+1))
			}
		}
	default:
		return e.aliasesIn(expr, depth)
	}
	return size
}

// aliasesIn measures a type that only refers to others, such as a map. Comparing two of them writes out their aliases.
func (e *expansions) aliasesIn(expr ast.Expr, depth int) (size int) {
	for node := range ast.Preorder(expr) {
		alias := false
		switch name := node.(type) {
		case *ast.Ident:
			_, alias = e.imported(nil, name.Name)
			alias = alias || e.aliases[name.Name]
		case *ast.SelectorExpr:
			_, alias = e.imported(name.X, name.Sel.Name)
		}
		if alias {
			size = min(size+1+e.measure(node.(ast.Expr), depth), maxExpansion+1)
		}
	}
	return size
}
