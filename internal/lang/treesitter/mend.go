package treesitter

import (
	"bytes"
	"regexp"
	"sync"
)

// The grammars reject some valid syntax. A file that fails to parse is parsed again with that syntax respelled in
// the same number of bytes. Names and strings are still read from the original, so a match inside one does no harm.

// respelling overwrites the first group of each match with text, padded with spaces. Line breaks stay.
type respelling struct {
	pattern *regexp.Regexp
	text    string
}

// respell takes a pattern that starts with literal text, for which the regexp package searches many times faster.
// If that is a word, it matches only at the start of one.
func respell(pattern, text string) respelling { return respelling{regexp.MustCompile(pattern), text} }

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

const (
	quoted          = `(?:"[^"'\n]*"|'[^"'\n]*')`
	inTypeArguments = `[^<>()$\x60\n]`
	inElementText   = `[^<>{}=;"'*\x60]`
	typedTag        = ` +[\w.]+(<(?:` + inTypeArguments + `|<` + inTypeArguments + `*>)*>)\x60`
	bareAmpersand   = `(` + inElementText + `*&` + inElementText + `*)</`
	laterModifiers  = ` +((?:override +)?accessor|override) +[\w#]`
	importCall      = `import\(\s*` + quoted + `\s*,?\s*\)`
)

var scriptRespellings = sync.OnceValue(func() []respelling {
	return []respelling{
		respell(`(\x00)`, ""),
		// import("m") as a type. As a value it is followed by .then, .catch or .finally.
		respell(`typeof\s+(`+importCall+`)`, "______"),
		respell(`(`+importCall+`)\s*\.(?:[^tcf\s]|t[^h]|c[^a]|f[^i])`, "______"),
		respell(`typeof \w+(!)\.`, ""),
		// Type arguments of a template's tag, and a bare & in the text of an element.
		respell(`=`+typedTag, ""), respell(`await`+typedTag, ""), respell(`return`+typedTag, ""),
		respell(`>`+bareAmpersand, ""), respell(`}`+bareAmpersand, ""),
		respell(`export\s+(type)\s*\*`, ""),
		respell(`import\s+(defer)\s*\*`, ""),
		respell(`from\s*`+quoted+` *((?:with|assert) *\{[^{}\n]*\})`, ""),
		respell(`static`+laterModifiers, ""), respell(`abstract`+laterModifiers, ""),
		respell(`(await) +using +\w+ *(?:=|of\b)`, ""),
		respell(`(using) +\w+ *(?:=|of\b)`, "const"),
		// Keywords that are also valid names.
		respell(`(a)s *[.=,;:)}]`, "_"), respell(`(a)bstract *[.=,;:)}]`, "_"),
		respell(`(u)nique *[.=,;:)}\[]`, "_"), respell(`(u)sing *[.=,;:)}\[]`, "_"),
	}
})

var pythonRespellings = sync.OnceValue(func() []respelling {
	return []respelling{
		respell(`(?m)^(lazy) +(?:import|from) `, "...;"),
	}
})

func mend(grammar Grammar, text []byte) []byte {
	mended, respellings := bytes.Clone(text), scriptRespellings
	if grammar == Python {
		respellings = pythonRespellings
	}
	for _, r := range respellings() {
		for _, match := range r.pattern.FindAllSubmatchIndex(mended, -1) {
			if start := match[0]; start > 0 && isWordByte(mended[start]) && isWordByte(mended[start-1]) {
				continue
			}
			group := mended[match[2]:match[3]]
			for i := copy(group, r.text); i < len(group); i++ {
				if group[i] != '\n' {
					group[i] = ' '
				}
			}
		}
	}
	if grammar == Python {
		joinBracketedLines(mended)
	}
	return mended
}

var pythonTokens = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)"""(?:\\.|.)*?"""|'''(?:\\.|.)*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` +
		`#[^\n]*\n|\\\r?\n|[][(){}\n]`)
})

// joinBracketedLines removes the line breaks inside brackets, where the grammar takes a line that is indented less
// than its statement for the end of the block.
func joinBracketedLines(text []byte) {
	depth := 0
	for _, token := range pythonTokens().FindAllIndex(text, -1) {
		switch text[token[0]] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case '\n':
			if depth > 0 {
				text[token[0]] = ' '
			}
		}
	}
}
