package lib

import (
	"maps"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/process"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// MayLaunch reports whether a function's own text shows a way to start a process.
func MayLaunch(e *interp.Project, fn *ir.Func) bool {
	summary, language := e.Index.Summary(fn), e.Index.Language(fn.File)
	if summary.UsesLib(func(name string) bool { return e.Catalog.IsLaunchCall(language, name) }) || slices.ContainsFunc(interp.PaneCommands, summary.Says) {
		return true
	}
	if language != ir.Go && (summary.UsesLib(e.Catalog.IsLaunchModule) || mayLoadLaunchModule(e, summary)) {
		return true
	}
	if language == ir.JavaScript {
		return summary.Names("spawn") && e.Index.Mentions(fn.File, "pty")
	}
	return language == ir.Python && e.Index.Mentions(fn.File, "libtmux") && slices.ContainsFunc(slices.Collect(maps.Keys(libtmuxCommands)), summary.Names)
}

// callLaunchAPI starts the process that a library call does, and returns nil if the call starts none.
func (m *Model) callLaunchAPI(name string, c *interp.Call) value.Value {
	if pack, entry := m.Catalog.SDKEntryPoint(name); pack != nil {
		return m.callSDK(pack, entry, c)
	}
	api, ok := m.Catalog.LaunchAPI(m.Language(), name)
	switch {
	case !ok && len(c.Args.Items) == 1 && m.setDefaultEnv(name, c.Args.Items[0].Value):
		return value.Null{}
	case !ok:
		return nil
	case api.Shape == catalog.EditorTerminal:
		return m.openTerminal(name, c)
	case api.Shape != catalog.GoCommand && api.Shape != catalog.StartsCommand && c.Used && m.soughtProgram(c.Args) != nil:
		return m.outputOf(name, m.soughtProgram(c.Args))
	case api.Shape == catalog.GoCommand:
		return m.newCommand(m.Rest(c, api.From))
	case api.Shape == catalog.StartsCommand:
		m.startCommand(m.Arg(c, 0), start{output: api.Output})
		return m.ptyOfCommand(m.Arg(c, 0))
	}
	return m.startWith(name, api, c, nil)
}

// startWith starts a process. bound holds the options that were given in advance, or is nil.
func (m *Model) startWith(name string, api catalog.LaunchAPI, c *interp.Call, bound value.Value) value.Value {
	if api.Tag && len(c.Args.Items) == 1 && value.Holds[*value.Record](m.Arg(c, 0)) {
		return m.withOptions(name, api, m.Merged(bound, m.Arg(c, 0)))
	}
	if m.Muted || m.IsSettled(c.At) {
		return &value.Unknown{}
	}
	own := m.launchOptions(api, c)
	options := own
	if bound != nil {
		options = m.Merged(bound, own)
	} else if api.Options != "" && own != nil {
		options = m.Field(own, api.Options)
	}
	rules := process.EnvRules{EnvRules: api.Rules, Merges: cond.Of(api.Merges)}
	if api.MergeOption != "" {
		rules.Merges = m.optionIs(options, api.MergeOption, cond.True)
	}
	start := func(env value.Value) []*seen.Launch {
		l := m.NewLaunching(env, rules)
		isOn := func(option string) bool { return m.optionIs(options, option, cond.False) == cond.True }
		l.Background = api.Detaches || isOn("detached") || api.Async && isOn("start_new_session") || api.Replaces && m.leavesSession()
		l.Captured = m.isCaptured(api, options) || l.Captured && api.Output != catalog.Terminal
		if api.Attributes {
			l.Captured = l.Captured || m.hasOtherOutput(m.Field(m.Deref(m.Arg(c, api.Env)), "Files"))
		}
		l.AsksCallers = l.AsksCallers || mayBeOverridden(m, options, "env")
		l.Call, l.Stdin = name, m.knownInput(options, "input")
		m.launchShape(l, api, c, own, options)
		return *l.Started
	}
	var launches []*seen.Launch
	env := m.givenEnv(name, api, c, options)
	m.afterFork(env == nil, options, func() { launches = start(env) })
	if api.Replaces {
		m.End()
	}
	if api.Output == catalog.Terminal && api.Async && slices.ContainsFunc(launches, waitsAtPrompt) {
		return m.ptyOf(&terminal{call: name, env: env, rules: rules, setup: m.NewText("")}, lists.Filter(launches, waitsAtPrompt))
	}
	if tagOf(name) != "bun.$" {
		started := &value.Unknown{Launches: launches}
		if command := m.Arg(c, api.From); name == "subprocess.Popen" && command != nil {
			// A supervisor starts the process again from this.
			started.Members = map[string]value.Value{"args": command}
		}
		return started
	}
	return m.provisional(launches, []string{"env"}, func(change *interp.Call) { start(m.Arg(change, 0)) })
}

// leavesSession reports whether the running function makes a daemon of its process.
func (m *Model) leavesSession() bool {
	return m.Ask.Summary(m.Frame.Func).UsesLib(func(name string) bool { return name == "os.setsid" })
}

// afterFork runs code in the child, once Python's preexec_fn has changed the environment that it inherits.
func (m *Model) afterFork(inherits bool, options value.Value, run func()) {
	var prepare value.Value
	if inherits && options != nil && m.Language() == ir.Python {
		prepare = m.Field(options, "preexec_fn")
	}
	f, ok := prepare.(*interp.Function)
	if !ok {
		run()
		return
	}
	parent, writes := m.Process.Env, len(m.Outcome.Writes)
	m.Process.Env = m.CloneRecord(parent)
	// As a closure, it is called at once rather than lazily.
	closure := *f
	closure.Local = true
	m.Apply(&closure, m.CallWith())
	m.Outcome.Writes = m.Outcome.Writes[:writes]
	run()
	m.Process.Env = parent
}

func (m *Model) launchShape(l process.Launching, api catalog.LaunchAPI, c *interp.Call, own, options value.Value) {
	if api.Shape == catalog.OwnProgram {
		m.Start(l, m.NewList(&value.Unknown{Taint: value.TaintSelf}))
		return
	}
	command := m.Arg(c, api.From)
	for _, keyword := range []string{"args", "cmd", "command"} {
		if holder := own; holder != nil && (command == nil || command == holder) {
			if named := m.Field(holder, keyword); named != nil {
				command = named
			}
		}
	}
	if command == nil {
		return
	}
	program := value.Item{When: cond.True, Value: command}
	if executable := m.executable(options); executable != nil {
		rest := m.Drop(m.Items(command, value.Deep), 1)
		if api.Shape == catalog.SpreadArgs {
			rest = m.Rest(c, 1).Items
		}
		m.Start(l, m.ListOf(slices.Concat([]value.Item{{When: cond.True, Value: executable}}, rest)))
		return
	}
	switch api.Shape {
	case catalog.ShellString:
		m.RunText(l, command, m.NewList())
	case catalog.SpreadArgs:
		m.Start(l, c.Args)
	case catalog.ProgramAndArgv:
		m.Start(l, m.ListOf(slices.Concat([]value.Item{program}, m.Drop(m.Items(m.Arg(c, api.From+1), value.Deep), 1))))
	case catalog.ProgramAndEach:
		args := m.Rest(c, api.From+2).Items
		if api.LastEnv && len(args) > 0 {
			args = args[:len(args)-1]
		}
		m.Start(l, m.ListOf(slices.Concat([]value.Item{program}, args)))
	case catalog.ProgramAndArgs, catalog.NodeModule:
		m.launchProgramAndArgs(l, api, c, own, options, program)
	default:
		m.launchListOrString(l, command, m.Or(cond.Of(api.Shape == catalog.ListOrShell), m.optionIs(options, "shell", cond.False)), api.Shape == catalog.ListOrShell)
	}
}

func (m *Model) launchProgramAndArgs(l process.Launching, api catalog.LaunchAPI, c *interp.Call, own, options value.Value, program value.Item) {
	argv := m.ListOf([]value.Item{program})
	if api.Shape == catalog.NodeModule {
		argv.Items = slices.Insert(argv.Items, 0, value.Item{When: cond.True, Value: m.NewText("node")})
	}
	args := m.Argument(c, 1, "args")
	if args != nil && args != own && !value.Holds[*interp.Function](args) && !value.Holds[*value.Record](args) {
		argv.Items = m.AppendItems(argv.Items, cond.True, args, value.Cached)
	} else if t, ok := program.Value.(*value.Text); ok && strings.Contains(t.String, " ") && (m.Language() == ir.Python || api.Tag) {
		m.RunText(l, t, m.NewList())
		return
	}
	// Code that asks for a shell on Windows alone runs the same program either way.
	if m.optionIs(options, "shell", cond.False) == cond.True {
		m.RunText(l, m.JoinItems(argv, m.NewText(" ")), m.NewList())
	} else {
		m.Start(l, argv)
	}
}

func (m *Model) launchListOrString(l process.Launching, command value.Value, shell cond.Cond, listsAreArgv bool) {
	m.ForEach(m.Resolve(command, value.Global), func(option value.Value) {
		_, isText := option.(*value.Text)
		_, isList := option.(*value.List)
		switch {
		case isText && m.Possible(m.Path, shell), !isList && !listsAreArgv && m.Relative(shell) == cond.True:
			m.RunText(l, option, m.NewList())
		case isText:
			m.Start(l, m.NewList(option))
		case isList && !listsAreArgv && m.Relative(shell) == cond.True && m.Language() == ir.Python:
			m.RunText(l, m.Nth(option.(*value.List), 0), m.NewList())
		default:
			m.Start(l, m.ListOf(m.Items(option, value.Cached)))
		}
	})
}

// InjectedAPI returns the launch API that a method of an unknown object is, or "". node-pty is native and optional,
// so it is often loaded at run time or injected.
func (m *Model) InjectedAPI(object *value.Unknown, c *interp.Call) string {
	if c.Name == "spawn" && m.Language() == ir.JavaScript && slices.ContainsFunc(object.Names, lexicon.IsPTY) {
		return "node-pty.spawn"
	}
	return ""
}

// MayLaunch is MayLaunch for the project being evaluated.
func (m *Model) MayLaunch(fn *ir.Func) bool { return MayLaunch(m.Project, fn) }
