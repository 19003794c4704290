package scrub

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// noteTaker notes a call with an argument or an option called env, and a record with such a field.
func (w *walker) noteTaker(node ir.Node) {
	hasEnvironment := func(node ir.Node) bool {
		record, ok := node.(*ir.Record)
		return ok && slices.ContainsFunc(record.Fields, func(field ir.Field) bool {
			name := textOf(field.Key)
			return lexicon.IsEnvironment(name) && !variableName.MatchString(name)
		})
	}
	if call, ok := node.(*ir.Call); ok {
		if slices.ContainsFunc(call.Args, func(arg ir.Arg) bool { return lexicon.IsEnvironment(arg.Name) || hasEnvironment(arg.Value) }) {
			w.Takers = append(w.Takers, Taker{call.Span, ir.NameOf(call.Fun)})
		}
	} else if hasEnvironment(node) {
		w.Takers = append(w.Takers, Taker{At: node.At()})
	}
}

// Carries reports whether a decision of a top function may have a say in a part of it: it is made there, it lasts, or
// that code uses a variable which holds an environment or what the decision made.
func (f *Finder) Carries(fn *ir.Func, part ir.Span, d Decision) (found bool) {
	var sites []ir.Span
	for _, own := range f.Summary(fn).Decisions {
		if own.Does(d) {
			sites, found = append(sites, own.Sites()...), found || own.Lasting
		}
	}
	s, asked := f.scopeOf(fn), map[ir.Span]bool{}
	for parts := []ir.Span{part}; len(parts) > 0 && !found; parts = parts[1:] {
		found = slices.ContainsFunc(sites, parts[0].Contains)
		s.inspect(func(node ir.Node, _ []guard) {
			if !parts[0].Contains(node.At()) || !ir.Is[*ir.Var](node) && !ir.Is[*ir.Member](node) && !ir.Is[*ir.Expansion](node) {
				return
			}
			found = found || s.isEnvironment(node)
			for _, v := range s.resolve(node) {
				if v.in == s && !asked[v.at] {
					asked[v.at], parts = true, append(parts, v.at)
				}
			}
		})
	}
	return found
}
