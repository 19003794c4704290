package interp

import (
	"slices"

	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/launcher"
)

// Most calls have no bearing on a launch. This file decides which are made at once, and puts the others off.

// callFunction calls a function of the project, or puts the call off until its result is needed.
func (m *Machine) callFunction(f *Function, c *Call) value.Value {
	if f.Code.Manager && (m.eager(f, c) || m.Library.UsesEnvironment(f.Code)) {
		return &manager{f, c}
	}
	if m.eager(f, c) {
		return m.Library.Refine(m.invoke(f, c), f.Code, c)
	}
	unsettleArguments(m, f, c)
	if m.NotePutOff(f); f.overridable && !m.Muted {
		m.Outcome.PutOffCalls[c.At] = ""
	}
	result := m.Derive(c.Args, f.self)
	if c.Named != nil {
		result.Taint |= m.TaintOf(c.Named, 2) & value.Contagious
	}
	result.Names, result.Type = []string{f.Code.Name}, f.Code.Result
	// Only what the function really returns can be evidence.
	result.Taint = result.Taint&^value.TaintEvidence | value.TaintComputed
	if !c.Used || f.Code.Fallible {
		m.effects = append(m.effects, putOffEffect{f, c.Args.Items, result})
	}
	return m.Lazy(result, func(e value.Effort) value.Value {
		if e == value.Shallow && !m.isPredicate(f, c) {
			return nil
		}
		if e > value.Shallow && f.Code.Result.File != "" {
			return m.buildObject(f, c)
		}
		workOutEarlierSteps(m, c, result, e)
		return m.rationed(result, e, m.ShareFor(e), func() value.Value { return m.Library.Refine(m.invokeAs(f, c, true), f.Code, c) })
	})
}

// workOutEarlierSteps works out, before a call is made, the environments that it is given and the value that its result
// replaces. Each step of a long chain of helpers would otherwise get only a share of the next one's share.
func workOutEarlierSteps(m *Machine, c *Call, result *value.Unknown, e value.Effort) {
	isReplaced := func(o value.Option) bool {
		u, ok := o.Value.(*value.Unknown)
		return ok && len(u.Names) > 1 && len(result.Names) > 1 && u.Names[1] == result.Names[1]
	}
	isPutOff := func(it value.Item) bool { return it.Spread && m.TaintOf(it.Value, 0)&value.TaintComputed != 0 }
	for _, v := range c.Given() {
		if e == value.Global && m.HoldsEnvOrCommand(v, 0) || e >= value.Deep && slices.ContainsFunc(value.OptionsOf(v), isReplaced) {
			v = m.Resolve(v, e)
		}
		if l, ok := v.(*value.List); ok && e == value.Global && slices.ContainsFunc(l.Items, isPutOff) {
			m.Items(l, e)
		}
	}
}

// isPredicate reports whether a call is cheap enough to make just to decide a test.
func (m *Machine) isPredicate(f *Function, c *Call) bool {
	small := !f.Code.Fallible && m.Ask.Summary(f.Code).Size <= limit.Predicate
	return small && (m.Depth <= limit.PredicateDepth || m.testsKeyName(c))
}

// buildObject makes a call that returns one of the project's types, unless that proves costly. The fields of an
// object that stays unknown are still found from what the project stores in them.
func (m *Machine) buildObject(f *Function, c *Call) (object value.Value) {
	if !m.costly[f.Code] && !m.Bounded(m.Share(limit.ObjectShare), func() { object = m.invokeAs(f, c, true) }) {
		m.costly[f.Code] = true
	}
	return object
}

// NotePutOff notes a function that evaluation would look at again if it were followed.
func (m *Machine) NotePutOff(f *Function) {
	if m.Outcome.Reached[f.Code] = true; (!m.Muted || m.Importing) && !m.Ask.Followed(f.Code) {
		m.Outcome.PutOff[f.Code] = true
	}
}

// testsKeyName reports whether a call is given a name from a loop over an environment.
func (m *Machine) testsKeyName(c *Call) bool {
	return m.TaintOf(c.Args, 2)&(value.TaintListed|value.TaintOther) != 0
}

// eager reports whether a call must be made now, because it may start a process or change something that matters.
func (m *Machine) eager(f *Function, c *Call) bool {
	switch {
	case m.survey != nil && m.survey.wanted[f.Code], !m.Importing && editsOwnObject(m, f, c):
		return true
	case m.Importing:
		if f.Local || c.Used && readsKey(m, f, c) {
			return true
		}
		isSetup := m.Ask.Followed(f.Code) && f.Code != m.Root && !c.Used
		return isSetup && m.Ask.Summary(f.Code).Size < limit.Setup
	case f.Local && !m.Closures.isSpent(f, c), m.urgent(c):
		return true
	case f.Local:
		return false
	case !m.Muted && (m.Ask.Followed(f.Code) || f.overridable && m.Ask.FollowedCall(c.At)):
		return !m.IsSettled(c.At) && m.worthRepeating(c)
	case !m.Muted && !c.Used && m.Library.UsesEnvironment(f.Code) && m.Ask.Summary(f.Code).Size < limit.Setup:
		return true
	case !m.Muted && cachesEnvironment(m, f):
		return true
	case !m.LowOnBudget() && m.Ask.Summary(f.Code).HasShebang:
		// It may write the script that a later launch runs.
		return true
	case !m.Muted && slices.ContainsFunc(c.Given(), isClosure) && m.Library.RunsConcurrently(f.Code):
		return true
	case slices.ContainsFunc(c.Given(), func(v value.Value) bool { return capturesEnvOrCommand(m, v) }) && m.Ask.Summary(f.Code).Size < limit.Setup:
		return true
	case !m.Muted && m.Process.Launched && (f.Code.File == m.Frame.Func.File || m.Ask.OnTheWay(f.Code)) && (!m.LowOnBudget() || !c.Used):
		return true
	case m.LowOnBudget():
		// However short the work is, a scrub must not be passed over.
		return !c.Used && m.Ask.Summary(f.Code).Size < limit.Scrub && slices.ContainsFunc(c.Given(), func(v value.Value) bool { return m.HoldsEnvOrCommand(v, 0) })
	case !m.Muted && slices.ContainsFunc(c.Given(), func(v value.Value) bool { return m.HoldsEnvOrCommand(v, 1) }) && m.Library.MayLaunch(f.Code):
		return true
	case fillsThroughOthers(m, f, c):
		return true
	case !m.Muted && m.Process.Launched, c.Used && !m.Ask.Summary(f.Code).Mutates:
		return false
	}
	return slices.ContainsFunc(append(c.Given(), f.self), func(v value.Value) bool {
		return !c.Used && m.HoldsEnvOrCommand(v, 1) || mutable(v) && m.Ask.Summary(f.Code).Mutates
	})
}

// readsKey reports whether a call is to a small function that is given a key's name, or spells one.
func readsKey(m *Machine, f *Function, c *Call) bool {
	isKey := func(v value.Value) bool {
		name, ok := v.(*value.Text)
		return ok && m.Identifies(name.String)
	}
	summary := m.Ask.Summary(f.Code)
	return summary.Size < limit.Setup && (slices.ContainsFunc(c.Given(), isKey) || summary.Any(m.Identifies))
}

// IsSettled reports whether what a call launches was seen as well from a starting point further in.
func (m *Machine) IsSettled(at ir.Span) bool {
	return m.Ask.Settled(at) && !m.Root.Contains(at) && !m.Process.Launched
}

// worthRepeating reports whether to follow a call once more. Without a limit, the work grows with the number of ways
// to a launch, which is exponential.
func (m *Machine) worthRepeating(c *Call) bool {
	if !c.counted {
		m.repeats[c.At]++
		c.counted = true
	}
	first := m.repeats[c.At] == 1 && (m.Spent() < limit.Halving || m.Root.Contains(c.At))
	if first || m.repeats[c.At] <= limit.Repeats && !m.LowOnBudget() {
		return true
	}
	return m.Spent() < 3*limit.Halving && slices.ContainsFunc(c.Given(), func(v value.Value) bool { return m.PlainlyRelevant(v, 1) || isEnter(v) })
}

func isEnter(v value.Value) bool {
	t, ok := v.(*value.Text)
	return ok && launcher.IsEnter(t.String)
}

// Given returns the values of all the arguments.
func (c *Call) Given() []value.Value {
	values := value.ValuesOf(c.Args.Items)
	if c.Named != nil {
		for _, e := range c.Named.Entries {
			values = append(values, e.Value)
		}
	}
	return values
}

func isClosure(v value.Value) bool {
	f, ok := v.(*Function)
	return ok && f.Local
}

func mutable(v value.Value) bool {
	return value.Holds[*value.List](v) || value.Holds[*value.Record](v) || value.Holds[*value.Pointer](v)
}

// urgent reports whether the arguments alone make a call matter: a key's name, a tmux command, a way to launch.
func (m *Machine) urgent(c *Call) bool {
	return slices.ContainsFunc(c.Given(), func(arg value.Value) bool { return m.urgentValue(arg, c.Used, 1) })
}

func (m *Machine) urgentValue(v value.Value, used bool, depth int) bool {
	return slices.ContainsFunc(value.OptionsOf(v), func(o value.Option) bool {
		switch v := o.Value.(type) {
		case *value.Text:
			return v.Listed || !m.Muted && (m.Tracks(v.String) || StartsPane(v.String) || IsTmuxLine(v.String))
		case *value.List:
			return depth > 0 && slices.ContainsFunc(v.Items[:min(len(v.Items), limit.Position)], func(it value.Item) bool {
				t, isText := it.Value.(*value.Text)
				return isText && !t.Listed && m.urgentValue(t, used, depth-1)
			})
		case *value.Record:
			return v.Command != nil && !m.Muted || v == m.Process.Env && !used
		case *value.Unknown:
			return !m.Muted && (v.Read != nil && m.Identifies(v.Read.Key) || m.Library.TakesCommands(v))
		}
		return m.Launches(o.Value)
	})
}

// Launches reports whether v is a function that is known to start a process, or a library of such.
func (m *Machine) Launches(v value.Value) bool {
	switch f := v.(type) {
	case *Function:
		m.NotePutOff(f)
		return m.Ask.Followed(f.Code)
	case value.Lib:
		return m.Catalog.IsLaunchCall(m.Language(), string(f)) || m.Catalog.IsLaunchModule(string(f))
	case *Builtin:
		return f.Launches
	}
	return false
}

// holdsLaunchAPI reports whether v may be a library's way to start a process, as the result of a function that loads one is.
func (m *Machine) holdsLaunchAPI(v value.Value) bool {
	return slices.ContainsFunc(value.OptionsOf(m.Resolve(v, value.Cached)), func(o value.Option) bool {
		return value.Holds[value.Lib](o.Value) && m.Launches(o.Value)
	})
}

// holdsTmuxLine reports whether v is a tmux command line, or has one in lists so deep.
func holdsTmuxLine(v value.Value, depth int) bool {
	return slices.ContainsFunc(value.OptionsOf(v), func(o value.Option) bool {
		switch v := o.Value.(type) {
		case *value.Text:
			return IsTmuxLine(v.String)
		case *value.List:
			return depth > 0 && slices.ContainsFunc(v.Items, func(it value.Item) bool { return holdsTmuxLine(it.Value, depth-1) })
		}
		return false
	})
}
