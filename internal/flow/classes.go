package flow

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
)

// maxAliases bounds a chain of names that stand for each other, which may be a circle.
const maxAliases = 8

func (g *Graph) classOf(t ir.Type) *class {
	if t.File == "" {
		return nil
	}
	if f := g.factsOf(t.File); f != nil {
		if i := slices.IndexFunc(f.classes, func(c *class) bool { return c.Type == t }); i >= 0 {
			return f.classes[i]
		}
	}
	return g.classNamed(&ir.Import{File: t.File, Name: t.Name}, nil)
}

// classNamed returns the class that an expression names outright, or nil.
func (g *Graph) classNamed(expr ir.Expr, in *scope) *class {
	for range maxAliases {
		var v *variable
		switch e := expr.(type) {
		case *ir.Class:
			return in.facts.classes[slices.IndexFunc(in.facts.classes, func(c *class) bool { return c.Class == e })]
		case *ir.Var:
			v = in.lookUp(e.Name)
		case *ir.Import:
			v = g.global(e.File, e.Name, nil)
		case *ir.Member:
			if module, ok := e.X.(*ir.Import); ok {
				v = g.global(module.File, e.Name, nil)
			}
		}
		if v == nil || len(v.writes) == 0 {
			return nil
		}
		expr, in = v.writes[0].value, v.writes[0].in
	}
	return nil
}

// lineage returns a class and its ancestors in the project, the nearest first.
func (g *Graph) lineage(c *class) []*class {
	classes := []*class{c}
	for i := 0; i < len(classes); i++ {
		for _, base := range classes[i].Bases {
			if parent := g.classNamed(base, classes[i].in); parent != nil && !slices.Contains(classes, parent) {
				classes = append(classes, parent)
			}
		}
	}
	return classes
}

// implementations returns the classes that have a method of this name and all that an interface asks for.
func (g *Graph) implementations(wanted *class, method string) (found []*class) {
	for _, f := range g.factsOfAll(g.index.JoinedTo(wanted.File, g.filesWith(wanted.in.language(), method, methodDefinition))) {
		for _, s := range f.scopesOfMethods(method) {
			c := g.classOf(s.fn.Owner)
			if c != nil && !c.Interface && !slices.Contains(found, c) && g.implements(c, wanted) {
				found = append(found, c)
			}
		}
	}
	return found
}

func (f *facts) scopesOfMethods(name string) (found []*scope) {
	for fn, s := range f.scopes {
		if fn.Name == name && fn.Owner.Name != "" {
			found = append(found, s)
		}
	}
	slices.SortFunc(found, func(a, b *scope) int { return int(a.fn.Start - b.fn.Start) })
	return found
}

// implements goes by the names of the methods, and by their signatures where those are known.
func (g *Graph) implements(c, wanted *class) bool {
	lineage := g.lineage(c)
	return !slices.ContainsFunc(wanted.Methods, func(method ir.Attribute) bool {
		has, _ := declared(lineage, method.Name)
		return has == nil || !has.Fits(method)
	})
}

// declared returns the first method or field with a value that the classes declare under a name, and its class.
func declared(classes []*class, name string) (*ir.Attribute, *class) {
	for _, c := range classes {
		for _, members := range [][]ir.Attribute{c.Methods, c.Fields} {
			if i := slices.IndexFunc(members, func(a ir.Attribute) bool { return a.Name == name && a.Value != nil }); i >= 0 {
				return &members[i], c
			}
		}
	}
	return nil, nil
}

// constructorOf returns the scope of the function that initialises a class's objects, or nil.
func (g *Graph) constructorOf(c *class) *scope {
	for _, name := range []string{"__init__", "constructor"} {
		if member, owner := declared(g.lineage(c), name); member != nil {
			if literal, ok := member.Value.(*ir.FuncLit); ok {
				return owner.in.facts.scopes[literal.Func]
			}
		}
	}
	return nil
}

// fieldsOf returns the parameters of a dataclass's constructor.
func (g *Graph) fieldsOf(c *class) (fields []ir.Attribute) {
	for _, ancestor := range slices.Backward(g.lineage(c)) {
		fields = append(fields, ancestor.Fields...)
	}
	return fields
}
