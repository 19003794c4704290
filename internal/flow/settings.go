package flow

import (
	"bytes"
	"go/token"
	gopath "path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/parallel"
)

// setting is a field of the data files that code in some language may load. Its name has the enclosing ones before it.
type setting struct {
	language ir.Language
	names    path
}

// readSettings reads a field of an object from outside as a field of the project's data files.
func (s *search) readSettings(n node) {
	names, rest := n.path.fields()
	if len(names) == 0 || rest.goal() != program {
		return
	}
	if last := len(names) - 1; n.in.language() == ir.Go {
		// A struct with no name is declared near its use.
		names = append(names[:last:last], keyInData(s.index.Text(n.in.fn.File), names[last]))
	}
	for _, value := range s.settingsFor(n.in.language(), names) {
		s.push(n.elsewhere(value, n.in).at(rest))
	}
}

// Setting returns what the fields of these names may run, in the data files that code in a language may load.
func (g *Graph) Setting(language ir.Language, names ...string) *Programs {
	r := newProgramReader(g)
	nowhere := &scope{fn: &ir.Func{}}
	nowhere.outermost = nowhere
	var start ir.List
	for _, name := range names {
		for _, value := range g.settingsFor(language, []string{name}) {
			start.Items = append(start.Items, ir.Arg{Value: value})
		}
	}
	r.run(node{expr: &start, in: nowhere, path: pathOf(program).after(anyItem)})
	r.found.Open = true
	return &r.found
}

// settingsFor returns the values of the last of some names. Where a file has the names before it too, only the values
// that lie under them count.
func (g *Graph) settingsFor(language ir.Language, names []string) []ir.Expr {
	data, ok := g.index.Program.(ir.Data)
	if !ok {
		return nil
	}
	return g.settings.Get(setting{language, path(strings.Join(names, separator))}, func() []ir.Expr {
		wanted := make([]string, len(names))
		for i, name := range names {
			wanted[i] = folded(name)
		}
		return slices.Concat(parallel.Map(data.DataPaths(), func(file string) []ir.Expr {
			if !bytes.Contains(g.foldedText(file, language), []byte(wanted[len(wanted)-1])) {
				return nil
			}
			return valuesUnder(data.Data(file), wanted)
		})...)
	})
}

// folded returns a name in the form in which start_command, startCommand and START-COMMAND agree.
func folded(name string) string { return strings.Map(fold, name) }

func fold(r rune) rune {
	if r == '_' || r == '-' {
		return -1
	}
	return unicode.ToLower(r)
}

// foldedText returns the folded text of a data file, or nil if code in this language does not seem to load it.
func (g *Graph) foldedText(file string, language ir.Language) []byte {
	return g.loadable.Get(setting{language, path(file)}, func() []byte {
		if !g.mayLoad(file, language) {
			return nil
		}
		return bytes.Map(fold, g.index.Text(file))
	})
}

// mayLoad reports whether some string in the code names a data file or its folder, or a pattern that fits it.
func (g *Graph) mayLoad(file string, language ir.Language) bool {
	base, folder := gopath.Base(file), gopath.Base(gopath.Dir(file))
	if len(g.index.Mentioning(language, base)) > 0 {
		return true
	}
	extension := gopath.Ext(file)
	return folder != "." && g.loadsFolder.Get(setting{language, path(folder + "/*" + extension)}, func() bool {
		return slices.ContainsFunc(g.index.Mentioning(language, folder), func(code string) bool {
			text := g.index.Text(code)
			return (bytes.Contains(text, []byte(extension)) || bytes.Contains(text, []byte("go:embed"))) && anyOccurrence(text, folder, isPathElement)
		})
	})
}

func isPathElement(before, after []byte) bool {
	opens := len(before) > 0 && bytes.ContainsAny(before[len(before)-1:], "\"'`/") || bytes.Contains(before, []byte("go:embed"))
	return opens && (len(after) == 0 || bytes.ContainsAny(after[:1], "\"'`/"))
}

func valuesUnder(root ir.Expr, names []string) (values []ir.Expr) {
	var present []string
	var paths [][]string
	eachEntry(root, nil, func(keys []string, value ir.Expr) {
		last := keys[len(keys)-1]
		if slices.Contains(names, last) && !slices.Contains(present, last) {
			present = append(present, last)
		}
		if last == names[len(names)-1] {
			values, paths = append(values, value), append(paths, slices.Clone(keys))
		}
	})
	kept := values[:0]
	for i, keys := range paths {
		if !slices.ContainsFunc(present, func(name string) bool { return !slices.Contains(keys, name) }) {
			kept = append(kept, values[i])
		}
	}
	return kept
}

// eachEntry calls visit for each entry at any depth, with the folded keys that lead to it. They hold only for that call.
func eachEntry(expr ir.Expr, keys []string, visit func(keys []string, value ir.Expr)) {
	switch e := expr.(type) {
	case *ir.List:
		for _, item := range e.Items {
			eachEntry(item.Value, keys, visit)
		}
	case *ir.Record:
		for _, field := range e.Fields {
			inner := append(keys, folded(stepOf(field.Key))) //nolint:gocritic // siblings share one array
			visit(inner, field.Value)
			eachEntry(field.Value, inner, visit)
		}
	}
}

// isDecoded reports whether a field of a Go struct may be filled from a file: it has a tag, or nothing stores in it.
func (g *Graph) isDecoded(c *class, name string) bool {
	if !token.IsExported(name) {
		return false
	}
	tagged := func(before, after []byte) bool { return len(bytes.TrimSpace(before)) == 0 && structTag.Match(after) }
	return anyOccurrence(g.declarationOf(c), name, tagged) ||
		!slices.ContainsFunc(g.storesOf(field{c.Type, name}), func(s *store) bool { return s.owner == c.Type })
}

var structTag = regexp.MustCompile("`\\w+:\"[^-]")

func (g *Graph) declarationOf(c *class) []byte {
	text := g.index.Text(c.File)
	return text[min(int(c.Start), len(text)):min(int(c.End), len(text))]
}

var taggedField = regexp.MustCompile("(?m)^\\s*(\\w+)[ \\t]+\\S+[ \\t]+`(?:json|yaml|toml|mapstructure):\"(\\w[\\w-]*)")

// keyInData returns the name that a field's tag gives it in data files, or else its own.
func keyInData(declarations []byte, field string) string {
	if token.IsExported(field) {
		for _, match := range taggedField.FindAllSubmatch(declarations, -1) {
			if string(match[1]) == field {
				return string(match[2])
			}
		}
	}
	return field
}
