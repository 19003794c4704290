package rules

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// nameless stands for a program of which nothing is known.
const nameless = "the child"

// ProgramName names what a launch starts, for people.
func ProgramName(l *seen.Launch) string {
	switch {
	case l.Pack != nil:
		return l.Pack.Name()
	case l.Script != nil:
		return path.Base(l.Script.File)
	case l.Kind == seen.Self:
		return "a copy of this program"
	case l.Kind == seen.Open:
		return "the shell's command"
	case catalog.BaseName(l.Name) != "":
		return catalog.BaseName(l.Name)
	case lexicon.SpeaksOfProgram(l.Variable), lexicon.NamesWorker(l.Variable):
		return "the program in " + hole.Show(l.Variable)
	case lexicon.SpeaksOfProgram(l.Source):
		return "the program in " + hole.Show(l.Source)
	}
	return nameless
}

// programs names what the launches of some gaps start. A program with no name is left out beside those that have one.
func programs(gaps []judge.Gap) string {
	const mostNamed = 3
	var found []string
	for _, g := range gaps {
		if g.Launch.Pack != nil {
			found = lists.Union(found, ProgramName(g.Launch))
		}
	}
	switch first := gaps[0].Launch; {
	case first.Kind == seen.Shell:
		found = slices.Insert(found, 0, "the pane's shell")
	case len(found) == 0, first.Pack == nil && (first.Kind != seen.Program || catalog.BaseName(first.Name) != ""):
		found = slices.Insert(found, 0, ProgramName(first))
	}
	if len(found) > mostNamed {
		found = append(found[:mostNamed-1], "another agent CLI")
	}
	return joinWith("or", found)
}

// list joins names as a sentence does.
func list(names []string) string { return joinWith("and", names) }

func joinWith(conjunction string, names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " " + conjunction + " " + names[len(names)-1]
}

// spell writes each name in a format, whose verbs all take the name, and joins them.
func spell(format, separator string, names []string) string {
	parts := make([]string, len(names))
	for i, name := range names {
		parts[i] = strings.ReplaceAll(format, "%s", name)
	}
	return strings.Join(parts, separator)
}

// agree picks the word that fits the number of names.
func agree(names []string, one, many string) string {
	if len(names) == 1 {
		return one
	}
	return many
}

// getenv returns the usual way to read a key.
func getenv(language ir.Language, key string) string {
	return spell(map[ir.Language]string{
		ir.Go: `os.Getenv("%s")`, ir.Shell: `"${%s:-}"`, ir.Python: `os.environ.get("%s")`, ir.JavaScript: "process.env.%s",
	}[language], "", []string{key})
}

// firstOf returns an expression for the first of two strings that is not empty. In shell, second is a plain word.
func firstOf(language ir.Language, key, second string) string {
	switch language {
	case ir.Go:
		return fmt.Sprintf("cmp.Or(%s, %s)", getenv(language, key), second)
	case ir.Shell:
		return fmt.Sprintf(`"${%s:-%s}"`, key, strings.Trim(second, `"`))
	case ir.Python:
		return getenv(language, key) + " or " + second
	}
	return getenv(language, key) + " || " + second
}
