package edit

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/launcher"
)

// InArguments reports whether the keys go into the arguments of tmux or another launcher, not into an environment.
func (r Request) InArguments() bool { return r.Tmux || r.Launcher != "" }

// NeedsValues reports whether the fix spells out each forwarded value, which the launching code must then have.
func (r Request) NeedsValues() bool { return len(r.Forward) > 0 && r.Option == "" }

// optionsFollow lists the subcommands that take a launcher's option, where it does not follow the program itself.
var optionsFollow = map[string][]string{"docker": {"run", "exec"}, "podman": {"run", "exec"}}

func (r Request) program() string {
	program, _, _ := strings.Cut(r.Launcher, " ")
	return program
}

// Anchors reports whether a word is the one from which ForwardAfter reads a launcher's command line.
func (r Request) Anchors(word string) bool {
	if subcommands, ok := optionsFollow[r.Launcher]; ok {
		return slices.Contains(subcommands, word)
	}
	return word != "" && path.Base(word) == r.program()
}

// ForwardAfter returns the word after which the forward goes, given the words from the anchor on. An option comes
// before all others, so that a value given on purpose still wins. Without one, env goes before the launcher's command.
func (r Request) ForwardAfter(words []Word) (int, bool) {
	if r.Option != "" {
		return 0, true
	}
	argv := make([]string, len(words))
	for i, word := range words {
		if argv[i] = cmp.Or(word.Value, hole.Any); word.Spread {
			argv[i] = hole.Words
		}
	}
	// A command that is shell text, as with ssh, would need its values quoted twice.
	step, _ := launcher.Unwrap(argv)
	first := len(argv) - len(step.Argv)
	return first - 1, len(step.Argv) > 0 && slices.Equal(argv[first:], step.Argv)
}

// Options returns the words that forward each key by the launcher's own option.
func (r Request) Options() (options [][]string) {
	for _, key := range r.Forward {
		options = append(options, strings.Fields(r.Option+key))
	}
	return options
}

// ForwardInText adds the launcher's own option to its command line in the string that fills a range.
func (s Source) ForwardInText(start, end int, r Request) Patch {
	if r.Option == "" {
		return nil
	}
	anchor := `\b` + regexp.QuoteMeta(r.program())
	if subcommands, ok := optionsFollow[r.Launcher]; ok {
		anchor += `(?: +(?:compose|container))? +(?:` + strings.Join(subcommands, "|") + `)`
	}
	return s.addInText(start, end, regexp.MustCompile(anchor+`( )`), Each(" "+r.Option+"%s", r.Forward))
}
