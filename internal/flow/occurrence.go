package flow

import (
	"bytes"
	"regexp"

	"github.com/envlint/envlint/internal/ir"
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
		if at > 0 && isWordByte(text[at-1]) || from < len(text) && isWordByte(text[from]) {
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

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

var (
	assignment = regexp.MustCompile(`^(\[.*\])?(, [\w., ]+)?\s*([+|?]*=[^=>]|=$)|^\.(append|push|extend|add|set|update|setdefault|Store)\(`)
	parameters = regexp.MustCompile(`(\bdef|\bfunc \(.*\)|^\s*((async|static|public|private|protected|override|get) )*)\s*$`)
)

func isMember(before []byte) bool { return bytes.HasSuffix(before, []byte(".")) }

func assignsName(before, after []byte) bool {
	return assignment.Match(after) || bytes.Contains(before, []byte("&")) && bytes.HasPrefix(after, []byte(","))
}

func assignsField(before, after []byte) bool { return isMember(before) && assignsName(before, after) }

func isKey(before, after []byte) bool {
	return !isMember(before) && bytes.HasPrefix(bytes.TrimLeft(after, `"'`), []byte(":"))
}

// definesName is true of a method's definition.
func definesName(before, after []byte) bool {
	return len(after) > 0 && (after[0] == '(' || after[0] == '<') && parameters.Match(before)
}

func definesOrAssigns(before, after []byte) bool {
	shorthand := len(bytes.Trim(after, " ,}")) == 0 || bytes.HasSuffix(before, []byte("{ ")) || bytes.HasSuffix(before, []byte(", "))
	return assignsName(before, after) || isKey(before, after) || definesName(before, after) || shorthand && !isMember(before)
}

// extendsName is true of a base class.
func extendsName(before, _ []byte) bool {
	return bytes.Contains(before, []byte("class ")) || bytes.Contains(before, []byte("extends ")) || len(bytes.TrimSpace(before)) == 0
}

// factsWith returns the facts of the files in which a name stands in a certain way.
func (g *Graph) factsWith(language ir.Language, name string, accepts occurrence) []*facts {
	return g.factsAmong(language, name, accepts, func(string) bool { return true })
}

func (g *Graph) factsAmong(language ir.Language, name string, accepts occurrence, wanted func(file string) bool) (found []*facts) {
	g.sought.LoadOrStore(name, true)
	for _, file := range g.index.Mentioning(language, name) {
		if anyOccurrence(g.index.Text(file), name, accepts) && wanted(file) && g.factsOf(file) != nil {
			found = append(found, g.factsOf(file))
		}
	}
	return found
}
