package index

import (
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/lists"
)

// Target is a name that a file defines: a top-level one or, with an Owner, a method or field.
type Target struct {
	File, Name string
	Owner      ir.Type
	// Member means that it may be a field or method of any object.
	Member bool
}

// TargetOf returns the name by which fn is called. A constructor is called by its class's name.
func TargetOf(fn *ir.Func) Target {
	if fn.IsConstructor() {
		return Target{File: fn.File, Name: fn.Owner.Name}
	}
	return Target{File: fn.File, Name: fn.Name, Owner: fn.Owner}
}

// rare is the number of files up to which a name is taken to mean the same thing in all of them.
const rare = 12

// Users returns the top functions that may refer to the target. Evaluating them shows which really do.
func (x *Index) Users(target Target) []*ir.Func {
	return x.users.Get(target, func() []*ir.Func {
		files := lists.Filter(x.Acquainted(target), func(file string) bool { return x.mayRefer(file, target) })
		users := x.topsWith(files, target.Name, func(file string, r ref) bool { return x.mayMean(r, file, target) })
		if x.Language(target.File) == ir.JavaScript && target.Owner.Name == "" && x.exportsAlone(target) {
			for _, name := range []string{"default", ""} {
				users = append(users, x.topsWith(x.Mentioning(ir.JavaScript, Stem(target.File)), name, func(_ string, r ref) bool {
					return r.kind == refImport && r.owner.File == target.File
				})...)
			}
		}
		return users
	})
}

// Sought reports whether a function, which may be of another version of its file, would be among the users of a target
// that has been asked about.
func (x *Index) Sought(fn *ir.Func) bool {
	for target := range x.users.Keys {
		if slices.ContainsFunc(x.Summary(fn).refsTo(target.Name), func(r ref) bool { return x.mayMean(r, fn.File, target) }) {
			return true
		}
	}
	importsDefault := x.Summary(fn).Names("default") || x.Summary(fn).Names("")
	return importsDefault && x.Language(fn.File) == ir.JavaScript
}

// Acquainted returns the files that mention a target's name, and may mean the target by it.
func (x *Index) Acquainted(target Target) []string {
	if target.Name == "" {
		return nil
	}
	language := x.Language(target.File)
	files := x.Mentioning(language, target.Name)
	switch {
	case language == ir.Go:
		files = x.JoinedTo(target.File, files)
		return lists.Filter(files, func(name string) bool { return x.near(name, target, len(files)) })
	case len(files) > rare:
		return slices.DeleteFunc(x.neighbours(target), func(name string) bool {
			_, mentions := slices.BinarySearch(files, name)
			return !mentions
		})
	}
	return files
}

// JoinedTo returns those of some files that may run in one program with a file. Only for Go is that ever ruled out.
func (x *Index) JoinedTo(file string, others []string) []string {
	linker, ok := x.Program.(ir.Linker)
	if !ok || x.Language(file) != ir.Go {
		return others
	}
	folder := path.Dir(file)
	return lists.Filter(others, func(other string) bool { return linker.Joined(folder, path.Dir(other)) })
}

func (x *Index) topsWith(files []string, name string, accept func(file string, r ref) bool) (found []*ir.Func) {
	x.Lower(files)
	for _, file := range files {
		for _, fn := range x.Tops(file) {
			if slices.ContainsFunc(x.Summary(fn).refsTo(name), func(r ref) bool { return accept(file, r) }) {
				found = append(found, fn)
			}
		}
	}
	return found
}

// neighbours returns the files that show any sign of knowing the module or class of a target.
func (x *Index) neighbours(target Target) []string {
	language := x.Language(target.File)
	stem := Stem(target.File)
	files := []string{target.File}
	if target.Owner.Name != "" {
		// An object is passed around, so any word of its module or class counts.
		files = slices.Concat(files, x.Mentioning(language, stem), x.Mentioning(language, target.Owner.Name))
	} else {
		files = append(files, x.moduleUsers.Get(wordIn{stem, language}, func() []string {
			return lists.Filter(x.Mentioning(language, stem), func(file string) bool { return x.Occurs(file, stem, usesModule) })
		})...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// near reports whether a Go file shows any sign of knowing the target's package, given how many files have its name.
func (x *Index) near(name string, target Target, mentions int) bool {
	folder := path.Dir(target.File)
	return path.Dir(name) == folder || token.IsExported(target.Name) && (folder == "." || mentions <= 4*rare || x.Mentions(name, path.Base(folder)))
}

// Stem returns the name by which a module is imported.
func Stem(file string) string {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	if (name == "index" || name == "__init__") && path.Dir(file) != "." {
		return path.Base(path.Dir(file))
	}
	return name
}

func (x *Index) mayMean(r ref, file string, target Target) bool {
	typed := x.Language(file) == ir.Go
	switch r.kind {
	case refVar:
		return !typed && file == target.File && target.Owner.Name == ""
	case refImport:
		return target.Owner.Name == "" && (r.owner.File == target.File || !typed)
	case refMember:
		if !typed {
			return r.owner.Name == "" || target.Owner.Name == "" || *r.owner == target.Owner || x.Mentions(target.File, r.owner.Name)
		}
		if target.Owner.Name == "" {
			return target.Member
		}
		class := x.Class(*r.owner)
		return *r.owner == target.Owner || class != nil && class.Interface && !r.stores
	}
	return false
}

// exportsAlone reports whether the target is its module's default export, which importers give any name.
func (x *Index) exportsAlone(target Target) bool {
	tops := x.Tops(target.File)
	return len(tops) > 0 && slices.ContainsFunc(tops[0].Body, func(stmt ir.Stmt) bool {
		name, value := definition(stmt)
		if name != "default" && name != "exports" {
			return false
		}
		switch v := value.(type) {
		case *ir.Var:
			return v.Name == target.Name
		case *ir.FuncLit:
			return v.Func.Name == target.Name
		}
		return false
	})
}

// definition returns the name and value of a statement that assigns a variable.
func definition(stmt ir.Stmt) (string, ir.Expr) {
	if assign, ok := stmt.(*ir.Assign); ok {
		switch target := assign.Target.(type) {
		case *ir.Var:
			return target.Name, assign.Value
		case *ir.Import:
			return target.Name, assign.Value
		}
	}
	return "", nil
}

// Definitions calls visit for each variable that a file's top level assigns outright.
func (x *Index) Definitions(file string, visit func(name string, value ir.Expr)) {
	if tops := x.Tops(file); len(tops) > 0 {
		for _, stmt := range tops[0].Body {
			if name, value := definition(stmt); name != "" {
				visit(name, value)
			}
		}
	}
}

// Class returns the declaration of a project's type, or nil.
func (x *Index) Class(t ir.Type) *ir.Class {
	return x.classes.Get(t, func() (class *ir.Class) {
		x.Definitions(t.File, func(name string, value ir.Expr) {
			if found, ok := value.(*ir.Class); ok && name == t.Name {
				class = found
			}
		})
		return class
	})
}

// MayExport reports whether a file may define a top-level name, or pass it on.
func (x *Index) MayExport(file, name string) bool {
	return x.Mentions(file, name) || x.Mentions(file, "export *") || x.Mentions(file, "import *")
}
