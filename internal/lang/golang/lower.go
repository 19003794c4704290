package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// Checked is a file that has been type-checked, with or without errors.
type Checked struct {
	Path    string
	Fset    *token.FileSet
	File    *ast.File
	Package *types.Package
	// Info needs Types, Defs, Uses and Implicits.
	Info *types.Info
	// FileOf returns the project's file that declares a package-level object or a method, or "" if it is a library's.
	FileOf func(types.Object) string
	// FileIn returns a file of the project's package that File imports by this path, or "" if it is a library.
	FileIn func(importPath string) string
	// Twins, if set, returns the functions that take a package-level function's place on other platforms.
	Twins func(types.Object) []Twin
}

// LowerChecked lowers a file with types that the caller has worked out.
func LowerChecked(file Checked) *ir.File {
	room := ir.BorrowStorage()
	defer room.Release()
	l := &lowerer{
		Checked: file, room: room, tokens: file.Fset.File(file.File.FileStart), takenAtTop: map[string]int{}, hoisted: map[ast.Expr]string{},
	}
	result := &ir.File{Path: file.Path, Language: ir.Go}
	for _, spec := range file.File.Imports {
		if imported := file.FileIn(importPath(spec)); imported != "" {
			result.Imports = append(result.Imports, imported)
		} else if spec.Name != nil && spec.Name.Name == "." {
			l.dotImports = append(l.dotImports, importPath(spec))
		}
	}
	slices.Sort(result.Imports)
	result.Imports = slices.Compact(result.Imports)
	for _, group := range file.File.Comments {
		for _, comment := range group.List {
			if strings.Contains(comment.Text, ir.IgnoreMarker) {
				result.Directives = append(result.Directives, l.span(comment))
			}
		}
	}
	result.Main = &ir.Func{Span: l.between(file.File.FileStart, file.File.FileEnd)}
	for _, decl := range file.File.Decls {
		result.Main.Body = append(result.Main.Body, l.topLevel(decl)...)
	}
	return result
}

// lowerer lowers one file.
type lowerer struct {
	Checked
	room   *ir.Storage
	tokens *token.File
	// dotImports lists the libraries that are imported with a dot.
	dotImports []string
	inits      int
	// names and taken hold the variables of the current top-level declaration, closures included.
	names map[types.Object]string
	taken map[string]int
	// takenAtTop holds the made-up variables of the file's initializers, which share one scope.
	takenAtTop map[string]int
	// hoisted holds the variables that stand for expressions which have been evaluated already.
	hoisted map[ast.Expr]string
	// changed lists the variables of the current top function whose fields are assigned.
	changed []types.Object
	frame   *frame
}

// frame is the state of the function that is being lowered.
type frame struct {
	// results are the variables of the named results.
	results []string
	jumps
}

func (l *lowerer) span(node ast.Node) ir.Span { return l.between(node.Pos(), node.End()) }

func (l *lowerer) between(start, end token.Pos) ir.Span {
	return ir.Span{File: l.Path, Start: int32(l.tokens.Offset(start)), End: int32(l.tokens.Offset(end))}
}

// fresh returns a variable name that the current declaration, or outside functions the file, has not used.
func (l *lowerer) fresh(name string) string {
	taken := l.taken
	if l.frame == nil {
		taken = l.takenAtTop
	}
	taken[name]++
	return numbered(name, taken[name])
}

func numbered(name string, count int) string {
	if count == 1 {
		return name
	}
	return name + "#" + strconv.Itoa(count)
}

// local returns the name of a local variable.
func (l *lowerer) local(object types.Object) string {
	if l.names[object] == "" {
		l.names[object] = l.fresh(object.Name())
	}
	return l.names[object]
}

// declaredName returns the variable that an identifier declares or, after :=, declares again.
func (l *lowerer) declaredName(name *ast.Ident) string {
	if object := l.Info.ObjectOf(name); object != nil && name.Name != "_" && !isPackageLevel(object) {
		return l.local(object)
	}
	return name.Name
}

func variable(at ir.Span, name string) *ir.Var { return &ir.Var{Span: at, Name: name} }

func define(at ir.Span, name string, value ir.Expr) *ir.Assign {
	return &ir.Assign{Span: at, Target: variable(at, name), Value: value, Define: true}
}

func (l *lowerer) topLevel(decl ast.Decl) []ir.Stmt {
	l.names, l.taken = map[types.Object]string{}, map[string]int{}
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Name.Name == "_" {
			return nil
		}
		name := functionName(decl)
		if name == "init" {
			l.inits++
			name = numbered(name, l.inits)
		}
		function := l.function(decl, decl.Recv, decl.Type, decl.Body)
		function.Name = decl.Name.Name
		if function.Owner.File != "" {
			// The receiver may be written with an alias.
			name = function.Owner.Name + "." + function.Name
		}
		return []ir.Stmt{define(function.Span, name, &ir.FuncLit{Func: function})}
	case *ast.GenDecl:
		if decl.Tok == token.TYPE {
			return l.classes(decl)
		}
		return l.variables(decl)
	}
	return nil
}

func (l *lowerer) function(node ast.Node, receiver *ast.FieldList, signature *ast.FuncType, body *ast.BlockStmt) *ir.Func {
	outer := l.frame
	l.frame = &frame{jumps: findGotos(body)}
	defer func() { l.frame = outer }()

	function := &ir.Func{Span: l.span(node)}
	if receivers := l.params(receiver); len(receivers) > 0 {
		function.Receiver, function.Owner = receivers[0].Name, receivers[0].Type
	}
	function.Params = l.params(signature.Params)
	function.Concurrent = slices.ContainsFunc(function.Params, func(param ir.Param) bool { return servesRequest(param.Type) })
	if signature.Results.NumFields() > 0 {
		results := signature.Results.List
		function.Result = l.declaredType(results[0].Type)
		last := l.Info.TypeOf(results[len(results)-1].Type)
		function.Fallible = last != nil && types.Identical(last, types.Universe.Lookup("error").Type())
		function.Body = l.namedResults(results)
	}
	if body == nil {
		// It is written in assembly, or linked in by name.
		function.Body = []ir.Stmt{&ir.Return{Span: function.Span, Value: l.unknown(node)}}
		return function
	}
	if outer == nil {
		l.changed = l.changedVariables(body)
	}
	function.Body = slices.Concat(function.Body, l.ownCopies(receiver), l.ownCopies(signature.Params), l.stmts(body.List))
	return function
}

func (l *lowerer) params(fields *ast.FieldList) (params []ir.Param) {
	if fields == nil {
		return nil
	}
	for _, field := range fields.List {
		param := ir.Param{Name: "_"}
		if _, param.Rest = field.Type.(*ast.Ellipsis); !param.Rest {
			param.Type = l.declaredType(field.Type)
		}
		if len(field.Names) == 0 {
			params = append(params, param)
		}
		for _, name := range field.Names {
			param.Name = l.declaredName(name)
			params = append(params, param)
		}
	}
	return params
}

func (l *lowerer) namedResults(fields []*ast.Field) (body []ir.Stmt) {
	for _, field := range fields {
		for _, ident := range field.Names {
			name := l.declaredName(ident)
			if name == "_" {
				name = l.fresh("#result")
			}
			l.frame.results = append(l.frame.results, name)
			body = append(body, l.defineZero(l.span(ident), name, field.Type))
		}
	}
	return body
}

func (l *lowerer) defineZero(at ir.Span, name string, typ ast.Expr) *ir.Assign {
	assign := define(at, name, l.zero(at, typ))
	assign.Type = l.declaredType(typ)
	return assign
}

// requestTypes are the parameters that mark a request handler, by package name and type name.
var requestTypes = []string{
	"http.ResponseWriter", "gin.Context", "echo.Context", "fiber.Ctx", "fasthttp.RequestCtx", "iris.Context", "grpc.ServerStream",
}

func servesRequest(typ ir.Type) bool {
	dot := strings.LastIndexByte(typ.Name, '.')
	return typ.File == "" && dot > 0 && slices.Contains(requestTypes, guessName(typ.Name[:dot])+typ.Name[dot:])
}
