package flow

import (
	"slices"

	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
)

// maxNodes bounds one search. Past it a value has usually come through a helper that half the project uses, and what
// is found there says little. The answer is then open.
const maxNodes = 3000

// maxShallowNodes is the same for a shallow search, of which there are many more.
const maxShallowNodes = 150

// node is a part of an expression's or a variable's value.
type node struct {
	expr     ir.Expr
	variable *variable
	in       *scope
	path     path
	// entered means that the search came into the function by a call, and leaves it only by such calls.
	entered bool
	// line is the list that the value is the first item of.
	line      *ir.List
	subscript subscript
}

// search walks from a value back to the places where it may be made.
type search struct {
	*Graph
	// calls resolves the calls on the way. Without it, the search follows none.
	calls *callGraph
	// made is told of each constant, function, class and library name that the value may be.
	made func(n node)
	// composed is told of each string that is put together from parts, and may push those.
	composed func(n node, parts []ir.Expr)
	// commandLine is shown each list whose program is sought, and reports whether it has read the list itself.
	commandLine func(n node, list *ir.List) bool
	// shallow marks a search that only tells what kind a value is. It starts no further one, which could lead back to
	// it, and does not go by names.
	shallow bool
	// withKeys makes the keys of a record count among its items.
	withKeys bool
	// namesIn, if set, has the only files whose fields may be found by name.
	namesIn []string
	// done ends a search that has found what it is after.
	done bool

	queue   []node
	visited map[node]bool
	// entries are the calls by which each function was entered, and exits its parameters that were reached then.
	// Together they are the function's summary for this search.
	entries map[*scope][]node
	exits   map[*scope][]node
	// open means that the value may also come from somewhere that cannot be seen.
	open bool
}

func (s *search) run(start node) {
	s.visited = map[node]bool{}
	s.push(start)
	var current *scope
	for i := 0; i < len(s.queue) && !s.done; i++ {
		n := s.queue[i]
		if n.in.outermost != current {
			current = n.in.outermost
			s.entered.LoadOrStore(index.TargetOf(current.fn), true)
		}
		if n.variable != nil {
			s.readVariable(n)
		} else {
			s.readExpr(n)
		}
	}
}

func (s *search) push(n node) {
	switch {
	case n.expr == nil && n.variable == nil, s.visited[n]:
	case n.in == nil || n.path.tooLong() || len(s.queue) >= maxNodes || s.shallow && len(s.queue) >= maxShallowNodes:
		s.open = true
	default:
		s.visited[n] = true
		s.queue = append(s.queue, n)
	}
}

// to returns the node for the same part of another expression of the same function.
func (n node) to(expr ir.Expr) node {
	n.expr, n.variable = expr, nil
	return n
}

func (n node) at(p path) node {
	n.path = p
	return n
}

// elsewhere returns the node for the same part of an expression that the value came from through memory.
func (n node) elsewhere(expr ir.Expr, in *scope) node {
	return node{expr: expr, in: in, path: n.path, line: n.line}
}

func (s *search) readExpr(n node) {
	switch e := n.expr.(type) {
	case *ir.Var:
		if v := n.in.lookUp(e.Name); v != nil {
			s.pushVariable(n, v)
		} else {
			s.readGlobal(n, n.in.facts.file.Path, e.Name)
		}
	case *ir.Import:
		s.readImport(n, e)
	case *ir.Member:
		s.readMember(n, e)
	case *ir.Index:
		s.push(n.to(e.X).at(n.path.after(n.stepOf(e.Key))))
	case *ir.Slice:
		if low, isNumber := e.Low.(*ir.Int); e.Low == nil || isNumber && low.Value == 0 || n.path.goal() != program {
			s.push(n.to(e.X))
		} else {
			s.open = true
		}
	case *ir.Call:
		s.readCall(n, e)
	case *ir.Concat:
		s.compose(n, e.Parts)
	case *ir.Binary:
		s.readBinary(n, e)
	case *ir.Cond:
		s.push(n.to(e.Then))
		s.push(n.to(e.Else))
	case *ir.Do:
		s.push(n.to(e.Value))
	case *ir.AddressOf:
		s.push(n.to(e.X))
	case *ir.Deref:
		s.push(n.to(e.X))
	case *ir.List:
		s.readList(n, e)
	case *ir.Record:
		s.readRecord(n, e)
	case *ir.Class:
		s.readClass(n, e)
	case *ir.Lib:
		s.made(n)
		s.leave(n, false)
	case *ir.Str, *ir.FuncLit, *ir.Nil:
		s.made(n)
	case *ir.Unknown:
		if s.open = true; n.path.goal() == everything {
			for _, part := range e.Parts {
				s.push(n.to(part))
			}
		}
	}
}

func (s *search) compose(n node, parts []ir.Expr) {
	if step, _ := n.path.next(); s.withKeys && step == "" {
		// The prefix or the ending of a name that is put together reads as a name too.
		for _, part := range parts {
			s.push(n.to(part))
		}
	}
	if s.composed != nil && n.path.goal() != "" {
		s.composed(n.at(pathOf(n.path.goal())), parts)
	}
}

func (s *search) readBinary(n node, e *ir.Binary) {
	switch e.Op {
	case ir.And:
		s.push(n.to(e.Y))
	case ir.Or, ir.Coalesce, ir.Union:
		s.push(n.to(e.X))
		s.push(n.to(e.Y))
	case ir.Subtract, ir.Intersect:
		s.push(n.to(e.X))
	case ir.Divide:
		s.push(n.to(e.Y))
	case ir.Modulo:
		args := []ir.Arg{{Value: e.Y}}
		if tuple, ok := e.Y.(*ir.List); ok {
			args = tuple.Items
		}
		s.format(n, e.X, args)
	case ir.Add:
		parts := terms(e)
		if slices.ContainsFunc(parts, isText) {
			s.compose(n, parts)
		} else {
			s.readJoined(n, parts)
		}
	}
}

// terms returns the operands of a chain of additions.
func terms(expr ir.Expr) []ir.Expr {
	if sum, ok := expr.(*ir.Binary); ok && sum.Op == ir.Add {
		return append(terms(sum.X), sum.Y)
	}
	return []ir.Expr{expr}
}

func isText(expr ir.Expr) bool {
	switch expr.(type) {
	case *ir.Str, *ir.Concat:
		return true
	}
	return false
}

func (s *search) pushVariable(n node, v *variable) {
	// A file's variable outlives the call that the search came by.
	n.entered = n.entered && v.scope.parent != nil
	n.expr, n.variable, n.in = nil, v, v.scope
	s.push(n)
}

func (s *search) readVariable(n node) {
	v := n.variable
	switch {
	case v.receiver:
		s.readInstance(n, s.classOf(v.scope.fn.Owner), false)
	case v.param != nil:
		s.readParameter(n)
	}
	mayStart := startsEmpty(v)
	for _, w := range v.writes {
		s.readWrite(n, w, n.entered, mayStart)
		mayStart = mayStart && w.into != appended
	}
}

// readWrite follows a write to the part that is sought. With mayStart, what it appends may be the first item.
func (s *search) readWrite(n node, w write, entered, mayStart bool) {
	rest, meets := n.path.inside(w.into)
	if step, _ := n.path.next(); w.into == appended {
		rest, meets = n.path, step == anyItem || step == everything || mayStart
	}
	if !meets {
		return
	}
	s.push(node{expr: w.value, in: w.in, path: n.subscript.source(w) + rest, entered: entered, line: n.line, subscript: n.through(w)})
	if step, _ := w.into.next(); s.withKeys && rest == "" && isField(step) {
		s.made(node{expr: &ir.Str{Value: step}})
	}
	if rest.goal() == everything || s.withKeys && rest == "" {
		s.push(node{expr: w.key, in: w.in, path: rest, entered: entered})
	}
}

// startsEmpty reports whether a variable is a collection that is made with nothing in it.
func startsEmpty(v *variable) bool {
	first := slices.IndexFunc(v.writes, func(w write) bool { return w.into == "" })
	return v.param == nil && first >= 0 && isEmpty(v.writes[first].value)
}

func isEmpty(expr ir.Expr) bool {
	switch e := expr.(type) {
	case *ir.Nil:
		return true
	case *ir.List:
		return len(e.Items) == 0
	case *ir.Record:
		return len(e.Fields) == 0
	}
	return false
}
