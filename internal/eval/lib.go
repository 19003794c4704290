package eval

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// The standard libraries are modelled, not analysed. This file has what the languages share.

// environNames are the names of the process's environment as an object.
var environNames = []string{"os.environ", "process.env", "Bun.env"}

// platform stands for the operating system's name. It is any but Windows, as in the choice of Go files.
const platform = "#platform"

// libValue returns the value of a library's name.
func (m *machine) libValue(name string) value {
	for _, environ := range environNames {
		if rest, ok := strings.CutPrefix(name, environ); ok && (rest == "" || rest[0] == '.') {
			var v value = m.process.env
			for member := range strings.SplitSeq(rest, ".") {
				if member != "" {
					v = m.member(v, member, ir.Type{})
				}
			}
			return v
		}
	}
	switch name {
	case "__file__", "__filename", "import.meta.url", "import.meta.filename", "import.meta.path":
		return m.ownPath()
	case "__dirname", "import.meta.dirname", "import.meta.dir":
		return m.folderOf(m.ownPath())
	case "__name__":
		if home := m.frame.scope.home(); home != nil && !home.imported {
			return m.newText("__main__")
		}
		return m.newText("module")
	case "import.meta.main":
		return cond.Of(!m.importing)
	case "sys.executable":
		return m.newText("python")
	case "process.execPath", "process.argv0":
		return m.newText("node")
	case "os.Args", "sys.argv":
		return m.programArguments(&unknown{taint: taintSelf | taintEvidence})
	case "process.argv", "Bun.argv":
		return m.programArguments(m.newText("node"), &unknown{taint: taintSelf | taintEvidence})
	case "process.pid", "process.ppid":
		return &unknown{taint: taintEvidence}
	case "process.platform", "sys.platform", "os.name", "runtime.GOOS":
		return m.inherited(platform, false)
	case "os.EOL", "os.linesep":
		return m.newText("\n")
	case "os.sep", "path.sep":
		return m.newText("/")
	}
	return lib(name)
}

func (m *machine) programArguments(first ...value) value {
	args := m.newList(first...)
	rest := m.inherited("#arguments", false)
	rest.taint, rest.variable, rest.names = taintEvidence, nil, nil
	args.items = append(args.items, item{when: cond.True, v: rest, spread: true})
	return args
}

// splitLib returns the object and the key that a dotted library name ends in.
func (m *machine) splitLib(name string) (object, key value) {
	dot := max(0, strings.LastIndexByte(name, '.'))
	return m.libValue(name[:dot]), m.newText(lastName(name))
}

func (m *machine) storeLib(name string, v value) {
	if name == "process.env" {
		replacement := m.merged(v)
		m.clear(m.process.env)
		m.spread(m.process.env, replacement)
	} else if object, key := m.splitLib(name); object == value(m.process.env) {
		m.storeField(m.process.env, key, v)
	}
}

func (m *machine) clear(r *record) {
	for _, e := range slices.Clone(r.entries) {
		m.remove(r, e.key)
	}
}

func (m *machine) callLib(name string, c *call) value {
	if result := m.callLaunchAPI(name, c); result != nil {
		return result
	}
	if name == "os.platform" || name == "platform.system" {
		return m.inherited(platform, false)
	}
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		if object := m.libValue(name[:dot]); !holds[lib](object) {
			method := *c
			method.name = name[dot+1:]
			return m.callMethod(object, ir.Type{}, &method)
		}
	}
	var result value
	switch m.language() {
	case ir.Go:
		result = m.callGo(name, c)
	case ir.Python:
		result = m.callPython(name, c)
	default:
		result = m.callJavaScript(name, c)
	}
	if result != nil {
		return result
	}
	return m.callOutside(c, nil)
}

// retrievers are the methods that give back something that their receiver holds.
var retrievers = []string{
	"get", "Get", "pop", "Pop", "popleft", "popitem", "shift", "splice", "slice", "find", "findLast", "at", "values", "items", "entries",
	"filter", "next", "get_nowait", "Load", "LoadAndDelete", "Front", "Back", "Remove", "setdefault",
}

// concurrentCalls run the function that they are given alongside their caller.
var concurrentCalls = []string{
	"Go", "AfterFunc", "HandleFunc", "HandlerFunc", "Thread", "Timer", "submit", "to_thread", "run_in_executor", "run_sync", "start_new_thread", "start_soon",
}

func logs(name string) bool {
	return lexicon.Any(name, "log", "logger", "print", "printf", "println", "debug", "info", "warn", "error", "errorf", "dumps", "stringify", "assert", "expect")
}

// callOutside calls code that is not known, of which from is the function or the object. The code may call back,
// fill in what it is pointed at, or take keys out of an environment.
func (m *machine) callOutside(c *call, from value) *unknown {
	result := m.derive(c.args, from)
	given := c.given()
	if c.named != nil {
		result.taint |= m.taintOf(c.named, 2) & contagious
	}
	result.names, result.taint = []string{c.name}, result.taint|taintComputed
	if slices.Contains(retrievers, c.name) {
		result.taint |= m.taintOf(from, 1) & taintKept
	}
	if lexicon.Any(c.name, "flock", "trylock", "lockf", "locked", "held") || c.name == "TryLock" || c.name == "Value" && len(given) == 1 && m.language() == ir.Go {
		result.taint |= taintEvidence
		m.takeLock(result, c)
	}
	m.callTmuxBehind(c)
	for _, arg := range given {
		switch v := m.narrow(arg).(type) {
		case *function:
			result.taint |= m.handOver(v, c, from) & (taintPoolEnv | markPoolMatch)
		case *pointer:
			if fallback := m.flagDefault(c); fallback != nil {
				v.set(fallback)
			}
			v.set(m.choose(m.maybe(), m.derive(c.args), v.get()))
		case *record:
			m.exposeRecord(v, c)
		}
	}
	return result
}

// takeLock makes evidence of a lock whose failure is an error or an exception, rather than false.
func (m *machine) takeLock(result *unknown, c *call) {
	if !lexicon.Any(c.name, "flock", "lockf") {
		return
	}
	held := m.marked(taintEvidence)
	if c.used {
		result.facts = &facts{exists: held.Not(), filled: cond.True}
	} else {
		m.alive = m.And(m.alive, m.Or(m.path.Not(), held))
	}
}

// flagDefault returns the default of a call that defines one of Go's string flags, or nil.
func (m *machine) flagDefault(c *call) value {
	if m.language() != ir.Go || !slices.Contains([]string{"String", "StringP", "StringVar", "StringVarP"}, c.name) || len(c.args.items) < 3 {
		return nil
	}
	return m.arg(c, -2)
}

// handOver gives a function to outside code, and returns the taint of what it gives that code.
func (m *machine) handOver(f *function, c *call, from value) (t taint) {
	concurrent := slices.Contains(concurrentCalls, c.name) || c.name == "map" && m.language() == ir.Python
	if m.notePutOff(f); m.muted || !f.local && (!concurrent || !m.ask.Followed(f.fn)) {
		return 0
	}
	before := m.concurrent
	m.concurrent = before || concurrent
	t = m.taintOf(m.callBack(f, []value{from}), 2)
	m.concurrent = before
	return t
}

func (m *machine) exposeRecord(r *record, c *call) {
	switch {
	case logs(c.name) || r.command != nil:
	case m.inherits(r):
		if !c.used && r != m.process.env && lexicon.Any(c.name, "scrub", "strip", "clean", "sanitize", "remove", "filter", "drop", "unset", "clear", "prepare", "apply") {
			m.remove(r, &unknown{})
		}
	case m.language() == ir.Go && lexicon.Any(c.name, "unmarshal", "decode", "scan", "parse", "load", "bind", "read"):
		filled := &unknown{typ: r.typ}
		for _, e := range r.entries {
			e.v = m.choose(m.maybe(), m.memberOfUnknown(filled, e.key.s, r.typ), e.v)
		}
		m.put(r, m.keyOf(filled), m.path, filled).spread = true
	}
}

func namesOptions(v value) bool {
	u, ok := v.(*unknown)
	return ok && slices.ContainsFunc(u.names, func(name string) bool { return lexicon.Any(name, "options", "opts", "opt", "config") })
}

func namesCallback(v value) bool {
	u, ok := v.(*unknown)
	return ok && lexicon.Any(u.name(), "callback", "cb", "done", "resolve", "handler")
}

// bound returns a function that calls f with some arguments given in advance.
func (m *machine) bound(f value, first *call) value {
	launches := slices.ContainsFunc(optionsOf(f), func(o option) bool { return m.launches(o.v) })
	return &builtin{launches: launches, call: func(c *call) value {
		whole := *c
		whole.args = m.listOf(slices.Concat(first.args.items, c.args.items))
		if first.named != nil {
			whole.named = m.merged(first.named)
			if c.named != nil {
				m.spread(whole.named, c.named)
			}
		}
		return m.apply(f, &whole)
	}}
}

// forward returns a call with the arguments of c after the first.
func (m *machine) forward(c *call) *call {
	return &call{at: c.at, name: c.name, args: m.rest(c, 1), named: c.named, used: c.used}
}

func (m *machine) exit(status value) value {
	if n, ok := status.(number); status != nil && (!ok || n.n != 0) {
		m.noteAct(seen.Fail, "", cond.True)
	}
	m.end()
	return null{}
}

// lookPath returns where a program is found: for a launch, that is the program.
func (m *machine) lookPath(program value) value { return m.choose(m.maybe(), program, null{}) }

var fileType = ir.Type{Name: "file"}

// openFile returns a handle whose writes are noted.
func (m *machine) openFile(name value) *record {
	file := m.newRecord()
	file.typ = fileType
	m.put(file, m.newText("name"), cond.True, name)
	return file
}

// projectPath reports whether a value is a path that is known to be one of the project's scripts.
func (m *machine) projectPath(v value) bool {
	t, ok := m.resolve(v, 0).(*text)
	return ok && (strings.HasPrefix(t.s, index.Root) || !hole.Known(t.s)) && m.ask.Script(t.s, m.frame.fn.File) != ""
}
