package eval

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
)

// scope holds the variables of a function or a file.
type scope struct {
	cells  map[string]*cell
	order  []string
	parent *scope
	// module is set for a file's scope.
	module *module
}

type cell struct {
	v    value
	made cond.Cond
	at   ir.Span
	// initial is the expression of a file's variable that has not been needed yet.
	initial ir.Expr
	// shared marks a variable of an imported file, which other code may have changed before this evaluation.
	shared bool
}

func (s *scope) define(name string, c *cell) {
	if s.cells == nil {
		s.cells = map[string]*cell{}
	}
	s.cells[name] = c
	s.order = append(s.order, name)
}

// own returns one of the scope's own variables, or nil.
func (s *scope) own(name string) *cell {
	c := s.cells[name]
	if c == nil && s.module != nil {
		if assign := s.module.definitions[name]; assign != nil {
			c = &cell{initial: assign.Value, made: cond.True, at: assign.Span, shared: s.module.imported}
			s.define(name, c)
		}
	}
	return c
}

func (s *scope) find(name string) (*cell, *scope) {
	for ; s != nil; s = s.parent {
		if c := s.own(name); c != nil {
			return c, s
		}
	}
	return nil, nil
}

func (s *scope) home() *module {
	for s.parent != nil {
		s = s.parent
	}
	return s.module
}

// plainName strips the suffix that a front end adds to a variable that shadows another.
func plainName(name string) string {
	if i := strings.IndexByte(name, '#'); i > 0 {
		return name[:i]
	}
	return name
}

func (m *machine) readVariable(name string) value {
	if c, owner := m.frame.scope.find(name); c != nil {
		return m.readCell(c, name, owner)
	}
	return m.global(m.frame.scope.home(), name)
}

func (m *machine) readCell(c *cell, name string, owner *scope) value {
	if c.initial != nil {
		initial := c.initial
		c.initial, c.v = nil, &unknown{}
		m.aside(func() {
			m.path, m.alive, m.frame, m.muted, m.importing = cond.True, cond.True, owner.module.frame, true, true
			m.approximate, m.survey, m.deadline, m.limit = false, nil, 0, maxSteps
			m.depth++
			if m.frame.at = initial.At(); m.depth < maxCallDepth {
				c.v = m.eval(initial)
			}
			label(c.v, name)
		})
	}
	if c.shared && !m.importing {
		c.shared = false
		c.v = m.sharedValue(c.v, index.Target{File: owner.module.file.Path, Name: name})
	}
	v := m.narrow(c.v)
	switch known := v.(type) {
	case *text:
		if owner.module != nil {
			// A constant counts as written where it is used.
			return &text{s: known.s, at: known.at, born: m.clock, listed: known.listed}
		}
	case *record:
		if known.command != nil {
			known.command.lastUse = m.control
		}
	}
	return v
}

// sharedValue returns what a file's variable may hold once the program has been running for a while.
func (m *machine) sharedValue(initial value, target index.Target) value {
	placeholder := false
	switch v := initial.(type) {
	case *function, *class, *module, lib, *builtin, *pattern:
		return initial
	case null:
		placeholder = true
	case *text:
		placeholder = v.s == "" && m.ask.Language(target.File) == ir.Go
	case *list:
		placeholder = len(v.items) == 0
	case *record:
		placeholder = len(v.entries) == 0 && v.class == nil && target.Name != "exports"
	case *unknown:
		v.taint |= taintKept
		return initial
	}
	if !placeholder && (isContainer(initial) || !slices.ContainsFunc(m.ask.Tops(target.File)[1:], func(fn *ir.Func) bool {
		return m.ask.Summary(fn).Reassigns(target.Name)
	})) {
		return initial
	}
	u := &unknown{names: []string{target.Name}, taint: taintKept}
	if r, ok := initial.(*record); ok {
		u.typ = r.typ
	}
	return m.later(u, func(e effort) value {
		if e < search {
			return nil
		}
		if placeholder {
			return m.stored(target)
		}
		return m.choose(m.maybe(), initial, m.stored(target))
	})
}

func (m *machine) writeVariable(name string, v value, define bool) {
	s := m.frame.scope
	c, owner := s.own(name), s
	if c == nil && !define {
		c, owner = s.find(name)
	}
	if c == nil {
		c, owner = &cell{made: m.path}, s
		s.define(name, c)
	}
	m.writeCell(c, name, owner, v)
}

func (m *machine) writeCell(c *cell, name string, owner *scope, v value) {
	label(v, plainName(name))
	if owner.module != nil {
		m.noteStore(index.Target{File: owner.module.file.Path, Name: name}, owner, v)
	}
	if when := m.since(c.made); when == cond.True || c.v == nil && c.initial == nil {
		c.v, c.initial, c.shared = v, nil, owner.module != nil && owner.module.imported && m.importing
	} else {
		if c.initial != nil || c.shared {
			m.readCell(c, name, owner)
		}
		c.v = m.choose(when, v, c.v)
	}
	c.at = m.frame.at
	m.noteUse(plainName(name), c, v, func() value { return c.v })
}
