package scrub

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// guard is a branch or a loop that encloses a node.
type guard struct {
	// cond is a branch's condition, and holds tells the arm.
	cond  ir.Node
	holds bool
	loop  *ir.Range
}

// guarded is ir.Inspect that also tells what encloses each node, outermost first.
func guarded(nodes []ir.Node, guards []guard, visit func(ir.Node, []guard) bool) {
	inside := func(g guard) []guard { return append(slices.Clip(guards), g) }
	for _, root := range nodes {
		ir.Inspect(root, func(node ir.Node) bool {
			if !visit(node, guards) {
				return false
			}
			switch n := node.(type) {
			case *ir.If:
				guarded([]ir.Node{n.Cond}, guards, visit)
				guarded(n.Then, inside(guard{cond: n.Cond, holds: true}), visit)
				guarded(n.Else, inside(guard{cond: n.Cond}), visit)
			case *ir.Range:
				guarded([]ir.Node{n.Over}, guards, visit)
				guarded(n.Body, inside(guard{loop: n}), visit)
			default:
				return true
			}
			return false
		})
	}
}

// variable returns the full name of a plain variable, or "".
func variable(node ir.Node) string {
	if v, ok := node.(*ir.Var); ok {
		return v.Name
	}
	return ""
}

// receiver returns the object whose method is called, or nil.
func receiver(call *ir.Call) ir.Node {
	if method, ok := call.Fun.(*ir.Member); ok {
		return method.X
	}
	return nil
}

// operands returns a call's receiver, if it has one, and its arguments.
func operands(call *ir.Call) (nodes []ir.Node) {
	if object := receiver(call); object != nil {
		nodes = append(nodes, object)
	}
	return append(nodes, valuesOf(call.Args)...)
}

func valuesOf(args []ir.Arg) (nodes []ir.Node) {
	for _, arg := range args {
		if arg.Value != nil {
			nodes = append(nodes, arg.Value)
		}
	}
	return nodes
}

// callback returns the function literal that a call is given, and the collection that it is probably called for.
func callback(call *ir.Call) (over ir.Node, fn *ir.Func) {
	for _, operand := range operands(call) {
		if literal := ir.FuncOf(operand); literal != nil {
			fn = literal
		} else if over == nil {
			over = operand
		}
	}
	return over, fn
}

// entry takes x[key] or x.key apart. The key is nil for any other expression.
func entry(node ir.Node) (container, key ir.Node) {
	switch n := node.(type) {
	case *ir.Index:
		return n.X, n.Key
	case *ir.Member:
		return n.X, &ir.Str{Span: n.Span, Value: n.Name}
	}
	return nil, nil
}

// textOf returns a string constant, or the known parts of a shell word.
func textOf(node ir.Node) string {
	var text strings.Builder
	switch n := node.(type) {
	case *ir.Str:
		return n.Value
	case *ir.Word:
		for _, part := range n.Parts {
			text.WriteString(part.Text)
		}
	}
	return text.String()
}

// verbOf returns the first word of a shell command, or "".
func verbOf(node ir.Node) string {
	if command, ok := node.(*ir.Command); ok && len(command.Words) > 0 {
		return textOf(&command.Words[0])
	}
	return ""
}

// isEmpty reports whether a value leaves a variable empty or absent.
func isEmpty(value ir.Node) bool {
	return ir.Is[*ir.Nil](value) || ir.Is[*ir.Str](value) && textOf(value) == ""
}

// marksMember reports whether a value is what a map holds that serves as a set.
func marksMember(value ir.Node) bool {
	record, isRecord := value.(*ir.Record)
	return ir.Is[*ir.Bool](value) || isRecord && len(record.Fields) == 0
}

// isProcessEnvironment reports whether an expression names the environment of the running process.
func isProcessEnvironment(node ir.Node) bool {
	lib, ok := node.(*ir.Lib)
	return ok && slices.Contains([]string{"os.Environ", "syscall.Environ", "os.environ", "process.env", "Bun.env"}, lib.Name)
}
