package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
)

// A command line or shell text with choices in it has to be made definite before it can be parsed. A world is one
// definite form. Only the choices that bear on the launch make new worlds; the others are settled any possible way.

// maxWorlds bounds the forms of one command. They are taken breadth first, so each single choice gets its turn.
const maxWorlds = 16

type world struct {
	when  cond.Cond
	words []string
}

func (w world) program() string {
	if len(w.words) == 0 {
		return ""
	}
	return w.words[0]
}

// picker settles choices for one world.
type picker struct {
	when cond.Cond
	// others collects the conditions of the worlds still to be made. Without it, choices are settled, not split.
	others *[]cond.Cond
	// repeats means that this world is not among the first, which have met the same choices.
	repeats bool
}

// pick returns one of the options. While worlds are being split, it returns nil for a choice that does not matter.
func (m *machine) pick(p *picker, options []option, matters func() bool) value {
	possible := slices.DeleteFunc(slices.Clone(options), func(o option) bool { return !m.Possible(o.when, p.when) })
	switch {
	case len(possible) == 0:
		return nil
	case len(possible) == 1:
		return possible[0].v
	case p.others != nil && !matters():
		return nil
	}
	// The fullest form comes first.
	first := max(0, slices.IndexFunc(possible, func(o option) bool { return o.v != nil && !m.blank(o.v) }))
	for i, o := range possible {
		// An agent CLI gets its turn however many other choices come before it.
		if i != first && p.others != nil && (len(*p.others) < maxWorlds || len(*p.others) < 2*maxWorlds && !p.repeats && m.namesAgent(o.v, 2)) {
			*p.others = append(*p.others, m.And(p.when, o.when))
		}
	}
	p.when = m.And(p.when, possible[first].when)
	return possible[first].v
}

func (m *machine) namesAgent(v value, depth int) (found bool) {
	for _, o := range optionsOf(m.resolve(v, 0)) {
		if t, ok := o.v.(*text); ok {
			first, _, _ := strings.Cut(t.s, " ")
			if found = found || m.Catalog.Agent(first) != nil; depth > 0 {
				m.eachHole(first, func(inner value) { found = found || m.namesAgent(inner, depth-1) })
			}
		}
	}
	return found
}

// worlds returns the forms that render gives on the current path.
func (m *machine) worlds(render func(*picker) []string) (worlds []world) {
	queue := []cond.Cond{m.here()}
	for i := 0; i < len(queue); i++ {
		splitter := &picker{when: queue[i], others: &queue, repeats: i > 0 && i < maxWorlds}
		render(splitter)
		words := render(&picker{when: splitter.when})
		if same := slices.IndexFunc(worlds, func(w world) bool { return slices.Equal(w.words, words) }); same >= 0 {
			worlds[same].when = m.Or(worlds[same].when, splitter.when)
		} else {
			worlds = append(worlds, world{splitter.when, words})
		}
	}
	return worlds
}

// commandWorlds returns the forms of a command line.
func (m *machine) commandWorlds(l *launching, argv *list) []world {
	var items []item
	for i, it := range m.items(argv, follow) {
		switch {
		case !it.spread:
			items = append(items, it)
		case i == 0:
			items = m.appendItems(items, it.when, it.v, search)
		default:
			items = m.appendItems(items, it.when, it.v, m.effortFor(it.v))
		}
	}
	const leading = 2
	for i := range items {
		if items[i].v = m.resolve(items[i].v, 0); !items[i].spread {
			items[i].v = m.programValue(items[i].v)
			if items[i].when == cond.True {
				break
			}
		}
	}
	return m.worlds(func(p *picker) (words []string) {
		m.step(len(items))
		for i, it := range items {
			matters := func() bool { return len(words) < leading || it.spread || m.notable(it.v) }
			// In a very long command line, the options that do not matter are all taken to be there.
			if it.when != cond.True && (len(items) <= longList || matters()) && m.pick(p, []option{{it.when, it.v}, {it.when.Not(), nil}}, matters) == nil {
				continue
			}
			v := m.resolve(it.v, 0)
			if c, ok := v.(*choice); ok && (len(words) < leading || m.notable(c)) {
				v = m.pick(p, c.options, func() bool { return true })
			} else if ok && onlyFlags(c) {
				// As a hole it would be taken for the command that follows the flags.
				v = cmp.Or(m.pick(p, c.options, func() bool { return false }), v)
			}
			words = append(words, m.word(l, v, it.spread || it.loose && standsForMany(words, i == len(items)-1)))
		}
		return words
	})
}

func onlyFlags(c *choice) bool {
	return !slices.ContainsFunc(c.options, func(o option) bool {
		t, ok := o.v.(*text)
		return !ok || !strings.HasPrefix(t.s, "-")
	})
}

// standsForMany reports whether an unquoted unknown after these words is likelier a list of options than one value.
func standsForMany(before []string, last bool) bool {
	return !last && len(before) > 0 && !slices.Contains([]string{"-s", "-t", "-c", "-n", "-L", "-S", "-f", "-x", "-y", "-l", "-p", "-e", "-u", "timeout"}, before[len(before)-1])
}

func (m *machine) word(l *launching, v value, many bool) string {
	if many {
		l.rest = append(l.rest, v)
		return hole.Words
	}
	if t, ok := v.(*text); ok {
		if known := l.origins[t.s]; known == nil || known.surveyed && !t.surveyed || t.born < known.born && !t.surveyed {
			l.origins[t.s] = t
		}
	}
	return m.stringOf(v)
}

// wordList turns words back into a list, for the program that a wrapper runs.
func (m *machine) wordList(l *launching, words []string) *list {
	argv := m.newList()
	for _, word := range words {
		if word == hole.Words {
			argv.items = append(argv.items, item{when: cond.True, v: m.restOf(l), spread: true})
		} else {
			argv.add(cond.True, m.wordValue(l, word))
		}
	}
	return argv
}

func (m *machine) wordValue(l *launching, word string) value {
	if word == hole.Words {
		return m.restOf(l)
	}
	if origin := l.origins[word]; origin != nil {
		return origin
	}
	return m.like(&text{at: l.stack.Last().At, born: m.clock}, word)
}

// restOf returns the unknown that the command line's unknown words stand for.
func (m *machine) restOf(l *launching) value {
	if len(l.rest) == 1 {
		return l.rest[0]
	}
	if len(l.rest) > 1 && !slices.ContainsFunc(l.rest, func(v value) bool { return v != l.rest[0] }) {
		return l.rest[0]
	}
	return m.derive(l.rest...)
}

// programValue works out a word that names a program. An unknown that was compared with an agent's name may be it.
func (m *machine) programValue(v value) value {
	return m.each(m.resolve(v, search), func(option value) value {
		switch program := option.(type) {
		case *text:
			if catalog.BaseName(program.s) == "" {
				return m.expand(program, follow)
			}
		case *unknown:
			if program.facts != nil {
				for _, o := range program.facts.equals {
					if m.Catalog.Agent(m.stringOf(o.v)) != nil {
						option = m.choose(o.when, o.v, option)
					}
				}
			}
		}
		return option
	})
}

// textWorlds returns the forms of shell text. What stands in quotes is data, and is left as it is.
func (m *machine) textWorlds(script value) []world {
	m.searches++
	m.workOut(script, true, m.searches)
	return m.worlds(func(p *picker) []string {
		var out shellText
		m.renderText(p, script, &out, 0)
		return []string{out.String()}
	})
}

// shellText is shell text being written, which knows whether it stands inside quotes.
type shellText struct {
	strings.Builder
	quote   byte
	escaped bool
}

func (t *shellText) write(s string) {
	t.WriteString(s)
	for i := range len(s) {
		switch c := s[i]; {
		case t.escaped:
			t.escaped = false
		case c == '\\' && t.quote != '\'':
			t.escaped = true
		case t.quote == 0 && c == '#' && (i == 0 || s[i-1] == '\n' || s[i-1] == ' '):
			t.quote = '\n'
		case c == t.quote:
			t.quote = 0
		case t.quote == 0 && (c == '\'' || c == '"'):
			t.quote = c
		}
	}
}

// atCommand reports whether the next word is likely to name a program.
func (t *shellText) atCommand() bool {
	written := t.String()
	command := written[strings.LastIndexAny(written, ";&|(\n")+1:]
	words := strings.Fields(command)
	if len(words) == 0 {
		return true
	}
	last := words[len(words)-1]
	return strings.HasSuffix(command, " ") && (strings.Contains(last, "=") && words[0] != "export" || slices.Contains([]string{"exec", "env", "nohup"}, last) ||
		len(words) > 1 && words[len(words)-2] == "-u")
}

// eachPiece goes through a string, giving its known pieces to out and its holes outside quotes to visit.
func (m *machine) eachPiece(s string, out *shellText, visit func(inner value)) {
	for i := hole.Index(s); i >= 0 && i+hole.Size <= len(s); i = hole.Index(s) {
		out.write(s[:i])
		if piece := s[i : i+hole.Size]; out.quote != 0 {
			out.write(piece)
		} else {
			visit(m.inHole([]rune(piece)[0]))
		}
		s = s[i+hole.Size:]
	}
	out.write(s)
}

// workOut makes the calls that shell text is waiting for.
func (m *machine) workOut(v value, atCommand bool, walk int) {
	m.step(1)
	switch v := v.(type) {
	case *unknown:
		e := follow
		if atCommand {
			e = search
		}
		if m.resolve(v, e); v.value != nil && v.searched != -walk {
			v.searched = -walk
			m.workOut(v.value, atCommand, walk)
		}
	case *choice:
		if v.searched != -walk {
			v.searched = -walk
			for _, o := range v.options {
				m.workOut(o.v, atCommand, walk)
			}
		}
	case *text:
		var out shellText
		if !atCommand {
			out.write("x ")
		}
		m.eachPiece(v.s, &out, func(inner value) {
			// A variable's value decides nothing.
			if !strings.HasSuffix(out.String(), "=") {
				m.workOut(inner, out.atCommand(), walk)
			}
		})
	}
}

func (m *machine) renderText(p *picker, v value, out *shellText, depth int) {
	const maxDepth = 200
	if m.step(1); depth > maxDepth || out.Len() > maxText {
		out.write(hole.Any)
		return
	}
	switch v := v.(type) {
	case nil:
	case *text:
		m.eachPiece(v.s, out, func(inner value) { m.renderText(p, inner, out, depth+1) })
	case *choice:
		picked := m.pick(p, v.options, func() bool { return m.notable(v) || out.atCommand() && !m.onlyAssignments(v) })
		m.renderText(p, picked, out, depth+1)
	case *unknown:
		if v.value != nil {
			m.renderText(p, v.value, out, depth+1)
		} else {
			out.write(m.stringOf(v))
		}
	default:
		out.write(m.stringOf(v))
	}
}

// onlyAssignments reports whether each option is blank or starts by setting a variable.
func (m *machine) onlyAssignments(c *choice) bool {
	return !slices.ContainsFunc(c.options, func(o option) bool {
		t, ok := o.v.(*text)
		if !ok {
			return true
		}
		words := strings.Fields(t.s)
		return len(words) > 2 || len(words) > 0 && !strings.Contains(words[len(words)-1], "=")
	})
}
