package eval

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

func (m *machine) invoke(f *function, c *call) value { return m.invokeAs(f, c, false) }

func (m *machine) invokeAs(f *function, c *call, deferred bool) value {
	if m.depth >= maxCallDepth || m.running(f.fn) {
		return m.derive(c.args)
	}
	f.ran = true
	callee := m.push(f.fn, f.language, f.scope)
	callee.deferred = deferred
	m.bind(f, c)
	return m.runBody()
}

// runBody runs the function whose frame was just pushed, and pops it.
func (m *machine) runBody() value {
	f, before, jumps := m.frame, m.control, m.jumps
	m.concurrent = m.concurrent || f.fn.Concurrent && !lexicon.Any(f.fn.Name, "main", "init", "bootstrap", "setup", "startup", "cli")
	m.runAll(f.fn.Body)
	if m.path != cond.False {
		f.result = m.choose(m.since(f.entry), null{}, f.result)
	}
	if m.path = before.path; f.final {
		m.alive = before.alive
	}
	m.runIdleClosures(f)
	m.pop()
	m.jumps, m.concurrent = jumps, before.concurrent
	if m.thrown != before.thrown {
		m.jumps++
		m.path = m.And(m.path, m.thrown.Not())
	}
	if results, ok := f.result.(*list); ok && f.failed {
		results = m.listOf(slices.Clone(results.items))
		results.items[len(results.items)-1].v = &unknown{}
		return results
	}
	if f.result == nil {
		if !f.failed && !f.final && !m.Possible(m.path, m.alive) {
			m.path = cond.False
		}
		return &unknown{}
	}
	return m.narrow(f.result)
}

// runIdleClosures runs the closures that nothing was seen to call, since something will.
func (m *machine) runIdleClosures(f *frame) {
	if m.muted && m.survey == nil || !f.final && !m.ask.Followed(f.fn) && f.scope.parent.module != nil {
		return
	}
	for i := 0; i < len(f.closures); i++ {
		if idle := f.closures[i]; !idle.ran && !m.ranElsewhere(f, idle) {
			f.at = idle.fn.Span
			m.callBack(idle, nil)
		}
	}
}

func (m *machine) ranElsewhere(f *frame, closure *function) bool {
	return slices.ContainsFunc(f.closures, func(other *function) bool { return other.fn == closure.fn && other.ran })
}

// callBack calls a function as outside code would: perhaps, and with unknown arguments made from the given values.
func (m *machine) callBack(f *function, from []value) (result value) {
	m.aside(func() {
		m.under(m.maybe(), func() {
			args := []item{{when: cond.True, v: &unknown{}, spread: true}}
			for _, source := range from {
				args[0].v.(*unknown).taint |= m.taintOf(source, 1) &^ (taintKey | taintSelf)
			}
			m.approximate = true
			result = m.invoke(f, &call{at: m.frame.at, args: m.listOf(args)})
		})
	})
	return result
}

func (m *machine) bind(f *function, c *call) {
	s := m.frame.scope
	define := func(name string, v value) {
		label(v, name)
		s.define(name, &cell{v: v, made: m.path, at: f.fn.Span})
	}
	position := 0
	if self := f.self; f.fn.Receiver != "" {
		if _, unbound := self.(*class); f.language == ir.Go && (self == nil || unbound) {
			self, position = m.arg(c, 0), 1
		}
		if self == nil {
			self = receiverFor(f.fn)
		}
		s.define(f.fn.Receiver, &cell{v: self, made: m.path})
		if f.class != nil {
			s.define("#class", &cell{v: f.class})
			s.define("#self", &cell{v: self})
		}
	}
	for _, p := range f.fn.Params {
		switch {
		case p.Rest:
			define(p.Name, m.rest(c, position))
			position = -1
		case p.Keywords:
			define(p.Name, m.otherKeywords(f.fn, c))
		default:
			define(p.Name, m.parameter(p, m.argument(c, position, p.Name)))
			if position >= 0 {
				position++
			}
		}
	}
}

func (m *machine) parameter(p ir.Param, given value) value {
	if u, ok := given.(*unknown); ok && u.typ.Name == "" {
		u.typ = p.Type
	}
	switch {
	case given == nil:
		return m.eval(p.Default)
	case p.Default != nil && m.language() == ir.JavaScript && holds[null](given):
		return m.choose(m.where(given, func(v value) cond.Cond { return cond.Of(v == value(null{})) }), m.eval(p.Default), given)
	}
	return given
}

func (m *machine) otherKeywords(fn *ir.Func, c *call) *record {
	if c.named == nil {
		return m.newRecord()
	}
	others := m.clone(c.named)
	others.entries = slices.DeleteFunc(others.entries, func(e *entry) bool {
		return slices.ContainsFunc(fn.Params, func(p ir.Param) bool { return p.Name == e.key.s && !p.Keywords })
	})
	return others
}

// runAlone runs a top function with unknown arguments that have the given taint.
func (m *machine) runAlone(fn *ir.Func, t taint) {
	home := m.load(fn.File)
	if home == nil {
		return
	}
	f := &function{fn: fn, scope: home.scope, language: home.file.Language}
	if fn.Receiver != "" {
		f.self = receiverFor(fn)
	}
	if f.language != ir.Go {
		m.push(home.file.Main, f.language, home.scope)
		f.class = m.classOf(fn.Owner)
		m.frame = nil
	}
	m.push(fn, f.language, f.scope).final = true
	bare := *fn
	bare.Params = nil
	m.bind(&function{fn: &bare, self: f.self, class: f.class, language: f.language}, nil)
	for _, p := range fn.Params {
		m.frame.scope.define(p.Name, &cell{v: m.unknownParameter(p, t), made: m.path, at: fn.Span})
	}
	m.runBody()
}

// unknownParameter returns what a parameter holds when no caller is known. A default that is a way to launch or an
// environment is there for tests to replace, and any other default is one of its values.
func (m *machine) unknownParameter(p ir.Param, t taint) value {
	u := &unknown{names: []string{p.Name}, typ: p.Type, taint: t}
	if t == taintParam && m.isPoolEnv(p.Name) {
		u.taint |= taintPoolEnv
	}
	switch fallback := m.eval(p.Default).(type) {
	case *function, lib, *builtin:
		m.usedDefault = true
		return fallback
	case *record:
		if m.inherits(fallback) {
			m.usedDefault = true
			return fallback
		}
	case *text:
		if fallback.s != "" {
			return m.choose(m.maybe(), u, fallback)
		}
	}
	return u
}
