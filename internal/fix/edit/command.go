package edit

import (
	"regexp"
	"strings"

	"github.com/envlint/envlint/internal/known/launcher"
)

// Word is one argument of a command line as the code writes it.
type Word struct {
	// Value is "" unless it is constant.
	Value string
	// Spread means that it may stand for any number of arguments.
	Spread bool
}

// StartsPane reports whether a word is a tmux command that starts a pane.
func StartsPane(word string) bool {
	commands, _ := launcher.ParseTmux([]string{"tmux", word})
	return len(commands) == 1 && commands[0].StartsPane() && !strings.HasPrefix(word, "-") && !strings.HasSuffix(word, ";")
}

// TakesKey reports whether a word is an option of tmux or env whose value names a key.
func TakesKey(word string) bool { return word == "-e" || word == "-u" || word == "--unset" }

var (
	plainFlags = regexp.MustCompile(`^-[AabdhkPvZ]+$`)
	valuedFlag = regexp.MustCompile(`^-[AabdhkPvZ]*[cFlnstxy]$`)
)

// LastFlag returns the word after which -e options go, given the index of tmux's command. That is past the everyday
// flags, and before any other -e: tmux takes the last value of a key, so one given on purpose still wins.
func LastFlag(words []Word, command int) int {
	last := command
	for last+1 < len(words) {
		switch next := words[last+1].Value; {
		case plainFlags.MatchString(next):
			last++
		case valuedFlag.MatchString(next) && last+2 < len(words) && !words[last+2].Spread && !strings.HasSuffix(words[last+2].Value, ";"):
			last += 2
		default:
			return last
		}
	}
	return last
}

// The shapes of shell text in a string, and what each adds for a key.
var (
	paneCommand = regexp.MustCompile(`\btmux(?: +-[LSf] +\S+)* +(?:new-session|new-window|split-window|respawn-pane|respawn-window|neww|splitw|new)( )`)
	scrubs      = []struct {
		shape  *regexp.Regexp
		format string
	}{
		{regexp.MustCompile(`\bunset(?: +[A-Z_][A-Z0-9_]+\b)+()`), " %s"},
		{regexp.MustCompile(`\benv(?: +-u +[A-Z_][A-Z0-9_]+\b)+()`), " -u %s"},
	}
)

// EmptyInText adds empties to the tmux command in the string that fills a range. A forward would need quotes in quotes.
func (s Source) EmptyInText(start, end int, r Request) Patch {
	return s.addInText(start, end, paneCommand, Each(" -e %s=", r.Remove))
}

// ExtendInText adds keys to the `unset` or `env -u` in the string that fills a range.
func (s Source) ExtendInText(start, end int, r Request) Patch {
	for _, scrub := range scrubs {
		if patch := s.addInText(start, end, scrub.shape, Each(scrub.format, r.Remove)); patch != nil {
			return patch
		}
	}
	return nil
}

// addInText inserts where the shape's group starts, if the shape occurs just once.
func (s Source) addInText(start, end int, shape *regexp.Regexp, items []string) Patch {
	matches := shape.FindAllStringSubmatchIndex(s.Text[start:end], 2)
	if len(matches) != 1 {
		return nil
	}
	return s.InsertEach(start+matches[0][2], "", items, "")
}
