package scrub

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// walker makes the summary of one function.
type walker struct {
	*scope
	Summary
	depth int
	// guards enclose the node that is being looked at.
	guards []guard
	// rendered holds the nodes that are part of a command line that has been scanned, and keyed both parts of an
	// expression that means one entry of an environment.
	rendered, keyed map[ir.Node]bool
	// quiet holds the calls and statements whose strings are for people.
	quiet []ir.Span
}

func (w *walker) walk() {
	w.rendered, w.keyed = map[ir.Node]bool{}, map[ir.Node]bool{}
	w.Handles = slices.ContainsFunc(w.params, lexicon.IsEnvironment)
	w.inspect(func(node ir.Node, guards []guard) {
		if w.guards = guards; w.shell() {
			w.visitShell(node)
		} else {
			w.visitCode(node)
			w.visitText(node)
		}
	})
}

func (w *walker) visitCode(node ir.Node) {
	w.noteTaker(node)
	if container, key := entry(node); key != nil {
		w.keyed[container], w.keyed[key] = !slices.Contains(converters, ir.NameOf(node)), w.isEnvironment(container)
	}
	if !w.keyed[node] && w.isEnvironment(node) {
		w.Handles, w.Copies = true, w.Copies || isProcessEnvironment(node)
	}
	switch n := node.(type) {
	case *ir.Delete:
		if container, key := entry(n.Target); w.isEnvironment(container) {
			w.Handles = true
			w.remove(w.selected(key), n.Span, isProcessEnvironment(container))
		}
	case *ir.Assign:
		if container, key := entry(n.Target); key != nil {
			w.set(container, key, n.Value, n.Span)
			w.Handles = w.Handles || w.isEnvironment(container)
			w.Starts = w.Starts || textOf(key) == "Env"
		}
	case *ir.Record:
		for _, field := range n.Fields {
			if field.Key != nil {
				w.set(n, field.Key, field.Value, field.Key.At())
			}
			w.Starts = w.Starts || textOf(field.Key) == "env"
		}
	case *ir.Range:
		if w.isEnvironment(n.Over) {
			w.filterLoop(n.Body, n.Span)
		}
	case *ir.Call:
		w.visitCall(n)
	}
}

func (w *walker) visitCall(call *ir.Call) {
	name, args := ir.NameOf(call.Fun), valuesOf(call.Args)
	w.filterCall(call)
	w.visitKeywords(call)
	if w.mayDecide(call) {
		if fn := w.callee(call.Fun); fn != nil && w.follow(fn, call.Span, args) {
			return
		}
	}
	w.Starts = w.Starts || startsProcess(call)
	own := lexicon.ChangesOwnEnvironment(name) || isProcessEnvironment(receiver(call))
	if !own && !lexicon.MentionsEnvironment(name) && !slices.ContainsFunc(operands(call), w.isEnvironment) {
		return
	}
	switch last := len(args) - 1; {
	case lexicon.RemovesEntry(name) && last >= 0:
		w.remove(w.selected(&ir.List{Items: call.Args}), call.Span, own)
	case lexicon.SetsEntry(name) && last > 0 && isEmpty(args[last]):
		w.remove(w.spell(args[last-1]), call.Span, own)
	case lexicon.SetsEntry(name) && last > 0:
		w.give(w.spell(args[last-1]), call.Span)
	case last >= 0 && lexicon.ReadsEntry(name):
		w.keyed[args[0]] = true
	}
}

// mayDecide tells the calls that are worth lowering another file for.
func (w *walker) mayDecide(call *ir.Call) bool {
	name := ir.NameOf(call.Fun)
	imported, isImport := call.Fun.(*ir.Import)
	nearby := ir.Is[*ir.Var](call.Fun) || isImport && imported.File == w.fn.File || w.fn.Receiver != "" && variable(receiver(call)) == w.fn.Receiver
	return nearby || w.passed[call] || lexicon.MayBuildLaunch(name) || slices.ContainsFunc(valuesOf(call.Args), w.isEnvironment)
}

func startsProcess(call *ir.Call) bool {
	lib, ok := call.Fun.(*ir.Lib)
	return ok && slices.ContainsFunc([]string{"os/exec.", "subprocess.", "child_process.", "execa", "Bun.spawn"}, func(prefix string) bool {
		return strings.HasPrefix(lib.Name, prefix)
	})
}

// visitKeywords sees what a call adds to an environment, as in env.update(KEY="") and Object.assign(env, {KEY: ""}).
func (w *walker) visitKeywords(call *ir.Call) {
	extends := slices.ContainsFunc(operands(call), w.isEnvironment) && slices.Contains([]string{"dict", "update", "assign"}, ir.NameOf(call.Fun))
	for _, arg := range call.Args {
		w.Starts = w.Starts || arg.Name == "env"
		if extends && ir.Is[*ir.Record](arg.Value) {
			w.environments[arg.Value] = true
		} else if extends && arg.Name != "" {
			w.environments[call] = true
			w.set(call, &ir.Str{Span: arg.Value.At(), Value: arg.Name}, arg.Value, call.Span)
		}
	}
}

// visitText looks for command lines.
func (w *walker) visitText(node ir.Node) {
	if slices.ContainsFunc(w.quiet, func(at ir.Span) bool { return at.Contains(node.At()) }) {
		return
	}
	if ir.Is[*ir.Str](node) && !w.keyed[node] || ir.Is[*ir.Regexp](node) {
		w.list(node)
	}
	if w.rendered[node] {
		return
	}
	switch n := node.(type) {
	case *ir.Throw:
		w.quiet = append(w.quiet, n.Span)
	case *ir.List:
		// A list of nothing but NAME= holds what a filter tests for, unless it is an environment.
		if w.isEnvironment(n) || slices.ContainsFunc(n.Items, func(item ir.Arg) bool { return !strings.HasSuffix(textOf(item.Value), "=") }) {
			w.arguments(&line{}, valuesOf(n.Items), n.Span)
		}
	case *ir.Call:
		w.visitArguments(n)
	case *ir.Str, *ir.Concat, *ir.Binary:
		l := &line{}
		// A lone NAME= is a prefix to test for, or to build on.
		if w.render(l, node); strings.Contains(l.text, " ") || !strings.HasSuffix(l.text, "=") {
			w.scan(l, node.At())
		}
	}
}

func (w *walker) visitArguments(call *ir.Call) {
	name := ir.NameOf(call.Fun)
	isOption := func(arg ir.Arg) bool { return strings.HasPrefix(textOf(arg.Value), "-") }
	switch {
	case isFormat(call):
		w.arguments(&line{}, []ir.Node{call}, call.Span)
	case lexicon.ShowsText(name):
		w.quiet = append(w.quiet, call.Span)
	case lexicon.Appends(name), slices.ContainsFunc(call.Args, isOption):
		w.arguments(&line{}, valuesOf(call.Args), call.Span)
	}
}

func (w *walker) visitShell(node ir.Node) {
	w.filterShellLoop(node)
	switch n := node.(type) {
	case *ir.Declare:
		w.shellAssigns(n.Args, n.Verb == "export" || slices.ContainsFunc(n.Args, func(a ir.ShellAssign) bool { return textOf(&a.Value) == "-x" }))
		if n.Verb == "export" && len(n.Args) > 1 && textOf(&n.Args[0].Value) == "-n" {
			for _, arg := range n.Args[1:] {
				w.remove(w.spell(&ir.Str{Span: arg.Span, Value: arg.Name}), n.Span, true)
			}
		}
	case *ir.Words:
		w.list(n)
	case *ir.Test:
		w.list(&n.Y)
	case *ir.Command:
		w.shellAssigns(n.Assigns, len(n.Words) > 0)
		if len(n.Words) > 0 {
			w.shellCommand(n)
		}
	}
}

func (w *walker) shellAssigns(assigns []ir.ShellAssign, exported bool) {
	for i := range assigns {
		a := &assigns[i]
		switch name := w.spell(&ir.Str{Span: a.Span, Value: a.Name}); {
		case a.IsArray:
			w.list(&ir.Words{Words: a.Array})
			w.arguments(&line{}, wordsOf(a.Array), a.Span)
		case lexicon.IsShellSetting(a.Name):
		case !exported:
			w.arguments(&line{}, []ir.Node{&a.Value}, a.Span)
		case !a.Naked && textOf(&a.Value) == "" && a.Value.IsFixed():
			w.removeInLine(name, a.Span, true, "")
		default:
			w.give(name, a.Span)
		}
	}
}

func (w *walker) shellCommand(command *ir.Command) {
	words := wordsOf(command.Words)
	verb := textOf(words[0])
	if lexicon.ShowsText(verb) || slices.Contains([]string{"grep", "sed", "awk"}, verb) {
		return
	}
	w.arguments(&line{}, words, command.Span)
	if functions := w.lookup(verb+"()", command.Span); len(functions) > 0 {
		w.follow(ir.FuncOf(functions[0].value), command.Span, words[1:])
	} else if (verb == "source" || verb == ".") && len(words) > 1 {
		for _, library := range w.libraries() {
			if strings.HasSuffix(textOf(words[1]), library.file.baseName()) {
				w.follow(library.fn, command.Span, nil)
			}
		}
	}
}

func wordsOf(words []ir.Word) []ir.Node {
	nodes := make([]ir.Node, len(words))
	for i := range words {
		nodes[i] = &words[i]
	}
	return nodes
}
