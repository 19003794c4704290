package interp

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

func (m *Machine) invoke(f *Function, c *Call) value.Value { return m.invokeAs(f, c, false) }

func (m *Machine) invokeAs(f *Function, c *Call, deferred bool) value.Value {
	if isTooDeep := m.Depth >= limit.CallDepth; isTooDeep || m.Running(f.Code) {
		m.Library.DoubtNamedKeys(f.Code.Name, c)
		result := m.Derive(c.Args)
		if isTooDeep {
			result.Taint |= value.TaintAbandoned
		}
		return result
	}
	if !deferred && servesAnotherSubcommand(m, f.Code) {
		return m.Derive(c.Args)
	}
	if methods := m.overrides(f); methods != nil {
		return m.Each(methods, func(method value.Value) value.Value { return m.invokeAs(method.(*Function), c, deferred) })
	}
	if !m.Muted {
		m.Closures.noteCalled(f)
	}
	if wrapped := m.decorated(f); wrapped != nil && c.yield == nil {
		return m.Apply(wrapped, c)
	}
	if f.Code.Cached {
		return CallCached(m, func() value.Value { return enter(m, f, c, deferred) })
	}
	return enter(m, f, c, deferred)
}

func enter(m *Machine, f *Function, c *Call, deferred bool) value.Value {
	callee := m.Push(f.Code, f.language, f.scope)
	callee.deferred, callee.yield, callee.floating = deferred, c.yield, c.Floating && f.Code.Pause.File != ""
	if m.bind(f, c); f.Local {
		return m.Closures.run()
	}
	result := m.runBody()
	if callee.failed && c.unchecked {
		return orNoEnvironment(m, f.Code, result)
	}
	return result
}

// runBody runs the function whose frame was just pushed, and pops it.
func (m *Machine) runBody() value.Value {
	f, before, jumps := m.Frame, m.Save(), m.Jumps
	m.Concurrent = m.Concurrent || f.Func.Concurrent
	if f.floating {
		runFloating(m, f.Func)
	} else {
		m.RunAll(f.Func.Body)
	}
	if m.Path != cond.False {
		f.Result = m.Choose(m.Since(f.Entry), value.Null{}, f.Result)
	}
	if m.Path = before.Path; f.Final {
		m.Alive = before.Alive
	}
	m.Closures.runIdle(f)
	m.Pop()
	m.Jumps, m.Concurrent = jumps, before.Concurrent
	if m.thrown != before.thrown {
		m.Jumps++
		m.Path = m.And(m.Path, m.thrown.Not())
	}
	if results, ok := f.Result.(*value.List); ok && (f.failed || f.deferred && f.Func.Fallible) && len(results.Items) > 1 {
		return m.successful(results)
	}
	if f.Result == nil {
		if !f.failed && !f.Final && !m.Possible(m.Path, m.Alive) {
			m.Path = cond.False
		}
		return &value.Unknown{}
	}
	return m.Narrow(f.Result)
}

// runFloating runs a function that its caller does not wait for. What follows its first pause may come too late.
func runFloating(m *Machine, fn *ir.Func) {
	later := slices.IndexFunc(fn.Body, func(stmt ir.Stmt) bool { return stmt.At().Start >= fn.Pause.End })
	if later < 0 {
		later = len(fn.Body)
	}
	m.RunAll(fn.Body[:later])
	m.Branch(m.Maybe(), func() { m.RunAll(fn.Body[later:]) }, func() {})
}

// successful returns the results of a call that was put off. Its caller has tested the last, and uses the others only
// where that is no error.
func (m *Machine) successful(results *value.List) *value.List {
	results = m.ListOf(slices.Clone(results.Items))
	last := &results.Items[len(results.Items)-1]
	succeeds := m.Where(last.Value, func(failure value.Value) cond.Cond {
		if u, ok := failure.(*value.Unknown); ok && u.Facts != nil {
			return u.Facts.Exists.Not()
		}
		return cond.True
	})
	m.Under(succeeds, func() {
		for i, it := range results.Items {
			if c, ok := it.Value.(*value.Choice); ok {
				results.Items[i].Value = m.Assuming(c)
			}
		}
	})
	last.Value = &value.Unknown{}
	return results
}

// CallBack calls a function as outside code would: perhaps, and with unknown arguments made from a value, which may be nil.
// as is the name under which that code has it.
func (m *Machine) CallBack(f *Function, as string, from value.Value) (result value.Value) {
	when := cond.True
	given := value.Item{When: cond.True, Value: &value.Unknown{Taint: m.TaintOf(from, 1) &^ (value.TaintKey | value.TaintSelf)}, Spread: true}
	if as == "then" && from != nil {
		// A promise stands for its value.
		given = value.Item{When: cond.True, Value: from}
	}
	if !f.Code.StartUp {
		when = m.Maybe()
	}
	call := func() {
		m.Aside(func() {
			m.Under(when, func() {
				m.Approximate = true
				result = m.invoke(f, &Call{At: m.Frame.At, Args: m.ListOf([]value.Item{given})})
			})
		})
	}
	if lexicon.HoldsSubcommand(as) {
		outer := m.Subcommand
		m.Subcommand = f.Code
		m.Process.Apart(m.Domain, call)
		m.Subcommand = outer
	} else {
		call()
	}
	return result
}

func (m *Machine) bind(f *Function, c *Call) {
	s := m.Frame.Scope
	define := func(name string, v value.Value) {
		value.Label(v, name)
		s.define(name, &cell{Value: v, Made: m.Path, At: f.Code.Span})
	}
	position := 0
	if self := f.self; f.Code.Receiver != "" {
		if _, unbound := self.(*Class); m.Semantics().StaticMethods && (self == nil || unbound) || f.undecorated {
			self, position = m.Arg(c, 0), 1
		}
		if self == nil {
			self = receiverFor(f.Code)
		}
		s.define(f.Code.Receiver, &cell{Value: self, Made: m.Path})
		if f.class != nil {
			s.define("#class", &cell{Value: f.class})
			s.define("#self", &cell{Value: self})
		}
	}
	for _, p := range f.Code.Params {
		switch {
		case p.Rest:
			define(p.Name, m.Rest(c, position))
			position = -1
		case p.Keywords:
			define(p.Name, m.otherKeywords(f.Code, c))
		default:
			define(p.Name, m.parameter(p, m.Argument(c, position, p.Name)))
			if position >= 0 {
				position++
			}
		}
	}
}

func (m *Machine) parameter(p ir.Param, given value.Value) value.Value {
	if u, ok := given.(*value.Unknown); ok && u.Type.Name == "" {
		u.Type = p.Type
	}
	switch {
	case given == nil:
		return evalDefault(m, p)
	case p.Default != nil && m.Semantics().Undefined && value.Holds[value.Null](given):
		return m.Choose(m.Where(given, func(v value.Value) cond.Cond { return cond.Of(v == value.Value(value.Null{})) }), m.eval(p.Default), given)
	}
	return given
}

func (m *Machine) otherKeywords(fn *ir.Func, c *Call) *value.Record {
	if c.Named == nil {
		return m.NewRecord()
	}
	others := m.CloneRecord(c.Named)
	others.Discard(func(e *value.Entry) bool {
		return slices.ContainsFunc(fn.Params, func(p ir.Param) bool { return p.Name == e.Key.String && !p.Keywords })
	})
	return others
}

// RunAlone runs a top function with unknown arguments that have the given taint.
func (m *Machine) RunAlone(fn *ir.Func, t value.Taint) {
	home := m.load(fn.File)
	if home == nil {
		return
	}
	f := &Function{Code: fn, scope: home.scope, language: home.file.Language}
	m.Push(home.file.Main, f.language, home.scope)
	if !m.Semantics().StaticMethods {
		f.class = m.classOf(fn.Owner)
	}
	if fn.OfClass && f.class != nil && len(m.Ask.Subclasses(fn.Owner)) == 0 {
		f.self = f.class
	} else if fn.Receiver != "" {
		f.self = m.withSubclasses(receiverFor(fn), fn)
	}
	wrapped := m.decorated(f)
	m.Frame, m.Depth = nil, m.Depth-1
	if wrapped != nil {
		m.runDecoratedAlone(f, wrapped, t)
		return
	}
	m.Push(fn, f.language, f.scope).Final = true
	bare := *fn
	bare.Params = nil
	m.bind(&Function{Code: &bare, self: f.self, class: f.class, language: f.language}, nil)
	for _, p := range fn.Params {
		m.Frame.Scope.define(p.Name, &cell{Value: m.unknownParameter(p, t), Made: m.Path, At: fn.Span})
	}
	m.runBody()
}

// unknownParameter returns what a parameter holds when no caller is known. A default that is a way to launch or an
// environment is there for tests to replace, and any other default is one of its values.
func (m *Machine) unknownParameter(p ir.Param, t value.Taint) value.Value {
	u := &value.Unknown{Names: []string{p.Name}, Type: p.Type, Taint: t}
	if t == value.TaintParam && m.Observer.IsPoolEnv(p.Name) {
		u.Taint |= value.TaintPoolEnv
	}
	switch fallback := m.eval(p.Default).(type) {
	case *Function, value.Lib, *Builtin:
		m.UsedDefault = true
		return fallback
	case *value.Record:
		if m.Inherits(fallback) {
			m.UsedDefault = true
			return fallback
		}
	case *value.Text:
		if fallback.String != "" {
			return m.Choose(m.Maybe(), u, fallback)
		}
		m.FactsOf(u)
	case value.Null:
		if p.Default != nil {
			// It may be missing, as if code had tested it.
			m.FactsOf(u)
		}
	case *value.Unknown:
		if fallback.Read != nil {
			return m.Choose(m.Maybe(), u, fallback)
		}
	}
	return u
}
