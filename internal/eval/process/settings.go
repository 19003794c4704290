package process

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
)

// This file watches the calls that the configuration names: verifiers, pools and records.

// namedBy reports whether a setting's name, which may be qualified, means a function with this dotted name.
func namedBy(setting, dotted string) bool {
	return dotted != "" && ir.LastName(setting) == ir.LastName(dotted)
}

// IsVerifier reports whether the verifiers setting names a function.
func (m *Model) IsVerifier(dotted string) bool {
	return slices.ContainsFunc(m.Settings.Verifiers, func(name string) bool { return namedBy(name, dotted) })
}

// rootPool returns the pool that the root function is, or nil.
func (m *Model) rootPool() *config.Pool {
	if i := slices.IndexFunc(m.Settings.Pools, func(pool config.Pool) bool { return namedBy(pool.Call, m.Root.Name) }); i >= 0 {
		return &m.Settings.Pools[i]
	}
	return nil
}

// IsPoolEnv reports whether the root is a pool, and takes its environment under this name.
func (m *Model) IsPoolEnv(name string) bool {
	pool := m.rootPool()
	return pool != nil && pool.Env == name
}

// NotePoolReturn checks whether a pool gives back a process that it had, whatever environment was asked for.
func (m *Model) NotePoolReturn(v value.Value) {
	pool := m.rootPool()
	if pool == nil || m.Frame.Func != m.Root || m.Muted {
		return
	}
	if results, ok := v.(*value.List); ok {
		v = m.Nth(results, 0)
	}
	for _, o := range m.Options(m.Resolve(v, value.Deep)) {
		u, ok := o.Value.(*value.Unknown)
		when := m.And(m.Here(), o.When)
		wasKept := ok && u.Taint&value.TaintKept != 0 && u.Taint&value.TaintPoolEnv == 0
		if wasKept && when != cond.False && m.Marks(when)&value.MarkPoolMatch == 0 && !m.matchedByCall(when) {
			m.Outcome.Reuses = append(m.Outcome.Reuses, &seen.Reuse{Frame: m.Stack().Last(), Env: pool.Env})
			return
		}
	}
}

// matchedByCall reports whether a return happens only if some test of the environment came out one way.
func (m *Model) matchedByCall(when cond.Cond) bool {
	return m.Marks(m.Path)&value.TaintPoolEnv != 0 && m.Marks(when)&value.TaintPoolEnv != 0
}

// DeclaredCallee returns the project's function that a watched call reaches, for the names of its parameters.
func (m *Model) DeclaredCallee(c *interp.Call, callee value.Value, member *ir.Member, dotted string) *ir.Func {
	if !slices.ContainsFunc(m.Settings.Pools, func(p config.Pool) bool { return namedBy(p.Call, dotted) }) &&
		!slices.ContainsFunc(m.Settings.Records, func(r config.Record) bool { return namedBy(r.Name, dotted) }) {
		return nil
	}
	return m.declaredCallee(c, callee, member)
}

func (m *Model) declaredCallee(c *interp.Call, callee value.Value, member *ir.Member) *ir.Func {
	if member != nil {
		if u, ok := callee.(*value.Unknown); ok && m.MethodOf(u, member.Name, member.Type) == nil {
			if method, ok := value.OptionsOf(m.Callees(c, u, true))[0].Value.(*interp.Function); ok {
				return method.Code
			}
			callee = m.Resolve(u, value.Global)
		}
		callee = m.Member(callee, member.Name, member.Type)
	}
	switch f := value.OptionsOf(callee)[0].Value.(type) {
	case *interp.Function:
		return f.Code
	case *interp.Class:
		if initialise := m.Constructor(m.Lineage(f), nil); initialise != nil {
			return initialise.Code
		}
		fields := &ir.Func{}
		for _, field := range f.Decl.Fields {
			fields.Params = append(fields.Params, ir.Param{Name: field.Name})
		}
		return fields
	}
	return nil
}

// namedArguments gathers a call's arguments by name: keywords, parameters, and the fields of objects among them.
func (m *Model) namedArguments(c *interp.Call, callee *ir.Func) *value.Record {
	all := m.NewRecord()
	for i, it := range c.Args.Items {
		v := m.Resolve(it.Value, value.Deep)
		if callee != nil && i < len(callee.Params) && !it.Spread {
			m.Put(all, m.NewText(callee.Params[i].Name), it.When, v)
		}
		r, single := v.(*value.Record)
		isObject := value.Holds[*value.Record](v) && (!single || !m.Inherits(r))
		if isObject || value.Holds[*value.Unknown](v) && m.mayBeOptions(c, callee, i) {
			m.Spread(all, v)
		}
	}
	if c.Named != nil {
		m.Spread(all, c.Named)
	}
	return all
}

// mayBeOptions reports whether the argument at a position stands where an object of options would.
func (m *Model) mayBeOptions(c *interp.Call, callee *ir.Func, position int) bool {
	if callee != nil && position < len(callee.Params) {
		lastOfFew := position == len(callee.Params)-1 && len(callee.Params) <= 2
		if !lastOfFew || m.Language() == ir.Python {
			return false
		}
	}
	isLast := position == len(c.Args.Items)-1 && c.Named == nil
	return c.Args.Items[position].Spread || len(c.Args.Items) == 1 || isLast
}

// NoteNamedCall logs a call that the pools or records setting names.
func (m *Model) NoteNamedCall(dotted string, c *interp.Call, callee *ir.Func, result value.Value) {
	if m.Muted {
		return
	}
	for _, pool := range m.Settings.Pools {
		if namedBy(pool.Call, dotted) {
			m.launchPooled(pool, m.namedArguments(c, callee))
		}
	}
	for _, kind := range m.Settings.Records {
		if namedBy(kind.Name, dotted) {
			m.checkRecord(kind, m.namedArguments(c, callee), result)
		}
	}
}

// NoteStruct sees a literal of a named Go type.
func (m *Model) NoteStruct(r *value.Record) {
	if m.Muted {
		return
	}
	name := r.Type.Name
	for _, pool := range m.Settings.Pools {
		if namedBy(pool.Call, name) {
			m.launchPooled(pool, r)
		}
	}
	for _, kind := range m.Settings.Records {
		if namedBy(kind.Name, name) {
			m.checkRecord(kind, r, nil)
		}
	}
}

func (m *Model) launchPooled(pool config.Pool, arguments *value.Record) {
	var env value.Value = arguments
	for name := range strings.SplitSeq(pool.Env, ".") {
		env = m.Field(env, name)
	}
	m.Emit(m.NewLaunching(env, EnvRules{}), &seen.Launch{Kind: seen.Pool, Name: pool.Call, Variable: pool.Env})
}

// checkRecord looks, once the function ends, at which fields a task record has been given.
func (m *Model) checkRecord(kind config.Record, fields *value.Record, object value.Value) {
	frame, path := m.Stack().Last(), m.Path
	given := func(name string) (known, perhaps bool) {
		var v value.Value
		if e := fields.Find(name); e != nil && m.Possible(e.When, path) {
			v = e.Value
		}
		if r, ok := object.(*value.Record); ok && r.Find(name) != nil && (v == nil || m.IsBlank(v)) {
			v = r.Find(name).Value
		} else if u, ok := object.(*value.Unknown); ok && v == nil {
			v = u.Members[name]
		}
		known = v != nil && !m.IsBlank(v)
		return known, known || slices.ContainsFunc(fields.Entries, func(e *value.Entry) bool { return e.Spread })
	}
	m.Frame.AtEnd = append(m.Frame.AtEnd, func() {
		missing := slices.DeleteFunc(slices.Clone(kind.Require), func(name string) bool {
			_, perhaps := given(name)
			return perhaps
		})
		if applies, _ := given(kind.When); (applies || kind.When == "") && len(missing) > 0 {
			m.Outcome.Records = append(m.Outcome.Records, &seen.Record{Frame: frame, Name: kind.Name, When: kind.When, Missing: missing})
		}
	})
}
