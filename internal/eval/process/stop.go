package process

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
)

// stopOf says where an unknown value came from.
func (m *Model) stopOf(u *value.Unknown) seen.Stop {
	if u == nil {
		return seen.Stop{}
	}
	var stop seen.Stop
	if u.Origin.Expr != nil {
		stop.At = u.Origin.Expr.At()
	}
	call, isCall := u.Origin.Expr.(*ir.Call)
	switch name := ir.NameOf(u.Origin.Expr); {
	case u.Taint&value.TaintAbandoned != 0:
		stop.Why = "was too much work to follow"
	case u.Variable != nil:
		stop.Why = "comes from the variable " + u.Variable.Name
	case isCall && ir.NameOf(call.Fun) != "":
		stop.Why = "comes from a call of " + strings.TrimPrefix(interp.CalleeName(call.Fun), ".")
	case u.Taint&value.TaintParam != 0:
		stop.Why = "comes from a caller that cannot be seen"
	case name != "" && name[0] != '#':
		stop.Why = "comes from the value of " + name
	default:
		stop.Why = "is only known at run time"
	}
	return stop
}

// unknownIn returns the unknown that a word ends in, or nil.
func (m *Model) unknownIn(l *Launching, word string) (last *value.Unknown) {
	note := func(v value.Value) {
		for _, o := range m.Options(m.Resolve(v, value.Cached)) {
			if u, ok := o.Value.(*value.Unknown); ok {
				last = u
			}
		}
	}
	if word == hole.Words && len(l.rest) > 0 {
		note(l.rest[0])
	} else {
		m.EachHole(word, note)
	}
	return last
}

// environmentStop says where the fate of an environment's keys was lost, if it was.
func (m *Model) environmentStop(env *value.Record, described seen.Env) seen.Stop {
	var states seen.State
	for _, key := range described.Keys {
		states |= key.State
	}
	for _, e := range slices.Backward(env.Entries) {
		if e.Spread && (states.Has(seen.Lost) || m.Doubt.File == "" || !states.Has(seen.Unknown)) {
			return m.stopOf(m.originOfAddition(e.Value))
		}
	}
	switch {
	case states.Has(seen.Lost):
		return seen.Stop{At: m.SourceSpan(), Why: "depends on more conditions than can be followed"}
	case states.Has(seen.Unknown) && m.Doubt.File == "" && described.Extended:
		return seen.Stop{Why: "gets variables whose names are not known"}
	case states.Has(seen.Unknown) && m.Doubt.File == "":
		return seen.Stop{Why: "passes through code that could not be followed"}
	case states.Has(seen.Unknown):
		return seen.Stop{At: m.Doubt, Why: "loses variables whose names are not known"}
	}
	return seen.Stop{}
}

func (m *Model) originOfAddition(added value.Value) *value.Unknown {
	if u, ok := added.(*value.Unknown); ok && (u.Origin.Expr != nil || u.Taint&value.TaintAbandoned != 0) {
		return u
	}
	return m.SourceOf(added, 2)
}

// Abandon logs the rest of an evaluation that ran out of budget as a launch about which nothing is known.
func (m *Model) Abandon() {
	stack := m.Stack()
	if len(stack) == 0 || stack[0].Func != m.Root {
		stack = seen.Stack{{At: m.Root.Span, Func: m.Root, Language: m.Ask.Language(m.Root.File)}}
	}
	stop := seen.Stop{At: stack.Last().At, Why: "lies in code that was too much work to follow"}
	m.Outcome.Launches = append(m.Outcome.Launches, &seen.Launch{Stack: stack[:1], Name: hole.Any, Abandoned: true, Stop: stop})
}
