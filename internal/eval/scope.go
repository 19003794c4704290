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

// module is a file whose top level has run.
type module struct {
	file  *ir.File
	scope *scope
	// frame is the top level's, in which its variables are worked out.
	frame    *frame
	imported bool
}

func (s *scope) define(name string, c *cell) {
	if s.cells == nil {
		s.cells = map[string]*cell{}
	}
	s.cells[name] = c
	s.order = append(s.order, name)
}

func (s *scope) find(name string) (*cell, *scope) {
	for ; s != nil; s = s.parent {
		if c := s.cells[name]; c != nil {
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
	return m.global(m.frame.scope.home(), name, 0)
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
		placeholder = v.s == "" && m.Index.Language(target.File) == ir.Go
	case *list:
		placeholder = len(v.items) == 0
	case *record:
		placeholder = len(v.entries) == 0 && v.class == nil && target.Name != "exports"
	case *unknown:
		v.taint |= taintKept
		return initial
	}
	if !placeholder && (isContainer(initial) || !slices.ContainsFunc(m.Index.Tops(target.File)[1:], func(fn *ir.Func) bool {
		return m.Index.Summary(fn).Reassigns(target.Name)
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
	c, owner := s.cells[name], s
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

// load returns a file as an imported module, or nil.
func (m *machine) load(path string) *module {
	if loaded, ok := m.process.modules[path]; ok {
		return loaded
	}
	file := m.Index.Program.File(path)
	if file == nil || file.Language == ir.Shell || m.depth >= maxCallDepth {
		return nil
	}
	m.aside(func() {
		m.path, m.alive, m.frame, m.muted, m.importing = cond.True, cond.True, nil, true, true
		m.approximate, m.concurrent, m.survey, m.deadline, m.limit = false, false, nil, 0, maxSteps
		m.runModule(file, true)
	})
	return m.process.modules[path]
}

// runMain runs a file as the program.
func (m *machine) runMain(path string) {
	if file := m.Index.Program.File(path); file != nil {
		m.runModule(file, false)
	}
}

func (m *machine) runModule(file *ir.File, imported bool) {
	f := m.push(file.Main, file.Language, nil)
	f.final = true
	f.scope.module = &module{file: file, scope: f.scope, frame: f, imported: imported}
	m.process.modules[file.Path] = f.scope.module
	// Go's declarations have no order, so all are made known before any is worked out.
	lazily := imported || file.Language == ir.Go
	for _, stmt := range file.Main.Body {
		if m.path != cond.False && !(lazily && m.putOff(stmt, imported)) {
			m.run(stmt)
		}
	}
	if !imported && file.Language == ir.Go {
		for _, name := range slices.Clone(f.scope.order) {
			if c := f.scope.cells[name]; c.initial != nil {
				m.writeCell(c, name, f.scope, m.eval(c.initial))
			}
		}
	}
	m.pop()
}

// putOff declares the variable that a top-level statement defines, to be worked out when it is first read.
func (m *machine) putOff(stmt ir.Stmt, shared bool) bool {
	assign, ok := stmt.(*ir.Assign)
	if !ok {
		return false
	}
	variable, ok := assign.Target.(*ir.Var)
	if !ok || m.frame.scope.cells[variable.Name] != nil {
		return false
	}
	if call, ok := assign.Value.(*ir.Call); ok {
		if callee, ok := call.Fun.(*ir.Lib); ok && strings.HasPrefix(callee.Name, "os.environ.") {
			return false
		}
	}
	m.frame.scope.define(variable.Name, &cell{initial: assign.Value, made: cond.True, at: assign.Span, shared: shared})
	return true
}

// global returns a top-level name of a module, wherever the module has it from.
func (m *machine) global(from *module, name string, depth int) value {
	if found := m.exported(from, name, depth); found != nil {
		return found
	}
	return &unknown{names: []string{name}}
}

func (m *machine) exported(from *module, name string, depth int) value {
	const maxReexports = 4
	if from == nil || depth > maxReexports {
		return nil
	}
	if c := from.scope.cells[name]; c != nil {
		return m.readCell(c, name, from.scope)
	}
	if c := from.scope.cells["exports"]; c != nil {
		exports := m.readCell(c, "exports", from.scope)
		if r, ok := exports.(*record); name == "default" && (!ok || len(r.entries) > 0 && r.find(name) == nil) {
			return exports
		}
		if found := m.field(exports, name); found != nil {
			return found
		}
	}
	for _, path := range from.file.Reexports {
		if !m.Index.Mentions(path, name) && !m.Index.Mentions(path, "export *") && !m.Index.Mentions(path, "import *") {
			continue
		}
		if found := m.exported(m.load(path), name, depth+1); found != nil {
			return found
		}
	}
	if folder, ok := strings.CutSuffix(from.file.Path, "__init__.py"); ok {
		for _, path := range []string{folder + name + ".py", folder + name + "/__init__.py"} {
			if m.Index.Language(path) == ir.Python {
				return m.importValue(path, "")
			}
		}
	}
	return nil
}

func (m *machine) importValue(path, name string) value {
	loaded := m.load(path)
	switch {
	case loaded == nil:
		return &unknown{names: []string{name}}
	case name == "":
		return loaded
	}
	return m.global(loaded, name, 0)
}
