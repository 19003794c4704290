package process

import (
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
)

// CallSpawner starts the process of a call that the spawners setting names, and reports whether it names this one.
func (m *Model) CallSpawner(c *interp.Call, callee value.Value, member *ir.Member, dotted string) bool {
	i := slices.IndexFunc(m.Settings.Spawners, func(s config.Spawner) bool {
		return namedBy(s.Call, dotted) && m.qualifies(s.Call, callee, member, dotted)
	})
	if i < 0 || m.Muted {
		return i >= 0
	}
	spawner, declared := m.Settings.Spawners[i], m.declaredCallee(c, callee, member)
	l := m.NewLaunching(m.parameterOf(spawner.Env, c, declared), EnvRules{})
	m.ForEach(m.Resolve(value.OrNull(m.parameterOf(spawner.Command, c, declared)), value.Global), func(command value.Value) {
		if value.Holds[*value.Text](command) {
			m.RunText(l, command, m.NewList())
		} else {
			m.Start(l, m.ListOf(m.Items(command, value.Cached)))
		}
	})
	return true
}

// qualifies reports whether what a setting has before a function's name fits a call: its module, class or object.
func (m *Model) qualifies(setting string, callee value.Value, member *ir.Member, dotted string) bool {
	wanted := strings.TrimSuffix(setting, ir.LastName(setting))
	if wanted == "" {
		return true
	}
	owners := []string{strings.TrimSuffix(strings.TrimSuffix(dotted, ir.LastName(dotted)), ".")}
	if member != nil {
		owners = append(owners, member.Type.Name)
	}
	for _, o := range m.Options(callee) {
		switch v := o.Value.(type) {
		case *value.Unknown:
			owners = slices.Concat(owners, v.Names, []string{v.Type.Name})
		case *value.Record:
			owners = append(owners, v.Type.Name)
		case *interp.Function:
			owners = append(owners, index.Stem(v.Code.File), path.Base(path.Dir(v.Code.File)))
		}
	}
	last := func(name string) string { return path.Base(ir.LastName(strings.TrimSuffix(name, "."))) }
	return slices.ContainsFunc(owners, func(owner string) bool { return strings.EqualFold(last(owner), last(wanted)) })
}

// parameterOf returns what a call gives a parameter that a setting names, or nil.
func (m *Model) parameterOf(parameter config.Parameter, c *interp.Call, declared *ir.Func) value.Value {
	position, positional := parameter.Position()
	switch {
	case parameter == "":
		return nil
	case positional && declared != nil && position < len(declared.Params):
		if declared.Params[position].Rest {
			return m.Rest(c, position)
		}
		return m.Argument(c, position, declared.Params[position].Name)
	case positional:
		return m.Arg(c, position)
	}
	var found value.Value = m.namedArguments(c, declared)
	for name := range strings.SplitSeq(string(parameter), ".") {
		found = m.Field(found, name)
	}
	return found
}
