package eval

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// shellVariable is never changed, only replaced. Its value is null if unset, a list or record if an array.
type shellVariable struct {
	v        value
	exported cond.Cond
	// onPurpose means that the script exported it, rather than that it was inherited as exported.
	onPurpose bool
	made      cond.Cond
	at        ir.Span
	// local means that it hides another variable, which children see while this one has no exported value.
	local bool
	outer *shellVariable
	// refersTo is the variable that a nameref stands for.
	refersTo string
}

type shadowed struct {
	name     string
	variable *shellVariable
}

func (v *shellVariable) valueOrNil() value {
	if v == nil {
		return nil
	}
	return v.v
}

func (s *shell) put(name string, v *shellVariable) {
	if v == nil {
		delete(s.variables, name)
	} else {
		s.variables[name] = v
	}
}

func (s *shell) set(name string, v *shellVariable) {
	if s.inSubshell {
		s.undo = append(s.undo, shadowed{name, s.variables[name]})
	}
	s.put(name, v)
}

func (m *machine) restore(hidden []shadowed) {
	for _, change := range slices.Backward(hidden) {
		m.process.shell.set(change.name, change.variable)
	}
}

// target returns the variable that a name stands for.
func (s *shell) target(name string) string {
	if v := s.variables[name]; v != nil && v.refersTo != "" {
		return v.refersTo
	}
	return name
}

// shellVariable returns a variable as it stands, without noting a read.
func (m *machine) shellVariable(name string) *shellVariable {
	name = m.process.shell.target(name)
	if v := m.process.shell.variables[name]; v != nil {
		return v
	}
	env := m.process.env
	if e := env.find(name); e != nil {
		return &shellVariable{v: m.choose(e.when, e.v, null{}), exported: e.when}
	}
	isKnown := m.inherits(env) || !slices.ContainsFunc(env.entries, func(e *entry) bool { return e.spread })
	// A guard against being sourced twice is not in the environment.
	if !m.inherits(env) && len(env.entries) == 0 || m.tracks(name) && isKnown || name[0] == '_' && !m.process.shell.partial || lexicon.Any(name, "loaded", "sourced", "included") {
		return &shellVariable{v: null{}}
	}
	return &shellVariable{v: m.inherited(name, false)}
}

func (m *machine) readShellVariable(name *text) value {
	v := m.narrow(m.shellVariable(name.s).v)
	if m.tracks(name.s) && !name.listed {
		return m.readKey(name, v)
	}
	return v
}

// change replaces a variable by an edited copy.
func (m *machine) change(name string, edit func(v *shellVariable, when cond.Cond)) {
	s := m.process.shell
	name = s.target(name)
	v := *m.shellVariable(name)
	edit(&v, m.since(v.made))
	v.at = m.frame.at
	if (v.exported != cond.False || m.tracks(name)) && !slices.Contains(s.exportable, name) {
		s.exportable = append(s.exportable, name)
	}
	s.set(name, &v)
}

func (m *machine) setShellVariable(name string, to value) {
	s := m.process.shell
	name = s.target(name)
	label(to, name)
	m.change(name, func(v *shellVariable, when cond.Cond) { v.v = m.choose(when, to, v.v) })
	if s.exportsAll {
		m.export(name, true)
	}
	if v := s.variables[name]; v.onPurpose {
		m.touch(name)
	}
	if !m.tracks(name) {
		m.noteUse(name, name, to, func() value { return s.variables[name].valueOrNil() })
	}
}

// overwriteShellVariable gives a loop's variable its next value, whatever it held on other paths.
func (m *machine) overwriteShellVariable(name string, to value) {
	m.change(name, func(v *shellVariable, _ cond.Cond) { v.v = to })
}

func (m *machine) export(name string, exported bool) {
	if m.touch(name); m.tracks(name) {
		m.decisions++
	}
	m.change(name, func(v *shellVariable, when cond.Cond) {
		v.exported, v.onPurpose = m.If(when, cond.Of(exported), v.exported), true
	})
}

func (m *machine) unset(target value) {
	m.forEach(m.expand(target, 0), func(option value) {
		name := m.keyOf(option)
		if m.tracks(name.s) {
			m.decisions++
			if m.frame.fn.Name == "" && !m.muted && m.process.via == nil && !m.process.shell.inSubshell && m.unconditional() {
				m.outcome.Unset[name.s] = name.at
			}
		}
		if hole.Known(name.s) && name.s != "" {
			m.noteRemoval(name)
			m.change(name.s, func(v *shellVariable, when cond.Cond) {
				v.v, v.exported = m.choose(when, null{}, v.v), m.And(v.exported, when.Not())
				if v.local {
					m.noteAttempt(name.s, "unsetting a local variable uncovers the exported one")
				}
			})
			return
		}
		doubt := m.And(m.path, m.marked(taintListed))
		for _, key := range m.tracked {
			if name.s != m.otherName.hole && mayEqual(name.s, key) {
				m.change(key, func(v *shellVariable, _ cond.Cond) { v.exported = m.And(v.exported, doubt.Not()) })
			}
		}
	})
}

// makeLocal hides a variable until the list of hidden ones is restored.
func (m *machine) makeLocal(name string, hidden *[]shadowed) {
	s := m.process.shell
	if slices.ContainsFunc(*hidden, func(h shadowed) bool { return h.name == name }) {
		return
	}
	*hidden = append(*hidden, shadowed{name, s.variables[name]})
	if s.target(name) != name {
		s.set(name, nil)
	}
	outer := m.shellVariable(name)
	m.change(name, func(v *shellVariable, _ cond.Cond) {
		*v = shellVariable{v: null{}, exported: outer.exported, onPurpose: outer.onPurpose, made: m.path, local: true, outer: outer}
	})
}

// withAssignments runs a command with the assignments that precede it.
func (m *machine) withAssignments(assigns []ir.ShellAssign, run func()) {
	var hidden []shadowed
	for i := range assigns {
		v := m.assignedValue(&assigns[i])
		if name := assigns[i].Name; hole.Known(name) {
			m.makeLocal(name, &hidden)
			m.frame.at = assigns[i].Span
			m.export(name, true)
			m.setShellVariable(name, v)
		}
	}
	run()
	m.restore(hidden)
}

// exportedEnv returns the environment of the shell's children.
func (m *machine) exportedEnv() *record {
	s := m.process.shell
	env := m.clone(m.process.env)
	for _, name := range s.exportable {
		v := s.variables[name]
		if v == nil {
			continue
		}
		e := env.find(name)
		if e == nil {
			e = &entry{key: &text{s: name}}
			env.insert(e)
		}
		*e = m.exportedEntry(name, v)
		env.scrubbed = env.scrubbed || !m.Implies(m.path, e.when)
	}
	if s.extended {
		m.spread(env, &unknown{})
	}
	return env
}

func (m *machine) exportedEntry(name string, v *shellVariable) entry {
	visible := m.And(v.exported, m.where(v.v, func(option value) cond.Cond { return cond.Of(!isNull(option) && !isContainer(option)) }))
	// Shell text is written for the variables that its launch exports. A script may only happen to use the same name.
	given := m.process.env.find(name)
	sure := v.onPurpose || m.process.inline && given != nil && !isInherited(given.v) && m.Implies(m.path, given.when)
	e := entry{key: &text{s: name, at: v.at, listed: isInherited(v.v)}, when: visible, v: v.v, assigned: !sure}
	if v.outer != nil && !m.Implies(m.path, visible) {
		outer := m.exportedEntry(name, v.outer)
		if !m.Possible(m.path, visible) {
			return outer
		}
		e.v, e.when = m.choose(visible, v.v, outer.v), m.Or(visible, outer.when)
	}
	return e
}

// declaration is what export, local or declare asks for.
type declaration struct {
	local, export, unexport, associative, array, reference bool
}

func (m *machine) runDeclare(n *ir.Declare) cond.Cond {
	s := m.process.shell
	d := declaration{export: n.Verb == "export", local: s.locals != nil && n.Verb != "export" && n.Verb != "readonly"}
	for i := range n.Args {
		arg := &n.Args[i]
		if arg.Name != "" {
			m.assignShell(arg, d)
			continue
		}
		for _, it := range m.fields(arg.Value, false) {
			word := m.stringOf(it.v)
			if !strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "+") {
				m.under(it.when, func() { m.declareWord(it.v, d) })
				continue
			}
			if strings.ContainsAny(word, "fFp") {
				return m.Or(cond.Of(s.functions[m.stringOf(m.joined(n.Args[len(n.Args)-1].Value))] != nil), m.maybe())
			}
			d.read(word, n.Verb)
		}
	}
	return cond.True
}

func (d *declaration) read(flags, verb string) {
	has := func(letter string) bool { return strings.Contains(flags, letter) }
	if has("x") || has("n") && verb == "export" {
		d.export = flags[0] == '-' && has("x")
		d.unexport = !d.export
	}
	d.local, d.reference = d.local && !has("g"), d.reference || has("n") && verb != "export"
	d.associative, d.array = d.associative || has("A"), d.array || has("a")
}

// declareWord declares a variable whose name was expanded: export "$name=$value".
func (m *machine) declareWord(word value, d declaration) {
	m.forEach(m.expand(word, 0), func(option value) {
		t := m.keyOf(option)
		name, rest, assigns := cutAssignment(t.s)
		if !hole.Known(name) || name == "" {
			m.process.shell.extended = m.process.shell.extended || d.export && name != ""
			return
		}
		var v value
		if assigns {
			v = m.like(t, rest)
		}
		m.declare(name, v, d)
	})
}

func (m *machine) declare(name string, v value, d declaration) {
	s := m.process.shell
	if d.local {
		m.makeLocal(name, s.locals)
	}
	if t, ok := v.(*text); ok && d.reference && isIdentifier(t.s) && s.target(t.s) != name {
		s.set(name, &shellVariable{v: null{}, refersTo: s.target(t.s)})
		return
	}
	if d.export || d.unexport {
		m.export(name, d.export)
	}
	switch {
	case v != nil:
		m.setShellVariable(name, v)
	case d.associative:
		m.setShellVariable(name, m.newRecord())
	case d.array:
		m.setShellVariable(name, m.newList())
	case d.local:
		m.noteAttempt(name, "a local variable with no value leaves the exported one to children")
	}
}

func (m *machine) assignShell(a *ir.ShellAssign, d declaration) {
	var v value
	if !a.Naked {
		v = m.assignedValue(a)
	}
	if m.frame.at = a.Span; hole.Known(a.Name) {
		m.declare(a.Name, v, d)
	}
}

func (m *machine) assignedValue(a *ir.ShellAssign) value {
	switch {
	case a.IsArray && len(a.Keys) > 0:
		table := m.newRecord()
		if a.Append {
			m.spread(table, m.shellVariable(a.Name).v)
		}
		for i := range min(len(a.Keys), len(a.Array)) {
			m.put(table, m.keyOf(m.joined(a.Keys[i])), cond.True, m.joined(a.Array[i]))
		}
		return table
	case a.IsArray:
		added := m.fieldsOfAll(a.Array)
		if m.telling(m.listOf(added), 1) {
			m.decisions++
		}
		if a.Append {
			added = append(m.arrayItems(a.Name), added...)
		}
		return m.listOf(added)
	case a.Index != nil:
		if table, ok := m.narrow(m.shellVariable(a.Name).v).(*record); ok {
			m.put(table, m.keyOf(m.joined(*a.Index)), m.since(table.made), m.joined(a.Value))
			return table
		}
		return m.listOf(append(m.arrayItems(a.Name), item{when: cond.True, v: m.joined(a.Value)}))
	case a.Append:
		return m.concat(m.readShellVariable(m.newText(a.Name)), m.joined(a.Value))
	}
	return m.joined(a.Value)
}

// arrayItems returns the items of an array. One that was never assigned is empty, as arrays are not inherited.
func (m *machine) arrayItems(name string) (items []item) {
	for _, o := range m.options(m.shellVariable(name).v) {
		switch v := o.v.(type) {
		case *text:
			items = append(items, item{when: m.relative(o.when), v: v})
		case *record:
			items = m.appendItems(items, o.when, m.view(v, "values"), 0)
		case *unknown:
			if v.variable == nil || m.process.shell.partial {
				items = m.appendItems(items, o.when, v, 0)
			}
		default:
			items = m.appendItems(items, o.when, v, 0)
		}
	}
	return items
}
