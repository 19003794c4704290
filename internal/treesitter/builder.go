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

// Define assigns a variable of the current function.
func Define(at ir.Span, name string, value ir.Expr) *ir.Assign {
	return &ir.Assign{Span: at, Target: &ir.Var{Span: at, Name: name}, Value: value, Define: true}
}

// After gives value after running stmts, if there are any.
func After(at ir.Span, stmts []ir.Stmt, value ir.Expr) ir.Expr {
	if len(stmts) == 0 {
		return value
	}
	return &ir.Do{Span: at, Body: stmts, Value: value}
}

// Call calls fun with positional arguments.
func Call(at ir.Span, fun ir.Expr, args ...ir.Expr) *ir.Call {
	call := &ir.Call{Span: at, Fun: fun}
	for _, arg := range args {
		call.Args = append(call.Args, ir.Arg{Value: arg})
	}
	return call
}

// CallMethod calls a method of a variable.
func CallMethod(at ir.Span, variable, method string, arg ir.Expr) *ir.Call {
	return Call(at, &ir.Member{Span: at, X: &ir.Var{Span: at, Name: variable}, Name: method}, arg)
}

// Yields is the variable in which a generator collects what it yields.
const Yields = "#yields"

// Generator turns a generator's body into one that returns Yields.
func Generator(at ir.Span, body []ir.Stmt) []ir.Stmt {
	return slices.Concat([]ir.Stmt{Define(at, Yields, &ir.List{Span: at})}, body,
		[]ir.Stmt{&ir.Return{Span: at, Value: &ir.Var{Span: at, Name: Yields}}})
}

// NameClosure gives a nameless function the name of the variable, property or key that it is stored under.
func NameClosure(value, target ir.Expr) {
	literal, ok := value.(*ir.FuncLit)
	if !ok || literal.Func.Name != "" {
		return
	}
	switch t := target.(type) {
	case *ir.Var:
		literal.Func.Name, _, _ = strings.Cut(t.Name, "#")
	case *ir.Member:
		literal.Func.Name = t.Name
	case *ir.Str:
		literal.Func.Name = t.Value
	}
}

// Integer lowers a numeric literal: to an Int if it is a whole number that fits, and otherwise to Unknown.
func Integer(n Node) ir.Expr {
	value, err := strconv.ParseInt(n.Text(), 0, strconv.IntSize)
	if err != nil {
		return &ir.Unknown{Span: n.Span()}
	}
	return &ir.Int{Span: n.Span(), Value: int(value)}
}

// Signed lowers a unary arithmetic operator.
func Signed(at ir.Span, operator string, x ir.Expr) ir.Expr {
	if number, ok := x.(*ir.Int); ok && operator == "-" {
		return &ir.Int{Span: at, Value: -number.Value}
	}
	return &ir.Unknown{Span: at, Parts: []ir.Expr{x}}
}

var operators = map[string]struct {
	op               ir.Op
	swapped, negated bool
}{
	"+": {op: ir.Add}, "-": {op: ir.Subtract}, "/": {op: ir.Divide}, "%": {op: ir.Modulo}, "|": {op: ir.Union},
	"==": {op: ir.Equal}, "===": {op: ir.Equal}, "is": {op: ir.Equal},
	"!=": {op: ir.Equal, negated: true}, "!==": {op: ir.Equal, negated: true}, "is not": {op: ir.Equal, negated: true},
	"<": {op: ir.Less}, ">": {op: ir.Less, swapped: true},
	">=": {op: ir.Less, negated: true}, "<=": {op: ir.Less, swapped: true, negated: true},
	"in": {op: ir.In}, "not in": {op: ir.In, negated: true},
	"and": {op: ir.And}, "&&": {op: ir.And}, "or": {op: ir.Or}, "||": {op: ir.Or}, "??": {op: ir.Coalesce},
}

// Binary lowers a binary operator of either language. One that the IR lacks gives Unknown.
func Binary(at ir.Span, operator string, x, y ir.Expr) ir.Expr {
	form, ok := operators[operator]
	if !ok {
		return &ir.Unknown{Span: at, Parts: []ir.Expr{x, y}}
	}
	if form.swapped {
		x, y = y, x
	}
	binary := &ir.Binary{Span: at, Op: form.op, X: x, Y: y}
	if form.negated {
		return &ir.Not{Span: at, X: binary}
	}
	return binary
}

// Join lowers the parts of a string: to a Str if all are text, and otherwise to a Concat with adjacent texts merged.
func Join(at ir.Span, parts []ir.Expr) ir.Expr {
	var merged []ir.Expr
	var text strings.Builder
	flush := func() {
		if text.Len() > 0 {
			merged = append(merged, &ir.Str{Span: at, Value: text.String()})
			text.Reset()
		}
	}
	for _, part := range parts {
		if str, ok := part.(*ir.Str); ok {
			text.WriteString(str.Value)
			continue
		}
		flush()
		merged = append(merged, part)
	}
	if len(merged) == 0 {
		return &ir.Str{Span: at, Value: text.String()}
	}
	flush()
	return &ir.Concat{Span: at, Parts: merged}
}

// Set returns the set of the words in a text.
func Set(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
