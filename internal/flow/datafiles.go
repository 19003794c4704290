package flow

import (
	"bytes"
	gopath "path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/charset"
	"github.com/envlint/envlint/internal/util/comment"
	"github.com/envlint/envlint/internal/util/parallel"
)

// This file finds, from text alone, the data files that are worth parsing for a field.

// dataByKey returns the data files that code in a language may load, by the folded keys that they may have.
func (g *Graph) dataByKey(data ir.Data, language ir.Language) map[string][]string {
	return g.loadable.Get(language, func() map[string][]string {
		files := parallel.Filter(data.DataPaths(), func(file string) bool { return g.mayLoad(file, language) })
		byKey := map[string][]string{}
		for i, keys := range parallel.Map(files, func(file string) map[string]bool { return keysIn(g.index.Text(file)) }) {
			for key := range keys {
				byKey[key] = append(byKey[key], files[i])
			}
		}
		return byKey
	})
}

// keysIn returns the folded words that stand as a key does in any of the formats: before a colon, an equals sign, or
// the dot or bracket of a table's name.
func keysIn(text []byte) map[string]bool {
	keys := map[string]bool{}
	var key []byte
	for i, c := range text {
		if charset.IsWordByte(c) || c == '-' || c >= utf8.RuneSelf {
			key = append(key, c)
			continue
		}
		if len(key) > 0 {
			if rest := bytes.TrimLeft(text[i:], "\"' \t\r\n"); len(rest) > 0 && bytes.IndexByte([]byte(":=.]"), rest[0]) >= 0 {
				keys[folded(string(key))] = true
			}
			key = key[:0]
		}
	}
	return keys
}

// mayLoad reports whether some string in the code names a data file or its folder, or a pattern that fits it.
func (g *Graph) mayLoad(file string, language ir.Language) bool {
	base, folder, extension := gopath.Base(file), gopath.Base(gopath.Dir(file)), gopath.Ext(file)
	if g.fileNamesIn(language, extension)[fileNameAt([]byte(base), len(base))] {
		return true
	}
	return folder != "." && g.loadsFolder.Get(setting{language, path(folder + "/*" + extension)}, func() bool {
		return slices.ContainsFunc(slices.Concat(g.index.Mentioning(language, extension), g.index.Mentioning(language, "go:embed")), func(code string) bool {
			return g.index.Mentions(code, folder) && g.index.Occurs(code, folder, isPathElement)
		})
	})
}

// mayNameData reports whether a function has a string by which mayLoad has sought a data file.
func (g *Graph) mayNameData(fn *ir.Func) (found bool) {
	ir.Inspect(&ir.FuncLit{Func: fn}, func(node ir.Node) bool {
		if text, ok := node.(*ir.Str); ok {
			for pattern := range g.loadsFolder.Keys {
				found = found || slices.Contains(strings.Split(text.Value, "/"), gopath.Dir(string(pattern.names)))
			}
			for extension := range g.fileNames.Keys {
				found = found || strings.Contains(text.Value, string(extension.names))
			}
		}
		return !found
	})
	return found
}

// fileNamesIn returns the names with an extension that stand in the code of a language.
func (g *Graph) fileNamesIn(language ir.Language, extension string) map[string]bool {
	return g.fileNames.Get(setting{language, path(extension)}, func() map[string]bool {
		names := map[string]bool{}
		for _, code := range g.index.Mentioning(language, extension) {
			text, end := g.index.Text(code), 0
			for before := range bytes.SplitAfterSeq(text, []byte(extension)) {
				if end += len(before); bytes.HasSuffix(before, []byte(extension)) && !comment.Holds(text, end) {
					names[fileNameAt(text, end)] = true
				}
			}
		}
		return names
	})
}

// fileNameAt returns the name of a file that ends at an offset, back to a space, quote or slash.
func fileNameAt(text []byte, end int) string {
	const longest = 255
	start := end
	for start > max(0, end-longest) && (charset.IsWordByte(text[start-1]) || text[start-1] == '.' || text[start-1] == '-') {
		start--
	}
	// The hyphen is that of a shell's default, as in ${FILE:-agents.json}.
	return string(bytes.TrimLeft(text[start:end], "-"))
}

func isPathElement(before, after []byte) bool {
	opens := len(before) > 0 && bytes.ContainsAny(before[len(before)-1:], "\"'`/") || bytes.Contains(before, []byte("go:embed"))
	return opens && (len(after) == 0 || bytes.ContainsAny(after[:1], "\"'`/"))
}
