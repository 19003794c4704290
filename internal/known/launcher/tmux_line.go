package launcher

import (
	"slices"
	"strings"
)

// TmuxLine is a real tmux command line, taken apart so that it can be changed and run.
type TmuxLine struct {
	// Socket is -S and Label is -L.
	Socket, Label string
	// Options are the other words before the first command.
	Options []string
	// Commands holds each command's words. It is empty where the options ask for something else, as -V does.
	Commands [][]string
}

// SplitTmuxLine reads tmux's arguments.
func SplitTmuxLine(args []string) TmuxLine {
	g := grammar{valued: "cfLST"}
	found, rest := g.parse(args)
	line := TmuxLine{Socket: found.last("-S"), Label: found.last("-L"), Commands: splitChain(rest)}
	for _, option := range found {
		switch {
		case option.name == "-S" || option.name == "-L":
		case strings.Contains(g.valued, option.name[1:]):
			line.Options = append(line.Options, option.name, option.value)
		default:
			line.Options = append(line.Options, option.name)
		}
	}
	if len(rest) == 0 && !found.has("-V", "-h", "-c", "-D") {
		line.Commands = [][]string{{"new-session"}}
	}
	return line
}

// Args returns the arguments that run the line on the server at a socket, whichever server it named.
func (l TmuxLine) Args(socket string) []string {
	args := slices.Concat([]string{"-S", socket}, l.Options)
	for i, words := range l.Commands {
		if i > 0 {
			args = append(args, ";")
		}
		for _, word := range words {
			if literal, ends := strings.CutSuffix(word, ";"); ends {
				word = literal + `\;`
			}
			args = append(args, word)
		}
	}
	return args
}

// ReadTmuxCommand reads one of a TmuxLine's commands.
func ReadTmuxCommand(words []string) TmuxCommand { return parseTmuxCommand(words) }
