package scrub

import (
	"path"
	"slices"

	"github.com/envlint/envlint/internal/ir"
)

// value is an expression in its scope.
type value struct {
	binding
	in *scope
}

// resolve returns what a variable, constant or field may stand for.
func (s *scope) resolve(node ir.Node) []value {
	switch n := node.(type) {
	case *ir.Var:
		return s.lookup(n.Name, n.Span)
	case *ir.Expansion:
		return s.lookup(n.Name, n.Span)
	case *ir.Import:
		return s.exported(n.File, n.Name, 0)
	case *ir.Member:
		return s.member(n)
	}
	return nil
}

// constantText returns a string that is put together from constants, through so many sums and variables.
func (s *scope) constantText(node ir.Node, depth int) (text string, isConstant bool) {
	var parts []ir.Expr
	switch n := node.(type) {
	case *ir.Str:
		return n.Value, true
	case *ir.Concat:
		parts = n.Parts
	case *ir.Binary:
		if n.Op == ir.Add {
			parts = []ir.Expr{n.X, n.Y}
		}
	default:
		if values := s.resolve(node); len(values) == 1 && values[0].loop == nil && depth > 0 {
			return values[0].in.constantText(values[0].value, depth-1)
		}
	}
	for _, part := range parts {
		piece, ok := s.constantText(part, depth-1)
		if !ok {
			return "", false
		}
		text += piece
	}
	return text, len(parts) > 0
}

func (s *scope) lookup(name string, at ir.Span) []value {
	scopes := []*scope{s, s.top()}
	if slices.Contains(s.params, name) {
		scopes = scopes[:1]
	} else if s.shell() {
		scopes = append(scopes, s.libraries()...)
	}
	for _, in := range scopes {
		if found := in.values(name, at); len(found) > 0 {
			return found
		}
	}
	return nil
}

// values returns a name's bindings. Inside a loop over it, that loop's is the only one.
func (s *scope) values(name string, at ir.Span) (found []value) {
	for _, b := range slices.Backward(s.bindings[name]) {
		if b.loop == nil {
			found = append(found, value{b, s})
		} else if b.loop.Contains(at) {
			return []value{{b, s}}
		}
	}
	return found
}

// libraries returns the top levels of the scripts that the file sources.
func (s *scope) libraries() (scopes []*scope) {
	sourced := slices.Concat(s.sourced, s.top().sourced)
	if len(sourced) == 0 {
		return nil
	}
	for _, name := range s.program.Paths(ir.Shell) {
		if slices.Contains(sourced, path.Base(name)) && s.fileAt(name).File != nil {
			scopes = append(scopes, s.fileAt(name).scopes[0].bound())
		}
	}
	return scopes
}

func (s *scope) exported(from, name string, depth int) (found []value) {
	other := s.fileAt(from)
	if other.File == nil || depth > maxDepth {
		return nil
	}
	for _, v := range other.scopes[0].bound().values(name, ir.Span{}) {
		if again, ok := v.value.(*ir.Import); ok {
			found = append(found, s.exported(again.File, again.Name, depth+1)...)
		} else {
			found = append(found, v)
		}
	}
	for _, more := range other.Reexports {
		if len(found) == 0 {
			found = s.exported(more, name, depth+1)
		}
	}
	return found
}

func (s *scope) member(n *ir.Member) []value {
	owners := s.resolve(n.X)
	if class := n.Type; class.File != "" {
		owners = s.exported(class.File, class.Name, 0)
	} else if s.fn.Owner.File != "" && variable(n.X) == s.fn.Receiver {
		owners = s.exported(s.fn.Owner.File, s.fn.Owner.Name, 0)
	}
	found := s.values("."+n.Name, n.Span)
	for _, owner := range append(owners, value{binding{value: n.X}, s}) {
		found = append(found, owner.field(n.Name)...)
	}
	return found
}

// field returns the values of a name in a module, a class or a record.
func (v value) field(name string) (found []value) {
	add := func(key string, expr ir.Expr) {
		if key == name && expr != nil {
			found = append(found, value{binding{value: expr}, v.in})
		}
	}
	switch owner := v.value.(type) {
	case *ir.Import:
		if owner.Name == "" {
			return slices.Concat(v.in.exported(owner.File, name, 0), v.in.exported(owner.File, "."+name, 0))
		}
	case *ir.Class:
		for _, attribute := range slices.Concat(owner.Methods, owner.Fields) {
			add(attribute.Name, attribute.Value)
		}
	case *ir.Record:
		for _, field := range owner.Fields {
			add(textOf(field.Key), field.Value)
		}
	}
	return found
}

// callee returns the function of the project that an expression names, or nil.
func (s *scope) callee(node ir.Node) *ir.Func {
	for range maxDepth {
		if fn := ir.FuncOf(node); fn != nil {
			return fn
		}
		values := s.resolve(node)
		if len(values) == 0 {
			return nil
		}
		node, s = values[0].value, values[0].in
	}
	return nil
}
