package process

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/util/lists"
)

// choices are those that were made for one world, in their order.
type choices []cond.Cond

// agenda holds the worlds that are still to be made.
type agenda struct {
	// novel worlds take an option that no other does. They come before those that only combine options anew.
	novel, combined []choices
	covered         map[cond.Cond]bool
	// crowded means that there was no room for an option that bears on the launch, and overflowed that its choice is about keys.
	crowded, overflowed bool
}

// picker settles choices for one world.
type picker struct {
	*value.Domain
	made choices
	// when is the condition of the choices made. It is kept apart from the path, here, so that it stays small.
	when, here cond.Cond
	// excluded are the sides of joined lists whose items cannot be in this world.
	excluded []*value.Side
	// agenda is told of the options that are not taken. Without it, choices are settled, not split.
	agenda *agenda
	// parts is where shell text leaves the strings that it is put together from.
	parts []*value.Text
}

func newPicker(d *value.Domain, made choices, a *agenda, here cond.Cond) *picker {
	p := &picker{Domain: d, when: cond.True, here: here, agenda: a}
	for _, c := range made {
		p.take(c)
	}
	return p
}

func (p *picker) take(c cond.Cond) {
	p.made, p.when = append(p.made, c), p.And(p.when, c)
}

// pick returns one of the options. While worlds are being split, it returns nil for a choice that does not matter.
func (p *picker) pick(options []value.Option, matters func() bool) value.Value {
	// A blurred condition does not remember what it was made from.
	if i := slices.IndexFunc(options, func(o value.Option) bool { return slices.Contains(p.made, o.When) }); i >= 0 {
		return options[i].Value
	}
	possible := slices.DeleteFunc(slices.Clone(options), func(o value.Option) bool {
		return !p.Possible(o.When, p.when) || !p.Possible(p.And(o.When, p.when), p.here)
	})
	switch {
	case len(possible) == 0:
		return nil
	case len(possible) == 1:
		return possible[0].Value
	case p.agenda != nil && !matters():
		return nil
	}
	// The fullest form comes first.
	first := max(0, slices.IndexFunc(possible, func(o value.Option) bool { return o.Value != nil && !p.IsBlank(o.Value) && !isEmptyWord(o.Value) }))
	for i, o := range possible {
		if p.agenda != nil {
			p.schedule(o, i == first, possible)
		}
	}
	p.take(possible[first].When)
	return possible[first].Value
}

func isEmptyWord(v value.Value) bool {
	t, ok := v.(*value.Text)
	return ok && (t.String == `''` || t.String == `""`)
}

// schedule gives an option that is not taken a world of its own, if there is room. There is more for one that bears on
// the launch, and for any option of a choice that is about keys.
func (p *picker) schedule(o value.Option, taken bool, among []value.Option) {
	a := p.agenda
	isAboutKeys := func() bool { return len(p.SpelledIn(&value.Choice{Options: among}, value.Cached)) > 0 }
	switch world := append(slices.Clip(p.made), o.When); {
	case taken:
	case a.covered[o.When]:
		a.combined = append(a.combined, world)
	case len(a.novel) < limit.Worlds || len(a.novel) < 2*limit.Worlds && (p.Relevant(o.Value) || isAboutKeys()):
		a.novel = append(a.novel, world)
	case len(a.novel) == 2*limit.Worlds && !a.overflowed:
		a.crowded, a.overflowed = a.crowded || p.Relevant(o.Value), isAboutKeys()
	}
	a.covered[o.When] = true
}

// pickItem reports whether an item of a list is there.
func (p *picker) pickItem(it value.Item, matters func() bool) bool {
	if p.excludes(it) || p.pick([]value.Option{{When: it.When, Value: it.Value}, {When: it.When.Not(), Value: nil}}, matters) == nil {
		return false
	}
	for arm := it.Arm; arm != nil && p.Marks(it.When)&cond.Blurred != 0; arm = arm.Inner {
		p.excluded = lists.Union(p.excluded, arm.Side.Other)
	}
	return true
}

// excludes reports whether an item comes from a list that another item of this world rules out.
func (p *picker) excludes(it value.Item) bool {
	for arm := it.Arm; arm != nil; arm = arm.Inner {
		if slices.Contains(p.excluded, arm.Side) {
			return !slices.Contains(p.made, it.When)
		}
	}
	return false
}

// allows reports whether an item may be there in this world.
func (p *picker) allows(it value.Item) bool {
	return !p.excludes(it) && !slices.Contains(p.made, it.When.Not()) && p.Possible(it.When, p.when) && p.Possible(it.When, p.here)
}

// worldsOf returns the forms that render gives on the current path.
func (m *Model) worldsOf(render func(*picker) []string) (worlds []World) {
	d := m.Domain
	a, here := &agenda{novel: []choices{nil}, covered: map[cond.Cond]bool{}}, d.Here()
	for novel, combined := 0, 0; ; {
		var made choices
		switch {
		case novel < len(a.novel):
			made, novel = a.novel[novel], novel+1
		case combined < len(a.combined) && novel+combined < mostWorlds(d):
			made, combined = a.combined[combined], combined+1
		case a.overflowed:
			m.omitted++
			return worlds
		case a.crowded:
			m.passedOver++
			return worlds
		default:
			return worlds
		}
		splitter := newPicker(d, made, a, here)
		render(splitter)
		settler := &picker{Domain: d, made: slices.Clip(splitter.made), when: splitter.when, here: here}
		words := render(settler)
		if same := slices.IndexFunc(worlds, func(w World) bool { return slices.Equal(w.Words, words) }); same >= 0 {
			worlds[same].When = d.Or(worlds[same].When, splitter.when)
		} else {
			worlds = append(worlds, World{splitter.when, words, settler.parts})
		}
	}
}

func mostWorlds(d *value.Domain) int {
	if d.LowOnBudget() {
		return limit.Worlds / 4
	}
	return limit.Worlds
}
