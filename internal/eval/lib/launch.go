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
)

// MayLaunch reports whether a function's own text shows a way to start a process.
func MayLaunch(e *interp.Project, fn *ir.Func) bool {
	summary, language := e.Index.Summary(fn), e.Index.Language(fn.File)
	if summary.UsesLib(func(name string) bool { return e.Catalog.IsLaunchCall(language, name) }) || slices.ContainsFunc(interp.PaneCommands, summary.Says) {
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
	case !ok:
		return nil
	case api.Shape != catalog.GoCommand && api.Shape != catalog.StartsCommand && c.Used && m.soughtProgram(c.Args) != nil:
		return m.outputOf(name, m.soughtProgram(c.Args))
	case api.Shape == catalog.GoCommand:
		return m.newCommand(m.Rest(c, api.From))
	case api.Shape == catalog.StartsCommand:
		m.startCommand(m.Arg(c, 0), false)
		return &value.Unknown{}
	case m.Muted, m.IsSettled(c.At):
		return &value.Unknown{}
	}
	options := m.launchOptions(api, c)
	rules := process.EnvRules{EnvRules: api.Rules}
	if api.Merges {
		rules.Merges = m.optionIs(options, "extendEnv", cond.True)
	}
	l := m.NewLaunching(m.envArgument(api, c, options), rules)
	l.Background = api.Detaches || m.optionIs(options, "detached", cond.False) == cond.True
	l.Stdin = m.knownInput(options)
	m.launchShape(l, api, c, options)
	if api.Replaces {
		m.End()
	}
	return &value.Unknown{Launches: *l.Started}
}

// launchOptions returns the keywords or the options object of a call, or nil.
func (m *Model) launchOptions(api catalog.LaunchAPI, c *interp.Call) value.Value {
	if m.Language() != ir.JavaScript {
		if c.Named == nil {
			return nil
		}
		return c.Named
	}
	items := m.Items(c.Args, value.Deep)
	for i, it := range items {
		v := m.Resolve(it.Value, value.Cached)
		takesArguments := i == 1 && (api.Shape == catalog.ProgramAndArgs || api.Shape == catalog.NodeModule)
		optionsFollow := len(items) > 2 && !value.Holds[*interp.Function](items[2].Value)
		isArguments := takesArguments && (optionsFollow || !namesOptions(v))
		mayBeOptions := i > 0 && value.Holds[*value.Unknown](v) && !namesCallback(v)
		if value.Holds[*value.Record](v) || mayBeOptions && !isArguments || it.Spread {
			return v
		}
	}
	return nil
}

func (m *Model) envArgument(api catalog.LaunchAPI, c *interp.Call, options value.Value) value.Value {
	switch {
	case api.LastEnv:
		return m.Nth(c.Args, -1)
	case api.Attributes:
		return m.Field(m.Deref(m.Arg(c, api.Env)), "Env")
	case api.Env > 0:
		return m.Argument(c, api.Env, "env")
	case options == nil:
		return nil
	}
	return m.Field(options, "env")
}

// optionIs returns the condition that an option is true, or fallback where the option is missing or not known.
func (m *Model) optionIs(options value.Value, name string, fallback cond.Cond) cond.Cond {
	if options == nil {
		return fallback
	}
	return m.Where(value.OrNull(m.Field(options, name)), func(v value.Value) cond.Cond {
		if _, vague := v.(*value.Unknown); vague || value.IsNull(v) {
			return fallback
		}
		return m.Truth(v)
	})
}

func (m *Model) knownInput(options value.Value) value.Value {
	if options != nil {
		if input := m.Field(options, "input"); value.Holds[*value.Text](input) {
			return input
		}
	}
	return nil
}

func (m *Model) launchShape(l process.Launching, api catalog.LaunchAPI, c *interp.Call, options value.Value) {
	command := m.Arg(c, api.From)
	for _, keyword := range []string{"args", "cmd", "command"} {
		if holder := options; holder != nil && (command == nil || command == holder) {
			if named := m.Field(holder, keyword); named != nil {
				command = named
			}
		}
	}
	if command == nil {
		return
	}
	program := value.Item{When: cond.True, Value: command}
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
		m.launchProgramAndArgs(l, api, c, options, program)
	default:
		m.launchListOrString(l, command, m.Or(cond.Of(api.Shape == catalog.ListOrShell), m.optionIs(options, "shell", cond.False)), api.Shape == catalog.ListOrShell)
	}
}

func (m *Model) launchProgramAndArgs(l process.Launching, api catalog.LaunchAPI, c *interp.Call, options value.Value, program value.Item) {
	argv := m.ListOf([]value.Item{program})
	if api.Shape == catalog.NodeModule {
		argv.Items = slices.Insert(argv.Items, 0, value.Item{When: cond.True, Value: m.NewText("node")})
	}
	args := m.Argument(c, 1, "args")
	if args != nil && args != options && !value.Holds[*interp.Function](args) && !value.Holds[*value.Record](args) {
		argv.Items = m.AppendItems(argv.Items, cond.True, args, value.Cached)
	} else if t, ok := program.Value.(*value.Text); ok && strings.Contains(t.String, " ") && (m.Language() == ir.Python || api.Merges) {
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

func (m *Model) callSDK(pack *catalog.Pack, entry catalog.EntryPoint, c *interp.Call) value.Value {
	if m.Muted {
		return &value.Unknown{}
	}
	path := strings.Split(entry.Env, ".")
	var env value.Value
	if m.Language() == ir.Python {
		env = m.Argument(c, -1, path[0])
		if env == nil && !strings.HasSuffix(entry.Call, ".query") {
			env = m.Arg(c, 0)
		}
		path = path[1:]
	} else {
		env = m.Arg(c, 0)
	}
	for _, name := range path {
		if env != nil {
			env = m.Field(env, name)
		}
	}
	l := m.NewLaunching(env, process.EnvRules{Merges: cond.Of(entry.Merges)})
	for _, name := range entry.Removes {
		m.Remove(m.OwnEnv(&l), m.NewText(name))
	}
	m.Emit(l, &seen.Launch{Kind: seen.Agent, Name: pack.Name(), Pack: pack, NamedAt: c.At, ThroughSDK: true})
	return &value.Unknown{}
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

func namesOptions(v value.Value) bool {
	u, ok := v.(*value.Unknown)
	return ok && slices.ContainsFunc(u.Names, lexicon.IsOptions)
}

func namesCallback(v value.Value) bool {
	u, ok := v.(*value.Unknown)
	return ok && lexicon.IsCallback(u.Name())
}
