package index

import (
	"bytes"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// keywords are the words of Python, JavaScript and TypeScript that can stand next to a name with only spaces between.
var keywords = strings.Fields(`abstract accessor and as assert async await case class const declare def default del delete do elif else
	enum except export extends for from function get global if implements import in instanceof is lambda let match namespace new
	nonlocal not of or override private protected public raise readonly return satisfies set static throw type typeof using var
	void while with yield`)

// mayRefer reports whether a name stands in a file as code could have it. Names such as run and on are also words of
// the sentences in strings, where other words stand beside them.
func (x *Index) mayRefer(file, name string) bool {
	if language := x.Language(file); language != ir.Python && language != ir.JavaScript || name == "" || name == "default" {
		return true
	}
	text := x.Text(file)
	for from := 0; ; {
		at := bytes.Index(text[from:], []byte(name))
		if at < 0 {
			return false
		}
		at, from = from+at, from+at+len(name)
		whole := (at == 0 || !wordByte[text[at-1]]) && (from == len(text) || !wordByte[text[from]])
		isElement := bytes.HasSuffix(text[:at], []byte("<"))
		if whole && (isElement || isCodeWord(lastWord(text[:at])) && isCodeWord(firstWord(text[from:]))) {
			return true
		}
	}
}

func isCodeWord(word []byte) bool { return len(word) == 0 || slices.Contains(keywords, string(word)) }

func firstWord(text []byte) []byte {
	text = bytes.TrimLeft(text, " ")
	end := 0
	for end < len(text) && wordByte[text[end]] {
		end++
	}
	return text[:end]
}

func lastWord(text []byte) []byte {
	text = bytes.TrimRight(text, " ")
	start := len(text)
	for start > 0 && wordByte[text[start-1]] {
		start--
	}
	return text[start:]
}
