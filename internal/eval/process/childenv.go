package process

import (
	"cmp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// EnvRules says how a launch treats the environment that it is given.
type EnvRules struct {
	catalog.EnvRules
	// Merges is the condition under which the environment is laid over this process's.
	Merges cond.Cond
}

// implicitEnv returns what a child gets when it is passed no environment.
func (m *Model) implicitEnv() *value.Record {
	if m.Process.Shell != nil {
		return m.Scripts.ExportedEnv()
	}
	env := m.CloneRecord(m.Process.Env)
	env.CopiedAt = nil
	for _, change := range m.Process.Unmirrored {
		change(env)
	}
	return env
}

// childEnv returns the environment that a child gets from the value given for it, and whether any was given.
func (m *Model) childEnv(given value.Value, rules EnvRules) (env *value.Record, passed bool) {
	env = m.NewRecord()
	m.Under(rules.Merges, func() { m.Spread(env, m.implicitEnv()) })
	outer := m.Marks(m.Path)
	m.ForEach(m.ResolveEnvironment(value.OrNull(given)), func(option value.Value) {
		if m.Here() == cond.False {
			return
		}
		passed = passed || !value.IsNull(option)
		switch source := option.(type) {
		case value.Null:
			if rules.NilIsInitial {
				initial := m.CloneRecord(m.Process.Given)
				initial.CopiedAt = nil
				m.Spread(env, initial)
			} else if !rules.NilIsEmpty && m.Marks(m.Path)&^outer&value.TaintOther == 0 {
				// A filter that keeps nothing leaves a nil slice, but some variable that is not tracked will pass.
				m.Spread(env, m.implicitEnv())
			}
		case *value.List:
			m.storeAssignments(env, source, rules.FirstWins)
		case *value.Record:
			m.storeRecord(env, source, rules)
		default:
			m.Spread(env, m.SomeElement(source))
		}
	})
	return env, passed
}

func (m *Model) storeAssignments(env *value.Record, assignments *value.List, keepFirst bool) {
	items := m.Items(assignments, value.Global)
	m.noteAppended(assignments, limit.SpreadDepth)
	for _, it := range items {
		m.Under(it.When, func() {
			if it.Spread {
				m.Spread(env, it.Value)
			} else {
				m.storeAssignment(env, it.Value, keepFirst)
			}
		})
	}
}

func (m *Model) storeRecord(env, source *value.Record, rules EnvRules) {
	m.Spread(env, source)
	for _, name := range m.Tracked() {
		e := source.Find(name)
		switch {
		case m.Possible(m.Path, rules.Merges) && m.Inherits(source) && (e == nil || m.Possible(m.Path, e.When.Not())):
			m.NoteAttempt(name, "this library lays the environment over the process's own, so a key that is left out comes back")
		case e != nil && rules.UndefinedIsText && value.IsNull(e.Value):
			m.NoteAttempt(name, `this library passes undefined on as the string "undefined"`)
			m.Put(env, e.Key, m.Since(env.Made), m.Inherited(name, false))
		}
	}
}

// unusedEnvs returns the environments that the running functions hold in variables.
func (m *Model) unusedEnvs(l *Launching) (unused []seen.Unused) {
	depth := len(l.Stack)
	for f := l.Frame; f != nil && f.Language != ir.Shell; f = f.Caller {
		depth--
		for _, name := range f.Scope.Order {
			c := f.Scope.Cells[name]
			if strings.HasPrefix(name, "#") || c.Value == nil || !m.Possible(c.Made, m.Here()) {
				continue
			}
			held, variable, at := c.Value, ir.PlainName(name), c.At
			if option := envOption(m, c.Value); option != nil && f.Func.HasParam(name) && f.Func.Contains(l.Stack.Last().At) {
				held, variable, at = option.Value, variable+"."+option.Key.String, option.Key.At
			}
			if !m.holdsEnv(variable, held) {
				continue
			}
			if env, passed := m.childEnv(held, EnvRules{EnvRules: catalog.EnvRules{NilIsEmpty: true}}); passed {
				unused = append(unused, seen.Unused{Variable: variable, Depth: depth, At: at, Env: m.describeEnv(env, &Launching{given: l.given})})
			}
		}
	}
	return unused
}

// envOption returns the entry for an environment in a record of options, or nil.
func envOption(m *Model, v value.Value) *value.Entry {
	if options, ok := m.Resolve(v, value.Cached).(*value.Record); ok {
		return cmp.Or(options.Find("env"), options.Find("Env"))
	}
	return nil
}

func (m *Model) holdsEnv(name string, v value.Value) bool {
	if lexicon.MentionsEnvironment(name) && !m.LowOnBudget() {
		v = m.Resolve(v, value.Deep)
	}
	return slices.ContainsFunc(m.Options(m.Resolve(v, value.Cached)), func(o value.Option) bool {
		switch v := o.Value.(type) {
		case *value.Record:
			isTracked := func(e *value.Entry) bool { return m.Tracks(e.Key.String) }
			return v != m.Process.Env && (m.Inherits(v) || lexicon.ConcernsEnvironment(name) && slices.ContainsFunc(v.Entries, isTracked))
		case *value.List:
			isEntry := func(it value.Item) bool { return m.PlainlyRelevant(it.Value, 0) }
			return (lexicon.MentionsEnvironment(name) && len(v.Items) > 0 || slices.ContainsFunc(v.Items, isEntry)) && !slices.ContainsFunc(v.Items, func(it value.Item) bool {
				t, ok := it.Value.(*value.Text)
				return ok && (!strings.Contains(t.String, "=") || strings.Contains(hole.Head(t.String), " "))
			})
		}
		return false
	})
}
