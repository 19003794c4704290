package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/parallel"
)

// The ways to a launch multiply with each caller, and most end alike. This file keeps one of each kind.

// distinct drops the forms of a command that repeat another, and the ways to a call that add no form to the first.
func (c *climber) distinct(launches []*seen.Launch, tails map[*seen.Launch][]*tail) []*seen.Launch {
	type plainCall struct {
		place, last ir.Span
		program     string
	}
	plain, repeated := map[plainCall]bool{}, make(map[*seen.Launch]bool, len(launches))
	spelled := parallel.Map(launches, c.formOf)
	forms, members := map[*tail][]string{}, map[*tail][]*seen.Launch{}
	var ways []*tail
	for i, l := range launches {
		if spelled[i] == "" {
			call := plainCall{l.Frame().At, l.Stack.Last().At, l.Name}
			repeated[l], plain[call] = plain[call], true
			continue
		}
		way, form := tails[l][0], spelled[i]
		if forms[way] == nil {
			ways = append(ways, way)
		}
		if repeated[l] = slices.Contains(forms[way], form); !repeated[l] {
			forms[way], members[way] = append(forms[way], form), append(members[way], l)
		}
	}
	known := map[string]bool{}
	for _, way := range ways {
		all := strings.Join(forms[way], "\n")
		for _, l := range members[way] {
			repeated[l] = known[all]
		}
		known[all] = true
	}
	return lists.Filter(launches, func(l *seen.Launch) bool { return !repeated[l] })
}

// formOf returns a text that two launches share if they are judged alike, or "" for a plain tool.
func (c *climber) formOf(l *seen.Launch) string {
	if l.Kind == seen.Tool && l.Boundary == nil {
		return ""
	}
	if l.Script != nil && !l.Script.Pristine || l.Parent != nil {
		// Other launches refer to it.
		return fmt.Sprintf("%p", l)
	}
	frame := l.Frame()
	if frame.Language == ir.Shell {
		frame = l.Stack[0]
	}
	line := hole.Anonymous(l.Name + " " + strings.Join(l.Args, " "))
	form := fmt.Appendf(nil, "%v %v %d %q %p %s %v", l.Frame().At, l.Stack.Last().At, l.Kind, line, l.Origin.Expr, l.Source,
		[]bool{l.Guessed, l.Background, l.Captured, l.Abandoned, l.Needs != 0, len(l.Unused) > 0})
	if l.Pane != nil {
		form = fmt.Appendf(form, "%s %t %t %d", l.Pane.Command, l.Pane.InOldSession, l.Pane.Created == nil, len(l.Pane.Late))
		// A variable is stranded only if its value differs between launches.
		for _, name := range slices.Sorted(maps.Keys(l.Pane.Client.Values)) {
			given := l.Pane.Client.Values[name]
			form = fmt.Append(form, hole.Anonymous(given.Text), given.Varies)
		}
	}
	for _, env := range l.Envs() {
		form = fmt.Append(form, env.Passed, env.Whole, env.Extended, env.Added)
		for _, name := range c.Tracked() {
			key := env.Keys[name]
			form = append(form, byte(key.State), byte(key.State>>8), bits(key.Chosen, frame.Touched[name], hole.Known(key.Value), env.Values[name].Varies))
		}
	}
	return string(form)
}

func bits(flags ...bool) (packed byte) {
	for i, flag := range flags {
		if flag {
			packed |= 1 << i
		}
	}
	return packed
}
