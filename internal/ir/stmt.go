package ir

// Stmt is a node that is run for its effect. Any Expr may stand as one, and so may a *Class as a value.
type Stmt = Node

// Assign stores Value in Target: a Var, Import, Member, Index or Deref, or a List of targets that takes a list apart
// (a nil Value skips an item, and a Spread takes the rest). `x += y` is `x = x + y`.
// Objects are taken apart with plain statements: a rest pattern is a Record that spreads the object, then Deletes.
type Assign struct {
	Span
	Target, Value Expr
	// Define puts a Var in the current function; otherwise the nearest enclosing one that has it is changed.
	Define bool
	// Type is the variable's declared type, if any.
	Type Type
}

// Delete removes a Member or an Index. It may stand as an expression. Go's delete(m, k) is one too.
type Delete struct {
	Span
	Target Expr
}

// If is a branch. A switch or a match is a chain of them, inside a Block where it can be broken out of.
type If struct {
	Span
	Cond       Expr
	Then, Else []Stmt
}

// Range loops over a collection. Key gets each index or map key, and Value each item or map value, as in Go
// (JavaScript's for-in has a Key). With Items set, Value gets what Python's for and JavaScript's for-of give.
// Both are optional targets as in Assign, and are defined in the current function.
type Range struct {
	Span
	Label      string
	Key, Value Expr
	Over       Expr
	Items      bool
	Body       []Stmt
}

// While loops as long as Cond holds, or for ever if it is nil. Post runs after each round, also after a continue.
type While struct {
	Span
	Label string
	Cond  Expr
	Body  []Stmt
	Post  []Stmt
}

// Block is a run of statements that a Break can leave. An unlabelled Break leaves the nearest Block or loop.
type Block struct {
	Span
	Label string
	Body  []Stmt
}

// Break leaves a Block or a loop, or with Continue goes on to a loop's next round.
type Break struct {
	Span
	Label    string
	Continue bool
}

// Return leaves the function. Several results are a List, and Go's bare return lists the named results.
type Return struct {
	Span
	Value Expr
}

// Throw is raise, throw or panic.
type Throw struct {
	Span
	Value Expr
}

// Try runs Body, then on failure one of Handlers, then Finally. Python's else is part of Body.
type Try struct {
	Span
	Body     []Stmt
	Handlers [][]Stmt
	Finally  []Stmt
}

// Defer runs Call when the function returns.
type Defer struct {
	Span
	Call Expr
}

// With runs Body inside a context manager. Target, if any, gets what the manager gives, as in Assign.
type With struct {
	Span
	Manager, Target Expr
	Body            []Stmt
}

// Yield gives Value to the With that runs the current function, and runs that block. Without one it does nothing.
type Yield struct {
	Span
	Value Expr
}
