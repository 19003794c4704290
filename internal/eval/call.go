package eval

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/words"
)

// function is a function of the project as a value.
type function struct {
	fn       *ir.Func
	scope    *scope
	language ir.Language
	self     value
	class    *class
	// local marks a closure, which may change the variables around it. ran means that it has been called.
	local, ran bool
}

// call is the arguments of a call.
type call struct {
	at ir.Span
	// name is the bare name by which the function is called.
	name  string
	args  *list
	named *record
	// used means that the result is not thrown away.
	used bool
	// counted means that the call is among the machine's repeats.
	counted bool
}

func (m *machine) closure(fn *ir.Func) *function {
	f := &function{fn: fn, scope: m.frame.scope, language: m.language()}
	if f.local = f.scope.module == nil && m.frame.fn.Body != nil; f.local {
		m.frame.closures = append(m.frame.closures, f)
	}
	return f
}

func (m *machine) callWith(values ...value) *call {
	return &call{at: m.frame.at, args: m.newList(values...), used: true}
}

// arg returns a positional argument, or nil.
func (m *machine) arg(c *call, position int) value { return m.nth(c.args, position) }

// argument returns an argument that may be given by name or, unless position is negative, by position; or nil.
func (m *machine) argument(c *call, position int, name string) value {
	if c.named != nil && c.named.find(name) != nil {
		return m.field(c.named, name)
	}
	if position >= 0 {
		if v := m.arg(c, position); v != nil {
			return v
		}
	}
	if c.named != nil {
		return m.field(c.named, name)
	}
	return nil
}

// rest returns the positional arguments from a position on.
func (m *machine) rest(c *call, position int) *list {
	return m.listOf(slices.Clone(m.drop(c.args.items, position)))
}

// calleeName returns the dotted name by which an expression names a function.
func calleeName(fun ir.Expr) string {
	switch n := fun.(type) {
	case *ir.Var:
		return plainName(n.Name)
	case *ir.Import:
		return n.Name
	case *ir.Lib:
		return n.Name
	case *ir.Member:
		return calleeName(n.X) + "." + n.Name
	}
	return ""
}

func lastName(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

func (m *machine) evalCall(n *ir.Call, used bool) value {
	dotted := calleeName(n.Fun)
	c := &call{at: n.Span, name: lastName(dotted), used: used}
	member, isMethod := n.Fun.(*ir.Member)
	var callee value
	if isMethod {
		callee = m.eval(member.X)
	} else if name, ok := n.Fun.(*ir.Lib); ok {
		callee = lib(name.Name)
	} else {
		callee = m.eval(n.Fun)
	}
	c.args = m.listOf(m.evalItems(n.Args, func() *record {
		if c.named == nil {
			c.named = m.newRecord()
		}
		return c.named
	}))
	if m.path == cond.False {
		return null{}
	}
	return m.at(n, func() (result value) {
		if m.isVerifier(dotted) {
			return &unknown{taint: taintEvidence}
		}
		if used {
			m.noteAct(seen.Query, dotted, cond.True)
		} else {
			m.noteAct(seen.Call, dotted, cond.True)
		}
		dispatch := func() {
			if isMethod {
				result = m.callMethod(callee, member.Type, c)
			} else {
				result = m.apply(callee, c)
			}
		}
		if n.Concurrent {
			m.concurrently(dispatch)
		} else {
			dispatch()
		}
		m.noteNamedCall(dotted, c, m.declaredCallee(callee, member, dotted), result)
		return result
	})
}

func (m *machine) concurrently(run func()) {
	m.aside(func() {
		m.concurrent = true
		run()
	})
}

// apply calls a value.
func (m *machine) apply(callee value, c *call) value {
	return m.each(m.resolve(callee, 0), func(option value) value {
		switch f := option.(type) {
		case *function:
			return m.callFunction(f, c)
		case *class:
			return m.instantiate(f, c)
		case *builtin:
			return f.call(c)
		case lib:
			return m.callLib(string(f), c)
		case *module:
			return m.apply(m.global(f, "default", 0), c)
		case *unknown:
			return m.dispatch(f, c, func(e effort) value {
				if found := m.resolve(f, e); found != value(f) {
					return m.apply(found, c)
				}
				return nil
			})
		case null:
			return nil
		}
		return m.callOutside(c, option)
	})
}

// dispatch makes a call whose target takes work to find: now if it may matter, and otherwise when its result does.
func (m *machine) dispatch(from *unknown, c *call, attempt func(effort) value) value {
	if !m.muted && m.FollowedNames[c.name] && !m.settled(c.at) && m.worthRepeating(c) || m.urgent(c) {
		if result := attempt(search); result != nil {
			return result
		}
		return m.callOutside(c, from)
	}
	if !m.muted {
		m.outcome.PutOffNames[c.name] = true
	}
	result := m.callOutside(c, from)
	return m.later(result, func(e effort) value {
		if e == glance {
			e = 0
		}
		return attempt(e)
	})
}

func (m *machine) callMethod(receiver value, static ir.Type, c *call) value {
	if changesReceiver[c.name] && static.File == "" {
		receiver = m.changed(receiver)
	}
	receiver = m.resolve(m.deref(receiver), 0)
	if method := m.sharedMethod(receiver, c.name, static); method != nil {
		return m.callFunction(method, c)
	}
	return m.each(receiver, func(option value) value {
		if method := m.methodOf(option, c.name, static); method != nil && !method.fn.Getter {
			return m.callFunction(method, c)
		}
		switch v := option.(type) {
		case *unknown:
			return m.callUnknownMethod(v, static, c)
		case *record:
			if m.isField(v, c.name) && (v.find(c.name) != nil || v.class == nil && v.typ.File != "") {
				return m.apply(m.member(v, c.name, static), c)
			}
		case *module, *class, lib:
			return m.apply(m.member(v, c.name, static), c)
		case null:
			if m.language() != ir.Go {
				return null{}
			}
		}
		if result := m.callBuiltinMethod(option, c); result != nil {
			return result
		}
		return m.callOutside(c, option)
	})
}

// sharedMethod returns the method that all the options of a receiver have, so that it is run once for all.
func (m *machine) sharedMethod(receiver value, name string, static ir.Type) (shared *function) {
	c, ok := receiver.(*choice)
	if !ok {
		return nil
	}
	for _, o := range c.options {
		method := m.methodOf(o.v, name, static)
		if method == nil || method.fn.Getter || shared != nil && shared.fn != method.fn {
			return nil
		}
		shared = method
	}
	shared.self = receiver
	return shared
}

func (m *machine) callUnknownMethod(u *unknown, static ir.Type, c *call) value {
	if static.File == "" {
		if result := m.callMethodOnAny(u, c); result != nil {
			return result
		}
		static = u.typ
	}
	if stored, ok := u.members[c.name]; ok && !holds[*unknown](stored) {
		return m.apply(stored, c)
	}
	return m.dispatch(u, c, func(e effort) value {
		if object := m.resolve(u, min(e, follow)); object != value(u) {
			return m.callMethod(object, static, c)
		}
		if e < search {
			return nil
		}
		if methods := m.implementations(static, c.name, u); methods != nil {
			return m.apply(methods, c)
		}
		if object := m.resolve(u, search); object != value(u) {
			return m.callMethod(object, static, c)
		}
		if field := m.resolve(m.memberOfUnknown(u, c.name, static), search); holds[*function](field) || holds[lib](field) || holds[*builtin](field) {
			return m.apply(field, c)
		}
		return nil
	})
}

// callFunction calls a function of the project, or puts the call off until its result is needed.
func (m *machine) callFunction(f *function, c *call) value {
	if m.eager(f, c) {
		return m.invoke(f, c)
	}
	m.notePutOff(f)
	result := m.derive(c.args, f.self)
	if c.named != nil {
		result.taint |= m.taintOf(c.named, 2) & contagious
	}
	result.names, result.typ = []string{f.fn.Name}, f.fn.Result
	// Only what the function really returns can be evidence.
	result.taint = result.taint&^taintEvidence | taintComputed
	return m.later(result, func(e effort) value {
		const small, nestedSmall = 120, 8
		if e == glance && (f.fn.Fallible || m.Index.Summary(f.fn).Size > small || m.depth > nestedSmall && !c.tests(m)) {
			return nil
		}
		if e > glance && f.fn.Result.File != "" {
			return m.buildObject(f, c)
		}
		return m.rationed(result, e, valueShares[max(e, glance)], func() value { return m.invokeAs(f, c, true) })
	})
}

// buildObject makes a call that returns one of the project's types, unless that proves costly. The fields of an
// object that stays unknown are still found from what the project stores in them.
func (m *machine) buildObject(f *function, c *call) (object value) {
	const share = 6_000
	if !m.costly[f.fn] && !m.bounded(m.share(share), func() { object = m.invokeAs(f, c, true) }) {
		m.costly[f.fn] = true
	}
	return object
}

// notePutOff notes a function that evaluation would look at again if it were followed.
func (m *machine) notePutOff(f *function) {
	if (!m.muted || m.importing) && !m.Followed[f.fn] {
		m.outcome.PutOff[f.fn] = true
	}
}

func (c *call) tests(m *machine) bool { return m.taintOf(c.args, 2)&(taintListed|taintOther) != 0 }

// eager reports whether a call must be made now, because it may start a process or change something that matters.
func (m *machine) eager(f *function, c *call) bool {
	const smallSetup = 80
	switch {
	case m.survey != nil && m.survey.wanted[f.fn]:
		return true
	case m.importing:
		return f.local || m.Followed[f.fn] && f.fn != m.root && !c.used && m.Index.Summary(f.fn).Size < smallSetup
	case f.local, m.urgent(c):
		return true
	case !m.muted && m.Followed[f.fn]:
		return !m.settled(c.at) && m.worthRepeating(c)
	case m.frugal():
		return false
	case !m.muted && slices.ContainsFunc(c.given(), func(v value) bool { return m.precious(v, 1) }) && m.MayLaunch(f.fn):
		return true
	case !m.muted && m.process.via != nil:
		return f.fn.File == m.frame.fn.File
	case c.used && !m.Index.Summary(f.fn).Mutates:
		return false
	}
	return slices.ContainsFunc(append(c.given(), f.self), func(v value) bool {
		return !c.used && m.precious(v, 1) || mutable(v) && m.Index.Summary(f.fn).Mutates
	})
}

// settled reports whether what a call launches was seen as well from a starting point further in.
func (m *machine) settled(at ir.Span) bool {
	return m.Settled[at] && !m.root.Contains(at) && m.process.via == nil
}

// worthRepeating reports whether to follow a call once more. Without a limit, the work grows with the number of ways
// to a launch, which is exponential.
func (m *machine) worthRepeating(c *call) bool {
	const plenty = 3
	if !c.counted {
		m.repeats[c.at]++
		c.counted = true
	}
	if m.repeats[c.at] == 1 && (m.spent() < thrift || m.root.Contains(c.at)) || m.repeats[c.at] <= plenty && !m.frugal() {
		return true
	}
	return m.spent() < 3*thrift && slices.ContainsFunc(c.given(), func(v value) bool { return m.telling(v, 1) })
}

// telling reports whether a value shows, without any work, something that bears on a launch.
func (m *machine) telling(v value, depth int) bool {
	return slices.ContainsFunc(optionsOf(v), func(o option) bool {
		if l, ok := o.v.(*list); ok {
			return depth > 0 && slices.ContainsFunc(l.items, func(it item) bool { return m.telling(it.v, depth-1) })
		}
		return holds[*text](o.v) && m.notable(o.v) && !m.prose(o.v) || m.precious(o.v, 1)
	})
}

// given returns the values of all the arguments.
func (c *call) given() []value {
	values := valuesOf(c.args.items)
	if c.named != nil {
		for _, e := range c.named.entries {
			values = append(values, e.v)
		}
	}
	return values
}

func mutable(v value) bool { return holds[*list](v) || holds[*record](v) || holds[*pointer](v) }

// precious reports whether v is or holds an environment or a command.
func (m *machine) precious(v value, depth int) bool {
	return slices.ContainsFunc(optionsOf(v), func(o option) bool {
		switch v := o.v.(type) {
		case *record:
			return v.command != nil || m.inherits(v) || depth > 0 && slices.ContainsFunc(v.entries, func(e *entry) bool {
				return m.tracks(e.key.s) || m.precious(e.v, depth-1)
			})
		case *unknown:
			return v.value != nil && m.precious(v.value, depth) || v.compute != nil && slices.ContainsFunc(v.names, namesEnvironment)
		}
		return false
	})
}

// urgent reports whether the arguments alone make a call matter: a key's name, a tmux command, a way to launch.
func (m *machine) urgent(c *call) bool {
	return slices.ContainsFunc(c.given(), func(arg value) bool { return m.urgentValue(arg, c.used, 1) })
}

func (m *machine) urgentValue(v value, used bool, depth int) bool {
	return slices.ContainsFunc(optionsOf(v), func(o option) bool {
		switch v := o.v.(type) {
		case *text:
			return v.listed || !m.muted && (m.tracks(v.s) || startsPane(v.s))
		case *list:
			return depth > 0 && slices.ContainsFunc(v.items[:min(len(v.items), maxCounted)], func(it item) bool {
				t, isText := it.v.(*text)
				return isText && !t.listed && m.urgentValue(t, used, depth-1)
			})
		case *record:
			return v.command != nil && !m.muted || v == m.process.env && !used
		case *unknown:
			return v.read != nil && !m.muted && m.identifies(v.read.Key)
		}
		return m.launches(o.v)
	})
}

// launches reports whether v is a function that is known to start a process.
func (m *machine) launches(v value) bool {
	switch f := v.(type) {
	case *function:
		m.notePutOff(f)
		return m.Followed[f.fn]
	case lib:
		return isLaunchCall(m.language(), string(f))
	case *builtin:
		return f.launches
	}
	return false
}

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
	m.concurrent = m.concurrent || f.fn.Concurrent && !words.Any(f.fn.Name, "main", "init", "bootstrap", "setup", "startup", "cli")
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
	if m.muted && m.survey == nil || !f.final && !m.Followed[f.fn] && f.scope.parent.module != nil {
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
