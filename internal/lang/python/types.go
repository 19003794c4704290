package python

import (
	"regexp"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

// An annotation is read as text, since it may be in quotes.
var (
	annotationNoise = strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "", `"`, "", "'", "", "(", "", ")", "")
	// transparent matches the wrappers whose values are those of their first argument.
	transparent = regexp.MustCompile(`^(?:\w+\.)?(?:(?:Optional|Final|ClassVar|InitVar|Awaitable|Union)\[(.*)|Annotated\[([^,]*),.*)\]$`)
	orNone      = regexp.MustCompile(`^None[|,]|[|,]None$`)
	className   = regexp.MustCompile(`^([\pL_][\pL\pN_.]*)(?:\[[^|]*\])?$`)
)

// maxAnnotation is the length past which an annotation is not worth reading: it names no single class.
const maxAnnotation = 200

// annotation returns the project's class that an annotation names, if any. An imported name is taken to be a class,
// since finding out would mean reading its file.
func (l *lowerer) annotation(n ts.Node) ir.Type {
	if at := n.Span(); at.End == at.Start || at.End-at.Start > maxAnnotation {
		return ir.Type{}
	}
	text := annotationNoise.Replace(n.Text())
	for strings.ContainsAny(text, "[|,") {
		inner := transparent.ReplaceAllString(orNone.ReplaceAllString(text, ""), "$1$2")
		if inner == text {
			text = className.ReplaceAllString(text, "$1")
			break
		}
		text = inner
	}
	if strings.ContainsAny(text, "[|,") {
		return ir.Type{}
	}
	return l.classNamed(n.Span(), strings.Split(text, "."))
}

func (l *lowerer) classNamed(at ir.Span, names []string) ir.Type {
	b := l.lookup(names[0])
	switch {
	case names[len(names)-1] == "Self":
		return l.frame.owner
	case b == nil:
		return ir.Type{}
	case b.imported == nil:
		if len(names) == 1 && b.isClass && b == l.topLevel().names[names[0]] {
			return ir.Type{File: l.path, Name: names[0]}
		}
		return ir.Type{}
	}
	x := l.reference(at, *b.imported)
	for _, name := range names[1:] {
		x = l.member(at, x, name)
	}
	if imported, ok := x.(*ir.Import); ok && imported.Name != "" {
		return ir.Type{File: imported.File, Name: imported.Name}
	}
	return ir.Type{}
}

func (l *lowerer) topLevel() *scope {
	s := l.scope
	for s.parent != nil {
		s = s.parent
	}
	return s
}
