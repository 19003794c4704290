package mention

import (
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// A value that also names a worker's session, pane, log or worktree says who.

// noteWorkplace notes that an expression names a session, a pane, a log or a worktree.
func (f *finder) noteWorkplace(name ir.Node) {
	f.workplaces = append(f.workplaces, name)
}

// markWorkplaces tells the values that were set whether they also name a workplace somewhere in the function.
func (f *finder) markWorkplaces(found []Mention) {
	if !slices.ContainsFunc(found, func(m Mention) bool { return m.Varies }) {
		return
	}
	// Only a name that is put together is taken apart: two values that have a distant source in common are not the same.
	plain := finder{constants: f.constants, language: f.language, locals: map[string]ir.Node{}, assigned: map[string]*ir.Word{}}
	for name, value := range f.locals {
		if isPutTogether(value) {
			plain.locals[name] = value
		}
	}
	for name, word := range f.assigned {
		if len(word.Parts) > 1 {
			plain.assigned[name] = word
		}
	}
	operands := plain.originOf("", f.workplaces...).operands
	for i, m := range found {
		mayBeShifted := !IsName(m.Operand) && f.shifts
		found[i].NamesWorkplace = m.NamesWorkplace || m.Varies && (slices.Contains(operands, m.Name) || slices.Contains(operands, m.Operand) && !mayBeShifted)
	}
}

func isPutTogether(value ir.Node) bool {
	switch n := value.(type) {
	case *ir.Binary:
		return n.Op == ir.Add
	case *ir.Call:
		return lexicon.Formats(identifier(n.Fun))
	}
	return ir.Is[*ir.Concat](value)
}

// workplaceText matches the text around a value that names a tmux session or window, a log or a worktree.
var (
	beforeWorkplace = regexp.MustCompile(`(new|session|window)\b.* -[sn] ["']?[\w-]*$|worktrees?[/-][\w-]*$|worktree add [\w./-]*$|\blogs?/[\w-]*$`)
	workplaceFolder = regexp.MustCompile(`^([\w./-]*[./])?(worktrees|logs)/?$`)
	afterWorkplace  = regexp.MustCompile(`^[\w-]*\.log\b`)
)

// noteWorkplacesIn looks at the pieces of a string.
func (f *finder) noteWorkplacesIn(pieces []ir.Node) {
	for i, piece := range pieces {
		text, ok := piece.(*ir.Str)
		if !ok {
			continue
		}
		if i+1 < len(pieces) && strings.ContainsAny(text.Value, "-/") && beforeWorkplace.MatchString(text.Value) {
			f.noteWorkplace(pieces[i+1])
		}
		if i > 0 && strings.Contains(text.Value, ".log") && afterWorkplace.MatchString(text.Value) {
			f.noteWorkplace(pieces[i-1])
		}
	}
}

// noteWorkplacesAmong looks at the words of a command line, or the parts of a path. text returns the constant that one stands for.
func (f *finder) noteWorkplacesAmong(line []ir.Node, text func(ir.Node) string) {
	isTmux := false
	for i, word := range line[:max(0, len(line)-1)] {
		switch text(word) {
		case "tmux", "new-session", "new-window":
			isTmux = true
		case "-s", "-n", "-T":
			if isTmux {
				f.noteWorkplace(line[i+1])
			}
		case "-S", "-dmS":
			if text(line[0]) == "screen" {
				f.noteWorkplace(line[i+1])
			}
		case "add":
			if i > 0 && text(line[i-1]) == "worktree" {
				f.noteWorkplace(line[len(line)-1])
			}
		default:
			if workplaceFolder.MatchString(text(word)) {
				f.noteWorkplace(line[i+1])
			}
		}
	}
}

func (f *finder) workplacesInWord(word *ir.Word) {
	if len(word.Parts) < 2 {
		return
	}
	pieces := make([]ir.Node, len(word.Parts))
	for i, part := range word.Parts {
		if pieces[i] = ir.Node(&ir.Str{Value: part.Text}); part.Param != nil {
			pieces[i] = part.Param
		}
	}
	f.noteWorkplacesIn(pieces)
}
