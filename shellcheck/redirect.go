package shellcheck

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/envlint/envlint/internal/ir"
)

// redirect wraps body in the statement's last redirections of standard input and output, if it has any.
func (l *lowerer) redirect(stmt *syntax.Stmt, body ir.Stmt) ir.Stmt {
	if len(stmt.Redirs) == 0 {
		return body
	}
	lowered := &ir.Redirect{Span: body.At(), Body: body}
	for _, r := range stmt.Redirs {
		switch r.Op {
		case syntax.RdrIn, syntax.RdrInOut, syntax.DplIn:
			if affects(r, "0") {
				lowered.Input, lowered.InputFile = nil, l.file(r)
			}
		case syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc:
			if affects(r, "0") {
				lowered.Input, lowered.InputFile = l.document(r), nil
			}
		default:
			if affects(r, "1") && (r.Op != syntax.DplOut || r.Word.Lit() != "1") {
				lowered.Output, lowered.Append = l.file(r), strings.Contains(r.Op.String(), ">>")
			}
		}
	}
	if lowered.Output == nil && lowered.Input == nil && lowered.InputFile == nil {
		return body
	}
	for _, word := range []*ir.Word{lowered.Output, lowered.Input, lowered.InputFile} {
		if word != nil {
			lowered.Start, lowered.End = min(lowered.Start, word.Start), max(lowered.End, word.End)
		}
	}
	return lowered
}

func affects(r *syntax.Redirect, descriptor string) bool {
	return r.N == nil || r.N.Value == descriptor
}

func (l *lowerer) file(r *syntax.Redirect) *ir.Word {
	word := l.word(r.Word)
	if r.Op == syntax.DplIn || r.Op == syntax.DplOut {
		switch target := r.Word.Lit(); {
		case target == "2":
			word = textWord(word.Span, "/dev/stderr")
		case target == "-":
			word = textWord(word.Span, "/dev/null")
		case target != "" && strings.Trim(target, "0123456789") == "":
			word = textWord(word.Span, "/dev/fd/"+target)
		}
	}
	return &word
}

func (l *lowerer) document(r *syntax.Redirect) *ir.Word {
	if r.Op == syntax.WordHdoc {
		word := l.word(r.Word)
		word.Parts = appendText(word.Parts, "\n", true)
		return &word
	}
	if r.Hdoc == nil {
		empty := textWord(l.span(r.Word), "")
		return &empty
	}
	if r.Op == syntax.DashHdoc {
		stripTabs(r.Hdoc)
	}
	within := inDocument
	if delimiter := r.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		within = inLiteralDocument
	}
	return &ir.Word{Span: l.span(r.Hdoc), Parts: l.parts(nil, r.Hdoc.Parts, within)}
}

func stripTabs(document *syntax.Word) {
	for i, part := range document.Parts {
		lit, ok := part.(*syntax.Lit)
		if !ok {
			continue
		}
		lines := slices.Collect(strings.Lines(lit.Value))
		for j := range lines {
			if i == 0 || j > 0 {
				lines[j] = strings.TrimLeft(lines[j], "\t")
			}
		}
		lit.Value = strings.Join(lines, "")
	}
}
