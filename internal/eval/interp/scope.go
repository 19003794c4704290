package interp

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/semantics"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// Scope holds the variables of a function or a file.
type Scope struct {
	Cells  map[string]*cell
	Order  []string
	parent *Scope
	// module is set for a file's scope.
	module *module
}

type cell struct {
	Value value.Value
	Made  cond.Cond
	At    ir.Span
	// initial is the expression of a file's variable that has not been needed yet.
	initial ir.Expr
	// shared marks a variable of an imported file, which other code may have changed before this evaluation.
	shared bool
}

func (s *Scope) define(name string, c *cell) {
	if s.Cells == nil {
		s.Cells = map[string]*cell{}
	}
	s.Cells[name] = c
	s.Order = append(s.Order, name)
}

// own returns one of the scope's own variables, or nil.
func (s *Scope) own(name string) *cell {
	c := s.Cells[name]
	if c == nil && s.module != nil {
		if assign := s.module.definitions[name]; assign != nil {
			c = &cell{initial: assign.Value, Made: cond.True, At: assign.Span, shared: s.module.imported}
			s.define(name, c)
		}
	}
	return c
}

func (s *Scope) find(name string) (*cell, *Scope) {
	for ; s != nil; s = s.parent {
		if c := s.own(name); c != nil {
			return c, s
		}
	}
	return nil, nil
}

// IsInMain reports whether a scope lies in the module that was run, rather than in an imported one.
func (s *Scope) IsInMain() bool { return s.home() != nil && !s.home().imported }

// home returns the module that a scope lies in.
func (s *Scope) home() *module {
	for s.parent != nil {
		s = s.parent
	}
	return s.module
}

func (m *Machine) readVariable(name string) value.Value {
	if c, owner := m.Frame.Scope.find(name); c != nil {
		return m.readCell(c, name, owner)
	}
	return m.topLevel(m.Frame.Scope.home(), name)
}

func (m *Machine) readCell(c *cell, name string, owner *Scope) value.Value {
	if c.initial != nil {
		initial := c.initial
		c.initial, c.Value = nil, &value.Unknown{}
		m.Aside(func() {
			m.Path, m.Alive, m.Frame, m.Muted, m.Importing = cond.True, cond.True, owner.module.frame, true, true
			m.Approximate, m.survey, m.Deadline, m.Limit = false, nil, 0, limit.Steps
			m.Depth++
			if m.Frame.At = initial.At(); m.Depth < limit.CallDepth {
				c.Value = evalAsLoaded(m, owner.module, initial)
			}
			value.Label(c.Value, name)
		})
	}
	if c.shared && !m.Importing {
		c.shared = false
		target := index.Target{File: owner.module.file.Path, Name: name}
		if m.HoldsEnvOrCommand(c.Value, 0) || lexicon.EndsInEnvironment(name) {
			doubtEdited(m, target, c.Value)
		}
		c.Value = m.sharedValue(c.Value, target)
	}
	v := m.Narrow(c.Value)
	if owner.module != nil && owner.module.imported && !m.Muted {
		// Go's init may give a package's variable its value.
		isSetLater := value.Holds[*value.Unknown](v) && m.Ask.KeyField(index.Target{File: owner.module.file.Path, Name: name}) != Nowhere
		if isSetLater {
			v = m.Resolve(v, value.Global)
		}
		m.Observer.NoteEarlierReads(v, isSetLater)
	}
	switch known := v.(type) {
	case *value.Text:
		if owner.module != nil {
			// A constant counts as written where it is used.
			return &value.Text{String: known.String, At: known.At, Born: m.Clock, Listed: known.Listed}
		}
	case *value.Record:
		if known.Command != nil {
			m.Library.NoteCommandUse(known)
		}
	}
	return v
}

// sharedValue returns what a file's variable may hold once the program has been running for a while.
func (m *Machine) sharedValue(initial value.Value, target index.Target) value.Value {
	placeholder, growsByAssignment := false, false
	switch v := initial.(type) {
	case *Function, *Class, *module, value.Lib, *Builtin, *value.Pattern:
		return initial
	case value.Null:
		placeholder = true
	case *value.Text:
		placeholder = v.String == "" && semantics.Of(m.Ask.Language(target.File)).NullIsZero
	case *value.List:
		placeholder, growsByAssignment = len(v.Items) == 0, semantics.Of(m.Ask.Language(target.File)).NullIsZero
	case *value.Record:
		placeholder = len(v.Entries) == 0 && v.Class == nil && target.Name != "exports"
		m.forgetSettable(v, target)
	case *value.Unknown:
		v.Taint |= value.TaintKept
		return initial
	}
	reassigns := func(fn *ir.Func) bool { return !m.Ask.IsMain(fn) && m.Ask.Summary(fn).Reassigns(target.Name) }
	holdsEnv := !placeholder && isEnvironment(m, initial)
	if !placeholder && (value.IsContainer(initial) && !holdsEnv || !slices.ContainsFunc(m.Ask.Tops(target.File), reassigns)) {
		return initial
	}
	u := &value.Unknown{Names: []string{target.Name}, Taint: value.TaintKept, Stored: true}
	if r, ok := initial.(*value.Record); ok {
		u.Type = r.Type
	}
	return m.Lazy(u, func(e value.Effort) value.Value {
		if e < value.Global {
			return nil
		}
		switch stored := m.stored(target); {
		case holdsEnv:
			// Whether a launch comes after the assignment cannot be told.
			return m.Choose(m.Marked(value.TaintListed), initial, value.OrNull(stored))
		case !placeholder:
			return m.Choose(m.Maybe(), initial, stored)
		case growsByAssignment && len(m.Ask.Writers(target).Functions) == 0:
			return initial
		default:
			return stored
		}
	})
}

// forgetSettable makes unknown the fields of a file's object that wait for a value, or that the file assigns again.
func (m *Machine) forgetSettable(object *value.Record, target index.Target) {
	if object.Class != nil {
		unsettleKept(m, object)
	}
	if object.Class != nil || !semantics.Of(m.Ask.Language(target.File)).Properties || m.Inherits(object) {
		return
	}
	for _, e := range object.Entries {
		_, isText := e.Value.(*value.Text)
		assigns := func(fn *ir.Func) bool { return m.Ask.Summary(fn).MayAssign(target.Name, e.Key.String) }
		if e.Value == value.Value(value.Null{}) && e.Key.String != strings.ToUpper(e.Key.String) {
			e.Value = &value.Unknown{Names: []string{e.Key.String}}
		} else if isText && slices.ContainsFunc(m.Ask.Tops(target.File), assigns) {
			e.Value = m.Choose(m.Maybe(), e.Value, &value.Unknown{Names: []string{e.Key.String}})
		}
	}
}

func (m *Machine) writeVariable(name string, v value.Value, define bool) {
	s := m.Frame.Scope
	c, owner := s.own(name), s
	if c == nil && !define {
		c, owner = s.find(name)
	}
	if c == nil {
		c, owner = &cell{Made: m.Path}, s
		s.define(name, c)
	}
	m.writeCell(c, name, owner, v)
}

func (m *Machine) writeCell(c *cell, name string, owner *Scope, v value.Value) {
	value.Label(v, ir.PlainName(name))
	if owner.module != nil {
		m.noteStore(index.Target{File: owner.module.file.Path, Name: name}, owner, v)
	}
	if when := m.Since(c.Made); when == cond.True || c.Value == nil && c.initial == nil {
		c.Value, c.initial, c.shared = v, nil, owner.module != nil && owner.module.imported && m.Importing
	} else {
		if c.initial != nil || c.shared {
			m.readCell(c, name, owner)
		}
		c.Value = m.Choose(when, v, c.Value)
	}
	c.At = m.Frame.At
	m.Observer.NoteUse(ir.PlainName(name), c, v, func() value.Value { return c.Value })
}
