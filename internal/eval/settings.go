package eval

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
)

// This file watches the calls that the configuration names: verifiers, pools and records.

// Named reports whether a setting's name, which may be qualified, means a function with this dotted name.
func Named(setting, dotted string) bool { return dotted != "" && lastName(setting) == lastName(dotted) }

func (m *machine) isVerifier(dotted string) bool {
	return slices.ContainsFunc(m.Settings.Verifiers, func(name string) bool { return Named(name, dotted) })
}

// rootPool returns the pool that the root function is, or nil.
func (m *machine) rootPool() *config.Pool {
	if i := slices.IndexFunc(m.Settings.Pools, func(pool config.Pool) bool { return Named(pool.Call, m.root.Name) }); i >= 0 {
		return &m.Settings.Pools[i]
	}
	return nil
}

func (m *machine) isPoolEnv(name string) bool {
	pool := m.rootPool()
	return pool != nil && pool.Env == name
}

// notePoolReturn checks whether a pool gives back a process that it had, whatever environment was asked for.
func (m *machine) notePoolReturn(v value) {
	pool := m.rootPool()
	if pool == nil || m.frame.fn != m.root || m.muted {
		return
	}
	if results, ok := v.(*list); ok {
		v = m.nth(results, 0)
	}
	for _, o := range m.options(m.resolve(v, follow)) {
		u, ok := o.v.(*unknown)
		when := m.And(m.here(), o.when)
		if ok && u.taint&taintKept != 0 && u.taint&taintPoolEnv == 0 && when != cond.False && m.Marks(when)&markPoolMatch == 0 && !m.matchedByCall(when) {
			m.outcome.Reuses = append(m.outcome.Reuses, &seen.Reuse{Frame: m.stack().Last(), Env: pool.Env})
			return
		}
	}
}

// matchedByCall reports whether a return happens only if some test of the environment came out one way.
func (m *machine) matchedByCall(when cond.Cond) bool {
	return m.Marks(m.path)&taintPoolEnv != 0 && m.Marks(when)&taintPoolEnv != 0
}

// declaredCallee returns the project's function that a watched call reaches, for the names of its parameters.
func (m *machine) declaredCallee(callee value, member *ir.Member, dotted string) *ir.Func {
	if !slices.ContainsFunc(m.Settings.Pools, func(p config.Pool) bool { return Named(p.Call, dotted) }) &&
		!slices.ContainsFunc(m.Settings.Records, func(r config.Record) bool { return Named(r.Name, dotted) }) {
		return nil
	}
	if member != nil {
		if u, ok := callee.(*unknown); ok && m.methodOf(u, member.Name, member.Type) == nil {
			if methods := m.implementations(member.Type, member.Name, u); methods != nil {
				return optionsOf(methods)[0].v.(*function).fn
			}
			callee = m.resolve(u, search)
		}
		callee = m.member(callee, member.Name, member.Type)
	}
	switch f := optionsOf(callee)[0].v.(type) {
	case *function:
		return f.fn
	case *class:
		if initialise := m.constructor(m.lineage(f), nil); initialise != nil {
			return initialise.fn
		}
		fields := &ir.Func{}
		for _, field := range f.decl.Fields {
			fields.Params = append(fields.Params, ir.Param{Name: field.Name})
		}
		return fields
	}
	return nil
}

// namedArguments gathers a call's arguments by name: keywords, parameters, and the fields of objects among them.
func (m *machine) namedArguments(c *call, callee *ir.Func) *record {
	all := m.newRecord()
	for i, it := range c.args.items {
		v := m.resolve(it.v, follow)
		if callee != nil && i < len(callee.Params) && !it.spread {
			m.put(all, m.newText(callee.Params[i].Name), it.when, v)
		}
		optionsObject := callee == nil || i >= len(callee.Params) || i == len(callee.Params)-1 && len(callee.Params) <= 2 && m.language() != ir.Python
		if r, ok := v.(*record); ok && !m.inherits(r) || holds[*record](v) && !ok || optionsObject && holds[*unknown](v) && (it.spread || len(c.args.items) == 1 || i == len(c.args.items)-1 && c.named == nil) {
			m.spread(all, v)
		}
	}
	if c.named != nil {
		m.spread(all, c.named)
	}
	return all
}

func (m *machine) noteNamedCall(dotted string, c *call, callee *ir.Func, result value) {
	if m.muted {
		return
	}
	for _, pool := range m.Settings.Pools {
		if Named(pool.Call, dotted) {
			m.launchPooled(pool, m.namedArguments(c, callee))
		}
	}
	for _, kind := range m.Settings.Records {
		if Named(kind.Name, dotted) {
			m.checkRecord(kind, m.namedArguments(c, callee), result)
		}
	}
}

// structMade sees a literal of a named Go type.
func (m *machine) structMade(r *record) {
	if r.typ == commandType {
		m.makeCommand(r)
	}
	if m.muted {
		return
	}
	name := r.typ.Name
	for _, pool := range m.Settings.Pools {
		if Named(pool.Call, name) {
			m.launchPooled(pool, r)
		}
	}
	for _, kind := range m.Settings.Records {
		if Named(kind.Name, name) {
			m.checkRecord(kind, r, nil)
		}
	}
}

func (m *machine) launchPooled(pool config.Pool, arguments *record) {
	var env value = arguments
	for name := range strings.SplitSeq(pool.Env, ".") {
		env = m.field(env, name)
	}
	m.emit(m.newLaunching(env, envRules{}), &seen.Launch{Kind: seen.Pool, Name: pool.Call, Variable: pool.Env})
}

// checkRecord looks, once the function ends, at which fields a task record has been given.
func (m *machine) checkRecord(kind config.Record, fields *record, object value) {
	frame, path := m.stack().Last(), m.path
	given := func(name string) (known, perhaps bool) {
		var v value
		if e := fields.find(name); e != nil && m.Possible(e.when, path) {
			v = e.v
		}
		if r, ok := object.(*record); ok && r.find(name) != nil && (v == nil || m.blank(v)) {
			v = r.find(name).v
		} else if u, ok := object.(*unknown); ok && v == nil {
			v = u.members[name]
		}
		known = v != nil && !m.blank(v)
		return known, known || slices.ContainsFunc(fields.entries, func(e *entry) bool { return e.spread })
	}
	m.frame.atEnd = append(m.frame.atEnd, func() {
		missing := slices.DeleteFunc(slices.Clone(kind.Require), func(name string) bool {
			_, perhaps := given(name)
			return perhaps
		})
		if applies, _ := given(kind.When); (applies || kind.When == "") && len(missing) > 0 {
			m.outcome.Records = append(m.outcome.Records, &seen.Record{Frame: frame, Name: kind.Name, When: kind.When, Missing: missing})
		}
	})
}
