package shell

import (
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// anchoredPrefix matches a pattern for all the names that start with something, in the syntax of grep, sed or awk.
var anchoredPrefix = regexp.MustCompile(`\^(?:\\?\()?([A-Z][A-Z0-9_]+)(?:$|[\[./ ])`)

// listedPrefix returns the prefix of a pipeline that prints the names of the variables that start with it, such as
// `env | grep ^POOL_ | cut -d= -f1`, or "" for any other pipeline.
func listedPrefix(pipe *ir.Pipe) (prefix string) {
	namesOnly := false
	for i, stage := range pipe.Stages {
		command, ok := stage.(*ir.Command)
		if !ok || len(command.Words) == 0 {
			return ""
		}
		program, line := wordText(command.Words[0]), ""
		for _, word := range command.Words[1:] {
			line += " " + wordText(word)
		}
		switch {
		case i == 0 && (program == "compgen" || line == "" && (program == "env" || program == "printenv")):
		case i == 0, !slices.Contains([]string{"grep", "egrep", "sed", "awk", "cut", "sort"}, program), strings.ContainsAny(line, "|!"), strings.Contains(line, " -v"):
			return ""
		}
		if match := anchoredPrefix.FindStringSubmatch(line); match != nil && prefix == "" {
			prefix = match[1]
		} else if strings.HasSuffix(program, "grep") {
			return ""
		}
		namesOnly = namesOnly || slices.Contains([]string{"compgen", "sed", "awk", "cut"}, program) || strings.Contains(line, " -o")
	}
	if !namesOnly {
		return ""
	}
	return prefix
}

// wordText returns the literal parts of a word.
func wordText(word ir.Word) (literal string) {
	for _, part := range word.Parts {
		literal += part.Text
	}
	return literal
}
