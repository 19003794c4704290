package launcher

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir/hole"
)

var envGrammar = grammar{valued: "aCLPSuU", long: "argv0 chdir split-string unset", switches: "ignore-environment ignore-signal debug null"}

// maxSplits bounds how often -S may stand inside the string of another -S.
const maxSplits = 8

func env(args []string) Step {
	var step Step
	for splits := 0; len(args) > 0; {
		word := args[0]
		if word == hole.Words {
			step.Unknown = true
			if len(args) == 1 {
				break
			}
			args = args[1:]
			continue
		}
		if word == "-" {
			step.Clear, args = true, args[1:]
			continue
		}
		if word == "--" {
			args = args[1:]
		}
		if word == "--" || !isOption(word) {
			break
		}
		var found options
		found, args = envGrammar.next(nil, args)
		step.Clear = step.Clear || found.has("-i", "--ignore-environment")
		for _, name := range found.values("-u", "--unset") {
			step.Unset = append(step.Unset, name)
			step.Unknown = step.Unknown || !hole.Known(name)
		}
		step.Unknown = step.Unknown || found.unknown()
		if text := found.last("-S", "--split-string"); text != "" {
			if splits++; splits > maxSplits {
				return Step{Unknown: true}
			}
			args = slices.Concat(splitString(text), args)
		}
	}
	step.Set, step.Argv = assignments(args)
	return step
}

// assignments takes the NAME=VALUE words off the front of a command.
func assignments(args []string) (set, command []string) {
	for ; len(args) > 0; args = args[1:] {
		switch {
		case strings.Contains(args[0], "="):
			set = append(set, args[0])
		case args[0] == hole.Words && len(args) > 1 && hole.Head(args[1]) != "" && !isOption(args[1]):
			// A program or an assignment follows, so the unknown words are not the command.
			set = append(set, unknownAddition)
		default:
			return set, args
		}
	}
	return set, nil
}

var (
	splitVariable = regexp.MustCompile(`^\$\{\w+\}`)
	splitEscapes  = map[byte]byte{'n': '\n', 't': '\t', 'r': '\r', 'f': '\f', 'v': '\v', '_': ' '}
)

// splitString splits the value of -S into words. A ${NAME} becomes a hole.
func splitString(text string) []string {
	var (
		words []string
		word  []byte
		quote byte
	)
	flush := func() {
		if word != nil {
			words, word = append(words, string(word)), nil
		}
	}
	for i := 0; i < len(text); i++ {
		switch c, rest := text[i], text[i:]; {
		case quote == 0 && (c == '#' && word == nil || strings.HasPrefix(rest, `\c`)):
			i = len(text)
		case quote == 0 && strings.IndexByte(" \t\n\r\v\f", c) >= 0:
			flush()
		case quote == 0 && strings.HasPrefix(rest, `\_`):
			flush()
			i++
		case quote == 0 && (c == '\'' || c == '"'):
			if quote = c; word == nil {
				word = []byte{}
			}
		case quote != 0 && c == quote:
			quote = 0
		case c == '\\' && len(rest) > 1 && (quote != '\'' || rest[1] == '\\' || rest[1] == '\''):
			i++
			word = append(word, cmp.Or(splitEscapes[text[i]], text[i]))
		case c == '$' && quote != '\'' && splitVariable.MatchString(rest):
			word = append(word, hole.Any...)
			i += strings.IndexByte(rest, '}')
		default:
			word = append(word, c)
		}
	}
	flush()
	return words
}
