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
	found, args := tmuxGrammar.parseAcrossWords(argv[1:])
	if !named && !startsWithTmuxCommand(found, args) {
		return nil, false
	}
	if found.has("-c") {
		return nil, false
	}
	if found.has("-V", "-h", "-D") {
		return nil, true
	}
	if len(args) == 0 {
		args = []string{"new-session"}
	}
	return parseChain(cmp.Or(found.last("-S"), found.last("-L")), args), true
}

var tmuxGrammar = grammar{valued: "cfLST"}

// tmuxAsShell reads `tmux -c text`, which the client runs itself. It is all that ParseTmux leaves of tmux.
func tmuxAsShell(args []string) Step {
	found, _ := tmuxGrammar.parse(args)
	return Step{Shell: found.last("-c")}
}

func parseChain(socket string, args []string) (commands []TmuxCommand) {
	for _, words := range splitChain(args) {
		command := parseTmuxCommand(words)
		command.Socket = socket
		commands = append(commands, command)
	}
	return commands
}

// Branches returns the commands that if-shell runs on success and on failure.
func (c TmuxCommand) Branches() (branches [][]TmuxCommand) {
	for _, text := range c.Args[min(1, len(c.Args)):] {
		branches = append(branches, parseChain(c.Socket, splitString(text)))
	}
	return branches
}

func startsWithTmuxCommand(found options, args []string) bool {
	foreign := slices.ContainsFunc(found, func(option option) bool {
		return option.name != hole.Words && (len(option.name) != 2 || !strings.ContainsAny(option.name[1:], "2CDlNquvcfLST"))
	})
	if foreign || len(args) == 0 {
		return false
	}
	// People leave off the s of show-options and the like. A shorter prefix could be any program's command.
	word := strings.TrimSuffix(args[0], ";")
	_, isWhole := tmuxAliases[word]
	return isWhole || strings.HasSuffix(tmuxName(word), word+"s")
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
	takesEnv := c.StartsPane()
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
	if strings.HasSuffix(c.Name, "-buffer") {
		c.Buffer = found.last("-b")
	}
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
		switch {
		case value == hole.Words:
			c.Unknown = true
		case strings.Contains(value, "=") || !hole.Known(value):
			// One unknown word adds some variable, which is no forward of one that the client has.
			c.Env = append(c.Env, value)
		}
	}
	return c
}

// StartsPane reports whether the command starts a process in a pane or a popup, with Args as its command.
func (c TmuxCommand) StartsPane() bool {
	switch c.Name {
	case "new-session", "new-window", "split-window", "respawn-pane", "respawn-window", "display-popup":
		return true
	}
	return false
}

// RunsShell reports whether the server runs the command's first argument as shell text, with no terminal.
func (c TmuxCommand) RunsShell() bool {
	switch c.Name {
	case "run-shell":
		return len(c.Args) > 0 && !strings.Contains(c.Flags, "C")
	case "if-shell":
		return len(c.Args) > 0 && !strings.Contains(c.Flags, "F")
	}
	return c.Name == "pipe-pane" && len(c.Args) > 0
}

// UpdateList is a change to the global option update-environment.
type UpdateList struct {
	// Names are added to the list. With Replaces, they take the place of all that it held.
	Names    []string
	Replaces bool
}

// UpdateList returns what a command does to update-environment. Without -g the option is one session's, and has no
// bearing on new sessions.
func (c TmuxCommand) UpdateList() (UpdateList, bool) {
	if c.Name != "set-option" || len(c.Args) == 0 || !strings.Contains(c.Flags, "g") {
		return UpdateList{}, false
	}
	option, _, indexed := strings.Cut(c.Args[0], "[")
	// tmux takes any abbreviation that fits one option alone.
	const name = "update-environment"
	if len(option) < len("up") || !strings.HasPrefix(name, option) {
		return UpdateList{}, false
	}
	names := strings.FieldsFunc(strings.Join(c.Args[1:], " "), func(r rune) bool { return r == ' ' || r == ',' })
	return UpdateList{Names: names, Replaces: !indexed && !strings.Contains(c.Flags, "a")}, true
}
