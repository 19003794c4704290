package flow

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/launcher"
)

// Programs is what a program's name, an argument list or a command string may run.
type Programs struct {
	Commands []Command
	// Prefix works out what may stand before the program, which few askers need.
	Prefix func() Prefix
	// Open means that it may also run something that cannot be seen.
	Open bool
}

// Command is a command line that is written in the project. Its words may have holes.
type Command struct {
	Words []string
	At    ir.Span
}

// Programs returns what a value may run.
func (g *Graph) Programs(v Value) *Programs {
	return g.programs.Get(v, func() *Programs {
		return newProgramReader(g).read(node{expr: v.Expr, in: g.scopeOf(v.Func), path: pathOf(program)})
	})
}

// Step is a call on the way to a value, with the function that it stands in.
type Step struct {
	At   ir.Span
	Func *ir.Func
}

// ProgramsVia is Programs for a value that is reached by some calls, the outermost first. What the other callers of
// their functions pass is left out.
func (g *Graph) ProgramsVia(v Value, way []Step) *Programs {
	key := valueVia{Value: v}
	for _, step := range way {
		key.way += fmt.Sprint(step.At)
	}
	return g.programsVia.Get(key, func() *Programs { return g.searchVia(v, way) })
}

type valueVia struct {
	Value
	way string
}

func (g *Graph) searchVia(v Value, way []Step) *Programs {
	r := newProgramReader(g)
	for i := 1; i < len(way); i++ {
		caller, callee := g.scopeOf(way[i-1].Func), g.scopeOf(way[i].Func)
		if caller == nil || callee == nil {
			continue
		}
		for _, at := range caller.outermost.calls {
			if at.call.Span == way[i-1].At && slices.Contains(g.calls.calleesOf(at.site).functions, callee) {
				r.noteEntry(node{expr: at.call, in: at.in, entered: true}, callee)
			}
		}
	}
	return r.read(node{expr: v.Expr, in: g.scopeOf(v.Func), path: pathOf(program), entered: true})
}

// programReader is a search for programs.
type programReader struct {
	*search
	commands []Command
	prefixes []leadingWords
	// lines has the words of each composed command, as the list that its program is the first item of.
	lines map[ir.Span]*ir.List
}

func newProgramReader(g *Graph) *programReader {
	r := &programReader{search: &search{Graph: g, calls: g.calls}, lines: map[ir.Span]*ir.List{}}
	r.made, r.composed, r.commandLine = r.readConstant, r.readComposed, r.readWrapped
	return r
}

func (r *programReader) read(start node) *Programs {
	r.run(start)
	g, prefixes := r.Graph, r.prefixes
	return &Programs{Commands: r.commands, Open: r.open, Prefix: sync.OnceValue(func() Prefix { return g.prefixOf(prefixes) })}
}

func (r *programReader) readConstant(n node) {
	text, ok := n.expr.(*ir.Str)
	if !ok || n.path.goal() != program {
		return
	}
	words := wordsOf(text.Value)
	if n.line != nil && len(words) == 1 {
		words = append(words, wordsOfItems(n.line.Items[1:])...)
	} else if len(words) == 1 {
		// A bare name gets its arguments elsewhere.
		words = append(words, hole.Words)
	}
	r.readWords(n, words, nil, text.Span)
}

// readComposed reads a string that is put together from parts. Each that is no constant gets a hole of its own.
func (r *programReader) readComposed(n node, parts []ir.Expr) {
	var text strings.Builder
	var holes []ir.Expr
	for _, part := range parts {
		if constant, ok := part.(*ir.Str); ok {
			text.WriteString(constant.Value)
		} else if len(holes) < hole.Max {
			text.WriteString(hole.New(len(holes)))
			holes = append(holes, part)
		}
	}
	n.line = nil
	r.readWords(n, wordsOf(text.String()), holes, n.expr.At())
}

// readWrapped reads an argument list that starts with a wrapper such as env, and reports whether it is one.
func (r *programReader) readWrapped(n node, list *ir.List) bool {
	words, holes := make([]string, min(len(list.Items), hole.Max)), valuesOf(list.Items)
	for i := range words {
		if words[i] = hole.New(i); isConstant(holes[i]) {
			words[i] = holes[i].(*ir.Str).Value
		}
	}
	if len(words) == 0 {
		return false
	}
	_, wraps := launcher.Unwrap(words)
	if wraps {
		r.readCommand(n, words, holes, list.Span)
	}
	return wraps
}

func isConstant(expr ir.Expr) bool {
	_, ok := expr.(*ir.Str)
	return ok
}

var shellOperators = strings.NewReplacer("&&", " ; ", "||", " ; ", "|", " ; ", ";", " ; ", "\n", " ; ", `"`, "", "'", "", "(", " ", ")", " ")

// wordsOf splits shell text roughly: quotes are dropped, and every operator becomes a semicolon.
func wordsOf(text string) []string { return strings.Fields(shellOperators.Replace(text)) }

func wordsOfItems(items []ir.Arg) (words []string) {
	for _, item := range items {
		switch text, ok := item.Value.(*ir.Str); {
		case ok:
			words = append(words, text.Value)
		case item.Spread:
			words = append(words, hole.Words)
		default:
			words = append(words, hole.Any)
		}
	}
	return words
}

func (r *programReader) readWords(n node, words []string, holes []ir.Expr, at ir.Span) {
	for len(words) > 0 {
		end := slices.Index(words, ";")
		if end < 0 {
			end = len(words)
		}
		r.readCommand(n, words[:end], holes, at)
		words = words[min(end+1, len(words)):]
	}
}

// readCommand finds the program of a simple command, behind its assignments and wrappers.
func (r *programReader) readCommand(n node, words []string, holes []ir.Expr, at ir.Span) {
	whole := words
	for len(words) > 0 {
		first := words[0]
		step, wraps := launcher.Unwrap(words)
		switch {
		case first == "export" || first == "unset":
			words = nil
		case strings.Contains(first, "=") || slices.Contains([]string{"exec", "command", "&"}, first):
			words = words[1:]
		case wraps && (len(step.Argv) > 0 || step.Shell != ""):
			// Quotes are gone, so a shell's text has become several words.
			words = slices.Concat(step.Argv, wordsOf(step.Shell), step.Args)
		case r.readPrefix(n, first, holes) && len(words) > 1:
			words = words[1:]
		default:
			r.notePrefix(n, whole[:max(0, len(whole)-len(words))], holes)
			r.readProgram(n, words, holes, at)
			return
		}
	}
	r.notePrefix(n, whole, holes)
}

// readPrefix reports whether a word is a hole that is named as what stands before a program.
func (r *programReader) readPrefix(n node, word string, holes []ir.Expr) bool {
	parts := partsIn(word, holes)
	return len(parts) == 1 && len(word) == hole.Size && mayBeEmpty(parts[0], n.in)
}

func (r *programReader) readProgram(n node, words []string, holes []ir.Expr, at ir.Span) {
	name := words[0][strings.LastIndexByte(words[0], '/')+1:]
	if parts := partsIn(name, holes); len(parts) > 0 {
		n.line = r.lineOf(at, words)
		// Parts with nothing between them are a prefix, the program and its arguments, in that order.
		for _, part := range parts {
			if r.push(n.to(part)); !mayBeEmpty(part, n.in) {
				break
			}
			r.notePrefix(n, []string{hole.New(slices.Index(holes, part))}, holes)
		}
		if hole.Head(name) == "" {
			return
		}
		words = slices.Concat([]string{hole.Head(name), hole.Words}, words[1:])
	}
	command := Command{Words: make([]string, len(words)), At: at}
	for i, word := range words {
		command.Words[i] = hole.Anonymous(word)
	}
	r.commands = append(r.commands, command)
}

func (r *programReader) lineOf(at ir.Span, words []string) *ir.List {
	if r.lines[at] == nil {
		r.lines[at] = &ir.List{}
		for _, word := range words {
			r.lines[at].Items = append(r.lines[at].Items, ir.Arg{Value: &ir.Str{Value: hole.Anonymous(word)}})
		}
		r.lines[at].Items = append(r.lines[at].Items, ir.Arg{Spread: true})
	}
	return r.lines[at]
}

// partsIn returns the expressions that a word's holes stand for.
func partsIn(word string, holes []ir.Expr) (parts []ir.Expr) {
	for _, r := range word {
		if number, isHole := hole.Number(r); isHole && number < len(holes) {
			parts = append(parts, holes[number])
		}
	}
	return parts
}
