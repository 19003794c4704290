package lib

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/table"
)

// environNames are the names of the process's environment as an object.
var environNames = []string{"os.environ", "os.environb", "process.env", "Bun.env"}

// variables are the libraries' variables whose value is known.
var variables = table.ByName(map[string]func(*Model) value.Value{
	"__file__ __filename import.meta.url import.meta.filename import.meta.path": func(m *Model) value.Value { return m.OwnPath() },
	"__dirname import.meta.dirname import.meta.dir":                             func(m *Model) value.Value { return m.FolderOf(m.OwnPath()) },
	"__name__": func(m *Model) value.Value {
		if m.Frame.Scope.IsInMain() {
			return m.NewText("__main__")
		}
		return m.NewText("module")
	},
	"import.meta.main":               func(m *Model) value.Value { return cond.Of(!m.Importing) },
	"sys.executable":                 func(m *Model) value.Value { return m.NewText("python") },
	"process.execPath process.argv0": func(m *Model) value.Value { return m.NewText("node") },
	"os.Args sys.argv": func(m *Model) value.Value {
		return m.programArguments(&value.Unknown{Taint: value.TaintSelf | value.TaintEvidence})
	},
	"process.argv Bun.argv": func(m *Model) value.Value {
		return m.programArguments(m.NewText("node"), &value.Unknown{Taint: value.TaintSelf | value.TaintEvidence})
	},
	"Bun.main require.main.filename": func(*Model) value.Value { return &value.Unknown{Taint: value.TaintSelf} },
	// Node's own options do not change which script it runs.
	"process.execArgv": func(m *Model) value.Value { return m.NewList() },
	"process.pid":      func(m *Model) value.Value { return processID(m, call{}) },
	"process.ppid":     func(*Model) value.Value { return &value.Unknown{Taint: value.TaintEvidence} },
	"process.platform sys.platform os.name runtime.GOOS": func(m *Model) value.Value { return platform(m, call{}) },
	"os.EOL os.linesep": func(m *Model) value.Value { return m.NewText("\n") },
	"os.sep path.sep":   func(m *Model) value.Value { return m.NewText("/") },
})

// CopiesEnvironment reports whether an expression is written as the process's environment, or as a plain copy of it.
func (m *Model) CopiesEnvironment(expr ir.Expr) bool {
	switch n := expr.(type) {
	case *ir.Lib:
		return n.Name == "os.Environ" || slices.Contains(environNames, strings.TrimSuffix(n.Name, ".copy"))
	case *ir.Call:
		return m.CopiesEnvironment(n.Fun) || ir.NameOf(n.Fun) == "dict" && len(n.Args) == 1 && m.CopiesEnvironment(n.Args[0].Value)
	case *ir.Record:
		return len(n.Fields) == 1 && n.Fields[0].Key == nil && m.CopiesEnvironment(n.Fields[0].Value)
	}
	return false
}

// LibValue returns the value of a library's name.
func (m *Model) LibValue(name string) value.Value {
	for _, environ := range environNames {
		if rest, ok := strings.CutPrefix(name, environ); ok && (rest == "" || rest[0] == '.') {
			var v value.Value = m.Process.Env
			for member := range strings.SplitSeq(rest, ".") {
				if member != "" {
					v = m.Member(v, member, ir.Type{})
				}
			}
			return v
		}
	}
	if variable := variables[name]; variable != nil {
		return variable(m)
	}
	return value.Lib(name)
}

func (m *Model) programArguments(first ...value.Value) value.Value {
	args := m.NewList(first...)
	rest := m.OwnArguments()
	rest.Taint, rest.Variable, rest.Names = value.TaintEvidence|value.TaintVaries, nil, nil
	args.Items = append(args.Items, value.Item{When: cond.True, Value: rest, Spread: true})
	return args
}

// SplitLib returns the object and the key that a dotted library name ends in.
func (m *Model) SplitLib(name string) (object, key value.Value) {
	dot := max(0, strings.LastIndexByte(name, '.'))
	return m.LibValue(name[:dot]), m.NewText(ir.LastName(name))
}

// StoreLib assigns to a library's name. Only the process's environment is changed by that.
func (m *Model) StoreLib(name string, v value.Value) {
	if m.setDefaultEnv(name, v) {
		return
	}
	if name == "process.env" {
		replacement := m.Merged(v)
		// Variables that hold the old object keep it as it is.
		if m.Path == cond.True && !m.Muted {
			m.Process.Env = m.CloneRecord(m.Process.Env)
		}
		m.clear(m.Process.Env)
		m.Spread(m.Process.Env, replacement)
	} else if object, key := m.SplitLib(name); object == value.Value(m.Process.Env) {
		m.StoreField(m.Process.Env, key, v)
	}
}
