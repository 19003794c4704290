package mention

import (
	"slices"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// function walks the body of a function of Go, Python or JavaScript.
func (f *finder) function(fn *ir.Func) {
	within, locals, workplaces, relabelled, first := f.within, f.locals, f.workplaces, f.relabelled, len(f.found)
	standIns := f.standIns
	f.within, f.locals, f.workplaces, f.relabelled = fn, map[string]ir.Node{}, nil, nil
	for _, param := range fn.Params {
		f.store(param.Default, param.Name)
		f.noteStandIn(param.Name, param.Default)
		ir.Inspect(param.Default, f.visitCode)
	}
	for _, stmt := range fn.Body {
		ir.Inspect(stmt, f.visitCode)
	}
	f.markWorkplaces(f.found[first:])
	f.addLaterLabels(f.found[first:])
	f.within, f.locals, f.workplaces, f.relabelled, f.standIns = within, locals, workplaces, relabelled, standIns
}

// visitCode looks at a node of Go, Python or JavaScript.
func (f *finder) visitCode(node ir.Node) bool {
	if f.done[node] {
		return true
	}
	f.noteGuard(node)
	switch n := node.(type) {
	case *ir.FuncLit:
		f.function(n.Func)
		return false
	case *ir.Assign:
		f.assignment(n)
	case *ir.Var:
		f.noteRelabelled(n)
	case *ir.Range:
		f.loop(n)
	case *ir.Not:
		f.exclusion(n.X)
	case *ir.Class:
		f.settings(n)
		for _, field := range n.Fields {
			f.store(field.Value, field.Name)
		}
	case *ir.Cond:
		f.stored[n.Then], f.stored[n.Else] = f.stored[n], f.stored[n]
	case *ir.Return:
		f.store(n.Value, f.within.Name)
	case *ir.Delete:
		name, _ := f.entry(n.Target)
		f.done[n.Target] = true
		f.add(Mention{Name: name, Kind: Drop, At: n.Span})
	case *ir.Record:
		f.record(n)
	case *ir.List:
		f.list(n)
	case *ir.Call:
		f.call(n)
	case *ir.Binary:
		f.binary(n)
	case *ir.Concat:
		f.pieces(n.Parts, n.Span)
	case *ir.Str:
		f.assignments(n)
	case *ir.Index, *ir.Member, *ir.Lib:
		if name, ofEnvironment := f.entry(n); ofEnvironment {
			f.read(name, n)
		}
	}
	return true
}

func (f *finder) assignment(n *ir.Assign) {
	target := n.Target
	if several, ok := target.(*ir.List); ok && len(several.Items) > 0 {
		target = several.Items[0].Value
	}
	f.store(n.Value, identifier(target))
	if local, ok := target.(*ir.Var); ok && !ir.Is[*ir.FuncLit](n.Value) {
		f.noteStandIn(local.Name, n.Value)
		if _, again := f.locals[local.Name]; again {
			// It holds either value, so it is no constant.
			f.locals[local.Name] = &ir.Unknown{Parts: []ir.Expr{f.locals[local.Name], n.Value}}
		} else {
			f.locals[local.Name] = n.Value
		}
	}
	if name, _ := f.entry(n.Target); name != "" {
		f.done[n.Target] = true
		f.set(name, n.Value, n.Target.At())
	}
}

// store notes that a value is kept under a name.
func (f *finder) store(value ir.Node, name string) {
	if value == nil || name == "" || ir.Is[*ir.Str](value) {
		return
	}
	if f.stored[value] = name; lexicon.NamesWorkplace(name) {
		f.noteWorkplace(value)
	}
}

func (f *finder) record(n *ir.Record) {
	for _, field := range n.Fields {
		if field.Key != nil && isValidator(field.Value) {
			f.declare(field.Key)
		} else if field.Key != nil && n.Type.Name == "" {
			f.set(f.text(field.Key), field.Value, field.Key.At())
		}
		f.store(field.Value, f.text(field.Key))
		f.option(f.text(field.Key), field.Value)
	}
	if len(n.Fields) == 2 {
		f.pair([]ir.Node{n.Fields[0].Value, n.Fields[1].Value})
	}
}

func (f *finder) list(n *ir.List) {
	items := valuesOf(n.Items)
	for _, item := range items {
		if f.text(item) != "" {
			f.add(Mention{Name: f.text(item), Kind: Listed, At: item.At(), Labels: f.labelOf(n)})
		}
	}
	f.commandLine(items)
	if len(items) == 2 {
		f.pair(items)
	}
}

// commandLine looks at the items of a list, or the arguments of a call, as the words of a command.
func (f *finder) commandLine(words []ir.Node) {
	f.noteWorkplacesAmong(words, f.text)
	setting := slices.IndexFunc(words, func(word ir.Node) bool { return isSetEnvironment(f.text(word)) })
	for i, word := range words {
		switch {
		case i > 0 && f.text(words[i-1]) == "-u":
			f.add(Mention{Name: f.text(word), Kind: Drop, At: word.At()})
		case setting >= 0 && i > setting && i == len(words)-2:
			f.set(f.text(word), words[i+1], word.At())
		}
	}
}

func isSetEnvironment(word string) bool { return word == "set-environment" || word == "setenv" }

// entry returns the key of x[key] or x.key, and whether x is named as an environment.
func (f *finder) entry(expr ir.Expr) (key string, ofEnvironment bool) {
	switch n := expr.(type) {
	case *ir.Index:
		return f.text(n.Key), lexicon.EndsInEnvironment(identifier(n.X)) || f.isStandIn(n.X)
	case *ir.Member, *ir.Lib:
		// Only JavaScript has variables as fields. A field that holds the name of a variable is not that variable.
		if f.language == ir.JavaScript && f.text(n) == "" {
			return identifier(n), f.isOfEnvironment(n)
		}
	}
	return "", false
}

// noteStandIn notes a variable that is the process's environment under another name.
func (f *finder) noteStandIn(variable string, value ir.Expr) {
	if lib, ok := value.(*ir.Lib); ok && lexicon.EndsInEnvironment(identifier(lib)) {
		f.standIns = append(f.standIns, variable)
	}
}

func (f *finder) isStandIn(expr ir.Expr) bool {
	variable, ok := expr.(*ir.Var)
	return ok && slices.Contains(f.standIns, variable.Name)
}

// isOfEnvironment reports whether an expression is a field or a method of an environment.
func (f *finder) isOfEnvironment(expr ir.Expr) bool {
	member, ok := expr.(*ir.Member)
	return ok && f.isStandIn(member.X) || lexicon.EndsInEnvironment(owner(expr))
}

// owner returns the identifier before the last dot.
func owner(expr ir.Expr) string {
	switch n := expr.(type) {
	case *ir.Member:
		return identifier(n.X)
	case *ir.Lib:
		if parts := strings.Split(n.Name, "."); len(parts) > 1 {
			return parts[len(parts)-2]
		}
	}
	return ""
}

func (f *finder) set(name string, value ir.Expr, at ir.Span) {
	if !f.wants(name) {
		return
	}
	resolved := f.resolve(value, 0)
	if local, ok := value.(*ir.Var); ok && ir.Is[*ir.Str](f.locals[local.Name]) && f.text(f.locals[local.Name]) != "" {
		resolved = f.locals[local.Name]
	}
	switch constant := resolved.(type) {
	case *ir.Str:
		if constant.Value == name {
			f.add(Mention{Name: name, Kind: Listed, At: at})
		} else {
			f.setConstant(name, constant.Value, at)
		}
	case *ir.Int:
		f.setConstant(name, strconv.Itoa(constant.Value), at)
	case *ir.Bool:
		// A map to true is a set of names.
		f.add(Mention{Name: name, Kind: Listed, At: at})
	case *ir.Nil:
		f.setConstant(name, "", at)
	case *ir.Cond:
		if ir.Is[*ir.Str](constant.Then) && ir.Is[*ir.Str](constant.Else) {
			// What picks one of two constants is no part of the value.
			f.set(name, constant.Then, at)
			f.set(name, constant.Else, at)
		} else {
			f.setFrom(name, at, value)
		}
	default:
		f.setFrom(name, at, value)
	}
}

func (f *finder) binary(n *ir.Binary) {
	switch n.Op {
	case ir.Modulo:
		f.assignments(n.X, n.Y)
	case ir.Add:
		pieces := summands(n)
		for sum, ok := n, true; ok && sum.Op == ir.Add; sum, ok = sum.X.(*ir.Binary) {
			f.done[sum] = true
		}
		f.pieces(pieces, n.Span)
	case ir.Divide:
		f.noteWorkplacesAmong([]ir.Node{lastPart(n.X), n.Y}, f.text)
	case ir.In:
		if lexicon.EndsInEnvironment(identifier(n.Y)) || f.isStandIn(n.Y) {
			f.read(f.text(n.X), n)
		}
	case ir.Equal:
		// A filter picks an entry out by its name.
		if lexicon.IsGenericName(identifier(n.X)) {
			f.add(Mention{Name: f.text(n.Y), Kind: Drop, At: n.Span})
		}
	case ir.Or, ir.Coalesce:
		f.stored[n.X], f.stored[n.Y] = f.stored[n], f.stored[n]
	}
}

// lastPart returns the end of a path that Python's pathlib puts together.
func lastPart(path ir.Expr) ir.Expr {
	switch n := path.(type) {
	case *ir.Binary:
		return n.Y
	case *ir.Call:
		if len(n.Args) > 0 {
			return n.Args[len(n.Args)-1].Value
		}
	}
	return path
}
