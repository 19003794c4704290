package golang

import (
	"fmt"
	"go/ast"
	"go/token"
)

// The limits past which a file is refused.
const (
	// maxDepth bounds the syntax tree, and so the recursion of everything that walks it or its IR.
	maxDepth = 2000
	// maxNodes bounds the syntax tree of a file that is lowered.
	maxNodes = 1_000_000
	// maxExpansion bounds a constant's text or a type's parts, once the names in it are written out.
	maxExpansion = 16 << 20
)

// excess returns where a file first goes past a limit, and how.
func excess(file *ast.File, nodeLimit int) (pos token.Pos, cause string) {
	var depth, nodes int
	sizes := expansions{definitions: map[string][]ast.Expr{}, aliases: map[string]bool{}, sizes: map[string]int{}}
	ast.Inspect(file, func(node ast.Node) bool {
		switch {
		case node == nil:
			depth--
			return true
		case cause != "":
			return false
		case depth == maxDepth:
			pos, cause = node.Pos(), fmt.Sprintf("nested more than %d levels deep", maxDepth)
		case nodes == nodeLimit:
			pos, cause = node.Pos(), fmt.Sprintf("more than %d syntax nodes", nodeLimit)
		}
		if decl, ok := node.(*ast.GenDecl); ok {
			sizes.declare(decl)
		}
		depth++
		nodes++
		return cause == ""
	})
	for _, name := range sizes.names {
		if cause == "" && sizes.named(name.Name, 0) > maxExpansion {
			pos, cause = name.Pos(), fmt.Sprintf("%s is too large once the names in it are written out", name.Name)
		}
	}
	return pos, cause
}

// expansions measures a file's constants and types. Sixty that each double the one before would hang go/types.
type expansions struct {
	names []*ast.Ident
	// definitions holds, for each name, what any scope defines it as.
	definitions map[string][]ast.Expr
	aliases     map[string]bool
	sizes       map[string]int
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
		if name, ok := node.(*ast.Ident); ok && e.aliases[name.Name] {
			size = min(size+1+e.named(name.Name, depth), maxExpansion+1)
		}
	}
	return size
}
