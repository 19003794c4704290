package ir

// Node is an expression or a statement. All nodes are pointers.
type Node interface{ At() Span }

// Is reports whether a node is of some type.
func Is[T Node](node Node) bool {
	_, ok := node.(T)
	return ok
}

// Expr is a node that has a value.
type Expr = Node

// Str is a string constant. Go's named constants and rune literals are folded to one where they are used.
type Str struct {
	Span
	Value string
}

// Int is an integer constant.
type Int struct {
	Span
	Value int
}

// Bool is a boolean constant.
type Bool struct {
	Span
	Value bool
}

// Nil is nil, None or undefined, and with Null set JavaScript's null. In Go it also serves as any zero value.
type Nil struct {
	Span
	Null bool
}

// Regexp is a regular expression literal. Flags other than i and g are dropped.
type Regexp struct {
	Span
	Pattern            string
	IgnoreCase, Global bool
}

// Unknown is a value that the IR does not model. Its parts are still evaluated.
type Unknown struct {
	Span
	Parts []Expr
}

// Var is a variable of this function, an enclosing one, or the file. Functions have one flat scope, so a front end
// renames a variable that shadows another by adding "#" and a number. Made-up variables start with "#".
type Var struct {
	Span
	Name string
}

// Import is a top-level name of a project file, or with no Name that file as a module. Go uses it for every
// package-level name, in the same file too. A Python package's submodule is a Member of its __init__.py.
type Import struct {
	Span
	File, Name string
}

// Lib is a name from outside the project, qualified by its import path: "os/exec.Command", "subprocess.run", "os",
// "child_process.spawn" (no "node:"), "process", "len", "append". A Member of a Lib is the longer name.
// A JavaScript package's default export and namespace are both the bare package name.
type Lib struct {
	Span
	Name string
}

// Send is the Lib that Go's `channel <- value` calls with both.
const Send = "<-"

// Embed is the Lib that gives the text of a file which Go embeds, called with the file's path.
const Embed = "go:embed"

// Member is X.Name, and X?.Name. Type is X's static type where the front end knows it. Go's promotion through
// embedded fields is spelled out.
type Member struct {
	Span
	X    Expr
	Name string
	Type Type
}

// Index is X[Key].
type Index struct {
	Span
	X, Key Expr
}

// Bounds returns the key of a target such as Python's x[1:2], which is a slice of nothing, or nil for any other.
func (n *Index) Bounds() *Slice {
	if slice, ok := n.Key.(*Slice); ok && Is[*Nil](slice.X) {
		return slice
	}
	return nil
}

// Slice is X[Low:High]. Either bound may be nil.
type Slice struct {
	Span
	X, Low, High Expr
}

// Call is a call or a `new`. Several results come back as a list. Conversions and casts are dropped.
type Call struct {
	Span
	Fun  Expr
	Args []Arg
	// Concurrent marks Go's go statement, and Awaited the operand of an await.
	Concurrent, Awaited bool
}

// Arg is an argument, or an item of a list.
type Arg struct {
	// Name is set for a keyword argument.
	Name  string
	Value Expr
	// Spread is `xs...`, `*xs` or `...xs`; Keywords is `**kwargs`.
	Spread, Keywords bool
}

// Concat joins its parts as strings: an f-string or a template literal.
type Concat struct {
	Span
	Parts []Expr
}

// Op is a binary operator.
type Op uint8

// The binary operators. Inequalities are written with Not and swapped operands.
const (
	// Add is + on numbers, strings and lists.
	Add Op = iota + 1
	// Subtract is - on numbers and sets.
	Subtract
	// Divide is /, which joins paths in Python.
	Divide
	// Modulo is %, which formats in Python.
	Modulo
	// Union is | on sets and dictionaries.
	Union
	// Intersect is & on sets.
	Intersect
	// Equal is ==, === and `is`. JavaScript's `x == null` compares with a Nil too: null and undefined are equal.
	Equal
	Less
	// In reports whether Y has the key, item or substring X. Go's `v, ok := m[k]` is a List of an Index and an In.
	In
	// And, Or and Coalesce (??) evaluate Y only if needed, and give one of their operands.
	And
	Or
	Coalesce
)

// Binary is X Op Y.
type Binary struct {
	Span
	Op   Op
	X, Y Expr
}

// Operator spells a language's operator with an Op: `a <= b` is Less, swapped and negated.
type Operator struct {
	Op               Op
	Swapped, Negated bool
}

// Of returns the operator applied to x and y.
func (o Operator) Of(at Span, x, y Expr) Expr {
	if o.Swapped {
		x, y = y, x
	}
	binary := &Binary{Span: at, Op: o.Op, X: x, Y: y}
	if o.Negated {
		return &Not{Span: at, X: binary}
	}
	return binary
}

// Not is the negation of X's truth.
type Not struct {
	Span
	X Expr
}

// Cond is `If ? Then : Else`.
type Cond struct {
	Span
	If, Then, Else Expr
}

// List is a list, tuple, slice or array, or with Set a Python set. make([]T, 0, n) is an empty one, and make([]T, n)
// a call of the Lib "make" with n.
type List struct {
	Span
	Items []Arg
	Set   bool
}

// Record is a dictionary, map, object or, with a Type, a Go struct (an unnamed struct has the Type name "struct").
type Record struct {
	Span
	Type   Type
	Fields []Field
}

// Field is an entry of a Record. With no Key, Value is spread into the record.
type Field struct {
	Key, Value Expr
}

// FuncLit is a function as a value.
type FuncLit struct {
	Func *Func
}

// At returns the function's span.
func (f *FuncLit) At() Span { return f.Func.Span }

// Do runs statements in the current function and then gives Value: a comprehension, an assignment used as a value.
// In shell it has no Value, and gives the status of its last statement.
type Do struct {
	Span
	Body  []Stmt
	Value Expr
}

// AddressOf is Go's &X where X is a variable or a field. &T{…} is the Record alone.
type AddressOf struct {
	Span
	X Expr
}

// Deref is Go's *X.
type Deref struct {
	Span
	X Expr
	// Copy gives a copy of the struct that X is or points to. Elsewhere a struct is shared.
	Copy bool
}
