package flow

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/util/lists"
)

// field is a field of a type or, with an owner that has only a file, that file's variable.
type field struct {
	owner ir.Type
	name  string
}

func (s *search) readMember(n node, e *ir.Member) {
	c := s.classOf(e.Type)
	switch {
	case c == nil || n.in.language() != ir.Go:
		s.push(n.to(e.X).at(n.path.after(e.Name)))
	case c.Interface:
		for _, dynamic := range s.dynamicTypes(n.to(e.X), c, e.Name) {
			s.readDeclared(n, dynamic, e.Name)
		}
	default:
		s.readField(n, e.Type, e.Name)
	}
}

// dynamicTypes returns the types that a Go interface may hold: those that flow to it or, where that cannot be told,
// all that implement it.
func (s *search) dynamicTypes(n node, wanted *class, method string) (found []*class) {
	if s.calls != nil && !s.shallow {
		inner := &search{Graph: s.Graph, calls: s.calls, shallow: true}
		inner.made = func(n node) {
			if record, ok := n.expr.(*ir.Record); ok {
				if c := s.classOf(record.Type); c != nil && !slices.Contains(found, c) && s.implements(c, wanted) {
					found = append(found, c)
				}
			}
		}
		if inner.run(node{expr: n.expr, in: n.in}); !inner.open && len(found) > 0 {
			return found
		}
	}
	for _, c := range s.implementations(wanted, method) {
		if !slices.Contains(found, c) {
			found = append(found, c)
		}
	}
	s.open = s.open || len(found) == 0
	return found
}

// readField reads a field or method of a Go struct: all that the project stores there, in any object of the type.
func (s *search) readField(n node, owner ir.Type, name string) {
	c := s.classOf(owner)
	if c != nil && s.readDeclared(n, c, name) {
		return
	}
	for _, store := range s.storesOf(field{owner, name}) {
		if store.owner == owner {
			s.readWrite(n, store.write, false, true)
		}
	}
	if c != nil && s.isDecoded(c, name) {
		if s.open = true; !s.shallow {
			s.readSettings(n.at(n.path.after(keyInData(s.declarationOf(c), name))), classMember{c, name})
		}
	}
}

// readDeclared reads what a class or one of its ancestors declares under a name, and reports whether there is any.
func (s *search) readDeclared(n node, c *class, name string) bool {
	member, owner := declared(s.lineage(c), name)
	if member == nil {
		return false
	}
	if getter, ok := member.Value.(*ir.FuncLit); ok && getter.Func.Getter {
		s.enter(n.to(&ir.Call{Span: getter.At(), Fun: getter}), owner.in.facts.scopes[getter.Func])
	} else {
		s.push(n.elsewhere(member.Value, owner.in))
	}
	return true
}

func (s *search) readClass(n node, e *ir.Class) {
	if step, rest := n.path.next(); isField(step) {
		if next, inner := rest.next(); next == enumValue && isEnum(e) {
			rest = inner
		}
		s.readDeclared(n.at(rest), s.classNamed(e, n.in), step)
	} else {
		s.made(n)
	}
}

// enumValue is the field in which a member of Python's enumerations has its value.
const enumValue = "value"

func isEnum(c *ir.Class) bool {
	return slices.ContainsFunc(c.Bases, func(base ir.Expr) bool { return strings.HasSuffix(ir.NameOf(base), "Enum") })
}

// readInstance reads an object of a class. With exact, n is the call that makes it; else it may be of any subclass.
func (s *search) readInstance(n node, c *class, exact bool) {
	name, rest := n.path.next()
	switch {
	case c == nil:
		s.leave(n, true)
		return
	case isEnum(c.Class) && (name == enumValue || !isField(name)):
		if name != enumValue {
			rest = n.path
		}
		for _, member := range c.Fields {
			s.readDeclared(n.at(rest), c, member.Name)
		}
		return
	case !isField(name):
		s.made(n.to(&ir.Record{Type: c.Type}))
		return
	case c.in.language() == ir.Go:
		s.readField(n.at(rest), c.Type, name)
		return
	}
	classes := []*class{c}
	isArgument := c.Positional && slices.ContainsFunc(s.fieldsOf(c), func(a ir.Attribute) bool { return a.Name == name })
	if !exact && isArgument {
		classes = append(classes, s.descendants(c)...)
	} else if !exact {
		classes = append(classes, s.descendantsNaming(c, name)...)
	}
	if !exact && c.Interface {
		classes = append(classes, s.implementations(c, name)...)
	}
	var family []*class
	for _, c := range classes {
		s.readDeclared(n.at(rest), c, name)
		s.readConstructorArgument(n, c, exact)
		family = append(family, s.lineage(c)...)
	}
	if member, _ := declared(family, name); member == nil || !isDeclaration(member.Value) {
		s.readAssigned(n, family, exact)
	}
}

// readConstructorArgument reads a field of a dataclass from the calls that make its objects.
func (s *search) readConstructorArgument(n node, c *class, exact bool) {
	name, rest := n.path.next()
	position := slices.IndexFunc(s.fieldsOf(c), func(a ir.Attribute) bool { return a.Name == name })
	if !c.Positional || position < 0 {
		return
	}
	param := &ir.Param{Name: name}
	if exact {
		s.readArgument(n.at(rest), param, position)
		return
	}
	var makers []site
	if s.calls != nil {
		makers = s.calls.makersOf(c)
	}
	for _, maker := range makers {
		s.readArgument(n.at(rest).elsewhere(maker.call, maker.in), param, position)
	}
	if len(makers) == 0 {
		s.leave(n, false)
	}
}

// readAssigned reads what is assigned to a field of an object of these classes.
func (s *search) readAssigned(n node, family []*class, exact bool) {
	name, rest := n.path.next()
	var constructor *scope
	if exact {
		constructor = s.constructorOf(family[0])
		s.noteEntry(n, constructor)
	}
	var files []string
	for _, c := range family {
		if slices.Contains(files, c.File) {
			continue
		}
		files = append(files, c.File)
		for _, store := range s.storesOf(field{ir.Type{File: c.File}, name}) {
			if store.object != nil && s.mayBeOneOf(store, family) {
				s.readWrite(n.at(rest), store.write, store.in == constructor, true)
			}
		}
	}
}

// mayBeOneOf reports whether the object that a store goes to may be of one of these classes.
func (s *search) mayBeOneOf(store *store, family []*class) bool {
	has := func(t ir.Type) bool { return slices.ContainsFunc(family, func(c *class) bool { return c.Type == t }) }
	if name, ok := store.object.(*ir.Var); ok {
		if v := store.in.lookUp(name.Name); v != nil && v.receiver {
			return has(v.scope.fn.Owner)
		}
	}
	if s.shallow {
		return false
	}
	found, others := false, false
	inner := &search{Graph: s.Graph, calls: s.calls, shallow: true, made: func(n node) {
		if record, ok := n.expr.(*ir.Record); ok {
			found, others = found || has(record.Type), true
		}
	}}
	inner.run(node{expr: store.object, in: store.in})
	return found || inner.open && !others
}

// leave notes that the value comes from code that cannot be seen. A field of it may still be known by its name: from
// the data files and options and, if the object is the project's own, from what the project stores under that name.
func (s *search) leave(n node, own bool) {
	s.open = true
	names, rest := n.path.fields()
	if len(names) == 0 || s.shallow {
		return
	}
	if s.readSettings(n, classMember{}); n.in.language() != ir.Go {
		s.readByName(n.at(rest), names[len(names)-1], own)
	}
}

// readByName reads the stores to all fields of a name.
func (s *search) readByName(n node, name string, own bool) {
	here := n.in.facts.file
	files, use := []string{here.Path}, fieldStore
	if n.path == "" {
		use = functionDefinition
	}
	// Any object has a name or an id, so such a field means one thing only within a file.
	if own && !lexicon.IsGenericName(name) {
		files = append(files, lists.Filter(s.filesNear(here, name, use, s.namesIn), func(file string) bool { return file != here.Path })...)
	}
	for _, f := range s.factsOfAll(files) {
		for _, store := range f.stores[name] {
			if own || store.option {
				s.readWrite(n, store.write, false, true)
			}
		}
	}
}

// storesOf returns the stores that may go to a field or to a file's variable, and others of the same name.
func (g *Graph) storesOf(f field) []*store {
	return g.stores.Get(f, func() (found []*store) {
		home := g.factsOf(f.owner.File)
		if home == nil {
			return nil
		}
		g.sought.LoadOrStore(f.name, true)
		found = slices.Clone(home.stores[f.name])
		target := index.Target{File: f.owner.File, Name: f.name, Owner: f.owner}
		others := lists.Filter(g.index.Acquainted(target), func(file string) bool { return file != f.owner.File && g.mayStore(file, f) })
		for _, other := range g.factsOfAll(others) {
			found = append(found, other.stores[f.name]...)
		}
		return found
	})
}

// mayStore reports whether the text of a file shows a store to a field.
func (g *Graph) mayStore(file string, f field) bool {
	switch {
	case g.index.Language(file) != ir.Go:
		return g.index.Occurs(file, f.name, assignsField)
	case f.owner.Name == "":
		return g.index.Occurs(file, f.name, assignsName)
	}
	return g.index.Occurs(file, f.name, assignsField) || g.index.Occurs(file, f.name, isKey) && g.index.Mentions(file, f.owner.Name)
}
