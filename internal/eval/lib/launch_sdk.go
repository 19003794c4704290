package lib

import (
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/process"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/seen"
)

// callSDK starts an agent CLI as its SDK does.
func (m *Model) callSDK(pack *catalog.Pack, entry catalog.EntryPoint, c *interp.Call) value.Value {
	if m.Muted {
		return &value.Unknown{}
	}
	options, env := m.sdkOptions(entry, c)
	var args []string
	if m.holdsKey(m.Resolve(value.OrNull(options), value.Deep), "resume") != cond.False {
		args = []string{"--resume"}
	}
	start := func() []*seen.Launch {
		l := m.NewLaunching(env, process.EnvRules{Merges: cond.Of(entry.Merges)})
		l.Call = entry.Call
		given := m.Resolve(value.OrNull(env), value.Deep)
		for _, name := range entry.Removes {
			// The SDK removes the key before it lays the given environment on top, which may bring it back.
			m.Under(m.holdsKey(given, name).Not(), func() { m.Remove(m.OwnEnv(&l), m.NewText(name)) })
		}
		m.Emit(l, &seen.Launch{Kind: seen.Agent, Name: pack.Name(), Args: args, Pack: pack, NamedAt: c.At, ThroughSDK: true, Captured: true})
		return *l.Started
	}
	// A client that is not seen to be used is used elsewhere, so its launch stands until it is.
	return m.provisional(start(), entry.StartsAt, func(*interp.Call) { start() })
}

func (m *Model) holdsKey(env value.Value, name string) cond.Cond {
	return m.Where(env, func(option value.Value) cond.Cond {
		if r, ok := option.(*value.Record); ok && r.Find(name) != nil {
			return r.Find(name).When
		}
		return cond.False
	})
}

// sdkOptions returns the environment among a call's arguments and the options that hold it, or nil.
func (m *Model) sdkOptions(entry catalog.EntryPoint, c *interp.Call) (options, env value.Value) {
	if entry.Env == "" {
		return nil, nil
	}
	path := strings.Split(entry.Env, ".")
	if m.Language() == ir.Python {
		env = m.Argument(c, -1, path[0])
		if env == nil && !strings.HasSuffix(entry.Call, ".query") {
			env = m.Arg(c, 0)
		}
		path = path[1:]
	} else {
		env = m.Arg(c, 0)
	}
	for _, name := range path {
		if env != nil {
			options, env = env, m.Field(env, name)
		}
	}
	return options, env
}
