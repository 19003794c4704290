package eval

import (
	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
)

// value is a *text, number, cond.Cond (a boolean), null, *list, *record, *function, *class, *module, lib, *builtin,
// *pattern, *pointer, *unknown or *choice. A Go nil stands for no value at all, such as a missing argument.
type value any

// text is a string. Its holes stand for unknowns and choices.
type text struct {
	s  string
	at ir.Span
	// born is the clock when it was made, or 0 for a constant of a module.
	born int32
	// listed marks a name that came from going through an environment, rather than from the code.
	listed bool
	// surveyed marks a string that some code stores in a field, though perhaps not in this object's.
	surveyed bool
}

type number struct {
	n int
	// of is set where n is a position among all the items of a list, present on this path or not.
	of *list
}

// null is nil, None, undefined and, in Go, any zero value.
type null struct{ javaScript bool }

// lib is the qualified name of something outside the project.
type lib string

// builtin is a function that the evaluator made, such as a bound method of a string.
type builtin struct {
	call func(*call) value
	// launches marks one that wraps a function which starts a process.
	launches bool
}

// pointer is Go's pointer to a variable or field.
type pointer struct {
	get func() value
	set func(value)
}

// choice is a value that differs between paths. Its options exclude each other, and none is a choice.
type choice struct {
	options []option
	hole    string
	// searched is the last search that came by.
	searched int
}

type option struct {
	when cond.Cond
	v    value
}

const maxOptions = 24

func same(a, b value) bool {
	if x, ok := a.(*text); ok {
		y, ok := b.(*text)
		return ok && x.s == y.s && x.listed == y.listed
	}
	return a == b
}

func optionsOf(v value) []option {
	if c, ok := v.(*choice); ok {
		return c.options
	}
	return []option{{cond.True, v}}
}

// options returns the options of v that are possible on the current path.
func (m *machine) options(v value) []option { return optionsOf(m.narrow(v)) }

// narrow drops the options of v that the current path rules out.
func (m *machine) narrow(v value) value {
	c, ok := v.(*choice)
	if !ok {
		return v
	}
	possible := make([]option, 0, len(c.options))
	for _, o := range c.options {
		if m.Possible(o.when, m.path) {
			possible = append(possible, o)
		}
	}
	if len(possible) == len(c.options) {
		return v
	}
	return fromOptions(possible)
}

func fromOptions(options []option) value {
	switch len(options) {
	case 0:
		return &unknown{}
	case 1:
		return options[0].v
	}
	return &choice{options: options}
}

// choose returns the value that is a where c holds, and b elsewhere.
func (m *machine) choose(c cond.Cond, a, b value) value {
	switch {
	case b == nil || c == cond.True && a != nil:
		return a
	case a == nil || c == cond.False || same(a, b):
		return b
	}
	if joined := m.joinTexts(c, a, b); joined != nil {
		return joined
	}
	var options []option
	for _, o := range optionsOf(b) {
		options = m.addOption(options, m.And(c.Not(), o.when), o.v)
	}
	for _, o := range optionsOf(a) {
		options = m.addOption(options, m.And(c, o.when), o.v)
	}
	return m.oneOf(options)
}

// oneOf returns the value with these options. If they are too many, the dullest become one unknown.
func (m *machine) oneOf(options []option) value {
	if len(options) <= maxOptions {
		return fromOptions(options)
	}
	kept, rest := make([]option, 0, maxOptions), option{cond.False, &unknown{}}
	for _, o := range options {
		if len(kept) < maxOptions/3 || len(kept) < maxOptions-1 && m.notable(o.v) {
			kept = append(kept, o)
		} else {
			rest.when = m.Or(rest.when, o.when)
		}
	}
	return &choice{options: append(kept, rest)}
}

// addOption adds an option, which merges with an equal one. Lists and booleans all merge into one.
func (m *machine) addOption(options []option, when cond.Cond, v value) []option {
	if when == cond.False {
		return options
	}
	m.step(1)
	for i, o := range options {
		merged := o.v
		if !same(o.v, v) {
			merged = m.merge(when, v, o.v)
		}
		if merged != nil {
			options[i] = option{m.Or(o.when, when), merged}
			return options
		}
	}
	return append(options, option{when, v})
}

func (m *machine) merge(c cond.Cond, a, b value) value {
	switch x := a.(type) {
	case cond.Cond:
		if y, ok := b.(cond.Cond); ok {
			return m.If(c, x, y)
		}
	case *list:
		if y, ok := b.(*list); ok {
			return m.joinLists(c, x, y)
		}
	}
	return nil
}

// each applies f to every possible option of v, on that option's path, and gathers the results.
func (m *machine) each(v value, f func(value) value) value {
	m.nest()
	defer m.unnest()
	v = m.narrow(v)
	c, ok := v.(*choice)
	if !ok {
		return f(v)
	}
	var results []option
	jumps, ends := m.jumps, make([]cond.Cond, len(c.options))
	for i, o := range c.options {
		ends[i] = m.under(o.when, func() {
			if result := f(o.v); result != nil {
				for _, inner := range m.options(result) {
					results = m.addOption(results, m.And(o.when, inner.when), inner.v)
				}
			}
		})
	}
	m.join(jumps, ends...)
	return m.oneOf(results)
}

// forEach calls f for every possible option of v, on that option's path.
func (m *machine) forEach(v value, f func(value)) {
	m.each(v, func(option value) value {
		f(option)
		return nil
	})
}

// where returns the condition under which f holds of v.
func (m *machine) where(v value, f func(value) cond.Cond) cond.Cond {
	m.nest()
	defer m.unnest()
	result := cond.False
	for _, o := range m.options(v) {
		result = m.Or(result, m.And(o.when, f(o.v)))
	}
	return result
}

// since returns the condition for a change to something that was made on the given path.
func (m *machine) since(made cond.Cond) cond.Cond {
	if made == m.path {
		return cond.True
	}
	if made != cond.True && m.Implies(m.path, made) {
		return m.Within(m.path, made)
	}
	return m.path
}

func isNull(v value) bool {
	_, ok := v.(null)
	return ok
}

// orNull turns a missing value into null.
func orNull(v value) value {
	if v == nil {
		return null{}
	}
	return v
}
