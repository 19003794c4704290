package flow

import (
	"bytes"
	"regexp"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/charset"
	"github.com/envlint/envlint/internal/util/lists"
)

// Lowering a file costs a thousand times as much as searching it, so a file is lowered only if a name stands in its
// text the way that a question needs.

// occurrence is a test of the text of a line before and after a name.
type occurrence func(before, after []byte) bool

// anyOccurrence reports whether a name stands somewhere as a whole word, in a way that the test accepts.
func anyOccurrence(text []byte, name string, accepts occurrence) bool {
	for from := 0; ; {
		at := bytes.Index(text[from:], []byte(name))
		if at < 0 || name == "" {
			return false
		}
		at, from = from+at, from+at+len(name)
		if at > 0 && charset.IsWordByte(text[at-1]) || from < len(text) && charset.IsWordByte(text[from]) {
			continue
		}
		// A bundle's one line must not be searched again for each occurrence.
		const nearby = 200
		before, after := text[max(0, at-nearby):at], text[from:min(len(text), from+nearby)]
		after, _, _ = bytes.Cut(after, []byte("\n"))
		if accepts(before[bytes.LastIndexByte(before, '\n')+1:], after) {
			return true
		}
	}
}

var (
	assignment = regexp.MustCompile(`^(\[.*\])?(, [\w., ]+)?\s*([+|?]*=[^=>]|=$)|^\.(append|push|extend|add|set|update|setdefault|Store)\(`)
	parameters = regexp.MustCompile(`(\bdef|\bfunc \(.*\)|^\s*((async|static|public|private|protected|override|get) )*)\s*$`)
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

// extendsName is true of a base class.
func extendsName(before, _ []byte) bool {
	return bytes.Contains(before, []byte("class ")) || bytes.Contains(before, []byte("extends ")) || len(bytes.TrimSpace(before)) == 0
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

func importsModule(before, _ []byte) bool {
	return bytes.Contains(before, []byte("import")) || bytes.Contains(before, []byte("from ")) || bytes.Contains(before, []byte("require("))
}

// use is a way in which a name may stand in a file.
type use uint8

const (
	methodDefinition use = iota
	functionDefinition
	fieldStore
	baseClass
	moduleImport
)

var occurrences = [...]occurrence{
	methodDefinition: definesName, functionDefinition: definesFunction, fieldStore: storesField, baseClass: extendsName, moduleImport: importsModule,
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
		return lists.Filter(g.index.Mentioning(language, name), func(file string) bool { return anyOccurrence(g.index.Text(file), name, occurrences[u]) })
	})
}

// factsWith returns the facts of those files.
func (g *Graph) factsWith(language ir.Language, name string, u use) (found []*facts) {
	files := g.filesWith(language, name, u)
	g.index.Lower(files)
	for _, file := range files {
		if f := g.factsOf(file); f != nil {
			found = append(found, f)
		}
	}
	return found
}
