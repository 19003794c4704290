package flow

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

func (s *search) readList(n node, list *ir.List) {
	step, rest := n.path.next()
	if step == "" || isField(step) {
		return
	}
	if step == program || step == firstItem {
		s.readFirstItem(n, list)
		return
	}
	counted := step != anyItem && step != everything
	for i, item := range list.Items {
		switch {
		case item.Spread:
			counted = false
			s.push(n.to(item.Value).at(rest.after(anyItem)))
		case !counted || step == itemAt(i):
			s.push(n.to(item.Value).at(rest))
		}
	}
}

func (s *search) readFirstItem(n node, list *ir.List) {
	_, rest := n.path.next()
	if rest.goal() == program && s.commandLine != nil && s.commandLine(n, list) {
		return
	}
	for _, item := range list.Items {
		if !item.Spread {
			n.line = list
			s.push(n.to(item.Value).at(rest))
			return
		}
		if s.push(n.to(item.Value)); !mayBeEmpty(item.Value, n.in) {
			return
		}
	}
}

// readJoined reads lists, or strings, that are joined end to end.
func (s *search) readJoined(n node, parts []ir.Expr) {
	step, _ := n.path.next()
	for _, part := range parts {
		if s.push(n.to(part)); (step == program || step == firstItem) && !mayBeEmpty(part, n.in) {
			return
		}
	}
}

// mayBeEmpty reports whether what follows a part of a command line may be its program.
func mayBeEmpty(expr ir.Expr, in *scope) bool {
	if name, ok := expr.(*ir.Var); ok {
		if v := in.lookUp(name.Name); v != nil && startsEmpty(v) && firstExtension(v, name) {
			return true
		}
	}
	return isEmpty(expr) || isPrefix(expr)
}

// firstExtension reports whether a use of a variable comes before it is assigned a second time, or is part of that.
func firstExtension(v *variable, use *ir.Var) bool {
	return len(v.writes) < 2 || use.Start < v.writes[1].value.At().End
}

func isPrefix(expr ir.Expr) bool {
	if call, ok := expr.(*ir.Call); ok {
		return isPrefix(call.Fun) || slices.ContainsFunc(call.Args, func(arg ir.Arg) bool { return isPrefix(arg.Value) })
	}
	return lexicon.NamesCommandPrefix(ir.NameOf(expr))
}

func (s *search) readRecord(n node, record *ir.Record) {
	step, rest := n.path.next()
	switch {
	case step == "":
		s.made(n)
		return
	case record.Type.File != "" && isField(step):
		s.readField(n.at(rest), record.Type, step)
		return
	}
	for _, field := range record.Fields {
		switch {
		case field.Key == nil:
			s.push(n.to(field.Value))
		case step == everything, s.withKeys && n.path == pathOf(anyItem):
			s.push(n.to(field.Key).at(rest))
			s.push(n.to(field.Value).at(rest))
		case fits(stepOf(field.Key), step):
			s.push(n.to(field.Value).at(rest))
		}
	}
}
