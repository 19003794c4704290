package value

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/ir/hole"
)

// Choice is a value that differs between paths. Its options exclude each other, and none is a choice.
type Choice struct {
	Options []Option
	hole    string
	// Searched is the last search that came by.
	Searched  int
	relevance relevance
}

// Option is one alternative of a Choice.
type Option struct {
	When  cond.Cond
	Value Value
}

// Holds reports whether any option of v has the type T.
func Holds[T any](v Value) bool {
	return slices.ContainsFunc(OptionsOf(v), func(o Option) bool {
		_, ok := o.Value.(T)
		return ok
	})
}

// OptionsOf returns the options of a choice, or any other value as its only one.
func OptionsOf(v Value) []Option {
	if c, ok := v.(*Choice); ok {
		return c.Options
	}
	return []Option{{cond.True, v}}
}

// Options returns the options of v that are possible on the current path.
func (d *Domain) Options(v Value) []Option { return OptionsOf(d.Narrow(v)) }

// Narrow drops the options of v that the current path rules out.
func (d *Domain) Narrow(v Value) Value {
	c, ok := v.(*Choice)
	if !ok {
		return v
	}
	isRuledOut := func(o Option) bool { return !d.Possible(o.When, d.Path) }
	first := slices.IndexFunc(c.Options, isRuledOut)
	if first < 0 {
		return v
	}
	possible := append(make([]Option, 0, len(c.Options)-1), c.Options[:first]...)
	for _, o := range c.Options[first+1:] {
		if !isRuledOut(o) {
			possible = append(possible, o)
		}
	}
	return fromOptions(possible)
}

// Assuming returns a choice that is, on all paths, one of the options that the current path allows.
func (d *Domain) Assuming(c *Choice) (v Value) {
	options := d.Options(c)
	if len(options) == len(c.Options) {
		return c
	}
	for _, o := range options {
		v = d.Choose(o.When, o.Value, v)
	}
	return v
}

func fromOptions(options []Option) Value {
	switch len(options) {
	case 0:
		return &Unknown{}
	case 1:
		return options[0].Value
	}
	return &Choice{Options: options}
}

// Choose returns the value that is a where c holds, and b elsewhere.
func (d *Domain) Choose(c cond.Cond, a, b Value) Value {
	switch {
	case b == nil || c == cond.True && a != nil:
		return a
	case a == nil || c == cond.False || Same(a, b):
		return b
	}
	if joined := d.joinTexts(c, a, b); joined != nil {
		return joined
	}
	options := make([]Option, 0, len(OptionsOf(a))+len(OptionsOf(b)))
	for _, o := range OptionsOf(b) {
		options = d.addOption(options, d.And(c.Not(), o.When), o.Value)
	}
	for _, o := range OptionsOf(a) {
		options = d.addOption(options, d.And(c, o.When), o.Value)
	}
	return d.oneOf(options)
}

// oneOf returns the value with these options. If they are too many, the least relevant become one unknown.
func (d *Domain) oneOf(options []Option) Value {
	most := limit.Options
	if d.LowOnBudget() {
		most = limit.IrrelevantOptions
	}
	if len(options) <= most {
		return fromOptions(options)
	}
	kept, rest := make([]Option, 0, limit.Options), Option{cond.False, d.Derive(&Choice{Options: options})}
	var dropped []Value
	for _, o := range options {
		if len(kept) < most/3 || len(kept) < limit.Options-1 && d.Relevant(o.Value) {
			kept = append(kept, o)
		} else {
			rest.When, dropped = d.Or(rest.When, o.When), append(dropped, o.Value)
		}
	}
	if len(kept) >= len(options)-1 {
		return &Choice{Options: options}
	}
	// With room left, nothing that was dropped bears on a key.
	if option := commonOption(dropped); option != "" && len(kept) < limit.Options-1 {
		rest.Value = d.Concat(d.NewText(option), rest.Value)
	}
	return &Choice{Options: append(kept, rest)}
}

// commonOption returns the option, with its space, that some strings all begin with, or "". The first often sets a program's mode.
func commonOption(values []Value) (option string) {
	for i, v := range values {
		text, isText := v.(*Text)
		if !isText || !strings.HasPrefix(text.String, "-") {
			return ""
		}
		if i == 0 {
			option = text.String[:strings.IndexByte(text.String, ' ')+1]
		}
		if !hole.Known(option) || !strings.HasPrefix(text.String, option) {
			return ""
		}
	}
	return option
}

// addOption adds an option, which merges with an equal one. Lists and booleans all merge into one.
func (d *Domain) addOption(options []Option, when cond.Cond, v Value) []Option {
	if when == cond.False {
		return options
	}
	d.Step(1)
	for i, o := range options {
		merged := o.Value
		if !Same(o.Value, v) {
			merged = d.merge(when, v, o.Value)
		}
		if merged != nil {
			options[i] = Option{d.Or(o.When, when), merged}
			return options
		}
	}
	return append(options, Option{when, v})
}

func (d *Domain) merge(c cond.Cond, a, b Value) Value {
	switch x := a.(type) {
	case cond.Cond:
		if y, ok := b.(cond.Cond); ok {
			return d.If(c, x, y)
		}
	case *List:
		if y, ok := b.(*List); ok {
			return d.JoinLists(c, x, y)
		}
	}
	return nil
}

// Each applies f to every possible option of v, on that option's path, and gathers the results.
func (d *Domain) Each(v Value, f func(Value) Value) Value {
	d.nest()
	defer d.unnest()
	v = d.Narrow(v)
	c, ok := v.(*Choice)
	if !ok {
		return f(v)
	}
	var results []Option
	jumps, ends := d.Jumps, make([]cond.Cond, len(c.Options))
	for i, o := range c.Options {
		ends[i] = d.Under(o.When, func() {
			if result := f(o.Value); result != nil {
				for _, inner := range OptionsOf(d.Narrow(result)) {
					results = d.addOption(results, d.And(o.When, inner.When), inner.Value)
				}
			}
		})
	}
	d.Join(jumps, ends...)
	return d.oneOf(results)
}

// ForEach calls f for every possible option of v, on that option's path.
func (d *Domain) ForEach(v Value, f func(Value)) {
	d.Each(v, func(option Value) Value {
		f(option)
		return nil
	})
}

// Where returns the condition under which f holds of v.
func (d *Domain) Where(v Value, f func(Value) cond.Cond) cond.Cond {
	d.nest()
	defer d.unnest()
	result := cond.False
	for _, o := range OptionsOf(d.Narrow(v)) {
		result = d.Or(result, d.And(o.When, f(o.Value)))
	}
	return result
}
