package scrub

import (
	"regexp"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// line is a command line as text, in whichever form the code has it: a string, a list of arguments or a shell command.
// A tab starts each argument, and a hole stands for each part that is no constant.
type line struct {
	text  string
	holes []ir.Node
	// pieces tells where the text comes from.
	pieces []piece
}

type piece struct {
	offset int
	at     ir.Span
}

func (l *line) write(text string, at ir.Span) {
	l.pieces = append(l.pieces, piece{len(l.text), at})
	l.text += text
}

func (l *line) writeHole(node ir.Node) {
	l.write(hole.New(min(len(l.holes), hole.Max)), node.At())
	l.holes = append(l.holes, node)
}

func (l *line) spanAt(offset int) (at ir.Span) {
	for _, p := range l.pieces {
		if p.offset <= offset {
			at = p.at
		}
	}
	return at
}

var formatVerb = regexp.MustCompile(`%[sqvd]`)

// render adds an expression to a line, and marks what it took in as done.
func (w *walker) render(l *line, node ir.Node) {
	switch n := node.(type) {
	case *ir.Str:
		l.write(n.Value, n.Span)
	case *ir.Concat:
		for _, part := range n.Parts {
			w.render(l, part)
		}
	case *ir.Word:
		for _, part := range n.Parts {
			if part.IsExpanded() {
				l.writeHole(&ir.Word{Span: n.Span, Parts: []ir.WordPart{part}})
			}
			l.write(part.Text, n.Span)
		}
	default:
		if sum, ok := node.(*ir.Binary); ok && sum.Op == ir.Add {
			w.render(l, sum.X)
			w.render(l, sum.Y)
		} else if call, ok := node.(*ir.Call); ok && isFormat(call) {
			w.renderFormat(l, call.Args[0].Value, valuesOf(call.Args[1:]))
		} else {
			l.writeHole(node)
			return
		}
	}
	w.rendered[node] = true
}

func isFormat(call *ir.Call) bool {
	return ir.NameOf(call.Fun) == "Sprintf" && len(call.Args) > 0 && ir.Is[*ir.Str](call.Args[0].Value)
}

func (w *walker) renderFormat(l *line, format ir.Node, args []ir.Node) {
	w.rendered[format] = true
	for i, text := range formatVerb.Split(textOf(format), len(args)+1) {
		if i > 0 {
			w.render(l, args[i-1])
		}
		l.write(text, format.At())
	}
}

// arguments looks at nodes that may be the words of a command.
func (w *walker) arguments(l *line, nodes []ir.Node, site ir.Span) {
	for _, node := range nodes {
		l.text += "\t"
		before := len(l.text)
		if w.render(l, node); len(l.text) == before {
			l.text += `""`
		}
	}
	w.scan(l, site)
}

const (
	// nameOrHole is a name as a command line has it, perhaps in quotes.
	nameOrHole = `["']?([A-Za-z_]\w*|[\x{100000}-\x{10FFFF}])`
	// commandStart tells a command from a sentence that mentions one.
	commandStart = `(?:^|[\t\n;&|({"'\x{100000}-\x{10FFFF}]|\bthen|\bdo)[ ]*`
)

var (
	unsetCommand = regexp.MustCompile(commandStart + `(?:unset(?:[ \t]+-v)?|export[ \t]+-n)[ \t]([^;&|\n)>]*)`)
	unsetOption  = regexp.MustCompile(`(?:^|\s)(?:-u[ \t]*|--unset[= \t])` + nameOrHole)
	tmuxSetting  = regexp.MustCompile(`\b(?:set-environment|setenv)[ \t]([^;&|\n>]*)`)
	removalFlag  = regexp.MustCompile(`(?:^|\s)-g?[ru]g?\s|\s(?:""|'')\s*$`)
	assignment   = regexp.MustCompile(`(?:` + commandStart + `|\b(?:export|env) |-e |=\S* )` + nameOrHole + `=`)
	emptyValue   = regexp.MustCompile(`^(?:""|''|["']?)(?:$|[\s;&])`)
	word         = regexp.MustCompile(nameOrHole)
	program      = regexp.MustCompile(`[\s;&][a-z./][\w./-]+`)
	prose        = regexp.MustCompile(`(?:^| )[a-z]+(?: |$)`)
)

// scan finds the decisions in a command line.
func (w *walker) scan(l *line, site ir.Span) {
	for _, m := range unsetCommand.FindAllStringSubmatchIndex(l.text, -1) {
		if names := l.text[m[2]:m[3]]; !prose.MatchString(names) && !strings.HasPrefix(names, "-") {
			w.removeInLine(w.words(l, m[2], m[3]), site, w.shell(), l.text[m[1]:])
		}
	}
	for _, m := range unsetOption.FindAllStringSubmatchIndex(l.text, -1) {
		if !tmuxSetting.MatchString(l.text[:m[1]]) {
			w.removeInLine(w.words(l, m[2], m[3]), site, false, l.text[m[1]:])
		}
	}
	for _, m := range tmuxSetting.FindAllStringSubmatchIndex(l.text, -1) {
		if names := w.words(l, m[2], m[3]); removalFlag.MatchString(l.text[m[2]:m[3]]) {
			w.removeInLine(names, site, true, "")
		} else {
			w.give(names, site)
		}
	}
	// The matches overlap where one assignment follows another.
	for from := 0; ; {
		m := assignment.FindStringSubmatchIndex(l.text[from:])
		if m == nil {
			return
		}
		if names := w.words(l, from+m[2], from+m[3]); emptyValue.MatchString(l.text[from+m[1]:]) {
			w.removeInLine(names, site, false, l.text[from+m[1]:])
		} else {
			w.giveInLine(names, site)
		}
		from += m[3]
	}
}

// words returns the names in a part of a line.
func (w *walker) words(l *line, start, end int) *spelling {
	found := &spelling{}
	for _, m := range word.FindAllStringSubmatchIndex(l.text[start:end], -1) {
		text := l.text[start+m[2] : start+m[3]]
		if number, isHole := hole.Number([]rune(text)[0]); isHole && number < len(l.holes) {
			found.add(w.spell(l.holes[number]))
		} else if !lexicon.IsShellSetting(text) {
			found.addText(text, l.spanAt(start+m[2]))
		}
	}
	return found
}

func (w *walker) giveInLine(names *spelling, site ir.Span) {
	for _, name := range names.names {
		w.add(Decision{Mention: name.Mention, Gives: true, Site: site, InCommand: true})
	}
}

// removeInLine notes a removal that the rest of a line follows.
func (w *walker) removeInLine(names *spelling, site ir.Span, lasting bool, rest string) {
	first := len(w.Decisions)
	w.remove(names, site, lasting)
	for i := first; i < len(w.Decisions); i++ {
		w.Decisions[i].InCommand, w.Decisions[i].Whole = true, program.MatchString(rest)
	}
}
