// Package golang lowers Go to the IR.
//
// It needs no toolchain and reads no dependency. The declarations of the project's own packages are type-checked
// on demand, and function bodies only in the file that is being lowered. Every other package is opaque.
package golang

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"path"
	"slices"
	"sync"

	"github.com/envlint/envlint/internal/ir"
)

// FrontEnd lowers the Go files of one project. It is safe for concurrent use.
type FrontEnd struct {
	sources   ir.Sources
	context   build.Context
	fset      *token.FileSet
	layout    func() *layout
	folders   memo[string, *folder]
	reachable memo[string, map[string]bool]
	packages  memo[variant, *declared]
	libraries libraries
	problems  problems
}

// New returns a front end that takes the given build tags as set. It reads nothing until it is used.
func New(sources ir.Sources, tags []string) *FrontEnd {
	context := build.Default
	context.BuildTags = slices.Clone(tags)
	context.JoinPath = path.Join
	context.OpenFile = func(name string) (io.ReadCloser, error) {
		text, err := sources.Read(name)
		return io.NopCloser(bytes.NewReader(text)), err
	}
	return &FrontEnd{
		sources: sources,
		context: context,
		fset:    token.NewFileSet(),
		layout:  sync.OnceValue(func() *layout { return readLayout(sources) }),
	}
}

// Builds reports whether a file's name and build constraints admit it on this platform, with the front end's tags.
// A file that cannot be read counts as admitted, so that Lower gets to name the cause.
func (f *FrontEnd) Builds(name string) bool {
	matches, err := f.context.MatchFile(path.Split(name))
	return matches || err != nil
}

// Lower lowers one file. Type errors and missing dependencies do not stop it; see Notices.
func (f *FrontEnd) Lower(name string) (lowered *ir.File, err error) {
	defer func() {
		// go/types does not promise to survive every ill-formed program.
		if cause := recover(); cause != nil {
			lowered, err = nil, fmt.Errorf("cannot be type-checked: %v", cause)
		}
	}()
	file, err := f.parse(name, parser.ParseComments)
	if file != nil {
		defer f.fset.RemoveFile(f.fset.File(file.FileStart))
	}
	if err != nil {
		return nil, err
	}
	dir := path.Dir(name)
	info := &types.Info{
		Types:     map[ast.Expr]types.TypeAndValue{},
		Defs:      map[*ast.Ident]types.Object{},
		Uses:      map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{},
	}
	checked := f.checkBodies(dir, f.packageOf(name, file), file, info)
	return LowerChecked(Checked{
		Path:    name,
		Fset:    f.fset,
		File:    file,
		Package: checked,
		Info:    info,
		FileOf:  f.fileOf,
		FileIn: func(importPath string) string {
			if imported, ok := f.layout().resolve(dir, importPath); ok {
				return f.imported(imported).firstFile
			}
			return ""
		},
	}), nil
}

// Notices tells what kept the files lowered so far from being understood in full. They are sorted, and at most three.
func (f *FrontEnd) Notices() []string { return f.problems.notices() }

func (f *FrontEnd) fileOf(object types.Object) string {
	if file := f.fset.File(object.Pos()); file != nil {
		return file.Name()
	}
	return ""
}

// memo computes each key's value once, without holding up other keys.
type memo[K comparable, V any] struct{ values sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	value, ok := m.values.Load(key)
	if !ok {
		value, _ = m.values.LoadOrStore(key, sync.OnceValue(compute))
	}
	return value.(func() V)()
}
