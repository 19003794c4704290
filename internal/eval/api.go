package eval

import (
	"maps"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/seen"
)

// shape says how a launch API is told what to run.
type shape uint8

const (
	// listOrString is an argument list, or a string that the shell option makes shell text.
	listOrString shape = iota
	// listOrShell is an argument list or shell text.
	listOrShell
	shellString
	// spreadArgs is the program and its arguments, one by one.
	spreadArgs
	// programAndArgs is the program, and then perhaps a list of its arguments.
	programAndArgs
	// programAndArgv is the program, and then a list that starts with its name again. programAndEach is that list spread.
	programAndArgv
	programAndEach
	// nodeModule is a script for node, and then perhaps its arguments.
	nodeModule
	// goCommand makes an exec.Cmd, and startsCommand starts one.
	goCommand
	startsCommand
)

// launchAPI describes a library function that starts a process.
type launchAPI struct {
	shape shape
	// from is the position of the command. env is that of the environment if above 0, and with lastEnv it comes last.
	from, env int
	lastEnv   bool
	// attributes means that the argument at env is a struct with the field Env.
	attributes bool
	rules      envRules
	// execa lays the environment over the process's unless extendEnv is false.
	execa bool
	// replaces means that the call does not return, and detaches that the process runs on unless it is waited for.
	replaces, detaches bool
}

var launchAPIs = map[ir.Language]map[string]launchAPI{
	ir.Go: expandNames(map[string]launchAPI{
		"os/exec.Command golang.org/x/sys/execabs.Command":               {shape: goCommand},
		"os/exec.CommandContext golang.org/x/sys/execabs.CommandContext": {shape: goCommand, from: 1},
		"os/exec.Cmd": {shape: goCommand},
		"syscall.Exec golang.org/x/sys/unix.Exec": {shape: programAndArgv, env: 2, rules: envRules{nilIsEmpty: true, firstWins: true}},
		"syscall.ForkExec syscall.StartProcess":   {shape: programAndArgv, env: 2, attributes: true, detaches: true, rules: envRules{nilIsEmpty: true, firstWins: true}},
		"os.StartProcess":                         {shape: programAndArgv, env: 2, attributes: true, detaches: true, rules: envRules{firstWins: true}},
		"github.com/creack/pty.Start github.com/creack/pty.StartWithSize github.com/creack/pty.StartWithAttrs " +
			"github.com/creack/pty/v2.Start github.com/creack/pty/v2.StartWithSize": {shape: startsCommand},
	}),
	ir.Python: expandNames(map[string]launchAPI{
		"subprocess.run subprocess.call subprocess.check_call subprocess.check_output": {shape: listOrString},
		"subprocess.Popen psutil.Popen": {shape: listOrString, detaches: true},
		"subprocess.getoutput subprocess.getstatusoutput os.system os.popen asyncio.create_subprocess_shell " +
			"asyncio.subprocess.create_subprocess_shell pexpect.run": {shape: shellString},
		"asyncio.create_subprocess_exec asyncio.subprocess.create_subprocess_exec": {shape: spreadArgs},
		"anyio.open_process anyio.run_process trio.run_process trio.lowlevel.open_process pty.spawn " +
			"ptyprocess.PtyProcess.spawn ptyprocess.PtyProcessUnicode.spawn": {shape: listOrShell},
		"pexpect.spawn pexpect.spawnu pexpect.popen_spawn.PopenSpawn": {shape: programAndArgs},
		"os.execv os.execvp":             {shape: programAndArgv, replaces: true},
		"os.execve os.execvpe":           {shape: programAndArgv, env: 2, replaces: true},
		"os.execl os.execlp":             {shape: programAndEach, replaces: true},
		"os.execle os.execlpe":           {shape: programAndEach, lastEnv: true, replaces: true},
		"os.spawnv os.spawnvp":           {shape: programAndArgv, from: 1},
		"os.spawnve os.spawnvpe":         {shape: programAndArgv, from: 1, env: 3},
		"os.spawnl os.spawnlp":           {shape: programAndEach, from: 1},
		"os.spawnle os.spawnlpe":         {shape: programAndEach, from: 1, lastEnv: true},
		"os.posix_spawn os.posix_spawnp": {shape: programAndArgv, env: 2, detaches: true},
	}),
	ir.JavaScript: expandNames(map[string]launchAPI{
		"child_process.spawn child_process.spawnSync child_process.execFile child_process.execFileSync " +
			"cross-spawn cross-spawn.spawn cross-spawn.sync": {shape: programAndArgs},
		"child_process.exec child_process.execSync Bun.$ bun.$ zx.$ shelljs.exec": {shape: shellString},
		"child_process.fork": {shape: nodeModule},
		"execa execa.execa execa.execaSync execa.sync nano-spawn":                           {shape: programAndArgs, execa: true},
		"execa.execaCommand execa.execaCommandSync execa.command execa.commandSync execa.$": {shape: shellString, execa: true},
		"execa.execaNode execa.node":                                                        {shape: nodeModule, execa: true},
		"node-pty.spawn @lydell/node-pty.spawn @homebridge/node-pty-prebuilt-multiarch.spawn bun-pty.spawn": {
			shape: programAndArgs, rules: envRules{undefinedIsText: true},
		},
		"Bun.spawn Bun.spawnSync bun.spawn bun.spawnSync": {shape: listOrString},
	}),
}

// expandNames gives each of the names in a key, which spaces separate, an entry of its own.
func expandNames[T any](grouped map[string]T) map[string]T {
	table := map[string]T{}
	for names, entry := range grouped {
		for _, name := range strings.Fields(names) {
			table[name] = entry
		}
	}
	return table
}

// MayLaunch reports whether a function's own text shows a way to start a process.
func (e *Evaluator) MayLaunch(fn *ir.Func) bool {
	summary, language := e.Index.Summary(fn), e.Index.Language(fn.File)
	if summary.UsesLib(func(name string) bool { return e.isLaunchCall(language, name) }) || slices.ContainsFunc(paneCommands, summary.Says) {
		return true
	}
	if language == ir.JavaScript {
		return summary.Names("spawn") && e.Index.Mentions(fn.File, "pty")
	}
	return language == ir.Python && e.Index.Mentions(fn.File, "libtmux") && slices.ContainsFunc(slices.Collect(maps.Keys(libtmuxCommands)), summary.Names)
}

// isLaunchCall reports whether a library's name is that of a call which starts a process.
func (e *Evaluator) isLaunchCall(language ir.Language, name string) bool {
	_, ok := launchAPIs[language][name]
	pack, _ := e.sdkEntryPoint(name)
	return ok || pack != nil
}

// LaunchWords returns words of which a file that uses a launch API must contain one.
func (e *Evaluator) LaunchWords(language ir.Language) []string {
	found := slices.Clone(paneCommands)
	add := func(name string) {
		library, function := name, ""
		if dot := strings.LastIndexByte(name, '.'); dot > strings.LastIndexByte(name, '/') {
			library, function = name[:dot], name[dot+1:]
		}
		switch library {
		case "os", "syscall", "asyncio", "asyncio.subprocess":
			if library = function; name == "os.system" || name == "os.popen" {
				// These words are all over comments. Imported by name, they come with "from os import".
				library = "." + function
			}
		case "Bun", "bun":
			library = strings.TrimSuffix(library+"."+function, "$")
		}
		if !slices.Contains(found, library) {
			found = append(found, library)
		}
	}
	for name := range launchAPIs[language] {
		add(name)
	}
	for _, pack := range e.Catalog.Packs {
		for _, entry := range pack.SDK {
			add(entry.Call)
		}
	}
	return append(found, "libtmux", "pty", "from os import", `from "bun"`, `from 'bun'`)
}

func (e *Evaluator) sdkEntryPoint(name string) (*catalog.Pack, catalog.EntryPoint) {
	for _, pack := range e.Catalog.Packs {
		for _, entry := range pack.SDK {
			if entry.Call == name {
				return pack, entry
			}
		}
	}
	return nil, catalog.EntryPoint{}
}

// callLaunchAPI starts the process that a library call does, and returns nil if the call starts none.
func (m *machine) callLaunchAPI(name string, c *call) value {
	if pack, entry := m.sdkEntryPoint(name); pack != nil {
		return m.callSDK(pack, entry, c)
	}
	api, ok := launchAPIs[m.language()][name]
	switch {
	case !ok:
		return nil
	case api.shape != goCommand && api.shape != startsCommand && c.used && m.soughtProgram(c.args) != nil:
		return m.outputOf(name, m.soughtProgram(c.args))
	case api.shape == goCommand:
		return m.newCommand(m.rest(c, api.from))
	case api.shape == startsCommand:
		m.startCommand(m.arg(c, 0), false)
		return &unknown{}
	case m.muted, m.settled(c.at):
		return &unknown{}
	}
	options := m.launchOptions(api, c)
	if api.execa {
		api.rules.merges = m.optionIs(options, "extendEnv", cond.True)
	}
	l := m.newLaunching(m.envArgument(api, c, options), api.rules)
	l.background = api.detaches || m.optionIs(options, "detached", cond.False) == cond.True
	l.stdin = m.knownInput(options)
	m.launchShape(l, api, c, options)
	if api.replaces {
		m.end()
	}
	return &unknown{launches: *l.started}
}

// launchOptions returns the keywords or the options object of a call, or nil.
func (m *machine) launchOptions(api launchAPI, c *call) value {
	if m.language() != ir.JavaScript {
		if c.named == nil {
			return nil
		}
		return c.named
	}
	items := m.items(c.args, follow)
	for i, it := range items {
		v := m.resolve(it.v, 0)
		isArguments := i == 1 && (api.shape == programAndArgs || api.shape == nodeModule) && (len(items) > 2 && !holds[*function](items[2].v) || !namesOptions(v))
		if holds[*record](v) || i > 0 && holds[*unknown](v) && !isArguments && !namesCallback(v) || it.spread {
			return v
		}
	}
	return nil
}

func (m *machine) envArgument(api launchAPI, c *call, options value) value {
	switch {
	case api.lastEnv:
		return m.nth(c.args, -1)
	case api.attributes:
		return m.field(m.deref(m.arg(c, api.env)), "Env")
	case api.env > 0:
		return m.argument(c, api.env, "env")
	case options == nil:
		return nil
	}
	return m.field(options, "env")
}

// optionIs returns the condition that an option is true, or fallback where the option is missing or not known.
func (m *machine) optionIs(options value, name string, fallback cond.Cond) cond.Cond {
	if options == nil {
		return fallback
	}
	return m.where(orNull(m.field(options, name)), func(v value) cond.Cond {
		if _, vague := v.(*unknown); vague || isNull(v) {
			return fallback
		}
		return m.truth(v)
	})
}

func (m *machine) knownInput(options value) value {
	if options != nil {
		if input := m.field(options, "input"); holds[*text](input) {
			return input
		}
	}
	return nil
}

func (m *machine) launchShape(l launching, api launchAPI, c *call, options value) {
	command := m.arg(c, api.from)
	for _, keyword := range []string{"args", "cmd", "command"} {
		if holder := options; holder != nil && (command == nil || command == holder) {
			if named := m.field(holder, keyword); named != nil {
				command = named
			}
		}
	}
	if command == nil {
		return
	}
	program := item{when: cond.True, v: command}
	switch api.shape {
	case shellString:
		m.runText(l, command, m.newList())
	case spreadArgs:
		m.start(l, c.args)
	case programAndArgv:
		m.start(l, m.listOf(slices.Concat([]item{program}, m.drop(m.items(m.arg(c, api.from+1), follow), 1))))
	case programAndEach:
		args := m.rest(c, api.from+2).items
		if api.lastEnv && len(args) > 0 {
			args = args[:len(args)-1]
		}
		m.start(l, m.listOf(slices.Concat([]item{program}, args)))
	case programAndArgs, nodeModule:
		m.launchProgramAndArgs(l, api, c, options, program)
	default:
		m.launchListOrString(l, command, m.Or(cond.Of(api.shape == listOrShell), m.optionIs(options, "shell", cond.False)), api.shape == listOrShell)
	}
}

func (m *machine) launchProgramAndArgs(l launching, api launchAPI, c *call, options value, program item) {
	argv := m.listOf([]item{program})
	if api.shape == nodeModule {
		argv.items = slices.Insert(argv.items, 0, item{when: cond.True, v: m.newText("node")})
	}
	args := m.argument(c, 1, "args")
	if args != nil && args != options && !holds[*function](args) && !holds[*record](args) {
		argv.items = m.appendItems(argv.items, cond.True, args, 0)
	} else if t, ok := program.v.(*text); ok && strings.Contains(t.s, " ") && (m.language() == ir.Python || api.execa) {
		m.runText(l, t, m.newList())
		return
	}
	// Code that asks for a shell on Windows alone runs the same program either way.
	if m.optionIs(options, "shell", cond.False) == cond.True {
		m.runText(l, m.joinItems(argv, m.newText(" ")), m.newList())
	} else {
		m.start(l, argv)
	}
}

func (m *machine) launchListOrString(l launching, command value, shell cond.Cond, listsAreArgv bool) {
	m.forEach(m.resolve(command, search), func(option value) {
		_, isText := option.(*text)
		_, isList := option.(*list)
		switch {
		case isText && m.Possible(m.path, shell), !isList && !listsAreArgv && m.relative(shell) == cond.True:
			m.runText(l, option, m.newList())
		case isText:
			m.start(l, m.newList(option))
		case isList && !listsAreArgv && m.relative(shell) == cond.True && m.language() == ir.Python:
			m.runText(l, m.nth(option.(*list), 0), m.newList())
		default:
			m.start(l, m.listOf(m.items(option, 0)))
		}
	})
}

func (m *machine) callSDK(pack *catalog.Pack, entry catalog.EntryPoint, c *call) value {
	if m.muted {
		return &unknown{}
	}
	path := strings.Split(entry.Env, ".")
	var env value
	if m.language() == ir.Python {
		env = m.argument(c, -1, path[0])
		if env == nil && !strings.HasSuffix(entry.Call, ".query") {
			env = m.arg(c, 0)
		}
		path = path[1:]
	} else {
		env = m.arg(c, 0)
	}
	for _, name := range path {
		if env != nil {
			env = m.field(env, name)
		}
	}
	l := m.newLaunching(env, envRules{merges: cond.Of(entry.Merges)})
	for _, name := range entry.Removes {
		m.remove(m.ownEnv(&l), m.newText(name))
	}
	m.emit(l, &seen.Launch{Kind: seen.Agent, Name: pack.Name(), Pack: pack, NamedAt: c.at, ThroughSDK: true})
	return &unknown{}
}

// libtmuxCommands maps libtmux's methods to tmux's commands, and to the keywords that take the pane's command.
var libtmuxCommands = expandNames(map[string][2]string{
	"new_session":        {"new-session", "window_command"},
	"new_window":         {"new-window", "window_shell"},
	"split_window split": {"split-window", "shell"},
	"send_keys":          {"send-keys", "cmd"},
	"set_environment":    {"set-environment", "name"},
})

// callTmuxBehind runs a call of unknown code whose arguments, or whose name in libtmux, show that it runs tmux.
func (m *machine) callTmuxBehind(c *call) {
	if m.muted {
		return
	}
	argv := m.newList(m.newText("tmux"))
	if known, ok := libtmuxCommands[c.name]; ok && m.ask.Mentions(m.frame.fn.File, "libtmux") && (c.name != "split" || c.named != nil) {
		m.libtmuxArguments(argv, known, c)
	} else {
		args := m.listOf(slices.DeleteFunc(slices.Clone(c.args.items), func(it item) bool {
			u, ok := it.v.(*unknown)
			return ok && (u.name() == "ctx" || u.name() == "context")
		}))
		if len(args.items) > 0 && holds[*list](args.items[0].v) {
			args = m.listOf(m.items(args.items[0].v, 0))
		}
		first := slices.IndexFunc(args.items, func(it item) bool {
			t, ok := it.v.(*text)
			return ok && startsPane(t.s)
		})
		if first < 0 || first == len(args.items)-1 || !holds[*text](args.items[first+1].v) || !strings.HasPrefix(m.stringOf(args.items[first+1].v), "-") || logs(c.name) {
			return
		}
		argv.items = append(argv.items, args.items[first:]...)
	}
	m.start(m.newLaunching(nil, envRules{}), argv)
}

func (m *machine) libtmuxArguments(argv *list, known [2]string, c *call) {
	add := func(values ...value) {
		for _, v := range values {
			argv.add(cond.True, v)
		}
	}
	add(m.newText(known[0]))
	switch known[0] {
	case "send-keys":
		add(orNull(m.argument(c, 0, known[1])))
		argv.add(m.optionIs(m.launchOptions(launchAPI{}, c), "enter", cond.True), m.newText("Enter"))
	case "set-environment":
		add(orNull(m.argument(c, 0, known[1])), orNull(m.argument(c, 1, "value")))
	default:
		for _, it := range m.environList(m.merged(m.argument(c, -1, "environment"))).items {
			argv.add(it.when, m.newText("-e"))
			argv.add(it.when, it.v)
		}
		if command := m.argument(c, -1, known[1]); command != nil {
			add(command)
		}
	}
}
