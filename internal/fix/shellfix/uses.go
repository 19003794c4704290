package shellfix

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/envlint/envlint/internal/ir"
)

// maxHops bounds the way from a list to its scrub.
const maxHops = 4

// onlyScrubs reports whether nothing but the scrub depends on a word, given with the nodes that hold it. The check has
// shown that it reaches the scrub, so it is enough that each variable on the way has one use.
func (f *Fixer) onlyScrubs(nodes []syntax.Node, hops int) bool {
	for i, node := range nodes {
		switch n := node.(type) {
		case *syntax.Assign:
			// An assignment such as KEY= is the scrub itself.
			isList := n.Array != nil || n.Value != nil && f.value(n.Value) != "" || hops > 0
			if isList && !isOption.MatchString(f.text(n)) {
				return n.Name != nil && hops < maxHops && f.variableOnlyScrubs(n.Name.Value, hops)
			}
			return n.Name == nil || !f.isIndexed(n.Name.Value)
		case *syntax.CallExpr:
			isFunction := len(n.Args) > 0 && f.surroundings().defined[f.value(n.Args[0])]
			if i > 0 && isFunction && !isOption.MatchString(f.text(n)) {
				return false
			}
			if statement, ok := nodes[i+1].(*syntax.Stmt); ok && len(nodes) > i+2 && isCondition(nodes[i+2], statement) {
				return f.doesOneThing(nodes[i+2])
			}
			return true
		case *syntax.ForClause, *syntax.IfClause, *syntax.CaseClause, *syntax.BinaryCmd:
			return f.doesOneThing(n)
		}
	}
	return false
}

func isCondition(holder syntax.Node, statement *syntax.Stmt) bool {
	branch, ok := holder.(*syntax.IfClause)
	return ok && slices.Contains(branch.Cond, statement)
}

// isOption matches the options of tmux and env, which are of no use but in a command line.
var isOption = regexp.MustCompile(`[\s("'](-e|-u|--unset)|\bunset `)

func (f *Fixer) variableOnlyScrubs(name string, hops int) bool {
	scripts, whole := f.related()
	uses, only := 0, false
	for _, script := range scripts {
		if regexp.MustCompile(`\b(export|declare -\w*[xn]\w*|local -n) [^\n;]*\b` + name + `\b`).MatchString(script.Text) {
			return false
		}
		for n := range syntax.Preorder(script.script) {
			// In ${a[@]+"${a[@]}"} only the inner expansion is a use.
			if use, ok := n.(*syntax.ParamExp); ok && use.Param != nil && use.Param.Value == name && !strings.Contains(script.text(use)[2:], "${"+name) {
				if uses++; uses == 1 {
					only = script.onlyScrubs(script.enclosing(ir.Span{Start: int32(start(use)), End: int32(script.end(use))}), hops+1)
				}
			}
		}
	}
	return whole && uses == 1 && only
}

// steersOnly lists the commands that do nothing but choose what runs next.
var steersOnly = []string{"continue", "break", "true", "[", "test"}

// doesOneThing reports whether a loop or a branch has at most one command that acts.
func (f *Fixer) doesOneThing(code syntax.Node) bool {
	acts := 0
	for node := range syntax.Preorder(code) {
		switch n := node.(type) {
		case *syntax.DeclClause:
			acts++
		case *syntax.CallExpr:
			if len(n.Args) == 0 || f.text(n) != ":" && !slices.Contains(steersOnly, f.value(n.Args[0])) {
				acts++
			}
		case *syntax.CaseItem:
			// Whatever precedes a continue is done to the keys that are skipped.
			acts += max(0, len(n.Stmts)-1)
		}
	}
	return acts <= 1
}

// isIndexed reports whether the script relies on the positions of an array's items.
func (f *Fixer) isIndexed(name string) bool {
	return regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\[([^@*0]|[@*]\]:[\d$ ])`).MatchString(f.Text)
}
