package view

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/rules"
)

// values puts into words what a launch's child can have. inherited is the name of what the launching process has.
func (t *tracer) values(l *seen.Launch, inherited []string) (values []string) {
	fate := l.Env.Keys[t.key]
	for _, meaning := range []struct {
		states seen.State
		values []string
	}{
		{seen.Set, []string{t.setValue(l)}},
		{seen.Assigned, []string{t.setValue(l) + " if it was exported"}},
		{seen.Forwarded, inherited},
		{seen.Inherited, leftValue(l, inherited)},
		{seen.InheritedIfLacking, []string{serverValue}},
		{seen.Emptied, []string{"an empty value"}},
		{seen.Removed | seen.Absent, []string{"nothing"}},
		{seen.Unknown | seen.Lost, []string{"something unknown"}},
	} {
		if fate.State.Has(meaning.states) {
			values = lists.Union(values, meaning.values...)
		}
	}
	return values
}

const (
	serverValue = "the tmux server's value"
	outerValue  = "the launcher's own value"
	valueFrom   = "the value from "
)

func leftValue(l *seen.Launch, inherited []string) []string {
	if l.Pane != nil {
		return []string{serverValue}
	}
	return inherited
}

// passesOn reports whether a script's launch gives the very value that the script was given.
func (t *tracer) passesOn(l *seen.Launch) bool {
	if l.Parent == nil {
		return false
	}
	given := l.Parent.Env.Keys[t.key]
	return given.State.Has(seen.Set) && given.Value != hole.Any && given.Value == l.Env.Keys[t.key].Value
}

// setter returns the line that gives a launch's child its value, past the scripts that only pass it on.
func (t *tracer) setter(l *seen.Launch) ir.Span {
	for t.passesOn(l) {
		l = l.Parent
	}
	if fate := l.Env.Keys[t.key]; fate.State.Has(seen.Set | seen.Assigned) {
		return fate.At
	}
	return ir.Span{}
}

func (t *tracer) setValue(l *seen.Launch) string {
	if at := t.setter(l); at.File != "" {
		return valueFrom + t.place(at)
	}
	return "a value set for it"
}

// origins returns what an inherited value is, for the launches of the script that l starts.
func (t *tracer) origins(l *seen.Launch, inherited []string) []string {
	if !l.Env.Keys[t.key].State.Has(seen.AnyInherited | seen.Forwarded) {
		return []string{outerValue}
	}
	return slices.DeleteFunc(t.values(l, inherited), func(value string) bool {
		return !slices.Contains(inherited, value) && value != serverValue
	})
}

// crossing returns the line that says what the boundary of a launch does to the variable.
func (t *tracer) crossing(l *seen.Launch, inherited []string) *node {
	state, values := l.Env.Keys[t.key].State, t.values(l, inherited)
	if l.Kind == seen.Server {
		return &node{at: l.Frame().At, text: "may leave the tmux server with " + either(values)}
	}
	n := &node{at: l.Frame().At, text: "crosses to ", programs: []string{rules.ProgramName(l)}, children: t.attempts(l)}
	passing := seen.Set | seen.Assigned | seen.Forwarded
	if l.Pane == nil {
		passing |= seen.Inherited
	} else {
		n.rest = " in a tmux pane"
	}
	switch {
	case state.Has(seen.Unknown | seen.Lost):
		n.text = "may cross to "
	case !state.Has(passing):
		n.text = "stops before "
	case state&^passing != 0:
		n.text = "on some paths crosses to "
	case len(values) == 1 && !state.Has(seen.Assigned):
		// The line above says which value that is.
		return n
	}
	n.rest += ", which gets " + either(values)
	return n
}

// cause returns the line that decides the variable for a launch, or nil if the launch leaves it alone.
func (t *tracer) cause(l *seen.Launch) *node {
	for _, env := range l.Envs() {
		fate := env.Keys[t.key]
		if fate.At.File == "" && fate.Chosen {
			fate.At = l.Frame().At
		}
		// A script's launches are listed under the script's own, which has told of what came from further out.
		if fate.At.File == "" || l.Parent != nil && fate.At == l.Parent.Env.Keys[t.key].At {
			continue
		}
		switch {
		case t.passesOn(l):
			return &node{at: fate.At, text: "passes it on"}
		case fate.State.Has(seen.Set | seen.Assigned):
			return &node{at: fate.At, text: "sets it"}
		case fate.State.Has(seen.Emptied):
			return &node{at: fate.At, text: "empties it"}
		case fate.State.Has(seen.RemovedByPattern):
			return &node{at: fate.At, text: "removes it by a pattern"}
		case fate.State.Has(seen.Removed):
			return &node{at: fate.At, text: "removes it"}
		}
	}
	return nil
}

// attempts returns the lines that look as if they decided the variable for a launch, and do not.
func (t *tracer) attempts(l *seen.Launch) (found []*node) {
	if futile := l.Env.Keys[t.key].Futile; futile.Why != "" {
		found = append(found, &node{at: futile.At, text: "does not decide it: " + futile.Why})
	}
	if l.Pane != nil {
		if at, late := l.Pane.Late[t.key]; late {
			found = append(found, &node{at: at, text: "changes it for the session, too late for a pane that is running"})
		}
	}
	return found
}

// gathered names once the values that were set in more places than a line can list.
func gathered(values []string) []string {
	const maxSetters = 3
	others := slices.DeleteFunc(slices.Clone(values), func(value string) bool { return strings.HasPrefix(value, valueFrom) })
	if len(values)-len(others) <= maxSetters {
		return values
	}
	return append([]string{"any value set above"}, others...)
}

func either(values []string) string { return strings.Join(values, ", or ") }
