package interp

import (
	"cmp"
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// survey is a run of a function made to see what it stores in fields and top-level variables.
type survey struct {
	// wanted holds the functions on the way to the stores, which are run whenever they are called.
	wanted map[*ir.Func]bool
	stores map[index.Target][]value.Option
	// objects has a condition for each object, so that fields stored together are chosen together.
	objects map[any]cond.Cond
	// filled has the collections that a class declares and its constructor adds to.
	filled map[string]value.Value
}

// noteStore sees a value put in a field or a top-level variable of the given object.
func (m *Machine) noteStore(target index.Target, object any, v value.Value) {
	if s := m.survey; s != nil {
		target := target
		if _, vague := object.(*value.Unknown); vague && target.File == "" {
			target.Member = true
		}
		if _, ok := s.objects[object]; !ok {
			s.objects[object] = m.Maybe()
		}
		when := m.And(s.objects[object], m.Path)
		if lexicon.ConcernsEnvironment(target.Name) && !m.IsBlank(v) || m.PlainlyRelevant(v, 1) {
			// An environment or a command is built in steps, of which only the last is kept.
			s.stores[target] = slices.DeleteFunc(s.stores[target], func(earlier value.Option) bool { return m.Implies(earlier.When, when) })
		}
		s.stores[target] = append(s.stores[target], value.Option{When: when, Value: m.Narrow(v)})
	}
	if !m.Muted && slices.ContainsFunc(value.OptionsOf(v), func(o value.Option) bool { return m.Launches(o.Value) }) {
		if target.File == "" {
			target.File = m.Frame.Func.File
		}
		if f, ok := v.(*Function); (!ok || f.Code.Name != target.Name) && !slices.Contains(m.Outcome.Carriers, target) {
			m.Outcome.Carriers = append(m.Outcome.Carriers, target)
		}
	}
}

// storedField returns the values that the project gives a field of a class or of its ancestors, or nil.
func (m *Machine) storedField(owner ir.Type, name string) value.Value {
	c := m.classOf(owner)
	if c == nil {
		return nil
	}
	var found value.Value
	for _, ancestor := range m.Lineage(c) {
		t := ancestor.Decl.Type
		m.UsedStores = m.UsedStores || t == m.Root.Owner
		found = m.Choose(m.Maybe(), m.stored(index.Target{File: t.File, Name: name, Owner: t}), found)
	}
	// A dataclass's default is among what its constructor stores.
	initial := m.static(c, name)
	if constructor := initialiser(m, c); constructor != nil && value.IsContainer(initial) && m.Ask.Summary(constructor.Code).Names(name) {
		initial = cmp.Or(m.surveyOf(constructor.Code, nil).filled[name], initial)
	}
	if u, vague := initial.(*value.Unknown); vague && u.Compute == nil && u.Read == nil || found != nil && c.Decl.Positional {
		return found
	}
	written := found != nil || len(m.Ask.Writers(index.Target{File: owner.File, Name: name, Owner: owner}).Functions) > 0
	if written && m.IsBlank(initial) {
		return found
	}
	return m.Choose(m.Maybe(), initial, found)
}

// initialiser returns the method that runs when a class's object is made, or nil.
func initialiser(m *Machine, c *Class) *Function {
	return cmp.Or(m.Constructor(m.Lineage(c), nil), m.FindMethod(m.Lineage(c), postInit, nil))
}

// isBeingFilled reports whether a surveyed constructor is at work on a collection that its class declares.
func isBeingFilled(m *Machine, owner ir.Type, name string) bool {
	if m.survey == nil || m.Frame == nil || m.classOf(owner) == nil {
		return false
	}
	constructor := initialiser(m, m.classOf(owner))
	return constructor != nil && constructor.Code == m.Frame.Func && value.IsContainer(m.static(m.classOf(owner), name))
}

// stored returns the values that the project's code puts in a field or a top-level variable, or nil.
func (m *Machine) stored(target index.Target) value.Value {
	if known, ok := m.storedIn[target]; ok {
		return known
	}
	m.storedIn[target] = nil
	writers := m.Ask.Writers(target)
	if len(writers.Functions) == 0 && target.Owner.Name != "" && m.Semantics().NullIsZero && !writers.Decoded {
		m.storedIn[target] = value.Null{}
		return value.Null{}
	}
	stores := m.storesOf(target, writers.Functions, nil)
	// Where one function leaves a blank and another fills it in, the blank is never used.
	filledLater := len(writers.Functions) > 1 && writers.Assigned || target.Owner.Name == ""
	var found value.Value
	for _, o := range stores {
		if !m.IsBlank(o.Value) || value.IsNull(o.Value) && !filledLater {
			found = m.Choose(o.When, m.Each(o.Value, asSurveyed), found)
		}
	}
	if m.HoldsEnvOrCommand(found, 0) && isReset(m, target, writers.Functions) {
		// Whether a launch follows the reset, and inherits everything, cannot be told.
		found = m.Choose(m.Marked(value.TaintListed), value.Null{}, found)
	}
	// A string may come from a configuration file too, unless the code has put keys in it.
	isPlainText := value.Holds[*value.Text](found) && len(m.SpelledIn(found, value.Cached)) == 0
	if found != nil && (writers.Decoded || isPlainText) && !value.Holds[*value.Unknown](found) {
		found = m.Choose(m.Maybe(), &value.Unknown{}, found)
	}
	m.storedIn[target] = found
	return found
}

// isReset reports whether a method of an object leaves one of its fields with nothing.
func isReset(m *Machine, field index.Target, writers []*ir.Func) bool {
	return field.Owner.Name != "" && slices.ContainsFunc(writers[:min(len(writers), limit.Writers)], func(writer *ir.Func) bool {
		if writer.Owner != field.Owner || writer.IsConstructor() || writer.Name == postInit {
			return false
		}
		stores := m.surveyOf(writer, nil).stores[field]
		return len(stores) > 0 && value.IsNull(stores[len(stores)-1].Value)
	})
}

func asSurveyed(v value.Value) value.Value {
	if t, ok := v.(*value.Text); ok {
		return &value.Text{String: t.String, At: t.At, Born: t.Born, Surveyed: true}
	}
	return v
}

// storesOf runs the writers of a target and, where they store a parameter, their callers. way holds the functions
// between those and the store.
func (m *Machine) storesOf(target index.Target, writers, way []*ir.Func) (stores []value.Option) {
	if len(writers) > limit.Writers {
		writers = writers[:limit.Writers]
		stores = append(stores, value.Option{When: m.Maybe(), Value: &value.Unknown{}})
	}
	for _, writer := range writers {
		if slices.Contains(way, writer) {
			continue
		}
		// Where the object's class is not known, package flow has found that it may be the target's.
		found := m.surveyOf(writer, way).stores
		own := slices.Concat(found[target], found[index.Target{Name: target.Name, Member: true}])
		open := slices.ContainsFunc(own, func(o value.Option) bool { return m.TaintOf(o.Value, 2)&value.TaintOuterParam != 0 })
		if open && !m.Overdue() {
			given := m.storesOf(target, m.Ask.Callers(writer), append(slices.Clip(way), writer))
			// A default program says what the field is for. A default environment would only blur what the callers give.
			namesProgram := func(o value.Option) bool { return m.Relevant(o.Value) && !value.Holds[*value.Record](o.Value) }
			if len(given) > 0 && !slices.ContainsFunc(own, namesProgram) {
				own = nil
			}
			own = slices.Concat(own, given)
		}
		stores = append(stores, own...)
	}
	return stores
}

func (m *Machine) surveyOf(fn *ir.Func, way []*ir.Func) *survey {
	s := m.surveys[fn]
	if s != nil && !slices.ContainsFunc(way, func(f *ir.Func) bool { return !s.wanted[f] }) {
		return s
	}
	s = &survey{wanted: map[*ir.Func]bool{}, stores: map[index.Target][]value.Option{}, objects: map[any]cond.Cond{}, filled: map[string]value.Value{}}
	for _, f := range way {
		s.wanted[f] = true
	}
	m.surveys[fn] = s
	usedDefault := m.UsedDefault
	m.Aside(func() {
		m.Path, m.Alive, m.Frame = cond.True, cond.True, nil
		m.Muted, m.Importing, m.Approximate, m.survey = true, false, false, s
		// The function runs in a process of its own, so that it changes nothing in this one.
		m.Process = NewProcess(m.Process.Env)
		if m.Ask.IsMain(fn) {
			m.RunMain(fn.File)
		} else {
			m.RunAlone(fn, value.TaintOuterParam)
		}
	})
	m.UsedDefault = usedDefault
	return s
}

// attributed returns what a field is given, with the field as the origin of what is not known. Package flow may find
// more of the field's values than the survey did.
func (m *Machine) attributed(stored value.Value, field seen.Origin) value.Value {
	if stored == nil || field.Expr == nil {
		return stored
	}
	return m.Each(stored, func(option value.Value) value.Value {
		if u, ok := option.(*value.Unknown); ok {
			u.Field = &field
		}
		return option
	})
}
