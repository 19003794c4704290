package golang

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// unnamedStruct is the Type of a struct that has no top-level name.
var unnamedStruct = ir.Type{Name: "struct"}

// libraryStructs are the library types that are known to be structs. The zero value of any other is unknown.
var libraryStructs = []string{
	"bytes.Buffer", "os.ProcAttr", "os/exec.Cmd", "strings.Builder", "sync.Map", "sync.Mutex", "sync.Once", "sync.Pool",
	"sync.RWMutex", "sync.WaitGroup", "syscall.ProcAttr", "syscall.SysProcAttr", "golang.org/x/sync/errgroup.Group",
}

func isPackageLevel(object types.Object) bool {
	return object.Pkg() != nil && object.Parent() == object.Pkg().Scope()
}

func isLibrary(typ ir.Type) bool { return typ.File == "" && typ.Name != "" && typ != unnamedStruct }

// typeOf returns an expression's type, which is invalid where it is not known.
func (l *lowerer) typeOf(expr ast.Expr) types.Type {
	if typ := l.Info.TypeOf(expr); typ != nil {
		return typ
	}
	// go/types skips parts of an expression that involves an opaque library.
	if object := l.object(expr); object != nil && object.Type() != nil {
		return object.Type()
	}
	return types.Typ[types.Invalid]
}

func pointee(typ types.Type) types.Type {
	if pointer, ok := types.Unalias(typ).(*types.Pointer); ok {
		typ = pointer.Elem()
	}
	return types.Unalias(typ)
}

// underlying is the underlying type, or for a type parameter such as `M ~map[K]V` that of its one term.
func underlying(typ types.Type) types.Type {
	if _, generic := types.Unalias(typ).(*types.TypeParam); generic {
		if constraint, ok := typ.Underlying().(*types.Interface); ok && constraint.NumEmbeddeds() == 1 {
			if union, ok := constraint.EmbeddedType(0).(*types.Union); ok && union.Len() == 1 {
				return union.Term(0).Type().Underlying()
			}
		}
		return types.Typ[types.Invalid]
	}
	return typ.Underlying()
}

// named returns the IR's name for a type, or for what it points to.
func (l *lowerer) named(typ types.Type) ir.Type {
	named, ok := pointee(typ).(*types.Named)
	if !ok || !isPackageLevel(named.Obj()) {
		return ir.Type{}
	}
	object := named.Obj()
	if file := l.FileOf(object); file != "" {
		return ir.Type{File: file, Name: object.Name()}
	}
	return ir.Type{Name: object.Pkg().Path() + "." + object.Name()}
}

// declaredType returns the type that is written in expr. A generic or dot-imported library type has only its syntax.
func (l *lowerer) declaredType(expr ast.Expr) ir.Type {
	if expr == nil {
		return ir.Type{}
	}
	if typ := l.named(l.typeOf(expr)); typ.Name != "" {
		return typ
	}
	return ir.Type{Name: l.libraryName(bareType(expr))}
}

// structType returns the Type of a Record that holds a struct.
func (l *lowerer) structType(typ types.Type) ir.Type {
	if named := l.named(typ); named.Name != "" {
		return named
	}
	return unnamedStruct
}

// zero returns the zero value of the type that is written in expr.
func (l *lowerer) zero(at ir.Span, expr ast.Expr) ir.Expr {
	if _, pointer := ast.Unparen(expr).(*ast.StarExpr); pointer {
		return &ir.Nil{Span: at}
	}
	if _, generic := l.typeOf(expr).(*types.TypeParam); generic {
		return &ir.Nil{Span: at}
	}
	typ := underlying(l.typeOf(expr))
	if _, pointer := typ.(*types.Pointer); !pointer {
		if named := l.declaredType(expr); isLibrary(named) {
			if slices.Contains(libraryStructs, named.Name) {
				return &ir.Record{Span: at, Type: named}
			}
			return &ir.Unknown{Span: at}
		}
	}
	switch typ := typ.(type) {
	case *types.Struct:
		return &ir.Record{Span: at, Type: l.structType(l.typeOf(expr))}
	case *types.Array:
		return makeList(at, &ir.Int{Span: at, Value: int(typ.Len())})
	case *types.Basic:
		return zeroBasic(at, typ)
	}
	return &ir.Nil{Span: at}
}

func zeroBasic(at ir.Span, typ *types.Basic) ir.Expr {
	switch info := typ.Info(); {
	case info&types.IsString != 0:
		return &ir.Str{Span: at}
	case isCharacter(typ):
		return &ir.Str{Span: at, Value: "\x00"}
	case info&types.IsInteger != 0:
		return &ir.Int{Span: at}
	case info&types.IsBoolean != 0:
		return &ir.Bool{Span: at}
	}
	return &ir.Unknown{Span: at}
}

// isCharacter reports whether the IR holds values of a type as strings of one character.
func isCharacter(typ types.Type) bool {
	basic, ok := typ.(*types.Basic)
	return ok && (basic.Name() == "byte" || basic.Name() == "rune" || basic.Kind() == types.UntypedRune)
}

// classes lowers the named types of a top-level declaration.
func (l *lowerer) classes(decl *ast.GenDecl) (body []ir.Stmt) {
	for _, spec := range decl.Specs {
		spec := spec.(*ast.TypeSpec)
		object, ok := l.Package.Scope().Lookup(spec.Name.Name).(*types.TypeName)
		if !ok {
			continue
		}
		if named, ok := object.Type().(*types.Named); ok {
			body = append(body, define(l.span(spec), object.Name(), l.class(l.span(spec), named)))
		}
	}
	return body
}

func (l *lowerer) class(at ir.Span, named *types.Named) *ir.Class {
	class := &ir.Class{Span: at, Type: l.named(named)}
	for method := range named.Methods() {
		if file := l.FileOf(method); file != "" {
			value := &ir.Import{Span: at, File: file, Name: class.Type.Name + "." + method.Name()}
			class.Methods = append(class.Methods, ir.Attribute{Name: method.Name(), Value: value, Signature: signatureOf(method.Type())})
		}
	}
	switch typ := named.Underlying().(type) {
	case *types.Interface:
		class.Interface = true
		for method := range typ.Methods() {
			class.Methods = append(class.Methods, ir.Attribute{Name: method.Name(), Signature: signatureOf(method.Type())})
		}
	case *types.Struct:
		// A call through an interface cannot spell out the promotion, so the class does.
		for selection := range types.NewMethodSet(types.NewPointer(named)).Methods() {
			if method := selection.Obj(); len(selection.Index()) > 1 && l.FileOf(method) != "" {
				function := l.forwarder(at, named, method.Name())
				function.Receiver, function.Owner, function.Params = function.Params[0].Name, class.Type, function.Params[1:]
				class.Methods = append(class.Methods, ir.Attribute{Name: method.Name(), Value: &ir.FuncLit{Func: function}, Signature: signatureOf(selection.Type())})
			}
		}
	}
	slices.SortStableFunc(class.Methods, func(a, b ir.Attribute) int { return strings.Compare(a.Name, b.Name) })
	return class
}

// forwarder returns a function that calls a method of its first argument with the others.
func (l *lowerer) forwarder(at ir.Span, typ types.Type, method string) *ir.Func {
	const receiver, rest = "#receiver", "#arguments"
	call := &ir.Call{
		Span: at,
		Fun:  l.member(at, variable(at, receiver), typ, method),
		Args: []ir.Arg{{Value: variable(at, rest), Spread: true}},
	}
	return &ir.Func{
		Span:   at,
		Name:   method,
		Params: []ir.Param{{Name: receiver, Type: l.named(typ)}, {Name: rest, Rest: true}},
		Body:   []ir.Stmt{&ir.Return{Span: at, Value: call}},
	}
}

// member selects a field or method of x, which has the given type, through any embedded fields on the way.
func (l *lowerer) member(at ir.Span, x ir.Expr, typ types.Type, name string) ir.Expr {
	for _, field := range l.promotion(typ, name) {
		x = &ir.Member{Span: at, X: x, Name: field.Name(), Type: l.named(typ)}
		typ = field.Type()
	}
	return l.room.Members.New(ir.Member{Span: at, X: x, Name: name, Type: l.named(typ)})
}

// promotion returns the embedded fields that lead to a field or method, as far as the first library type.
func (l *lowerer) promotion(typ types.Type, name string) (fields []*types.Var) {
	object, index, _ := types.LookupFieldOrMethod(typ, true, l.Package, name)
	if object == nil {
		// It must belong to an embedded type of an opaque library.
		paths := l.embeddedLibraries(typ, map[*types.Struct]bool{})
		if len(paths) > 1 {
			locks := strings.HasSuffix(strings.ToLower(name), "lock")
			paths = slices.DeleteFunc(paths, func(path []*types.Var) bool {
				return strings.HasSuffix(path[len(path)-1].Name(), "Mutex") != locks
			})
		}
		if len(paths) == 1 {
			return paths[0]
		}
		return nil
	}
	for _, i := range index[:len(index)-1] {
		structure, ok := pointee(typ).Underlying().(*types.Struct)
		if !ok || isLibrary(l.named(typ)) {
			break
		}
		fields = append(fields, structure.Field(i))
		typ = structure.Field(i).Type()
	}
	return fields
}

// embeddedLibraries returns the way to each library type that a struct embeds, directly or not.
func (l *lowerer) embeddedLibraries(typ types.Type, seen map[*types.Struct]bool) (paths [][]*types.Var) {
	structure, ok := pointee(typ).Underlying().(*types.Struct)
	if !ok || seen[structure] {
		return nil
	}
	seen[structure] = true
	for field := range structure.Fields() {
		switch {
		case !field.Embedded():
		case isLibrary(l.named(field.Type())):
			paths = append(paths, []*types.Var{field})
		default:
			for _, path := range l.embeddedLibraries(field.Type(), seen) {
				paths = append(paths, slices.Insert(path, 0, field))
			}
		}
	}
	return paths
}
