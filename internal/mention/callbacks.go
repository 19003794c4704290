package mention

import "github.com/envlint/envlint/internal/ir"

// CalledBack returns the names of what the closures that a function passes to its callees call.
func CalledBack(fn *ir.Func) (names []string) {
	eachCall(&ir.FuncLit{Func: fn}, func(outer *ir.Call) {
		for _, arg := range outer.Args {
			if ir.Is[*ir.FuncLit](arg.Value) {
				eachCall(arg.Value, func(inner *ir.Call) { names = append(names, identifier(inner.Fun)) })
			}
		}
	})
	return names
}

func eachCall(within ir.Node, visit func(*ir.Call)) {
	ir.Inspect(within, func(node ir.Node) bool {
		if call, ok := node.(*ir.Call); ok {
			visit(call)
		}
		return true
	})
}
