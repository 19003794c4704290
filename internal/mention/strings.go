package mention

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// This file finds variables in the strings that code puts together.

var (
	assignment = regexp.MustCompile(`(?:^|[\s;])(?:["'(]|--env=)?([A-Za-z_]\w*)=["']?([^\s"';]*)`)
	expansion  = regexp.MustCompile(`\$\{?([A-Z]\w*)`)
	removal    = regexp.MustCompile(`(?:\bunset(?: -v)?| -u|--unset=)((?: ?[A-Z]\w*)+)`)
	// commandLine tells a command, or an entry of an environment, from prose.
	commandLine = regexp.MustCompile(`^\s*\w+=|\b(export|env) |(^| )-e |&& \w+=`)
)

var formatVerb = regexp.MustCompile(`%[svqd]`)

// pieces looks at a string that is put together.
func (f *finder) pieces(pieces []ir.Node, at ir.Span) {
	f.noteWorkplacesIn(pieces)
	if len(pieces) > 0 && isRecord(pieces[0], pieces[len(pieces)-1]) {
		f.skipTexts(pieces)
	}
	for i, piece := range pieces {
		f.assignments(piece, pieces[i+1:min(i+2, len(pieces))]...)
	}
	f.joined(pieces, at)
}

// isRecord reports whether the text between two pieces is one line of a report or a data file, such as "NAME=value\n".
func isRecord(first, last ir.Node) bool {
	start, startsKnown := first.(*ir.Str)
	end, endsKnown := last.(*ir.Str)
	return startsKnown && endsKnown && strings.HasSuffix(end.Value, "\n") && !strings.Contains(strings.TrimSpace(start.Value), " ")
}

var openAssignment = regexp.MustCompile(`^(\w+)=["']?$`)

// joined finds NAME=value in a string where several constants spell NAME=, as a named constant and its sign do.
func (f *finder) joined(pieces []ir.Node, at ir.Span) {
	var written, last string
	for _, piece := range pieces {
		text := f.text(piece)
		if text == "" {
			lastWord := written[strings.LastIndexAny(written, " \t\r\n;")+1:]
			if match := openAssignment.FindStringSubmatch(lastWord); match != nil && !strings.Contains(last, match[1]+"=") {
				f.inLine(written, func() { f.set(match[1], piece, at) })
			}
			text = "\x00"
		}
		written, last = written+text, text
	}
}

// inLine notes the assignments in a text, which are in doubt unless it reads as a command.
func (f *finder) inLine(text string, note func()) {
	if commandLine.MatchString(text) {
		note()
	} else {
		f.unsure(note)
	}
}

// summands returns the operands of a chain of additions.
func summands(expr ir.Expr) []ir.Node {
	if sum, ok := expr.(*ir.Binary); ok && sum.Op == ir.Add {
		return append(summands(sum.X), sum.Y)
	}
	return []ir.Node{expr}
}

// formatted returns the pieces of a format string, with the arguments in place of its verbs.
func (f *finder) formatted(args []ir.Node) (pieces []ir.Node) {
	for i, text := range formatVerb.Split(f.text(args[0]), -1) {
		if i > 0 && i < len(args) {
			pieces = append(pieces, args[i])
		}
		if text != "" {
			pieces = append(pieces, &ir.Str{Span: args[0].At(), Value: text})
		}
	}
	return pieces
}

var formatField = regexp.MustCompile(`\{(\w*)[^{}]*\}`)

// braced is formatted for Python's str.format.
func braced(format *ir.Str, args []ir.Arg) (pieces []ir.Node) {
	fields := formatField.FindAllStringSubmatch(format.Value, -1)
	for i, text := range formatField.Split(format.Value, -1) {
		if text != "" {
			pieces = append(pieces, &ir.Str{Span: format.Span, Value: text})
		}
		if i < len(fields) {
			pieces = append(pieces, argumentFor(cmp.Or(fields[i][1], strconv.Itoa(i)), args))
		}
	}
	return pieces
}

// argumentFor returns the argument with a name or at a position, or an unknown.
func argumentFor(field string, args []ir.Arg) ir.Node {
	for i, arg := range args {
		if field == cmp.Or(arg.Name, strconv.Itoa(i)) {
			return arg.Value
		}
	}
	return &ir.Unknown{}
}

// skipTexts keeps a message that shows NAME=value from counting as an assignment.
func (f *finder) skipTexts(args []ir.Node) {
	for _, arg := range args {
		ir.Inspect(arg, func(node ir.Node) bool {
			if ir.Is[*ir.Str](node) {
				f.done[node] = true
			}
			return true
		})
	}
}

// expansions finds $NAME in a string, which is a script or a hook's command that the project writes.
func (f *finder) expansions(text *ir.Str) {
	if strings.Contains(text.Value, "$") {
		for _, match := range expansion.FindAllStringSubmatch(text.Value, -1) {
			f.add(Mention{Name: match[1], Kind: Read, At: text.Span})
		}
	}
}

// removals finds unset NAME and env -u NAME in a command line.
func (f *finder) removals(line string, at ir.Span) {
	if !strings.Contains(line, "unset") && !strings.Contains(line, "env -u") {
		return
	}
	for _, match := range removal.FindAllStringSubmatch(line, -1) {
		for name := range strings.FieldsSeq(match[1]) {
			f.add(Mention{Name: name, Kind: Drop, At: at})
		}
	}
}

// assignments finds NAME=value in a string. What the string leaves open comes from the expressions that follow it.
func (f *finder) assignments(node ir.Node, following ...ir.Node) {
	text, ok := node.(*ir.Str)
	if !ok || f.done[node] {
		return
	}
	f.done[node] = true
	f.expansions(text)
	f.removals(text.Value, text.Span)
	f.embeddedReads(text.Value, text.Span)
	switch {
	case !strings.Contains(text.Value, "="):
	case isRecord(text, text):
		f.unsure(func() { f.assignmentsIn(text, following) })
	default:
		f.inLine(text.Value, func() { f.assignmentsIn(text, following) })
	}
}

func (f *finder) assignmentsIn(text *ir.Str, following []ir.Node) {
	for _, match := range assignment.FindAllStringSubmatch(text.Value, -1) {
		name, value := match[1], match[2]
		open := len(following) > 0 && strings.HasSuffix(text.Value, match[0])
		switch {
		case slices.Contains([]string{"$" + name, "${" + name + "}"}, value):
			f.add(Mention{Name: name, Kind: Forward, At: text.Span})
		case open && value == "" && len(following) == 1:
			f.set(name, following[0], text.Span)
		case open:
			f.setFrom(name, text.Span, following...)
		case strings.ContainsAny(value, "%${"):
			f.add(Mention{Name: name, Kind: Set, At: text.Span, Varies: !strings.Contains(value, "$")})
		case value == "" && strings.HasSuffix(text.Value, "="):
			// The value may be appended later.
			f.setConstant(name, value, text.Span)
			f.add(Mention{Name: name, Kind: Paired, At: text.Span, Varies: true})
		default:
			f.setConstant(name, value, text.Span)
		}
	}
}
