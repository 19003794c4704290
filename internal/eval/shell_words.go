package eval

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
)

func (m *machine) fieldsOfAll(words []ir.Word) []item {
	items := make([]item, 0, len(words))
	for _, word := range words {
		if len(word.Parts) == 1 && isLiteral(word.Parts[0]) {
			items = append(items, item{when: cond.True, v: m.literalPart(word, word.Parts[0])})
		} else {
			items = append(items, m.fields(word, false)...)
		}
	}
	return items
}

func isLiteral(part ir.WordPart) bool {
	return part.Param == nil && part.Output == nil && !part.Unknown
}

func (m *machine) literalPart(word ir.Word, part ir.WordPart) value {
	generated := m.process.shell.generated
	if generated == nil || word.Span != m.sourceSpan() && !m.process.inline {
		return &text{s: literal(part.Text), at: word.Span, born: m.clock}
	}
	return m.like(&text{at: generated.at, born: generated.born}, part.Text)
}

// partValue returns what a part of a word gives: a string, or a list for $@ and its like.
func (m *machine) partValue(word ir.Word, part ir.WordPart) value {
	m.step(1)
	switch {
	case part.Param != nil:
		return m.expandParameter(part.Param, part.Quoted)
	case part.Output != nil:
		if printed := m.substitute(part.Output); !part.Unknown && !part.IsFile {
			return printed
		}
		return &unknown{}
	case part.Unknown:
		return &unknown{}
	}
	return m.literalPart(word, part)
}

func (m *machine) scalar(v value) value {
	return m.each(v, func(option value) value {
		switch option := option.(type) {
		case *list:
			return m.joinItems(option, m.newText(" "))
		case null:
			return m.newText("")
		}
		return option
	})
}

// joined expands a word to one string.
func (m *machine) joined(word ir.Word) value {
	parts := make([]value, len(word.Parts))
	for i, part := range word.Parts {
		parts[i] = m.scalar(m.partValue(word, part))
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return m.concat(parts...)
}

// keepSpace stands for a quoted space while a word is split.
const keepSpace = "\x00"

// fields expands a word to its fields. With splitText, unquoted spaces in the word itself separate fields too.
func (m *machine) fields(word ir.Word, splitText bool) []item {
	parts := slices.DeleteFunc(slices.Clone(word.Parts), func(part ir.WordPart) bool { return isLiteral(part) && part.Text == "" })
	if len(parts) == 0 {
		return []item{{when: cond.Of(len(word.Parts) > 0), v: m.newText("")}}
	}
	values := make([]value, len(parts))
	splits := false
	for i, part := range parts {
		values[i] = m.partValue(word, part)
		if l, ok := values[i].(*list); ok && len(parts) == 1 {
			return m.items(l, 0)
		}
		values[i] = m.scalar(values[i])
		splits = splits || !part.Quoted && (splitText || !isLiteral(part)) && (len(parts) == 1 || m.spaced(values[i]))
	}
	if !splits {
		return []item{{when: cond.True, v: m.concat(values...)}}
	}
	for i, part := range parts {
		if part.Quoted || isLiteral(part) && !splitText {
			values[i] = m.like(m.originOf(values[i]), strings.ReplaceAll(m.stringOf(values[i]), " ", keepSpace))
		}
	}
	return m.items(m.splitFields(m.concat(values...)), 0)
}

func (m *machine) spaced(v value) bool {
	return slices.ContainsFunc(optionsOf(m.expand(v, 0)), func(o option) bool {
		t, ok := o.v.(*text)
		return ok && strings.ContainsAny(t.s, " \t\n")
	})
}

func (m *machine) splitFields(v value) value {
	return m.each(m.expand(v, 0), func(option value) value {
		t, ok := option.(*text)
		if !ok {
			return m.listOf([]item{{when: cond.True, v: option, loose: true}})
		}
		fields := m.newList()
		for _, field := range strings.Fields(t.s) {
			fields.add(cond.True, m.like(t, strings.ReplaceAll(field, keepSpace, " ")))
		}
		return fields
	})
}

// expandGlobs prepares the words of a for loop: a pattern gives the project's scripts, or unknown files.
func (m *machine) expandGlobs(items []item) (expanded []item) {
	for _, it := range items {
		t, ok := it.v.(*text)
		if !ok || !strings.Contains(t.s, "*") {
			it.spread = it.spread || it.loose
			expanded = append(expanded, it)
			continue
		}
		before := len(expanded)
		for _, script := range m.ask.Paths(ir.Shell) {
			if matched, _ := path.Match(cleanPath(t.s), index.Root+"/"+script); matched {
				expanded = append(expanded, item{when: it.when, v: m.like(t, index.Root+"/"+script)})
			}
		}
		if len(expanded) == before {
			expanded = append(expanded, item{when: it.when, v: &unknown{}, spread: true})
		}
	}
	return expanded
}

func (m *machine) expandParameter(p *ir.Expansion, quoted bool) value {
	var v value
	m.at(p, func() value {
		v = m.parameterValue(p)
		return nil
	})
	if p.Length {
		return m.length(v)
	}
	operand := func() value {
		if p.Arg == nil {
			return m.newText("")
		}
		if _, many := v.(*list); many || !quoted && strings.HasSuffix(p.Op, "+") {
			return m.listOf(m.fields(*p.Arg, !quoted))
		}
		return m.joined(*p.Arg)
	}
	switch p.Op {
	case "", "prefix":
		return v
	case "-", ":-":
		if p.Arg == nil || !slices.ContainsFunc(p.Arg.Parts, func(part ir.WordPart) bool { return !isLiteral(part) || part.Text != "" }) {
			return v
		}
		return m.either(m.isSet(v, p.Op), func() value { return v }, operand)
	case "=", ":=":
		return m.either(m.isSet(v, p.Op), func() value { return v }, func() value {
			fallback := operand()
			m.setShellVariable(p.Name, fallback)
			return fallback
		})
	case "+", ":+":
		if l, ok := v.(*list); ok && hasSpread(l.items) {
			return operand()
		}
		alternative := m.either(m.isSet(v, p.Op), operand, func() value { return null{} })
		if holds[*list](alternative) {
			return m.listOf(m.items(alternative, 0))
		}
		return alternative
	case "?", ":?":
		m.branch(m.isSet(v, p.Op).Not(), func() {
			m.noteAct(seen.Fail, "", cond.True)
			m.end()
		}, func() {})
		return v
	}
	if l, ok := v.(*list); ok && p.Op != ":" {
		return m.mapItems(l, func(element value, _ number) (value, cond.Cond) { return m.editParameter(p, element), cond.True })
	}
	return m.editParameter(p, v)
}

func (m *machine) isSet(v value, op string) cond.Cond {
	if _, many := v.(*list); many || op[0] == ':' {
		return m.nonEmpty(v)
	}
	return m.exists(v)
}

func (m *machine) parameterValue(p *ir.Expansion) value {
	s := m.process.shell
	subscript := ""
	if p.Index != nil {
		subscript = m.stringOf(m.joined(*p.Index))
	}
	all := subscript == "@" || subscript == "*"
	switch {
	case p.Op == "prefix":
		return m.variableNames(p.Name)
	case p.Indirect && all:
		return m.listOf(m.items(m.each(m.shellVariable(p.Name).v, m.arrayKeys), 0))
	case p.Indirect:
		return m.each(m.expand(m.parameterValue(&ir.Expansion{Name: p.Name}), 0), func(name value) value {
			if t, ok := name.(*text); ok && hole.Known(t.s) && t.s != "" {
				if array, isArray := strings.CutSuffix(t.s, "[@]"); isArray {
					return m.listOf(m.arrayItems(array))
				}
				return m.readShellVariable(t)
			}
			return &unknown{}
		})
	case p.Name == "@" || p.Name == "*":
		return m.wholeArray(s.args, p.Name)
	case p.Name == "BASH_SOURCE":
		return m.ownPath()
	case all:
		return m.wholeArray(m.listOf(m.arrayItems(p.Name)), subscript)
	}
	if special := m.specialParameter(p.Name); special != nil {
		return special
	}
	return m.each(m.readShellVariable(m.newText(p.Name)), func(v value) value {
		if !isContainer(v) {
			return v
		}
		if position, err := strconv.Atoi(subscript); holds[*list](v) && (err == nil || subscript == "") {
			return m.index(v, number{n: position})
		}
		return m.index(v, m.valueOf(subscript))
	})
}

func (m *machine) wholeArray(items *list, spelling string) value {
	if spelling == "*" {
		return m.scalar(items)
	}
	return items
}

func (m *machine) arrayKeys(array value) value {
	if table, ok := array.(*record); ok {
		return m.view(table, "keys")
	}
	return &unknown{}
}

func (m *machine) specialParameter(name string) value {
	s := m.process.shell
	switch name {
	case "0":
		return s.zero
	case "#":
		return m.length(s.args)
	case "$", "PPID", "BASHPID":
		return &unknown{taint: taintEvidence}
	case "?", "!", "-", "RANDOM", "SECONDS":
		return &unknown{}
	case "PWD":
		return s.folder
	}
	if position, err := strconv.Atoi(name); err == nil {
		return orNull(m.nth(s.args, position-1))
	}
	return nil
}

// variableNames lists the tracked keys that start with a prefix, as ${!PREFIX@} does.
func (m *machine) variableNames(start string) *list {
	names := m.newList()
	for _, key := range m.tracked {
		name := &text{s: key, at: m.frame.at, born: m.clock, listed: true}
		if strings.HasPrefix(key, start) {
			if start != "" {
				m.noteMatch(name, start, m.frame.at)
			}
			names.add(m.exists(m.shellVariable(key).v), name)
		}
	}
	return names
}

// editParameter applies the operators that change a string.
func (m *machine) editParameter(p *ir.Expansion, v value) value {
	argument := func(word *ir.Word) string {
		if word == nil {
			return ""
		}
		return m.stringOf(m.glob(*word))
	}
	switch p.Op {
	case "^^":
		return m.mapText(v, strings.ToUpper)
	case ",,":
		return m.mapText(v, strings.ToLower)
	case "@Q":
		return m.shellQuote(v)
	case "/", "//":
		if from := argument(p.Arg); !isGlob(from) {
			return m.replace(v, m.valueOf(unquoteGlob.Replace(from)), m.valueOf(unquoteGlob.Replace(argument(p.With))), map[string]int{"/": 1, "//": -1}[p.Op])
		}
	case "#", "##", "%", "%%":
		if expression, err := regexp.Compile("^" + globPattern(argument(p.Arg)) + "$"); err == nil {
			return m.onText(v, func(t *text) value { return m.like(t, trimGlob(t.s, expression, p.Op)) })
		}
	case ":":
		if from, err := strconv.Atoi(strings.TrimSpace(argument(p.Arg))); err == nil && p.With == nil {
			if p.Name == "@" || p.Name == "*" {
				from = max(0, from-1)
			}
			return m.slice(v, number{n: from}, nil)
		}
	}
	if holds[*list](v) {
		return m.listOf(m.items(m.derive(v), 0))
	}
	return m.derive(v)
}

// trimGlob removes the shortest or, with a doubled operator, the longest start (#) or end (%) that matches.
func trimGlob(s string, expression *regexp.Regexp, op string) string {
	const longest = 256
	if len(s) > longest {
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

var quoteGlob = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`)

// glob expands a word to a pattern, in which what was quoted matches only itself.
func (m *machine) glob(word ir.Word) value {
	parts := make([]value, len(word.Parts))
	for i, part := range word.Parts {
		if parts[i] = m.scalar(m.partValue(word, part)); part.Quoted {
			parts[i] = m.mapText(parts[i], quoteGlob.Replace)
		}
	}
	return m.concat(parts...)
}
