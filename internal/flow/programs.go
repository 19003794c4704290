package flow

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/launcher"
)

// Programs is what a program's name, an argument list or a command string may run.
type Programs struct {
	Commands []Command
	// Prefix holds the words that may stand before the program, such as those of env.
	Prefix []string
	// Open means that it may also run something that cannot be seen.
	Open bool
}

// Command is a command line that is written in the project. Its words may have holes.
type Command struct {
	Words []string
	At    ir.Span
}

// Contents is all that a value may be made from.
type Contents struct {
	// Strings are the constants that may be in it, as keys, items or parts of a longer string.
	Strings []string
	// Environment means that it may hold what the process inherited.
	Environment bool
	// Functions means that it may be or hold a function.
	Functions bool
	Open      bool
}

// Programs returns what a value may run.
func (g *Graph) Programs(v Value) *Programs {
	return g.programs.Get(v, func() *Programs {
		r := newProgramReader(g)
		r.run(node{expr: v.Expr, in: g.scopeOf(v.Func), path: pathOf(program)})
		r.found.Open = r.open
		return &r.found
	})
}

// Contents returns all that a value may be made from.
func (g *Graph) Contents(v Value) *Contents {
	return g.contents.Get(v, func() *Contents {
		return g.contentsOf(node{expr: v.Expr, in: g.scopeOf(v.Func)})
	})
}

func (g *Graph) contentsOf(start node) *Contents {
	found := &Contents{}
	s := &search{Graph: g, calls: g.calls}
	s.made = func(n node) {
		switch e := n.expr.(type) {
		case *ir.Str:
			found.Strings = append(found.Strings, e.Value)
		case *ir.FuncLit:
			found.Functions = true
		case *ir.Lib:
			names, _ := n.path.fields()
			found.Environment = found.Environment || slices.Contains(environments, strings.TrimSuffix(qualified(e.Name, names), ".copy"))
		}
	}
	s.composed = func(n node, parts []ir.Expr) {
		for _, part := range parts {
			s.push(n.to(part))
		}
	}
	s.run(start.at(pathOf(everything)))
	slices.Sort(found.Strings)
	found.Strings, found.Open = slices.Compact(found.Strings), s.open
	return found
}

var environments = []string{"os.Environ", "os.environ", "process.env", "Bun.env"}

// programReader is a search for programs.
type programReader struct {
	*search
	found Programs
}

func newProgramReader(g *Graph) *programReader {
	r := &programReader{search: &search{Graph: g, calls: g.calls}}
	r.made, r.composed, r.commandLine = r.readConstant, r.readComposed, r.readWrapped
	return r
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
		case strings.Contains(first, "=") || first == "exec" || first == "command":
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
		if command.Words[i] = word; word != hole.Words {
			command.Words[i] = hole.Fill(word, func(rune) string { return hole.Any })
		}
	}
	r.found.Commands = append(r.found.Commands, command)
}

// notePrefix notes words that stand before a program, and the constants that their holes may hold. The value of an
// assignment decides nothing, and is left out.
func (r *programReader) notePrefix(n node, words []string, holes []ir.Expr) {
	for _, word := range words {
		name, _, assigns := strings.Cut(word, "=")
		for _, part := range partsIn(name, holes) {
			for _, text := range r.Contents(Value{part, n.in.fn}).Strings {
				r.found.Prefix = append(r.found.Prefix, wordsOf(text)...)
			}
		}
		if name = hole.Fill(name, func(rune) string { return hole.Any }); assigns {
			name += "="
		}
		r.found.Prefix = addOnce(r.found.Prefix, name)
	}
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
