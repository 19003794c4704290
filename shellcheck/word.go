package shellcheck

import (
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/util/slab"
)

// quoting is the context that a part of a word stands in.
type quoting uint8

const (
	bare quoting = iota
	// inAssignment is bare, but ~ also counts after a colon.
	inAssignment
	inQuotes
	inDocument
	inLiteralDocument
)

func (q quoting) quoted() bool { return q >= inQuotes }

func textWord(at ir.Span, text string) ir.Word {
	return ir.Word{Span: at, Parts: []ir.WordPart{{Text: text, Quoted: true}}}
}

func unknownWord(at ir.Span) ir.Word {
	return ir.Word{Span: at, Parts: []ir.WordPart{{Unknown: true}}}
}

func parameterWord(at ir.Span, name string) ir.Word {
	return ir.Word{Span: at, Parts: []ir.WordPart{{Param: &ir.Expansion{Span: at, Name: name}, Quoted: true}}}
}

func (l *lowerer) word(word *syntax.Word) ir.Word {
	return l.wordIn(word, bare)
}

// literalPart is a word that is nothing but text.
type literalPart struct {
	text   string
	quoted bool
}

func (l *lowerer) wordIn(word *syntax.Word, within quoting) ir.Word {
	parts := l.parts(make([]ir.WordPart, 0, slab.Few), word.Parts, within)
	if len(parts) != 1 || parts[0].IsExpanded() || l.pinned {
		return ir.Word{Span: l.span(word), Parts: l.room.WordParts.Keep(parts...)}
	}
	// Most words are a few commands and options over and over, and can share their parts.
	part := literalPart{parts[0].Text, parts[0].Quoted}
	shared := l.literals[part]
	if shared == nil {
		shared = l.room.WordParts.Keep(parts...)
		l.literals[part] = shared
	}
	return ir.Word{Span: l.span(word), Parts: shared}
}

// value lowers the right side of an assignment, which may be missing.
func (l *lowerer) value(assignment ir.Span, word *syntax.Word) ir.Word {
	if word == nil {
		return ir.Word{Span: assignment}
	}
	return l.wordIn(word, inAssignment)
}

// fields lowers words in a place where braces expand.
func (l *lowerer) fields(words []*syntax.Word) []ir.Word {
	lowered := make([]ir.Word, 0, slab.Few)
	for _, word := range words {
		at := l.span(word)
		variants, ok := l.expandBraces(word)
		switch {
		case !ok:
			lowered = append(lowered, unknownWord(at))
		case variants == nil:
			lowered = append(lowered, l.word(word))
		}
		for _, variant := range variants {
			if parts := l.parts(nil, variant.Parts, bare); len(parts) > 0 {
				lowered = append(lowered, ir.Word{Span: at, Parts: parts})
			}
		}
	}
	return l.room.Words.Keep(lowered...)
}

// expandBraces returns nothing for a word with no braces to expand, and false past the limits.
func (l *lowerer) expandBraces(word *syntax.Word) ([]*syntax.Word, bool) {
	braces := 0
	for _, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			braces += strings.Count(lit.Value, "{")
		}
	}
	if braces == 0 || braces > MaxBraceWords {
		return nil, braces == 0
	}
	split := &syntax.Word{Parts: word.Parts}
	if !syntax.SplitBraces(split) {
		return nil, true
	}
	var variants []*syntax.Word
	size := int(word.End().Offset()) - int(word.Pos().Offset())
	for variant, err := range expand.BracesSeq(nil, split) {
		if l.braceBytes += max(size, 1); err != nil || len(variants) == MaxBraceWords || l.braceBytes > maxBraceBytes {
			return nil, false
		}
		variants = append(variants, variant)
	}
	return variants, true
}

func (l *lowerer) parts(into []ir.WordPart, parts []syntax.WordPart, within quoting) []ir.WordPart {
	for i, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			if within.quoted() {
				into = appendText(into, unescape(p.Value, within), true)
			} else {
				into = l.bareText(into, p, i == 0, i == len(parts)-1, within)
			}
		case *syntax.SglQuoted:
			into = appendText(into, singleQuoted(p, within), true)
		case *syntax.DblQuoted:
			if len(p.Parts) == 0 {
				into = appendText(into, "", true)
			}
			into = l.parts(into, p.Parts, inQuotes)
		default:
			lowered := l.substitution(part, within)
			lowered.Quoted = lowered.Quoted || within.quoted()
			into = append(into, lowered)
		}
	}
	return into
}

func (l *lowerer) substitution(part syntax.WordPart, within quoting) ir.WordPart {
	switch p := part.(type) {
	case *syntax.ParamExp:
		return l.parameter(p, within)
	case *syntax.ArithmExp:
		defer l.unnest()
		if l.nest() {
			return l.arithmeticPart(l.span(p), p.X)
		}
	case *syntax.CmdSubst:
		return ir.WordPart{Output: l.stmts(p.Stmts)}
	case *syntax.ProcSubst:
		written := p.Op == syntax.CmdOut
		return ir.WordPart{Output: l.stmts(p.Stmts), Quoted: true, IsFile: !written, Unknown: written}
	}
	return ir.WordPart{Unknown: true}
}

// maxJoined keeps the joining of very many small pieces from taking quadratic time.
const maxJoined = 1024

// appendText adds text, to the last part if that is text of the same kind.
func appendText(parts []ir.WordPart, text string, quoted bool) []ir.WordPart {
	if n := len(parts); n > 0 {
		if last := &parts[n-1]; last.Text != "" && len(last.Text) < maxJoined && last.Quoted == quoted {
			last.Text += text
			return parts
		}
	}
	if text == "" && !quoted {
		return parts
	}
	return append(parts, ir.WordPart{Text: text, Quoted: quoted})
}

// bareText lowers unquoted text that may be the first and the last part of its word. An escaped character is quoted.
func (l *lowerer) bareText(into []ir.WordPart, lit *syntax.Lit, first, last bool, within quoting) []ir.WordPart {
	special, prefixEnd := `\`, "/"
	if within == inAssignment {
		special, prefixEnd = `\:`, "/:"
	}
	for text, tilde := lit.Value, first; text != ""; {
		if tilde && text[0] == '~' {
			end := strings.IndexAny(text, prefixEnd)
			if end < 0 && last {
				end = len(text)
			}
			if end == 1 {
				into, text = append(into, parameterWord(l.span(lit), "HOME").Parts...), text[1:]
			} else if end > 1 && syntax.ValidName(text[1:end]) {
				into, text = append(into, ir.WordPart{Unknown: true, Quoted: true}), text[end:]
			}
		}
		i := strings.IndexAny(text, special)
		if i < 0 || i == len(text)-1 {
			return appendText(into, text, false)
		}
		if tilde = text[i] == ':'; tilde {
			into, text = appendText(into, text[:i+1], false), text[i+1:]
			continue
		}
		_, size := utf8.DecodeRuneInString(text[i+1:])
		into, text = appendText(appendText(into, text[:i], false), text[i+1:i+1+size], true), text[i+1+size:]
	}
	return into
}

var (
	quoteEscapes    = strings.NewReplacer(`\\`, `\`, `\$`, `$`, "\\`", "`", "\\\n", "", `\"`, `"`)
	documentEscapes = strings.NewReplacer(`\\`, `\`, `\$`, `$`, "\\`", "`", "\\\n", "")
)

func unescape(text string, within quoting) string {
	switch {
	case within == inLiteralDocument || !strings.Contains(text, `\`):
		return text
	case within == inDocument:
		return documentEscapes.Replace(text)
	}
	return quoteEscapes.Replace(text)
}

func singleQuoted(quoted *syntax.SglQuoted, within quoting) string {
	if !quoted.Dollar {
		if within.quoted() {
			// In "${x:-'a'}" the single quotes are text.
			return "'" + quoted.Value + "'"
		}
		return quoted.Value
	}
	// The configuration holds a buffer, so it cannot be shared.
	text, err := expand.Literal(&expand.Config{}, &syntax.Word{Parts: []syntax.WordPart{quoted}})
	if err != nil {
		return hole.Any
	}
	// An escape must not forge a hole, nor a piece of one.
	return hole.Fill(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) string {
		if strings.ContainsRune(quoted.Value, r) {
			return string(r)
		}
		return notAHole
	})
}
