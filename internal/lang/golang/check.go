package golang

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"sync"
)

// variant names one selection of a directory's files. With only a dir, it is the package that importers get.
type variant struct {
	dir, name string
	tests     bool
	platform  platforms
	// first is a file whose declarations win over those that clash with them.
	first string
}

// declared is a package whose declarations are checked.
type declared struct {
	types     *types.Package
	firstFile string
	// whole means that a compiler would see the same declarations, so that a type error is the project's own.
	whole bool
	sizes *expansions
	// refusal is why the package was left empty.
	refusal error
}

// packageOf returns the declarations among which a file is checked.
func (f *FrontEnd) packageOf(name string, file *ast.File) *declared {
	key := variant{dir: path.Dir(name), name: file.Name.Name, tests: isTest(name), platform: primary}
	if f.Builds(name) {
		key.platform = f.platformsOf(name).first()
		var shared *declared
		ordinary := !key.tests && key.platform == primary && key.name == f.folder(key.dir).name
		if ordinary {
			shared = f.imported(key.dir)
		} else {
			shared = f.variant(key)
		}
		foreign := func(top string) bool {
			object := shared.types.Scope().Lookup(top)
			return object != nil && f.fileOf(object) != name
		}
		if slices.Contains(f.filesIn(key.dir), name) && !slices.ContainsFunc(TopLevelNames(file), foreign) {
			if ordinary {
				f.ordinary.Store(name, true)
			}
			return shared
		}
	}
	key.first = name
	return f.variant(key)
}

// imported returns the package that the importers of a directory get.
func (f *FrontEnd) imported(dir string) *declared {
	return f.packages.Get(variant{dir: dir}, func() *declared {
		if f.parentsPackage(dir) {
			return f.parent.imported(dir)
		}
		folder := f.folder(dir)
		files := forPlatform(folder.outlines, folder.name, primary)
		// Cutting each edge of a cycle that does not go up the alphabet leaves the same graph whoever asks first.
		cut := func(imported string) bool { return imported <= dir && f.reach(imported)[dir] }
		var group sync.WaitGroup
		for _, imported := range folder.imports {
			group.Go(func() {
				if !cut(imported) {
					f.imported(imported)
				}
			})
		}
		group.Wait()
		return f.checkOutlines(dir, folder.name, files, f.isOwn(dir) && !folder.broken, cut)
	})
}

// reach returns dir and the directories that it imports, directly or not.
func (f *FrontEnd) reach(dir string) map[string]bool {
	return f.reachable.Get(dir, func() map[string]bool {
		reached := map[string]bool{dir: true}
		for queue := []string{dir}; len(queue) > 0; queue = queue[1:] {
			for _, imported := range f.folder(queue[0]).imports {
				if !reached[imported] {
					reached[imported] = true
					queue = append(queue, imported)
				}
			}
		}
		return reached
	})
}

// variant checks a package that nothing imports: one with its tests, for another platform, or around a file that does not belong.
func (f *FrontEnd) variant(key variant) *declared {
	return f.packages.Get(key, func() *declared {
		candidates := f.folder(key.dir).outlines
		if key.tests {
			tests, _ := f.outlines(key.dir, true)
			candidates = slices.Concat(candidates, tests)
		}
		files := forPlatform(candidates, key.name, key.platform)
		if key.first != "" {
			for _, file := range candidates {
				if file.platforms == 0 && file.syntax.Name.Name == key.name {
					files = append(files, file)
				}
			}
			files = slices.DeleteFunc(files, func(file outline) bool { return file.path == key.first })
			if first, err := f.outline(key.first); err == nil {
				files = slices.Insert(files, 0, first)
			}
		}
		return f.checkOutlines(key.dir, key.name, files, false, nil)
	})
}

func (f *FrontEnd) checkOutlines(dir, name string, outlines []outline, whole bool, cut func(string) bool) (result *declared) {
	result = &declared{types: types.NewPackage(dir, name), whole: whole, sizes: newExpansions()}
	files := make([]*ast.File, len(outlines))
	for i, file := range outlines {
		files[i] = file.syntax
	}
	if len(outlines) > 0 {
		result.firstFile = outlines[0].path
	}
	defer func() {
		// This runs outside Lower's goroutine too. Half-made types are not safe to use, so the package becomes empty.
		if recover() != nil {
			result.types, result.whole = types.NewPackage(dir, name), false
			f.problems.addTypeError(token.Position{Filename: dir}, "the package cannot be type-checked")
		}
	}()
	imports := &importer{front: f, dir: dir, files: files, cut: cut}
	sizes := expansionsOf(imports)
	if pos, cause := sizes.excess(); cause != "" {
		result.whole, result.refusal = false, fmt.Errorf("%s: %s", f.fset.PositionFor(pos, false), cause)
		return result
	}
	result.sizes = sizes
	f.check(imports, result.types, nil, whole)
	return result
}

// checkable returns why a file's bodies cannot be checked among these declarations, or nil.
func (f *FrontEnd) checkable(dir string, outer *declared, file *ast.File) error {
	if outer.refusal != nil {
		return outer.refusal
	}
	sizes := expansionsOf(&importer{front: f, dir: dir, files: []*ast.File{file}})
	sizes.imports["."] = append(sizes.imports["."], outer.sizes)
	if pos, cause := sizes.excess(); cause != "" {
		return fmt.Errorf("line %d: %s", f.fset.PositionFor(pos, false).Line, cause)
	}
	return nil
}

// checkBodies checks the function bodies and variable initializers of one file against its package's declarations.
// It gives them blank names in a package of their own that borrows those declarations, so files need not take turns.
func (f *FrontEnd) checkBodies(dir string, outer *declared, file *ast.File, info *types.Info) *types.Package {
	borrower := types.NewPackage(outer.types.Path(), file.Name.Name)
	// Borrowing every name would take quadratic time in a package of many files.
	ast.Inspect(file, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok {
			if object := outer.types.Scope().Lookup(name.Name); object != nil {
				borrower.Scope().Insert(object)
			}
		}
		return true
	})
	defer keepConvertedTypes(file, borrower.Scope())()
	bodies := *file
	bodies.Decls = nil
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			function := *decl
			function.Name = blank(decl.Name)
			bodies.Decls = append(bodies.Decls, &function)
		case *ast.GenDecl:
			switch decl.Tok {
			case token.IMPORT:
				bodies.Decls = append(bodies.Decls, decl)
			case token.VAR:
				bodies.Decls = append(bodies.Decls, blankVariables(decl))
			}
		}
	}
	f.check(&importer{front: f, dir: dir, files: []*ast.File{&bodies}}, borrower, info, outer.whole)
	return borrower
}

func blank(name *ast.Ident) *ast.Ident { return &ast.Ident{NamePos: name.NamePos, Name: "_"} }

func blankVariables(decl *ast.GenDecl) *ast.GenDecl {
	result := &ast.GenDecl{TokPos: decl.TokPos, Tok: decl.Tok}
	for _, spec := range decl.Specs {
		variables := *spec.(*ast.ValueSpec)
		variables.Names = slices.Clone(variables.Names)
		for i, name := range variables.Names {
			variables.Names[i] = blank(name)
		}
		result.Specs = append(result.Specs, &variables)
	}
	return result
}

// check type-checks the importer's files into a package, with function bodies if there is an info to fill.
func (f *FrontEnd) check(imports *importer, into *types.Package, info *types.Info, report bool) {
	config := types.Config{
		Importer:                 imports,
		IgnoreFuncBodies:         info == nil,
		FakeImportC:              true,
		DisableUnusedImportCheck: true,
		Error: func(err error) {
			failure, ok := errors.AsType[types.Error](err)
			if !ok || !report || !imports.blamesProject(failure) {
				return
			}
			// The files of other platforms clash with those of this one.
			if at := f.fset.PositionFor(failure.Pos, false); f.platformsOf(at.Filename)&primary != 0 {
				f.problems.addTypeError(at, failure.Msg)
			}
		},
	}
	// Every error has gone to config.Error.
	_ = types.NewChecker(&config, f.fset, into, info).Files(imports.files)
}
