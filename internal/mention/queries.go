package mention

import (
	"regexp"
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// A script takes a field of a record with a query, where other languages have a dot.

// lastField matches a query such as .workers[0].name, and the last field that it names.
var lastField = regexp.MustCompile(`(?s)^(?:\.[\w\[ ].*)?\.([A-Za-z_]\w*)`)

// fieldOf returns the field that a query gives, or "".
func fieldOf(query *ir.Command) string {
	for _, word := range query.Words[1:] {
		if match := lastField.FindStringSubmatch(word.Literal()); match != nil {
			return match[1]
		}
	}
	return ""
}

var settingsPath = regexp.MustCompile(`^\w+(\.\w+)+$`)

// readsSetting reports whether a command looks up a fixed path, such as analytics.property, with nothing that could pick a worker.
func readsSetting(command *ir.Command) bool {
	varies := func(word ir.Word) bool {
		return slices.ContainsFunc(word.Parts, func(part ir.WordPart) bool { return part.Param != nil || part.Output != nil })
	}
	isPath := func(word ir.Word) bool { return settingsPath.MatchString(word.Text()) }
	return lexicon.GetsSetting(command.Words[0].Text()) && slices.ContainsFunc(command.Words[1:], isPath) && !slices.ContainsFunc(command.Words, varies)
}

// queryIn returns the command of a pipeline that picks from structured data, or nil.
func queryIn(node ir.Node) *ir.Command {
	switch n := node.(type) {
	case *ir.Redirect:
		return queryIn(n.Body)
	case *ir.Pipe:
		for _, stage := range slices.Backward(n.Stages) {
			if query := queryIn(stage); query != nil {
				return query
			}
		}
	case *ir.Command:
		if len(n.Words) > 0 && lexicon.QueriesData(n.Words[0].Literal()) {
			return n
		}
	}
	return nil
}
