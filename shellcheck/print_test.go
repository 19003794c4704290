package shellcheck

import (
	"fmt"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

func showAll(stmts []ir.Stmt) string {
	shown := make([]string, len(stmts))
	for i, stmt := range stmts {
		shown[i] = show(stmt)
	}
	return strings.Join(shown, "; ")
}

func show(node ir.Node) string {
	switch n := node.(type) {
	case *ir.Command:
		return strings.TrimSpace(showAssigns(n.Assigns) + " " + showWords(n.Words))
	case *ir.Declare:
		return n.Verb + ": " + showAssigns(n.Args)
	case *ir.Words:
		return showWords(n.Words)
	case *ir.Do:
		return "{" + showAll(n.Body) + "}"
	case *ir.Not:
		return "not " + show(n.X)
	case *ir.Binary:
		return fmt.Sprintf("(%s %s %s)", show(n.X), map[ir.Op]string{ir.And: "and", ir.Or: "or"}[n.Op], show(n.Y))
	case *ir.Test:
		return strings.TrimSpace(fmt.Sprintf("%s %s %s", n.Op, showWord(&n.X), showWord(&n.Y)))
	case *ir.If:
		return fmt.Sprintf("if %s {%s} else {%s}", show(n.Cond), showAll(n.Then), showAll(n.Else))
	case *ir.While:
		return fmt.Sprintf("while %s {%s} {%s}", show(n.Cond), showAll(n.Body), showAll(n.Post))
	case *ir.Range:
		return fmt.Sprintf("for %s in %s {%s}", n.Value.(*ir.Var).Name, show(n.Over), showAll(n.Body))
	case *ir.Subshell:
		return "sub(" + showAll(n.Body) + ")" + when(n.Background, "&")
	case *ir.Pipe:
		return "pipe(" + showAll(n.Stages) + ")"
	case *ir.Redirect:
		return show(n.Body) + when(n.Output != nil, " >"+when(n.Append, ">")+showWord(n.Output)) +
			when(n.Input != nil, " <<"+showWord(n.Input)) + when(n.InputFile != nil, " <"+showWord(n.InputFile))
	case *ir.ShellFunc:
		return fmt.Sprintf("func %s {%s}", n.Func.Name, showAll(n.Func.Body))
	case *ir.Unknown:
		return "?" + when(len(n.Parts) > 0, "["+showAll(n.Parts)+"]")
	}
	return fmt.Sprintf("%T", node)
}

func when(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}

func showAssigns(assigns []ir.ShellAssign) string {
	shown := make([]string, len(assigns))
	for i, a := range assigns {
		shown[i] = a.Name + when(a.Index != nil, "["+showWord(a.Index)+"]") + when(a.Append, "+") + when(!a.Naked, "=") +
			showWord(&a.Value) + when(a.Keys != nil, "["+showWords(a.Keys)+"]") + when(a.IsArray, "("+showWords(a.Array)+")")
	}
	return strings.Join(shown, " ")
}

func showWords(words []ir.Word) string {
	shown := make([]string, len(words))
	for i := range words {
		shown[i] = showWord(&words[i])
	}
	return strings.Join(shown, " ")
}

// showWord puts each quoted part in «».
func showWord(word *ir.Word) string {
	if word == nil {
		return ""
	}
	var shown strings.Builder
	for _, part := range word.Parts {
		text := part.Text + when(part.Unknown, "?")
		if p := part.Param; p != nil {
			text = "${" + when(p.Indirect, "!") + when(p.Length, "#") + p.Name + when(p.Index != nil, "["+showWord(p.Index)+"]") +
				when(p.Op != "", " "+p.Op) + when(p.Arg != nil, " "+showWord(p.Arg)) + when(p.With != nil, " "+showWord(p.With)) + "}"
		}
		if part.Output != nil {
			text += when(part.IsFile, "<") + "$(" + showAll(part.Output) + ")"
		}
		shown.WriteString(when(part.Quoted, "«") + text + when(part.Quoted, "»"))
	}
	return shown.String()
}
