package mention

import (
	"maps"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/parallel"
)

// Variable is all that a project does with one name.
type Variable struct {
	Name     string
	Mentions []Mention
}

// Of returns the mentions of one kind.
func (v *Variable) Of(kind Kind) []Mention {
	return lists.Filter(v.Mentions, func(m Mention) bool { return m.Kind == kind })
}

// Interest says how much a survey wants to know of a name.
type Interest uint8

// The degrees of interest.
const (
	Never Interest = iota
	// IfRead is for a name that matters only if the project reads it from an environment.
	IfRead
	// Always is for a name that is listed even if it is only seen in the text.
	Always
)

// Survey returns what a project does with the variables in capitals that are of interest, sorted by name.
// Lowering a file is costly, so a look at the words of each picks the names and the files that are worth it.
func Survey(program ir.Program, interest func(name string) Interest) []*Variable {
	paths, all := allPaths(program), newVocabulary()
	for _, words := range parallel.Map(paths, func(path string) *vocabulary { return scan(textOf(program, path)) }) {
		all.add(words)
	}
	byName, spellings := map[string]*Variable{}, map[string]bool{}
	composed := all.pieces.names()
	for name := range composed {
		all.names[name] = true
	}
	for name := range all.names {
		degree := interest(name)
		if degree == Always {
			byName[name] = &Variable{Name: name}
		}
		if degree == Always || degree == IfRead && (composed[name] != nil || all.mayBeHandedOn(name)) {
			for _, spelling := range append(all.pieces.withHolders(slices.Concat(all.aliases[name], composed[name])), name) {
				spellings[spelling] = true
			}
			if all.hasSettingsPrefix(name) {
				spellings[settingsClass] = true
			}
		}
	}
	// The chosen files show other names too: those that are only read, and those that are put together from constants.
	wanted := func(name string) bool { return isCapitals(name) && interest(name) != Never }
	for _, m := range Find(program, func(_ string, text []byte) bool { return len(spellings) > 0 && hasWord(text, spellings) }, wanted) {
		if byName[m.Name] == nil {
			byName[m.Name] = &Variable{Name: m.Name}
		}
		byName[m.Name].Mentions = append(byName[m.Name].Mentions, m)
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b *Variable) int { return strings.Compare(a.Name, b.Name) })
}
