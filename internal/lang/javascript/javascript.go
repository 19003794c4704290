// Package javascript lowers JavaScript and TypeScript, with or without JSX, to the IR.
package javascript

import (
	"bytes"
	"path"
	"strings"
	"sync"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

// FrontEnd lowers a project's JavaScript and TypeScript files. It is safe for concurrent use.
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
	text, err := f.sources.Read(path)
	if err != nil {
		return nil, err
	}
	tree, err := Parse(path, text)
	if err != nil {
		return nil, err
	}
	l := &lowerer{path: path, modules: f.modules()}
	body := l.program(tree.Root())
	file := l.Finish(tree, ir.JavaScript, body, l.reexports)
	file.Erased = l.erasedImports(tree.Root())
	return file, nil
}

// DependsOn reports whether the content of other may have had a say in a file that has been lowered.
func (f *FrontEnd) DependsOn(_, other string) bool {
	_, consulted := f.modules().consulted.Load(other)
	return consulted
}

// Parse parses a file with the grammar that its name suggests.
func Parse(file string, text []byte) (*ts.Tree, error) {
	switch strings.ToLower(path.Ext(file)) {
	case ".ts", ".mts", ".cts":
		return ts.Parse(ts.TypeScript, file, text)
	case ".tsx":
		return ts.Parse(ts.TSX, file, text)
	}
	tree, err := ts.Parse(ts.JavaScript, file, text)
	if err == nil || !mayHaveTypes(file, text) {
		return tree, err
	}
	if typed, err := ts.Parse(ts.TSX, file, text); err == nil {
		return typed, nil
	}
	return ts.Parse(ts.TypeScript, file, text)
}

// mayHaveTypes is true for a script that Bun, Deno or tsx may run, and for one that is written for Flow.
func mayHaveTypes(file string, text []byte) bool {
	return bytes.HasPrefix(text, []byte("#!")) || !strings.Contains(strings.ToLower(path.Ext(file)), "js") || bytes.Contains(text, []byte("@flow"))
}

// lowerer is the state of lowering one file.
type lowerer struct {
	ts.Builder
	path    string
	modules *modules
	scope   *scope
	frame   frame
	// usesThis is set when `this` is lowered, for the function or the field that it belongs to.
	usesThis, usesExports bool
	// reassigned holds the names that an assignment changes anywhere in the file.
	reassigned map[string]bool
	// aliases holds the names under which something of another name is exported.
	aliases map[string]bool
	// exports are the assignments to those names, which come last because an export may precede its declaration.
	exports   []ir.Stmt
	reexports []string
	// loadedByCall are the files that require or import() load.
	loadedByCall []string
}

// frame is what is known about the function being lowered.
type frame struct {
	generator bool
	// breakLabel points to the label of the loop or switch that a plain break leaves. The break has to name it if
	// inLabelledBlock, since that block is nearer.
	breakLabel      *string
	inLabelledBlock bool
}
