// Package flow says what may flow where in a project: which functions a call may reach, which calls may reach a
// function, and which programs and strings may reach an expression.
//
// It is flow-insensitive, and works backwards from each question, so it lowers only the files that a question leads
// to. Fields are told apart by their type in Go. Elsewhere the object is traced to where it is made, and only if that
// fails does the field's name decide.
//
// Values flow through calls, and calls are resolved by what flows to them. As in variable type analysis, that circle is
// cut into levels: each follows values along the calls that the level below resolved, and the lowest follows none.
package flow

import (
	"sync"

	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/parallel"
)

// Graph answers questions about one project. It is safe for concurrent use.
type Graph struct {
	index *index.Index
	// calls is the highest level of resolved calls.
	calls *callGraph

	files        parallel.Memo[string, *facts]
	uses         parallel.Memo[nameUse, []string]
	nearUses     parallel.Memo[nameUseFrom, []string]
	occurs       parallel.Memo[nameUseFrom, bool]
	stores       parallel.Memo[field, []*store]
	subclasses   parallel.Memo[classMember, []*class]
	heirFiles    parallel.Memo[*class, []string]
	headings     parallel.Memo[string, [][][]byte]
	programs     parallel.Memo[Value, *Programs]
	contents     parallel.Memo[Value, *Contents]
	items        parallel.Memo[Value, Items]
	settings     parallel.Memo[setting, []entry]
	filling      parallel.Memo[fieldIn, []entry]
	programsVia  parallel.Memo[valueVia, *Programs]
	functionUses parallel.Memo[*ir.Func, []Call]
	loadable     parallel.Memo[ir.Language, map[string][]string]
	fileNames    parallel.Memo[setting, map[string]bool]
	loadsFolder  parallel.Memo[setting, bool]
	// entered holds the top functions that some answer rests on, and sought the names that were looked for.
	entered, sought sync.Map
}

// Value is an expression, with the function that it stands in.
type Value struct {
	Expr ir.Expr
	Func *ir.Func
}

// New returns the graph of an indexed project. It does no work until it is asked.
func New(x *index.Index) *Graph {
	g := &Graph{index: x}
	g.calls = &callGraph{Graph: g, below: &callGraph{Graph: g}}
	return g
}

// RestsOn reports whether an answer given so far may depend on the body of a top function, which may be of another
// version of its file.
func (g *Graph) RestsOn(fn *ir.Func) bool {
	_, entered := g.entered.Load(index.TargetOf(fn))
	return entered || g.mayNameData(fn) || g.index.Summary(fn).Any(func(name string) bool {
		_, sought := g.sought.Load(name)
		return sought
	})
}

// scopeOf returns the scope of a function. One that the evaluator made up stands at its file's top level.
func (g *Graph) scopeOf(fn *ir.Func) *scope {
	f := g.factsOf(fn.File)
	if f == nil {
		return nil
	}
	if s := f.scopes[fn]; s != nil {
		return s
	}
	return f.top
}
