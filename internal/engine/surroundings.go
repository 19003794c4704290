package engine

import (
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// noteSurroundings gives each launch that may matter the names of the code that it stands in.
func (c *climber) noteSurroundings(launches []*seen.Launch) {
	known := map[ir.Span]seen.Surroundings{}
	for _, l := range launches {
		if l.Kind == seen.Tool {
			continue
		}
		at := l.Frame().At
		if known[at].Labels == nil {
			around := c.surroundingsOf(at)
			around.Letters = lexicon.Letters(around.Labels)
			known[at] = around
		}
		l.Around = known[at]
	}
}

func (c *climber) surroundingsOf(at ir.Span) seen.Surroundings {
	around := seen.Surroundings{Labels: []string{strings.TrimSuffix(path.Base(at.File), path.Ext(at.File))}}
	tops := c.Index.Tops(at.File)
	if len(tops) == 0 {
		return around
	}
	ir.Inspect(&ir.Do{Span: at, Body: tops[0].Body}, func(node ir.Node) bool {
		if !node.At().Contains(at) {
			return false
		}
		if fn := ir.FuncOf(node); fn != nil && fn.Name != "" {
			around.Func, around.Labels = fn, append(around.Labels, fn.Name, fn.Owner.Name)
		}
		around.Labels = append(around.Labels, occasions(node, at)...)
		return true
	})
	return around
}

// occasions returns the texts for which a node runs some code within it: a branch's constants, or the route, event or
// command that a callback is registered for.
func occasions(node ir.Node, code ir.Span) (texts []string) {
	switch n := node.(type) {
	case *ir.If:
		if slices.ContainsFunc(n.Then, func(stmt ir.Stmt) bool { return stmt.At().Contains(code) }) {
			return equalTexts(n.Cond)
		}
	case *ir.Call:
		isCallback := func(arg ir.Arg) bool { return ir.FuncOf(arg.Value) != nil && arg.Value.At().Contains(code) }
		if slices.ContainsFunc(n.Args, isCallback) {
			return leadingWords(n)
		}
	}
	return nil
}

// equalTexts returns the constants that a condition holds for.
func equalTexts(condition ir.Expr) []string {
	switch n := condition.(type) {
	case *ir.Binary:
		switch text, isText := n.Y.(*ir.Str); {
		case n.Op == ir.Or, n.Op == ir.And:
			return append(equalTexts(n.X), equalTexts(n.Y)...)
		case n.Op == ir.Equal && isText:
			return []string{text.Value}
		case n.Op == ir.Equal:
			if member, ok := n.Y.(*ir.Member); ok {
				return []string{member.Name}
			}
		}
	case *ir.Command:
		// [ "$kind" = codex ]
		if len(n.Words) > 3 && (n.Words[2].Text() == "=" || n.Words[2].Text() == "==") {
			return []string{n.Words[3].Text()}
		}
	case *ir.Test:
		if n.Op == "==" {
			return []string{n.Y.Text()}
		}
	}
	return nil
}

// leadingWords returns the first word of the first argument of each call in a chain.
func leadingWords(chain ir.Expr) (words []string) {
	switch n := chain.(type) {
	case *ir.Member:
		return leadingWords(n.X)
	case *ir.Call:
		if words = leadingWords(n.Fun); len(n.Args) > 0 {
			if text, ok := n.Args[0].Value.(*ir.Str); ok {
				word, _, _ := strings.Cut(text.Value, " ")
				return append(words, word)
			}
		}
	}
	return words
}
