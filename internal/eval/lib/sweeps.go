package lib

import (
	"slices"

	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// A function may sweep keys out of its process's environment without naming one, as a loop over a prefix does.

// SweepWords has, for each language, texts of which a file that does so has one.
var SweepWords = map[ir.Language][]string{
	ir.Go:         {"Unsetenv", "Clearenv"},
	ir.Python:     {"del os.environ[", "environ.pop(", "environ.clear(", "(os.environ)"},
	ir.JavaScript: {"delete process.env[", "(process.env)", "delete Bun.env["},
}

var processRemovals = []string{"os.Unsetenv", "syscall.Unsetenv", "os.Clearenv", "os.environ.pop", "os.environ.clear"}

// Sweeps reports whether a top function removes variables from its process whose names it does not spell there.
func Sweeps(x *index.Index, fn *ir.Func) (found bool) {
	if !slices.ContainsFunc([]string{"Unsetenv", "Clearenv", "environ", "pop", "clear", "env"}, x.Summary(fn).Names) {
		return false
	}
	isTopLevel := x.IsMain(fn)
	ir.Inspect(&ir.Do{Body: fn.Body}, func(node ir.Node) bool {
		found = found || removesUnspelled(node)
		return !found && (!isTopLevel || ir.FuncOf(node) == nil)
	})
	return found
}

func removesUnspelled(node ir.Node) bool {
	isOwn := func(env ir.Expr) bool { return slices.Contains(environNames, interp.CalleeName(env)) }
	switch n := node.(type) {
	case *ir.Delete:
		entry, ok := n.Target.(*ir.Index)
		return ok && isOwn(entry.X) && !ir.Is[*ir.Str](entry.Key)
	case *ir.Call:
		callee := interp.CalleeName(n.Fun)
		if len(n.Args) == 0 {
			return slices.Contains(processRemovals, callee)
		}
		first := n.Args[0].Value
		return slices.Contains(processRemovals, callee) && !ir.Is[*ir.Str](first) || isOwn(first) && lexicon.MayScrub(ir.LastName(callee))
	}
	return false
}
