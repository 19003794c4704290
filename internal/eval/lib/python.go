package lib

import (
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/table"
)

func pythonFunction(name string) function {
	if model := find(name, pythonFunctions, pythonCollections); model != nil {
		return model
	}
	if strings.HasSuffix(name, "Options") {
		return namespace
	}
	return nil
}

// pythonFunctions are the functions on the process, paths, strings and other functions.
var pythonFunctions = table.ByName(map[string]function{
	"platform.system": platform,
	"os.getenv": func(m *Model, c call) value.Value {
		return m.WithDefault(m.Getenv(m.Argument(c.Call, 0, "key")), m.Argument(c.Call, 1, "default"))
	},
	"os.putenv os.unsetenv": func(m *Model, c call) value.Value {
		m.changeUnmirrored(c.arg(0), m.Arg(c.Call, 1))
		return value.Null{}
	},
	"os.getpid": processID,
	"os.getppid contextvars.ContextVar threading.local threading.get_ident": evidence,
	"flask.abort":                 func(m *Model, _ call) value.Value { return m.ExitProcess(value.Number{Int: 1}) },
	"sys.exit exit quit os._exit": func(m *Model, c call) value.Value { return m.ExitProcess(m.Arg(c.Call, 0)) },
	"shutil.which":                func(m *Model, c call) value.Value { return m.lookPath(c.arg(0)) },
	"str os.fdopen os.fspath os.fsdecode os.fsencode int os.path.abspath os.path.realpath os.path.normpath " +
		"os.path.expanduser os.path.expandvars re.escape iter staticmethod types.MappingProxyType": firstArgument,
	"unittest.mock.patch.dict mock.patch.dict": patchEnvironment,
	"typing.cast":                      func(_ *Model, c call) value.Value { return c.arg(1) },
	"textwrap.dedent inspect.cleandoc": func(m *Model, c call) value.Value { return m.MapText(c.arg(0), dedent) },
	"pathlib.Path pathlib.PurePath pathlib.PosixPath os.path.join": func(m *Model, c call) value.Value {
		return m.JoinPath(value.ValuesOf(c.Args.Items)...)
	},
	"os.path.dirname":                    func(m *Model, c call) value.Value { return m.FolderOf(c.arg(0)) },
	"os.path.basename":                   func(m *Model, c call) value.Value { return m.BaseOf(c.arg(0)) },
	"shlex.quote pipes.quote":            func(m *Model, c call) value.Value { return m.quoteIfNeeded(c.arg(0)) },
	"string.Template":                    pythonTemplate,
	"repr":                               func(m *Model, c call) value.Value { return m.ShellQuote(c.arg(0)) },
	"json.dumps":                         quotedAsJSON,
	"shlex.join subprocess.list2cmdline": func(m *Model, c call) value.Value { return m.shellJoin(c.arg(0)) },
	"shlex.split":                        func(m *Model, c call) value.Value { return m.shellSplit(c.arg(0)) },
	"re.compile":                         func(m *Model, c call) value.Value { return pythonPattern(m, c.arg(0), m.Argument(c.Call, 1, "flags")) },
	"re.match re.search re.fullmatch": func(m *Model, c call) value.Value {
		return m.callPattern(pythonPattern(m, c.arg(0), m.Argument(c.Call, 2, "flags")), ir.LastName(c.qualified), m.forward(c.Call))
	},
	"re.sub re.split": func(m *Model, c call) value.Value {
		return m.callPattern(pythonPattern(m, c.arg(0), nil), ir.LastName(c.qualified), m.forward(c.Call))
	},
	"fnmatch.fnmatch fnmatch.fnmatchcase": func(m *Model, c call) value.Value { return m.MatchGlob(c.arg(0), c.arg(1)) },
	"open io.open os.open aiofiles.open":  func(m *Model, c call) value.Value { return m.openFile(c.arg(0)) },
	"tempfile.NamedTemporaryFile":         func(m *Model, _ call) value.Value { return m.openFile(&value.Unknown{}) },
	"tempfile.mkstemp": func(m *Model, _ call) value.Value {
		name := &value.Unknown{}
		return m.NewList(m.openFile(name), name)
	},
	"os.write": func(m *Model, c call) value.Value { return m.write(c.arg(0), c.arg(1)) },
	"os.rename os.replace shutil.move shutil.copy shutil.copy2 shutil.copyfile": copyFile,
	"io.StringIO": func(m *Model, c call) value.Value {
		buffer := m.NewRecord()
		buffer.Type = ir.Type{Name: c.qualified}
		if initial := m.Arg(c.Call, 0); initial != nil {
			m.write(buffer, initial)
		}
		return buffer
	},
	"print": func(m *Model, c call) value.Value {
		if target := m.Argument(c.Call, -1, "file"); value.Holds[*value.Record](target) {
			return m.writeLine(target, c.Args)
		}
		return nil
	},
	"functools.partial": func(m *Model, c call) value.Value { return m.bound(c.arg(0), m.forward(c.Call)) },
	"asyncio.to_thread anyio.to_thread.run_sync": func(m *Model, c call) value.Value {
		var result value.Value
		m.Concurrently(func() { result = m.Apply(c.arg(0), m.forward(c.Call)) })
		return result
	},
	"asyncio.run asyncio.wait_for asyncio.create_task asyncio.shield": firstArgument,
	"super":                 func(m *Model, _ call) value.Value { return m.superObject() },
	"getattr":               func(m *Model, c call) value.Value { return m.getattr(c.arg(0), c.arg(1), m.Arg(c.Call, 2)) },
	"types.SimpleNamespace": namespace,
})

// namespace makes an object whose attributes are its keywords, as an SDK's options are.
func namespace(m *Model, c call) value.Value {
	options := m.dictionary(c.Call)
	options.Type = ir.Type{Name: c.qualified}
	return options
}

// patchEnvironment changes the process's environment for the block of a with statement, and then undoes all changes to it.
func patchEnvironment(m *Model, c call) value.Value {
	if name, _ := m.Constant(c.arg(0)); name != "os.environ" && c.arg(0) != value.Value(m.Process.Env) {
		return nil
	}
	return &interp.Enclosure{Around: func(block func()) {
		before, added := m.CloneRecord(m.Process.Env), m.dictionary(m.forward(c.Call))
		m.Under(m.optionIs(added, "clear", cond.False), func() { m.clear(m.Process.Env) })
		added.Discard(func(e *value.Entry) bool { return e.Key.String == "clear" })
		m.Spread(m.Process.Env, added)
		block()
		if m.ChangeProcessEnv(m.NewText(""), false) {
			m.Process.Env = before
		}
	}}
}

func (m *Model) getattr(object, name, fallback value.Value) value.Value {
	attribute, ok := m.Constant(name)
	if !ok {
		return m.Derive(object, name)
	}
	member := m.Member(object, attribute, ir.Type{})
	return m.Choose(m.Exists(member), member, fallback)
}

// superObject returns what `super` means in the running method.
func (m *Model) superObject() value.Value {
	ancestors, self := m.Super()
	methods := m.NewRecord()
	methods.Type = ir.Type{Name: "super"}
	for _, ancestor := range ancestors {
		for _, method := range ancestor.Decl.Methods {
			if f := m.FindMethod(ancestors, method.Name, self); f != nil {
				m.Put(methods, m.NewText(method.Name), cond.True, f)
			}
		}
	}
	return methods
}

// changeUnmirrored is putenv, or with no value unsetenv.
func (m *Model) changeUnmirrored(name, v value.Value) {
	if m.Muted {
		return
	}
	when := m.Path
	m.NoteAttempt(m.StringOf(name), "os.putenv and os.unsetenv do not change os.environ, from which the child's environment is made")
	m.Touch(m.StringOf(name))
	m.Process.Unmirrored = append(m.Process.Unmirrored, func(env *value.Record) {
		m.Under(when, func() {
			if v == nil {
				m.Remove(env, name)
			} else {
				m.Store(env, name, v)
			}
		})
	})
}

// pythonPattern returns a regular expression with its flags, which are taken to ignore case. A verbose one is unknown.
func pythonPattern(m *Model, source, flags value.Value) value.Value {
	if flags != nil && strings.ContainsAny(m.StringOf(source), " \n") {
		return m.Derive(source)
	}
	asInGo := m.Lift(source, func(known value.Value) value.Value {
		return m.MapText(known, func(s string) string { return strings.ReplaceAll(s, `\Z`, `\z`) })
	})
	return m.patternOf(asInGo, flags != nil)
}
