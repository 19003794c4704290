package edit

import (
	"bytes"
	"path"
	"regexp"
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/parallel"
)

// Project is the code around a fix, which must go on working.
type Project struct {
	ir.Sources
	// Folder lists every file in a folder, tests and generated files too. It is nil where Sources has only a part of the project.
	Folder func(folder string) []string

	changes parallel.Memo[ir.Language, bool]
}

// ProjectOf returns sources themselves if they are a Project, and otherwise takes them for a part of one.
func ProjectOf(sources ir.Sources) *Project {
	if project, ok := sources.(*Project); ok {
		return project
	}
	return &Project{Sources: sources}
}

// Whole reports whether all of the project's code is in sight.
func (p *Project) Whole() bool { return p.Folder != nil }

// Containing returns the source files of a language that hold some text.
func (p *Project) Containing(language ir.Language, text string) []Source {
	return p.read(p.Paths(language), text)
}

// Beside returns the other files in a file's folder that have its extension and hold some text.
func (p *Project) Beside(name, text string) []Source {
	names := p.Paths(ir.Go)
	if p.Whole() {
		names = p.Folder(path.Dir(name))
	}
	return p.read(slices.DeleteFunc(slices.Clone(names), func(other string) bool {
		return other == name || path.Dir(other) != path.Dir(name) || path.Ext(other) != path.Ext(name)
	}), text)
}

func (p *Project) read(names []string, containing string) (found []Source) {
	for _, name := range names {
		if text, _ := p.Read(name); bytes.Contains(text, []byte(containing)) {
			found = append(found, Source{name, string(text)})
		}
	}
	return found
}

// environmentUse tells the ways in which a language changes the process's environment. Any mention of the environment
// that is not among the reads may lead to a change too.
type environmentUse struct {
	changes, mention, reads *regexp.Regexp
}

const assigned = `\s*[-+|?&]*=[^=>]`

var environmentUses = map[ir.Language]environmentUse{
	ir.Go: {changes: regexp.MustCompile(`Setenv|Unsetenv|Clearenv|[dg]otenv|C\.(set|put|unset)env`)},
	ir.Python: {
		changes: regexp.MustCompile(`environ\[[^\n]*?\]` + assigned + `|del [\w.]*environ|putenv|unsetenv|dotenv`),
		mention: regexp.MustCompile(`\benvironb?\b`),
		reads:   regexp.MustCompile(`\benviron(\[|\.(get|copy|items|keys)\(| \| )|(\*\*|\bdict\(|\bin |\benv=)os\.environ\b`),
	},
	ir.JavaScript: {
		changes: regexp.MustCompile(`\.env(\.\w+|\[[^\n]*?\])` + assigned + `|delete (process|Bun)\.env|Deno\.env\.(set|delete)|dotenv|loadEnv`),
		mention: regexp.MustCompile(`process\.env\b|\benv\b[^\n;]*\} *(= process\b|from .(node:)?process\b)`),
		reads:   regexp.MustCompile(`process\.env[.\[]|(\.\.\.\(?|\benv: |\bin |(keys|entries)\(|\{\}, )process\.env\b`),
	},
}

// MayChangeEnvironment is false only if no code of a language is seen to change its own process's environment. A copy
// of that is then the same whenever it is made.
func (p *Project) MayChangeEnvironment(language ir.Language) bool {
	return !p.Whole() || p.changes.Get(language, func() bool {
		use := environmentUses[language]
		return slices.ContainsFunc(p.Containing(language, "nv"), func(file Source) bool {
			count := func(pattern *regexp.Regexp) int { return len(pattern.FindAllStringIndex(file.Text, -1)) }
			return use.changes.MatchString(file.Text) || use.mention != nil && count(use.mention) > count(use.reads)
		})
	})
}
