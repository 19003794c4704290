package value

import (
	"regexp"
	"slices"

	"github.com/envlint/envlint/internal/known/lexicon"
)

// PlainlyRelevant reports whether a value shows, without any work, something that bears on a launch.
func (d *Domain) PlainlyRelevant(v Value, depth int) bool {
	return slices.ContainsFunc(OptionsOf(v), func(o Option) bool {
		if l, ok := o.Value.(*List); ok {
			return depth > 0 && slices.ContainsFunc(l.Items, func(it Item) bool { return d.PlainlyRelevant(it.Value, depth-1) })
		}
		return Holds[*Text](o.Value) && d.Relevant(o.Value) && !d.IsProse(o.Value) || d.HoldsEnvOrCommand(o.Value, 1)
	})
}

// HoldsEnvOrCommand reports whether v is or holds an environment or a command.
func (d *Domain) HoldsEnvOrCommand(v Value, depth int) bool {
	return slices.ContainsFunc(OptionsOf(v), func(o Option) bool {
		switch v := o.Value.(type) {
		case *Record:
			return v.Command != nil || d.Inherits(v) || depth > 0 && slices.ContainsFunc(v.Entries, func(e *Entry) bool {
				return d.Host.Tracks(e.Key.String) || d.HoldsEnvOrCommand(e.Value, depth-1)
			})
		case *Unknown:
			return v.Value != nil && d.HoldsEnvOrCommand(v.Value, depth) || v.Compute != nil && slices.ContainsFunc(v.Names, lexicon.ConcernsEnvironment)
		}
		return false
	})
}

var sentence = regexp.MustCompile(`^[A-Z][a-z][^ ]* `)

// IsProse reports whether a value reads as a message for people.
func (d *Domain) IsProse(v Value) bool {
	t, ok := v.(*Text)
	return ok && sentence.MatchString(t.String)
}

// EffortFor returns how much work it is worth to find what a collection holds.
func (d *Domain) EffortFor(v Value) Effort {
	for _, o := range OptionsOf(v) {
		if u, ok := o.Value.(*Unknown); ok && (slices.ContainsFunc(u.Names, lexicon.ConcernsEnvironment) || d.Muted && d.Host.IsEnvironment(u)) {
			return Global
		}
	}
	if d.LowOnBudget() {
		return Shallow
	}
	return Deep
}

// ResolveCollection works out a collection. A list of variables' names is sought in all of the project, whatever it is
// called: it may be what a scrub takes.
func (d *Domain) ResolveCollection(v Value, e Effort) Value {
	if v = d.Resolve(v, e); mayListNames(d, v, e) {
		return d.Resolve(v, Global)
	}
	return v
}

// mayListNames reports whether code that spends some effort on a collection should spend more, to find such names.
func mayListNames(d *Domain, v Value, e Effort) bool {
	return e > Cached && slices.ContainsFunc(OptionsOf(v), func(o Option) bool {
		u, ok := o.Value.(*Unknown)
		return ok && u.Value == nil && resolvable(u, Global) && d.Host.ListsNames(u)
	})
}

// Relevant reports whether a value, or anything that its holes may stand for, bears on a launch.
func (d *Domain) Relevant(v Value) (found bool) {
	d.Step(1)
	switch v := v.(type) {
	case *Text:
		found = d.Host.RelevantText(v.String)
		d.EachHole(v.String, func(inner Value) { found = found || d.Relevant(inner) })
	case *Choice:
		return v.relevance.ask(d, func() bool {
			return slices.ContainsFunc(v.Options, func(o Option) bool { return d.Relevant(o.Value) })
		})
	case *Unknown:
		return v.Value != nil && v.relevance.ask(d, func() bool { return d.Relevant(v.Value) })
	case *Record, callable, *List:
		return true
	}
	return found
}

// relevance remembers an answer of Relevant, since the pieces of a long command are asked about again and again.
type relevance struct {
	// askedAt is the count of settled unknowns at the time. One more may turn a no into a yes.
	askedAt int32
	holds   bool
}

func (r *relevance) ask(d *Domain, search func() bool) bool {
	if !r.holds && r.askedAt <= d.settled {
		// Setting this first also ends a cycle.
		r.askedAt = d.settled + 1
		r.holds = search()
	}
	return r.holds
}
