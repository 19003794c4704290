package lib

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/seen"
)

// handle is what a library returns for a process that it has not started yet. The launch is logged at once, since
// the handle may be used out of sight, and logged anew if one of its methods changes how the process starts.
type handle struct {
	launches []*seen.Launch
	methods  []string
	restart  func(*interp.Call)
	// takesCommands means that the methods say what to run, so that nothing is seen unless their calls are.
	takesCommands bool
}

// provisional returns a handle on launches that a call of one of the methods replaces with those of restart.
func (m *Model) provisional(launches []*seen.Launch, methods []string, restart func(*interp.Call)) *value.Unknown {
	u := &value.Unknown{Launches: launches}
	if len(methods) > 0 {
		m.handles[u] = &handle{launches: launches, methods: methods, restart: restart}
	}
	return u
}

// callHandle calls a method of a handle, or of something made from one. It returns nil for any other object.
func (m *Model) callHandle(object *value.Unknown, c *interp.Call) value.Value {
	h := m.handles[object]
	if h == nil {
		return nil
	}
	if slices.Contains(h.methods, c.Name) && !m.Muted {
		m.retract(h.launches)
		h.launches = nil
		h.restart(c)
	}
	result := &value.Unknown{}
	m.handles[result] = h
	return result
}

// retract marks launches as replaced. They stay in the log until the evaluation ends, since running code counts on its length.
func (m *Model) retract(launches []*seen.Launch) { m.retracted = append(m.retracted, launches...) }

// DropRetracted takes them out.
func (m *Model) DropRetracted() {
	isRetracted := func(l *seen.Launch) bool { return slices.Contains(m.retracted, l) }
	m.Outcome.Launches = slices.DeleteFunc(m.Outcome.Launches, isRetracted)
	for _, l := range m.retracted {
		if l.Parent != nil {
			l.Parent.Script.Launches = slices.DeleteFunc(l.Parent.Script.Launches, isRetracted)
		}
	}
}

// tagOf returns the one name of a template tag that is both a global and an export.
func tagOf(name string) string { return strings.ToLower(name) }

// setDefaultEnv notes `$.env = env` or `$.env(env)`, and reports whether the name is that.
func (m *Model) setDefaultEnv(name string, env value.Value) bool {
	tag, ok := strings.CutSuffix(name, ".env")
	if api, _ := m.Catalog.LaunchAPI(m.Language(), tag); !ok || !api.Tag {
		return false
	}
	m.defaultEnvs[tagOf(tag)] = m.Choose(m.Path, env, value.OrNull(m.defaultEnvs[tagOf(tag)]))
	return true
}

// withOptions returns the function that a tag gives for options alone. Those of each call are laid over them.
func (m *Model) withOptions(name string, api catalog.LaunchAPI, bound value.Value) value.Value {
	return &interp.Builtin{Launches: true, Run: func(c *interp.Call) value.Value { return m.startWith(name, api, c, bound) }}
}
