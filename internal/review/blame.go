package review

import (
	"bytes"
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
)

// mayUndo reports whether the change has to do with a variable's way to a launch. Any edit shifts where the evaluator's
// budgets run out, so two versions can differ at a launch that the change has no say in.
func (c *comparison) mayUndo(old, now *route, name string, was seen.Key) bool {
	if _, lost := c.shapes.loses(nameOf(name), was.State.Has(given)); lost || c.dropsMention(name) {
		return true
	}
	before, after := c.shapes.before, c.shapes.after
	way := before.topsOn(old.Stack)
	if decider := before.topAt(was.At); decider != nil {
		way = append(way, decider)
	}
	concerned := func(fn *ir.Func) bool { return fn.Name != "" && slices.Contains(c.shapes.concerned, fn) }
	return slices.ContainsFunc(way, concerned) || before.edits(way, name) || after.edits(after.topsOn(now.Stack), name)
}

// dropsMention reports whether some changed file, which may be one of data, names a variable less often than it did.
func (c *comparison) dropsMention(name string) bool {
	for path, before := range c.change.Before {
		after, _ := c.shapes.after.program.Read(path)
		if bytes.Count(before, []byte(name)) > bytes.Count(after, []byte(name)) {
			return true
		}
	}
	return false
}

// edits reports whether the change edits one of some top functions, what they use or are used by, or code that
// handles an environment or the variable.
func (v *version) edits(way []*ir.Func, name string) bool {
	return slices.ContainsFunc(v.definitions, func(d definition) bool {
		isFunction := d.at == d.fn.Span
		touches := func(fn *ir.Func) bool {
			return fn == d.fn || d.name != "" && v.Refers(fn, d.name) || isFunction && fn.Name != "" && v.Refers(d.fn, fn.Name)
		}
		bears := func(line []byte) bool { return aboutEnvironments(line) || bytes.Contains(line, []byte(name)) }
		return isFunction && v.Summary(d.fn).Handles || slices.ContainsFunc(v.edited(d.at), bears) || slices.ContainsFunc(way, touches)
	})
}

func (v *version) topsOn(stack seen.Stack) (tops []*ir.Func) {
	for _, frame := range stack {
		tops = append(tops, v.Top(frame.Func))
	}
	return tops
}

// topAt returns the top function or top level that holds a span, or nil.
func (v *version) topAt(at ir.Span) *ir.Func {
	if at.File == "" {
		return nil
	}
	for i, fn := range slices.Backward(v.Tops(at.File)) {
		if i == 0 || fn.Contains(at) {
			return fn
		}
	}
	return nil
}
