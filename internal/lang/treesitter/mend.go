package treesitter

import (
	"bytes"
	"regexp"
	"strings"
	"sync"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/charset"
)

// The grammars reject some valid syntax. A file that fails to parse is parsed again with that syntax respelled in
// the same number of bytes. Names and strings are still read from the original, so a match inside one does no harm.

// respelling overwrites the first group of each match with text, padded with spaces. Line breaks stay.
type respelling struct {
	pattern *regexp.Regexp
	text    string
	literal bool
}

// respell is best given a pattern that starts with literal text, for which the regexp package searches many times
// faster. If that is a word, it matches only at the start of one.
func respell(pattern, text string) respelling {
	return respelling{regexp.MustCompile(pattern), text, pattern[0] != '['}
}

const (
	quoted          = `(?:"[^"'\n]*"|'[^"'\n]*')`
	inTypeArguments = `[^<>()$\x60\n]`
	inElementText   = `[^<>{}=;"'*\x60]`
	typedTag        = ` +[\w.]+(<(?:` + inTypeArguments + `|<` + inTypeArguments + `*>)*>)\x60`
	bareAmpersand   = `(` + inElementText + `*&` + inElementText + `*)</`
	laterModifiers  = ` +((?:override +)?accessor|override|declare) +[\w#]`
	// afterName follows a word that is used as a name, and afterOperand one that could not take a type either.
	afterName    = `(?: *[.=,;:)}\]?!>*%^+]| *--)`
	afterOperand = `(?:` + afterName + `| *[<|&/\r\n-]|[(\[])`
	importCall   = `import\(\s*` + quoted + `\s*,?\s*\)`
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
		// A call signature on a line of its own, which is read as the type arguments of the member above.
		respell(`[\w\]>})/]\r?\n[ \t]*([ \t])<\w[^\n]*>\(`, ";"),
		// Escapes that only a tagged template may hold.
		respell(`\\(u)(?:[[:xdigit:]]{0,3}[^[:xdigit:]{])`, "_"), respell(`\\(x)[[:xdigit:]]?[^[:xdigit:]]`, "_"),
		respell(`export\s+(type)\s*\*`, ""),
		respell(`import\s+(defer)\s*\*`, ""), respell(`import\s+(source)\s+\w+\s+from\b`, ""),
		respell(`from\s*`+quoted+` *((?:with|assert) *\{[^{}]*\})`, ""),
		respell(`static`+laterModifiers, ""), respell(`abstract`+laterModifiers, ""),
		respell(`(await) +using +\w+ *(?:[=:]|of\b)`, ""),
		respell(`(using) +\w+ *(?:[=:]|of\b)`, "const"),
		// Keywords that are also valid names.
		respell(`(a)s`+afterName, "_"), respell(`(s)atisfies`+afterName, "_"), respell(`(a)wait *[=,;:)]`, "_"),
		respell(`(a)bstract`+afterOperand, "_"), respell(`(a)ccessor`+afterOperand, "_"),
		respell(`(u)nique`+afterOperand, "_"), respell(`(u)sing`+afterOperand, "_"),
	}
})

var pythonRespellings = sync.OnceValue(func() []respelling {
	return []respelling{
		respell(`(lazy) +(?:import|from) `, "...;"),
		// The fill character of a format, which is read as an assignment.
		respell(`\{[\w.\[\]'"]+:(=)[<>^=+\d]`, "_"),
	}
})

func mend(grammar Grammar, text []byte) []byte {
	mended, respellings := bytes.Clone(text), scriptRespellings
	if grammar == Python {
		respellings = pythonRespellings
	}
	for _, r := range respellings() {
		for _, match := range r.pattern.FindAllSubmatchIndex(mended, -1) {
			if start := match[0]; r.literal && start > 0 && charset.IsWordByte(mended[start]) && charset.IsWordByte(mended[start-1]) {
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
		blankBrackets(mended, typeParameters(), pythonTokens(), 0)
	} else {
		replaceLoneAmpersands(mended)
		blankBrackets(mended, typeBody(), scriptTokens(), 1)
	}
	return mended
}

func compiled(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

const plainStrings = `"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`

// The tokens that bear on the depth of brackets.
var (
	pythonTokens = compiled(`(?s)"""(?:\\.|.)*?"""|'''(?:\\.|.)*?'''|` + plainStrings + `|#[^\n]*\n|\\\r?\n|[][(){}\n]`)
	scriptTokens = compiled(`(?s)/\*.*?\*/|//[^\n]*|\x60[^\x60]*\x60|` + plainStrings + `|[][(){}]`)
)

// What ends in a bracket that holds only types, which have no bearing on what a program does.
var (
	typeParameters = compiled(`(?m)^[ \t]*(?:async +def|def|class|type) +\w+ *\[`)
	typeBody       = compiled(`(?m)^[ \t]*(?:export +)?(?:declare +)?(?:interface +\w[^{};'"\x60]*|type +\w[^{};=\n]*= *)\{`)
)

func depthChange(token byte) int {
	return strings.Count("([{", string(token)) - strings.Count(")]}", string(token))
}

// blankBrackets blanks the brackets that a pattern ends in, all but margin bytes at each end.
func blankBrackets(text []byte, opening, tokens *regexp.Regexp, margin int) {
	for {
		match := opening.FindIndex(text)
		if match == nil {
			return
		}
		text = text[match[1]-1:]
		end := 1
		for depth := 1; depth > 0; {
			token := tokens.FindIndex(text[end:])
			if token == nil {
				return
			}
			depth, end = depth+depthChange(text[end+token[0]]), end+token[1]
		}
		blank(text[margin : end-margin])
		text = text[end:]
	}
}

func blank(text []byte) {
	for i := range text {
		text[i] = ' '
	}
}

// replaceLoneAmpersands is for JSX, where the grammar wants each & to start a character reference. Anywhere else,
// | parses wherever & does.
func replaceLoneAmpersands(text []byte) {
	for i := 1; i+1 < len(text); i++ {
		if text[i] == '&' && text[i-1] != '&' && text[i+1] != '&' {
			text[i] = '|'
		}
	}
}

// joinBracketedLines removes the line breaks inside brackets, where the grammar takes a line that is indented less
// than its statement for the end of the block.
func joinBracketedLines(text []byte) {
	depth := 0
	for _, at := range pythonTokens().FindAllIndex(text, -1) {
		token := text[at[0]:at[1]]
		depth += depthChange(token[0])
		if depth > 0 && (token[0] == '\n' || token[0] == '#' && !bytes.Contains(token, []byte(ir.IgnoreMarker))) {
			blank(token)
		}
	}
}
