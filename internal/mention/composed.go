package mention

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/util/lists"
)

// A variable's name may be spelled nowhere: code puts it together from a prefix, or gives one constant another's value.
// This file finds the pieces in a text, so that the files which have them are looked at.

// pieces are the parts of names in one text, or in all.
type pieces struct {
	// prefixes has what each constant or helper puts in front, and endings what is put after it or handed to it.
	prefixes map[string][]string
	endings  map[string][]ending
	// holders has the constants that each constant is assigned to.
	holders map[string][]string
}

type ending struct {
	word string
	// line is the text before it.
	line []byte
}

func newPieces() pieces {
	return pieces{prefixes: map[string][]string{}, endings: map[string][]ending{}, holders: map[string][]string{}}
}

func (p pieces) add(other pieces) {
	unite(p.prefixes, other.prefixes)
	unite(p.endings, other.endings)
	unite(p.holders, other.holders)
}

func unite[T any](into, other map[string][]T) {
	for key, values := range other {
		into[key] = append(into[key], values...)
	}
}

var (
	functionStart = regexp.MustCompile(`\b(?:def|func|function) (\w+)\(|\b(\w+) = \(`)
	// openEnd follows a prefix that a variable completes.
	openEnd = regexp.MustCompile(`^(?:["'\x60]? ?\+ ?(?:["']_["'] ?\+ ?)?[a-z]|\}?_?\$?\{[a-z]|%s)`)
	// beforeEnding matches a line that assigns a name which is put together, up to its ending.
	beforeEnding = regexp.MustCompile(`(\w+)(?:: ?[\w.\[\]]+)? *[=:] (?:[\w.]+(?: ?\+ ?|\()["']|f?["'\x60]\$?\{[\w.]+\})$`)
	// otherConstant matches the rest of a line that assigns a bare name.
	otherConstant = regexp.MustCompile(`^ += (?:\w+\.)*([A-Za-z]\w*);?\r?\n`)
)

// note looks at the word between start and end, which follows a gap and another word.
func (p pieces) note(text []byte, start, end int, gap, previous []byte) {
	word, isQuoted := text[start:end], len(gap) > 0 && isQuote(gap[len(gap)-1])
	if prefixes := p.prefixes[string(word)]; len(prefixes) > 0 {
		p.noteHelper(prefixes[0], text, start, end)
	}
	switch {
	case bytes.HasPrefix(text[end:], []byte(" ")):
		if isCapitals(word) || hasEnv(word) {
			p.noteAlias(string(word), text[end:])
		}
	case !isQuoted && string(gap) != "}", !isUpper(word):
	case !isQuoted || continues(gap[:len(gap)-1]):
		p.noteEnding(string(previous), text, start, end)
	}
	if isQuoted && isUpper(word) && (word[len(word)-1] == '_' || lexicon.NamesPrefix(string(previous))) {
		p.notePrefix(text, start, end)
	}
}

// continues reports whether what stands before a string adds it to the word before, or hands it to that.
func continues(gap []byte) bool { return string(bytes.TrimSpace(gap)) == "+" || string(gap) == "(" }

func (p pieces) notePrefix(text []byte, start, end int) {
	if match := declaration.FindSubmatch(lineBefore(text, start)); match != nil && !openEnd.Match(text[end:]) {
		p.addPrefix(string(match[1]), string(text[start:end]))
	}
	p.noteHelper(string(text[start:end]), text, start, end)
}

// noteHelper notes the short function in which a prefix is completed by a variable.
func (p pieces) noteHelper(prefix string, text []byte, start, end int) {
	const reach = 240
	open := openEnd.Find(text[end:])
	if open == nil {
		return
	}
	if starts := functionStart.FindAllSubmatch(text[max(0, start-reach):start], -1); len(starts) > 0 {
		name := string(bytes.Join(starts[len(starts)-1][1:], nil))
		if bytes.ContainsRune(open, '_') {
			prefix += "_"
		}
		p.addPrefix(name, prefix)
	}
}

// addPrefix keeps only the first few of one text, since each is tried with every ending.
func (p pieces) addPrefix(head, prefix string) {
	const most = 4
	if len(p.prefixes[head]) < most {
		p.prefixes[head] = lists.Union(p.prefixes[head], prefix)
	}
}

func (p pieces) noteEnding(head string, text []byte, start, end int) {
	p.endings[head] = append(p.endings[head], ending{string(text[start:end]), lineBefore(text, start)})
}

func (p pieces) noteAlias(name string, rest []byte) {
	if !bytes.HasPrefix(bytes.TrimLeft(rest, " "), []byte("= ")) {
		return
	}
	if match := otherConstant.FindSubmatch(rest); match != nil && (isCapitals(name) || lexicon.HoldsVariableName(name)) {
		p.holders[string(match[1])] = append(p.holders[string(match[1])], name)
	}
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

func lineBefore(text []byte, end int) []byte {
	const reach = 120
	before := text[max(0, end-reach):end]
	return before[bytes.LastIndexByte(before, '\n')+1:]
}

// names returns each name that the pieces make, with the words by which its files are known.
func (p pieces) names() map[string][]string {
	spellings := map[string][]string{}
	for head, prefixes := range p.prefixes {
		for _, prefix := range slices.Compact(slices.Sorted(slices.Values(prefixes))) {
			for _, end := range p.endings[head] {
				name := prefix + end.word
				if !isCapitals(name) {
					continue
				}
				spellings[name] = lists.Union(spellings[name], prefix, end.word)
				if match := beforeEnding.FindSubmatch(end.line); match != nil && !lexicon.IsGenericName(string(match[1])) {
					spellings[name] = lists.Union(spellings[name], string(match[1]))
				}
			}
		}
	}
	return spellings
}

// withHolders adds to some words the constants that stand for one, directly or through a few others.
func (p pieces) withHolders(words []string) []string {
	all := slices.Clone(words)
	for range maxHandovers {
		var next []string
		for _, word := range words {
			next = append(next, p.holders[word]...)
		}
		slices.Sort(next)
		words = slices.Compact(next)
		all = append(all, words...)
	}
	return all
}
