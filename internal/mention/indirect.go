package mention

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/util/lists"
)

// Code may hand a variable's name to a helper, a loop or a filter, which reads or drops it.

const (
	// anyName stands for the name while such code is looked at.
	anyName = "ANY_NAME"
	// maxHandovers is the most helpers and loops that a name is followed through.
	maxHandovers = 3
)

// handover is a variable of some code that is given a name, after so many others.
type handover struct {
	code     ir.Span
	variable string
	count    int
}

// text returns the string constant that an expression stands for, or "".
func (f *finder) text(expr ir.Expr) string {
	if variable, ok := expr.(*ir.Var); ok && variable.Name == f.given.variable {
		return anyName
	}
	if f.given.variable != "" {
		if parts := partsOf(expr); len(parts) > 1 && f.text(parts[len(parts)-1]) == anyName {
			if prefix, ok := f.concatenation(expr, parts[:len(parts)-1], 0).(*ir.Str); ok {
				return prefix.Value + anyName
			}
		}
	}
	return f.constantText(expr)
}

// handOver notes of some names what a function does with the variable that gets each.
func (f *finder) handOver(names []ir.Node, to *ir.Func, variable string) {
	given := handover{to.Span, variable, f.given.count + 1}
	if given.count > maxHandovers || !slices.ContainsFunc(names, f.mayEndName) {
		return
	}
	found := f.handedOver.Get(given, func() []Mention {
		inner := newFinder(f.language, f.constants, func(name string) bool { return strings.HasSuffix(name, anyName) })
		inner.given = given
		inner.function(to)
		return inner.found
	})
	if i := slices.IndexFunc(found, func(m Mention) bool { return m.Kind == Read }); i >= 0 {
		for _, name := range lists.Filter(f.prefixed(found[i].Name, names), f.isWanted) {
			f.read(f.text(name), name)
		}
	}
	if i := slices.IndexFunc(found, func(m Mention) bool { return m.Kind == Drop }); i >= 0 {
		f.dropAll(f.prefixed(found[i].Name, names))
	}
}

// prefixed puts before some names what a helper or a loop has put before anyName.
func (f *finder) prefixed(made string, names []ir.Node) (whole []ir.Node) {
	if made == anyName {
		return names
	}
	for _, name := range names {
		longer := &ir.Str{Span: name.At(), Value: strings.TrimSuffix(made, anyName) + f.text(name)}
		f.stored[longer], whole = f.stored[name], append(whole, longer)
	}
	return whole
}

func (f *finder) mayEndName(name ir.Node) bool { return f.isWanted(name) || isCapitals(f.text(name)) }

func (f *finder) isWanted(name ir.Node) bool { return f.wants(f.text(name)) }

// dropAll notes the names of a list that is taken out, unless most are settings. It is then kept from a child for another reason than identity.
func (f *finder) dropAll(names []ir.Node) {
	if !slices.ContainsFunc(names, f.isWanted) {
		return
	}
	if settings := lists.Filter(names, func(name ir.Node) bool { return lexicon.IsSetting(f.text(name)) }); 2*len(settings) > len(names) {
		return
	}
	for _, name := range names {
		f.add(Mention{Name: f.text(name), Kind: Drop, At: name.At()})
	}
}

func (f *finder) loop(n *ir.Range) {
	if item, ok := n.Value.(*ir.Var); ok {
		f.handOver(f.itemsOf(n.Over), &ir.Func{Span: n.Span, Body: n.Body}, item.Name)
	}
}

// helperCall looks at a call that gives names to a function of the project, or to a callback for each item of a list.
func (f *finder) helperCall(n *ir.Call, args []ir.Node) {
	if method, ok := n.Fun.(*ir.Member); ok {
		if callback := ir.FuncOf(args[0]); callback != nil && len(callback.Params) > 0 {
			f.handOver(f.itemsOf(method.X), callback, callback.Params[0].Name)
		}
		return
	}
	for i, arg := range args {
		if !f.mayEndName(arg) {
			continue
		}
		if helper := f.functionOf(n.Fun, f.speaksOfEnvironment); helper != nil && len(helper.Params) > 0 {
			f.stored[arg] = f.stored[n]
			f.handOver([]ir.Node{arg}, helper, helper.Params[min(i, len(helper.Params)-1)].Name)
		}
	}
}

// exclusion looks at a negated test. One that asks whether a key is in a list leaves out that list's names.
func (f *finder) exclusion(test ir.Expr) {
	var list, item ir.Expr
	switch n := test.(type) {
	case *ir.Binary:
		if n.Op == ir.In {
			list, item = n.Y, n.X
		}
	case *ir.Call:
		if method, ok := n.Fun.(*ir.Member); ok && len(n.Args) == 1 {
			list, item = method.X, n.Args[0].Value
		} else if identifier(n.Fun) == "Contains" && len(n.Args) == 2 {
			list, item = n.Args[0].Value, n.Args[1].Value
		}
	}
	if lexicon.IsGenericName(identifier(item)) {
		f.dropAll(f.itemsOf(list))
	}
}

// itemsOf returns the items of a list or a set that is written out, here or under a name. Anything else is its own item.
func (f *finder) itemsOf(expr ir.Expr) []ir.Node {
	written := f.resolve(expr, 0)
	if local, ok := expr.(*ir.Var); ok && f.locals[local.Name] != nil {
		written = f.locals[local.Name]
	}
	if set, ok := written.(*ir.Call); ok && len(set.Args) == 1 && ir.Is[*ir.Lib](set.Fun) {
		written = set.Args[0].Value
	}
	if list, ok := written.(*ir.List); ok {
		return valuesOf(list.Items)
	}
	return []ir.Node{expr}
}

func valuesOf(args []ir.Arg) []ir.Node {
	values := make([]ir.Node, len(args))
	for i, arg := range args {
		values[i] = arg.Value
	}
	return values
}
