package flow

import (
	"bytes"
	gopath "path"
	"regexp"
	"slices"

	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/util/lists"
)

// Lowering a file costs a thousand times as much as searching it, so a file is lowered only if a name stands in its
// text the way that a question needs.

var (
	assignment = regexp.MustCompile(`^(\[.*\])?(, [\w., ]+)?\s*([+|?]*=[^=>]|=$)|^\.(append|push|extend|add|set|update|setdefault|Store)\(`)
	parameters = regexp.MustCompile(`(\bdef|\bfunc \(.*\)|^|[{}]|\b(async|static|public|private|protected|override|get) )\s*$`)
)

func isMember(before []byte) bool { return bytes.HasSuffix(before, []byte(".")) }

func assignsName(before, after []byte) bool {
	return bytes.ContainsAny(after, "=(") && assignment.Match(after) || bytes.Contains(before, []byte("&")) && bytes.HasPrefix(after, []byte(","))
}

func assignsField(before, after []byte) bool { return isMember(before) && assignsName(before, after) }

func isKey(before, after []byte) bool {
	return !isMember(before) && bytes.HasPrefix(bytes.TrimLeft(after, `"'`), []byte(":"))
}

// definesName is true of a method's definition.
func definesName(before, after []byte) bool {
	return len(after) > 0 && (after[0] == '(' || after[0] == '<') && parameters.Match(before)
}

// definesFunction is true of a method, and of a field that may be given a function where it stands.
func definesFunction(before, after []byte) bool {
	literal := bytes.Contains(after, []byte("=>")) || bytes.Contains(after, []byte("function")) || bytes.Contains(after, []byte("lambda"))
	return definesName(before, after) || literal && isKey(before, after) || assignsField(before, after)
}

func storesField(before, after []byte) bool {
	shorthand := len(bytes.Trim(after, " ,}")) == 0 || bytes.HasSuffix(before, []byte("{ ")) || bytes.HasSuffix(before, []byte(", "))
	return isKey(before, after) || shorthand && !isMember(before) || assignsName(before, after) || definesName(before, after)
}

// use is a way in which a name may stand in a file.
type use uint8

const (
	methodDefinition use = iota
	functionDefinition
	fieldStore
	moduleImport
)

var occurrences = [...]index.Occurrence{
	methodDefinition: definesName, functionDefinition: definesFunction, fieldStore: storesField, moduleImport: index.ImportsModule,
}

type nameUse struct {
	language ir.Language
	name     string
	use      use
}

// filesWith returns the files in which a name stands in a certain way, sorted.
func (g *Graph) filesWith(language ir.Language, name string, u use) []string {
	return g.uses.Get(nameUse{language, name, u}, func() []string {
		g.sought.LoadOrStore(name, true)
		return lists.Filter(g.index.Mentioning(language, name), func(file string) bool { return g.has(file, name, u) })
	})
}

type nameUseFrom struct {
	nameUse
	file string
}

// maxNamesakes is the most files in which a name is taken to mean one thing. A search could not read them all.
const maxNamesakes = 100

// filesNear is filesWith for the files in which a name means what it does here, among some files or else all. For a name
// of one word, or one that is in common use, those lie beside this one, or one imports the other.
func (g *Graph) filesNear(here *ir.File, name string, u use, among []string) []string {
	g.sought.LoadOrStore(name, true)
	isDistinct := lexicon.IsCompound(name) && len(g.index.Mentioning(here.Language, name)) <= maxNamesakes
	isNear := func(file string) bool {
		if isDistinct || gopath.Dir(file) == gopath.Dir(here.Path) || slices.Contains(here.Imports, file) {
			return g.has(file, name, u)
		}
		_, mayImport := slices.BinarySearch(g.filesWith(here.Language, index.Stem(here.Path), moduleImport), file)
		return mayImport && g.has(file, name, u) && g.imports(file, here.Path)
	}
	if among != nil {
		return lists.Filter(among, func(file string) bool { return g.factsOf(file).stores[name] != nil && isNear(file) })
	}
	return g.nearUses.Get(nameUseFrom{nameUse{here.Language, name, u}, here.Path}, func() []string {
		return lists.Filter(g.index.Mentioning(here.Language, name), isNear)
	})
}

func (g *Graph) imports(file, other string) bool {
	lowered := g.index.Program.File(file)
	return lowered != nil && slices.Contains(lowered.Imports, other)
}

// has reports whether a name stands in a file in a certain way.
func (g *Graph) has(file, name string, u use) bool {
	return g.occurs.Get(nameUseFrom{nameUse{name: name, use: u}, file}, func() bool { return g.index.Occurs(file, name, occurrences[u]) })
}

func (g *Graph) factsOfAll(files []string) (found []*facts) {
	g.index.Lower(files)
	for _, file := range files {
		if f := g.factsOf(file); f != nil {
			found = append(found, f)
		}
	}
	return found
}
