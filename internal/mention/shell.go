package mention

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

func (f *finder) shellFunction(fn *ir.Func) {
	outer := f.within
	f.within = fn
	for _, stmt := range fn.Body {
		ir.Inspect(stmt, f.visitShell)
	}
	f.within = outer
}

// visitShell looks at a node of a shell script.
func (f *finder) visitShell(node ir.Node) bool {
	f.noteGuard(node)
	switch n := node.(type) {
	case *ir.ShellFunc:
		f.shellFunction(n.Func)
		return false
	case *ir.Command:
		for i := range n.Assigns {
			assign := &n.Assigns[i]
			if len(n.Words) > 0 {
				f.setWord(assign.Name, assign.Value.Parts, assign.Span)
			} else if f.assign(assign); f.exportsAll {
				f.unsure(func() { f.setWord(assign.Name, assign.Value.Parts, assign.Span) })
			}
		}
		f.arguments(n.Words)
		f.labelArguments(n.Words)
	case *ir.Declare:
		exports := n.Verb == "export" || slices.ContainsFunc(n.Args, func(arg ir.ShellAssign) bool { return arg.Value.Literal() == "-x" })
		for i := range n.Args {
			arg := &n.Args[i]
			if !arg.Naked {
				f.assign(arg)
			}
			switch value := f.assigned[arg.Name]; {
			case !exports:
			case arg.Name == "":
				f.assignmentsInWord(arg.Value)
			case value == nil:
				f.add(Mention{Name: arg.Name, Kind: Forward, At: arg.Span})
			default:
				f.setWord(arg.Name, value.Parts, arg.Span)
			}
		}
	case *ir.Range:
		f.shellLoop(n)
	case *ir.Redirect:
		if n.Input != nil {
			f.unsure(func() { f.eachAssignment(*n.Input) })
		}
	case *ir.Word:
		f.workplacesInWord(n)
		for _, part := range n.Parts {
			f.removals(part.Text, n.Span)
			f.embeddedReads(part.Text, n.Span)
		}
	case *ir.Expansion:
		if n.Arg != nil && len(n.Arg.Parts) == 1 && strings.HasSuffix(n.Op, "-") {
			f.stored[n.Arg.Parts[0].Param] = f.stored[n]
		}
		// Once a script has assigned a variable, it reads its own value.
		if f.assigned[n.Name] == nil {
			f.read(n.Name, n)
		}
	}
	return true
}

// shellLoop notes the names that a loop goes through to unset each.
func (f *finder) shellLoop(n *ir.Range) {
	names, ok := n.Over.(*ir.Words)
	isItem := func(word ir.Word) bool {
		return len(word.Parts) == 1 && word.Parts[0].Param != nil && word.Parts[0].Param.Name == identifier(n.Value)
	}
	unsets := func(stmt ir.Stmt) bool {
		command, ok := stmt.(*ir.Command)
		return ok && len(command.Words) > 1 && command.Words[0].Literal() == "unset" && slices.ContainsFunc(command.Words, isItem)
	}
	if ok && slices.ContainsFunc(n.Body, unsets) {
		var list []ir.Node
		for _, name := range names.Words {
			list = append(list, &ir.Str{Span: name.Span, Value: name.Literal()})
		}
		f.dropAll(list)
	}
}

// assign notes a script's own variable. One that keeps an inherited value, as ${NAME:-default} does, is not its own.
func (f *finder) assign(assign *ir.ShellAssign) {
	f.arguments(assign.Array)
	if lexicon.NamesWorkplace(assign.Name) {
		f.noteWorkplace(&assign.Value)
	}
	for _, part := range assign.Value.Parts {
		if part.Param == nil {
			continue
		}
		if f.stored[part.Param] = assign.Name; part.Param.Name == assign.Name {
			return
		}
	}
	f.assigned[assign.Name] = &assign.Value
	f.assignmentsInWord(assign.Value)
}

func (f *finder) setWord(name string, value []ir.WordPart, at ir.Span) {
	// NAME="$NAME" passes on what the script assigned, if it did.
	passesOn := slices.ContainsFunc(value, func(part ir.WordPart) bool { return part.Param != nil && part.Param.Name == name })
	if own := f.assigned[name]; own != nil && passesOn {
		value = own.Parts
	}
	if word := (&ir.Word{Parts: value}); word.IsFixed() {
		f.setConstant(name, word.Literal(), at)
	} else {
		f.setFrom(name, at, word)
	}
}
