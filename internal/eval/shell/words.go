package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
)

func (m *Model) fieldsOfAll(words []ir.Word) []value.Item {
	items := make([]value.Item, 0, len(words))
	for _, word := range words {
		if len(word.Parts) == 1 && !word.Parts[0].IsExpanded() {
			items = append(items, value.Item{When: cond.True, Value: m.literalPart(word, word.Parts[0])})
		} else {
			items = append(items, m.fields(word, false)...)
		}
	}
	return items
}

func isEmpty(part ir.WordPart) bool { return !part.IsExpanded() && part.Text == "" }

func (m *Model) literalPart(word ir.Word, part ir.WordPart) value.Value {
	generated := m.shell().generated
	if generated == nil || word.Span != m.SourceSpan() && !m.Process.Inline {
		return &value.Text{String: value.Literal(part.Text), At: word.Span, Born: m.Clock}
	}
	origin := *generated.originOf(part.Text)
	origin.Born, origin.Listed, origin.Surveyed = min(origin.Born, generated.Born), false, false
	return m.Like(&origin, part.Text)
}

// partValue returns what a part of a word gives: a string, or a list for $@ and its like.
func (m *Model) partValue(word ir.Word, part ir.WordPart) value.Value {
	m.Step(1)
	switch {
	case part.Param != nil:
		return m.expandParameter(part.Param, part.Quoted)
	case part.Output != nil:
		printed := m.substitute(part.Output)
		if part.IsFile {
			pipe := &value.Unknown{}
			m.WriteFile(pipe, printed, false)
			return pipe
		}
		if !part.Unknown {
			return printed
		}
		fallthrough
	case part.Unknown:
		// It is arithmetic as a rule, with which scripts number their workers.
		return &value.Unknown{Taint: value.TaintVaries}
	}
	return m.literalPart(word, part)
}

func (m *Model) scalar(v value.Value) value.Value {
	return m.Each(v, func(option value.Value) value.Value {
		switch option := option.(type) {
		case *value.List:
			return m.JoinItems(option, m.NewText(" "))
		case value.Null:
			return m.NewText("")
		}
		return option
	})
}

// joined expands a word to one string.
func (m *Model) joined(word ir.Word) value.Value {
	if len(word.Parts) == 1 {
		return m.scalar(m.partValue(word, word.Parts[0]))
	}
	parts := make([]value.Value, len(word.Parts))
	for i, part := range word.Parts {
		parts[i] = m.scalar(m.partValue(word, part))
	}
	return m.Concat(parts...)
}

// keepSpace stands for a quoted space while a word is split.
const keepSpace = "\x00"

// fields expands a word to its fields. With splitText, unquoted spaces in the word itself separate fields too.
func (m *Model) fields(word ir.Word, splitText bool) []value.Item {
	parts := word.Parts
	if slices.ContainsFunc(parts, isEmpty) {
		parts = slices.DeleteFunc(slices.Clone(parts), isEmpty)
	}
	if len(parts) == 0 {
		return []value.Item{{When: cond.Of(len(word.Parts) > 0), Value: m.NewText("")}}
	}
	values := make([]value.Value, len(parts))
	splits := false
	for i, part := range parts {
		values[i] = m.partValue(word, part)
		if l, ok := values[i].(*value.List); ok && len(parts) == 1 {
			return m.Items(l, value.Cached)
		}
		values[i] = m.scalar(values[i])
		splits = splits || !part.Quoted && (splitText || part.IsExpanded()) && (len(parts) == 1 || m.spaced(values[i]))
	}
	if !splits {
		return []value.Item{{When: cond.True, Value: m.Concat(values...)}}
	}
	for i, part := range parts {
		if part.Quoted || !part.IsExpanded() && !splitText {
			values[i] = m.Like(m.OriginOf(values[i]), strings.ReplaceAll(m.StringOf(values[i]), " ", keepSpace))
		}
	}
	separators := defaultSeparators
	if len(parts) == 1 && parts[0].IsExpanded() {
		separators = m.separators()
	}
	return m.Items(m.splitFields(m.Concat(values...), separators), value.Cached)
}

func (m *Model) spaced(v value.Value) bool {
	return slices.ContainsFunc(value.OptionsOf(m.Expand(v, value.Cached)), func(o value.Option) bool {
		t, ok := o.Value.(*value.Text)
		return ok && strings.ContainsAny(t.String, defaultSeparators)
	})
}

const defaultSeparators = " \t\n"

// separators returns IFS where the script has given it a known value. An inherited one does not count, as in the shell.
func (m *Model) separators() string {
	if v := m.shell().variables["IFS"]; v != nil {
		if t, ok := m.Narrow(v.v).(*value.Text); ok && hole.Known(t.String) {
			return t.String
		}
	}
	return defaultSeparators
}

func (m *Model) splitFields(v value.Value, separators string) value.Value {
	return m.Each(m.Expand(v, value.Cached), func(option value.Value) value.Value {
		t, ok := option.(*value.Text)
		if lines := m.listingOf(option); lines != nil {
			return lines
		}
		if !ok {
			return m.ListOf([]value.Item{{When: cond.True, Value: option, Loose: true}})
		}
		fields := m.NewList()
		for _, field := range strings.FieldsFunc(t.String, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
			fields.Add(cond.True, m.Like(t, strings.ReplaceAll(field, keepSpace, " ")))
		}
		return fields
	})
}

// expandGlobs prepares the words of a for loop: a pattern gives the project's scripts, or unknown files.
func (m *Model) expandGlobs(items []value.Item) (expanded []value.Item) {
	for _, it := range items {
		t, ok := it.Value.(*value.Text)
		if !ok || !strings.Contains(t.String, "*") {
			it.Spread = it.Spread || it.Loose
			expanded = append(expanded, it)
			continue
		}
		before := len(expanded)
		if pattern, inProject := strings.CutPrefix(value.CleanPath(t.String), index.Root+"/"); inProject {
			for _, script := range m.Ask.Paths(ir.Shell) {
				if matched, _ := path.Match(pattern, script); matched {
					expanded = append(expanded, value.Item{When: it.When, Value: m.Like(t, index.Root+"/"+script)})
				}
			}
		}
		if len(expanded) == before {
			expanded = append(expanded, value.Item{When: it.When, Value: &value.Unknown{}, Spread: true})
		}
	}
	return expanded
}

var quoteGlob = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`)

// glob expands a word to a pattern, in which what was quoted matches only itself.
func (m *Model) glob(word ir.Word) value.Value {
	parts := make([]value.Value, len(word.Parts))
	for i, part := range word.Parts {
		if parts[i] = m.scalar(m.partValue(word, part)); part.Quoted {
			parts[i] = m.MapText(parts[i], quoteGlob.Replace)
		}
	}
	return m.Concat(parts...)
}
