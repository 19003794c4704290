package javascript

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

// The variables that hold module.exports and the default export.
const (
	exportsName = "exports"
	defaultName = "default"
)

// program lowers the top level.
func (l *lowerer) program(root ts.Node) []ir.Stmt {
	l.reassigned, l.aliases = map[string]bool{}, map[string]bool{}
	for assignment := range root.Descendants("assignment_expression") {
		patternNames(assignment.Field("left"), func(name string) { l.reassigned[name] = true })
	}
	isModule := false
	for statement := range root.Children() {
		isModule = isModule || statement.Kind() == "import_statement" || statement.Kind() == "export_statement"
		for specifier := range statement.Find("export_clause").Children() {
			if name := keyText(exportedAs(specifier)); statement.Field("source").Exists() || name != keyText(specifier.Field("name")) {
				l.aliases[name] = true
			}
		}
	}
	l.enterFunction()
	l.declareVars(root)
	body := append(l.statements(root), l.exports...)
	if isModule && !l.usesExports {
		return body
	}
	start := ir.Span{File: l.path}
	return slices.Insert(body, 0, ir.Stmt(ts.Define(start, exportsName, &ir.Record{Span: start})))
}

func (l *lowerer) export(at ir.Span, name string, value ir.Expr) {
	if l.atTopLevel() {
		l.exports = append(l.exports, ts.Define(at, name, value))
	}
}

func (l *lowerer) exportStatement(n ts.Node) []ir.Stmt {
	at, declaration := n.Span(), n.Field("declaration")
	switch {
	case declaration.Exists():
		if n.Has("default") {
			declaredNames(declaration, func(name string) { l.export(at, defaultName, l.name(declaration.Field("name").Span(), name)) })
		}
		return l.statement(declaration)
	case n.Has("default"):
		return []ir.Stmt{assign(at, &ir.Var{Span: at, Name: defaultName}, l.expr(n.Field("value")), true)}
	case n.Has("="):
		return []ir.Stmt{assign(at, l.variable(at, exportsName), l.expr(n.Last()), true)}
	case n.Field("source").Exists():
		l.reexport(n)
		return nil
	}
	for specifier := range n.Find("export_clause").Children() {
		if local, name := specifier.Field("name").Text(), keyText(exportedAs(specifier)); name != local && l.lookup(local) != nil {
			l.export(specifier.Span(), name, l.name(specifier.Span(), local))
		}
	}
	return nil
}

// reexport lowers `export … from`.
func (l *lowerer) reexport(n ts.Node) {
	at, module := n.Span(), l.source(n)
	whole := l.reference(at, module)
	if namespace := n.Find("namespace_export"); namespace.Exists() {
		name := keyText(namespace.First())
		if name == "" {
			name = defaultName
		}
		l.export(at, name, whole)
	} else if n.Has("*") && module.file != "" && module.file != l.path {
		l.reexports = append(l.reexports, module.file)
	}
	for specifier := range n.Find("export_clause").Children() {
		value := l.reference(specifier.Span(), module.export(keyText(specifier.Field("name"))))
		l.export(specifier.Span(), keyText(exportedAs(specifier)), value)
	}
}

// namespace lowers a TypeScript namespace to its statements and a Record of what they export.
func (l *lowerer) namespace(n ts.Node) []ir.Stmt {
	at, body, names := n.Span(), n.Field("body"), strings.Split(n.Field("name").Text(), ".")
	record := &ir.Record{Span: at}
	l.enterBlock()
	l.declareVars(body)
	stmts := l.statements(body)
	for statement := range body.Children() {
		declaredNames(statement.Field("declaration"), func(name string) {
			record.Fields = append(record.Fields, ir.Field{Key: &ir.Str{Span: at, Value: name}, Value: l.name(at, name)})
		})
	}
	l.leave()
	for _, name := range slices.Backward(names[1:]) {
		record = &ir.Record{Span: at, Fields: []ir.Field{{Key: &ir.Str{Span: at, Value: name}, Value: record}}}
	}
	// A later namespace adds to the class, function or namespace of the same name.
	if b := l.lookup(names[0]); b != nil && b.defined {
		return append(stmts, ts.Call(at, &ir.Lib{Span: at, Name: "Object.assign"}, l.variable(at, names[0]), record))
	} else if b != nil {
		b.defined = true
	}
	return append(stmts, assign(at, l.variable(at, names[0]), record, true))
}

// enum lowers a TypeScript enum to a Record.
func (l *lowerer) enum(n ts.Node) ir.Expr {
	record := &ir.Record{Span: n.Span()}
	previous, counting := -1, true
	for member := range n.Field("body").Children() {
		at, key := member.Span(), member
		var value ir.Expr = &ir.Unknown{Span: at}
		if member.Kind() == "enum_assignment" {
			key, value = member.Field("name"), l.expr(member.Field("value"))
		} else if counting {
			value = &ir.Int{Span: at, Value: previous + 1}
		}
		var number *ir.Int
		if number, counting = value.(*ir.Int); counting {
			previous = number.Value
		}
		record.Fields = append(record.Fields, ir.Field{Key: l.key(key), Value: value})
	}
	return record
}
