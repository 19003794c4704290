// Package lib models the libraries of Go, Python and JavaScript, as tables by qualified name. They are not analysed.
package lib

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/process"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
)

// Model stands in for the libraries of Go, Python and JavaScript.
type Model struct {
	*process.Model
	commands  []*command
	handles   map[*value.Unknown]*handle
	retracted []*seen.Launch
	// defaultEnvs has the environment that each template tag was told to use.
	defaultEnvs map[string]value.Value
}

// Attach lets an evaluation call libraries.
func Attach(processes *process.Model) *Model {
	m := &Model{Model: processes, handles: map[*value.Unknown]*handle{}, defaultEnvs: map[string]value.Value{}}
	m.Library = m
	return m
}

func (m *Model) clear(r *value.Record) {
	for _, e := range slices.Clone(r.Entries) {
		m.Remove(r, e.Key)
	}
}

// CallLib calls a library's function.
func (m *Model) CallLib(name string, c *interp.Call) value.Value {
	if result := m.callLaunchAPI(name, c); result != nil {
		return result
	}
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		if object := m.LibValue(name[:dot]); !value.Holds[value.Lib](object) {
			method := *c
			method.Name = name[dot+1:]
			return m.CallMethod(object, ir.Type{}, &method)
		}
	}
	if model := functionOf(m.Language(), name); model != nil {
		if result := model(m, call{c, m, name}); result != nil {
			return result
		}
	}
	if host, _, isPath := strings.Cut(name, "/"); isPath && strings.Contains(host, ".") {
		return m.CallDependency(name, c)
	}
	return m.CallUnmodelled(name, c)
}

// UsesEnvironment reports whether a function's own text shows a change to the process's environment, or a use of all of it.
func (m *Model) UsesEnvironment(fn *ir.Func) bool {
	return m.Ask.Summary(fn).UsesLib(func(name string) bool { return slices.Contains(environmentChanges, name) })
}

var environmentChanges = []string{
	"os.Unsetenv", "os.Setenv", "os.Clearenv", "os.environ", "os.environ.pop", "os.environ.update", "os.environ.clear", "os.unsetenv", "process.env",
}

// bound returns a function that calls f with some arguments given in advance.
func (m *Model) bound(f value.Value, first *interp.Call) *interp.Builtin {
	launches := slices.ContainsFunc(value.OptionsOf(f), func(o value.Option) bool { return m.Launches(o.Value) })
	wraps, _ := m.Narrow(f).(*interp.Function)
	return &interp.Builtin{Launches: launches, Wraps: wraps, Run: func(c *interp.Call) value.Value {
		whole := *c
		whole.Args = m.ListOf(slices.Concat(first.Args.Items, c.Args.Items))
		if first.Named != nil {
			whole.Named = m.Merged(first.Named)
			if c.Named != nil {
				m.Spread(whole.Named, c.Named)
			}
		}
		return m.Apply(f, &whole)
	}}
}

// forward returns a call with the arguments of c after the first.
func (m *Model) forward(c *interp.Call) *interp.Call {
	return &interp.Call{At: c.At, Name: c.Name, Args: m.Rest(c, 1), Named: c.Named, Used: c.Used}
}

// lookPath returns where a program is found: for a launch, that is the program.
func (m *Model) lookPath(program value.Value) value.Value {
	return m.Choose(m.Maybe(), program, value.Null{})
}

// IsField reports whether r.name means an entry rather than a method of the language's own.
func (m *Model) IsField(r *value.Record, name string) bool {
	switch m.Language() {
	case ir.Python:
		return r.Class != nil || r.Type.Name != ""
	case ir.JavaScript:
		return r.Type != value.MapType && name != "hasOwnProperty"
	}
	return r.Type.File != "" || r.Find(name) != nil || !m.hasGoMethod(r, name)
}
