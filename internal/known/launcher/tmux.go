package launcher

import (
	"cmp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
)

// ParseTmux returns the commands of a tmux command line. It is false unless argv[0] is tmux, or ends in a hole and
// is followed by the full name of a tmux command.
func ParseTmux(argv []string) ([]TmuxCommand, bool) {
	if len(argv) == 0 {
		return nil, false
	}
	named := catalog.BaseName(argv[0]) == "tmux"
	if !named && (hole.Known(argv[0]) || hole.Tail(argv[0]) != "") {
		return nil, false
	}
	found, args := grammar{valued: "cfLST"}.parseAcrossWords(argv[1:])
	if !named && !startsWithTmuxCommand(found, args) {
		return nil, false
	}
	if found.has("-V", "-h", "-c", "-D") {
		return nil, true
	}
	if len(args) == 0 {
		args = []string{"new-session"}
	}
	var commands []TmuxCommand
	for _, words := range splitChain(args) {
		command := parseTmuxCommand(words)
		commands = append(commands, command)
	}
	return commands, true
}

func startsWithTmuxCommand(found options, args []string) bool {
	foreign := slices.ContainsFunc(found, func(option option) bool {
		return option.name != hole.Words && (len(option.name) != 2 || !strings.ContainsAny(option.name[1:], "2CDlNquvcfLST"))
	})
	if foreign || len(args) == 0 {
		return false
	}
	_, ok := tmuxAliases[strings.TrimSuffix(args[0], ";")]
	return ok
}

// splitChain splits at every word that ends in a semicolon, unless a backslash stands before it.
func splitChain(args []string) [][]string {
	var (
		chain [][]string
		words []string
	)
	for i, arg := range args {
		word, ends := strings.CutSuffix(arg, ";")
		if literal, escaped := strings.CutSuffix(word, `\`); ends && escaped {
			word, ends = literal+";", false
		}
		if word != "" || !ends {
			words = append(words, word)
		}
		if (ends || i == len(args)-1) && len(words) > 0 {
			chain, words = append(chain, words), nil
		}
	}
	return chain
}

func parseTmuxCommand(words []string) TmuxCommand {
	c := TmuxCommand{Name: tmuxName(words[0])}
	g := grammar{valued: cmp.Or(tmuxValued[c.Name], "t")}
	takesEnv := c.StartsPane() || c.Name == "display-popup"
	parse := g.parse
	if takesEnv {
		parse = g.parseAcrossWords
	}
	found, args := parse(words[1:])
	if len(args) > 0 {
		c.Args = args
	}
	c.Unknown = found.unknown() || !hole.Known(words[0])
	c.Target = found.last("-t")
	for _, option := range found {
		if len(option.name) == 2 && !strings.Contains(g.valued, option.name[1:]) {
			c.Flags += option.name[1:]
		}
	}
	if !takesEnv {
		return c
	}
	c.Window = found.last("-n")
	if c.Name == "new-session" {
		c.Session = found.last("-s")
	}
	for _, value := range found.values("-e") {
		if strings.Contains(value, "=") {
			c.Env = append(c.Env, value)
		} else if !hole.Known(value) {
			c.Unknown = true
		}
	}
	return c
}

// StartsPane reports whether the command starts a process in a pane, with Args as its command.
func (c TmuxCommand) StartsPane() bool {
	switch c.Name {
	case "new-session", "new-window", "split-window", "respawn-pane", "respawn-window":
		return true
	}
	return false
}
