package javascript

import (
	"strings"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

type scope struct {
	parent *scope
	names  map[string]*binding
	// function is the outermost scope of the same function, and taken holds every name declared in that function.
	function *scope
	taken    map[string]bool
}

type binding struct {
	variable string
	// imported is what the name stands for, if nothing but an import or a require binds it.
	imported *target
	// isClass marks a class that is declared at the top level.
	isClass bool
	// defined and used are set once a declaration or a use of the name has been lowered.
	defined, used bool
	// declarations counts the places that declare the name.
	declarations int
}

func (l *lowerer) enterFunction() {
	l.scope = &scope{parent: l.scope, taken: map[string]bool{}}
	l.scope.function = l.scope
}

func (l *lowerer) enterBlock() { l.scope = &scope{parent: l.scope, function: l.scope.function} }

func (l *lowerer) leave() { l.scope = l.scope.parent }

func (l *lowerer) atTopLevel() bool { return l.scope.parent == nil }

func (l *lowerer) lookup(name string) *binding {
	for s := l.scope; s != nil; s = s.parent {
		if b := s.names[name]; b != nil {
			return b
		}
	}
	return nil
}

// declare binds a name in the current scope, renamed if the function's one flat scope would confuse it with another.
func (l *lowerer) declare(name string) *binding {
	s := l.scope
	b := s.names[name]
	if b == nil {
		b = &binding{variable: name}
		if s != s.function && (s.function.taken[name] || l.lookup(name) != nil) || s.function.parent == nil && l.aliases[name] {
			b.variable = l.Rename(name)
		}
		if s.names == nil {
			s.names = map[string]*binding{}
		}
		s.names[name], s.function.taken[name] = b, true
	}
	b.declarations++
	return b
}

// patternNames calls found with each name that a pattern binds.
func patternNames(n ts.Node, found func(name string)) {
	switch n.Kind() {
	case "identifier", "shorthand_property_identifier_pattern":
		found(n.Text())
	case "pair_pattern":
		patternNames(n.Field("value"), found)
	case "assignment_pattern", "object_assignment_pattern":
		patternNames(n.Field("left"), found)
	case "required_parameter", "optional_parameter":
		patternNames(n.Field("pattern"), found)
	case "object_pattern", "array_pattern", "rest_pattern", "formal_parameters":
		for child := range n.Children() {
			patternNames(child, found)
		}
	}
}

func (l *lowerer) declarePattern(n ts.Node) {
	patternNames(n, func(name string) { l.declare(name) })
}

// declareVars declares each `var` of a function, however deep in its blocks.
func (l *lowerer) declareVars(n ts.Node) {
	for child := range n.Children() {
		switch kind := child.Kind(); kind {
		case "variable_declaration":
			for declarator := range child.Children() {
				l.declarePattern(declarator.Field("name"))
			}
		case "expression_statement", "return_statement", "throw_statement", "import_statement":
		default:
			if kind == "for_in_statement" && child.Field("kind").Kind() == "var" {
				l.declarePattern(child.Field("left"))
			}
			if strings.HasSuffix(kind, "_statement") || strings.HasSuffix(kind, "_clause") ||
				strings.HasPrefix(kind, "switch_") || kind == "statement_block" {
				l.declareVars(child)
			}
		}
	}
}

// declarationOf returns the declaration in a statement, which may be exported or, for a namespace, an expression.
func declarationOf(statement ts.Node) ts.Node {
	switch statement.Kind() {
	case "export_statement":
		return statement.Field("declaration")
	case "expression_statement":
		if first := statement.First(); first.Kind() == "internal_module" {
			return first
		}
	}
	return statement
}

// declaredNames calls found with each name that a declaration binds to a value.
func declaredNames(n ts.Node, found func(name string)) {
	switch n.Kind() {
	case "lexical_declaration", "variable_declaration":
		for declarator := range n.Children() {
			patternNames(declarator.Field("name"), found)
		}
	case "function_declaration", "generator_function_declaration", "class_declaration", "abstract_class_declaration",
		"enum_declaration":
		found(n.Field("name").Text())
	case "internal_module", "module":
		name, _, _ := strings.Cut(n.Field("name").Text(), ".")
		found(name)
	case "import_alias":
		found(n.First().Text())
	case "expression_statement":
		if using := unwrap(n.First()); isUsing(using) {
			patternNames(using.Field("left"), found)
		}
	}
}

// isUsing reports whether n is `using x = …`, which the grammar reads as an assignment.
func isUsing(n ts.Node) bool { return n.Kind() == "assignment_expression" && n.Has("using") }

// declareBlock declares what a run of statements declares in its own scope.
func (l *lowerer) declareBlock(statements []ts.Node) {
	for _, statement := range statements {
		if n := declarationOf(statement); n.Kind() != "variable_declaration" {
			isClass := l.atTopLevel() && strings.HasSuffix(n.Kind(), "class_declaration")
			declaredNames(n, func(name string) {
				b := l.declare(name)
				b.isClass = b.isClass || isClass
			})
		}
	}
	for _, statement := range statements {
		switch n := declarationOf(statement); n.Kind() {
		case "import_statement":
			l.declareImports(n)
		case "lexical_declaration", "variable_declaration":
			for declarator := range n.Children() {
				l.declareRequired(declarator)
			}
		}
	}
}

// name lowers a use of a name.
func (l *lowerer) name(at ir.Span, name string) ir.Expr {
	switch b := l.lookup(name); {
	case b != nil && b.imported != nil:
		return l.reference(at, *b.imported)
	case b != nil || name == exportsName:
		return l.variable(at, name)
	case name == "arguments":
		return &ir.Unknown{Span: at}
	}
	return &ir.Lib{Span: at, Name: name}
}

func (l *lowerer) variable(at ir.Span, name string) *ir.Var {
	if b := l.lookup(name); b != nil {
		name, b.used = b.variable, true
	} else if name == exportsName {
		l.usesExports = true
	}
	return &ir.Var{Span: at, Name: name}
}

// define gives a declared name its value.
func (l *lowerer) define(at ir.Span, name ts.Node, value ir.Expr) *ir.Assign {
	if b := l.lookup(name.Text()); b != nil {
		b.defined = true
	}
	return assign(at, l.variable(name.Span(), name.Text()), value, true)
}

func assign(at ir.Span, target, value ir.Expr, define bool) *ir.Assign {
	nameClosure(value, target)
	return &ir.Assign{Span: at, Target: target, Value: value, Define: define}
}
