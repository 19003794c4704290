package shellcheck

import (
	"mvdan.cc/sh/v3/syntax"

	"github.com/envlint/envlint/internal/ir"
)

const otherOp = "other"

func (l *lowerer) parameter(p *syntax.ParamExp, within quoting) ir.WordPart {
	defer l.unnest()
	if !l.nest() || p.Param == nil {
		return ir.WordPart{Unknown: true}
	}
	e := l.room.Expansions.New(ir.Expansion{Span: l.span(p), Name: p.Param.Value, Index: l.subscript(p.Index), Indirect: p.Excl, Length: p.Length})
	switch {
	case p.Flags != nil || p.Width || p.IsSet || len(p.Modifiers) > 0:
		e.Op = otherOp
	case p.Names != 0:
		e.Op, e.Indirect = "prefix", false
	case p.Slice != nil:
		e.Op, e.Arg, e.With = ":", l.subscript(p.Slice.Offset), l.subscript(p.Slice.Length)
		if e.Arg == nil {
			zero := textWord(e.Span, "0")
			e.Arg = &zero
		}
	case p.Repl != nil:
		e.Op, e.Arg, e.With = "/", l.operand(e.Span, p.Repl.Orig, bare), l.operand(e.Span, p.Repl.With, bare)
		if p.Repl.All {
			e.Op = "//"
		}
	case p.Exp != nil:
		e.Op, e.Arg = l.operator(e.Span, p.Exp, within)
	}
	return ir.WordPart{Param: e}
}

func (l *lowerer) operator(at ir.Span, exp *syntax.Expansion, within quoting) (string, *ir.Word) {
	switch op := exp.Op.String(); op {
	case ":-", "-", ":=", "=", ":+", "+", ":?", "?":
		return op, l.operand(at, exp.Word, within)
	case "#", "##", "%", "%%":
		// Quotes around the expansion do not quote its pattern.
		return op, l.operand(at, exp.Word, bare)
	case "^^", ",,":
		if exp.Word == nil {
			return op, nil
		}
	case "@":
		if exp.Word != nil && exp.Word.Lit() == "Q" {
			return "@Q", nil
		}
	}
	return otherOp, nil
}

// operand lowers the word after an operator. A missing one is empty.
func (l *lowerer) operand(expansion ir.Span, word *syntax.Word, within quoting) *ir.Word {
	if word == nil {
		return l.room.Words.New(ir.Word{Span: expansion})
	}
	return l.room.Words.New(l.wordIn(word, within))
}
