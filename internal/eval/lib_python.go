package eval

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
)

func (m *machine) callPython(name string, c *call) value {
	first := m.arg(c, 0)
	arg := func(position int) value { return orNull(m.arg(c, position)) }
	switch name {
	case "os.getenv":
		return m.withDefault(m.getenv(m.argument(c, 0, "key")), m.argument(c, 1, "default"))
	case "os.putenv", "os.unsetenv":
		m.changeUnmirrored(arg(0), m.arg(c, 1))
		return null{}
	case "os.getpid", "os.getppid", "contextvars.ContextVar", "threading.local", "threading.get_ident":
		return &unknown{taint: taintEvidence}
	case "sys.exit", "exit", "quit", "os._exit":
		return m.exit(first)
	case "shutil.which":
		return m.lookPath(arg(0))
	case "str", "os.fspath", "os.fsdecode", "os.fsencode", "int", "os.path.abspath", "os.path.realpath", "os.path.normpath", "os.path.expanduser",
		"os.path.expandvars", "re.escape", "iter", "staticmethod", "types.MappingProxyType":
		return orNull(first)
	case "typing.cast":
		return arg(1)
	case "textwrap.dedent", "inspect.cleandoc":
		return m.mapText(arg(0), dedent)
	case "pathlib.Path", "pathlib.PurePath", "pathlib.PosixPath", "os.path.join":
		return m.joinPath(valuesOf(c.args.items)...)
	case "os.path.dirname":
		return m.folderOf(arg(0))
	case "os.path.basename":
		return m.baseOf(arg(0))
	case "shlex.quote", "pipes.quote", "repr":
		return m.shellQuote(arg(0))
	case "shlex.join", "subprocess.list2cmdline":
		return m.shellJoin(arg(0))
	case "shlex.split":
		return m.shellSplit(arg(0))
	case "re.compile":
		if m.arg(c, 1) != nil || c.named != nil {
			return m.patternOf(m.concat(m.newText("(?i)"), arg(0)))
		}
		return m.patternOf(arg(0))
	case "re.match", "re.search", "re.fullmatch":
		return m.callPattern(arg(0), lastName(name), m.forward(c))
	case "fnmatch.fnmatch", "fnmatch.fnmatchcase":
		return m.matchGlob(arg(0), arg(1))
	case "open", "io.open":
		return m.openFile(arg(0))
	case "tempfile.NamedTemporaryFile":
		return m.openFile(&unknown{})
	case "functools.partial":
		return m.bound(arg(0), m.forward(c))
	case "asyncio.to_thread", "anyio.to_thread.run_sync":
		var result value
		m.concurrently(func() { result = m.apply(arg(0), m.forward(c)) })
		return result
	case "asyncio.run", "asyncio.wait_for", "asyncio.create_task", "asyncio.shield":
		return arg(0)
	case "super":
		return m.superObject()
	case "getattr":
		return m.getattr(arg(0), arg(1), m.arg(c, 2))
	}
	if strings.HasSuffix(name, "Options") || name == "types.SimpleNamespace" {
		options := m.dictionary(c)
		options.typ = ir.Type{Name: name}
		return options
	}
	return m.callPythonCollections(name, c, arg)
}

func (m *machine) callPythonCollections(name string, c *call, arg func(int) value) value {
	switch name {
	case "dict", "collections.OrderedDict":
		return m.dictionary(c)
	case "collections.ChainMap":
		layers := valuesOf(c.args.items)
		slices.Reverse(layers)
		return m.merged(layers...)
	case "dict.fromkeys":
		return m.merged(m.mapItems(arg(0), func(key value, _ number) (value, cond.Cond) { return m.newList(key, arg(1)), cond.True }))
	case "list", "tuple", "sorted", "reversed":
		return m.listOf(m.items(arg(0), 0))
	case "set", "frozenset":
		return m.newSet(arg(0))
	case "copy.deepcopy":
		return m.copyOf(arg(0))
	case "copy.copy":
		if arg(0) == value(m.process.env) {
			return arg(0)
		}
		return m.copyOf(arg(0))
	case "dataclasses.replace":
		changed := m.copyOf(m.resolve(arg(0), follow))
		if r, ok := changed.(*record); ok && c.named != nil {
			m.spread(r, c.named)
		}
		return changed
	case "len":
		return m.length(arg(0))
	case "bool":
		return m.truth(arg(0))
	case "any":
		return m.some(arg(0), true)
	case "all":
		return m.some(arg(0), false).Not()
	case "filter":
		if isNull(arg(0)) {
			return m.filter(arg(1), lib("bool"), true)
		}
		return m.filter(arg(1), arg(0), true)
	case "map":
		return m.mapWith(arg(1), arg(0))
	case "next":
		return m.find(arg(0), &builtin{call: func(*call) value { return cond.True }})
	case "enumerate":
		return m.mapItems(arg(0), func(v value, position number) (value, cond.Cond) { return m.newList(position, v), cond.True })
	case "itertools.chain":
		return m.flatten(c.args)
	case "itertools.chain.from_iterable":
		return m.flatten(arg(0))
	case "isinstance":
		return m.isInstance(arg(0), arg(1))
	}
	return nil
}

func (m *machine) dictionary(c *call) *record {
	r := m.merged(valuesOf(c.args.items)...)
	if c.named != nil {
		m.spread(r, c.named)
	}
	return r
}

func (m *machine) isInstance(v, types value) cond.Cond {
	names := []value{types}
	if l, ok := types.(*list); ok {
		names = valuesOf(l.items)
	}
	return m.where(m.resolve(v, glance), func(option value) cond.Cond {
		kind := typeName(option)
		if kind == "" || kind == "object" {
			return m.atom(m.taintOf(option, 1) &^ (taintListed | taintKey | taintEvidence))
		}
		wanted := map[string][]lib{"string": {"str"}, "array": {"list", "tuple", "collections.abc.Sequence"}}[kind]
		return cond.Of(slices.ContainsFunc(wanted, func(name lib) bool { return slices.Contains(names, value(name)) }))
	})
}

// typeName returns the kind of a value as JavaScript names it, with "array" for a list, or "" if it is not known.
func typeName(v value) string {
	switch v := v.(type) {
	case *text:
		return "string"
	case *list:
		return "array"
	case *record:
		return "object"
	case *function, *builtin:
		return "function"
	case null:
		return "undefined"
	case *unknown:
		if v.variable != nil && v.read == nil && v.variable.name[0] != '#' {
			return "string"
		}
	}
	return ""
}

func (m *machine) getattr(object, name, fallback value) value {
	attribute, ok := m.constant(name)
	if !ok {
		return m.derive(object, name)
	}
	return m.choose(m.maybe(), m.member(object, attribute, ir.Type{}), fallback)
}

// superObject returns what `super` means in the running method.
func (m *machine) superObject() value {
	ancestors, self := m.super()
	methods := m.newRecord()
	methods.typ = ir.Type{Name: "super"}
	for _, ancestor := range ancestors {
		for _, method := range ancestor.decl.Methods {
			if f := m.findMethod(ancestors, method.Name, self); f != nil {
				m.put(methods, m.newText(method.Name), cond.True, f)
			}
		}
	}
	return methods
}

// changeUnmirrored is putenv, or with no value unsetenv.
func (m *machine) changeUnmirrored(name, v value) {
	if m.muted {
		return
	}
	when := m.path
	m.noteAttempt(m.stringOf(name), "os.putenv and os.unsetenv do not change os.environ, from which the child's environment is made")
	m.touch(m.stringOf(name))
	m.process.unmirrored = append(m.process.unmirrored, func(env *record) {
		m.under(when, func() {
			if v == nil {
				m.remove(env, name)
			} else {
				m.store(env, name, v)
			}
		})
	})
}

func dedent(s string) string {
	lines := strings.Split(s, "\n")
	margin := len(s)
	for _, line := range lines {
		if content := strings.TrimLeft(line, " \t"); content != "" {
			margin = min(margin, len(line)-len(content))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(margin, len(line)):]
	}
	return strings.Join(lines, "\n")
}

// formatBraces is str.format.
func (m *machine) formatBraces(format *text, c *call) value {
	var parts []value
	rest, next := strings.NewReplacer("{{", "\x00", "}}", "\x01").Replace(format.s), 0
	for {
		before, field, found := strings.Cut(rest, "{")
		parts = append(parts, m.like(format, strings.NewReplacer("\x00", "{", "\x01", "}").Replace(before)))
		if field, rest, _ = strings.Cut(field, "}"); !found {
			return m.concat(parts...)
		}
		var v value
		switch {
		case field == "":
			v = m.arg(c, next)
			next++
		case len(field) == 1 && '0' <= field[0] && field[0] <= '9':
			v = m.arg(c, int(field[0]-'0'))
		default:
			v = m.argument(c, -1, field)
		}
		if v == nil {
			v = &unknown{}
		}
		parts = append(parts, v)
	}
}
