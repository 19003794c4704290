package shell

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
)

func (m *Model) expandParameter(p *ir.Expansion, quoted bool) value.Value {
	var v value.Value
	m.EvalAt(p, func() value.Value {
		v = m.parameterValue(p)
		return nil
	})
	if p.Length {
		return m.Length(m.Each(v, m.asCounted))
	}
	operand := func() value.Value {
		if p.Arg == nil {
			return m.NewText("")
		}
		if _, many := v.(*value.List); many || !quoted && strings.HasSuffix(p.Op, "+") {
			return m.ListOf(m.fields(*p.Arg, !quoted))
		}
		return m.joined(*p.Arg)
	}
	switch p.Op {
	case "", "prefix":
		return v
	case "-", ":-":
		if p.Arg == nil || !slices.ContainsFunc(p.Arg.Parts, func(part ir.WordPart) bool { return !isEmpty(part) }) {
			return v
		}
		return m.Either(m.isSet(v, p.Op), func() value.Value { return v }, operand)
	case "=", ":=":
		return m.Either(m.isSet(v, p.Op), func() value.Value { return v }, func() value.Value {
			fallback := operand()
			m.setShellVariable(p.Name, fallback)
			return fallback
		})
	case "+", ":+":
		if l, ok := v.(*value.List); ok && value.HasSpread(l.Items) {
			return operand()
		}
		alternative := m.Either(m.isSet(v, p.Op), operand, func() value.Value { return value.Null{} })
		if value.Holds[*value.List](alternative) {
			return m.ListOf(m.Items(alternative, value.Cached))
		}
		return alternative
	case "?", ":?":
		m.Branch(m.isSet(v, p.Op).Not(), func() {
			m.NoteAct(seen.Fail, "", cond.True)
			m.End()
		}, func() {})
		return v
	}
	if l, ok := v.(*value.List); ok && p.Op != ":" {
		return m.MapItems(l, func(element value.Value, _ value.Number) (value.Value, cond.Cond) {
			return m.editParameter(p, element), cond.True
		})
	}
	return m.editParameter(p, v)
}

// asCounted takes each item of an array that may be a glob or an unquoted unknown for any number of items.
func (m *Model) asCounted(array value.Value) value.Value {
	l, ok := array.(*value.List)
	if !ok {
		return array
	}
	items := slices.Clone(l.Items)
	for i, it := range items {
		if t, isText := it.Value.(*value.Text); it.Loose || isText && value.IsGlob(t.String) {
			items[i].Value, items[i].Spread = m.Derive(it.Value), true
		}
	}
	return m.ListOf(items)
}

func (m *Model) isSet(v value.Value, op string) cond.Cond {
	if _, many := v.(*value.List); many || op[0] == ':' {
		return m.NonEmpty(v)
	}
	return m.Exists(v)
}

func (m *Model) parameterValue(p *ir.Expansion) value.Value {
	s := m.shell()
	subscript := ""
	if p.Index != nil {
		subscript = m.StringOf(m.joined(*p.Index))
	}
	all := subscript == "@" || subscript == "*"
	switch {
	case strings.HasPrefix(p.Name, ir.CaseSubject):
		return m.Narrow(m.subjects[m.subjectNamed(p.Name)])
	case p.Op == "prefix":
		return m.variableNames(p.Name)
	case p.Indirect && all:
		return m.ListOf(m.Items(m.Each(m.shellVariable(p.Name).v, m.arrayKeys), value.Cached))
	case p.Indirect:
		return m.Each(m.Expand(m.parameterValue(&ir.Expansion{Name: p.Name}), value.Cached), func(name value.Value) value.Value {
			if t, ok := name.(*value.Text); ok && hole.Known(t.String) && t.String != "" {
				if array, isArray := strings.CutSuffix(t.String, "[@]"); isArray {
					return m.ListOf(m.arrayItems(array))
				}
				return m.readShellVariable(t)
			}
			return &value.Unknown{}
		})
	case p.Name == "@" || p.Name == "*":
		return m.wholeArray(s.args, p.Name)
	case p.Name == "BASH_SOURCE":
		return m.OwnPath()
	case all:
		return m.wholeArray(m.ListOf(m.arrayItems(p.Name)), subscript)
	}
	if special := m.specialParameter(p.Name); special != nil {
		return special
	}
	return m.Each(m.readShellVariable(m.NewText(p.Name)), func(v value.Value) value.Value {
		if !value.IsContainer(v) {
			return v
		}
		position, err := strconv.Atoi(subscript)
		if err != nil && value.Holds[*value.List](v) && isIdentifier(subscript) {
			position, err = strconv.Atoi(m.StringOf(m.shellVariable(subscript).v))
		}
		if value.Holds[*value.List](v) && (err == nil || subscript == "") {
			return m.ItemOf(v, value.NumberOf(position))
		}
		return m.ItemOf(v, m.ValueOf(subscript))
	})
}

func (m *Model) wholeArray(items *value.List, spelling string) value.Value {
	if spelling == "*" {
		separators := m.separators()
		return m.JoinItems(items, m.NewText(separators[:min(1, len(separators))]))
	}
	return items
}

func (m *Model) arrayKeys(array value.Value) value.Value {
	if table, ok := array.(*value.Record); ok {
		return m.View(table, "keys")
	}
	if l, ok := array.(*value.List); ok && value.Certain(l.Items) && m.PlainlyRelevant(l, 1) {
		return m.MapItems(l, func(_ value.Value, position value.Number) (value.Value, cond.Cond) {
			return m.Concat(position), cond.True
		})
	}
	return &value.Unknown{}
}

func (m *Model) specialParameter(name string) value.Value {
	s := m.shell()
	switch name {
	case "0":
		return s.zero
	case "#":
		return m.Length(s.args)
	case "$":
		return s.pid
	case "BASHPID":
		return &value.Unknown{Taint: value.TaintEvidence | value.TaintFresh}
	case "RANDOM":
		return &value.Unknown{Taint: value.TaintFresh}
	case "PPID":
		return &value.Unknown{Taint: value.TaintEvidence}
	case "?", "!", "-", "SECONDS":
		return &value.Unknown{}
	case "PWD":
		return s.folder
	}
	if strings.Trim(name, "0123456789") != "" {
		return nil
	}
	if position, err := strconv.Atoi(name); err == nil {
		return value.OrNull(m.Nth(s.args, position-1))
	}
	return nil
}

// variableNames lists the tracked keys that start with a prefix, as ${!PREFIX@} does.
func (m *Model) variableNames(start string) *value.List {
	names := m.NewList()
	for _, key := range m.Tracked() {
		name := &value.Text{String: key, At: m.Frame.At, Born: m.Clock, Listed: true}
		if strings.HasPrefix(key, start) {
			if start != "" {
				m.NoteMatch(name, start, m.Frame.At)
			}
			names.Add(m.Exists(m.shellVariable(key).v), name)
		}
	}
	return names
}

// editParameter applies the operators that change a string.
func (m *Model) editParameter(p *ir.Expansion, v value.Value) value.Value {
	argument := func(word *ir.Word) string {
		if word == nil {
			return ""
		}
		return m.StringOf(m.glob(*word))
	}
	switch p.Op {
	case "^^":
		return m.MapText(v, strings.ToUpper)
	case ",,":
		return m.MapText(v, strings.ToLower)
	case "@Q":
		return m.ShellQuote(v)
	case "/", "//":
		unquoted := func(text string) value.Value { return m.ValueOf(value.UnquoteGlob.Replace(text)) }
		switch from := argument(p.Arg); {
		case p.Op == "/" && from == "#":
			return m.Concat(unquoted(argument(p.With)), v)
		case p.Op == "/" && from == "%":
			return m.Concat(v, unquoted(argument(p.With)))
		case !value.IsGlob(from):
			return m.Replace(v, unquoted(from), unquoted(argument(p.With)), map[string]int{"/": 1, "//": -1}[p.Op])
		}
	case "#", "##", "%", "%%":
		if expression, err := regexp.Compile("^" + value.GlobPattern(argument(p.Arg)) + "$"); err == nil {
			return m.OnText(v, func(t *value.Text) value.Value {
				value.NoteEdited(m.Domain, t)
				return m.Like(t, trimGlob(t.String, expression, p.Op))
			})
		}
	case ":":
		from, err := strconv.Atoi(strings.TrimSpace(argument(p.Arg)))
		if from > 0 && (p.Name == "@" || p.Name == "*") {
			from--
		}
		if err == nil && p.With == nil {
			return m.Slice(v, value.NumberOf(from), nil)
		}
		if count, failure := strconv.Atoi(argument(p.With)); err == nil && failure == nil && from >= 0 && count > 0 && (value.Holds[*value.List](v) || m.TaintOf(v, 0)&value.TaintListed != 0) {
			return m.Slice(v, value.NumberOf(from), value.NumberOf(from+count))
		}
	}
	if value.Holds[*value.List](v) {
		return m.ListOf(m.Items(m.Derive(v), value.Cached))
	}
	return m.Derive(v)
}

// trimGlob removes the shortest or, with a doubled operator, the longest start (#) or end (%) that matches.
func trimGlob(s string, expression *regexp.Regexp, op string) string {
	if len(s) > limit.TrimmedText {
		return hole.Any
	}
	cuts := []int{len(s)}
	for i := range s {
		cuts = append(cuts, i)
	}
	slices.Sort(cuts)
	if op == "##" || op == "%" {
		slices.Reverse(cuts)
	}
	for _, cut := range cuts {
		if op[0] == '#' && expression.MatchString(s[:cut]) {
			return s[cut:]
		}
		if op[0] == '%' && expression.MatchString(s[cut:]) {
			return s[:cut]
		}
	}
	return s
}
