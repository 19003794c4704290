package shell

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// shellVariable is never changed, only replaced. Its value is null if unset, a list or record if an array.
type shellVariable struct {
	v        value.Value
	exported cond.Cond
	readOnly cond.Cond
	// onPurpose means that the script exported it, rather than that it was inherited as exported.
	onPurpose bool
	made      cond.Cond
	at        ir.Span
	// local means that it hides another variable, which children see while this one has no exported value.
	local bool
	outer *shellVariable
	// declaredIn is the function whose local it is, or nil for one that was assigned in front of a command.
	declaredIn *interp.Frame
	// refersTo is the variable that a nameref stands for.
	refersTo string
}

type shadowed struct {
	name     string
	variable *shellVariable
}

func (v *shellVariable) valueOrNil() value.Value {
	if v == nil {
		return nil
	}
	return v.v
}

func (s *state) put(name string, v *shellVariable) {
	if v == nil {
		delete(s.variables, name)
	} else {
		s.variables[name] = v
	}
}

func (s *state) set(name string, v *shellVariable) {
	if s.inSubshell {
		s.undo = append(s.undo, shadowed{name, s.variables[name]})
	}
	s.put(name, v)
}

func (m *Model) unhide(hidden []shadowed) {
	for _, change := range slices.Backward(hidden) {
		m.shell().set(change.name, change.variable)
	}
}

// target returns the variable that a name stands for.
func (s *state) target(name string) string {
	if v := s.variables[name]; v != nil && v.refersTo != "" {
		return v.refersTo
	}
	return name
}

// shellVariable returns a variable as it stands, without noting a read.
func (m *Model) shellVariable(name string) *shellVariable {
	name = m.shell().target(name)
	if v := m.shell().variables[name]; v != nil {
		return v
	}
	env := m.Process.Env
	if e := env.Find(name); e != nil {
		return &shellVariable{v: m.Choose(e.When, e.Value, value.Null{}), exported: e.When}
	}
	isKnown := m.Inherits(env) || !slices.ContainsFunc(env.Entries, func(e *value.Entry) bool { return e.Spread })
	// A private name, or a guard against being sourced twice, is not in the environment.
	isInternal := strings.HasPrefix(name, "_") && !m.shell().partial || lexicon.IsSourceGuard(name)
	if m.Tracks(name) && isKnown || isInternal {
		return &shellVariable{v: value.Null{}}
	}
	inherited := m.Inherited(name, false)
	if m.shell().extended && inherited.Origin.Expr == nil {
		// The file that was sourced may be one of the project's data files.
		inherited.Origin = seen.Origin{Expr: &ir.Unknown{Span: m.Frame.At}, Func: m.Frame.Func, Fields: []string{name}}
	}
	return &shellVariable{v: inherited}
}

func (m *Model) readShellVariable(name *value.Text) value.Value {
	v := m.Narrow(m.shellVariable(name.String).v)
	if m.Tracks(name.String) && !name.Listed {
		return m.ReadKey(name, v)
	}
	return v
}

// change replaces a variable by an edited copy.
func (m *Model) change(name string, edit func(v *shellVariable, when cond.Cond)) {
	name = m.shell().target(name)
	v := *m.shellVariable(name)
	edit(&v, m.Since(v.made))
	m.replace(name, &v)
}

func (m *Model) replace(name string, v *shellVariable) {
	s := m.shell()
	v.at = m.assignedAt(name)
	if (v.exported != cond.False || m.Tracks(name)) && !slices.Contains(s.exportable, name) {
		s.exportable = append(s.exportable, name)
	}
	s.set(name, v)
}

func (m *Model) setShellVariable(name string, to value.Value) {
	s := m.shell()
	name = s.target(name)
	value.Label(to, name)
	if s.variables[name] == nil && m.Path == cond.True && m.Process.Env.Find(name) == nil {
		// Most assignments are a library's first to a name, and need not ask what it may have inherited.
		m.replace(name, &shellVariable{v: to})
	} else {
		m.change(name, func(v *shellVariable, when cond.Cond) { v.v = m.Choose(when, to, v.v) })
	}
	if s.exportsAll {
		m.export(name, true)
	}
	if v := s.variables[name]; v.onPurpose {
		m.Touch(name)
	}
	if !m.Tracks(name) {
		m.NoteUse(name, name, to, func() value.Value { return s.variables[name].valueOrNil() })
	}
}

// OverwriteShellVariable gives a loop's variable its next value, whatever it held on other paths.
func (m *Model) OverwriteShellVariable(name string, to value.Value) {
	m.change(name, func(v *shellVariable, _ cond.Cond) { v.v = to })
}

func (m *Model) export(name string, exported bool) {
	if m.Touch(name); m.Tracks(name) {
		m.decisions++
	}
	m.change(name, func(v *shellVariable, when cond.Cond) {
		v.exported, v.onPurpose = m.If(when, cond.Of(exported), v.exported), true
	})
}

func (m *Model) unset(target value.Value) {
	m.ForEach(m.Expand(target, value.Cached), func(option value.Value) {
		name := m.KeyOf(option)
		if m.Tracks(name.String) {
			m.decisions++
			topLevel := m.Frame.Func.Name == "" && !m.Process.Launched && !m.shell().inSubshell
			if topLevel && !m.Muted && m.Unconditional() {
				m.Outcome.Unset[name.String] = name.At
			}
		}
		if hole.Known(name.String) && name.String != "" {
			m.NoteRemoval(name)
			if m.uncover(name.String) {
				return
			}
			m.change(name.String, func(v *shellVariable, when cond.Cond) {
				when = m.And(when, v.readOnly.Not())
				v.v, v.exported = m.Choose(when, value.Null{}, v.v), m.And(v.exported, when.Not())
				if v.readOnly != cond.False {
					m.NoteAttempt(name.String, "a read-only variable cannot be unset")
				} else if v.local {
					m.NoteAttempt(name.String, "unsetting a local variable uncovers the exported one")
				}
			})
			return
		}
		doubt := m.And(m.Path, m.Marked(value.TaintListed))
		for _, key := range m.Tracked() {
			if name.String != m.OtherName.Hole && value.MayEqual(name.String, key) {
				m.change(key, func(v *shellVariable, _ cond.Cond) { v.exported = m.And(v.exported, doubt.Not()) })
			}
		}
	})
}

// uncover does what bash's unset does to a caller's local variable, or to one that was assigned in front of the call:
// the variable that it hid shows again. It reports whether the name was such a one.
func (m *Model) uncover(name string) bool {
	s := m.shell()
	v := s.variables[name]
	if v == nil || !v.local || v.declaredIn == m.Frame || m.Since(v.made) != cond.True {
		return false
	}
	m.NoteAttempt(name, "unsetting a local variable uncovers the exported one")
	s.set(name, v.outer)
	return true
}

// makeLocal hides a variable until the list of hidden ones is restored.
func (m *Model) makeLocal(name string, hidden *[]shadowed) {
	s := m.shell()
	if slices.ContainsFunc(*hidden, func(h shadowed) bool { return h.name == name }) {
		return
	}
	*hidden = append(*hidden, shadowed{name, s.variables[name]})
	if s.target(name) != name {
		s.set(name, nil)
	}
	local := &shellVariable{v: value.Null{}, made: m.Path, local: true}
	if s.variables[name] != nil || m.Process.Env.Find(name) != nil {
		local.outer = m.shellVariable(name)
		local.exported, local.onPurpose = local.outer.exported, local.outer.onPurpose
	}
	m.replace(name, local)
}

// withAssignments runs a command with the assignments that precede it.
func (m *Model) withAssignments(assigns []ir.ShellAssign, run func()) {
	var hidden []shadowed
	for i := range assigns {
		v := m.assignedValue(&assigns[i])
		if name := assigns[i].Name; hole.Known(name) {
			m.makeLocal(name, &hidden)
			m.Frame.At = assigns[i].Span
			m.export(name, true)
			m.setShellVariable(name, v)
		}
	}
	run()
	m.unhide(hidden)
}

// ExportedEnv returns the environment of the shell's children.
func (m *Model) ExportedEnv() *value.Record {
	s := m.shell()
	env := m.CloneRecord(m.Process.Env)
	for _, name := range s.exportable {
		v := s.variables[name]
		if v == nil {
			continue
		}
		e := env.Find(name)
		if e == nil {
			e = &value.Entry{Key: &value.Text{String: name}}
			env.Insert(e)
		}
		*e = m.exportedEntry(name, v)
		env.Scrubbed = env.Scrubbed || !m.Implies(m.Path, e.When)
	}
	if s.extended {
		m.Spread(env, &value.Unknown{Taint: s.extendedBy})
	}
	return env
}

func (m *Model) exportedEntry(name string, v *shellVariable) value.Entry {
	visible := m.And(v.exported, m.Where(v.v, func(option value.Value) cond.Cond {
		return cond.Of(!value.IsNull(option) && !value.IsContainer(option))
	}))
	// Shell text is written for the variables that its launch exports. A script may only happen to use the same name.
	given := m.Process.Env.Find(name)
	fromLaunch := m.Process.Inline && given != nil && !value.IsInherited(given.Value)
	sure := v.onPurpose || fromLaunch && m.Implies(m.Path, given.When)
	untouched := value.IsInherited(m.Narrow(v.v)) && !value.Holds[*value.Text](v.v)
	e := value.Entry{Key: &value.Text{String: name, At: v.at, Listed: untouched}, When: visible, Value: v.v, Assigned: !sure}
	if v.outer != nil && !m.Implies(m.Path, visible) {
		outer := m.exportedEntry(name, v.outer)
		if !m.Possible(m.Path, visible) {
			return outer
		}
		e.Value, e.When = m.Choose(visible, v.v, outer.Value), m.Or(visible, outer.When)
	}
	return e
}

// arrayItems returns the items of an array. One that was never assigned is empty, as arrays are not inherited.
func (m *Model) arrayItems(name string) (items []value.Item) {
	for _, o := range m.Options(m.shellVariable(name).v) {
		switch v := o.Value.(type) {
		case *value.Text:
			items = append(items, value.Item{When: m.Relative(o.When), Value: v})
		case *value.Record:
			items = m.AppendItems(items, o.When, m.View(v, "values"), value.Cached)
		case *value.Unknown:
			if v.Variable == nil || m.shell().partial {
				items = m.AppendItems(items, o.When, v, value.Cached)
			}
		default:
			items = m.AppendItems(items, o.When, v, value.Cached)
		}
	}
	return items
}

// itemsToExtend is arrayItems for an array that is about to get more.
func (m *Model) itemsToExtend(name string) []value.Item {
	if l, ok := m.Narrow(m.shellVariable(name).v).(*value.List); ok {
		return m.ItemsToExtend(l)
	}
	return m.arrayItems(name)
}

// VariableOf returns the value that a process's shell has given a variable, or nil.
func (m *Model) VariableOf(p *interp.Process, name string) value.Value {
	if s, ok := p.Shell.(*state); ok {
		return s.variables[name].valueOrNil()
	}
	return nil
}
