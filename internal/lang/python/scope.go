package python

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

type scopeKind uint8

// Classes and comprehensions run in the enclosing function, so their variables are renamed.
const (
	functionScope scopeKind = iota
	classScope
	comprehensionScope
)

type scope struct {
	parent *scope
	kind   scopeKind
	names  map[string]*binding
	// outer holds the names declared global (true) or nonlocal (false).
	outer map[string]bool
	// class is the class whose body this is, and methods are those lowered so far.
	class   ir.Type
	methods []ir.Attribute
}

type binding struct {
	variable string
	// imported is what the name stands for, as long as nothing but one import binds it.
	imported *target
	// isClass marks a name that a class statement binds.
	isClass bool
	// sets counts the statements that bind the name, and reads the uses lowered so far.
	sets, reads int
}

// declaration is one place where a block binds a name.
type declaration struct {
	name string
	// by is the node that binds it.
	by       ts.Node
	imported *importSpec
}

// scanner finds what a block declares, without entering nested functions and classes.
type scanner struct {
	declarations []declaration
	stars        []importSpec
	outer        map[string]bool
	yields       bool
}

func scan(block ts.Node) *scanner {
	s := &scanner{}
	s.node(block)
	return s
}

func (s *scanner) node(n ts.Node) {
	switch n.Kind() {
	case "identifier", "lambda":
		return
	case "function_definition", "class_definition":
		s.declarations = append(s.declarations, declaration{name: n.Field("name").Text(), by: n})
		return
	case "import_statement", "import_from_statement":
		for _, spec := range importSpecs(n) {
			if spec.name == "*" {
				s.stars = append(s.stars, spec)
			} else {
				s.declarations = append(s.declarations, declaration{name: spec.local, by: n, imported: &spec})
			}
		}
		return
	case "global_statement", "nonlocal_statement":
		if s.outer == nil {
			s.outer = map[string]bool{}
		}
		for name := range n.Children() {
			s.outer[name.Text()] = n.Kind() == "global_statement"
		}
	case "assignment", "augmented_assignment", "for_statement":
		s.targets(n.Field("left"))
	case "named_expression":
		s.targets(n.Field("name"))
	case "as_pattern", "except_clause":
		s.targets(n.Field("alias"))
	case "case_pattern":
		s.captures(n)
		return
	case "yield":
		s.yields = true
	}
	for child := range n.Children() {
		s.node(child)
	}
}

func (s *scanner) targets(n ts.Node) {
	switch n.Kind() {
	case "identifier":
		s.declarations = append(s.declarations, declaration{name: n.Text(), by: n})
	case "attribute", "subscript":
	default:
		for child := range n.Children() {
			s.targets(child)
		}
	}
}

// captures declares the names that a pattern of a match binds.
func (s *scanner) captures(n ts.Node) {
	for child := range n.Children() {
		switch kind := child.Kind(); {
		case kind == "dotted_name" && n.Kind() != "class_pattern" && child.First() == child.Last():
			s.targets(child)
		case kind == "identifier" && (n.Kind() == "as_pattern" || n.Kind() == "splat_pattern"):
			s.targets(child)
		default:
			s.captures(child)
		}
	}
}

// enter opens a scope with the names that a scanner found. The caller leaves it.
func (l *lowerer) enter(kind scopeKind, found *scanner) {
	l.scope = &scope{parent: l.scope, kind: kind, names: map[string]*binding{}, outer: found.outer}
	for _, spec := range found.stars {
		switch module := l.modules.resolve(l.path, spec); {
		case module.lib != "" && !slices.Contains(l.starLibs, module.lib):
			l.starLibs = append(l.starLibs, module.lib)
		case module.file != "" && module.file != l.path && !slices.Contains(l.reexports, module.file):
			l.reexports = append(l.reexports, module.file)
			l.Imported(module.file)
		}
	}
	for _, d := range found.declarations {
		if _, ok := found.outer[d.name]; !ok {
			l.declare(d)
		} else if b := l.lookup(d.name); b != nil {
			b.imported = nil
		}
	}
}

func (l *lowerer) leave() { l.scope = l.scope.parent }

func (l *lowerer) declare(d declaration) {
	b := l.scope.names[d.name]
	if b == nil {
		b = &binding{variable: d.name}
		if l.scope.kind != functionScope {
			b.variable = l.Rename(d.name)
		}
		l.scope.names[d.name] = b
	}
	b.sets++
	b.isClass = b.isClass || d.by.Kind() == "class_definition" && !strings.Contains(d.by.Field("superclasses").Text(), "TypedDict")
	var imported *target
	if d.imported != nil {
		imported = new(l.modules.resolve(l.path, *d.imported))
	}
	if b.sets == 1 {
		b.imported = imported
	} else if imported == nil || b.imported != nil && *b.imported != *imported {
		b.imported = nil
	}
}

// lookup finds the binding that a name refers to here. A class's names are hidden from the functions inside it.
func (l *lowerer) lookup(name string) *binding {
	global, inFunction := false, false
	for s := l.scope; s != nil; s = s.parent {
		if b := s.names[name]; b != nil && (s.parent == nil || !global) && (s.kind != classScope || !inFunction) {
			return b
		}
		global = global || s.outer[name]
		inFunction = inFunction || s.kind == functionScope
	}
	return nil
}

// name lowers a use of a name.
func (l *lowerer) name(at ir.Span, name string) ir.Expr {
	switch b := l.lookup(name); {
	case b != nil && b.imported != nil:
		return l.reference(at, *b.imported)
	case b != nil:
		b.reads++
		return &ir.Var{Span: at, Name: b.variable}
	case builtins[name] || strings.HasPrefix(name, "__"):
	case len(l.reexports) > 0 && !l.starLibHas(name):
		return &ir.Import{Span: at, File: l.path, Name: name}
	default:
		return &ir.Lib{Span: at, Name: l.fromStarLib(name)}
	}
	return &ir.Lib{Span: at, Name: name}
}

func (l *lowerer) starLibHas(name string) bool {
	return slices.ContainsFunc(l.starLibs, func(lib string) bool { return starNames[lib][name] })
}

// fromStarLib qualifies a name that only `from library import *` can have bound.
func (l *lowerer) fromStarLib(name string) string {
	for _, lib := range l.starLibs {
		if len(l.starLibs) == 1 || starNames[lib][name] {
			return lib + "." + name
		}
	}
	return name
}

// variable lowers a name that is assigned to, and reports whether it belongs to the current function.
func (l *lowerer) variable(at ir.Span, name string) (v *ir.Var, local bool) {
	v = &ir.Var{Span: at, Name: name}
	if b := l.lookup(name); b != nil {
		v.Name = b.variable
	}
	s := l.scope
	for s.kind == comprehensionScope {
		s = s.parent
	}
	_, outer := s.outer[name]
	return v, !outer || s.parent == nil
}

// module lowers the top level.
func (l *lowerer) module(root ts.Node) []ir.Stmt {
	found := scan(root)
	found.outer = nil
	l.enter(functionScope, found)
	// A name that a function declares global is a variable of the file, even if the top level never assigns it.
	var body []ir.Stmt
	for statement := range root.Descendants("global_statement") {
		for name := range statement.Children() {
			if l.scope.names[name.Text()] == nil {
				l.declare(declaration{name: name.Text()})
				body = append(body, ts.Define(name.Span(), name.Text(), &ir.Unknown{Span: name.Span()}))
			}
		}
	}
	return append(body, l.block(root)...)
}
