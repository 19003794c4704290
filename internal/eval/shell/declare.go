package shell

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/util/lists"
)

// declaration is what export, local or declare asks for.
type declaration struct {
	local, export, unexport, associative, array, reference, readOnly bool
}

func (m *Model) runDeclare(n *ir.Declare) cond.Cond {
	s := m.shell()
	d := declaration{export: n.Verb == "export", local: s.locals != nil && n.Verb != "export" && n.Verb != "readonly", readOnly: n.Verb == "readonly"}
	for i := range n.Args {
		arg := &n.Args[i]
		if arg.Name != "" {
			m.assignShell(arg, d)
			continue
		}
		for _, it := range m.fields(arg.Value, false) {
			word := m.StringOf(it.Value)
			if !strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "+") {
				m.Under(it.When, func() { m.declareWord(it.Value, d) })
				continue
			}
			if word == "-p" && s.output != nil {
				if len(n.Args) == 1 {
					m.printExported(n.Span)
				}
				m.printDeclarations(n.Args[i+1:])
				return m.Maybe()
			}
			if last := n.Args[len(n.Args)-1].Name; word == "-p" && m.Tracks(last) {
				return m.Exists(m.readShellVariable(m.NewText(last)))
			}
			if d.export && strings.Contains(word, "f") {
				for _, function := range n.Args[i+1:] {
					s.exportedFunctions = lists.Union(s.exportedFunctions, function.Name)
				}
			}
			if strings.ContainsAny(word, "fFp") {
				return m.Or(cond.Of(s.functions[m.StringOf(m.joined(n.Args[len(n.Args)-1].Value))] != nil), m.Maybe())
			}
			d.read(word, n.Verb)
		}
	}
	return cond.True
}

// printDeclarations is declare -p, which prints the lines that give another shell the same variables.
func (m *Model) printDeclarations(names []ir.ShellAssign) {
	for _, arg := range names {
		v := m.shellVariable(arg.Name)
		if !isIdentifier(arg.Name) || value.IsContainer(v.v) {
			m.print(m.Concat(&value.Unknown{}, m.NewText("\n")))
			continue
		}
		flags := m.Choose(v.exported, m.NewText("declare -x "), m.NewText("declare -- "))
		m.print(m.Concat(flags, &value.Text{String: arg.Name + `="`, At: arg.Span, Born: m.Clock}, m.Narrow(v.v), m.NewText("\"\n")))
	}
}

// printExported is export -p, as far as it lists keys and variables with a value of the project's own.
func (m *Model) printExported(at ir.Span) {
	for _, e := range m.ExportedEnv().Entries {
		if name := e.Key.String; isIdentifier(name) && (m.Identifies(name) || !value.IsInherited(e.Value)) && m.Possible(m.Path, e.When) {
			m.printDeclarations([]ir.ShellAssign{{Span: at, Name: name}})
		}
	}
}

func (d *declaration) read(flags, verb string) {
	has := func(letter string) bool { return strings.Contains(flags, letter) }
	if has("x") || has("n") && verb == "export" {
		d.export = flags[0] == '-' && has("x")
		d.unexport = !d.export
	}
	d.local, d.reference = d.local && !has("g"), d.reference || has("n") && verb != "export"
	d.associative, d.array, d.readOnly = d.associative || has("A"), d.array || has("a"), d.readOnly || has("r")
}

// declareWord declares a variable whose name was expanded: export "$name=$value".
func (m *Model) declareWord(word value.Value, d declaration) {
	m.ForEach(m.Expand(word, value.Cached), func(option value.Value) {
		t := m.KeyOf(option)
		name, rest, assigns := value.CutAssignment(t.String)
		if !hole.Known(name) || name == "" {
			if s := m.shell(); d.export && name != "" {
				s.extended, s.extendedBy = true, s.extendedBy|m.TaintOf(m.ValueOf(name), 2)&value.TaintParam
			}
			if name != "" && (d.unexport || d.export && assigns && rest == "") {
				m.unset(m.ValueOf(name))
			}
			m.DoubtKeys(m.SpelledIn(t, value.Cached))
			return
		}
		var v value.Value
		if assigns {
			v = m.Like(t, rest)
		}
		m.declare(name, v, d)
	})
}

func (m *Model) declare(name string, v value.Value, d declaration) {
	s := m.shell()
	if d.local {
		m.makeLocal(name, s.locals)
		m.change(name, func(v *shellVariable, _ cond.Cond) { v.declaredIn = m.Frame })
	}
	if t, ok := v.(*value.Text); ok && d.reference && isIdentifier(t.String) && s.target(t.String) != name {
		s.set(name, &shellVariable{v: value.Null{}, refersTo: s.target(t.String)})
		return
	}
	if d.export || d.unexport {
		m.export(name, d.export)
	}
	switch {
	case v != nil:
		m.setShellVariable(name, v)
	case d.associative:
		m.setShellVariable(name, m.NewRecord())
	case d.array:
		m.setShellVariable(name, m.NewList())
	case d.local:
		m.NoteAttempt(name, "a local variable with no value leaves the exported one to children")
	}
	if d.readOnly && m.Tracks(name) {
		m.change(name, func(v *shellVariable, when cond.Cond) { v.readOnly = m.Or(v.readOnly, when) })
	}
}

func (m *Model) assignShell(a *ir.ShellAssign, d declaration) {
	var v value.Value
	if !a.Naked {
		v = m.assignedValue(a)
	}
	switch m.Frame.At = a.Span; {
	case !hole.Known(a.Name):
	case strings.HasPrefix(a.Name, ir.CaseSubject):
		m.subjects[m.subjectNamed(a.Name)] = v
	case a.IsArray && m.PlainlyRelevant(v, 1):
		// The words of a command line must stay together.
		m.Carefully(func() { m.declare(a.Name, v, d) })
	default:
		m.declare(a.Name, v, d)
	}
}

func (m *Model) assignedValue(a *ir.ShellAssign) value.Value {
	switch {
	case a.IsArray && len(a.Keys) > 0:
		table := m.NewRecord()
		if a.Append {
			m.Spread(table, m.shellVariable(a.Name).v)
		}
		for i := range min(len(a.Keys), len(a.Array)) {
			m.Put(table, m.KeyOf(m.joined(a.Keys[i])), cond.True, m.joined(a.Array[i]))
		}
		return table
	case a.IsArray:
		added := m.fieldsOfAll(a.Array)
		if m.PlainlyRelevant(m.ListOf(added), 1) {
			m.decisions++
		}
		if a.Append {
			added = slices.Concat(m.itemsToExtend(a.Name), added)
		}
		return m.ListOf(added)
	case a.Index != nil:
		if table, ok := m.Narrow(m.shellVariable(a.Name).v).(*value.Record); ok {
			m.Put(table, m.KeyOf(m.joined(*a.Index)), m.Since(table.Made), m.joined(a.Value))
			return table
		}
		array := m.ListOf(m.arrayItems(a.Name))
		m.StoreItem(array, m.numeric(m.joined(*a.Index)), m.joined(a.Value))
		return array
	case a.Append:
		return m.Concat(m.readShellVariable(m.NewText(a.Name)), m.joined(a.Value))
	}
	return m.joined(a.Value)
}
