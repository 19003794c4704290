package interp

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/semantics"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
)

// Class is a class or a named Go type.
type Class struct {
	Decl     *ir.Class
	scope    *Scope
	language ir.Language
	// lineage is the class and its ancestors in the project, once they were asked for.
	lineage []*Class
	statics map[string]value.Value
}

// classOfObject returns the class that a record is an instance of, or nil.
func classOfObject(r *value.Record) *Class {
	c, _ := r.Class.(*Class)
	return c
}

func (m *Machine) classOf(t ir.Type) *Class {
	if t.File == "" {
		return nil
	}
	c, _ := m.importValue(t.File, t.Name).(*Class)
	return c
}

// inClass evaluates an expression of a class's declaration.
func (m *Machine) inClass(c *Class, expr ir.Expr) (v value.Value) {
	m.Aside(func() {
		m.Muted, m.Frame = true, nil
		if m.Push(&ir.Func{Span: c.Decl.Span}, c.language, c.scope); m.Depth < limit.CallDepth {
			v = m.eval(expr)
		}
	})
	return v
}

// Lineage returns a class and its ancestors in the project.
func (m *Machine) Lineage(c *Class) []*Class {
	if c.lineage == nil {
		c.lineage = []*Class{c}
		for _, base := range c.Decl.Bases {
			if parent, ok := m.inClass(c, base).(*Class); ok {
				c.lineage = append(c.lineage, m.Lineage(parent)...)
			}
		}
	}
	return c.lineage
}

func attribute(attributes []ir.Attribute, name string) *ir.Attribute {
	if i := slices.IndexFunc(attributes, func(a ir.Attribute) bool { return a.Name == name }); i >= 0 {
		return &attributes[i]
	}
	return nil
}

// FindMethod returns the first method with this name among the classes, bound to self.
func (m *Machine) FindMethod(classes []*Class, name string, self value.Value) *Function {
	for _, c := range classes {
		method := attribute(c.Decl.Methods, name)
		if method == nil {
			continue
		}
		bound := Function{scope: c.scope, language: c.language}
		switch definition := method.Value.(type) {
		case *ir.FuncLit:
			bound.Code = definition.Func
		case *ir.Import:
			if f, ok := m.importValue(definition.File, definition.Name).(*Function); ok {
				bound = *f
			}
		}
		if bound.Code == nil {
			return nil
		}
		bound.self, bound.class = self, c
		return &bound
	}
	return nil
}

// MethodOf returns the method of a project's class that v.name means, or nil.
func (m *Machine) MethodOf(v value.Value, name string, static ir.Type) *Function {
	var c *Class
	switch v := v.(type) {
	case *Class:
		c = v
	case *value.Record:
		if c = classOfObject(v); c == nil {
			c = m.classOf(v.Type)
		}
		if v.Class != nil && v.Find(name) != nil {
			return nil
		}
	case *value.Unknown:
		if c = m.classOf(v.Type); c == nil || c.Decl.Interface {
			c = m.classOf(static)
		}
	}
	if c == nil && m.Semantics().StaticMethods {
		c = m.classOf(static)
	}
	if c == nil {
		return nil
	}
	method := m.FindMethod(m.Lineage(c), name, v)
	if _, vague := v.(*value.Unknown); vague && method != nil && !semantics.Of(c.language).StaticMethods && abstract(method.Code) {
		return nil
	}
	if u, vague := v.(*value.Unknown); vague && method != nil {
		method.overridable = !u.Exact && !semantics.Of(c.language).StaticMethods
	}
	return method
}

// abstract reports whether a method only stands in for those of subclasses.
func abstract(fn *ir.Func) bool {
	return !slices.ContainsFunc(fn.Body, func(stmt ir.Stmt) bool {
		switch stmt.(type) {
		case *ir.Throw, *ir.Str, *ir.Unknown, *ir.Nil:
			return false
		}
		return true
	})
}

// static returns the value that a class's declaration gives a field.
func (m *Machine) static(c *Class, name string) value.Value {
	for _, owner := range m.Lineage(c) {
		if known, ok := owner.statics[name]; ok {
			return known
		}
		if field := attribute(owner.Decl.Fields, name); field != nil && field.Value != nil {
			owner.setStatic(name, &value.Unknown{})
			owner.setStatic(name, value.OrNull(m.inClass(owner, field.Value)))
			return owner.statics[name]
		}
	}
	return &value.Unknown{Names: []string{name}, Type: m.fieldType(c.Decl.Type, name)}
}

// membersOf lists the values of an enumeration, the only kind of class that can be gone through.
func membersOf(m *Machine, enum *Class) *value.List {
	var members []value.Value
	for _, field := range enum.Decl.Fields {
		if field.Value != nil && !strings.HasPrefix(field.Name, "_") {
			members = append(members, m.static(enum, field.Name))
		}
	}
	return m.NewList(members...)
}

func (c *Class) setStatic(name string, v value.Value) {
	if c.statics == nil {
		c.statics = map[string]value.Value{}
	}
	c.statics[name] = v
}

// isClassConstant reports whether a class with no subclasses declares a field in capitals, with its value.
func (m *Machine) isClassConstant(owner ir.Type, name string) bool {
	if owner.File == "" || name != strings.ToUpper(name) || m.classOf(owner) == nil {
		return false
	}
	field := attribute(m.classOf(owner).Decl.Fields, name)
	return field != nil && field.Value != nil && len(m.Ask.Subclasses(owner)) == 0
}

// isAbstract reports whether a class leaves a method to its subclasses.
func (m *Machine) isAbstract(t ir.Type) bool {
	c := m.classOf(t)
	return c != nil && slices.ContainsFunc(c.Decl.Methods, func(method ir.Attribute) bool {
		definition, ok := method.Value.(*ir.FuncLit)
		return !ok || abstract(definition.Func)
	})
}

// declare makes a class. A field that starts as a key's value is that key's reader, like any variable.
func (m *Machine) declare(n *ir.Class) *Class {
	for i, field := range n.Fields {
		if runner, ok := field.Value.(*ir.Lib); ok && m.survey == nil {
			m.noteStore(index.Target{File: n.Type.File, Name: field.Name, Owner: n.Type}, n, value.Lib(runner.Name))
		}
		if field.Value != nil && !m.Muted && !m.Importing && m.namesKey(field.Value) {
			v := m.eval(field.Value)
			m.Observer.NoteUse(field.Name, &n.Fields[i], v, func() value.Value { return v })
		}
	}
	return &Class{Decl: n, scope: m.Frame.Scope, language: m.Language()}
}

func (m *Machine) namesKey(expr ir.Expr) (found bool) {
	ir.Inspect(expr, func(node ir.Node) bool {
		text, ok := node.(*ir.Str)
		found = found || ok && m.Identifies(text.Value)
		return !found
	})
	return found
}

func (m *Machine) fieldType(owner ir.Type, name string) ir.Type {
	if owner.File != "" {
		if decl := m.Ask.Class(owner); decl != nil {
			if field := attribute(decl.Fields, name); field != nil {
				return field.Type
			}
		}
	}
	return ir.Type{}
}

// postInit is the method that finishes an object of a dataclass.
const postInit = "__post_init__"

// Constructor returns the first constructor among the classes, bound to self, or nil.
func (m *Machine) Constructor(classes []*Class, self value.Value) *Function {
	if f := m.FindMethod(classes, "__init__", self); f != nil {
		return f
	}
	return m.FindMethod(classes, "constructor", self)
}

func (m *Machine) instantiate(c *Class, arguments *Call) value.Value {
	build := func() value.Value {
		object := m.NewRecord()
		object.Class, object.Type = c, c.Decl.Type
		m.fillFields(object, arguments)
		if initialise := m.Constructor(m.Lineage(c), object); initialise != nil {
			m.invoke(initialise, arguments)
		} else if finish := m.FindMethod(m.Lineage(c), postInit, object); finish != nil {
			m.invoke(finish, &Call{At: arguments.At, Args: m.NewList()})
		} else if !c.Decl.Positional && arguments.Named != nil {
			m.Spread(object, arguments.Named)
		}
		return object
	}
	initialise := m.Constructor(m.Lineage(c), nil)
	if initialise == nil || m.eager(initialise, arguments) {
		return build()
	}
	m.NotePutOff(initialise)
	object := m.Derive(arguments.Args)
	object.Type, object.Exact = c.Decl.Type, true
	return m.Lazy(object, func(e value.Effort) value.Value {
		if e < value.Deep {
			return nil
		}
		return build()
	})
}

// fillFields gives a new object its declared fields, in a dataclass from the arguments.
func (m *Machine) fillFields(object *value.Record, arguments *Call) {
	position := 0
	for _, c := range slices.Backward(m.Lineage(classOfObject(object))) {
		for _, field := range c.Decl.Fields {
			var v value.Value
			if classOfObject(object).Decl.Positional {
				v = m.Argument(arguments, position, field.Name)
				position++
			}
			if v == nil && field.Value != nil {
				v = m.inClass(c, field.Value)
			}
			if v != nil {
				m.StoreField(object, m.NewText(field.Name), v)
			}
		}
	}
}

// Super returns the ancestors of the running method's class, and the object that it runs on.
func (m *Machine) Super() ([]*Class, value.Value) {
	c, _ := m.Frame.Scope.find("#class")
	self, _ := m.Frame.Scope.find("#self")
	if c == nil || self == nil {
		return nil, nil
	}
	return m.Lineage(c.Value.(*Class))[1:], self.Value
}

// receiverFor returns the unknown object that a method runs on when its caller is not known.
func receiverFor(fn *ir.Func) *value.Unknown {
	return &value.Unknown{Type: fn.Owner, Taint: value.TaintKept, Facts: &value.Facts{Exists: cond.True, Filled: cond.True}}
}
