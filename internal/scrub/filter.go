package scrub

import (
	"cmp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// selection sorts the names in a condition by what an entry with that name makes of it.
type selection struct {
	// taken are the names for which the code under the condition runs, and spared those for which it does not.
	taken, spared spelling
	asked         []ir.Node
}

// selects returns the names that some guards pick out.
func (s *scope) selects(guards []guard) *selection {
	chosen := &selection{}
	for _, g := range guards {
		s.sort(g.cond, g.holds, chosen)
	}
	return chosen
}

func (s *scope) sort(cond ir.Node, holds bool, into *selection) {
	if cond == nil || slices.Contains(into.asked, cond) {
		return
	}
	into.asked = append(into.asked, cond)
	switch n := cond.(type) {
	case *ir.Not:
		s.sort(n.X, !holds, into)
		return
	case *ir.Binary:
		if n.Op == ir.And || n.Op == ir.Or {
			s.sort(n.X, holds, into)
			s.sort(n.Y, holds, into)
			return
		}
		if saysNoMatch(n) {
			s.sort(n.X, !holds, into)
			return
		}
	case *ir.Var:
		for _, v := range s.resolve(n) {
			v.in.sortOutcome(v.value, v.guards, holds, into)
		}
		return
	case *ir.Call:
		s.sortCall(n, holds, into)
		return
	}
	into.note(s.spell(cond), holds)
}

// saysNoMatch reports whether a comparison asks if a search found nothing, as in `list.indexOf(key) === -1`.
func saysNoMatch(n *ir.Binary) bool {
	number, isNumber := n.Y.(*ir.Int)
	nothing := ir.Is[*ir.Nil](n.Y) || isNumber && (n.Op == ir.Less || number.Value < 0)
	return nothing && ir.Is[*ir.Call](n.X)
}

// sortOutcome sorts by what a flag is set to, or a predicate returns, under some guards.
func (s *scope) sortOutcome(outcome ir.Node, guards []guard, holds bool, into *selection) {
	constant, isConstant := outcome.(*ir.Bool)
	if !isConstant {
		if ir.Is[*ir.Call](outcome) || ir.Is[*ir.Binary](outcome) || ir.Is[*ir.Not](outcome) || ir.Is[*ir.List](outcome) || ir.Is[*ir.Index](outcome) {
			s.sort(outcome, holds, into)
		}
		return
	}
	for _, g := range guards {
		if g.holds || len(guards) == 1 {
			s.sort(g.cond, g.holds == (constant.Value == holds), into)
		}
	}
}

func (s *scope) sortCall(call *ir.Call, holds bool, into *selection) {
	name, fn := ir.NameOf(call.Fun), s.callee(call.Fun)
	if fn == nil {
		// Nobody asks that a name equal every item of a list, so all(…) holds a negation.
		tested := &spelling{}
		tested.add(s.spell(call))
		if lexicon.TestsPrefix(name) && !writesEqualsSign(call) {
			tested.asPrefixes()
		}
		into.note(tested, holds != (name == "all" || name == "every"))
		return
	}
	inner := &selection{asked: into.asked}
	s.scopeOf(fn).sortResults(fn, holds, inner)
	into.asked = inner.asked
	for _, side := range []struct{ from, to *spelling }{{&inner.taken, &into.taken}, {&inner.spared, &into.spared}} {
		side.to.add(&spelling{names: side.from.names})
		if side.from.fromCaller {
			side.to.add(s.spell(&ir.List{Items: call.Args}))
		}
	}
}

// sortResults sorts by what a predicate returns.
func (s *scope) sortResults(fn *ir.Func, holds bool, into *selection) {
	eachReturn(fn, func(result ir.Node, guards []guard) { s.sortOutcome(result, guards, holds, into) })
}

func eachReturn(fn *ir.Func, visit func(result ir.Node, guards []guard)) {
	guarded(fn.Body, nil, func(node ir.Node, guards []guard) bool {
		if r, ok := node.(*ir.Return); ok && r.Value != nil {
			visit(r.Value, guards)
		}
		return ir.FuncOf(node) == nil
	})
}

func (into *selection) note(names *spelling, holds bool) {
	if holds {
		into.taken.add(names)
	} else {
		into.spared.add(names)
	}
}

func writesEqualsSign(node ir.Node) (found bool) {
	ir.Inspect(node, func(part ir.Node) bool {
		found = found || strings.Contains(textOf(part), "=")
		return !found
	})
	return found
}

func (sp *spelling) asPrefixes() {
	for i, name := range sp.names {
		if _, already := name.Name.Prefix(); !already && !name.entry {
			sp.names[i].Name += "*"
		}
	}
}

// filterLoop finds the names that a loop over an environment does not copy.
func (w *walker) filterLoop(body []ir.Stmt, site ir.Span) {
	var kept, skipped selection
	copies := false
	guarded(body, nil, func(node ir.Node, guards []guard) bool {
		into := &kept
		if continues(node) {
			into = &skipped
		} else if !stores(node) {
			return true
		}
		copies = copies || into == &kept
		chosen := w.selects(guards)
		into.taken.add(&chosen.taken)
		into.spared.add(&chosen.spared)
		return true
	})
	if !copies {
		return
	}
	// An entry that is stored on a branch of its own is replaced or kept, not removed.
	kept.spared.add(&skipped.taken)
	kept.spared.names = slices.DeleteFunc(kept.spared.names, func(name spelled) bool { return slices.Contains(kept.taken.names, name) })
	kept.taken.add(&skipped.spared)
	w.filter(&kept, site)
}

func continues(node ir.Node) bool {
	jump, ok := node.(*ir.Break)
	return ok && jump.Continue || verbOf(node) == "continue"
}

// stores reports whether a node puts something into a collection.
func stores(node ir.Node) bool {
	switch n := node.(type) {
	case *ir.Assign:
		return ir.Is[*ir.Index](n.Target)
	case *ir.Call:
		return lexicon.Appends(ir.NameOf(n.Fun))
	case *ir.Command:
		return slices.ContainsFunc(n.Assigns, func(a ir.ShellAssign) bool { return a.Append })
	}
	return false
}

// keepsMatches tells, for the library functions that filter by a predicate, what becomes of the entries that it accepts.
var keepsMatches = map[string]bool{"filter": true, "Filter": true, "pickBy": true, "DeleteFunc": false, "omitBy": false, "filterfalse": false}

func (w *walker) filterCall(call *ir.Call) {
	keeps, filters := keepsMatches[ir.NameOf(call.Fun)]
	if !filters || !slices.ContainsFunc(operands(call), w.isEnvironment) {
		return
	}
	for _, operand := range operands(call) {
		if predicate := w.callee(operand); predicate != nil {
			kept := &selection{}
			w.scopeOf(predicate).sortResults(predicate, keeps, kept)
			// A named predicate's parameter is the entry, and no caller's list.
			kept.spared.fromCaller = kept.spared.fromCaller && w.fn.Contains(predicate.Span)
			w.filter(kept, call.Span)
		}
	}
}

// filter notes the outcome of a filter that keeps the taken names.
func (w *walker) filter(kept *selection, site ir.Span) {
	w.remove(&kept.spared, site, false)
	w.admit(&kept.taken, &kept.spared)
}

// filterShellLoop is filterLoop for a loop that reads what env, printenv or compgen -e lists.
func (w *walker) filterShellLoop(node ir.Node) {
	var listing, loop ir.Node
	switch n := node.(type) {
	case *ir.Range:
		listing, loop = n.Over, n
	case *ir.Pipe:
		listing, loop = n.Stages[0], n.Stages[len(n.Stages)-1]
	case *ir.Redirect:
		if input := cmp.Or(n.InputFile, n.Input); input != nil {
			listing, loop = input, n.Body
		}
	}
	if listing != nil && (ir.Is[*ir.Range](loop) || ir.Is[*ir.While](loop)) && listsEnvironment(listing) {
		w.Handles, w.Copies = true, true
		w.filterLoop([]ir.Stmt{loop}, node.At())
	}
}

func listsEnvironment(node ir.Node) (found bool) {
	ir.Inspect(node, func(part ir.Node) bool {
		if verb := verbOf(part); verb == "env" || verb == "printenv" || verb == "compgen" {
			options := part.(*ir.Command).Words[1:]
			found = found || len(options) == 0 || len(options) == 1 && (textOf(&options[0]) == "-0" || textOf(&options[0]) == "-e")
		}
		return !found
	})
	return found
}
