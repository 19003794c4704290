// Package python lowers Python to the IR.
package python

import (
	"sync"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

// FrontEnd lowers a project's Python files. It is safe for concurrent use.
type FrontEnd struct {
	sources ir.Sources
	modules func() *modules
}

// New returns the front end of a project. It reads nothing until a file is lowered.
func New(sources ir.Sources) *FrontEnd {
	return &FrontEnd{sources: sources, modules: sync.OnceValue(func() *modules { return indexModules(sources) })}
}

// Lower reads, parses and lowers one file.
func (f *FrontEnd) Lower(path string) (*ir.File, error) {
	tree, err := parse(f.sources, path)
	if err != nil {
		return nil, err
	}
	l := &lowerer{path: path, modules: f.modules(), namespaces: map[ir.Expr]string{}}
	body := l.module(tree.Root())
	return l.Finish(tree, ir.Python, body, l.reexports), nil
}

// DependsOn reports whether the content of other may have had a say in a file that has been lowered.
func (f *FrontEnd) DependsOn(_, other string) bool { return f.modules().definitions[other] != nil }

func parse(sources ir.Sources, path string) (*ts.Tree, error) {
	text, err := sources.Read(path)
	if err != nil {
		return nil, err
	}
	tree, err := ts.Parse(ts.Python, path, text)
	if err != nil {
		return nil, err
	}
	// The grammar accepts a block with nothing in it.
	for block := range tree.Root().Descendants("block") {
		if !block.First().Exists() {
			return nil, block.Fault("syntax error: expected an indented block")
		}
	}
	return tree, nil
}

// lowerer is the state of lowering one file.
type lowerer struct {
	ts.Builder
	path    string
	modules *modules
	scope   *scope
	frame   frame
	// reexports and starLibs are the project files and the libraries after `from … import *`.
	reexports, starLibs []string
	// namespaces gives the folder of each Unknown that stands for a package without an __init__.py.
	namespaces map[ir.Expr]string
}

// frame is what is known about the function being lowered.
type frame struct {
	generator bool
	// yieldsOnce marks a context manager or a fixture, whose users get the yielded value itself.
	yieldsOnce bool
	// breakLabel names the Block that a break leaves, in a loop that has an else.
	breakLabel string
	owner      ir.Type
}
