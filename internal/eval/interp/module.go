package interp

import (
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/semantics"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

// module is a file whose top level has run.
type module struct {
	file  *ir.File
	scope *Scope
	// frame is the top level's, in which its variables are worked out.
	frame    *Frame
	imported bool
	// definitions are the variables that are worked out when they are first read.
	definitions map[string]*ir.Assign
	moments     []moment
}

// layout is a file's top level, split into the definitions that can wait and the statements that must run.
type layout struct {
	definitions map[string]*ir.Assign
	rest        []ir.Stmt
	// imports has the offset at which it first imports each file.
	imports map[string]int32
}

func (e *Project) layoutOf(file *ir.File) *layout {
	if known, ok := e.layouts.Load(file); ok {
		return known.(*layout)
	}
	l := &layout{definitions: map[string]*ir.Assign{}, imports: map[string]int32{}}
	for _, stmt := range file.Main.Body {
		name, assign := definition(stmt)
		if path := importedBy(assign); path != "" && l.imports[path] == 0 {
			l.imports[path] = assign.End
		}
		if assign != nil && l.definitions[name] == nil {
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

// importedBy returns the file that a definition takes a name from, or "".
func importedBy(assign *ir.Assign) string {
	if assign == nil {
		return ""
	}
	source := assign.Value
	if member, ok := source.(*ir.Member); ok {
		source = member.X
	}
	if imported, ok := source.(*ir.Import); ok {
		return imported.File
	}
	return ""
}

// load returns a file as an imported module, or nil.
func (m *Machine) load(path string) *module {
	if loaded, ok := m.Process.modules[path]; ok {
		return loaded
	}
	file := m.Ask.File(path)
	if file == nil || semantics.Of(file.Language).Commands || m.Depth >= limit.CallDepth {
		return nil
	}
	epoch := epochOfImport(m, path)
	m.Aside(func() {
		m.Path, m.Alive, m.Frame, m.Muted, m.Importing = cond.True, cond.True, nil, true, true
		m.Approximate, m.Concurrent, m.survey, m.Deadline, m.Limit = false, false, nil, 0, limit.Steps
		m.runModule(file, true, epoch)
	})
	return m.Process.modules[path]
}

// RunMain runs a file as the program.
func (m *Machine) RunMain(path string) {
	if file := m.Ask.File(path); file != nil {
		m.runModule(file, false, m.Process.Epoch)
	}
}

func (m *Machine) runModule(file *ir.File, imported bool, epoch *Epoch) {
	f := m.Push(file.Main, file.Language, nil)
	f.Final = true
	f.Scope.module = &module{file: file, scope: f.Scope, frame: f, imported: imported}
	m.Process.modules[file.Path] = f.Scope.module
	body := file.Main.Body
	// Declarations that have no order are all made known before any is worked out.
	if imported || m.Semantics().UnorderedDeclarations {
		l := m.layoutOf(file)
		f.Scope.module.definitions, body = l.definitions, l.rest
	}
	runTopLevel(m, body, epoch)
	if !imported && m.Semantics().UnorderedDeclarations {
		for _, stmt := range file.Main.Body {
			if name, assign := definition(stmt); assign != nil && f.Scope.own(name).initial != nil {
				m.writeCell(f.Scope.own(name), name, f.Scope, m.eval(assign.Value))
			}
		}
	}
	m.Pop()
}

// topLevel returns a top-level name of a module, wherever the module has it from.
func (m *Machine) topLevel(from *module, name string) value.Value {
	if found := m.exported(from, name, 0); found != nil {
		return found
	}
	return &value.Unknown{Names: []string{name}}
}

func (m *Machine) exported(from *module, name string, depth int) value.Value {
	if from == nil || depth > limit.Reexports {
		return nil
	}
	if c := from.scope.own(name); c != nil {
		return m.readCell(c, name, from.scope)
	}
	if c := from.scope.own("exports"); c != nil {
		exports := m.readCell(c, "exports", from.scope)
		if r, ok := exports.(*value.Record); name == "default" && (!ok || len(r.Entries) > 0 && r.Find(name) == nil) {
			return exports
		}
		if found := m.Field(exports, name); found != nil {
			return found
		}
	}
	for _, path := range from.file.Reexports {
		if !m.Ask.Mentions(path, name) && !m.Ask.Mentions(path, "export *") && !m.Ask.Mentions(path, "import *") {
			continue
		}
		if found := m.exported(m.load(path), name, depth+1); found != nil {
			return found
		}
	}
	if folder, ok := strings.CutSuffix(from.file.Path, "__init__.py"); ok {
		for _, path := range []string{folder + name + ".py", folder + name + "/__init__.py"} {
			if semantics.Of(m.Ask.Language(path)).Submodules {
				return m.importValue(path, "")
			}
		}
	}
	return nil
}

func (m *Machine) importValue(path, name string) value.Value {
	loaded := m.load(path)
	switch {
	case loaded == nil:
		return &value.Unknown{Names: []string{name}}
	case name == "":
		return loaded
	}
	return m.topLevel(loaded, name)
}
