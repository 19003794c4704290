package eval

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
)

// class is a class or a named Go type.
type class struct {
	decl     *ir.Class
	scope    *scope
	language ir.Language
	// lineage is the class and its ancestors in the project, once they were asked for.
	lineage []*class
	statics map[string]value
}

func (m *machine) classOf(t ir.Type) *class {
	if t.File == "" {
		return nil
	}
	c, _ := m.importValue(t.File, t.Name).(*class)
	return c
}

// inClass evaluates an expression of a class's declaration.
func (m *machine) inClass(c *class, expr ir.Expr) (v value) {
	m.aside(func() {
		m.muted = true
		if m.push(&ir.Func{Span: c.decl.Span}, c.language, c.scope); m.depth < maxCallDepth {
			v = m.eval(expr)
		}
	})
	return v
}

func (m *machine) lineage(c *class) []*class {
	if c.lineage == nil {
		c.lineage = []*class{c}
		for _, base := range c.decl.Bases {
			if parent, ok := m.inClass(c, base).(*class); ok {
				c.lineage = append(c.lineage, m.lineage(parent)...)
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

// findMethod returns the first method with this name among the classes, bound to self.
func (m *machine) findMethod(classes []*class, name string, self value) *function {
	for _, c := range classes {
		method := attribute(c.decl.Methods, name)
		if method == nil {
			continue
		}
		bound := function{scope: c.scope, language: c.language}
		switch definition := method.Value.(type) {
		case *ir.FuncLit:
			bound.fn = definition.Func
		case *ir.Import:
			if f, ok := m.importValue(definition.File, definition.Name).(*function); ok {
				bound = *f
			}
		}
		if bound.fn == nil {
			return nil
		}
		bound.self, bound.class = self, c
		return &bound
	}
	return nil
}

// methodOf returns the method of a project's class that v.name means, or nil.
func (m *machine) methodOf(v value, name string, static ir.Type) *function {
	var c *class
	switch v := v.(type) {
	case *class:
		c = v
	case *record:
		if c = v.class; c == nil {
			c = m.classOf(v.typ)
		}
		if v.class != nil && v.find(name) != nil {
			return nil
		}
	case *unknown:
		if c = m.classOf(v.typ); c == nil || c.decl.Interface {
			c = m.classOf(static)
		}
	}
	if c == nil && m.language() == ir.Go {
		c = m.classOf(static)
	}
	if c == nil {
		return nil
	}
	method := m.findMethod(m.lineage(c), name, v)
	if _, vague := v.(*unknown); vague && method != nil && c.language != ir.Go && abstract(method.fn) {
		return nil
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
func (m *machine) static(c *class, name string) value {
	for _, owner := range m.lineage(c) {
		if known, ok := owner.statics[name]; ok {
			return known
		}
		if field := attribute(owner.decl.Fields, name); field != nil && field.Value != nil {
			if owner.statics == nil {
				owner.statics = map[string]value{}
			}
			owner.statics[name] = &unknown{}
			owner.statics[name] = orNull(m.inClass(owner, field.Value))
			return owner.statics[name]
		}
	}
	return &unknown{names: []string{name}, typ: m.fieldType(c.decl.Type, name)}
}

func (m *machine) fieldType(owner ir.Type, name string) ir.Type {
	if owner.File != "" {
		if decl := m.ask.Class(owner); decl != nil {
			if field := attribute(decl.Fields, name); field != nil {
				return field.Type
			}
		}
	}
	return ir.Type{}
}

func (m *machine) constructor(classes []*class, self value) *function {
	if f := m.findMethod(classes, "__init__", self); f != nil {
		return f
	}
	return m.findMethod(classes, "constructor", self)
}

func (m *machine) instantiate(c *class, arguments *call) value {
	build := func() value {
		object := m.newRecord()
		object.class, object.typ = c, c.decl.Type
		m.fillFields(object, arguments)
		if initialise := m.constructor(m.lineage(c), object); initialise != nil {
			m.invoke(initialise, arguments)
		} else if finish := m.findMethod(m.lineage(c), "__post_init__", object); finish != nil {
			m.invoke(finish, &call{at: arguments.at, args: m.newList()})
		} else if !c.decl.Positional && arguments.named != nil {
			m.spread(object, arguments.named)
		}
		return object
	}
	initialise := m.constructor(m.lineage(c), nil)
	if initialise == nil || m.eager(initialise, arguments) {
		return build()
	}
	m.notePutOff(initialise)
	object := m.derive(arguments.args)
	object.typ = c.decl.Type
	return m.later(object, func(e effort) value {
		if e < follow {
			return nil
		}
		return build()
	})
}

// fillFields gives a new object its declared fields, in a dataclass from the arguments.
func (m *machine) fillFields(object *record, arguments *call) {
	position := 0
	for _, c := range slices.Backward(m.lineage(object.class)) {
		for _, field := range c.decl.Fields {
			var v value
			if object.class.decl.Positional {
				v = m.argument(arguments, position, field.Name)
				position++
			}
			if v == nil && field.Value != nil {
				v = m.inClass(c, field.Value)
			}
			if v != nil {
				m.storeField(object, m.newText(field.Name), v)
			}
		}
	}
}

// super returns the ancestors of the running method's class, and the object that it runs on.
func (m *machine) super() ([]*class, value) {
	c, _ := m.frame.scope.find("#class")
	self, _ := m.frame.scope.find("#self")
	if c == nil || self == nil {
		return nil, nil
	}
	return m.lineage(c.v.(*class))[1:], self.v
}

// implementations returns a choice of the methods that a call on an interface may reach, or nil.
func (m *machine) implementations(t ir.Type, name string, receiver *unknown) value {
	if t.File == "" {
		return nil
	}
	return m.methodsAmong(m.ask.Implementations(t, name), receiver)
}

// methodsAmong returns a choice of the methods found, each on the receiver as an object of its class, or nil.
func (m *machine) methodsAmong(found []*ir.Func, receiver *unknown) (methods value) {
	for _, fn := range found[:min(len(found), maxOptions/2)] {
		// One object has one type, whichever of its methods is called.
		key := "#" + fn.Owner.File + fn.Owner.Name
		self := m.memberOnce(receiver, key, func() value { return &unknown{typ: fn.Owner, taint: receiver.taint &^ taintParam} })
		if method := m.methodOf(self, fn.Name, fn.Owner); method != nil {
			methods = m.choose(m.equalConstant(receiver, &text{s: key}), method, methods)
		}
	}
	return methods
}

// receiverFor returns the unknown object that a method runs on when its caller is not known.
func receiverFor(fn *ir.Func) *unknown {
	return &unknown{typ: fn.Owner, taint: taintKept, facts: &facts{exists: cond.True, filled: cond.True}}
}
