package engine

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/mention"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/parallel"
)

// Code often reaches a key through a name of its own. This file finds those names, and who uses them.

// aliases returns the names of the constants and top-level collections that hold a key's name.
func aliases(x *index.Index, language ir.Language, keyNames []string) []string {
	found := slices.Concat(parallel.Map(mentioningAny(x, language, keyNames), func(path string) (names []string) {
		for _, key := range keyNames {
			if x.Mentions(path, key) {
				names = append(names, constantsFor(string(x.Text(path)), key)...)
			}
		}
		x.Definitions(path, func(name string, value ir.Expr) {
			// A formatter may put a constant's value on a line of its own.
			text, isText := value.(*ir.Str)
			if holdsKey(value, keyNames) || isText && slices.Contains(keyNames, text.Value) && !lexicon.IsGenericName(name) {
				names = append(names, name)
			}
		})
		return names
	})...)
	found = append(found, secondNames(x, language, found)...)
	slices.Sort(found)
	return slices.Compact(found)
}

// secondNames returns the constants that are defined as one of some others.
func secondNames(x *index.Index, language ir.Language, constants []string) []string {
	// Go's constants are folded, so their users hold the name itself.
	if language == ir.Go {
		return nil
	}
	return slices.Concat(parallel.Map(mentioningAny(x, language, constants), func(path string) (names []string) {
		x.Definitions(path, func(name string, value ir.Expr) {
			if _, isCall := value.(*ir.Call); !isCall && slices.Contains(constants, ir.NameOf(value)) && !lexicon.IsGenericName(name) {
				names = append(names, name)
			}
		})
		return names
	})...)
}

func mentioningAny(x *index.Index, language ir.Language, names []string) (files []string) {
	for _, name := range names {
		files = append(files, x.Mentioning(language, name)...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// holdsKey reports whether a list, or a table such as an enum, has a key's name among its values.
func holdsKey(collection ir.Expr, keyNames []string) bool {
	isKey := func(value ir.Expr) bool {
		text, ok := value.(*ir.Str)
		return ok && slices.Contains(keyNames, text.Value)
	}
	switch n := collection.(type) {
	case *ir.List:
		return slices.ContainsFunc(n.Items, func(item ir.Arg) bool { return isKey(item.Value) })
	case *ir.Record:
		return slices.ContainsFunc(n.Fields, func(field ir.Field) bool { return isKey(field.Value) })
	}
	return false
}

// usersOfKeptKeys returns the functions that use a top-level variable which is given a key's value. If it is an object,
// they also name a field that has one.
func (c *climber) usersOfKeptKeys(language ir.Language, keyNames []string) []*ir.Func {
	x := c.Index
	return slices.Concat(parallel.Map(mentioningAny(x, language, keyNames), func(path string) (users []*ir.Func) {
		x.Definitions(path, func(name string, value ir.Expr) {
			// A constant that is called KEY is no alias, and is followed by its imports alone.
			if _, isName := value.(*ir.Str); isName && !lexicon.IsGenericName(name) || holdsKey(value, keyNames) || !readsKey(value, keyNames) {
				return
			}
			object, isObject := value.(*ir.Record)
			users = append(users, lists.Filter(x.Users(index.Target{File: path, Name: name}), func(user *ir.Func) bool {
				return !isObject || slices.ContainsFunc(object.Fields, func(field ir.Field) bool {
					key, ok := field.Key.(*ir.Str)
					return ok && readsKey(field.Value, keyNames) && x.Summary(user).Names(key.Value)
				})
			})...)
		})
		return users
	})...)
}

// readsKey reports whether an expression names a key, other than in a function.
func readsKey(expr ir.Expr, keyNames []string) (found bool) {
	ir.Inspect(expr, func(node ir.Node) bool {
		switch n := node.(type) {
		case *ir.FuncLit, *ir.Class:
			return false
		case *ir.Str:
			found = found || slices.Contains(keyNames, n.Value)
		case *ir.Member, *ir.Lib, *ir.Var, *ir.Import:
			found = found || slices.Contains(keyNames, ir.NameOf(n))
		}
		return !found
	})
	return found
}

func constantsFor(text, key string) (names []string) {
	for line := range strings.Lines(text) {
		before, after, found := strings.Cut(line, key)
		if !found || strings.IndexAny(after, "\"'`") != 0 {
			continue
		}
		if name := mention.ConstantIn([]byte(before)); name != "" {
			names = append(names, name)
		}
	}
	return names
}
