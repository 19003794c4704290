package mention

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// What a reader calls a value may show only where it is handed on.

// noteRelabelled notes the name under which a local variable's value is kept or returned.
func (f *finder) noteRelabelled(local *ir.Var) {
	if label := f.stored[local]; label != "" && f.locals[local.Name] != nil {
		f.relabelled = append(f.relabelled, relabelling{identifier(local), label})
	}
}

type relabelling struct{ local, label string }

// addLaterLabels gives the reads of a function the names that their local variables are handed on under.
func (f *finder) addLaterLabels(found []Mention) {
	for i, m := range found {
		for _, later := range f.relabelled {
			if m.Kind == Read && len(m.Labels) > 0 && m.Labels[0] == later.local {
				found[i].Labels = append(found[i].Labels, later.label)
			}
		}
	}
}

// labelArguments names a command's variables by the long option that each is given to. What a function only prints goes by the function's name.
func (f *finder) labelArguments(words []ir.Word) {
	prints := len(words) > 1 && len(f.within.Body) == 1 && slices.Contains([]string{"echo", "printf"}, words[0].Literal())
	for i, word := range words {
		at := slices.IndexFunc(word.Parts, func(part ir.WordPart) bool { return part.Param != nil })
		if i == 0 || at < 0 || at != len(word.Parts)-1 {
			continue
		}
		before := strings.TrimSuffix((ir.Word{Parts: word.Parts[:at]}).Literal(), "=")
		if before == "" && prints {
			f.stored[word.Parts[at].Param] = f.within.Name
			continue
		}
		if before == "" {
			before = words[i-1].Literal()
		}
		if option, isLong := strings.CutPrefix(before, "--"); isLong {
			f.stored[word.Parts[at].Param] = option
		}
	}
}
