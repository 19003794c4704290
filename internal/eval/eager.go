package eval

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
)

// Most calls have no bearing on a launch. This file decides which are made at once, and puts the others off.

// callFunction calls a function of the project, or puts the call off until its result is needed.
func (m *machine) callFunction(f *function, c *call) value {
	if m.eager(f, c) {
		return m.invoke(f, c)
	}
	m.notePutOff(f)
	result := m.derive(c.args, f.self)
	if c.named != nil {
		result.taint |= m.taintOf(c.named, 2) & contagious
	}
	result.names, result.typ = []string{f.fn.Name}, f.fn.Result
	// Only what the function really returns can be evidence.
	result.taint = result.taint&^taintEvidence | taintComputed
	return m.later(result, func(e effort) value {
		const small, nestedSmall = 120, 8
		if e == glance && (f.fn.Fallible || m.ask.Summary(f.fn).Size > small || m.depth > nestedSmall && !c.tests(m)) {
			return nil
		}
		if e > glance && f.fn.Result.File != "" {
			return m.buildObject(f, c)
		}
		return m.rationed(result, e, valueShares[max(e, glance)], func() value { return m.invokeAs(f, c, true) })
	})
}

// buildObject makes a call that returns one of the project's types, unless that proves costly. The fields of an
// object that stays unknown are still found from what the project stores in them.
func (m *machine) buildObject(f *function, c *call) (object value) {
	const share = 6_000
	if !m.costly[f.fn] && !m.bounded(m.share(share), func() { object = m.invokeAs(f, c, true) }) {
		m.costly[f.fn] = true
	}
	return object
}

// notePutOff notes a function that evaluation would look at again if it were followed.
func (m *machine) notePutOff(f *function) {
	if m.outcome.Reached[f.fn] = true; (!m.muted || m.importing) && !m.ask.Followed(f.fn) {
		m.outcome.PutOff[f.fn] = true
	}
}

func (c *call) tests(m *machine) bool { return m.taintOf(c.args, 2)&(taintListed|taintOther) != 0 }

// eager reports whether a call must be made now, because it may start a process or change something that matters.
func (m *machine) eager(f *function, c *call) bool {
	const smallSetup = 80
	switch {
	case m.survey != nil && m.survey.wanted[f.fn]:
		return true
	case m.importing:
		return f.local || m.ask.Followed(f.fn) && f.fn != m.root && !c.used && m.ask.Summary(f.fn).Size < smallSetup
	case f.local, m.urgent(c):
		return true
	case !m.muted && m.ask.Followed(f.fn):
		return !m.settled(c.at) && m.worthRepeating(c)
	case m.frugal():
		// However short the work is, a scrub must not be passed over.
		return !c.used && m.ask.Summary(f.fn).Size < largestScrub && slices.ContainsFunc(c.given(), func(v value) bool { return m.precious(v, 0) })
	case !m.muted && slices.ContainsFunc(c.given(), func(v value) bool { return m.precious(v, 1) }) && m.MayLaunch(f.fn):
		return true
	case !m.muted && m.process.via != nil:
		return f.fn.File == m.frame.fn.File
	case c.used && !m.ask.Summary(f.fn).Mutates:
		return false
	}
	return slices.ContainsFunc(append(c.given(), f.self), func(v value) bool {
		return !c.used && m.precious(v, 1) || mutable(v) && m.ask.Summary(f.fn).Mutates
	})
}

// settled reports whether what a call launches was seen as well from a starting point further in.
func (m *machine) settled(at ir.Span) bool {
	return m.ask.Settled(at) && !m.root.Contains(at) && m.process.via == nil
}

// worthRepeating reports whether to follow a call once more. Without a limit, the work grows with the number of ways
// to a launch, which is exponential.
func (m *machine) worthRepeating(c *call) bool {
	const plenty = 3
	if !c.counted {
		m.repeats[c.at]++
		c.counted = true
	}
	if m.repeats[c.at] == 1 && (m.spent() < thrift || m.root.Contains(c.at)) || m.repeats[c.at] <= plenty && !m.frugal() {
		return true
	}
	return m.spent() < 3*thrift && slices.ContainsFunc(c.given(), func(v value) bool { return m.telling(v, 1) })
}

// telling reports whether a value shows, without any work, something that bears on a launch.
func (m *machine) telling(v value, depth int) bool {
	return slices.ContainsFunc(optionsOf(v), func(o option) bool {
		if l, ok := o.v.(*list); ok {
			return depth > 0 && slices.ContainsFunc(l.items, func(it item) bool { return m.telling(it.v, depth-1) })
		}
		return holds[*text](o.v) && m.notable(o.v) && !m.prose(o.v) || m.precious(o.v, 1)
	})
}

// given returns the values of all the arguments.
func (c *call) given() []value {
	values := valuesOf(c.args.items)
	if c.named != nil {
		for _, e := range c.named.entries {
			values = append(values, e.v)
		}
	}
	return values
}

func mutable(v value) bool { return holds[*list](v) || holds[*record](v) || holds[*pointer](v) }

// precious reports whether v is or holds an environment or a command.
func (m *machine) precious(v value, depth int) bool {
	return slices.ContainsFunc(optionsOf(v), func(o option) bool {
		switch v := o.v.(type) {
		case *record:
			return v.command != nil || m.inherits(v) || depth > 0 && slices.ContainsFunc(v.entries, func(e *entry) bool {
				return m.tracks(e.key.s) || m.precious(e.v, depth-1)
			})
		case *unknown:
			return v.value != nil && m.precious(v.value, depth) || v.compute != nil && slices.ContainsFunc(v.names, namesEnvironment)
		}
		return false
	})
}

// urgent reports whether the arguments alone make a call matter: a key's name, a tmux command, a way to launch.
func (m *machine) urgent(c *call) bool {
	return slices.ContainsFunc(c.given(), func(arg value) bool { return m.urgentValue(arg, c.used, 1) })
}

func (m *machine) urgentValue(v value, used bool, depth int) bool {
	return slices.ContainsFunc(optionsOf(v), func(o option) bool {
		switch v := o.v.(type) {
		case *text:
			return v.listed || !m.muted && (m.tracks(v.s) || startsPane(v.s))
		case *list:
			return depth > 0 && slices.ContainsFunc(v.items[:min(len(v.items), maxCounted)], func(it item) bool {
				t, isText := it.v.(*text)
				return isText && !t.listed && m.urgentValue(t, used, depth-1)
			})
		case *record:
			return v.command != nil && !m.muted || v == m.process.env && !used
		case *unknown:
			return v.read != nil && !m.muted && m.identifies(v.read.Key)
		}
		return m.launches(o.v)
	})
}

// launches reports whether v is a function that is known to start a process.
func (m *machine) launches(v value) bool {
	switch f := v.(type) {
	case *function:
		m.notePutOff(f)
		return m.ask.Followed(f.fn)
	case lib:
		return m.isLaunchCall(m.language(), string(f))
	case *builtin:
		return f.launches
	}
	return false
}
