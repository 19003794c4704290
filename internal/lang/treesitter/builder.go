package treesitter

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// Builder holds what lowering one file needs in any language: made-up names, and the files imported so far.
type Builder struct {
	names   int
	imports map[string]bool
}

// Rename returns a name that no other variable of the file has. With no name it makes one up.
func (b *Builder) Rename(name string) string {
	b.names++
	return name + "#" + strconv.Itoa(b.names)
}

// Imported notes that the file imports a project file.
func (b *Builder) Imported(path string) {
	if b.imports == nil {
		b.imports = map[string]bool{}
	}
	b.imports[path] = true
}

// Finish returns the lowered file, whose top level is body.
func (b *Builder) Finish(tree *Tree, language ir.Language, body []ir.Stmt, reexports []string) *ir.File {
	delete(b.imports, tree.path)
	return &ir.File{
		Path:       tree.path,
		Language:   language,
		Main:       &ir.Func{Span: tree.Span(), Body: body},
		Imports:    slices.Sorted(maps.Keys(b.imports)),
		Reexports:  reexports,
		Directives: tree.Directives(),
	}
}

// Hold makes a value usable several times while it is evaluated once. It appends what that takes to stmts, and
// returns a function that gives a new node for each use.
func (b *Builder) Hold(value ir.Expr, stmts *[]ir.Stmt) func() ir.Expr {
	switch v := value.(type) {
	case *ir.Var:
		return copies(v)
	case *ir.Lib:
		return copies(v)
	case *ir.Import:
		return copies(v)
	case *ir.Str:
		return copies(v)
	case *ir.Int:
		return copies(v)
	}
	name := b.Rename("")
	*stmts = append(*stmts, Define(value.At(), name, value))
	return copies(&ir.Var{Span: value.At(), Name: name})
}

// HoldTarget is Hold for a target that is both read and written, as in `x[f()] += 1`.
func (b *Builder) HoldTarget(target ir.Expr, stmts *[]ir.Stmt) func() ir.Expr {
	switch t := target.(type) {
	case *ir.Member:
		x := b.holdObject(t.X, stmts)
		return func() ir.Expr { return &ir.Member{Span: t.Span, X: x(), Name: t.Name} }
	case *ir.Index:
		x, key := b.holdObject(t.X, stmts), b.Hold(t.Key, stmts)
		return func() ir.Expr { return &ir.Index{Span: t.Span, X: x(), Key: key()} }
	}
	return b.Hold(target, stmts)
}

func (b *Builder) holdObject(object ir.Expr, stmts *[]ir.Stmt) func() ir.Expr {
	if _, ok := object.(*ir.Member); ok {
		return b.HoldTarget(object, stmts)
	}
	return b.Hold(object, stmts)
}

func copies[T any, P interface {
	*T
	ir.Expr
}](node P) func() ir.Expr {
	return func() ir.Expr {
		clone := *node
		return P(&clone)
	}
}

// Set returns the set of the words in a text.
func Set(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
