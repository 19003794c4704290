package mention

import (
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// This file finds variables among the arguments of a call in Go, Python or JavaScript.

func (f *finder) call(n *ir.Call) {
	var args []ir.Node
	for _, arg := range n.Args {
		if arg.Name != "" {
			f.set(arg.Name, arg.Value, arg.Value.At())
			f.store(arg.Value, arg.Name)
			f.option(arg.Name, arg.Value)
		} else {
			args = append(args, arg.Value)
		}
	}
	f.done[n.Fun] = true
	f.commandLine(args)
	callee := identifier(n.Fun)
	// What is only trimmed, converted or given a default is still stored under the same name.
	if method, ok := n.Fun.(*ir.Member); ok && len(args) == 0 {
		f.stored[method.X] = f.stored[n]
	} else if f.stored[n] != "" && (len(args) == 1 || lexicon.PicksOne(callee)) {
		for _, arg := range args {
			f.stored[arg] = f.stored[n]
		}
	}
	switch method, _ := n.Fun.(*ir.Member); {
	case method != nil && method.Type.File != "" && f.wants(f.text(method.X)):
		// A Go type for the names of variables has methods that read one, or give it a value.
		if len(args) == 1 {
			f.set(f.text(method.X), args[0], n.Span)
		} else if len(args) == 0 && lexicon.Fetches(method.Name) {
			f.read(f.text(method.X), n)
		}
	case method != nil && method.Name == "format" && ir.Is[*ir.Str](method.X):
		f.pieces(braced(method.X.(*ir.Str), n.Args), n.Span)
		f.done[method.X] = true
	case len(args) == 0:
	case lexicon.IsLogCall(callee):
		f.skipTexts(args)
	case callee == "Sprint":
		f.pieces(args, n.Span)
	case lexicon.Formats(callee):
		f.pieces(f.formatted(args), n.Span)
		f.done[args[0]] = true
	case lexicon.BindsVariables(callee):
		for _, arg := range args[1:] {
			f.stored[arg] = f.text(args[0])
		}
		f.declare(args...)
	case f.handlesEnvironment(n):
		f.environmentCall(n, callee, args)
	default:
		f.helperCall(n, args)
		f.pair(args)
	}
}

func (f *finder) handlesEnvironment(call *ir.Call) bool {
	if lexicon.HandlesEnvironment(identifier(call.Fun)) || f.isOfEnvironment(call.Fun) {
		return true
	}
	if len(call.Args) == 0 {
		return false
	}
	given := call.Args[0].Value
	if copied, ok := given.(*ir.Call); ok {
		given = copied.Fun
	}
	return lexicon.VerbOf(identifier(call.Fun)) == lexicon.Removes && lexicon.EndsInEnvironment(identifier(given))
}

// environmentCall goes by the verb in the name of a function that has to do with an environment.
func (f *finder) environmentCall(n *ir.Call, callee string, args []ir.Node) {
	for i, arg := range args {
		name := f.text(arg)
		switch verb := lexicon.VerbOf(callee); {
		case verb == lexicon.Removes:
			f.add(Mention{Name: name, Kind: Drop, At: arg.At()})
			if callee == "pop" && i == 0 && f.stored[n] != "" {
				f.read(name, n)
			}
		case verb == lexicon.Sets:
			if i == len(args)-2 {
				f.set(name, args[i+1], arg.At())
			}
		case IsName(name):
			// A name such as shellEnvVar has no verb, and may as well make an entry.
			f.read(name, n)
			f.pair(args)
			return
		}
	}
}
