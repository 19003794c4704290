package eval

import (
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
)

// module is a file whose top level has run.
type module struct {
	file  *ir.File
	scope *scope
	// frame is the top level's, in which its variables are worked out.
	frame    *frame
	imported bool
	// definitions are the variables that are worked out when they are first read.
	definitions map[string]*ir.Assign
}

// layout is a file's top level, split into the definitions that can wait and the statements that must run.
type layout struct {
	definitions map[string]*ir.Assign
	rest        []ir.Stmt
}

func (e *Evaluator) layoutOf(file *ir.File) *layout {
	if known, ok := e.layouts.Load(file); ok {
		return known.(*layout)
	}
	l := &layout{definitions: map[string]*ir.Assign{}}
	for _, stmt := range file.Main.Body {
		if name, assign := definition(stmt); assign != nil && l.definitions[name] == nil {
			l.definitions[name] = assign
		} else {
			l.rest = append(l.rest, stmt)
		}
	}
	e.layouts.Store(file, l)
	return l
}

// definition returns the variable that a top-level statement defines, unless it may change the environment too.
func definition(stmt ir.Stmt) (string, *ir.Assign) {
	assign, ok := stmt.(*ir.Assign)
	if !ok {
		return "", nil
	}
	if call, ok := assign.Value.(*ir.Call); ok {
		if callee, ok := call.Fun.(*ir.Lib); ok && strings.HasPrefix(callee.Name, "os.environ.") {
			return "", nil
		}
	}
	if variable, ok := assign.Target.(*ir.Var); ok {
		return variable.Name, assign
	}
	return "", nil
}

// load returns a file as an imported module, or nil.
func (m *machine) load(path string) *module {
	if loaded, ok := m.process.modules[path]; ok {
		return loaded
	}
	file := m.ask.File(path)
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
	if file := m.ask.File(path); file != nil {
		m.runModule(file, false)
	}
}

func (m *machine) runModule(file *ir.File, imported bool) {
	f := m.push(file.Main, file.Language, nil)
	f.final = true
	f.scope.module = &module{file: file, scope: f.scope, frame: f, imported: imported}
	m.process.modules[file.Path] = f.scope.module
	body := file.Main.Body
	// Go's declarations have no order, so all are made known before any is worked out.
	if imported || file.Language == ir.Go {
		l := m.layoutOf(file)
		f.scope.module.definitions, body = l.definitions, l.rest
	}
	m.runAll(body)
	if !imported && file.Language == ir.Go {
		for _, stmt := range file.Main.Body {
			if name, assign := definition(stmt); assign != nil && f.scope.own(name).initial != nil {
				m.writeCell(f.scope.own(name), name, f.scope, m.eval(assign.Value))
			}
		}
	}
	m.pop()
}

// global returns a top-level name of a module, wherever the module has it from.
func (m *machine) global(from *module, name string) value {
	if found := m.exported(from, name, 0); found != nil {
		return found
	}
	return &unknown{names: []string{name}}
}

func (m *machine) exported(from *module, name string, depth int) value {
	const maxReexports = 4
	if from == nil || depth > maxReexports {
		return nil
	}
	if c := from.scope.own(name); c != nil {
		return m.readCell(c, name, from.scope)
	}
	if c := from.scope.own("exports"); c != nil {
		exports := m.readCell(c, "exports", from.scope)
		if r, ok := exports.(*record); name == "default" && (!ok || len(r.entries) > 0 && r.find(name) == nil) {
			return exports
		}
		if found := m.field(exports, name); found != nil {
			return found
		}
	}
	for _, path := range from.file.Reexports {
		if !m.ask.Mentions(path, name) && !m.ask.Mentions(path, "export *") && !m.ask.Mentions(path, "import *") {
			continue
		}
		if found := m.exported(m.load(path), name, depth+1); found != nil {
			return found
		}
	}
	if folder, ok := strings.CutSuffix(from.file.Path, "__init__.py"); ok {
		for _, path := range []string{folder + name + ".py", folder + name + "/__init__.py"} {
			if m.ask.Language(path) == ir.Python {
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
	return m.global(loaded, name)
}
