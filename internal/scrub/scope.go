package scrub

import (
	"path"
	"slices"

	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// file holds the scopes of a file's top functions, the top level first.
type file struct {
	*ir.File
	scopes []*scope
}

func (f *file) baseName() string { return path.Base(f.Path) }

// scope knows what the names in a top function may stand for, on any path.
type scope struct {
	*Finder
	file *file
	fn   *ir.Func
	// bindings holds the values of variables and, under ".name", of fields.
	bindings map[string][]binding
	params   []string
	// passed holds the expressions and variables that are used as an environment, whatever they are called.
	passed map[any]bool
	// sourced holds the base names of the scripts that it sources.
	sourced []string

	environments map[ir.Node]bool
	spellings    map[ir.Node]*spelling
}

// binding is a value that a name is given, or a collection that it gets an item of.
type binding struct {
	value ir.Node
	// loop is set where the name is a loop's variable.
	loop *ir.Range
	at   ir.Span
	// guards are the conditions under which it is assigned.
	guards []guard
}

// Tops returns the functions of a file that no other function encloses, with its top level first.
func (f *Finder) Tops(name string) (tops []*ir.Func) {
	for _, s := range f.fileAt(name).scopes {
		tops = append(tops, s.fn)
	}
	return tops
}

func (f *Finder) fileAt(name string) *file {
	if f.files[name] == nil {
		lowered := &file{File: f.program.File(name)}
		if f.files[name] = lowered; lowered.File != nil {
			for _, fn := range index.TopsOf(lowered.File) {
				lowered.scopes = append(lowered.scopes, &scope{Finder: f, file: lowered, fn: fn})
			}
		}
	}
	return f.files[name]
}

// scopeOf returns the scope of the top function that is or holds fn.
func (f *Finder) scopeOf(fn *ir.Func) *scope {
	scopes := f.fileAt(fn.File).scopes
	i := slices.IndexFunc(scopes, func(s *scope) bool { return s.fn == fn })
	if i < 0 {
		i = 1 + slices.IndexFunc(scopes[1:], func(s *scope) bool { return s.fn.Contains(fn.Span) })
	}
	return scopes[i].bound()
}

func (s *scope) top() *scope { return s.file.scopes[0].bound() }

func (s *scope) shell() bool { return s.file.Language == ir.Shell }

// inspect visits the function's nodes. The top level leaves out the file's functions.
func (s *scope) inspect(visit func(ir.Node, []guard)) {
	guarded(s.fn.Body, nil, func(node ir.Node, guards []guard) bool {
		visit(node, guards)
		return ir.FuncOf(node) == nil || s.fn != s.file.Main
	})
}

func (s *scope) bound() *scope {
	if s.bindings == nil {
		s.bindings, s.passed = map[string][]binding{}, map[any]bool{}
		s.environments, s.spellings = map[ir.Node]bool{}, map[ir.Node]*spelling{}
		for _, param := range s.fn.Params {
			s.params = append(s.params, param.Name)
			s.bind(param.Name, binding{value: param.Default})
		}
		s.inspect(s.noteBinding)
	}
	return s
}

func (s *scope) bind(name string, b binding) {
	if name != "" && b.value != nil {
		s.bindings[name] = append(s.bindings[name], b)
	}
}

func (s *scope) noteBinding(node ir.Node, guards []guard) {
	switch n := node.(type) {
	case *ir.Assign:
		for _, name := range targets(n.Target) {
			s.bind(name, binding{value: n.Value, at: n.Span, guards: guards})
		}
		if entry, ok := n.Target.(*ir.Index); ok && marksMember(n.Value) {
			s.bind(variable(entry.X), binding{value: entry.Key, at: n.Span})
		}
	case *ir.Range:
		for _, name := range slices.Concat(targets(n.Key), targets(n.Value)) {
			s.bind(name, binding{value: n.Over, loop: n})
		}
	case *ir.ShellFunc:
		s.bind(n.Func.Name+"()", binding{value: n})
	case *ir.Declare:
		s.bindShell(n.Args, guards)
	case *ir.Command:
		if len(n.Words) == 0 {
			s.bindShell(n.Assigns, guards)
		} else if verb := textOf(&n.Words[0]); len(n.Words) > 1 && (verb == "source" || verb == ".") {
			s.sourced = append(s.sourced, path.Base(textOf(&n.Words[1])))
		}
	case *ir.Call:
		s.bindCall(n)
	}
	s.notePassed(node)
}

func (s *scope) bindShell(assigns []ir.ShellAssign, guards []guard) {
	for i := range assigns {
		if a := &assigns[i]; a.IsArray {
			s.bind(a.Name, binding{value: &ir.Words{Span: a.Span, Words: a.Array}, at: a.Span, guards: guards})
		} else if !a.Naked {
			s.bind(a.Name, binding{value: &a.Value, at: a.Span, guards: guards})
		}
	}
}

// bindCall sees a collection filled, and treats items.forEach(item => …) and its like as loops.
func (s *scope) bindCall(call *ir.Call) {
	if lexicon.Appends(ir.NameOf(call.Fun)) {
		s.bind(variable(receiver(call)), binding{value: &ir.List{Span: call.Span, Items: call.Args}, at: call.Span})
	}
	if over, fn := callback(call); fn != nil && len(fn.Params) > 0 {
		s.bind(fn.Params[0].Name, binding{value: over, loop: &ir.Range{Span: fn.Span}})
	}
}

// targets returns the names under which an assignment's targets are bound.
func targets(target ir.Node) (names []string) {
	switch n := target.(type) {
	case *ir.List:
		for _, item := range n.Items {
			names = append(names, targets(item.Value)...)
		}
	case *ir.Member:
		names = []string{"." + n.Name}
	case *ir.Import:
		names = []string{n.Name}
	case *ir.Var:
		names = []string{n.Name}
	}
	return names
}
