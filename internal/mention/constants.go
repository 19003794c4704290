package mention

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/parallel"
)

// constants resolves the top-level names that stand for a variable's name. It is safe for concurrent use.
type constants struct {
	program ir.Program
	// relevant, if set, says which files may define such a name. The others are not lowered for it.
	relevant func(path string, text []byte) bool
	byFile   parallel.Memo[string, definitions]
	// speakOfEnvironment spares the lowering of a file that can have no helper which reads one.
	speakOfEnvironment parallel.Memo[string, bool]
	// handedOver has what helpers and loops do with the name that they are given.
	handedOver parallel.Memo[handover, []Mention]
}

// topLevel returns what a file defines a name as, or a file whose names it passes on.
func (c *constants) topLevel(path, name string) ir.Expr {
	// Go's constants are folded already, and lowering a Go file is costly.
	if strings.HasSuffix(path, ".go") && !lexicon.HoldsVariableName(name) {
		return nil
	}
	for paths, i := []string{path}, 0; i < len(paths); i++ {
		file := c.definitionsOf(paths[i])
		if value := cmp.Or(file.values[name], field(file.values[exports], name)); value != nil {
			return value
		}
		paths = lists.Union(paths, file.reexports...)
	}
	return nil
}

// definitions are the top-level names of a file, and the files whose names it passes on.
type definitions struct {
	values    map[string]ir.Expr
	reexports []string
}

func (c *constants) definitionsIn(path string) definitions {
	text := textOf(c.program, path)
	passesOn := bytes.Contains(text, []byte("export *")) || strings.HasSuffix(path, ".py") && bytes.Contains(text, []byte("import *"))
	if c.relevant != nil && !passesOn && !c.relevant(path, text) || c.program.File(path) == nil {
		return definitions{}
	}
	file := c.program.File(path)
	defined := definitions{values: map[string]ir.Expr{}, reexports: file.Reexports}
	for _, stmt := range file.Main.Body {
		assign, ok := stmt.(*ir.Assign)
		if ok && (ir.Is[*ir.Var](assign.Target) || owner(assign.Target) == exports || ir.Is[*ir.Import](assign.Target) && ir.Is[*ir.Str](assign.Value)) {
			defined.values[identifier(assign.Target)] = assign.Value
		}
	}
	return defined
}

// exports is the variable that holds what a CommonJS module gives to others.
const exports = "exports"

// resolve returns what a name, or a field of one, was defined as, or nil.
func (c *constants) resolve(expr ir.Expr, depth int) ir.Expr {
	const maxDepth = 8
	if depth > maxDepth {
		return nil
	}
	switch n := expr.(type) {
	case *ir.Var:
		return c.resolve(c.topLevel(n.File, n.Name), depth+1)
	case *ir.Import:
		if n.Name != "" {
			return c.resolve(c.topLevel(n.File, n.Name), depth+1)
		}
	case *ir.Call:
		if len(n.Args) == 1 && ir.Is[*ir.Lib](n.Fun) && identifier(n.Fun) == "freeze" {
			return c.resolve(n.Args[0].Value, depth+1)
		}
		if parts := c.madeByHelper(n); parts != nil {
			return c.concatenation(expr, parts, depth)
		}
	case *ir.Concat:
		return c.concatenation(expr, n.Parts, depth)
	case *ir.Binary:
		if n.Op == ir.Add {
			return c.concatenation(expr, []ir.Expr{n.X, n.Y}, depth)
		}
	case *ir.Member:
		if object, ok := n.X.(*ir.Var); ok && slices.Contains([]string{"self", "cls", "this"}, object.Name) {
			return c.resolve(c.classConstant(object.File, n.Name), depth+1)
		}
		return c.resolve(c.member(c.resolve(n.X, depth+1), n.Name), depth+1)
	}
	return expr
}

// concatenation returns the string that some parts make, if each is a constant, and otherwise the whole as it is.
func (c *constants) concatenation(whole ir.Expr, parts []ir.Expr, depth int) ir.Expr {
	joined := &ir.Str{Span: whole.At()}
	for _, part := range slices.Backward(parts) {
		text, ok := c.resolve(part, depth+1).(*ir.Str)
		if !ok {
			return whole
		}
		joined.Value = text.Value + joined.Value
	}
	return joined
}

// madeByHelper returns the parts of the name that a function returns for an ending, or nil.
func (c *constants) madeByHelper(call *ir.Call) []ir.Expr {
	if len(call.Args) != 1 {
		return nil
	}
	if end, ok := call.Args[0].Value.(*ir.Str); !ok || end.Value == "" || !isUpper(end.Value) {
		return nil
	}
	helper := c.functionOf(call.Fun, c.mayDefineNames)
	if helper == nil || len(helper.Params) != 1 || len(helper.Body) == 0 {
		return nil
	}
	result, ok := helper.Body[len(helper.Body)-1].(*ir.Return)
	if !ok {
		return nil
	}
	parts := slices.Clone(partsOf(result.Value))
	i := slices.IndexFunc(parts, func(part ir.Expr) bool { return ir.Is[*ir.Var](part) && part.(*ir.Var).Name == helper.Params[0].Name })
	if i < 1 {
		return nil
	}
	parts[i] = call.Args[0].Value
	return parts
}

// partsOf returns the pieces of a template or a chain of additions.
func partsOf(expr ir.Expr) []ir.Expr {
	if template, ok := expr.(*ir.Concat); ok {
		return template.Parts
	}
	return summands(expr)
}

func (c *constants) member(owner ir.Expr, name string) ir.Expr {
	switch owner := owner.(type) {
	case *ir.Import:
		return c.topLevel(owner.File, name)
	case *ir.Class:
		if i := slices.IndexFunc(owner.Fields, func(a ir.Attribute) bool { return a.Name == name }); i >= 0 {
			return owner.Fields[i].Value
		}
	case *ir.Str:
		// The string is a member of one of Python's enumerations.
		if name == "value" {
			return owner
		}
	}
	return field(owner, name)
}

// classConstant returns the value that a class of a file gives a field in capitals, or nil.
func (c *constants) classConstant(path, name string) ir.Expr {
	if name != strings.ToUpper(name) {
		return nil
	}
	file := c.program.File(path)
	if file == nil {
		return nil
	}
	for _, stmt := range file.Main.Body {
		if assign, ok := stmt.(*ir.Assign); ok && ir.Is[*ir.Class](assign.Value) {
			if value := c.member(assign.Value, name); value != nil {
				return value
			}
		}
	}
	return nil
}

// functionOf returns the top-level function of the project that a name stands for, if its file is worth lowering.
func (c *constants) functionOf(callee ir.Expr, isWorthIt func(path string) bool) *ir.Func {
	path, name := callee.At().File, identifier(callee)
	switch n := callee.(type) {
	case *ir.Var:
	case *ir.Import:
		path = n.File
	default:
		return nil
	}
	if !isWorthIt(path) || c.program.File(path) == nil {
		return nil
	}
	for _, stmt := range c.program.File(path).Main.Body {
		if assign, ok := stmt.(*ir.Assign); ok && identifier(assign.Target) == name {
			return ir.FuncOf(assign.Value)
		}
	}
	return nil
}

func (c *constants) speaksOfEnvironment(path string) bool {
	return c.speakOfEnvironment.Get(path, func() bool { return hasEnv(textOf(c.program, path)) })
}

func (c *constants) mayDefineNames(path string) bool { return c.definitionsOf(path).values != nil }

func (c *constants) definitionsOf(path string) definitions {
	return c.byFile.Get(path, func() definitions { return c.definitionsIn(path) })
}

func (c *constants) constantText(expr ir.Expr) string {
	if constant, ok := c.resolve(expr, 0).(*ir.Str); ok {
		return constant.Value
	}
	return ""
}

// identifier returns the bare name by which a node refers to something, or "".
func identifier(node ir.Node) string {
	switch n := node.(type) {
	case *ir.Var:
		name, _, _ := strings.Cut(n.Name, "#")
		return name
	case *ir.Import:
		return n.Name
	case *ir.Member:
		return n.Name
	case *ir.Lib:
		return n.Name[strings.LastIndexByte(n.Name, '.')+1:]
	case *ir.Expansion:
		return n.Name
	}
	return ""
}

// declaration matches the start of a line that gives a name to the string which follows, with or without a type.
var declaration = regexp.MustCompile(`^\s*(?:(?:export|const|var|let|static|readonly) )*(\w+)(?:\s*:\s*[\w.\[\]]+|\s+[\w.]+)??\s*[=:]\s*["'\x60]$`)

// ConstantIn returns the name that a line, up to a string's opening quote, gives that string, or "".
// A field called name or key is used all over a project for other things.
func ConstantIn(lineStart []byte) string {
	if match := declaration.FindSubmatch(lineStart); match != nil && !lexicon.IsGenericName(string(match[1])) {
		return string(match[1])
	}
	return ""
}
