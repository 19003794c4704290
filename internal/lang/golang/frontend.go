// Package golang lowers Go to the IR.
//
// It needs no toolchain and reads no dependency. The declarations of the project's own packages are type-checked
// on demand, and function bodies only in the file that is being lowered. Every other package is opaque.
package golang

import (
	"bytes"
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
	"github.com/envlint/envlint/internal/util/parallel"
)

// FrontEnd lowers the Go files of one project. It is safe for concurrent use.
type FrontEnd struct {
	sources   ir.Sources
	context   build.Context
	fset      *token.FileSet
	layout    func() *layout
	builds    parallel.Memo[string, bool]
	folders   parallel.Memo[string, *folder]
	reachable parallel.Memo[string, map[string]bool]
	packages  parallel.Memo[variant, *declared]
	libraries libraries
	problems  problems
	// syntax holds the error, or nil, of each file that has been parsed.
	syntax sync.Map
	// ordinary holds the lowered files that were checked in the package that importers get.
	ordinary sync.Map
	// outlined holds the outline of each file of the folders that have been read, if it parses.
	outlined sync.Map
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

// Inherit takes over what another front end has parsed, but for the changed files. It must come before anything is lowered.
func (f *FrontEnd) Inherit(from *FrontEnd, changed []string) {
	f.fset = from.fset
	for name, parsed := range from.outlined.Range {
		f.outlined.Store(name, parsed)
	}
	for _, name := range changed {
		f.outlined.Delete(name)
	}
}

// Builds reports whether a file's name and build constraints admit it on this platform, with the front end's tags.
// A file that cannot be read counts as admitted, so that Lower gets to name the cause.
func (f *FrontEnd) Builds(name string) bool {
	return f.builds.Get(name, func() bool {
		matches, err := f.context.MatchFile(path.Split(name))
		return matches || err != nil
	})
}

// Lower lowers one file. Type errors and missing dependencies do not stop it; see Notices.
func (f *FrontEnd) Lower(name string) (*ir.File, error) {
	file, err := f.parse(name, parser.ParseComments, maxNodes)
	if file != nil {
		defer f.fset.RemoveFile(f.fset.File(file.FileStart))
	}
	if err != nil {
		return nil, err
	}
	// The maps start at about their final size, since growing them is slow.
	const bytesPerExpression, bytesPerUse = 12, 24
	dir, size := path.Dir(name), int(file.FileEnd-file.FileStart)
	info := &types.Info{
		Types:     make(map[ast.Expr]types.TypeAndValue, size/bytesPerExpression),
		Defs:      map[*ast.Ident]types.Object{},
		Uses:      make(map[*ast.Ident]types.Object, size/bytesPerUse),
		Implicits: map[ast.Node]types.Object{},
	}
	outer := f.packageOf(name, file)
	if err := f.checkable(dir, outer, file); err != nil {
		return nil, err
	}
	checked := f.checkBodies(dir, outer, file, info)
	lowered := LowerChecked(Checked{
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
	})
	text, err := f.sources.Read(name)
	lowered.Outline = outlineDigest(file, text)
	return lowered, err
}

// DependsOn reports whether the content of other may have had a say in a file that has been lowered.
func (f *FrontEnd) DependsOn(lowered, other string) bool {
	if path.Ext(other) != ".go" {
		return path.Base(other) == "go.mod" || path.Base(other) == "go.work"
	}
	if _, ordinary := f.ordinary.Load(lowered); !ordinary || isTest(other) {
		return !ordinary
	}
	dir := path.Dir(other)
	return f.layout().files[dir] == nil || f.reach(path.Dir(lowered))[dir]
}

// Notices tells what kept the files lowered so far from being understood in full. They are sorted, and at most three.
func (f *FrontEnd) Notices() []string { return f.problems.notices() }

func (f *FrontEnd) fileOf(object types.Object) string {
	if file := f.fset.File(object.Pos()); file != nil {
		return file.Name()
	}
	return ""
}
