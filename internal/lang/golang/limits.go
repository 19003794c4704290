package golang

import (
	"fmt"
	"go/ast"
	"go/token"
)

// The limits past which a file is refused.
const (
	// maxDepth bounds the syntax tree, and so the recursion of everything that walks it or its IR.
	maxDepth = 2000
	// maxNodes bounds the syntax tree of a file that is lowered.
	maxNodes = 1_000_000
)

// excess returns where a file first goes past a limit, and how.
func excess(file *ast.File, nodeLimit int) (pos token.Pos, cause string) {
	var depth, nodes int
	sizes := newExpansions()
	ast.Inspect(file, func(node ast.Node) bool {
		switch {
		case node == nil:
			depth--
			return true
		case cause != "":
			return false
		case depth == maxDepth:
			pos, cause = node.Pos(), fmt.Sprintf("nested more than %d levels deep", maxDepth)
		case nodes == nodeLimit:
			pos, cause = node.Pos(), fmt.Sprintf("more than %d syntax nodes", nodeLimit)
		}
		if decl, ok := node.(*ast.GenDecl); ok {
			sizes.declare(decl)
		}
		depth++
		nodes++
		return cause == ""
	})
	if cause != "" {
		return pos, cause
	}
	return sizes.excess()
}
