package shell

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// nul stands for the byte 0 in what a command prints.
const nul = "\x1e"

// reading is what a read or mapfile command asks for.
type reading struct {
	variables []string
	// delimiter ends a record, and separators split it into fields.
	delimiter, separators string
}

// readingOf returns the options and variables of a read or mapfile command.
func (m *Model) readingOf(argv *value.List, assigns []ir.ShellAssign) reading {
	r := reading{delimiter: "\n", separators: m.separators()}
	for _, assign := range assigns {
		if assign.Name == "IFS" {
			r.separators = m.StringOf(m.joined(assign.Value))
		}
	}
	words := m.Drop(argv.Items, 1)
	for i := 0; i < len(words); i++ {
		switch word := m.StringOf(words[i].Value); {
		case strings.HasPrefix(word, "-") && strings.HasSuffix(word, "d") && i+1 < len(words):
			i++
			r.delimiter = cmp.Or(strings.Trim(m.StringOf(words[i].Value), "\x00"), nul)
		case isIdentifier(word):
			r.variables = append(r.variables, word)
		}
	}
	return r
}

// records returns the standard input as a list of records, or nil if it is not known or bears on no launch and names no variable.
func (m *Model) records(delimiter string) *value.List {
	input := m.shell().input
	if lines := m.listingOf(input); lines != nil {
		return lines
	}
	if input == nil || !m.Relevant(input) && !slices.ContainsFunc(strings.Fields(m.StringOf(input)), lexicon.ReadsAsVariable) {
		return nil
	}
	return m.ListOf(m.Items(m.Split(m.Expand(input, value.Cached), func(s string) []string {
		if s == "" {
			return nil
		}
		return strings.Split(strings.TrimSuffix(s, delimiter), delimiter)
	}), value.Cached))
}

// ReadLoop returns the records that a `while read` loop goes through and a function that assigns one, or nil.
func (m *Model) ReadLoop(loop *ir.While) (*value.List, func(record value.Value)) {
	command := firstCommand(loop.Cond)
	if command == nil || command.Words[0].Text() != "read" {
		return nil, nil
	}
	r := m.readingOf(m.ListOf(m.fieldsOfAll(command.Words)), command.Assigns)
	if len(r.variables) == 0 {
		r.variables = []string{"REPLY"}
	}
	return m.records(r.delimiter), func(record value.Value) {
		for i, variable := range r.variables {
			m.OverwriteShellVariable(variable, m.fieldOf(r, record, i))
		}
	}
}

func (m *Model) fieldOf(r reading, record value.Value, position int) value.Value {
	return m.OnText(record, func(t *value.Text) value.Value { return m.Like(t, r.field(t.String, position)) })
}

// field returns what the variable at a position gets of a record. The last one takes the rest.
func (r reading) field(record string, position int) string {
	for i := 0; ; i++ {
		end := strings.IndexAny(record, r.separators)
		switch {
		case i == position && (end < 0 || i == len(r.variables)-1):
			return record
		case i == position:
			return record[:end]
		case end < 0:
			return ""
		}
		record = record[end+1:]
	}
}

// firstCommand returns the command that a condition starts with, or nil.
func firstCommand(node ir.Node) *ir.Command {
	switch n := node.(type) {
	case *ir.Command:
		if len(n.Words) > 0 {
			return n
		}
	case *ir.Do:
		if len(n.Body) == 1 {
			return firstCommand(n.Body[0])
		}
	case *ir.Binary:
		if n.Op == ir.Or {
			return firstCommand(n.X)
		}
	}
	return nil
}

// runRead runs read, mapfile or another builtin that gives variables what it is handed.
func (m *Model) runRead(builtin, flags string, argv *value.List, n *ir.Command) {
	r, input := m.readingOf(argv, n.Assigns), m.shell().input
	for position, variable := range r.variables {
		var v value.Value = &value.Unknown{Taint: value.TaintVaries, Origin: seen.Origin{Expr: n, Func: m.Frame.Func}}
		switch {
		case input == nil:
		case builtin == "read" && strings.Contains(flags, "a"):
			v = m.splitFields(input, r.separators+"\n")
			if first := m.Items(v, value.Cached); len(first) > 0 {
				// The first field may be a program, which goes by the array's name.
				value.Label(first[0].Value, variable)
			}
		case builtin == "read":
			// Of several records, it is not known how many were read before.
			if records := m.records(r.delimiter); records != nil && len(records.Items) == 1 && value.Certain(records.Items) {
				v = m.fieldOf(r, m.MapText(records.Items[0].Value, strings.TrimSpace), position)
			}
		case builtin == "mapfile" || builtin == "readarray":
			if records := m.records(r.delimiter); records != nil {
				v = records
			}
		}
		m.setShellVariable(variable, v)
	}
}

// translated returns what tr makes of its input when it puts one character in the place of another, or nil.
func (m *Model) translated(name string, argv *value.List) value.Value {
	input, isText := m.shell().input.(*value.Text)
	if name != "tr" || len(argv.Items) != 3 || !isText {
		return nil
	}
	from, to := escapes.Replace(m.StringOf(argv.Items[1].Value)), escapes.Replace(m.StringOf(argv.Items[2].Value))
	if len(from) != 1 || len(to) != 1 || !hole.Known(input.String) {
		return nil
	}
	return m.Like(input, strings.ReplaceAll(input.String, from, to))
}

// textFilters are the programs with which a script picks a field out of a data file's text.
var textFilters = []string{"sed", "awk", "grep", "cut", "tr", "head", "tail"}

var identifiers = regexp.MustCompile(`[A-Za-z_][\w-]*`)

// outputOf returns what a program prints. That of a reader of data files remembers the names that it was asked for.
func (m *Model) outputOf(name string, argv *value.List) *value.Unknown {
	printed := &value.Unknown{Taint: m.keyTaint(argv, m.shell().input)}
	m.NoteSpelled(printed, argv, m.shell().input)
	if lexicon.MakesUnique(name) {
		printed.Taint |= value.TaintFresh
	}
	if !lexicon.QueriesData(name) && !slices.Contains(textFilters, name) {
		return printed
	}
	var names []string
	for _, it := range argv.Items[1:] {
		if t, ok := it.Value.(*value.Text); ok && !strings.HasPrefix(t.String, index.Root) {
			names = append(names, identifiers.FindAllString(t.String, -1)...)
		}
	}
	if piped, ok := m.shell().input.(*value.Text); ok {
		m.EachHole(piped.String, func(inner value.Value) {
			if u, ok := inner.(*value.Unknown); ok {
				names = append(names, u.Origin.Fields...)
			}
		})
	}
	printed.Origin = seen.Origin{Expr: &ir.Unknown{Span: m.Frame.At}, Func: m.Frame.Func, Fields: names}
	return printed
}
