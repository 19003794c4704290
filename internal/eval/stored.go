package eval

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
)

// survey is a run of a function made to see what it stores in fields and top-level variables.
type survey struct {
	// wanted holds the functions on the way to the stores, which are run whenever they are called.
	wanted map[*ir.Func]bool
	stores map[index.Target][]option
	// objects has a condition for each object, so that fields stored together are chosen together.
	objects map[any]cond.Cond
}

const (
	maxWriters = 10
	// maxWriterDepth is how many callers up the value of a writer's parameter is looked for.
	maxWriterDepth = 2
)

// noteStore sees a value put in a field or a top-level variable of the given object.
func (m *machine) noteStore(target index.Target, object any, v value) {
	if s := m.survey; s != nil {
		if _, ok := s.objects[object]; !ok {
			s.objects[object] = m.maybe()
		}
		s.stores[target] = append(s.stores[target], option{m.And(s.objects[object], m.path), m.narrow(v)})
	}
	if !m.muted && slices.ContainsFunc(optionsOf(v), func(o option) bool { return m.launches(o.v) }) {
		if target.File == "" {
			target.File = m.frame.fn.File
		}
		if f, ok := v.(*function); (!ok || f.fn.Name != target.Name) && !slices.Contains(m.outcome.Carriers, target) {
			m.outcome.Carriers = append(m.outcome.Carriers, target)
		}
	}
}

// storedField returns the values that the project gives a field of a class or of its ancestors, or nil.
func (m *machine) storedField(owner ir.Type, name string) value {
	c := m.classOf(owner)
	if c == nil {
		return nil
	}
	var found value
	for _, ancestor := range m.lineage(c) {
		t := ancestor.decl.Type
		found = m.choose(m.maybe(), m.stored(index.Target{File: t.File, Name: name, Owner: t}), found)
		if field := attribute(ancestor.decl.Fields, name); field != nil && field.Value != nil {
			if initial := m.static(ancestor, name); !m.blank(initial) {
				found = m.choose(m.maybe(), initial, found)
			}
		}
	}
	return found
}

// stored returns the values that the project's code puts in a field or a top-level variable, or nil.
func (m *machine) stored(target index.Target) value {
	if known, ok := m.storedIn[target]; ok {
		return known
	}
	m.storedIn[target] = nil
	writers := m.ask.Writers(target)
	if decl := m.ask.Class(target.Owner); decl != nil && decl.Positional {
		writers = slices.Concat(writers, m.ask.Users(index.Target{File: target.File, Name: target.Owner.Name}))
	}
	var found value
	for _, o := range m.storesOf(target, writers, nil) {
		if !m.blank(o.v) {
			found = m.choose(o.when, m.each(o.v, asSurveyed), found)
		}
	}
	// A string may come from a configuration file too.
	if holds[*text](found) && !holds[*unknown](found) {
		found = m.choose(m.maybe(), &unknown{}, found)
	}
	m.storedIn[target] = found
	return found
}

func asSurveyed(v value) value {
	if t, ok := v.(*text); ok {
		return &text{s: t.s, at: t.at, born: t.born, surveyed: true}
	}
	return v
}

// blank reports whether a value is only a placeholder for what is filled in elsewhere.
func (m *machine) blank(v value) bool {
	switch v := v.(type) {
	case *text:
		return v.s == ""
	case *list:
		return len(v.items) == 0
	case *record:
		return len(v.entries) == 0 && v.typ.Name == ""
	}
	return isNull(v)
}

func (m *machine) storesOf(target index.Target, writers, way []*ir.Func) (stores []option) {
	for _, writer := range writers[:min(len(writers), maxWriters)] {
		if slices.Contains(way, writer) || m.steps > maxSteps/2 {
			continue
		}
		own := m.surveyOf(writer, way).stores[target]
		open := slices.ContainsFunc(own, func(o option) bool { return m.taintOf(o.v, 2)&taintOuterParam != 0 })
		if open && len(way) < maxWriterDepth {
			given := m.storesOf(target, m.ask.Users(index.TargetOf(writer)), append(slices.Clip(way), writer))
			if len(given) > 0 && !slices.ContainsFunc(own, func(o option) bool { return m.notable(o.v) }) {
				own = nil
			}
			own = slices.Concat(own, given)
		}
		stores = append(stores, own...)
	}
	return stores
}

func (m *machine) surveyOf(fn *ir.Func, way []*ir.Func) *survey {
	s := m.surveys[fn]
	if s != nil && !slices.ContainsFunc(way, func(f *ir.Func) bool { return !s.wanted[f] }) {
		return s
	}
	s = &survey{wanted: map[*ir.Func]bool{}, stores: map[index.Target][]option{}, objects: map[any]cond.Cond{}}
	for _, f := range way {
		s.wanted[f] = true
	}
	m.surveys[fn] = s
	usedDefault := m.usedDefault
	m.aside(func() {
		m.path, m.alive, m.frame = cond.True, cond.True, nil
		m.muted, m.importing, m.approximate, m.survey = true, false, false, s
		// The function runs in a process of its own, so that it changes nothing in this one.
		m.process = newProcess(m.process.env)
		if m.ask.IsMain(fn) {
			m.runMain(fn.File)
		} else {
			m.runAlone(fn, taintOuterParam)
		}
	})
	m.usedDefault = usedDefault
	return s
}
