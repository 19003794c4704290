package lib

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/process"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/util/table"
)

// libtmuxCommands maps libtmux's methods to tmux's commands, and to the keywords that take the pane's command.
var libtmuxCommands = table.ByName(map[string][2]string{
	"new_session":        {"new-session", "window_command"},
	"new_window":         {"new-window", "window_shell"},
	"split_window split": {"split-window", "shell"},
	"send_keys":          {"send-keys", "cmd"},
	"set_environment":    {"set-environment", "name"},
})

// callTmuxBehind runs a call of unknown code whose arguments, or whose name in libtmux, show that it runs tmux.
func (m *Model) callTmuxBehind(c *interp.Call) {
	if m.Muted || m.runTmuxLine(c) {
		return
	}
	argv := m.NewList(m.NewText("tmux"))
	if known, ok := libtmuxCommands[c.Name]; ok && m.Ask.Mentions(m.Frame.Func.File, "libtmux") && (c.Name != "split" || c.Named != nil) {
		m.libtmuxArguments(argv, known, c)
	} else {
		args := m.ListOf(slices.DeleteFunc(slices.Clone(c.Args.Items), func(it value.Item) bool {
			u, ok := it.Value.(*value.Unknown)
			return ok && lexicon.IsContext(u.Name())
		}))
		if len(args.Items) > 0 && value.Holds[*value.List](args.Items[0].Value) {
			args = m.ListOf(m.Items(args.Items[0].Value, value.Cached))
		}
		first := slices.IndexFunc(args.Items, func(it value.Item) bool {
			t, ok := it.Value.(*value.Text)
			return ok && interp.StartsPane(t.String)
		})
		if first < 0 || first == len(args.Items)-1 || lexicon.IsLogCall(c.Name) {
			return
		}
		if next := args.Items[first+1].Value; !value.Holds[*value.Text](next) || !strings.HasPrefix(m.StringOf(next), "-") {
			return
		}
		argv.Items = append(argv.Items, args.Items[first:]...)
	}
	m.Start(m.NewLaunching(nil, process.EnvRules{}), argv)
}

// runTmuxLine runs a tmux command line that unknown code is handed, and reports whether there is one.
func (m *Model) runTmuxLine(c *interp.Call) bool {
	if lexicon.HandlesText(c.Name) {
		return false
	}
	for _, arg := range c.Given() {
		if slices.ContainsFunc(m.Options(arg), func(o value.Option) bool {
			line, ok := o.Value.(*value.Text)
			return ok && interp.IsTmuxLine(line.String)
		}) {
			m.RunText(m.NewLaunching(nil, process.EnvRules{}), arg, m.NewList())
			return true
		}
	}
	return false
}

func (m *Model) libtmuxArguments(argv *value.List, known [2]string, c *interp.Call) {
	add := func(values ...value.Value) {
		for _, v := range values {
			argv.Add(cond.True, v)
		}
	}
	add(m.NewText(known[0]))
	switch known[0] {
	case "send-keys":
		add(value.OrNull(m.Argument(c, 0, known[1])))
		argv.Add(m.optionIs(m.launchOptions(catalog.LaunchAPI{}, c), "enter", cond.True), m.NewText("Enter"))
	case "set-environment":
		add(value.OrNull(m.Argument(c, 0, known[1])), value.OrNull(m.Argument(c, 1, "value")))
	default:
		for _, it := range m.EnvironList(m.Merged(m.Argument(c, -1, "environment"))).Items {
			argv.Add(it.When, m.NewText("-e"))
			argv.Add(it.When, it.Value)
		}
		if command := m.Argument(c, -1, known[1]); command != nil {
			add(command)
		}
	}
}
