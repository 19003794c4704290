package shellsyntax

import (
	"regexp"
	"strings"
)

// fault is a place at which the parser gave up.
type fault struct {
	text    string
	offset  int
	message string
}

// mends spell valid syntax around a fault in a way that the parser takes and that means the same. Most are for text
// that a shell reads only when it gets there. Each returns nil where it does not apply.
var mends = []func(fault) []edit{
	quoteKey, splitParentheses, quoteArithmetic, maskExpansion, endHereDocument, escapeArrayArgument, disarmWord, maskBackquotes,
}

// reach is how far from a fault a bracket around it is looked for.
const reach = 4096

// around returns the innermost brackets that hold the fault and open with some text, as a range that includes them.
func (f fault) around(opening string, closing byte) (start, end int, ok bool) {
	from := max(0, f.offset-reach)
	for before := min(f.offset+len(opening), len(f.text)); ; before = start + len(opening) - 1 {
		at := strings.LastIndex(f.text[from:before], opening)
		if at < 0 {
			return 0, 0, false
		}
		start = from + at
		if end = f.closer(start+strings.IndexAny(opening, "([{"), closing); end >= f.offset {
			return start, end + 1, true
		}
	}
}

// closer returns the offset of the bracket that closes the one at start, or -1.
func (f fault) closer(start int, closing byte) int {
	depth := 0
	for i := start; i < min(len(f.text), f.offset+reach); i++ {
		switch f.text[i] {
		case f.text[start]:
			depth++
		case closing:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

func (f fault) lineStart() int { return strings.LastIndexByte(f.text[:f.offset], '\n') + 1 }

func quote(start, end int) []edit { return []edit{insert(start, `"`), insert(end, `"`)} }

var endsInName = regexp.MustCompile(`\w$`)

// quoteKey is for the key of an associative array, such as [gpt-4.1], which the parser takes for arithmetic.
func quoteKey(f fault) []edit {
	start, end, ok := f.around("[", ']')
	if !ok || strings.Contains(f.text[start:end], "\n") {
		return nil
	}
	if !endsInName.MatchString(f.text[max(0, start-1):start]) && !strings.HasPrefix(f.text[end:], "=") {
		return nil
	}
	return quote(start+1, end-1)
}

// splitParentheses is for a subshell that opens another or a substitution, as in $((a) | b).
func splitParentheses(f fault) []edit {
	f.offset = min(f.offset+len("$"), len(f.text))
	start, end, ok := f.around("((", ')')
	if !ok || f.closer(start+1, ')') == end-2 {
		return nil
	}
	return []edit{insert(start+1, " ")}
}

// quoteArithmetic is for an expression that has its form only once it is expanded, as in (( $a $op $b )).
func quoteArithmetic(f fault) []edit {
	f.offset = min(f.offset+len("$"), len(f.text))
	start, end, ok := f.around("((", ')')
	if !ok || f.closer(start+1, ')') != end-2 {
		return nil
	}
	return quote(start+2, end-2)
}

// maskExpansion puts an unknown value in the place of a ${…}. Scripts for both bash and zsh hold such things as
// ${BASH_SOURCE:-${(%):-%x}}.
func maskExpansion(f fault) []edit {
	start, end, ok := f.around("${", '}')
	if !ok || strings.Contains(f.text[start:end], "\n") {
		return nil
	}
	return []edit{{start, end, "${" + strings.Repeat("_", max(1, end-start-len("${@U}"))) + "@U}"}}
}

var hereDocument = regexp.MustCompile(`^<<-?\s*["'\\]?(\w+)`)

// endHereDocument is for one whose last line also closes a substitution, as in EOF).
func endHereDocument(f fault) []edit {
	opening := hereDocument.FindStringSubmatch(f.text[f.offset:])
	if opening == nil {
		return nil
	}
	last := regexp.MustCompile(`\n\t*` + opening[1] + `\)`).FindStringIndex(f.text[f.offset:])
	if last == nil {
		return nil
	}
	return []edit{insert(f.offset+last[1]-1, "\n")}
}

var evalAssignment = regexp.MustCompile(`\b(eval|alias)\s.*=$`)

// escapeArrayArgument is for eval list=(a b).
func escapeArrayArgument(f fault) []edit {
	start, end, ok := f.around("(", ')')
	if !ok || start != f.offset || !evalAssignment.MatchString(f.text[f.lineStart():start]) {
		return nil
	}
	return []edit{insert(start, `\`), insert(end-1, `\`)}
}

var (
	letCommand = regexp.MustCompile(`(?:^|[\s;&|(])(let)\b[^;&|]*$`)
	negations  = regexp.MustCompile(`^! +! `)
)

// disarmWord makes a plain word of one that the parser reads more into than a shell does.
func disarmWord(f fault) []edit {
	switch let := letCommand.FindStringSubmatchIndex(f.text[f.lineStart():min(f.offset+len("let"), len(f.text))]); {
	case strings.Contains(f.message, "invalid var name"), strings.Contains(f.message, "`a[b]` must be followed by"):
		return []edit{insert(f.offset, `""`)}
	case let != nil:
		return []edit{insert(f.lineStart()+let[2], `""`)}
	case negations.MatchString(f.text[f.offset:]):
		both := negations.FindString(f.text[f.offset:])
		return []edit{{f.offset, f.offset + len(both), strings.Repeat(" ", len(both))}}
	}
	return nil
}

// maskBackquotes empties a `…` that holds no command, such as Markdown in a message.
func maskBackquotes(f fault) []edit {
	before := f.text[f.lineStart():f.offset]
	rest, _, _ := strings.Cut(f.text[f.offset:], "\n")
	length := strings.IndexByte(rest, '`')
	if strings.Count(before, "`")%2 == 0 || length < 0 {
		return nil
	}
	start, end := f.lineStart()+strings.LastIndexByte(before, '`')+1, f.offset+length
	return []edit{{start, end, strings.Repeat(" ", end-start)}}
}
