package lib

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/table"
)

// goPackages maps a package to the one whose models serve it too.
var goPackages = map[string]string{"bytes": "strings", "lo": "slices", "syscall": "os", "unix": "os", "ioutil": "os"}

// goFunction finds a model by its package's name, since forks and versions differ in the rest of the path.
func goFunction(name string) function {
	name = name[strings.LastIndexByte(name, '/')+1:]
	if library, member, _ := strings.Cut(name, "."); goPackages[library] != "" {
		name = goPackages[library] + "." + member
	}
	return find(name, goSystem, goStrings, goCollections, goOthers)
}

// goSystem are the functions on the process and its files.
var goSystem = table.ByName(map[string]function{
	"os.Environ": func(m *Model, _ call) value.Value { return m.EnvironList(m.Process.Env) },
	"os.Getenv":  func(m *Model, c call) value.Value { return m.WithDefault(m.Getenv(c.arg(0)), m.NewText("")) },
	"os.LookupEnv": func(m *Model, c call) value.Value {
		v := m.Getenv(c.arg(0))
		// Whether it exists is asked only if the second result is used.
		return m.NewList(m.WithDefault(v, m.NewText("")), m.OnDemand(func() value.Value { return m.Exists(v) }))
	},
	"os.Setenv": func(m *Model, c call) value.Value {
		m.Store(m.Process.Env, m.Resolve(c.arg(0), value.Deep), c.arg(1))
		return value.Null{}
	},
	"os.Unsetenv": func(m *Model, c call) value.Value {
		m.Remove(m.Process.Env, c.arg(0))
		return value.Null{}
	},
	"os.Clearenv": func(m *Model, _ call) value.Value {
		m.clear(m.Process.Env)
		return value.Null{}
	},
	"os.Executable": func(m *Model, _ call) value.Value {
		return m.NewList(&value.Unknown{Taint: value.TaintSelf}, &value.Unknown{})
	},
	"os.Getpid":                 processID,
	"os.Stdout.Fd":              func(*Model, call) value.Value { return value.Number{Int: 1} },
	"os.Getppid os.Getpgrp":     evidence,
	"os.Exit":                   func(m *Model, c call) value.Value { return m.ExitProcess(c.arg(0)) },
	"os.WriteFile":              writeFile,
	"os.Rename":                 copyFile,
	ir.Embed:                    func(m *Model, c call) value.Value { return m.embeddedText(m.StringOf(c.arg(0))) },
	"os.Create os.OpenFile":     func(m *Model, c call) value.Value { return m.NewList(m.openFile(c.arg(0)), &value.Unknown{}) },
	"os.CreateTemp os.TempFile": func(m *Model, c call) value.Value { return m.NewList(m.openFile(m.Derive(c.Args)), &value.Unknown{}) },
})

// goOthers are the built-in functions, and those on paths, patterns and flags.
var goOthers = table.ByName(map[string]function{
	"append": func(m *Model, c call) value.Value {
		return m.ListOf(slices.Concat(m.ItemsToExtend(c.arg(0)), m.Rest(c.Call, 1).Items))
	},
	ir.Send: func(m *Model, c call) value.Value {
		// The receiver of a command may still give it an environment.
		if r, ok := m.Narrow(c.arg(1)).(*value.Record); ok && r.Command != nil && r.Find("Env") == nil {
			m.StoreField(r, m.NewText("Env"), &value.Unknown{})
		}
		return value.Null{}
	},
	"len":  func(m *Model, c call) value.Value { return m.Length(c.arg(0)) },
	"make": func(m *Model, _ call) value.Value { return m.NewList() },
	"copy": func(m *Model, c call) value.Value {
		if target, ok := c.arg(0).(*value.List); ok {
			m.Extend(target, m.Items(c.arg(1), value.Cached))
		}
		return &value.Unknown{}
	},
	"clear": func(m *Model, c call) value.Value {
		if r, ok := c.arg(0).(*value.Record); ok {
			m.clear(r)
		}
		return value.Null{}
	},
	"cmp.Or": func(m *Model, c call) value.Value {
		var first value.Value = value.Null{}
		for _, it := range slices.Backward(c.Args.Items) {
			if value.IsNull(first) {
				first = it.Value
			} else {
				first = m.Choose(m.NonEmpty(it.Value), it.Value, first)
			}
		}
		return first
	},
	"exec.LookPath execabs.LookPath safeexec.LookPath filepath.Abs filepath.EvalSymlinks": func(m *Model, c call) value.Value {
		return m.NewList(c.arg(0), &value.Unknown{})
	},
	"filepath.Clean path.Clean filepath.ToSlash filepath.FromSlash": firstArgument,
	"filepath.Join path.Join":   func(m *Model, c call) value.Value { return m.JoinPath(value.ValuesOf(c.Args.Items)...) },
	"filepath.Dir path.Dir":     func(m *Model, c call) value.Value { return m.FolderOf(c.arg(0)) },
	"filepath.Base path.Base":   func(m *Model, c call) value.Value { return m.BaseOf(c.arg(0)) },
	"filepath.Match path.Match": func(m *Model, c call) value.Value { return m.NewList(m.MatchGlob(c.arg(1), c.arg(0)), value.Null{}) },
	"regexp.MustCompile":        func(m *Model, c call) value.Value { return m.PatternOf(c.arg(0)) },
	"regexp.Compile":            func(m *Model, c call) value.Value { return m.NewList(m.PatternOf(c.arg(0)), value.Null{}) },
	"regexp.MatchString": func(m *Model, c call) value.Value {
		return m.NewList(m.MatchPattern(c.arg(0), c.arg(1), "", ""), value.Null{})
	},
	"regexp.QuoteMeta bufio.NewWriter": firstArgument,
	"shellescape.Quote":                func(m *Model, c call) value.Value { return m.quoteIfNeeded(c.arg(0)) },
	"shellescape.QuoteCommand":         func(m *Model, c call) value.Value { return m.shellJoin(c.arg(0)) },
	"shellquote.Join":                  func(m *Model, c call) value.Value { return m.shellJoin(c.Args) },
	"shlex.Split shellquote.Split shellwords.Parse": func(m *Model, c call) value.Value {
		return m.NewList(m.shellSplit(c.arg(0)), &value.Unknown{})
	},
	"cobra.OnInitialize": func(m *Model, c call) value.Value {
		for _, hook := range value.ValuesOf(c.Args.Items) {
			m.Apply(hook, &interp.Call{At: c.At, Args: m.NewList()})
		}
		return value.Null{}
	},
	"template.New": goTemplate,
	"template.Must": func(m *Model, c call) value.Value {
		if results, ok := c.arg(0).(*value.List); ok {
			return m.Nth(results, 0)
		}
		return c.arg(0)
	},
	"sort.Strings": sortStrings,
	"sort.Slice":   nothing,
	"flag.String pflag.String pflag.StringP": func(m *Model, c call) value.Value {
		m.noteOptionDefault(c.Call)
		return m.Choose(m.Maybe(), &value.Unknown{Taint: value.TaintVaries}, m.flagDefault(c.Call))
	},
	"flag.Arg flag.Args": func(*Model, call) value.Value {
		return &value.Unknown{Taint: value.TaintEvidence | value.TaintVaries}
	},
	"sync.OnceFunc sync.OnceValues": firstArgument,
	"sync.OnceValue": func(m *Model, c call) value.Value {
		once := m.bound(c.arg(0), m.CallWith())
		run := once.Run
		once.Run = func(c *interp.Call) value.Value {
			return interp.CallCached(m.Machine, func() value.Value { return m.Resolve(run(c), value.Deep) })
		}
		return once
	},
})

// hasGoMethod reports whether a name is a method of a library's type rather than a field.
func (m *Model) hasGoMethod(r *value.Record, name string) bool {
	if r.Command != nil {
		return slices.Contains([]string{"Run", "Output", "CombinedOutput", "Start", "Wait", "Environ", "StdoutPipe"}, name)
	}
	return r.Type != ir.Type{} && r.Type.Name != "struct" && name != "Env"
}
