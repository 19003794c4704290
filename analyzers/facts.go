package analyzers

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/envlint/envlint/internal/lang/golang"
)

// lowered is the fact about a package: its files, and those of the project's packages that it imports, directly or
// not, since go vet hands on only the facts of direct imports.
type lowered struct {
	// Files are sorted by path.
	Files []loweredFile
}

type loweredFile struct {
	// Path is relative to the project's root, and Package is an import path.
	Path, Package string
	// Names lists what the file declares, with each method as "Type.Method".
	Names     []string
	Generated bool
	Text, IR  []byte
}

// AFact marks the type as a fact.
func (*lowered) AFact() {}

func (l *lowered) String() string { return fmt.Sprintf("lowered(%d)", len(l.Files)) }

// lowerPackage lowers the files of a pass, joins them with those of its imports, and exports the lot.
func lowerPackage(pass *analysis.Pass, root string, files []*ast.File) (*program, error) {
	p := &program{files: importedFiles(pass, root)}
	own := make([]*programFile, len(files))
	for i, file := range files {
		tokens := pass.Fset.File(file.FileStart)
		path, err := relative(root, tokens.Name())
		if err != nil {
			return nil, err
		}
		text, err := pass.ReadFile(tokens.Name())
		if err != nil {
			return nil, err
		}
		own[i] = &programFile{tokens: tokens, loweredFile: loweredFile{
			Path: path, Package: pass.Pkg.Path(), Names: golang.TopLevelNames(file), Generated: ast.IsGenerated(file), Text: text,
		}}
		p.files[path] = own[i]
	}
	paths := slices.Sorted(maps.Keys(p.files))
	homes := homes{}
	for _, path := range paths {
		homes.add(&p.files[path].loweredFile)
	}
	for i, file := range files {
		own[i].ir = golang.LowerChecked(golang.Checked{
			Path: own[i].Path, Fset: pass.Fset, File: file, Package: pass.Pkg, Info: pass.TypesInfo,
			FileOf: homes.fileOf, FileIn: homes.fileIn,
		})
		own[i].IR = encode(own[i].ir)
	}
	fact := &lowered{}
	for _, path := range paths {
		fact.Files = append(fact.Files, p.files[path].loweredFile)
	}
	pass.ExportPackageFact(fact)
	return p, nil
}

func importedFiles(pass *analysis.Pass, root string) map[string]*programFile {
	files := map[string]*programFile{}
	for _, imported := range pass.Pkg.Imports() {
		var fact lowered
		if !pass.ImportPackageFact(imported, &fact) {
			continue
		}
		// A workspace may hold another project, whose paths start from another root.
		inProject := func(file loweredFile) bool {
			if file.Package != imported.Path() {
				return false
			}
			_, err := os.Stat(filepath.Join(root, file.Path))
			return err == nil
		}
		if slices.ContainsFunc(fact.Files, inProject) {
			for _, file := range fact.Files {
				files[file.Path] = &programFile{loweredFile: file}
			}
		}
	}
	return files
}

// homes gives the file of each declaration, and under the empty name the first file of each package. Positions would
// not do: export data drops or rewrites their file names.
type homes map[declaration]string

type declaration struct{ importPath, name string }

func (h homes) add(file *loweredFile) {
	for _, name := range append([]string{""}, file.Names...) {
		if key := (declaration{file.Package, name}); h[key] == "" {
			h[key] = file.Path
		}
	}
}

func (h homes) fileIn(importPath string) string { return h[declaration{importPath, ""}] }

func (h homes) fileOf(object types.Object) string {
	if object.Pkg() == nil {
		return ""
	}
	name := object.Name()
	if function, ok := object.(*types.Func); ok && function.Signature().Recv() != nil {
		owner := types.Unalias(function.Signature().Recv().Type())
		if pointer, ok := owner.(*types.Pointer); ok {
			owner = types.Unalias(pointer.Elem())
		}
		named, ok := owner.(*types.Named)
		if !ok {
			return ""
		}
		if types.IsInterface(named) {
			return h.fileOf(named.Obj())
		}
		name = named.Obj().Name() + "." + name
	}
	return h[declaration{object.Pkg().Path(), name}]
}
