package shellfix

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/envlint/envlint/internal/fix/edit"
)

var (
	// keyWord matches a word that removes or empties one key: K, K=, "K=", K="", -eK=, and the pattern K=*.
	keyWord = regexp.MustCompile(`^(["']?(?:-e|-u|--unset=)?)([A-Za-z_]\w*)(["']?|=["']*\*?)$`)
	// keyWords matches a quoted list of keys.
	keyWords = regexp.MustCompile(`^["'][A-Z][A-Z0-9_]*( [A-Z][A-Z0-9_]*)+["']$`)
)

// Extend implements edit.Fixer.
func (f *Fixer) Extend(r edit.Request) edit.Patch {
	nodes := f.enclosing(r.Beside)
	at := slices.IndexFunc(nodes, func(n syntax.Node) bool {
		switch n.(type) {
		case *syntax.Word, *syntax.Assign:
			return true
		}
		return false
	})
	if at < 0 {
		return nil
	}
	word := nodes[at]
	if !f.onlyScrubs(nodes[at:], 0) {
		return nil
	}
	switch text := f.text(word); {
	case keyWords.MatchString(text):
		return f.InsertEach(f.end(word)-1, " ", r.Remove, "")
	case !keyWord.MatchString(text):
		return f.ExtendInText(start(word), f.end(word), r)
	}
	for _, n := range nodes[at+1:] {
		switch owner := n.(type) {
		case *syntax.ArrayElem:
			continue
		case *syntax.ArrayExpr:
			return f.extendWords(owner, asNodes(elements(owner)), word, r)
		case *syntax.WordIter:
			return f.extendWords(owner, asNodes(owner.Items), word, r)
		case *syntax.DeclClause:
			return f.extendWords(owner, asNodes(owner.Args), word, r)
		case *syntax.CallExpr:
			return f.extendCommand(owner, word, r)
		case *syntax.CaseItem:
			return f.extendPatterns(owner, word, r)
		}
		break
	}
	return nil
}

func asNodes[N syntax.Node](list []N) []syntax.Node {
	nodes := make([]syntax.Node, len(list))
	for i, n := range list {
		nodes[i] = n
	}
	return nodes
}

// format returns a word with a verb in place of its key, or "" if it is no key word.
func (f *Fixer) format(word syntax.Node) string {
	match := keyWord.FindStringSubmatch(f.text(word))
	if match == nil {
		return ""
	}
	return match[1] + "%s" + match[3]
}

func (f *Fixer) extendCommand(call *syntax.CallExpr, word syntax.Node, r edit.Request) edit.Patch {
	if _, prefix := word.(*syntax.Assign); prefix {
		return f.extendWords(call, asNodes(call.Assigns), word, r)
	}
	// The arguments of a function are not known to be a list.
	if name := f.value(call.Args[0]); name != "unset" && name != "set" && name != "env" && !strings.Contains(f.text(word), "=") &&
		f.flag(asNodes(call.Args), word) == "" {
		return nil
	}
	return f.extendWords(call, asNodes(call.Args), word, r)
}

// flag returns the option that a word is the value of, with a space, or "".
func (f *Fixer) flag(words []syntax.Node, word syntax.Node) string {
	if at := slices.Index(words, word); at > 0 && edit.TakesKey(strings.Trim(f.text(words[at-1]), `"'`)) {
		return f.text(words[at-1]) + " "
	}
	return ""
}

// extendWords adds the keys after the run of words that are like the given one.
func (f *Fixer) extendWords(owner syntax.Node, words []syntax.Node, word syntax.Node, r edit.Request) edit.Patch {
	flag, format := f.flag(words, word), f.format(word)
	stride, items := 1, edit.Each(flag+format, r.Remove)
	if flag != "" {
		stride = 2
	}
	if len(r.Forward) > 0 {
		// In the launch's own arguments, AtLaunch knows better whether the value is at hand.
		if _, inArray := owner.(*syntax.ArrayExpr); !inArray || !strings.Contains(flag, "-e") {
			return nil
		}
		items = append(items, edit.Each(forward, r.Forward)...)
	}
	last := slices.Index(words, word)
	for last+stride < len(words) && f.format(words[last+stride]) == format && f.flag(words, words[last+stride]) == flag &&
		(flag != "" || f.text(words[last+stride]) == strings.ToUpper(f.text(words[last+stride]))) {
		last += stride
	}
	return f.after(words[last], owner, items)
}

func (f *Fixer) extendPatterns(item *syntax.CaseItem, word syntax.Node, r edit.Request) edit.Patch {
	bar := "|"
	if patterns := item.Patterns; len(patterns) > 1 && strings.HasPrefix(f.Text[f.end(patterns[0]):], " |") {
		bar = " | "
	}
	return f.InsertEach(f.end(item.Patterns[len(item.Patterns)-1]), bar, edit.Each(f.format(word), r.Remove), "")
}
