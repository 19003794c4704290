package mention

import (
	"bytes"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/util/charset"
	"github.com/envlint/envlint/internal/util/comment"
	"github.com/envlint/envlint/internal/util/lists"
)

// vocabulary is what the words of a text suggest, without parsing it. It errs on the side of too much.
type vocabulary struct {
	// names are the words in capitals, and assigned those of them that a value may follow.
	names, assigned map[string]bool
	// passed are the names that stand in quotes among arguments or items, and equated those that are plainly given a value.
	passed, equated map[string]bool
	// lookedUp are the words that may be looked up in an environment.
	lookedUp map[string]bool
	// prefixes are those of the project's classes of settings.
	prefixes map[string]bool
	// aliases has the constants that may hold each name.
	aliases map[string][]string
	pieces  pieces
}

func newVocabulary() *vocabulary {
	return &vocabulary{
		names: map[string]bool{}, assigned: map[string]bool{}, passed: map[string]bool{}, equated: map[string]bool{},
		lookedUp: map[string]bool{}, prefixes: map[string]bool{}, aliases: map[string][]string{}, pieces: newPieces(),
	}
}

func (v *vocabulary) add(other *vocabulary) {
	maps.Copy(v.names, other.names)
	maps.Copy(v.assigned, other.assigned)
	maps.Copy(v.passed, other.passed)
	maps.Copy(v.equated, other.equated)
	maps.Copy(v.lookedUp, other.lookedUp)
	maps.Copy(v.prefixes, other.prefixes)
	v.pieces.add(other.pieces)
	for name, aliases := range other.aliases {
		v.aliases[name] = lists.Union(v.aliases[name], aliases...)
	}
}

// mayBeHandedOn reports whether a name may be both given a value and read from an environment.
func (v *vocabulary) mayBeHandedOn(name string) bool {
	if v.lookedUp[name] || v.hasSettingsPrefix(name) {
		return v.assigned[name] || len(v.aliases[name]) > 0
	}
	// A helper or a loop may look it up. Many constants are passed around, so its own name must say who.
	if v.passed[name] && v.equated[name] && lexicon.SaysWho(name) {
		return true
	}
	return slices.ContainsFunc(v.pieces.withHolders(v.aliases[name]), func(alias string) bool { return v.lookedUp[alias] })
}

// lookupWords is the most words that lead from an environment to its key, as in environ.get(names.WHO).
const lookupWords = 3

func scan(text []byte) *vocabulary {
	v := newVocabulary()
	// Names may also come before their environment, as in `"A" in os.environ` and `{ A, B } = process.env`.
	var ahead []string
	var previous, beforeThat, standIn []byte
	sinceEnvironment, gapStart := lookupWords, 0
	for start, end := range words(text) {
		word, gap := text[start:end], text[gapStart:start]
		if len(ahead) > 0 && endsOperand(gap) {
			ahead = ahead[:0]
		}
		if sinceEnvironment++; sinceEnvironment <= lookupWords && endsLookup(gap) {
			sinceEnvironment = lookupWords + 1
		}
		if sinceEnvironment <= lookupWords {
			v.lookedUp[string(word)] = true
			if bytes.HasSuffix(gap, []byte(".")) && bytes.HasPrefix(text[end:], []byte("]")) {
				v.lookedUp[asKey(string(word))] = true
			}
		}
		v.pieces.note(text, start, end, gap, previous)
		if isCapitals(word) {
			v.noteName(string(word), gap, text[end:], previous, beforeThat)
			v.noteConstant(word, text[:start])
		}
		if hasEnv(word) || bytes.Equal(word, standIn) {
			if isWholeEnvironment(previous, word, text[end:]) && !hasEnv(beforeThat) && !isCapitals(beforeThat) {
				standIn = beforeThat
			}
			if isAskedOf(text[:start]) {
				for _, name := range ahead {
					v.lookedUp[name] = true
				}
			}
			sinceEnvironment, ahead = 0, ahead[:0]
		} else if isCapitals(word) {
			ahead = append(ahead, string(word))
		}
		previous, beforeThat, gapStart = word, previous, end
	}
	v.noteSchemas(text)
	return v
}

// isWholeEnvironment reports whether two words are the process's environment or its type, which the word before may stand for.
func isWholeEnvironment(first, second, rest []byte) bool {
	isNamed := string(first) == "process" || string(first) == "os" || string(second) == "ProcessEnv"
	return isNamed && !bytes.ContainsAny(rest[:min(1, len(rest))], ".[(?")
}

// endsLookup reports whether what comes after a gap has nothing to do with an environment before it.
func endsLookup(gap []byte) bool {
	return bytes.ContainsAny(gap, "{};") || bytes.ContainsRune(gap, '\n') && !bytes.ContainsAny(gap, "([.,")
}

// isAskedOf reports whether the line so far ends as it does before an environment that earlier names are looked up in:
// after "in", or after braces that are assigned.
func isAskedOf(before []byte) bool {
	const reach = 40
	before = before[max(0, len(before)-reach):]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return bytes.Contains(line, []byte(" in ")) || bytes.ContainsRune(line, '}') && bytes.ContainsRune(line, '=') || bytes.HasSuffix(line, []byte(", "))
}

// endsOperand reports whether what comes after a gap has nothing to do with the names before it.
func endsOperand(gap []byte) bool {
	return bytes.ContainsAny(gap, "({;") || bytes.ContainsRune(gap, '=') && !bytes.ContainsRune(gap, '}')
}

// noteName looks at what stands around a word in capitals: the gap and the two words before it, and the text after it.
func (v *vocabulary) noteName(name string, gap, rest, previous, beforeThat []byte) {
	v.names[name] = true
	// What has a field or is called stands in a template of JavaScript, and is no variable of a shell.
	if bytes.HasSuffix(gap, []byte("$")) || bytes.HasSuffix(gap, []byte("${")) && !bytes.ContainsAny(rest[:min(1, len(rest))], ".([") {
		v.lookedUp[name] = true
	}
	// The end of a name that follows a prefix cannot be matched with its readers.
	if bytes.HasPrefix(rest, []byte("=")) && (bytes.HasSuffix(gap, []byte("}")) || bytes.ContainsRune(gap, '+')) {
		v.lookedUp[name] = true
	}
	isQuoted := len(gap) > 0 && len(rest) > 0 && gap[len(gap)-1] == rest[0] && isQuote(rest[0])
	follows, next := "=:", rest
	if isQuoted || bytes.HasSuffix(gap, []byte(".")) {
		follows, next = "=:,", bytes.TrimLeft(rest, "\"'`] \t")
	}
	if len(next) > 0 && strings.IndexByte(follows, next[0]) >= 0 || bytes.HasPrefix(rest, []byte(` "$`)) {
		v.assigned[name] = true
		if !bytes.HasPrefix(next, []byte(",")) {
			v.equated[name] = true
		}
	}
	if !isQuoted {
		return
	}
	if len(next) > 0 && strings.IndexByte(",)}", next[0]) >= 0 {
		v.passed[name] = true
	}
	if operator := string(bytes.Trim(gap[:len(gap)-1], "] \t\r\n")); slices.Contains([]string{"=", ":", ":=", "+"}, operator) {
		alias := string(previous)
		if lexicon.IsStringType(alias) || operator == "+" {
			alias = string(beforeThat)
		}
		isConstant := string(beforeThat) == "const" && strings.Contains(name, "_") && !lexicon.IsGenericName(alias)
		if isCapitals(alias) || isConstant || lexicon.HoldsVariableName(alias) {
			v.aliases[name] = lists.Union(v.aliases[name], alias)
		} else if strings.Contains(name, "_") && !lexicon.IsGenericName(alias) {
			v.aliases[name] = lists.Union(v.aliases[name], asKey(alias))
		}
	}
}

// noteConstant notes the constant of several words that a name is assigned to, as in one of Go's blocks of them.
func (v *vocabulary) noteConstant(name, before []byte) {
	if !bytes.HasSuffix(before, []byte(`= "`)) || !bytes.ContainsRune(name, '_') {
		return
	}
	if alias := ConstantIn(lineBefore(before, len(before))); lexicon.IsCompound(alias) {
		v.aliases[string(name)] = lists.Union(v.aliases[string(name)], alias)
	}
}

// asKey spells a member of a table or an enum, which counts only where it is a key: env[Names.seat].
func asKey(member string) string { return "." + member + "]" }

// hasWord reports whether a text has one of some words, other than on a line of comment.
func hasWord(text []byte, wanted map[string]bool) bool {
	for start, end := range words(text) {
		isKey := start > 0 && end < len(text) && text[end] == ']' && wanted[string(text[start-1:end+1])]
		if (isKey || wanted[string(text[start:end])]) && !comment.Holds(text, start) {
			return true
		}
	}
	return false
}

// words gives the bounds of each identifier or number in a text.
func words(text []byte) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i := 0; i < len(text); i++ {
			start := i
			for i < len(text) && charset.IsWordByte(text[i]) {
				i++
			}
			if i > start && !yield(start, i) {
				return
			}
		}
	}
}

// isCapitals reports whether a word is written as environment variables are.
func isCapitals[T string | []byte](word T) bool {
	return len(word) >= len("ROLE") && word[0] >= 'A' && word[0] <= 'Z' && word[len(word)-1] != '_' && isUpper(word)
}

// isUpper reports whether a word may be any part of such a name.
func isUpper[T string | []byte](word T) bool {
	for i := range len(word) {
		if !charset.IsWordByte(word[i]) || word[i] >= 'a' {
			return false
		}
	}
	return true
}

// hasEnv reports whether a word has the letters env, in either case, other than as an envelope.
func hasEnv(word []byte) bool {
	for i := 2; i < len(word); i++ {
		if word[i]|0x20 == 'v' && word[i-1]|0x20 == 'n' && word[i-2]|0x20 == 'e' {
			return !bytes.HasPrefix(word[i:], []byte("velop"))
		}
	}
	return false
}
