package engine

import (
	"cmp"
	"go/token"
	"path"
	"slices"

	"github.com/envlint/envlint/internal/eval"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/parallel"
)

// A constructor may keep a key's value in a field, and Go's init in a package's variable. The functions that use
// either then read the key without naming it.

// usersOfKeyFields notes the fields that keep one of some keys, and returns the functions that are watched for their use.
// Only a claim is followed out of its type's methods: a worker's name is handed all over a project.
func (c *climber) usersOfKeyFields(language ir.Language, spellings []string) (users []*ir.Func) {
	for _, field := range keyFields(c.Index, language, spellings) {
		c.KeyFields[field] = eval.InMethods
		users = append(users, usersOfField(c.Index, field)...)
	}
	claims := lists.Filter(c.Tracked(), func(name string) bool {
		guess, _ := keys.GuessRole(name)
		return cmp.Or(c.keys.Lookup(name).Role, guess.Role) == keys.Claim
	})
	for _, field := range keyFields(c.Index, language, c.spellings(language, claims)) {
		c.KeyFields[field] = eval.Anywhere
		users = append(users, c.Index.Users(field)...)
	}
	return users
}

// keyFields returns the fields and variables that are given the value of one of some keys, named outright or by an alias.
func keyFields(x *index.Index, language ir.Language, names []string) []index.Target {
	return slices.Concat(parallel.Map(mentioningAny(x, language, names), func(file string) (fields []index.Target) {
		for _, fn := range x.Tops(file) {
			if summary := x.Summary(fn); slices.ContainsFunc(names, summary.Holds) || slices.ContainsFunc(names, summary.Names) {
				fields = lists.Union(fields, keptBy(fn, names)...)
			}
		}
		return fields
	})...)
}

// keeper looks through one function for the places where it keeps a key's value.
type keeper struct {
	fn *ir.Func
	// names are the keys' names, and locals the function's variables that hold the value of one.
	names, locals []string
	kept          []index.Target
}

func keptBy(fn *ir.Func, names []string) []index.Target {
	k := &keeper{fn: fn, names: names}
	for _, param := range fn.Params {
		k.assign(&ir.Var{Name: param.Name}, param.Default)
	}
	ir.Inspect(&ir.Do{Body: fn.Body}, k.visit)
	return k.kept
}

func (k *keeper) visit(node ir.Node) bool {
	switch n := node.(type) {
	case *ir.Assign:
		k.assign(n.Target, n.Value)
	case *ir.Record:
		for _, field := range n.Fields {
			if name, ok := field.Key.(*ir.Str); ok {
				k.store(n.Type, name.Value, field.Value)
			}
		}
	case *ir.Call:
		for _, arg := range n.Args {
			if arg.Name != "" {
				k.store(k.classMadeBy(n), arg.Name, arg.Value)
			}
		}
	case *ir.Class:
		for _, field := range n.Fields {
			k.store(n.Type, field.Name, field.Value)
		}
	}
	return true
}

// classMadeBy returns the class that a call names, as a dataclass's is named to make an object of it.
func (k *keeper) classMadeBy(call *ir.Call) ir.Type {
	made := ir.Type{File: k.fn.File, Name: ir.NameOf(call.Fun)}
	if imported, ok := call.Fun.(*ir.Import); ok {
		made.File = imported.File
	}
	if k.fn.OfClass && made.Name == k.fn.Receiver {
		return k.fn.Owner
	}
	if _, isLibrary := call.Fun.(*ir.Lib); isLibrary || !token.IsExported(made.Name) {
		return ir.Type{}
	}
	return made
}

func (k *keeper) assign(target, value ir.Expr) {
	if !k.isKeysValue(value) {
		return
	}
	switch n := target.(type) {
	case *ir.List:
		for _, part := range n.Items {
			k.assign(part.Value, value)
		}
	case *ir.Var:
		k.locals = append(k.locals, ir.NameOf(n))
	case *ir.Import:
		k.kept = append(k.kept, index.Target{File: n.File, Name: n.Name})
	case *ir.Member:
		if object, ok := n.X.(*ir.Var); ok && object.Name == k.fn.Receiver {
			k.store(k.fn.Owner, n.Name, value)
		} else {
			k.store(n.Type, n.Name, value)
		}
	}
}

func (k *keeper) store(owner ir.Type, field string, value ir.Expr) {
	if owner.File != "" && k.isKeysValue(value) {
		k.kept = append(k.kept, index.Target{File: owner.File, Name: field, Owner: owner})
	}
}

// isKeysValue reports whether an expression reads a key, or uses a variable that holds one's value.
func (k *keeper) isKeysValue(value ir.Expr) (found bool) {
	ir.Inspect(value, func(node ir.Node) bool {
		switch n := node.(type) {
		case *ir.FuncLit, *ir.Class, *ir.List, *ir.Record, *ir.Concat:
			// What is built with a key is something else.
			return false
		case *ir.Str:
			found = found || node != value && slices.Contains(k.names, n.Value)
		case *ir.Var, *ir.Import:
			found = found || slices.Contains(k.locals, ir.NameOf(n)) || node != value && slices.Contains(k.names, ir.NameOf(n))
		case *ir.Member, *ir.Lib:
			found = found || slices.Contains(k.names, ir.NameOf(n))
		}
		return !found
	})
	return found
}

// usersOfField returns the functions that use a file's variable, or the methods of a field's type that name it.
func usersOfField(x *index.Index, field index.Target) (methods []*ir.Func) {
	if field.Owner.Name == "" {
		return x.Users(field)
	}
	files := []string{field.File}
	if x.Language(field.File) == ir.Go {
		files = lists.Filter(x.Mentioning(ir.Go, field.Name), func(file string) bool { return path.Dir(file) == path.Dir(field.File) })
	}
	x.Lower(files)
	for _, file := range files {
		methods = append(methods, lists.Filter(x.Tops(file), func(fn *ir.Func) bool { return fn.Owner == field.Owner && x.Summary(fn).Names(field.Name) })...)
	}
	return methods
}
