package process

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/util/lists"
)

// A command line or shell text with choices in it has to be made definite before it can be parsed. A world is one
// definite form. Only the choices that bear on the launch make new worlds; the others are settled any possible way.

// World is one definite form of a command, with the condition under which it is that.
type World struct {
	When  cond.Cond
	Words []string
	// Parts are the strings that shell text is put together from.
	Parts []*value.Text
}

func (w World) program() string {
	if len(w.Words) == 0 {
		return ""
	}
	return w.Words[0]
}

func programsOf(worlds []World) (programs []string) {
	for _, w := range worlds {
		programs = lists.Union(programs, w.program())
	}
	return programs
}

// commandWorlds returns the forms of a command line.
func (m *Model) commandWorlds(l *Launching, argv *value.List) []World {
	// The arguments may be the rest of the list that the program is found in.
	m.Resolve(argv.Items[0].Value, value.Global)
	var items []value.Item
	for i, it := range m.Items(argv, value.Deep) {
		switch {
		case !it.Spread:
			items = append(items, it)
		case i == 0:
			items = m.AppendItems(items, it.When, it.Value, value.Global)
		default:
			items = m.AppendItems(items, it.When, it.Value, m.EffortFor(it.Value))
		}
	}
	const leading = 2
	for i := range items {
		if items[i].Value = m.Resolve(items[i].Value, value.Cached); !items[i].Spread {
			items[i].Value = m.programValue(items[i].Value)
			if items[i].When == cond.True {
				break
			}
		}
	}
	for _, it := range items {
		m.workOutPrefixes(it.Value)
	}
	guarded := guardable(items)
	for i, it := range items {
		if guarded[i] && it.When == cond.True {
			m.guard(l, m.StringOf(it.Value), cond.True)
		}
	}
	return m.worldsOf(func(p *picker) (words []string) {
		m.Step(len(items))
		for i, it := range items {
			matters := func() bool {
				return len(words) < leading || it.Spread || m.Relevant(it.Value) || m.changesMode(words, it.Value)
			}
			if it.When != cond.True && guarded[i] && len(words) > 0 {
				if p.allows(it) {
					words = append(words, m.word(l, it.Value, false))
					m.guard(l, words[len(words)-1], it.When)
				}
				continue
			}
			// In a very long command line, the options that do not matter are all taken to be there.
			if it.When != cond.True && (len(items) <= limit.LongList || matters()) && !p.pickItem(it, matters) {
				continue
			}
			v := m.Resolve(it.Value, value.Cached)
			if c, ok := v.(*value.Choice); ok && (len(words) < leading || m.Relevant(c) || m.changesMode(words, c)) {
				v = p.pick(c.Options, func() bool { return true })
			} else if ok && onlyFlags(c) {
				// As a hole it would be taken for the command that follows the flags.
				v = cmp.Or(p.pick(c.Options, func() bool { return false }), v)
			}
			words = append(words, m.word(l, v, it.Spread || it.Loose && standsForMany(words, i == len(items)-1)))
		}
		return words
	})
}

// workOutPrefixes makes the calls whose results some forms of a word start with, if they were tested. That may rule other forms out.
func (m *Model) workOutPrefixes(word value.Value) {
	for _, o := range value.OptionsOf(word) {
		if t, ok := o.Value.(*value.Text); ok && hole.Index(t.String) == 0 && m.RelevantText(t.String) {
			if u, ok := m.InHole([]rune(t.String[:hole.Size])[0]).(*value.Unknown); ok && u.Facts != nil {
				m.Resolve(u, value.Deep)
			}
		}
	}
}

// changesMode reports whether arguments after these words may make an agent CLI print its answer and exit, or leave its session to a daemon.
func (m *Model) changesMode(words []string, args value.Value) bool {
	return slices.ContainsFunc(value.OptionsOf(args), func(o value.Option) bool {
		flags, ok := o.Value.(*value.Text)
		return ok && strings.HasPrefix(strings.TrimSpace(flags.String), "-") && slices.ContainsFunc(m.Catalog.Packs, func(pack *catalog.Pack) bool {
			added := strings.Fields(flags.String)
			return (pack.IsHeadless(added) || pack.PoolFlag(added) != "") && slices.ContainsFunc(words, func(word string) bool { return m.Catalog.Agent(word) == pack })
		})
	})
}

func onlyFlags(c *value.Choice) bool {
	return !slices.ContainsFunc(c.Options, func(o value.Option) bool {
		t, ok := o.Value.(*value.Text)
		return !ok || !strings.HasPrefix(t.String, "-")
	})
}

// beforeOneValue are the words that a single value usually follows.
var beforeOneValue = []string{"-s", "-t", "-c", "-n", "-L", "-S", "-f", "-x", "-y", "-l", "-p", "-e", "-u", "timeout"}

// standsForMany reports whether an unquoted unknown after these words is likelier a list of options than one value.
func standsForMany(before []string, last bool) bool {
	return !last && len(before) > 0 && !slices.Contains(beforeOneValue, before[len(before)-1])
}

func (m *Model) word(l *Launching, v value.Value, many bool) string {
	if many {
		l.rest = append(l.rest, v)
		return hole.Words
	}
	if t, ok := v.(*value.Text); ok {
		if known := l.origins[t.String]; known == nil || known.Surveyed && !t.Surveyed || t.Born < known.Born && !t.Surveyed {
			l.origins[t.String] = t
		}
	}
	return m.StringOf(v)
}

// wordList turns words back into a list, for the program that a wrapper runs.
func (m *Model) wordList(l *Launching, words []string) *value.List {
	argv := m.NewList()
	for i, word := range words {
		when := l.guardOf(word)
		if slices.Contains(variableFlags, word) && i+1 < len(words) {
			when = l.guardOf(words[i+1])
		}
		if word == hole.Words {
			argv.Items = append(argv.Items, value.Item{When: cond.True, Value: m.restOf(l), Spread: true})
		} else {
			argv.Add(when, m.wordValue(l, word))
		}
	}
	return argv
}

func (m *Model) wordValue(l *Launching, word string) value.Value {
	if word == hole.Words {
		return m.restOf(l)
	}
	if origin := l.origins[word]; origin != nil {
		return origin
	}
	return m.Like(&value.Text{At: l.Stack.Last().At, Born: m.Clock}, word)
}

// restOf returns the unknown that the command line's unknown words stand for.
func (m *Model) restOf(l *Launching) value.Value {
	if len(l.rest) == 1 {
		return l.rest[0]
	}
	if len(l.rest) > 1 && !slices.ContainsFunc(l.rest, func(v value.Value) bool { return v != l.rest[0] }) {
		return l.rest[0]
	}
	return m.Derive(l.rest...)
}

// programValue works out a word that names a program. An unknown that was compared with an agent's name may be it.
func (m *Model) programValue(v value.Value) value.Value {
	return m.Each(m.Resolve(v, value.Global), func(option value.Value) value.Value {
		switch program := option.(type) {
		case *value.Text:
			if catalog.BaseName(program.String) == "" {
				return m.Expand(program, value.Deep)
			}
		case value.Lib:
			// A package that is used as a string gives the path of the program that it installs.
			return &value.Unknown{Names: []string{path.Base(string(program)) + "_path"}}
		case *value.Unknown:
			if program.Facts != nil {
				for _, o := range program.Facts.Equals {
					if m.Catalog.Agent(m.StringOf(o.Value)) != nil {
						option = m.Choose(o.When, o.Value, option)
					}
				}
			}
		}
		return option
	})
}
